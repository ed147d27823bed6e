"""Callers that are async, or that read a stream.

There is one implementation of starting and resuming, and it blocks. For these callers it runs on
a thread of its own, and finds in `visiting` where to execute the graph and where to send chunks.
"""

import asyncio
import contextvars
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

if TYPE_CHECKING:
    from langgraph.runtime import RunControl

    from paraph.engine.langgraph.streaming import Tap

P = ParamSpec("P")
T = TypeVar("T")


class CallerLeft(Exception):
    """The caller was cancelled, or has closed its stream. The run is left queued."""


class Caller:
    def __init__(self, loop: asyncio.AbstractEventLoop | None, tap: "Tap | None" = None) -> None:
        """With a `loop`, graphs execute on it, with the context variables that are set now."""
        self.loop, self.tap = loop, tap
        self._context = contextvars.copy_context()
        self._has_left = self._is_cancelled = False
        self._control: RunControl | None = None
        self._task: asyncio.Task[Any] | None = None

    def begin(self, work: Callable[[], T]) -> "Future[T]":
        """Start the blocking work. The loop's own threads are few, and its nodes may need them."""
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()

        def run() -> None:
            visiting.set(self)
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        context = self._context.copy()
        threading.Thread(target=context.run, args=[run], name="paraph-caller").start()
        return outcome

    async def wait(self, outcome: "Future[T]") -> T:
        """If the waiting task is cancelled, the run is wound up first, as it is after Ctrl-C."""
        try:
            await self.wound_up(outcome)
        except asyncio.CancelledError:
            self.cancel()
            await self.wound_up(outcome)
            raise
        return outcome.result()

    async def wound_up(self, outcome: "Future[Any]") -> None:
        ended = asyncio.wrap_future(outcome)
        ended.add_done_callback(lambda it: it.cancelled() or it.exception())
        await asyncio.wait([ended])

    def cancel(self) -> None:
        """Cancel the nodes that are at work. Call this on the caller's loop."""
        self._has_left = self._is_cancelled = True
        if self._task:
            self._task.cancel()

    def leave(self) -> None:
        """Have the run stop after its current step."""
        self._has_left = True
        if self._control:
            self._control.request_drain()

    @property
    def has_begun(self) -> bool:
        """Whether its run has come to execute."""
        return self._control is not None

    def require_present(self) -> None:
        if self._has_left:
            raise CallerLeft

    def takes(self, control: "RunControl") -> None:
        self._control = control
        if self._has_left:
            control.request_drain()

    def execute(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait, on the thread of `begin`, for `work` to run on the caller's loop."""
        from langchain_core.runnables.config import var_child_runnable_config

        async def as_task() -> T:
            if self._is_cancelled:
                raise CallerLeft
            self._task = asyncio.current_task()
            var_child_runnable_config.set(None)  # Or the caller's own graph would be our parent.
            return await work

        assert self.loop is not None
        try:
            started = self._context.copy().run(
                asyncio.run_coroutine_threadsafe, as_task(), self.loop
            )
            while not self.loop.is_closed():
                with suppress(TimeoutError):
                    started.exception(timeout=1)
                    return started.result()
        except CancelledError:
            pass
        finally:
            with suppress(RuntimeError):  # It may have been left halfway on a loop that has closed.
                work.close()
        raise CallerLeft


visiting: contextvars.ContextVar[Caller | None] = contextvars.ContextVar(
    "paraph_caller", default=None
)


def asynchronous(method: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Return the async form of one of `Paraph`'s methods."""

    @wraps(method)
    async def twin(*args: P.args, **kwargs: P.kwargs) -> T:
        caller = Caller(asyncio.get_running_loop())
        return await caller.wait(caller.begin(lambda: method(*args, **kwargs)))

    twin.__name__, twin.__qualname__ = f"a{method.__name__}", f"Paraph.a{method.__name__}"
    twin.__doc__ = f"As `{method.__name__}`. Async nodes run on the caller's loop."
    return twin
