"""The desk that sends passports, accepts customers and cancels them, often just at a deadline."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random

from benchmarks.chaos.common import AT_ONCE, BOUND, persistently, until
from benchmarks.chaos.onboarding import COOLING_OFF, DUE, ONBOARDING, SCREENING, TIMEOUT
from benchmarks.chaos.witness import Witness
from paraph import Conflict, Gate, NotFound, Paraph

SCHEDULES = 10
MINUTE = timedelta(minutes=1)


@dataclass
class Reply:
    """What the desk was told, and when, by its monotonic clock."""

    accepted: bool
    asked: float
    heard: float


@dataclass
class Case:
    name: str
    plans: dict[str, float] = field(default_factory=dict)
    """When to "signal", "decide" and "cancel", as far as that is known yet."""
    replies: dict[str, Reply] = field(default_factory=dict)
    races_the_timeout: bool = False
    gate: str | None = None
    gate_due: float | None = None

    @property
    def passport(self) -> str:
        return f"passport of {self.name}"

    def was_accepted(self, act: str) -> bool:
        return act in self.replies and self.replies[act].accepted


class Desk:
    def __init__(self, app: Paraph, witness: Witness, chance: Random) -> None:
        self._app, self._witness, self._chance = app, witness, chance
        self.cases: dict[str, Case] = {}
        self.occurrences: set[tuple[str, datetime]] = set()
        """By schedule and time, those that came while the schedules were active."""
        self._firsts: dict[str, datetime] = {}
        self._read = 0

    def take_on(self, name: str) -> None:
        """Choose a new customer's fate. Their passport comes early, at the time-out, or never."""
        case, chance, now = Case(name), self._chance, time.monotonic()
        passport = chance.choice(["early", "racing", "racing", "racing", "never"])
        case.races_the_timeout = passport == "racing"
        if passport == "early":
            case.plans["signal"] = now + chance.uniform(0, COOLING_OFF + TIMEOUT)
        if chance.random() < 0.35:
            case.plans["cancel"] = now + chance.uniform(0, 2 * (COOLING_OFF + TIMEOUT + DUE))
        self.cases[name] = case

    def _plan_decision(self, gate: Gate) -> None:
        """Plan to decide at once, at the deadline, or never."""
        case = self.cases.get(gate.thread_id)
        if case and not case.gate:
            case.gate = gate.id
            case.gate_due = time.monotonic() + gate.due_at.timestamp() - time.time()
            if (luck := self._chance.random()) < 0.8:
                offset = -DUE if luck < 0.3 else self._chance.uniform(-0.5, 0.2)
                case.plans["decide"] = case.gate_due + offset

    def _plan_signals(self) -> None:
        """The witness hears from the node before the wait, which tells when the time-out is."""
        calls = self._witness.calls[self._read :]
        self._read += len(calls)
        for call in calls:
            case = self.cases.get(call.run)
            if case and case.races_the_timeout and call.node == "woken":
                moment = call.began + TIMEOUT + self._chance.uniform(-0.4, 0.4)
                case.plans.setdefault("signal", moment)

    def serve(self, over: threading.Event) -> None:
        """Do each thing at its planned time, on a thread, so that a slow one delays no other."""
        begun: dict[tuple[str, str], Future] = {}
        with ThreadPoolExecutor(AT_ONCE) as threads:
            while not over.wait(0.1):
                for gate in persistently(self._app.queue, workflow=ONBOARDING.name):
                    if gate.expires:
                        self._plan_decision(gate)
                self._plan_signals()
                for case in self.cases.copy().values():
                    for act, moment in case.plans.items():
                        if (case.name, act) not in begun and moment <= time.monotonic():
                            begun[case.name, act] = threads.submit(self._do, act, case)
        for each in begun.values():
            each.result()

    def _do(self, act: str, case: Case) -> None:
        asked, accepted = time.monotonic(), True
        with suppress(NotFound):  # A standby may not have replayed the run or the gate yet.
            try:
                persistently(getattr(self, f"_{act}"), case)
            except Conflict:
                accepted = False
            case.replies[act] = Reply(accepted, asked, time.monotonic())

    def _signal(self, case: Case) -> None:
        for _ in range(self._chance.choice([1, 2])):  # A portal may deliver its callback twice.
            self._app.signal(case.name, "passport", case.passport, key="scan", actor="portal")

    def _decide(self, case: Case) -> None:
        self._app.decide(case.gate, "approve", actor="officer")

    def _cancel(self, case: Case) -> None:
        self._app.cancel(case.name, actor="officer", undo=True, detach=True)

    def create_schedules(self) -> None:
        terms = {"cron": "* * * * *", "timezone": "UTC", "missed": "all", "actor": "operator"}
        for name in (f"screening{number}" for number in range(SCHEDULES)):
            made = self._app.schedules.create(
                name, SCREENING.name, {"name": name}, time_field="occurrence", **terms
            )
            self._firsts[name] = made.next_at

    def pause_schedules(self) -> None:
        """Give the workers time to start every occurrence so far, and note which those are."""
        schedules, end = self._app.schedules, datetime.now(UTC)
        until(lambda: all(it.next_at > end for it in persistently(schedules.list)), BOUND, 0.5)
        for name, first in self._firsts.items():
            persistently(schedules.pause, name, actor="operator")
            count = (end - first) // MINUTE + 1
            self.occurrences |= {(name, first + number * MINUTE) for number in range(count)}
