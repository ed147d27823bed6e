"""Archival memory from inside a node."""

import asyncio
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Literal

from paraph.errors import InvalidInput
from paraph.memory import searching
from paraph.memory.queries import memory
from paraph.memory.records import current, on_record
from paraph.memory.storing import MemoBatch
from paraph.memory.types import Match, Memo, Query
from paraph.storage.database import Connection, Transaction

Within = Literal["all", "shared", "notes"]

NOTE_LENGTH = 500
"""Longer notes are stored in parts, so that a search can show any part whole."""
_OVERLAP = 100


async def search(
    query: str,
    *,
    kind: str | None = None,
    topic: str | None = None,
    within: Within = "all",
    limit: int = 5,
    embed: bool = True,
) -> list[Match]:
    """Search shared entries and this run's notes. Return the relevant matches, best first."""
    asked = [Query(text=query, kind=kind, topic=topic)]
    return (await search_many(asked, within=within, limit=limit, embed=embed))[0]


async def search_many(
    queries: Sequence[str | Query], *, within: Within = "all", limit: int = 5, embed: bool = True
) -> list[list[Match]]:
    """Return each query's matches, as one ledger entry. `embed=False` goes by words alone."""
    context, asked = current(), searching.checked_queries(queries, limit)
    run = context.run
    shared, notes = memory.SHARED, str(run.id)
    scopes = {"shared": [shared], "notes": [notes], "all": [shared, notes]}
    if within not in scopes:
        raise InvalidInput(f"There is no scope {within!r}. Use all, shared or notes.")

    async def fetch() -> list[list[dict[str, Any]]]:
        with context.lease.noting_outage():
            found = await asyncio.to_thread(
                searching.search, context.engine, run.tenant, scopes[within], asked, limit, embed
            )
        sources = (source for best in found for match in best for source in match.entry.sources)
        if quoted := {source.thread_id for source in sources if source.thread_id} - {run.thread_id}:
            key = current().inside
            if not await context.lease.read(lambda tx: memory.note_quotes(tx, run.id, key, quoted)):
                return await fetch()
        return [[match.model_dump() for match in best] for best in found]

    request = {"queries": asked, "within": within, "limit": limit}
    found = await on_record("archival", "search", request, fetch)
    return [[Match.model_validate(match) for match in best] for best in found]


async def note(text: str, *, topic: str | None = None, who: str | None = None) -> list[int]:
    """Keep text for this run alone. Returns the ids of its parts."""
    batch = MemoBatch(Memo(text=part, kind="note", topic=topic, who=who) for part in parts(text))
    return await on_record("archival", "note", {"memos": batch.memos}, lambda: keep(batch))


async def share(memos: Iterable[Memo], *, embed: bool = True) -> list[int]:
    """Store entries for all of the tenant's runs, once. Call it in an idempotent `effect`."""
    batch = MemoBatch(memos)
    store = partial(_store, batch, memory.SHARED, embed)
    return await on_record("archival", "share", {"memos": batch.memos}, store)


def share_in(connection: Connection, memos: Iterable[Memo], *, embed: bool = True) -> list[int]:
    """`share` for a `transaction` node. The entries commit with its record, or not at all."""
    context, batch = current(), MemoBatch(memos)
    if context.run.forked_from:
        return []
    tx = Transaction(connection, context.run.tenant)
    if embed:
        batch.embed(context.engine, tx.tenant, tx)
    return batch.store(tx, memory.SHARED, context.run.id, context.key())


def parts(text: str) -> list[str]:
    """Split a long note. Each part repeats the end of the last, so that no cut hides a fact."""
    if len(text) <= NOTE_LENGTH or not text.strip():
        return [text]
    runs_of_words = textwrap.wrap(text, _OVERLAP - 1, break_on_hyphens=False)
    each = NOTE_LENGTH // _OVERLAP
    starts = range(0, max(len(runs_of_words) - 1, 1), each - 1)
    return [" ".join(runs_of_words[start : start + each]) for start in starts]


async def keep(batch: MemoBatch) -> list[int]:
    """Store notes on the run's own shelf. Call it inside `on_record`."""
    return await _store(batch, str(current().run.id), embed=True)


async def _store(batch: MemoBatch, shelf: str, embed: bool) -> list[int]:
    context = current()
    if context.run.forked_from and shelf == memory.SHARED:
        return []
    if embed:
        with context.lease.noting_outage():
            await asyncio.to_thread(batch.embed, context.engine, context.run.tenant)
    # A crash can fall between this write and its ledger entry, so the entry's key marks the write.
    # The transaction is fenced, so that a stale worker cannot restore erased notes.
    run_id, write_id = context.run.id, context.inside
    return await context.transaction(lambda tx: batch.store(tx, shelf, run_id, write_id))
