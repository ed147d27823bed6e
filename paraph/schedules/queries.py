"""Queries on schedules. Whatever changes one locks its row first, and the tenant's log last."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from paraph.runs.queries import tenant_log
from paraph.schedules.types import Missed, Overlap
from paraph.storage.database import Row, Transaction


@dataclass(frozen=True)
class Terms:
    """What a schedule is created with, besides its content. None of it ever changes."""

    workflow: str
    cron: str
    timezone: str
    overlap: Overlap
    missed: Missed
    priority: int
    time_field: str | None


@dataclass(frozen=True)
class ScheduleRow(Terms):
    tenant: str
    name: str
    id: str
    content: bytes
    digest: str
    actor: str
    created_at: datetime
    paused: bool
    next_at: datetime
    last_at: datetime | None
    last_thread: str | None
    passed_over: str | None
    problem: str | None
    now: datetime
    """The database's time when the row was read."""


_SELECT = """
    select workflow, cron, timezone, overlap, missed, priority, time_field, tenant, name, id,
           content, digest, actor, created_at, paused, next_at, last_at, last_thread, passed_over,
           problem, paraph.now() as now
    from paraph.schedules where tenant = %(tenant)s
"""
# The function is volatile, so only as a subquery can it bound a scan of the index.
DUE = """
    select name, workflow from paraph.schedules
    where tenant = %(tenant)s and not paused and next_at <= (select paraph.now())
    order by next_at
"""


def due(tx: Transaction) -> list[tuple[str, str]]:
    """Return the name and workflow of each schedule whose time has come, the oldest first."""
    return [(row["name"], row["workflow"]) for row in tx.rows(DUE)]


def every(tx: Transaction) -> list[ScheduleRow]:
    return [ScheduleRow(**_in_utc(row)) for row in tx.rows(f'{_SELECT} order by name collate "C"')]


def find(tx: Transaction, name: str, *, lock: bool = False) -> ScheduleRow | None:
    row = tx.row(f"{_SELECT} and name = %(name)s {'for update' if lock else ''}", name=name)
    return ScheduleRow(**_in_utc(row)) if row else None


def insert(
    tx: Transaction,
    name: str,
    terms: Terms,
    *,
    id: str,
    content: bytes,
    digest: str,
    actor: str,
    next_at: datetime,
) -> bool:
    """Return False if the name is taken."""
    return bool(
        tx.rows(
            """
            insert into paraph.schedules (
                tenant, name, id, workflow, cron, timezone, overlap, missed, priority, time_field,
                content, digest, actor, next_at)
            values (
                %(tenant)s, %(name)s, %(id)s, %(workflow)s, %(cron)s, %(timezone)s, %(overlap)s,
                %(missed)s, %(priority)s, %(time_field)s, %(content)s, %(digest)s, %(actor)s,
                %(next_at)s)
            on conflict do nothing returning name
            """,
            **asdict(terms),
            name=name,
            id=id,
            content=content,
            digest=digest,
            actor=actor,
            next_at=next_at,
        )
    )


def save(tx: Transaction, row: ScheduleRow) -> None:
    """Write the columns that can change, of a row that the caller has locked."""
    tx.rows(
        """
        update paraph.schedules
        set paused = %(paused)s, next_at = %(next_at)s, last_at = %(last_at)s,
            last_thread = %(last_thread)s, passed_over = %(passed_over)s, problem = %(problem)s
        where tenant = %(tenant)s and name = %(name)s
        """,
        **vars(row),
    )


def delete(tx: Transaction, name: str) -> None:
    tx.rows("delete from paraph.schedules where tenant = %(tenant)s and name = %(name)s", name=name)


def restored_since(tx: Transaction, moment: datetime) -> datetime | None:
    """Return the time of the latest restore from a backup, if there has been one since `moment`.

    It reads the tenant's log backwards, and no further than `moment`.
    """
    (row,) = tx.rows(
        """
        select max(at) as at from paraph.events
        where tenant = %(tenant)s and run_id = %(chain)s and kind = 'database.restored'
          and seq > coalesce((
              select seq from paraph.events
              where tenant = %(tenant)s and run_id = %(chain)s and at < %(moment)s
              order by seq desc limit 1), 0)
        """,
        chain=tenant_log.chain_id(tx.tenant),
        moment=moment,
    )
    restored: datetime | None = _in_utc(row)["at"]
    return restored


def _in_utc(row: Row) -> Row:
    """Times arrive in the server's zone, where Python would misorder those of a repeated hour."""
    return {k: v.astimezone(UTC) if isinstance(v, datetime) else v for k, v in row.items()}
