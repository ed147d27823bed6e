"""Queries on the ledger's calls to models: a run's own (`model`), and people's (`resend`)."""

import json
from uuid import UUID

from paraph.engine.queries.ledger import OLDEST_FIRST, LedgerEntry
from paraph.models import continuing
from paraph.models.messages import Usage
from paraph.storage.database import Row, Transaction


def of_run(tx: Transaction, run_id: UUID, number: int | None = None) -> list[Row]:
    """Return all of a run's calls, numbered in the order of sending, or the one with `number`.

    Each `request` is parsed and whole.
    """
    rows = _stored(tx, run_id, number)
    if number and any("follows" in json.loads(row["request"] or "{}") for row in rows):
        return of_run(tx, run_id)[number - 1 : number]
    requests = continuing.whole((row["key"], row["request"]) for row in rows)
    return [row | {"request": request} for row, request in zip(rows, requests, strict=True)]


def _stored(tx: Transaction, run_id: UUID, number: int | None) -> list[Row]:
    return tx.rows(
        f"""
        select number, key, position, kind, status, error, started_at,
               convert_from(request, 'UTF8') as request, convert_from(result, 'UTF8') as result
        from (
            select *, row_number() over (order by {OLDEST_FIRST}) as number from paraph.ledger
            where tenant = %(tenant)s and run_id = %(run)s and kind in ('model', 'resend')
        ) as calls
        where %(number)s::bigint is null or number = %(number)s order by number
        """,
        run=run_id,
        number=number,
    )


def usage(tx: Transaction, run_id: UUID) -> Usage:
    """Total the run's own calls here, as Postgres cannot look inside JSON that may hold NUL."""
    rows = tx.rows(
        """
        select convert_from(result, 'UTF8') as result from paraph.ledger
        where tenant = %(tenant)s and run_id = %(run)s and kind = 'model' and result is not null
        order by started_at, key
        """,
        run=run_id,
    )
    return sum((Usage.of_result(row["result"]) for row in rows), Usage())


def put(tx: Transaction, run_id: UUID, entry: LedgerEntry) -> None:
    """Write the entry of a call made without the lease. The caller has locked the run's row."""
    tx.rows(
        """
        insert into paraph.ledger
            (tenant, run_id, key, position, kind, status, attempt, approvals, request)
        values (%(tenant)s, %(run)s, %(key)s, %(position)s, %(kind)s, %(status)s, 1, '{}',
                convert_to(%(request)s, 'UTF8'))
        on conflict (run_id, key) do update
        set status = excluded.status, result = convert_to(%(result)s, 'UTF8'), error = %(error)s,
            updated_at = paraph.now()
        """,
        run=run_id,
        **vars(entry),
    )
