"""Each tenant's changes of accounts: a chain in the event log, like a thread's but with no run."""

from typing import Any
from uuid import UUID, uuid5

from paraph.state.codec import plain, to_json
from paraph.storage.database import Transaction

_NAMESPACE = UUID("6f1d0c52-3b7e-4f0a-9a55-8e2c41d7b9a3")


def chain_id(tenant: str) -> UUID:
    """It stands where a run's id would. Those are random, of version 4, and so never equal it."""
    return uuid5(_NAMESPACE, tenant)


def append(tx: Transaction, kind: str, content: dict[str, Any]) -> bytes:
    """Returns the new head. The caller holds `users.lock`, which orders the links."""
    (row,) = tx.rows(
        """
        select paraph.link_event(%(tenant)s, %(chain)s, coalesce(head.seq, 0) + 1,
                                 coalesce(head.hash, ''), %(kind)s, %(body)s) as hash
        from (select) as one left join (
            select seq, hash from paraph.events
            where tenant = %(tenant)s and run_id = %(chain)s order by seq desc limit 1
        ) as head on true
        """,
        chain=chain_id(tx.tenant),
        kind=kind,
        body=to_json(plain(content)),
    )
    return bytes(row["hash"])


def has(tx: Transaction, link: bytes) -> bool:
    return bool(
        tx.rows(
            """
            select from paraph.events
            where tenant = %(tenant)s and run_id = %(chain)s and hash = %(hash)s
            """,
            chain=chain_id(tx.tenant),
            hash=link,
        )
    )
