"""Queries on seals, and those that read a run's rows as stored, to verify and export them.

Nothing is hashed or compared in SQL, since whoever can change a row can change a function too.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import psycopg
from psycopg.rows import dict_row

from paraph.runs.queries import tenant_log
from paraph.runs.redactions import REDACTED
from paraph.storage.database import Row, Transaction
from paraph.storage.tables import TABLES, VERIFIED, Table, Verified

_AS_TEXT = r"""to_char(\1 at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') as \1"""
_BY_RUN = "where tenant = %(tenant)s and run_id = any(%(chains)s::uuid[])"

_SEALS = "select number, signed, log_seq from paraph.seals where tenant = %(tenant)s"


def _with_times(columns: str) -> str:
    return re.sub(r"\btime\((\w+)\)", _AS_TEXT, columns)


def _query(table: Table, verified: Verified) -> str:
    """Select the table's rows for the parameter `chains`, each with the id of its chain."""
    if table.owner is None:  # The only chain that is asked for is the tenant's own.
        chain, condition = "(%(chains)s::text[])[1]", "true"
    else:
        ids = "text[]" if table.owner == "thread_id" else "uuid[]"
        chain, condition = f"{table.owner}::text", f"{table.owner} = any(%(chains)s::{ids})"
    rows = f"""
        select {chain} as chain, * from paraph.{table.name}
        where tenant = %(tenant)s and {condition}"""
    if verified.by_gate:
        rows += f"""
        union all
        select gates.run_id::text, stray.*
        from paraph.{table.name} stray join paraph.gates on gates.id = stray.gate_id
        where stray.tenant = %(tenant)s and gates.run_id = any(%(chains)s::uuid[])
          and stray.run_id <> gates.run_id"""
    order = f"order by {verified.order}" if verified.order else ""
    return f"select chain, {_with_times(verified.columns)} from ({rows}) as {table.name} {order}"


_EVENTS = f"""
    select run_id::text as chain, seq, {_with_times("time(at)")}, kind,
           encode(digest, 'hex') as digest, encode(hash, 'hex') as hash,
           encode(salt, 'hex') as salt, body
    from paraph.events left join (select * from paraph.event_contents {_BY_RUN}) as contents
        using (tenant, run_id, seq) {_BY_RUN}
"""
_LOG = {
    "redactions": f"{_EVENTS} and kind = '{REDACTED}' order by run_id, seq",
    "events": f"{_EVENTS} order by run_id, seq",
}
_TABLES = [table for table in TABLES if table.name in VERIFIED]
_QUERIES = _LOG | {table.name: _query(table, VERIFIED[table.name]) for table in _TABLES}

OF_TENANT = (*_LOG, *(table.name for table in _TABLES if not table.owner))
OF_THREAD = (*_LOG, *(table.name for table in _TABLES if table.owner))
"""What to read of a tenant's own chain and of a thread's, in the order that a check needs."""


def stream(tx: Transaction, table: str, chains: Sequence[str]) -> Iterator[Row]:
    """Yield the chains' rows. The caller must take them all before its next query."""
    size = 50 if psycopg.capabilities.has_stream_chunked() else 1
    params = {"tenant": tx.tenant, "chains": list(chains)}
    with tx.connection.cursor(row_factory=dict_row) as cursor:
        yield from cursor.stream(_QUERIES[table], params, binary=True, size=size)


def chains(
    tx: Transaction, after: str | None, limit: int, since: datetime | None, until: datetime | None
) -> list[Row]:
    """Return a page of the runs started in a period, by id, with the length each log claims."""
    return tx.rows(
        """
        select id::text as chain, thread_id, last_event from paraph.runs
        where tenant = %(tenant)s and id >= %(first)s
          and started_at >= coalesce(%(since)s::timestamptz, '-infinity')
          and (%(until)s::timestamptz is null or started_at <= %(until)s)
          and id is distinct from %(after)s::uuid
        order by id limit %(limit)s
        """,
        first=UUID(after) if after else UUID(int=0),
        after=after,
        limit=limit,
        since=since,
        until=until,
    )


def without_run(tx: Transaction, limit: int) -> list[str]:
    """Return the chains that still have events but no run."""
    rows = tx.rows(
        """
        select distinct run_id::text as chain from paraph.events
        where tenant = %(tenant)s and run_id <> %(own)s and not exists (
            select from paraph.runs where tenant = %(tenant)s and id = run_id)
        limit %(limit)s
        """,
        own=tenant_log.chain_id(tx.tenant),
        limit=limit,
    )
    return [row["chain"] for row in rows]


def attachment(tx: Transaction, sha256: str) -> bytes | None:
    row = tx.row(
        "select content from paraph.attachments where tenant = %(tenant)s and sha256 = %(sha256)s",
        sha256=sha256,
    )
    return row["content"] if row else None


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


def lock_seals(tx: Transaction) -> None:
    """Admit one sealer at a time. No writer of events waits for this lock."""
    tx.rows("select pg_advisory_xact_lock(hashtext('paraph.seals'), hashtext(%(tenant)s))")


def seals_up_to(tx: Transaction, number: int | None, limit: int) -> list[StoredSeal]:
    """Return the seals up to a number, or with None all of them, newest first."""
    query = f"{_SEALS} and number <= %(up_to)s order by number desc limit %(limit)s"
    rows = tx.rows(query, up_to=2**63 - 1 if number is None else number, limit=limit)
    return [StoredSeal(**row) for row in rows]


def seals_after(tx: Transaction, number: int, limit: int) -> list[StoredSeal]:
    """Return the seals after a number, oldest first."""
    query = f"{_SEALS} and number > %(number)s order by number limit %(limit)s"
    return [StoredSeal(**row) for row in tx.rows(query, number=number, limit=limit)]


def newest_seal(tx: Transaction) -> StoredSeal | None:
    return next(iter(seals_up_to(tx, None, 1)), None)


def insert_seal(tx: Transaction, seal: StoredSeal) -> None:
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


def mark_sealed(tx: Transaction, sealed: Sequence[Tip]) -> None:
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
