"""The schedule: storms of overlapping faults, each followed by a calm in which runs must finish."""

import signal
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from random import Random

from benchmarks.chaos.common import BOUND, SEATS, until
from benchmarks.chaos.faults import KINDS, Faults, Missed
from benchmarks.chaos.fleet import Fleet
from benchmarks.chaos.office import Office
from benchmarks.chaos.servers import Servers
from benchmarks.chaos.witness import Witness

FAULTS_A_SECOND, FAULTS_A_STORM = 4.5, 400
_LASTING = ("freeze-lasting", "partition-lasting")
_SILENT = ("silent-request", "silent-reply")


def deal(count: int, kinds: list[str], chance: Random) -> list[tuple[list[str], list[str]]]:
    """Return the faults of each storm, and those that close it and are not healed in its calm."""
    storms = -(-count // FAULTS_A_STORM)
    counts = Counter({kind: storms if kind in _LASTING else 1 for kind in kinds})
    shared = [kind for kind in kinds if kind not in _LASTING]
    while shared and counts.total() < count:
        counts[max(shared, key=lambda kind: KINDS[kind].share / (counts[kind] + 0.5))] += 1
    deck, dealt = list(counts.elements()), []
    for storm in range(storms):
        faults, closing = deck[storm::storms], []
        for kind in [*_LASTING, *_SILENT * SEATS]:
            if kind in faults:
                faults.remove(kind)
                closing.append(kind)
        chance.shuffle(faults)
        dealt.append((faults, closing))
    return dealt


def unfinished(database: Servers, names: list[str]) -> list[tuple]:
    """Return the runs that have neither ended nor stopped at a question about a call in doubt."""
    return database.sql(
        """
        select thread_id, status, driver from paraph.runs where thread_id = any (%s)
        and status not in ('done', 'failed', 'cancelled') and not (status = 'waiting' and exists (
            select from paraph.gates
            where run_id = runs.id and status = 'open' and kind = 'unknown_outcome'))
        """,
        names,
    )


@dataclass
class Weather:
    fleet: Fleet
    database: Servers
    witness: Witness
    office: Office
    faults: Faults
    chance: Random
    struck: Counter[str] = field(default_factory=Counter)
    stuck: set[str] = field(default_factory=set)
    idle: set[int] = field(default_factory=set)
    longest_calm: float = 0
    slowest: list[str] = field(default_factory=list)
    """The runs that were the last to stop in each calm."""
    _last_hit: float = 0

    def storm(self, kinds: list[str]) -> None:
        """Begin the faults in turn, and return when all are over."""
        with ThreadPoolExecutor(max(len(kinds), 1)) as threads:
            begun: list[Future] = []
            self._last_hit = time.monotonic()
            for kind in kinds:
                begun.append(threads.submit(self._strike, kind, Random(self.chance.random())))
                time.sleep(self.chance.uniform(0, 2 / FAULTS_A_SECOND))
            for fault in begun:
                fault.result()
        self.office.check()

    def calm(self) -> None:
        """Kill and restart nothing, and note what does not recover by itself.

        Silent connections stay silent, and one worker stays frozen and another cut off.
        """
        began, earlier = time.monotonic(), self.office.submitted.copy()
        seats = [seat for seat in self.fleet.seats if seat not in self.faults.left_out]
        seen, read = set(), len(self.witness.calls)

        def idle() -> list:
            """A worker shows that it still takes work by running a node of a new run."""
            seen.update(call.pid for call in self.witness.calls[read:] if call.run not in earlier)
            return [seat for seat in seats if seat.pid not in seen]

        # A customer's own waits take some seconds, which would hide how fast the others recover.
        prompt = [name for name in earlier if name not in self.office.desk.cases]
        stuck = slowest = unfinished(self.database, prompt)
        while stuck and time.monotonic() < began + BOUND:
            time.sleep(0.5)
            slowest, stuck = stuck, unfinished(self.database, prompt)
        self.longest_calm = max(self.longest_calm, time.monotonic() - began)
        self.slowest += [name for name, *_ in slowest[:5]]
        left = partial(unfinished, self.database, list(earlier))
        until(lambda: not left(), began + BOUND - time.monotonic(), every=0.5)
        stuck = left()
        until(lambda: not idle(), began + BOUND - time.monotonic(), every=0.5)
        for name, status, driver in stuck[:5]:
            print(f"Stuck: {name} is {status}, last driven by {driver}")
        for seat in idle():
            print(f"Idle: the worker {seat.pid} in seat {seat.number} took no new run")
        if stuck or idle():
            for seat in seats:
                seat.send(signal.SIGUSR1)  # Their logs get the stack of each thread.
        self.stuck.update(name for name, *_ in stuck)
        self.idle.update(seat.pid for seat in idle())
        self.faults.lasting.close()

    def _strike(self, kind: str, chance: Random) -> None:
        # If nothing strikes for so long, no worker is at work, and the calm will say so.
        while time.monotonic() < self._last_hit + BOUND:
            try:
                KINDS[kind].strike(self.faults, chance)
            except Missed:
                time.sleep(chance.uniform(0.1, 0.5))
            else:
                self.struck.update([kind])
                self._last_hit = time.monotonic()
                return
