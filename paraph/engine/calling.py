"""What tools, models and the store share when users' code calls them, sync or async.

Their rules are written once, as coroutines that reach the database through a `Calling`. For a
sync caller its methods block and never suspend, so `finished` can run the coroutine in place.
"""

import asyncio
import inspect
import math
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar

from langgraph.errors import GraphBubbleUp

from paraph.engine.context import NodeContext
from paraph.engine.langgraph.sites import caller_in
from paraph.engine.lease import LeaseLost
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.trail import Stopped
from paraph.engine.user_code import call
from paraph.engine.waiting import AtGate, Halt
from paraph.runs.position import Position
from paraph.state import raised
from paraph.storage.database import Transaction

T = TypeVar("T")

_GRACE = 10
"""The seconds that a call may go on for once its caller has timed out or a sibling has failed."""


def finished(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never suspends."""
    try:
        work.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    work.close()
    raise AssertionError("a sync caller's coroutine suspended")


class Passing(Exception):
    """Carries the tool's or model's own exception past `Calling.halting`."""

    def __init__(self, error: Exception) -> None:
        self.error = error


class CallsUnderWay:
    """A run's calls that have begun. Its lease lasts until they end, so no result is lost."""

    def __init__(self) -> None:
        self.calls: dict[Calling, str] = {}
        """Each has its ledger key."""
        self.closed = False
        self.raised: dict[str, Exception] = {}
        """The exceptions that nodes have met under this lease, by their calls' keys."""

    async def finish(self, within: Position) -> None:
        """Wait for the calls at or inside a position."""
        while waiting := [
            each.done
            for each in self.calls.copy()
            if each.context.position.within(within) and each.is_awaited
        ]:
            await asyncio.wait([asyncio.wrap_future(waiting[0])], timeout=0.2)

    async def close(self) -> None:
        """Wait for all the calls, and let none begin afterwards."""
        await self.finish(Position())
        self.closed = True
        for each in self.calls.copy():
            each.drop()


class Calling:
    """One call's way to the ledger."""

    def __init__(self, context: NodeContext, *, blocks: bool, call_id: str | None = None) -> None:
        self.context, self.caller, self._call_id = context, caller_in(context), call_id
        self.request = ""
        """For a tool, a digest of its name and arguments."""
        # Sync code may run a loop of its own, on which the lease's futures cannot be awaited.
        self._blocks = blocks or asyncio.get_running_loop() is not context.executor.loop
        self._is_sync, self._under_way = blocks, context.doubts.calls
        self._task: asyncio.Future[Any] | None = None
        self._left_at, self.is_dropped = math.inf, False
        self.done: Future[None] = Future()
        self.done.set_running_or_notify_cancel()  # No waiter can cancel it now.

    async def read(self, query: Callable[[Transaction], T]) -> T:
        lease = self.context.lease
        return lease.read_blocking(query) if self._blocks else await lease.read(query)

    async def find(self, key: str) -> LedgerEntry | None:
        self.context.ledger.note_use(key)
        return await self.read(lambda tx: ledger.find(tx, self.context.run.id, key))

    async def write(self, entry: LedgerEntry) -> None:
        if self._blocks:
            self.context.ledger.write_blocking(entry)
        else:
            await self.context.ledger.write(entry)

    async def confirm(self) -> None:
        if self._blocks:
            self.context.lease.confirm_on_thread()
        else:
            await self.context.lease.confirm()

    async def user_function(self, function: Callable[..., Any], *args: Any) -> Any:
        """Call a function of the user's that may be sync or async."""
        if not self._blocks:
            return await call(function, *args)
        if inspect.iscoroutinefunction(function):
            return self.context.blocking(function(*args))
        return function(*args)

    async def failures(self) -> int:
        return await self.read(lambda tx: ledger.failures(tx, self.context.run.id))

    async def exception_record(self, key: str, error: Exception) -> dict[str, Any]:
        self._under_way.raised[key] = error
        return {"raised": raised.described(error), "failures": await self.failures()}

    async def has_failed_since(self, record: dict[str, Any]) -> bool:
        """Return whether the run has failed since the exception, and someone has resumed it."""
        return not self.context.ledger.is_closed and await self.failures() > record["failures"]

    async def is_due_again(self, key: str, record: dict[str, Any]) -> bool:
        """Return whether a call that is safe to repeat, and that raised, is to be made again.

        It is, for a node's retry and after a failure. After a crash or a gate, the node must meet
        the exception again, or it would not come back to the calls that it made afterwards.
        """
        is_retry = key in self._under_way.raised and not self.context.ledger.is_closed
        return is_retry or await self.has_failed_since(record)

    def raised_again(self, key: str, record: dict[str, Any]) -> Passing:
        met = self._under_way.raised
        return Passing(met.get(key) or met.setdefault(key, raised.rebuilt(record["raised"])))

    def heed_stops(self) -> None:
        """Begin nothing for a caller that has caught a gate. This may be its retry or fallback."""
        self.context.trail.heed(self.caller, self._call_id)

    def repeats_a_stop(self) -> bool:
        """Return whether the caller has already been stopped at this very request."""
        stops = self.context.trail.stops_of(self.caller, self._call_id)
        return any(stop.request == self.request for stop in stops)

    @contextmanager
    def halting(self) -> Iterator[None]:
        """Make sure that no gate or error of Paraph's is taken for the call's own outcome."""
        stops = self.context.trail.stops
        for halt in (each.error for each in stops if isinstance(each.error, Halt)):
            raise halt
        try:
            yield
            return
        except Passing as passing:
            own = passing.error
        except AtGate as gate:
            stops.append(Stopped(gate, self.caller, self._call_id, self.request))
            raise
        except GraphBubbleUp:
            raise
        except Exception as error:
            stops.append(Stopped(halt := Halt(error), self.caller, self._call_id))
            raise halt from error
        raise own

    async def to_its_end(self, key: str, work: Callable[[], Awaitable[T]], *, acts: bool) -> T:
        """Await `work()`, which goes on even if the node is cancelled or stops at a gate.

        An attempt that timed out may still have the same call under way. If the call `acts`, this
        waits for that one. Otherwise it takes its place.
        """
        under_way = self._under_way
        for twin in [each for each, other in under_way.calls.copy().items() if other == key]:
            if not acts:
                twin.drop()
            elif not self._is_sync:
                await asyncio.shield(asyncio.wrap_future(twin.done))
            elif asyncio._get_running_loop() is None:
                twin.done.result()
        if under_way.closed:
            raise LeaseLost

        def end(*_: object) -> None:
            del under_way.calls[self]
            self.done.set_result(None)

        under_way.calls[self] = key
        if self._is_sync:
            try:
                return await work()
            finally:
                end()
        task: asyncio.Future[T] = asyncio.ensure_future(work())
        self._task = task
        task.add_done_callback(lambda it: it.cancelled() or it.exception())
        task.add_done_callback(end)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            self._left_at = time.monotonic()
            raise

    @property
    def is_awaited(self) -> bool:
        """Whether the run still waits for the call before it stops."""
        left_at = min(self._left_at, self.context.trail.cancelled_at)
        return not self.is_dropped and time.monotonic() - left_at < _GRACE

    def drop(self) -> None:
        """Give the call up. One on a thread cannot be stopped, so it must heed `is_dropped`."""
        self.is_dropped = True
        if self._task and not self._task.get_loop().is_closed():
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)
