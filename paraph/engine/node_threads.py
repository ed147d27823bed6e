"""The threads on which sync nodes run."""

import asyncio
import contextvars
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from paraph.engine.trail import running

T = TypeVar("T")

# Sync nodes mostly wait on a network, and threads are made only as they are needed.
_MOST_THREADS = 512
_NAME = "paraph-node"
PROMPT_START = 0.1
"""Work that waits more seconds than this for a thread checks its lease again before it starts."""

holds_a_thread = contextvars.ContextVar("paraph_holds_a_thread", default=False)
"""Set for work that a node's thread waits for. It needs no place, or the two could deadlock."""


class _Call(Future[Any]):
    def __init__(self, threads: "NodeThreads", work: Callable[[], Any]) -> None:
        super().__init__()
        self._threads, self._work = threads, work
        self._node, self._submitted = running.get(None), time.monotonic()
        self._unbegun = threading.Lock()
        self.needs_place = not holds_a_thread.get()

    def cancel(self) -> bool:
        """asyncio calls this when the node stops waiting, as it does at a time-out."""
        if not (cancelled := super().cancel()):
            self._threads.abandon(self)
        return cancelled

    def fail(self, error: Exception) -> None:
        if self._begin():
            self.set_exception(error)

    def _begin(self) -> bool:
        """Return True at most once, and never for a call that was cancelled."""
        return self._unbegun.acquire(blocking=False) and self.set_running_or_notify_cancel()

    def run(self) -> None:
        if not self._begin():
            self._threads.end(self)
            return
        try:
            # The run may have been cancelled while this waited for a thread.
            if (
                self._node
                and self.needs_place
                and time.monotonic() - self._submitted > PROMPT_START
            ):
                self._node.lease.confirm_on_thread()
            self.set_result(self._work())
        except (StopIteration, GeneratorExit, SystemExit, KeyboardInterrupt) as error:
            # asyncio cannot pass these on. It would wait for ever, close the waiting node, or
            # interrupt the loop that all runs share.
            failure = RuntimeError(f"it raised {type(error).__name__}")
            failure.__cause__ = error
            self.set_exception(failure)
        except BaseException as error:
            self.set_exception(error)
        finally:
            self._threads.end(self)


class NodeThreads(ThreadPoolExecutor):
    """A limited number of places for calls, each on a thread.

    Python cannot stop a thread. So a call that timed out runs on, but gives up its place, and a
    dependency that hangs cannot keep other nodes from starting.
    """

    def __init__(self) -> None:
        super().__init__(sys.maxsize, _NAME)
        self._lock = threading.Lock()
        self._placed: set[_Call] = set()
        self._queued: deque[_Call] = deque()
        self._abandoned: set[_Call] = set()

    @property
    def abandoned(self) -> int:
        """How many threads still run a call that nothing waits for."""
        return len(self._abandoned)

    @property
    def is_clogged(self) -> bool:
        return self.abandoned >= _MOST_THREADS

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # `run_in_executor` carries no context, and a tool or model called there would be unseen.
        call = _Call(self, partial(contextvars.copy_context().run, fn, *args, **kwargs))
        if call.needs_place:
            with self._lock:
                self._queued.append(call)
            self._fill_places()
        else:
            super().submit(call.run)
        return call

    def abandon(self, call: _Call) -> None:
        with self._lock:
            if call.done():
                return
            self._placed.discard(call)
            self._abandoned.add(call)
        self._fill_places()

    def end(self, call: _Call) -> None:
        with self._lock:
            self._placed.discard(call)
            self._abandoned.discard(call)
        self._fill_places()

    def _fill_places(self) -> None:
        while self._queued:
            with self._lock:
                if not self._queued or len(self._placed) >= _MOST_THREADS:
                    return
                self._placed.add(call := self._queued.popleft())
            try:
                super().submit(call.run)
            except RuntimeError as error:  # No thread can be started.
                with self._lock:
                    self._placed.discard(call)
                call.fail(error)


def on_node_thread() -> bool:
    return threading.current_thread().name.startswith(_NAME)


def on_thread(work: Callable[[], T]) -> "asyncio.Future[T]":
    """Do as `asyncio.to_thread`, on the nodes' threads even if the loop is an async caller's.

    That loop's own few threads could all be taken by sync code that waits for this work.
    """
    loop, context = asyncio.get_running_loop(), contextvars.copy_context()
    return loop.run_in_executor(_threads_of_run(), context.run, work)


def on_spare_thread(work: Callable[[], T]) -> "asyncio.Future[T]":
    """Start Paraph's own work, which must not queue behind the nodes, on a thread."""
    context = contextvars.Context()
    context.run(holds_a_thread.set, True)
    return context.run(asyncio.get_running_loop().run_in_executor, _threads_of_run(), work)


def _threads_of_run() -> NodeThreads | None:
    node = running.get(None)
    return node.executor.threads if node else None
