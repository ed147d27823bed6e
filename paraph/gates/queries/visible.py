"""Queries on the runs that a user may see."""

import json
from datetime import datetime
from typing import Any
from uuid import UUID

from paraph.accounts.types import User
from paraph.runs.types import Event, RunSummary
from paraph.storage.database import Transaction

# What they submitted, and what has had a gate for one of their roles.
_VISIBLE = """(
    %(everything)s or runs.submitter = %(name)s or exists (
        select from paraph.gates
        where gates.tenant = %(tenant)s and gates.run_id = runs.id and (
            gates.role = any(%(roles)s)
            or gates.escalate_to = any(%(roles)s)
                and gates.due_at < coalesce(gates.closed_at, (select paraph.now()))))
)"""


def _viewer(user: User | None) -> dict[str, Any]:
    if user is None:
        return {"everything": True, "name": "", "roles": [""]}
    return {"everything": False, "name": user.name, "roles": sorted(user.roles)}


def can_see(tx: Transaction, run_id: UUID, user: User) -> bool:
    query = f"select from paraph.runs where tenant = %(tenant)s and id = %(id)s and {_VISIBLE}"
    return bool(tx.rows(query, id=run_id, **_viewer(user)))


def newest(
    tx: Transaction,
    user: User | None,
    *,
    before: tuple[datetime, UUID] | None,
    limit: int,
    **equal: str | None,
) -> list[RunSummary]:
    """With no user, everyone's. `equal` names columns, and None leaves one free."""
    wanted = {column: value for column, value in equal.items() if value is not None}
    conditions = [_VISIBLE, *(f"{column} = %({column})s" for column in wanted)]
    if before:
        conditions.append("started_at <= %(at)s and (started_at, id) < (%(at)s, %(id)s)")
    rows = tx.rows(
        f"""
        select {", ".join(RunSummary.model_fields)} from paraph.runs
        where tenant = %(tenant)s and {" and ".join(conditions)}
        order by started_at desc, id desc limit %(limit)s
        """,
        at=before and before[0],
        id=before and before[1],
        limit=limit,
        **wanted,
        **_viewer(user),
    )
    return [RunSummary(**row) for row in rows]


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
    """How many runs each workflow has in each unfinished status."""
    rows = tx.rows(
        """
        select workflow, status, count(*) from paraph.runs
        where tenant = %(tenant)s and status in ('queued', 'running', 'waiting', 'failed')
        group by workflow, status order by workflow, status
        """
    )
    return [(row["workflow"], row["status"], row["count"]) for row in rows]
