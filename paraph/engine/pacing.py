"""Starts the tasks of a wide step a few at a time, as all runs share one event loop."""

import asyncio
import gc
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from paraph import processes

AT_ONCE = 16
"""This many tasks start without a pause. Each takes about half a millisecond of the loop."""
# At each turn LangGraph goes over all unfinished tasks, so the turns must not grow with the tasks.
_SHARE = 32
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Pacer:
    """Lets one run's tasks start in their order, some at each turn of the loop.

    None waits for another to finish, so they still run side by side.
    """

    def __init__(self, ready: Callable[[], Awaitable[None]]) -> None:
        """`ready` waits for what a task would wait for, or they would pile up and start at once."""
        self._ready = ready
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._admitting: asyncio.Task[None] | None = None

    def turn(self) -> asyncio.Future[None]:
        if self._admitting is None or self._admitting.done():
            self._admitting = asyncio.create_task(self._admit())
        self._waiting.append(asyncio.get_running_loop().create_future())
        return self._waiting[-1]

    async def _admit(self) -> None:
        waiting = self._waiting
        while waiting:
            if not waiting[0].cancelled():
                with suppress(Exception):  # Each task meets the error for itself.
                    await self._ready()
            for _ in range(min(len(waiting), max(AT_ONCE, len(waiting) // _SHARE))):
                if not (turn := waiting.popleft()).cancelled():
                    turn.set_result(None)
            await asyncio.sleep(0)


class _FewerCollections:
    """Has Python collect garbage less often while any block is open, and then as it did before.

    A wide step keeps a hundred objects alive for each task. Python takes that for growth and goes
    over the whole process again and again, which finds nothing and stops every run each time.
    """

    def __init__(self) -> None:
        self._open, self._before = 0, 0
        self._lock = processes.Slots()

    def __enter__(self) -> None:
        with self._lock:
            self._open += 1
            if self._open == 1:
                self._before = gc.get_threshold()[0]
                if 0 < self._before < _OBJECTS_BETWEEN_COLLECTIONS:  # Zero turns collecting off.
                    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._open -= 1
            if not self._open and gc.get_threshold()[0] == _OBJECTS_BETWEEN_COLLECTIONS:
                gc.set_threshold(self._before)


fewer_collections = _FewerCollections()
