"""A request to the outside world that is made once, and then answered from the ledger."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.user_code import no_exit
from paraph.state.checking import require_readable
from paraph.state.codec import Codec, canonical

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext


class Recording:
    """One request's place in the ledger, from its position, its content and its repeat number."""

    def __init__(self, context: "NodeContext", kind: str, request: Any, codec: Codec) -> None:
        self._context, self._kind, self._codec = context, kind, codec
        self._request = canonical(request)
        # Calls inside another are counted apart, since they are not made once that is recorded.
        self._place = kind, *context.count(context.inside.encode() + self._request)

    async def once(self, fetch: Callable[[], Awaitable[Any]]) -> Any:
        """Return the recorded result. If there is none, await `fetch()` and record it first."""
        attempt, entry = await self._live()
        entry = entry or await self._fetch_and_record(fetch, attempt)
        # Always decode the stored form, so that the first attempt and later ones see the same.
        return self._codec.loads((entry.result or "null").encode())

    async def note(self, result: Any) -> None:
        """Record a result that is already at hand, unless there is one."""
        await self.once(lambda: asyncio.sleep(0, result))

    async def live_key(self) -> str:
        """Return the key that `once` would use. It changes when the entry is marked invalid."""
        attempt, _ = await self._live()
        return self.key(attempt)

    async def _live(self) -> tuple[int, LedgerEntry | None]:
        ledger, attempt = self._context.ledger, 1
        while (entry := await ledger.find(self.key(attempt))) and entry.status == "invalid":
            attempt += 1
        return attempt, entry

    def admit(self) -> None:
        self._context.ledger.admit(self._context.position, self._kind, self._request)

    def key(self, attempt: int) -> str:
        return self._context.key(*self._place, attempt)

    async def _fetch_and_record(
        self, fetch: Callable[[], Awaitable[Any]], attempt: int
    ) -> LedgerEntry:
        self.admit()
        key = self.key(attempt)
        with no_exit(), self._context.within(key):
            fetched = await fetch()
        require_readable(fetched, ("result",))
        result = self._codec.dumps(fetched).decode()
        position, request = str(self._context.position), self._request.decode()
        entry = LedgerEntry(
            key, position, self._kind, "done", attempt, request=request, result=result
        )
        await self._context.ledger.write(entry)
        return entry
