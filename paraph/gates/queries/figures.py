"""Queries that sum up the work at the queue."""

from collections.abc import Sequence
from datetime import timedelta

from paraph.storage.database import Row, Transaction

_DECIDED = """
    gates.tenant = %(tenant)s and gates.status = 'decided' and runs.forked_from is null
    and closed_at > (select paraph.now() - %(period)s)
"""


def backlog(tx: Transaction) -> Row:
    return tx.rows(
        """
        with clock as materialized (select paraph.now() as now)
        select count(*) as open, count(*) filter (where due_at < now) as overdue,
               count(*) filter (where claimed_until > now) as claimed,
               count(*) filter (where asked) as asked, max(now - opened_at) as oldest
        from paraph.gates, clock where tenant = %(tenant)s and status = 'open'
        """
    )[0]


def unfinished(tx: Transaction) -> list[tuple[str, str, int]]:
    """Count each workflow's runs in each unfinished status."""
    rows = tx.rows(
        """
        select workflow, status, count(*) from paraph.runs
        where tenant = %(tenant)s and status in ('queued', 'running', 'waiting', 'failed')
        group by workflow, status order by workflow, status
        """
    )
    return [(row["workflow"], row["status"], row["count"]) for row in rows]


def ages(tx: Transaction, bounds: Sequence[timedelta]) -> list[int]:
    """Count the open gates in each band of age. The last band is beyond every bound."""
    rows = tx.rows(
        """
        select width_bucket((select paraph.now()) - opened_at, %(bounds)s) as bucket, count(*)
        from paraph.gates where tenant = %(tenant)s and status = 'open' group by 1
        """,
        bounds=list(bounds),
    )
    counts = {row["bucket"]: row["count"] for row in rows}
    return [counts.get(bucket, 0) for bucket in range(len(bounds) + 1)]


def pace(tx: Transaction, period: timedelta) -> list[Row]:
    """Sum up each workflow's decisions and their delays. The row with no workflow is the total."""
    return tx.rows(
        f"""
        select workflow, count(*) as decided,
               count(*) filter (where outcome = 'approve') as approved,
               count(*) filter (where outcome = 'reject') as rejected,
               count(*) filter (where outcome = 'revise') as sent_back,
               percentile_cont(0.5) within group (order by closed_at - opened_at) as median,
               percentile_disc(0.9) within group (order by closed_at - opened_at) as slowest_tenth
        from paraph.gates join paraph.runs on runs.id = gates.run_id where {_DECIDED}
        group by rollup (workflow) order by workflow nulls first
        """,
        period=period,
    )


def signed(tx: Transaction, workflow: str, period: timedelta, limit: int) -> list[Row]:
    """Return the content shown at the workflow's latest approved or rejected gates."""
    return tx.rows(
        f"""
        select thread_id, shows from paraph.gates join paraph.runs on runs.id = gates.run_id
        where {_DECIDED} and workflow = %(workflow)s and outcome in ('approve', 'reject')
        order by closed_at desc limit %(limit)s
        """,
        workflow=workflow,
        period=period,
        limit=limit,
    )
