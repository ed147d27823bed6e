"""Queries on the runs that a user may see."""

import json
from uuid import UUID

from paraph.accounts.permissions import sees_everything
from paraph.accounts.types import User
from paraph.runs.queries.runs import EVERY_RUN, Condition
from paraph.runs.types import Event
from paraph.storage.database import Transaction

_VISIBLE = """(
    runs.submitter = %(name)s or exists (
        select from paraph.gates
        where gates.tenant = %(tenant)s and gates.run_id = runs.id and (
            gates.role = any(%(roles)s)
            or gates.escalate_to = any(%(roles)s)
                and gates.due_at < coalesce(gates.closed_at, (select paraph.now()))))
)"""


def to(user: User) -> Condition:
    """Select every run, or only those that the user submitted or has had a gate's role in."""
    if sees_everything(user):
        return EVERY_RUN
    return _VISIBLE, {"name": user.name, "roles": sorted(user.roles)}


def can_see(tx: Transaction, run_id: UUID, user: User) -> bool:
    condition, params = to(user)
    query = f"select from paraph.runs where tenant = %(tenant)s and id = %(id)s and {condition}"
    return bool(tx.rows(query, id=run_id, **params))


def events_after(tx: Transaction, run_id: UUID, seq: int, limit: int) -> list[Event]:
    rows = tx.rows(
        """
        select seq, kind, at, body from paraph.events
        left join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s and seq > %(seq)s
        order by seq limit %(limit)s
        """,
        run=run_id,
        seq=seq,
        limit=limit,
    )
    return [Event(content=row["body"] and json.loads(row["body"]), **row) for row in rows]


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
