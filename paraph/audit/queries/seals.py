"""Queries on seals, and on the chains that await one."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from paraph.runs.queries import tenant_log
from paraph.storage.database import Transaction

_SELECT = "select number, signed, log_seq from paraph.seals where tenant = %(tenant)s"


class StoredSeal(NamedTuple):
    number: int
    signed: bytes
    log_seq: int


class Tip(NamedTuple):
    """Where a chain ends now. The tenant's own has the thread id ''."""

    chain: str
    thread_id: str
    seq: int
    hash: str


def lock(tx: Transaction) -> None:
    """Admit one sealer at a time. No writer of events waits for this lock."""
    tx.rows("select pg_advisory_xact_lock(hashtext('paraph.seals'), hashtext(%(tenant)s))")


def page(tx: Transaction, *, up_to: int | None = None, limit: int) -> list[StoredSeal]:
    """Return the seals up to a number, newest first."""
    query = f"{_SELECT} and number <= %(up_to)s order by number desc limit %(limit)s"
    rows = tx.rows(query, up_to=2**63 - 1 if up_to is None else up_to, limit=limit)
    return [StoredSeal(**row) for row in rows]


def following(tx: Transaction, number: int, limit: int) -> list[StoredSeal]:
    """Return the seals after a number, oldest first."""
    query = f"{_SELECT} and number > %(number)s order by number limit %(limit)s"
    return [StoredSeal(**row) for row in tx.rows(query, number=number, limit=limit)]


def newest(tx: Transaction) -> StoredSeal | None:
    return next(iter(page(tx, limit=1)), None)


def insert(tx: Transaction, seal: StoredSeal) -> None:
    tx.rows(
        "insert into paraph.seals values (%(tenant)s, %(number)s, %(signed)s, %(log_seq)s)",
        **seal._asdict(),
    )


def unsealed(tx: Transaction, after: str | None, limit: int) -> list[Tip]:
    """The runs whose chains have grown since they were last sealed, by id."""
    rows = tx.rows(
        """
        select id::text as chain, thread_id, last_event as seq, encode(last_hash, 'hex') as hash
        from paraph.runs where tenant = %(tenant)s and unsealed and id > %(after)s
        order by id limit %(limit)s
        """,
        after=UUID(after) if after else UUID(int=0),
        limit=limit,
    )
    return [Tip(**row) for row in rows]


def log_tip(tx: Transaction) -> Tip | None:
    row = tx.row(
        """
        select run_id::text as chain, '' as thread_id, seq, encode(hash, 'hex') as hash
        from paraph.events where tenant = %(tenant)s and run_id = %(chain)s
        order by seq desc limit 1
        """,
        chain=tenant_log.chain_id(tx.tenant),
    )
    return Tip(**row) if row else None


def mark(tx: Transaction, sealed: Sequence[Tip]) -> None:
    """Note how far runs are sealed. A locked run is skipped, so the next seal names it again."""
    tx.rows(
        """
        with free as (
            select id from paraph.runs where tenant = %(tenant)s and id = any(%(ids)s::uuid[])
            for no key update skip locked
        )
        update paraph.runs set sealed_event = greatest(sealed_event, tip.seq)
        from unnest(%(ids)s::uuid[], %(seqs)s::bigint[]) as tip (id, seq) join free using (id)
        where tenant = %(tenant)s and runs.id = tip.id
        """,
        ids=[UUID(tip.chain) for tip in sealed],
        seqs=[tip.seq for tip in sealed],
    )
