"""Finds the runs that should be moving and are not."""

from typing import Literal, NamedTuple

from paraph.storage.database import Transaction

Reason = Literal["abandoned", "unclaimed", "stalled", "locked"]
PATIENCE_IN_LEASES = 4
"""By default, a run counts as not moving after this many leases."""


class Stall(NamedTuple):
    thread_id: str
    workflow: str
    reason: Reason
    seconds: float
    """Since the run last moved, or since its wake time if it waits for one."""
    activity: str | None
    """What its process last said that it was doing."""
    locked_by: int | None
    """The process id of the database session that holds its row."""


def find(tx: Transaction, patience: float) -> list[Stall]:
    """Return the runs whose process is gone, and those that have not moved for `patience` seconds.

    A run that waits for a person, or for a time that is still to come, is not among them.
    """
    rows = tx.rows(
        """
        with clock as materialized (select paraph.now() as now), holders as materialized (
            select pid, transactionid from pg_locks where locktype = 'transactionid' and granted
        ), still as (
            select thread_id, workflow, status, activity, runs.xmax as holder,
                   status = 'running' and lease_expires < now as lapsed,
                   extract(epoch from now - coalesce(wake_at, updated_at))::float as seconds
            from paraph.runs, clock
            where tenant = %(tenant)s
              and (status in ('queued', 'running') or status = 'waiting' and wake_at is not null)
        )
        select thread_id, workflow, seconds, activity, pid as locked_by,
               case when pid is not null then 'locked' when lapsed then 'abandoned'
                    when status = 'running' then 'stalled' else 'unclaimed' end as reason
        from still
        -- A healthy run's row is locked for a moment at each heartbeat.
        left join holders on transactionid = holder and (lapsed or status <> 'running')
        where lapsed or seconds > %(patience)s order by thread_id
        """,
        patience=patience,
    )
    return [Stall(**row) for row in rows]
