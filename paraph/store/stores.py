"""The store as a run sees it, and as `app.store` gives it."""

import asyncio
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from langgraph.store.base import BaseStore, GetOp, Item, Op, PutOp, Result, SearchItem, SearchOp

from paraph.engine.calling import Calling, Passing, finished
from paraph.engine.context import NodeContext, node_context, recording_node
from paraph.engine.langgraph.sites import Site
from paraph.engine.queries import commits, ledger
from paraph.engine.queries.ledger import LedgerEntry
from paraph.runs import failpoints
from paraph.state.codec import Codec, Unstorable, plain, to_json
from paraph.storage.database import Database, Transaction
from paraph.store import queries


class TenantStore(BaseStore):
    """One tenant's items, outside any run. What it writes belongs to no thread."""

    def __init__(self, database: Database, tenant: str) -> None:
        self._database, self._tenant, self._codec = database, tenant, Codec()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        asked, codec = list(ops), self._codec
        queries.require_storable(asked, codec)
        found = self._database.run(
            self._tenant, lambda tx: queries.apply(tx, asked, codec, None, "")
        )
        return _results(asked, found, codec)

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, ops)


class RunStore(BaseStore):
    """Records each batch, so that a node which runs again reads the same and repeats no write.

    The items are in Paraph's database, or else in the store that the graph was compiled with.
    """

    def __init__(self, own: BaseStore | None) -> None:
        self._own = own
        if own is not None:
            self.supports_ttl, self.ttl_config = own.supports_ttl, own.ttl_config

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("_own"), name)

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return finished(self._batch(list(ops), blocks=True))

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await self._batch(list(ops), blocks=False)

    async def _batch(self, ops: list[Op], *, blocks: bool) -> list[Result]:
        if (
            self._own is not None and recording_node() is None
        ):  # A thread of the node's own has no context.
            return self._own.batch(ops) if blocks else await self._own.abatch(ops)
        context = node_context()
        # Items outlive the workflow's version, so their classes do not go by its declarations.
        calling, codec = Calling(context, blocks=blocks), context.cached(RunStore, Codec)
        if self._own is None:
            queries.require_storable(ops, codec)
        asked = [
            [type(op).__name__, *plain(list(op[:2] if isinstance(op, PutOp) else op))] for op in ops
        ]
        first = Site.here(context).key(context, "store", asked)
        request = to_json({"ops": [[type(op).__name__, plain(op)] for op in ops]}).decode()
        with calling.halting():
            key, last = first, None
            while found := await calling.find(key):
                key, last = context.key(key, "again"), found
            if last and not _is_outdated(context, last, ops, request):
                return _results(ops, json.loads(last.result or "{}")["found"], codec)
            calling.heed_stops()
            if last:
                context.trail.rewritten.update(op[:2] for op in ops if isinstance(op, PutOp))
            entry = LedgerEntry(key, str(context.position), "store", "done", request=request)
            context.ledger.admit(context.position, "store", request.encode())
            if self._own is None:
                return _results(ops, await _in_database(calling, ops, entry, codec), codec)
            return await self._in_own(calling, ops, entry, codec, blocks=blocks)

    async def _in_own(
        self, calling: Calling, ops: list[Op], entry: LedgerEntry, codec: Codec, *, blocks: bool
    ) -> list[Result]:
        assert self._own is not None
        is_what_if = calling.context.run.forked_from
        made = [op for op in ops if not (is_what_if and isinstance(op, PutOp))]
        try:
            given = iter(self._own.batch(made) if blocks else await self._own.abatch(made))
        except Exception as error:
            raise Passing(error) from None
        results = [None if is_what_if and isinstance(op, PutOp) else next(given) for op in ops]
        await calling.write(_with(entry, [_as_json(each, codec) for each in results]))
        return results


def _is_outdated(context: NodeContext, last: LedgerEntry, ops: list[Op], request: str) -> bool:
    """Return whether a node that runs again now writes another value, or uses an item that it has.

    A replay takes the last value that was written, since one may hold the time.
    """
    items = {op[:2] for op in ops if isinstance(op, GetOp | PutOp)}
    is_changed = last.request != request or not items.isdisjoint(context.trail.rewritten)
    return is_changed and not context.ledger.is_closed


async def _in_database(calling: Calling, ops: list[Op], entry: LedgerEntry, codec: Codec) -> Any:
    """The batch and its ledger entry share a transaction, so a write is made exactly once."""
    context = calling.context
    run = context.run

    def work(tx: Transaction) -> Any:
        context.lease.lock_run(tx)
        if done := ledger.find(tx, run.id, entry.key):  # The reply to its commit was lost.
            return json.loads(done.result or "{}")["found"]
        found = queries.apply(tx, ops, codec, run.id, str(run.id) if run.forked_from else "")
        commits.send(tx.connection, [context.ledger.fenced(_with(entry, found))])
        return found

    failpoints.reach("commit.before")
    found = await calling.read(work)
    failpoints.reach("commit.after")
    return found


def _with(entry: LedgerEntry, found: list[Any]) -> LedgerEntry:
    return replace(entry, result=to_json({"found": found}).decode())


def _as_json(result: Any, codec: Codec) -> Any:
    if isinstance(result, Item):
        value = result.value
        with suppress(Unstorable):
            return result.dict() | {"value": codec.adopted(value)}
        return result.dict() | {"value": codec.encode(plain(value))}
    return (
        [_as_json(each, codec) for each in result] if isinstance(result, list | tuple) else result
    )


def _results(ops: list[Op], found: list[Any], codec: Codec) -> list[Result]:
    def fields(item: dict[str, Any]) -> dict[str, Any]:
        return item | {"value": codec.decode(item["value"])}

    results: list[Result] = []
    for op, each in zip(ops, found, strict=True):
        if each is None:
            results.append(None)
        elif isinstance(op, GetOp):
            results.append(Item(**fields(each)))
        elif isinstance(op, SearchOp):
            results.append([SearchItem(**fields(item)) for item in each])
        else:
            results.append([tuple(namespace) for namespace in each])
    return results
