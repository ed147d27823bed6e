"""Time limits that one run cannot use up for another by holding the loop that they share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_TICKS = 50
_SHORTEST_TICK = 0.01


@asynccontextmanager
async def fair_timeout(seconds: float | None) -> AsyncIterator[asyncio.Timeout]:
    """Do as `asyncio.timeout`, but leave out the time for which the loop was blocked.

    The limit runs down in ticks, and a tick that comes late still counts as one. So a reply that
    arrived while the loop was blocked is read before the limit ends.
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
