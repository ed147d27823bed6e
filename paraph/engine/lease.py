"""The right to drive a run, and the heartbeat that keeps it."""

import asyncio
import itertools
import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.queries import StoredCheckpoint
from paraph.engine.loop import PROMPT_START, on_spare_thread
from paraph.engine.queries.commits import Commit, Committer, fenced_commit
from paraph.errors import InvalidWorkflow, Unavailable
from paraph.runs import failpoints
from paraph.runs.events import EventBody
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Database, Pool, Transaction

T = TypeVar("T")

logger = logging.getLogger("paraph")


# Work starts only on recent word from the database that the run goes on. Whoever ends a running
# run then waits until all such word is too old, so nothing starts after they have returned.
_WORD_LASTS = 0.2
_SECONDS_TO_BE_HEARD = _WORD_LASTS + PROMPT_START + 0.1
_LONGEST_WAIT_FOR_A_TURN = 1
_MOST_ASKINGS = 3
"""A slow database's reply is old when it arrives, and the run must not stall on that."""


def wait_until_drivers_know(ended: Iterable[RunRow]) -> None:
    """Call this after committing the end of these runs, with their rows as they were before."""
    # One that had been ended already may have been running a moment earlier.
    if any(run.status in ("running", "cancelled", "erased") for run in ended):
        time.sleep(_SECONDS_TO_BE_HEARD)


class LeaseLost(RuntimeError):
    """The run was cancelled, or another process drives it now."""


class Lease:
    """One driver's hold on one run. The database, not this object, has the last word."""

    _unstored: Exception | None = None
    _disowned: Exception | None = None

    def __init__(self, run: RunRow, database: Database, committer: Committer) -> None:
        self.run = run
        self.lost = False
        self.outage: Unavailable | None = None
        """Set if the database stayed away for too long, which is no fault of the run."""
        self._database, self._committer = database, committer
        self._numbers = itertools.count(1)
        self._held_at = -math.inf
        """When we sent the latest request that the database answered under this lease."""
        self._peers: set[Lease] = set()
        self._turn = threading.Lock()
        self._confirming: asyncio.Future[None] | None = None

    def check(self) -> None:
        """A failed commit is no fault of its node, so no error handler or retry may pass it by."""
        if self.lost:
            raise LeaseLost
        if self._unstored:
            raise self._unstored

    def disown(self) -> None:
        self._disowned = self._unstored = InvalidWorkflow(
            "A process that a node forked cannot record anything in that node's run. "
            "Make recorded reads and model calls in the node itself."
        )

    def confirm_on_thread(self) -> None:
        """Raise if the run has been ended. A node's thread calls this before it starts work."""
        for _ in range(_MOST_ASKINGS):
            self._ask_unless_recently_held()

    async def confirm(self) -> None:
        """As `confirm_on_thread`, on the loop. Just after a commit it costs nothing."""
        for _ in range(_MOST_ASKINGS):
            self.check()
            if self._recently_held:
                return
            if self._confirming is None or self._confirming.done():
                self._confirming = on_spare_thread(self._ask_unless_recently_held)
                # Read the outcome, or asyncio logs it if every waiter has been cancelled.
                self._confirming.add_done_callback(lambda it: it.cancelled() or it.exception())
            await asyncio.shield(self._confirming)

    def ask_together(self, leases: set["Lease"], turn: threading.Lock) -> None:
        """On a busy loop all word is old by the time it is needed. One query then serves all."""
        self._peers, self._turn = leases, turn

    def _ask_unless_recently_held(self) -> None:
        self.check()
        if self._recently_held:
            return
        # The wait is bounded, or in an outage each run would sit out those before it.
        has_turn = self._turn.acquire(timeout=_LONGEST_WAIT_FOR_A_TURN)
        try:
            if not self._recently_held:
                self._ask()
        finally:
            if has_turn:
                self._turn.release()
        self.check()

    def _ask(self) -> None:
        tenant, asked_at = self.run.tenant, time.monotonic()
        leases = [each for each in self._peers | {self} if each.run.tenant == tenant]
        query = partial(runs.still_held, runs=[each.run for each in leases])
        with self.noting_outage():
            held = self._database.run(tenant, query)
        for each in leases:
            if (each.run.id, each.run.fence) in held:
                each._held_at = max(each._held_at, asked_at)
            else:
                each.lost = True

    @property
    def _recently_held(self) -> bool:
        return time.monotonic() - self._held_at < _WORD_LASTS

    def lock_run(self, tx: Transaction) -> None:
        """Lock the run's row, and raise unless this lease still holds it."""
        run = runs.find(tx, self.run.id, lock=True)
        if run is None or (run.status, run.fence) != ("running", self.run.fence):
            self.lost = True
            raise LeaseLost

    def fenced(self, event: EventBody, **changes: Any) -> Commit:
        """A change with its event, which the database accepts only under this lease."""
        return fenced_commit(self.run, event, changes)

    async def commit(self, event: EventBody, **changes: Any) -> None:
        if self._disowned:
            raise self._disowned
        failpoints.reach("commit.before")
        commit = self.fenced(event, number=next(self._numbers), **changes)
        sent_at = time.monotonic()
        try:
            with self.noting_outage():
                accepted = await self._committer.submit(commit)
        except Exception as error:
            self._unstored = error
            raise
        if not accepted:
            self.lost = True
            raise LeaseLost
        if "ends_call" not in changes:  # A cancelled run accepts those too.
            self._held_at = max(self._held_at, sent_at)
        failpoints.reach("commit.after")

    async def read(self, query: Callable[[Transaction], T]) -> T:
        with self.noting_outage():
            return await asyncio.to_thread(self._database.run, self.run.tenant, query)

    async def checkpoint(self, namespace: str, wanted: str | None) -> StoredCheckpoint | None:
        """A graph's latest, unless one is wanted by its id."""
        return await self.read(
            lambda tx: checkpoints.latest(tx, self.run.id, namespace, checkpoint_id=wanted)
        )

    @contextmanager
    def noting_outage(self) -> Iterator[None]:
        try:
            yield
        except Unavailable as error:
            self.outage, self.lost = error, True
            raise


class Heartbeat:
    """Renews all of a process's leases from its own thread, so a slow node cannot lose one."""

    def __init__(self, database: Database, lease_seconds: float) -> None:
        self._database, self._seconds = database, lease_seconds
        # Its own, as callers that wait for a locked run may hold all of the shared ones.
        self._pool = Pool(database.connect, 1)
        self._leases: set[Lease] = set()
        self._turn, self._closed = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._beat, name="paraph-heartbeat", daemon=True)
        self._thread.start()

    @contextmanager
    def keeping(self, lease: Lease) -> Iterator[None]:
        lease.ask_together(self._leases, self._turn)
        self._leases.add(lease)
        try:
            yield
        finally:
            self._leases.discard(lease)

    def disown(self) -> None:
        """In a forked child, where nothing may be written under the parent's leases."""
        for lease in self._leases:
            lease.disown()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(timeout=1)
        self._pool.close()

    def _beat(self) -> None:
        pause = beat = self._seconds / 4
        while not self._closed.wait(pause):
            leases, pause = self._leases.copy(), beat
            for tenant in {lease.run.tenant for lease in leases}:
                try:
                    if not self._renew(tenant, [it for it in leases if it.run.tenant == tenant]):
                        pause = beat / 10
                except Exception as error:  # the next beat may get through
                    logger.warning("Leases were not renewed: %s", error)

    def _renew(self, tenant: str, leases: list[Lease]) -> bool:
        """False if a run's row was locked, so that its lease must be tried again soon."""
        held = [lease.run for lease in leases]
        renew = partial(runs.renew_leases, runs=held, seconds=self._seconds)
        kept = self._database.run(tenant, renew, pool=self._pool)
        for lease in leases:
            if (lease.run.id, lease.run.fence) not in kept:
                lease.lost = True
        return all(kept.values())
