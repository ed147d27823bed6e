"""The right to execute a run."""

import asyncio
import itertools
import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.queries import StoredCheckpoint
from paraph.engine.node_threads import PROMPT_START, on_spare_thread, on_thread
from paraph.engine.queries.commits import Commit, Committer, fenced_commit, send
from paraph.errors import InvalidWorkflow, Unavailable
from paraph.runs import failpoints
from paraph.runs.events import EventBody
from paraph.runs.queries import runs
from paraph.runs.queries.runs import LeaseId, RunRow
from paraph.storage.database import Database, Transaction

if TYPE_CHECKING:
    from paraph.engine.heartbeat import Heartbeat

T = TypeVar("T")

# Work starts only on a recent confirmation from the database that the lease is held. Whoever ends
# a running run then waits until all confirmations have expired, so nothing starts afterwards.
_CONFIRMATION_LASTS = 0.2
_ALL_KNOW_AFTER = _CONFIRMATION_LASTS + PROMPT_START + 0.1
_LONGEST_WAIT_FOR_A_TURN = 1
_MOST_CONFIRMATIONS = 3
"""A slow database's reply has expired when it arrives, and the run must not stall on that."""


def wait_until_executors_know(ended: Iterable[RunRow]) -> None:
    """Call this after committing the end of these runs, with their rows as they were before."""
    # A run that had been ended already may have been running a moment earlier.
    if any(run.status in ("running", "cancelled", "erased") for run in ended):
        time.sleep(_ALL_KNOW_AFTER)


class LeaseLost(RuntimeError):
    """The run was cancelled, or another process executes it now."""


class Lease(ABC):
    """An executor's only way to the database. A replay has one that stores nothing."""

    def __init__(self, run: RunRow) -> None:
        self.run = run
        self.lost = False
        self.outage: Unavailable | None = None
        """Set if the database stayed away for too long, which is no fault of the run."""
        self.disowned: Exception | None = None
        """Set in a process that a node has forked, which is no part of the run."""
        self._commit_error: Exception | None = None
        self._calls: set[Callable[[], Commit | None]] = set()
        self._calls_lock = threading.Lock()

    @abstractmethod
    async def commit(self, event: EventBody, **changes: Any) -> None:
        """Store the changes with their event, or raise LeaseLost."""

    @abstractmethod
    def commit_blocking(self, event: EventBody, **changes: Any) -> None:
        """Do as `commit` without the loop, for sync code that may itself be holding the loop."""

    @abstractmethod
    def read_blocking(self, query: Callable[[Transaction], T]) -> T:
        """Return `query(tx)`, from a transaction of the run's tenant."""

    async def read(self, query: Callable[[Transaction], T]) -> T:
        return await on_thread(partial(self.read_blocking, query))

    @abstractmethod
    async def checkpoint(self, namespace: str, wanted: str | None) -> StoredCheckpoint | None:
        """Return the checkpoint with the id `wanted`, or else the graph's latest."""

    @abstractmethod
    async def confirm(self) -> None:
        """Raise LeaseLost if the run has been ended. Call this before starting any work."""

    @abstractmethod
    def confirm_on_thread(self) -> None:
        """Do as `confirm`, from a node's thread."""

    def confirm_in(self, tx: Transaction) -> None:
        """Do as `confirm`, over a connection that the caller already holds."""
        self.is_among(runs.still_held(tx, [self.run]))
        self.check()

    def check(self) -> None:
        """Raise if the lease is lost or a commit failed, so that no retry or handler goes on."""
        if self.lost:
            raise LeaseLost
        if self._commit_error:
            raise self._commit_error

    @contextmanager
    def calling(self, ending: Callable[[], Commit | None]) -> Iterator[None]:
        """Mark an effect's call, during which the lease is not given up of our own accord.

        `ending` returns the commit that records the call's result, once there is one. Another
        thread asks for it if the loop is blocked, and stores it in the loop's place.
        """
        with self._calls_lock:
            self.check()
            self._calls.add(ending)
        try:
            yield
        finally:
            self._calls.discard(ending)

    @property
    def is_useful(self) -> bool:
        """Whether the run may still commit anything, and so whether to renew the lease."""
        return bool(self._calls) or not (self.lost or self._commit_error)

    def give_up(self) -> list[Commit] | None:
        """Let nothing more start, and return the results to store. None if a call is under way."""
        with self._calls_lock:
            endings = [ending() for ending in self._calls.copy()]
            if None in endings:
                return None
            self.lost = True
        return [each for each in endings if each]

    def is_among(self, running: Container[LeaseId]) -> bool:
        """Check the fence against the runs that the database has as running, and note a loss."""
        if not (held := (self.run.id, self.run.fence) in running):
            self.lost = True
        return held

    def lock_run(self, tx: Transaction) -> None:
        """Lock the run's row, and raise LeaseLost unless this lease still holds it."""
        run = runs.find(tx, self.run.id, lock=True)
        if not self.is_among([(run.id, run.fence)] if run and run.status == "running" else []):
            raise LeaseLost

    @contextmanager
    def noting_outage(self) -> Iterator[None]:
        """Give up the lease if the block cannot reach the database, so the run does not fail."""
        try:
            yield
        except Unavailable as error:
            self.outage, self.lost = error, True
            raise


class DatabaseLease(Lease):
    """The lease of a real run. The database, not this object, decides whether it is still held."""

    def __init__(
        self, run: RunRow, database: Database, committer: Committer, heartbeat: "Heartbeat"
    ) -> None:
        super().__init__(run)
        self._database, self._committer, self._heartbeat = database, committer, heartbeat
        self._numbers = itertools.count(1)
        self._held_at = -math.inf
        """When we sent the latest request that the database answered under this lease."""
        self._confirming: asyncio.Future[None] | None = None
        self.at_work: Callable[[], Iterable[str]] = tuple
        """Lists the positions of the nodes that have started and not finished."""
        self.on_step: Callable[[], None] | None = None
        """Called as each checkpoint is sent."""
        self.commits_in_flight = 0

    def disown(self) -> None:
        self.disowned = self._commit_error = InvalidWorkflow(
            "A process that a node forked cannot record anything in that node's run. "
            "Make recorded reads and model calls in the node itself."
        )

    async def commit(self, event: EventBody, **changes: Any) -> None:
        if self.disowned:
            raise self.disowned
        failpoints.reach("commit.before")
        commit = fenced_commit(self.run, event, {"number": next(self._numbers), **changes})
        if self.on_step and "checkpoint" in changes:
            self.on_step()
        sent_at = time.monotonic()
        self.commits_in_flight += 1
        try:
            with self.noting_outage():
                accepted = await self._committer.submit_from_any_loop(commit)
        except Exception as error:
            self._commit_error = error
            raise
        finally:
            self.commits_in_flight -= 1
        if not accepted:
            self.lost = True
            raise LeaseLost
        if "ends_call" not in changes:  # A cancelled run accepts the end of a call too.
            self._held_at = max(self._held_at, sent_at)
        failpoints.reach("commit.after")

    def commit_blocking(self, event: EventBody, **changes: Any) -> None:
        if self.disowned:
            raise self.disowned
        failpoints.reach("commit.before")
        # It has no number, as it may overtake a numbered commit, which would then seem a repeat.
        commit = fenced_commit(self.run, event, changes)
        try:
            (accepted,) = self.read_blocking(lambda tx: send(tx.connection, [commit]))
        except Exception as error:
            self._commit_error = error
            raise
        if not accepted:
            self.lost = True
            raise LeaseLost
        failpoints.reach("commit.after")

    def read_blocking(self, query: Callable[[Transaction], T]) -> T:
        with self.noting_outage():
            return self._database.run(self.run.tenant, query)

    async def checkpoint(self, namespace: str, wanted: str | None) -> StoredCheckpoint | None:
        return await self.read(
            lambda tx: checkpoints.latest(tx, self.run.id, namespace, checkpoint_id=wanted)
        )

    async def confirm(self) -> None:
        for _ in range(_MOST_CONFIRMATIONS):
            if self._is_confirmed():  # As it is just after a commit, so a step pays nothing.
                return
            if self._confirming is None or self._confirming.done():
                self._confirming = on_spare_thread(self._confirm_once)
                # Read the outcome, or asyncio logs it if every waiter has been cancelled.
                self._confirming.add_done_callback(lambda it: it.cancelled() or it.exception())
            await asyncio.shield(self._confirming)

    def confirm_on_thread(self) -> None:
        for _ in range(_MOST_CONFIRMATIONS):
            self._confirm_once()

    def _is_confirmed(self) -> bool:
        self.check()
        return time.monotonic() - self._held_at < _CONFIRMATION_LASTS

    def _confirm_once(self) -> None:
        if self._is_confirmed():
            return
        # The wait is bounded, or in an outage each run would sit out those before it.
        turn = self._heartbeat.turn
        has_turn = turn.acquire(timeout=_LONGEST_WAIT_FOR_A_TURN)
        try:
            if not self._is_confirmed():
                self._confirm_all()
        finally:
            if has_turn:
                turn.release()
        self.check()

    def _confirm_all(self) -> None:
        """On a busy loop every confirmation expires before its use, so one query serves all."""
        tenant, asked_at = self.run.tenant, time.monotonic()
        leases = [each for each in self._heartbeat.leases | {self} if each.run.tenant == tenant]
        query = partial(runs.still_held, runs=[each.run for each in leases])
        with self.noting_outage():
            running = self._database.run(tenant, query)
        for each in leases:
            if each.is_among(running):
                each._held_at = max(each._held_at, asked_at)
