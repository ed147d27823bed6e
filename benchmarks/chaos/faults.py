"""The faults. Each lasts as long as its function, which raises `Missed` unless it really struck.

A fault on a worker strikes only while one of its nodes is in mid-call at the witness, and one on
the database only while some node is. One that misses is not counted, and is tried again.
"""

import signal
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from random import Random
from typing import NamedTuple

import psycopg

from benchmarks.chaos import clocks, servers
from benchmarks.chaos.common import BOUND, LEASE, PARAPH, until
from benchmarks.chaos.fleet import Fleet, Seat
from benchmarks.chaos.network import DIRECTIONS, TO_DATABASE, TO_WORKER
from benchmarks.chaos.office import Office
from benchmarks.chaos.proxy import Relay
from benchmarks.chaos.witness import Witness
from benchmarks.chaos.workflows import CALL_TIMEOUT


class Missed(Exception):
    """There was nothing to strike."""


class Faults:
    def __init__(
        self, fleet: Fleet, database: servers.Servers, witness: Witness, office: Office
    ) -> None:
        self._fleet, self._database, self._witness, self._office = fleet, database, witness, office
        self._on_database, self._on_reader = threading.Lock(), threading.Lock()
        self.frozen: dict[int, list[tuple[float, float]]] = defaultdict(list)
        """From when to when each of Paraph's workers was frozen."""
        self.readers_with_locks = 0
        self.stranded: set[str] = set()
        """Runs that did not go on while the worker that was reading them stayed frozen."""
        self.lasting = ExitStack()
        """Closing this heals the partition and the freeze that outlast a calm."""
        self.left_out: set[Seat] = set()
        """The seats that those two have struck."""

    # Processes

    def end(self, chance: Random, number: int) -> None:
        with self._seat(chance, "process", spare=True) as seat:
            pid = seat.pid
            seat.send(number)
            if not until(lambda: seat.pid != pid, 5 * LEASE):  # A service manager waits no longer.
                seat.send(signal.SIGKILL)

    def freeze(self, chance: Random) -> None:
        with self._seat(chance, "process") as seat, self._frozen(seat):
            time.sleep(chance.uniform(0.5, 2.5) * LEASE)

    def freeze_for_good(self, chance: Random) -> None:
        self._for_good(self._seat(chance, "process", spare=True), self._frozen)

    def freeze_reader(self, _chance: Random) -> None:
        """Freeze whoever reads a large state, until another worker has finished that run."""
        caught: list[tuple[Seat, Relay]] = []
        with _alone(self._on_reader), ExitStack() as held:
            armed = threading.Lock()

            def catch(seat: Seat, relay: Relay) -> None:
                with armed, suppress(Missed):
                    if not caught:
                        held.enter_context(_alone(seat.locks["process"]))
                        held.enter_context(self._frozen(seat))
                        caught.append((seat, relay))

            def is_filed() -> bool:
                return bool(self._witness.counts[PARAPH, name, "file"])

            for seat in self._fleet.seats:
                seat.proxies[PARAPH].on_large_reply = partial(catch, seat)
            name = self._office.submit("bulky")
            until(lambda: caught or is_filed(), BOUND)
            with armed:
                caught.append(None)
            _require(caught[0] and self._is_held_up(caught[0][1]))
            if not until(is_filed, 2 * BOUND):
                self.stranded.add(name)

    def jump_clock(self, chance: Random) -> None:
        """Set the clock a minute to ten years off, either way. It stays so until the next jump."""
        with self._seat(chance, "clock") as seat:
            ahead = chance.choice([-1, 1]) * round(10 ** chance.uniform(1.8, 8.5))
            clocks.set_ahead(seat.clock, ahead)

            def is_seen() -> bool:
                call = self._witness.latest.get(seat.pid)
                return bool(call) and abs(call.skew - ahead) < 2

            _require(until(is_seen, 3))

    # The network

    def cut(
        self, chance: Random, ways: list[tuple[int, ...]], seconds: tuple[float, float]
    ) -> None:
        directions = chance.choice(ways)
        with self._seat(chance, "cable") as seat, _cut(seat, directions):
            before = seat.sent(directions)
            time.sleep(chance.uniform(*seconds))
            _require(seat.sent(directions) > before)

    def cut_for_good(self, chance: Random) -> None:
        self._for_good(self._seat(chance, "cable", spare=True), partial(_cut, ways=DIRECTIONS))

    def trap(self, chance: Random, trap: str) -> None:
        """Strike one connection of each side, at one of its next few requests."""
        with self._seat(chance) as seat:
            recently, trapped = time.monotonic() - LEASE / 2, {}
            for side, proxy in seat.proxies.items():
                relays = proxy.relays.copy()
                if busy := [it for it in relays if it.is_untouched and it.last_request > recently]:
                    trapped[side] = chance.choice(busy)
                    trapped[side].set_trap(trap, requests_to_spare=chance.randrange(6))
            until(lambda: all(relay.sprung.is_set() for relay in trapped.values()), LEASE)
            for relay in trapped.values():
                relay.set_trap(None)
            _require(PARAPH in trapped and trapped[PARAPH].sprung.is_set())

    # The database

    def crash(self, _chance: Random) -> None:
        with self._busy_database():
            self._database.crash()

    def fail_over(self, chance: Random) -> None:
        with self._busy_database():
            self._database.fail_over(chance.uniform(0.5, 1.5) * LEASE)

    def exhaust(self, chance: Random) -> None:
        """Take every connection that the server allows, and each one that comes free."""
        url = servers.url("127.0.0.1", self._database.primary.port)
        with self._busy_database(), ExitStack() as hoard:

            def fill() -> None:
                with suppress(psycopg.OperationalError):
                    while True:
                        hoard.enter_context(psycopg.connect(url, autocommit=True))

            fill()
            until(fill, chance.uniform(1, 2) * LEASE)
            count = "select count(*) from pg_stat_activity where backend_type = 'client backend'"
            _require(self._database.sql(count)[0][0] > 0.9 * servers.MAX_CONNECTIONS)

    # Users' code

    def misbehave(self, chance: Random, workflow: str, amounts: list[float]) -> None:
        _require(self._witness.is_serving())
        name = self._office.submit(workflow, amount=chance.choice(amounts))
        _require(until(lambda: self._witness.counts[PARAPH, name, "misbehave"], BOUND))

    def clog(self, _chance: Random) -> None:
        _require(self._witness.is_serving())
        read = len(self._witness.calls)
        name = self._office.submit("hangs", amount=100)

        def is_clogged() -> bool:
            callers = Counter(call.pid for call in self._witness.calls[read:] if call.run == name)
            return max(callers.values(), default=0) > _MOST_THREADS

        _require(until(is_clogged, BOUND / 2, every=0.5))

    @contextmanager
    def _seat(self, chance: Random, part: str = "", *, spare: bool = False) -> Iterator[Seat]:
        """Yield a seat whose worker has a run in flight, and keep other faults off this part."""
        seats = [
            seat
            for seat in self._fleet.seats
            if self._witness.is_serving(seat.pid)
            and seat not in self.left_out
            and not (spare and seat.spared)
            and not (part and seat.locks[part].locked())
        ]
        _require(seats)
        seat = chance.choice(seats)
        with _alone(seat.locks[part] if part else threading.Lock()):
            yield seat

    def _for_good(self, choosing, harm: Callable) -> None:
        seat = self.lasting.enter_context(choosing)
        self.lasting.enter_context(harm(seat))
        self.left_out.add(seat)
        self.lasting.callback(self.left_out.discard, seat)

    @contextmanager
    def _frozen(self, seat: Seat) -> Iterator[None]:
        seat.send(signal.SIGSTOP)
        pid, began = seat.pid, time.monotonic()
        try:
            yield
        finally:
            seat.send(signal.SIGCONT)
            self.frozen[pid].append((began, time.monotonic()))

    @contextmanager
    def _busy_database(self) -> Iterator[None]:
        with _alone(self._on_database):
            _require(self._witness.is_serving())
            yield
            time.sleep(LEASE)  # The workers get a moment before the next.

    def _is_held_up(self, relay: Relay) -> bool:
        """Whether the server is waiting to write on this connection. A row lock takes an xid."""
        writing = """select backend_xid is not null from pg_stat_activity
            where client_port = %s and wait_event = 'ClientWrite'"""
        for _ in range(10):
            for (has_lock,) in self._database.sql(writing, relay.server_side_port):
                self.readers_with_locks += has_lock
                return True
            time.sleep(0.05)
        return False


def _require(condition: object) -> None:
    if not condition:
        raise Missed


@contextmanager
def _alone(lock: threading.Lock) -> Iterator[None]:
    _require(lock.acquire(blocking=False))
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _cut(seat: Seat, ways: tuple[int, ...]) -> Iterator[None]:
    with ExitStack() as mending:
        for line in seat.lines:
            for direction in ways:
                line.cut(direction)
                mending.callback(line.mend, direction)
        yield


class Kind(NamedTuple):
    title: str
    share: int
    """How many of 2,000 faults are of this kind."""
    strike: Callable[[Faults, Random], None]


_ONE_WAY = [(TO_DATABASE,), (TO_WORKER,)]
_BLOCKS = [CALL_TIMEOUT + 0.2, 1.5 * LEASE]
_MOST_THREADS = 512

KINDS = {
    "kill": Kind("A worker is killed", 200, partial(Faults.end, number=signal.SIGKILL)),
    "drain": Kind("A worker is told to stop", 30, partial(Faults.end, number=signal.SIGTERM)),
    "freeze": Kind("A worker freezes", 60, Faults.freeze),
    "freeze-reader": Kind("A worker freezes in a large read", 20, Faults.freeze_reader),
    "freeze-lasting": Kind("A worker stays frozen", 5, Faults.freeze_for_good),
    "clock": Kind("A worker's clock jumps", 440, Faults.jump_clock),
    "partition": Kind(
        "A partition, one way or both",
        60,
        partial(Faults.cut, ways=[DIRECTIONS, DIRECTIONS, *_ONE_WAY], seconds=(LEASE, 2.5 * LEASE)),
    ),
    "partition-lasting": Kind("A partition that stays", 5, Faults.cut_for_good),
    "drop": Kind(
        "Packets are dropped, one way", 330, partial(Faults.cut, ways=_ONE_WAY, seconds=(0.1, 0.6))
    ),
    "silent-request": Kind(
        "A connection goes silent before a request",
        110,
        partial(Faults.trap, trap="swallow request"),
    ),
    "silent-reply": Kind(
        "A connection goes silent before a reply", 110, partial(Faults.trap, trap="swallow reply")
    ),
    "reset": Kind("A connection is closed before a reply", 450, partial(Faults.trap, trap="reset")),
    "crash": Kind("Postgres is killed", 6, Faults.crash),
    "failover": Kind("A failover", 8, Faults.fail_over),
    "exhaust": Kind("The server's connections run out", 12, Faults.exhaust),
    "exit": Kind(
        "A gathered task calls sys.exit",
        59,
        partial(Faults.misbehave, workflow="exits", amounts=[0]),
    ),
    "block": Kind(
        "A node blocks the loop", 40, partial(Faults.misbehave, workflow="blocks", amounts=_BLOCKS)
    ),
    "wedge": Kind(
        "A node blocks the loop for ever",
        5,
        partial(Faults.misbehave, workflow="wedges", amounts=[0]),
    ),
    "hang": Kind(
        "Nodes hang past their time-outs",
        45,
        partial(Faults.misbehave, workflow="hangs", amounts=[1, 2]),
    ),
    "clog": Kind(f"Over {_MOST_THREADS} threads hang in one worker", 5, Faults.clog),
}
