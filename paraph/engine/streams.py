"""A run as a stream of chunks, for `Paraph.stream` and `astream`."""

import asyncio
import queue
from collections.abc import AsyncGenerator, Callable, Generator, Sequence
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Any

from paraph.engine.callers import Caller
from paraph.engine.types import Run
from paraph.errors import InvalidInput, RunFailed

if TYPE_CHECKING:
    from paraph.engine.langgraph.streaming import Chunk, Tap

MODES = ("updates", "values", "messages", "custom", "tools", "tasks", "checkpoints", "debug")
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

    def begin(
        self, put: Callable[[Any], None], loop: asyncio.AbstractEventLoop | None = None
    ) -> tuple[Caller, "Future[None]"]:
        """Start the run. `put` gets each chunk, from any thread."""
        from paraph.engine.langgraph.streaming import Tap

        tap = Tap(self._modes, self._subgraphs, lambda chunk: put(self._shaped(chunk)))
        caller = Caller(loop, tap)
        return caller, caller.begin(lambda: self._to_its_stop(tap))

    def chunks(self) -> Generator[Any, None, None]:
        chunks: queue.SimpleQueue[Any] = queue.SimpleQueue()
        caller, outcome = self.begin(chunks.put)
        outcome.add_done_callback(chunks.put)
        try:
            while True:
                try:
                    chunk = chunks.get(timeout=_WAKE_SECONDS)
                except queue.Empty:
                    continue
                if chunk is outcome:
                    break
                yield chunk
        finally:
            caller.leave()
            while wait([outcome], _WAKE_SECONDS).not_done:
                pass
        outcome.result()

    async def achunks(self) -> AsyncGenerator[Any, None]:
        chunks: asyncio.Queue[Any] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def put(chunk: Any) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(chunks.put_nowait, chunk)

        caller, outcome = self.begin(put, loop)
        outcome.add_done_callback(put)
        try:
            while (chunk := await chunks.get()) is not outcome:
                yield chunk
        except asyncio.CancelledError:
            caller.cancel()
            raise
        finally:
            caller.leave()
            await caller.wound_up(outcome)
        outcome.result()

    def _to_its_stop(self, tap: "Tap") -> None:
        run = self._drive()
        if run.status in ("failed", "cancelled", "erased"):
            said = f"failed: {run.error}" if run.status == "failed" else f"was {run.status}."
            raise RunFailed(f"Thread '{run.thread_id}' {said}")
        tap.ended(run.gates, run.output)

    def _shaped(self, chunk: "Chunk") -> Any:
        """Return the chunk in the shape that LangGraph's own `stream` gives it."""
        if self._subgraphs:
            return (chunk.namespace, chunk.data) if self._is_one_mode else tuple(chunk)
        return chunk.data if self._is_one_mode else (chunk.mode, chunk.data)
