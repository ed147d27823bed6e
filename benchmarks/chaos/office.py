"""The people: they submit payments, approve them and look into doubts, whatever else goes on."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from typing import Self

from benchmarks.chaos.common import PARAPH, STOCK, persistently
from benchmarks.chaos.customers import Desk
from benchmarks.chaos.onboarding import ONBOARDING, undo_of
from benchmarks.chaos.servers import Servers
from benchmarks.chaos.witness import Witness
from paraph import Gate, NotFound, Paraph

PAYMENTS_A_SECOND, MOST_WAITING = 4, 24
PAYMENTS_A_CUSTOMER = 4


class Office:
    """Keeps its own account of what Paraph acknowledged, to hold the database to it afterwards."""

    PARKED = "died or froze"
    """Words from the error of a run that was failed because its workers kept dying."""

    def __init__(
        self, app: Paraph, database: Servers, witness: Witness, sides: tuple[str, ...], seed: int
    ) -> None:
        self._app, self._database, self._witness, self._sides = app, database, witness, sides
        self.submitted: dict[str, str] = {}
        """The workflow of each thread."""
        self.desk = Desk(app, witness, Random(seed))
        self.decisions: list[tuple[str, str]] = []
        self.doubts: dict[str, Gate] = {}
        self.resumed: Counter[str] = Counter()
        self._numbers, self._over, self._undecided = itertools.count(), threading.Event(), 0

    def __enter__(self) -> Self:
        self.desk.create_schedules()
        duties = self._feed, self._attend, self._serve_customers
        self._threads = ThreadPoolExecutor(len(duties))
        self._duties = [self._threads.submit(duty) for duty in duties]
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._threads.shutdown()
        self.check()

    def check(self) -> None:
        """Raise whatever ended one of the office's threads."""
        for duty in self._duties:
            if duty.done():
                duty.result()

    def submit(self, workflow: str, **given: object) -> str:
        name = f"{workflow}-{next(self._numbers)}"
        persistently(self._app.submit, workflow, {"name": name, **given}, thread_id=name)
        self.submitted[name] = workflow
        return name

    def answer(self, *, may_retry: bool = False) -> None:
        """Decide the open gates. A retry is safe only once no old worker can make its call."""
        gates = persistently(self._app.queue)
        self._undecided = sum(gate.kind == "approval" and not gate.expires for gate in gates)
        for gate in gates:
            if gate.expires:  # The desk times its decisions on these.
                continue
            if gate.kind == "approval":
                self._decide(gate, "approve")
                continue
            self.doubts[gate.id] = gate
            node = undo_of(gate.node) if gate.undoes else gate.node
            if self._witness.counts[PARAPH, gate.thread_id, node]:
                self._decide(gate, "confirm")
            elif may_retry:
                self._decide(gate, "retry")

    def resume_parked(self) -> None:
        """Paraph fails a run whose workers keep dying, until an operator finds it innocent."""
        for run in persistently(self._app.runs, status="failed"):
            if self.PARKED in run.error:
                persistently(self._app.resume, run.thread_id, actor="operator", detach=True)
                self.resumed[run.thread_id] += 1

    def _decide(self, gate: Gate, action: str) -> None:
        with suppress(NotFound):  # A standby may not have replayed the gate's opening yet.
            persistently(self._app.decide, gate.id, action, actor="officer")
            self.decisions.append((gate.id, action))

    def _feed(self) -> None:
        due, payments = time.monotonic(), itertools.count()
        while not self._over.wait(max(due - time.monotonic(), 0)):
            due = max(due, time.monotonic() - 1) + 1 / PAYMENTS_A_SECOND
            # On a slow machine a backlog would build up, and then look like runs that are stuck.
            if self._undecided + len(persistently(self._app.runs, status="queued")) < MOST_WAITING:
                name = self.submit("payment")
                if STOCK in self._sides:
                    self._database.sql("insert into jobs values (%s) on conflict do nothing", name)
                if next(payments) % PAYMENTS_A_CUSTOMER == 0:
                    self.desk.take_on(self.submit(ONBOARDING.name))

    def _serve_customers(self) -> None:
        self.desk.serve(self._over)

    def _attend(self) -> None:
        for turn in itertools.count():
            if self._over.wait(0.25):
                return
            self.answer()
            if turn % 8 == 0:
                self.resume_parked()
