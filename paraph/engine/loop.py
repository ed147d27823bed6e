"""The event loop that graphs run on. Paraph owns it, so callers' own loops are left alone."""

import asyncio
import contextvars
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar

from paraph.engine.node_threads import NodeThreads, holds_a_thread, on_node_thread
from paraph.engine.os_signals import wait_heeding_signals
from paraph.engine.time_limits import FairLoop

T = TypeVar("T")

logger = logging.getLogger("paraph")

_owner: contextvars.ContextVar["_Owner | None"] = contextvars.ContextVar("paraph_owner")
_branches: contextvars.ContextVar[set[asyncio.Task[Any]]] = contextvars.ContextVar(
    "paraph_branches"
)
# A node may also have begun a task that never ends, such as a client's keep-alive.
_LONGEST_WAIT_FOR_BRANCHES = 10


@asynccontextmanager
async def finishing_branches(when: Callable[[Exception], bool]) -> AsyncIterator[None]:
    """If the block raises, wait for the tasks that it began: `gather` leaves them running."""
    begun: set[asyncio.Task[Any]] = set()
    token = _branches.set(begun)
    try:
        yield
    except Exception as error:
        if begun and when(error):
            await asyncio.wait(begun.copy(), timeout=_LONGEST_WAIT_FOR_BRANCHES)
        raise
    finally:
        _branches.reset(token)


def is_on(loop: asyncio.AbstractEventLoop) -> bool:
    return asyncio._get_running_loop() is loop


def for_node(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T], advice: str) -> T:
    """Wait on a sync node's thread for `work`, which runs on the loop as part of that node."""
    if is_on(loop):  # The wait would block the loop that `work` needs.
        work.close()
        raise RuntimeError(f"an async node must {advice}")
    context = contextvars.copy_context()
    context.run(holds_a_thread.set, True)
    return context.run(asyncio.run_coroutine_threadsafe, work, loop).result()


class _Owner:
    """One call of `Loop.run`. Every task that its work begins belongs to it."""

    def __init__(self, label: object = None) -> None:
        self.label, self.is_at_work = label, True


class _Task(asyncio.Task[Any]):
    owner: _Owner | None = None
    """It is kept here as well, since another thread cannot read a task's context before 3.12."""

    def cancel(self, msg: Any = None) -> bool:
        """Refuse another run's node. Shutdown code often cancels all of the loop's tasks."""
        caller = _owner.get(None)
        if caller and self.owner and self.owner is not caller and self.owner.is_at_work:
            return False
        return super().cancel(msg)


def shared_context() -> contextvars.Context:
    """Return an empty context for a task that serves all runs, and that no node can cancel."""
    context = contextvars.Context()
    context.run(_owner.set, _Owner())
    return context


def _new_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    task = _Task(work, loop=loop, **options)
    if (context := options.get("context")) is None:
        begun, task.owner = _branches.get(None), _owner.get(None)
    else:
        begun, task.owner = context.get(_branches), context.get(_owner)
    if begun is not None:
        begun.add(task)
        task.add_done_callback(begun.discard)
    return task


class CancelledFromInside(Exception):
    """Neither the caller nor `close` cancelled the work, so one of its own nodes did."""


class Blockage(NamedTuple):
    """One task that has held the loop for a time, so that no other could run."""

    seconds: float = 0.0
    owner: object = None
    """What was given to `Loop.run` for the work that the task is part of, if that is known."""


class Loop:
    def __init__(self) -> None:
        self._closing = self._closed = False
        self._unanswered: tuple[asyncio.Task[Any] | None, float] | None = None
        self._probing = threading.Lock()
        self.node_threads = NodeThreads()
        self.asyncio = FairLoop()
        self.asyncio.set_default_executor(self.node_threads)
        self.asyncio.set_task_factory(_new_task)
        self._thread = threading.Thread(target=self._serve, name="paraph-loop", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        """Run the loop, and run it again whenever a node's code ends it.

        asyncio lets a task's SystemExit or KeyboardInterrupt end the loop. The task keeps that as
        its outcome, so whichever node awaits it still fails, and the other tasks lose nothing.
        """
        while not self._closed:
            try:
                self.asyncio.run_forever()
            except BaseException as error:
                logger.warning("A node's task raised %s.", type(error).__name__)

    def blockage(self) -> Blockage:
        """Return for how long one task has held the loop, as far as earlier calls have shown."""
        with self._probing:
            task, now, probe = (
                asyncio.current_task(self.asyncio),
                time.monotonic(),
                self._unanswered,
            )
            if probe and probe[0] is task:
                owner = task.owner if isinstance(task, _Task) else None
                return Blockage(now - probe[1], owner and owner.label)
            self._unanswered = task, now
            if probe is None and not self._closing:
                self.asyncio.call_soon_threadsafe(self._answer)
            return Blockage()

    def _answer(self) -> None:
        with self._probing:
            self._unanswered = None

    @property
    def is_current(self) -> bool:
        return threading.current_thread() is self._thread

    def refuse_own_thread(self) -> None:
        if self.is_current:
            raise RuntimeError(
                "An async node cannot wait for another run on the loop that both need. "
                "Use asyncio.to_thread, or submit()."
            )

    def run(self, work: Coroutine[Any, Any, T], owner: object = None) -> T:
        """Wait for `work`. If the wait is interrupted, as by Ctrl-C, it is wound up first."""
        ended = threading.Event()
        tasks: list[asyncio.Task[T]] = []
        # The context is empty, or LangGraph would take a caller's own graph for our parent.
        context = contextvars.Context()
        context.run(holds_a_thread.set, on_node_thread())
        mine = _Owner(owner)
        context.run(_owner.set, None if self._closing else mine)  # Closing may cancel any task.

        def begin() -> None:
            tasks.append(self.asyncio.create_task(work, context=context))
            tasks[0].add_done_callback(lambda _: ended.set())

        self.asyncio.call_soon_threadsafe(begin)
        try:
            wait_heeding_signals(ended)
        except BaseException:
            self.asyncio.call_soon_threadsafe(lambda: tasks[0].cancel())
            wait_heeding_signals(ended)
            raise
        finally:
            mine.is_at_work = False
        if tasks[0].cancelled() and not self._closing:
            raise CancelledFromInside
        return tasks[0].result()

    def close(self) -> None:
        self._closing = True
        self.run(_wind_up())
        self._closed = True
        self.asyncio.call_soon_threadsafe(self.asyncio.stop)
        self._thread.join()
        self.asyncio.close()


async def _wind_up() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
    await asyncio.get_running_loop().shutdown_asyncgens()
