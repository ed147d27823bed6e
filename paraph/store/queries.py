"""Carries out a store's operations in a transaction. Results are JSON, as the ledger keeps them."""

import json
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from langgraph.store.base import GetOp, ListNamespacesOp, Op, PutOp, SearchOp
from langgraph.store.memory import InMemoryStore

from paraph.errors import InvalidInput
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import Codec, Unstorable, untagged
from paraph.storage.database import Row, Transaction

_LONGEST_ADDRESS = 2000
"""The most bytes in a namespace and key together, which must fit an index."""


def require_storable(ops: Iterable[Op], codec: Codec) -> None:
    for op in ops:
        names = (
            [*op[0], op.key]
            if isinstance(op, GetOp | PutOp)
            else getattr(op, "namespace_prefix", ())
        )
        address = "".join(map(str, names))
        if "\0" in address or not _fits(address):
            raise InvalidInput(
                f"A namespace and key can have {_LONGEST_ADDRESS:,} bytes of text together, "
                "with no NUL. Use a digest as the key."
            )
        if isinstance(op, PutOp) and op.value is not None:
            try:
                require_readable(op.value, ("value",))
                codec.adopted(dict(op.value))
            except (InvalidState, Unstorable) as error:
                raise InvalidInput(f"The item {op.key!r} cannot be stored: {error}.") from None


def _fits(address: str) -> bool:
    try:
        return len(address.encode()) <= _LONGEST_ADDRESS
    except UnicodeEncodeError:
        return False


def apply(
    tx: Transaction, ops: list[Op], codec: Codec, run_id: UUID | None, shelf: str
) -> list[Any]:
    """As in LangGraph's stores, a batch's reads see none of its own writes."""
    results = [None if isinstance(op, PutOp) else _read(tx, op, shelf) for op in ops]
    puts = {(op.namespace, op.key): op for op in ops if isinstance(op, PutOp)}
    for address in sorted(puts):  # Two batches lock their items in the same order.
        _put(tx, puts[address], codec, run_id, shelf)
    return results


def _read(tx: Transaction, op: GetOp | SearchOp | ListNamespacesOp, shelf: str) -> Any:
    if isinstance(op, GetOp):
        only = "namespace = %(namespace)s::text[] and key = %(key)s"
        found = _rows(tx, shelf, only, namespace=list(op.namespace), key=op.key)
        return _item(found[0]) if found else None
    # LangGraph's own store applies the conditions, so that they mean just what they do there.
    sieve = InMemoryStore()
    if isinstance(op, ListNamespacesOp):
        sieve.batch(PutOp(tuple(row["namespace"]), "", {}) for row in _namespaces(tx, shelf))
        listed: Any = sieve.batch([op])[0]
        return [*map(list, listed)]
    prefix = list(op.namespace_prefix)
    page = "" if op.filter else f"limit {max(int(op.limit), 0)} offset {max(int(op.offset), 0)}"
    only = "namespace[1:%(depth)s] = %(prefix)s::text[]"
    rows = _rows(tx, shelf, only, page, depth=len(prefix), prefix=prefix)
    if op.filter:
        values = (untagged(json.loads(row["value"])) for row in rows)
        sieve.batch(PutOp(("all",), str(index), value) for index, value in enumerate(values))
        kept = sieve.search(("all",), filter=op.filter, limit=op.limit, offset=op.offset)
        rows = [rows[int(item.key)] for item in kept]
    return [*map(_item, rows)]


def _visible(only: str) -> str:
    """Return SQL for the tenant's items, with those of a what-if's shelf in their place."""
    return f"""(
        select * from (
            select distinct on (namespace, key) * from paraph.store_items
            where tenant = %(tenant)s and shelf in ('', %(shelf)s) and {only}
            order by namespace, key, shelf desc
        ) as latest where value is not null
    ) as items"""


def _rows(tx: Transaction, shelf: str, only: str, page: str = "", **params: Any) -> list[Row]:
    return tx.rows(f"select * from {_visible(only)} order by seq {page}", shelf=shelf, **params)


def _namespaces(tx: Transaction, shelf: str) -> list[Row]:
    return tx.rows(f"select distinct namespace from {_visible('true')}", shelf=shelf)


def _item(row: Row) -> dict[str, Any]:
    times = {name: row[name].isoformat() for name in ("created_at", "updated_at")}
    return {
        "namespace": row["namespace"],
        "key": row["key"],
        "value": json.loads(row["value"]),
        **times,
    }


def _put(tx: Transaction, op: PutOp, codec: Codec, run_id: UUID | None, shelf: str) -> None:
    address = {"shelf": shelf, "namespace": list(op.namespace), "key": op.key}
    if op.value is None and not shelf:
        tx.rows(
            """
            delete from paraph.store_items where tenant = %(tenant)s and shelf = %(shelf)s
              and namespace = %(namespace)s::text[] and key = %(key)s
            """,
            **address,
        )
        return
    tx.rows(
        """
        insert into paraph.store_items (tenant, shelf, namespace, key, value, run_id)
        values (%(tenant)s, %(shelf)s, %(namespace)s::text[], %(key)s, %(value)s, %(run)s)
        on conflict (tenant, shelf, namespace, key) do update
        set value = excluded.value, run_id = excluded.run_id, updated_at = paraph.now()
        """,
        **address,
        value=None if op.value is None else codec.dumps(dict(op.value)),
        run=run_id,
    )
