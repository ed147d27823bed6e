"""The event loop that graphs run on. Paraph owns it, so callers' own loops are left alone."""

import asyncio
import concurrent.futures
import contextvars
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

# Sync nodes mostly wait on a network, and threads are made only as they are needed.
_MOST_THREADS = 512


class Loop:
    def __init__(self) -> None:
        self.asyncio = asyncio.new_event_loop()
        self.asyncio.set_default_executor(
            concurrent.futures.ThreadPoolExecutor(_MOST_THREADS, "paraph-node")
        )
        self._thread = threading.Thread(
            target=self.asyncio.run_forever, name="paraph-loop", daemon=True
        )
        self._thread.start()

    def refuse_own_thread(self) -> None:
        if threading.current_thread() is self._thread:
            raise RuntimeError(
                "An async node cannot wait for another run on the loop that both need. "
                "Use asyncio.to_thread, or submit()."
            )

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for `work`. If the wait is interrupted, as by Ctrl-C, it is wound up first."""
        ended = threading.Event()
        tasks: list[asyncio.Task[T]] = []

        def begin() -> None:
            # An empty context, or LangGraph would take a caller's own graph for our parent.
            tasks.append(self.asyncio.create_task(work, context=contextvars.Context()))
            tasks[0].add_done_callback(lambda _: ended.set())

        self.asyncio.call_soon_threadsafe(begin)
        try:
            ended.wait()
        except BaseException:
            self.asyncio.call_soon_threadsafe(lambda: tasks[0].cancel())
            ended.wait()
            raise
        return tasks[0].result()

    def close(self) -> None:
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
