"""A run's rows as they are stored, for verifying and exporting them.

Nothing is hashed or compared in SQL, since whoever can change a row can change a function too.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from uuid import UUID

import psycopg
from psycopg.rows import dict_row

from paraph.engine.queries.ledger import OLDEST_FIRST
from paraph.runs.queries import tenant_log
from paraph.runs.redactions import REDACTED
from paraph.storage.database import Row, Transaction


def _time(column: str) -> str:
    return f"""to_char({column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') as {column}"""


def _of_gates(table: str) -> str:
    """Pages find these rows by their gate, so one that names another run counts for both."""
    return f"""(
        select run_id::text as chain, * from paraph.{table} {_BY_RUN}
        union all
        select gates.run_id::text, stray.*
        from paraph.{table} stray join paraph.gates on gates.id = stray.gate_id
        where stray.tenant = %(tenant)s and gates.run_id = any(%(chains)s::uuid[])
          and stray.run_id <> gates.run_id) as {table}"""


_BY_RUN = "where tenant = %(tenant)s and run_id = any(%(chains)s::uuid[])"
_BY_THREAD = "where tenant = %(tenant)s and thread_id = any(%(chains)s::text[])"
_EVENTS = f"""
    select run_id::text as chain, seq, {_time("at")}, kind, encode(digest, 'hex') as digest,
           encode(hash, 'hex') as hash, encode(salt, 'hex') as salt, body
    from paraph.events left join (select * from paraph.event_contents {_BY_RUN}) as contents
        using (tenant, run_id, seq) {_BY_RUN}
"""
_QUERIES = {
    "redactions": f"{_EVENTS} and kind = '{REDACTED}' order by run_id, seq",
    "events": f"{_EVENTS} order by run_id, seq",
    "runs": f"""
        select id::text as chain, tenant, thread_id, workflow, version, fingerprint, status,
               submitter, forked_from, error, input, {_time("started_at")}, last_event,
               encode(last_hash, 'hex') as last_hash
        from paraph.runs where tenant = %(tenant)s and id = any(%(chains)s::uuid[])""",
    "decisions": f"""
        select chain, gate_id, revision, actor, action, identified_by,
               {_time("at")}, content
        from {_of_gates("decisions")} order by seq""",
    "gates": f"""
        select run_id::text as chain, id, key, position, node, kind, status, outcome, title, shows,
               edited, revision, role, quorum, rules, escalate_to, {_time("opened_at")},
               {_time("closed_at")}, {_time("due_at")}
        from paraph.gates {_BY_RUN} order by seq""",
    "gate_messages": f"""
        select chain, gate_id, kind, actor, text, {_time("at")},
               row_number() over (partition by chain order by seq) as number
        from {_of_gates("gate_messages")} order by seq""",
    "ledger": f"""
        select run_id::text as chain, key, position, kind, status, attempt, approvals, request,
               result, error, {_time("started_at")}
        from paraph.ledger {_BY_RUN} order by {OLDEST_FIRST}""",
    "checkpoints": f"""
        select thread_id as chain, checkpoint_ns as namespace, checkpoint_id as id,
               parent_checkpoint_id as parent, checkpoint, metadata
        from paraph.checkpoints {_BY_THREAD}""",
    "checkpoint_blobs": f"""
        select thread_id as chain, checkpoint_ns as namespace, channel, version, blob
        from paraph.checkpoint_blobs {_BY_THREAD}""",
    "checkpoint_writes": f"""
        select thread_id as chain, checkpoint_ns as namespace, checkpoint_id as parent,
               task_id as task, idx, channel, task_path as position, blob
        from paraph.checkpoint_writes {_BY_THREAD}""",
    "run_attachments": f"""
        select run_id::text as chain, sha256 from paraph.run_attachments {_BY_RUN}
        order by sha256""",
    "holds": f"""
        select run_id::text as chain, id, reason, actor, {_time("at")}
        from paraph.holds {_BY_RUN} order by id""",
    "retention_policies": """
        select (%(chains)s::text[])[1] as chain, workflow, min_days, max_days, transcript_days
        from paraph.retention_policies where tenant = %(tenant)s order by workflow""",
    "users": """
        select (%(chains)s::text[])[1] as chain, key, name, roles, disabled from paraph.users
        where tenant = %(tenant)s order by key""",
}

OF_TENANT = ("redactions", "events", "retention_policies", "users")
OF_THREAD = tuple(table for table in _QUERIES if table not in OF_TENANT[2:])
"""In the order in which a check needs them."""


def stream(tx: Transaction, table: str, chains: Sequence[str]) -> Iterator[Row]:
    """Read it to its end before the transaction's next query."""
    size = 50 if psycopg.capabilities.has_stream_chunked() else 1
    params = {"tenant": tx.tenant, "chains": list(chains)}
    with tx.connection.cursor(row_factory=dict_row) as cursor:
        yield from cursor.stream(_QUERIES[table], params, binary=True, size=size)


def chains(
    tx: Transaction,
    *,
    after: str | None,
    limit: int,
    since: datetime | None = None,
    until: datetime | None = None,
) -> list[Row]:
    """The runs by id, with the length that each claims. The times bound their starts."""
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
    """The chains of which events are left, and no run."""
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
