"""The tenant's log: a chain like a thread's for accounts, policies, keys, packs and restores."""

from uuid import UUID, uuid5

from paraph.runs.events.tenant import TenantEvent
from paraph.runs.queries import events
from paraph.runs.types import Event
from paraph.storage.database import Transaction

_NAMESPACE = UUID("6f1d0c52-3b7e-4f0a-9a55-8e2c41d7b9a3")


def chain_id(tenant: str) -> UUID:
    """Return the id that the log has in place of a run's. No run's id, of version 4, equals it."""
    return uuid5(_NAMESPACE, tenant)


def append(tx: Transaction, event: TenantEvent) -> bytes:
    """Return the new head. This locks the log until the transaction ends, so lock runs first.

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
    """Return the log, oldest first, or only the kinds that have one of `subjects` before a dot."""
    log = events.of_run(tx, chain_id(tx.tenant))
    return [event for event in log if not subjects or event.kind.split(".")[0] in subjects]


def has(tx: Transaction, link: bytes) -> bool:
    """Whether the log has the event with this hash. It tells if a lost commit went through."""
    query = """
        select from paraph.events
        where tenant = %(tenant)s and run_id = %(chain)s and hash = %(hash)s
    """
    return bool(tx.rows(query, chain=chain_id(tx.tenant), hash=link))


def tenants(tx: Transaction) -> list[str]:
    """Return the tenants that have anything on the record."""
    return [row["tenant"] for row in tx.rows("select tenant from paraph.tenants order by tenant")]
