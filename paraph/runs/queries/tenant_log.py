"""The tenant's own log: a chain like a thread's, for accounts, weights, policies and restores."""

from uuid import UUID, uuid5

from paraph.runs.events.tenant import TenantEvent
from paraph.runs.queries import events
from paraph.runs.types import Event
from paraph.storage.database import Transaction

_NAMESPACE = UUID("6f1d0c52-3b7e-4f0a-9a55-8e2c41d7b9a3")


def chain_id(tenant: str) -> UUID:
    """It stands where a run's id would. Those are random, of version 4, and so never equal it."""
    return uuid5(_NAMESPACE, tenant)


def append(tx: Transaction, event: TenantEvent) -> bytes:
    """Returns the new head. The log is locked until the transaction ends, so lock any run first.

    Nothing here is ever erased: put in nothing from a thread's content.
    """
    kind, body = event.encoded()
    # A statement of its own, so that the next one sees the head that the last holder left.
    tx.rows("select pg_advisory_xact_lock(hashtext('paraph.log'), hashtext(%(tenant)s))")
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
        body=body,
    )
    return bytes(row["hash"])


def read(tx: Transaction, *subjects: str) -> list[Event]:
    """Oldest first. A subject is the part of a kind before its dot; with none, every event."""
    log = events.of_run(tx, chain_id(tx.tenant))
    return [event for event in log if not subjects or event.kind.split(".")[0] in subjects]


def has(tx: Transaction, link: bytes) -> bool:
    """Whether a commit whose reply was lost went through."""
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
