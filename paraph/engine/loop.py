"""The event loop that graphs run on. Paraph owns it, so callers' own loops are left alone."""

import asyncio
import contextvars
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from paraph.engine.context import running

T = TypeVar("T")

# Sync nodes mostly wait on a network, and threads are made only as they are needed.
_MOST_THREADS = 512
_NODE_THREAD = "paraph-node"
PROMPT_START = 0.1
"""Work that waits more seconds than this for a thread checks its lease again before it starts."""

_holds_a_thread = contextvars.ContextVar("paraph_holds_a_thread", default=False)
_branches: contextvars.ContextVar[set[asyncio.Task[Any]]] = contextvars.ContextVar(
    "paraph_branches"
)
# A node may also have begun a task that never ends, such as a client's keep-alive.
_LONGEST_WAIT_FOR_BRANCHES = 10


@asynccontextmanager
async def finishing_branches() -> AsyncIterator[None]:
    """If the block raises, wait for the tasks that it began: `gather` leaves them running."""
    begun: set[asyncio.Task[Any]] = set()
    token = _branches.set(begun)
    try:
        yield
    except Exception:
        if begun:
            await asyncio.wait(begun.copy(), timeout=_LONGEST_WAIT_FOR_BRANCHES)
        raise
    finally:
        _branches.reset(token)


def _new_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    task = asyncio.Task(work, loop=loop, **options)
    context = options.get("context")
    if (begun := _branches.get(None) if context is None else context.get(_branches)) is not None:
        begun.add(task)
        task.add_done_callback(begun.discard)
    return task


class CancelledFromInside(Exception):
    """Neither the caller nor `close` cancelled the work, so some node on the loop did."""


class _NodeThreads(ThreadPoolExecutor):
    """A limited pool. Work that a node's thread waits for gets a spare, or it could deadlock."""

    def __init__(self) -> None:
        super().__init__(_MOST_THREADS, _NODE_THREAD)
        self._spare = ThreadPoolExecutor(sys.maxsize, _NODE_THREAD)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        node, submitted = running.get(None), time.monotonic()
        spare = _holds_a_thread.get()

        def call() -> T:
            # The run may have been cancelled while this waited for a thread.
            if node and not spare and time.monotonic() - submitted > PROMPT_START:
                node.lease.confirm_on_thread()
            try:
                return fn(*args, **kwargs)
            except (StopIteration, GeneratorExit, SystemExit, KeyboardInterrupt) as error:
                # asyncio cannot pass these on. It would wait for ever, close the waiting node, or
                # stop the loop that all runs share.
                raise RuntimeError(f"it raised {type(error).__name__}") from error

        return self._spare.submit(call) if spare else super().submit(call)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        self._spare.shutdown(wait, cancel_futures=cancel_futures)


def on_spare_thread(work: Callable[[], T]) -> "asyncio.Future[T]":
    """Start Paraph's own work, which must not queue behind the nodes, on a thread."""
    context = contextvars.Context()
    context.run(_holds_a_thread.set, True)
    return context.run(asyncio.get_running_loop().run_in_executor, None, work)


class Loop:
    def __init__(self) -> None:
        self._closing = False
        self.asyncio = asyncio.new_event_loop()
        self.asyncio.set_default_executor(_NodeThreads())
        self.asyncio.set_task_factory(_new_task)
        self._thread = threading.Thread(
            target=self.asyncio.run_forever, name="paraph-loop", daemon=True
        )
        self._thread.start()

    @property
    def is_current(self) -> bool:
        return threading.current_thread() is self._thread

    def refuse_own_thread(self) -> None:
        if self.is_current:
            raise RuntimeError(
                "An async node cannot wait for another run on the loop that both need. "
                "Use asyncio.to_thread, or submit()."
            )

    def for_node(self, work: Coroutine[Any, Any, T], advice: str) -> T:
        """Wait on a sync node's thread for `work`, which runs as part of that node."""
        if self.is_current:  # The wait would block the loop that `work` needs.
            work.close()
            raise RuntimeError(f"an async node must {advice}")
        context = contextvars.copy_context()
        context.run(_holds_a_thread.set, True)
        return context.run(asyncio.run_coroutine_threadsafe, work, self.asyncio).result()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for `work`. If the wait is interrupted, as by Ctrl-C, it is wound up first."""
        ended = threading.Event()
        tasks: list[asyncio.Task[T]] = []
        # The context is empty, or LangGraph would take a caller's own graph for our parent.
        context = contextvars.Context()
        context.run(_holds_a_thread.set, threading.current_thread().name.startswith(_NODE_THREAD))

        def begin() -> None:
            tasks.append(self.asyncio.create_task(work, context=context))
            tasks[0].add_done_callback(lambda _: ended.set())

        self.asyncio.call_soon_threadsafe(begin)
        try:
            ended.wait()
        except BaseException:
            self.asyncio.call_soon_threadsafe(lambda: tasks[0].cancel())
            ended.wait()
            raise
        if tasks[0].cancelled() and not self._closing:
            raise CancelledFromInside
        return tasks[0].result()

    def close(self) -> None:
        self._closing = True
        self.run(_wind_up())
        self.asyncio.call_soon_threadsafe(self.asyncio.stop)
        self._thread.join()
        self.asyncio.close()


async def _wind_up() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
    await asyncio.get_running_loop().shutdown_asyncgens()
