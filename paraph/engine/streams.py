"""A run as a stream of chunks, for `Paraph.stream` and `astream`."""

import asyncio
import queue
from collections.abc import AsyncGenerator, Callable, Generator, Sequence
from concurrent.futures import wait
from typing import Any

from paraph.engine.callers import Caller
from paraph.engine.langgraph.streaming import MODES, Chunk, Tap
from paraph.engine.types import Run
from paraph.errors import InvalidInput, RunFailed

_WAKE_SECONDS = 0.1
"""The main thread never sleeps for longer, or it could miss a signal."""


class Stream:
    """`drive` brings the run to its next stop. The run does not wait for a slow reader."""

    def __init__(
        self, drive: Callable[[], Run], modes: str | Sequence[str], subgraphs: bool
    ) -> None:
        self._drive, self._is_one_mode, self._subgraphs = drive, isinstance(modes, str), subgraphs
        self._modes = [modes] if isinstance(modes, str) else list(modes)
        if not self._modes or not all(mode in MODES for mode in self._modes):
            raise InvalidInput(f"{modes!r} is not a stream mode. Choose from {', '.join(MODES)}.")

    def __iter__(self) -> Generator[Any, None, None]:
        chunks: queue.SimpleQueue[Chunk | None] = queue.SimpleQueue()
        caller = Caller(None, tap := Tap(self._modes, self._subgraphs, chunks.put))
        outcome = caller.begin(lambda: self._to_its_stop(tap))
        outcome.add_done_callback(lambda _: chunks.put(None))
        try:
            while True:
                try:
                    chunk = chunks.get(timeout=_WAKE_SECONDS)
                except queue.Empty:
                    continue
                if chunk is None:
                    break
                yield self._shaped(chunk)
        finally:
            caller.leave()
            while wait([outcome], _WAKE_SECONDS).not_done:
                pass
        outcome.result()

    async def __aiter__(self) -> AsyncGenerator[Any, None]:
        chunks: asyncio.Queue[Chunk | None] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def put(chunk: Chunk | None) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(chunks.put_nowait, chunk)

        caller = Caller(loop, tap := Tap(self._modes, self._subgraphs, put))
        outcome = caller.begin(lambda: self._to_its_stop(tap))
        outcome.add_done_callback(lambda _: put(None))
        try:
            while (chunk := await chunks.get()) is not None:
                yield self._shaped(chunk)
        finally:
            caller.leave()
            if not outcome.done():
                ended = asyncio.wrap_future(outcome)
                ended.add_done_callback(lambda it: it.cancelled() or it.exception())
                await asyncio.wait([ended])
        outcome.result()

    def _to_its_stop(self, tap: Tap) -> None:
        run = self._drive()
        if run.status in ("failed", "cancelled", "erased"):
            said = f"failed: {run.error}" if run.status == "failed" else f"was {run.status}."
            raise RunFailed(f"Thread '{run.thread_id}' {said}")
        tap.ended(run.gates, run.output)

    def _shaped(self, chunk: Chunk) -> Any:
        """Return the chunk in the shape that LangGraph's own `stream` gives it."""
        if self._subgraphs:
            return (chunk.namespace, chunk.data) if self._is_one_mode else tuple(chunk)
        return chunk.data if self._is_one_mode else (chunk.mode, chunk.data)
