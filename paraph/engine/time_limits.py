"""Time limits that one run cannot use up for another by holding the loop that they share."""

import asyncio
import selectors
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from typing import TypeVarTuple

_Args = TypeVarTuple("_Args")

_LONGEST_TURN = 0.1
"""The loop counts as blocked once it has not looked for I/O for this many seconds."""
_TICKS = 50
_SHORTEST_TICK = 0.01


class _Turns(selectors.DefaultSelector):
    """Adds up the time for which the loop was blocked. Each turn of the loop selects once."""

    def __init__(self) -> None:
        super().__init__()
        self._blocked_before, self._turn_began = 0.0, time.monotonic()

    @property
    def blocked(self) -> float:
        return self._blocked_before + max(time.monotonic() - self._turn_began - _LONGEST_TURN, 0)

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        self._blocked_before = self.blocked
        try:
            return super().select(timeout)
        finally:
            self._turn_began = time.monotonic()


@dataclass(slots=True)
class _Timer:
    when: float
    """When it is due, on a clock that leaves out the time for which the loop was blocked."""
    callback: Callable[[], object]
    handle: asyncio.TimerHandle | None = None
    """The handle that its caller has, and may cancel even after the timer has been put off."""


class FairLoop(asyncio.SelectorEventLoop):
    """A loop whose timers stand still while it is blocked.

    Every async time-out is such a timer, be it LangGraph's, asyncio's or an HTTP client's. The
    loop's clock stays true, since users' code may compare it with `time.monotonic`.
    """

    def __init__(self) -> None:
        self._turns = _Turns()
        super().__init__(self._turns)

    def call_at(
        self,
        when: float,
        callback: Callable[[*_Args], object],
        *args: *_Args,
        context: Context | None = None,
    ) -> asyncio.TimerHandle:
        timer = _Timer(when - self._turns.blocked, partial(callback, *args))
        timer.handle = super().call_at(when, self._fire, timer, when, context=context)
        return timer.handle

    def _fire(self, timer: _Timer, planned: float) -> None:
        if timer.handle and timer.handle.cancelled():
            return
        if (due := timer.when + self._turns.blocked) > max(planned, self.time()):
            super().call_at(due, self._fire, timer, due)
        else:
            timer.handle = None  # The two refer to each other, and would wait for the collector.
            timer.callback()


@asynccontextmanager
async def fair_timeout(seconds: float | None) -> AsyncIterator[asyncio.Timeout]:
    """Do as `asyncio.timeout`, for a call that would be in doubt if it were cut short.

    The limit runs down in ticks, and a tick that comes late still counts as one. So it lasts for
    enough turns of the loop to read a reply, even if the loop is slow without being blocked.
    """
    async with asyncio.timeout(None) as limit:
        if seconds is None:
            yield limit
            return
        loop, tick = asyncio.get_running_loop(), max(seconds / _TICKS, _SHORTEST_TICK)
        timer: asyncio.Handle

        def count_down(left: float) -> None:
            nonlocal timer
            if left > 0:
                timer = loop.call_later(min(tick, left), count_down, left - tick)
            else:
                limit.reschedule(loop.time())

        timer = loop.call_soon(count_down, seconds)
        try:
            yield limit
        finally:
            timer.cancel()
