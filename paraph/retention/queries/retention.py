"""Queries on retention policies, holds, and the ages of runs."""

import json
import secrets
from datetime import datetime, timedelta
from uuid import UUID

from paraph.retention.types import Due, Hold, Policy
from paraph.runs.queries import runs
from paraph.runs.queries.children import ancestors_of
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import to_json
from paraph.storage.database import Row, Transaction
from paraph.storage.tables import TABLES

TRANSCRIBED = "kind in ('model', 'resend', 'tool') and request is not null"

_POLICY = """
    select * from paraph.retention_policies
    where tenant = runs.tenant and workflow in (runs.workflow, '')
    order by workflow desc limit 1
"""
# A run's `updated_at` would not do for its end, since every hold and refusal moves that. A further
# turn or an undo makes an ended run unfinished again.
_ENDING = """
    select at as ended_at from paraph.events
    where run_id = runs.id and kind in ('run.done', 'run.cancelled')
      and runs.status in ('done', 'cancelled')
    order by seq desc limit 1
"""
_AGED = f"from paraph.runs, lateral ({_POLICY}) policy left join lateral ({_ENDING}) ending on true"
_DAY = "interval '24 hours'"
_TOO_YOUNG = f"min_days > 0 and coalesce(ended_at + min_days * {_DAY} > paraph.now(), true)"


def policies(tx: Transaction) -> list[Policy]:
    rows = tx.rows(
        """
        select nullif(workflow, '') as workflow, min_days, max_days, transcript_days
        from paraph.retention_policies policy where tenant = %(tenant)s order by policy.workflow
        """
    )
    return [Policy(**row) for row in rows]


def save_policy(tx: Transaction, policy: Policy) -> None:
    tx.rows(
        """
        insert into paraph.retention_policies values (%(tenant)s, coalesce(%(workflow)s, ''),
            %(min_days)s, %(max_days)s, %(transcript_days)s)
        on conflict (tenant, workflow) do update
        set (min_days, max_days, transcript_days)
            = (excluded.min_days, excluded.max_days, excluded.transcript_days)
        """,
        **dict(policy),
    )


def drop_policy(tx: Transaction, workflow: str | None) -> None:
    tx.rows(
        "delete from paraph.retention_policies "
        "where tenant = %(tenant)s and workflow = coalesce(%(workflow)s, '')",
        workflow=workflow,
    )


def unmet_minimum(tx: Transaction, run_id: UUID) -> tuple[int, datetime | None] | None:
    """Return a minimum age that the run has not reached, and when it will if it has ended."""
    row = tx.row(
        f"""
        select min_days, ended_at + min_days * {_DAY} as until {_AGED}
        where runs.tenant = %(tenant)s and runs.id = %(run)s and {_TOO_YOUNG}
        """,
        run=run_id,
    )
    return (row["min_days"], row["until"]) if row else None


def due(tx: Transaction, within_days: int = 0, run_id: UUID | None = None) -> list[Due]:
    """Return what is past a maximum age, oldest first. An unfinished run ages from its start.

    A child goes with its parent, unless its workflow has a policy of its own.
    """
    rows = tx.rows(
        f"""
        select thread_id, runs.workflow, what, since, days, parent is not null or exists (
            select from paraph.runs child
            where child.tenant = %(tenant)s and child.parent = runs.thread_id) as has_family, case
            when exists (select from paraph.holds where run_id = runs.id) then 'held'
            when ended_at is null then 'unfinished' end as kept
        {_AGED}, lateral (
            select what, days, coalesce(ended_at, started_at) + days * {_DAY} as since
            from (values ('thread', max_days), ('transcripts', transcript_days)) age (what, days)
            where coalesce(ended_at, started_at) + days * {_DAY}
                  <= (select paraph.now()) + %(within)s * {_DAY}
              and case what when 'thread' then parent is null or policy.workflow <> ''
                  else exists (select from paraph.ledger where run_id = runs.id and {TRANSCRIBED})
                  end
            order by what limit 1
        ) expiry
        where runs.tenant = %(tenant)s and status <> 'erased'
          and (%(run)s::uuid is null or runs.id = %(run)s)
          and started_at <= (
              select paraph.now() + (%(within)s - min(least(max_days, transcript_days))) * {_DAY}
              from paraph.retention_policies where tenant = %(tenant)s)
        order by since, thread_id
        """,
        within=within_days,
        run=run_id,
    )
    horizon = runs.now(tx) + timedelta(days=within_days)
    related = [row["thread_id"] for row in rows if row["has_family"]]
    families = _families(tx, related) if related else {}
    found = (_with_family(row, families.get(row["thread_id"])) for row in rows)
    return sorted((each for each in found if each.since <= horizon), key=lambda each: each.since)


def _families(tx: Transaction, thread_ids: list[str]) -> dict[str, Row]:
    """Sum up each thread's ancestors, and its descendants that are not erased."""
    rows = tx.rows(
        f"""
        with recursive above as (
            select thread_id as origin, thread_id, parent from paraph.runs
            where tenant = %(tenant)s and thread_id = any(%(threads)s::text[])
            union all
            select origin, runs.thread_id, runs.parent from above
            join paraph.runs on runs.tenant = %(tenant)s and runs.thread_id = above.parent
        ), below as (
            select origin, origin as thread_id from unnest(%(threads)s::text[]) as origin
            union all
            select origin, runs.thread_id from below
            join paraph.runs on runs.tenant = %(tenant)s and runs.parent = below.thread_id
        ), kin as (
            select origin, thread_id, true as is_above from above
            union all select origin, thread_id, false from below
        )
        select origin, bool_or(held) as held, bool_or(held and is_above) as held_above,
            bool_or(ended_at is null) as unfinished, bool_or(too_young) as too_young,
            max(ended_at) filter (where not is_above) as ended_at
        from kin join paraph.runs on runs.tenant = %(tenant)s and runs.thread_id = kin.thread_id
        left join lateral ({_POLICY}) policy on true left join lateral ({_ENDING}) ending on true,
        lateral (
            select exists (select from paraph.holds where run_id = runs.id) as held,
                {_TOO_YOUNG} as too_young
        ) standing
        where runs.thread_id <> origin and status <> 'erased'
        group by origin
        """,
        threads=thread_ids,
    )
    return {row["origin"]: row for row in rows}


def _with_family(row: Row, family: Row | None) -> Due:
    """Erasure takes a thread's descendants too, so its age counts from the last of their ends."""
    if family is None:
        return Due(**row)
    since, reasons = row["since"], {"held": family["held_above"]}
    if row["what"] == "thread":
        reasons = {name: family[name] for name in ("held", "unfinished")}
        reasons["minimum_age"] = family["too_young"]
        if family["ended_at"] and not family["unfinished"]:
            since = max(since, family["ended_at"] + timedelta(days=row["days"]))
    kept = row["kept"] or next((name for name, applies in reasons.items() if applies), None)
    return Due(**row | {"since": since, "kept": kept})


def transcribed(tx: Transaction, run_id: UUID) -> set[str]:
    """The ledger keys of the run's calls to models, and of the tools that they called."""
    rows = tx.rows(
        "select key from paraph.ledger "
        f"where tenant = %(tenant)s and run_id = %(run)s and {TRANSCRIBED}",
        run=run_id,
    )
    return {row["key"] for row in rows}


def expire_unowned(tx: Transaction) -> None:
    """Delete the rows with no run that are older than their table or workflow allows."""
    for table in TABLES:
        if table.kept_hours:
            tx.rows(
                f"""
                delete from paraph.{table.name}
                where tenant = %(tenant)s and at <= paraph.now() - make_interval(hours => %(hours)s)
                """,
                hours=table.kept_hours,
            )
        if table.unowned:
            tx.rows(
                f"""
                delete from paraph.{table.name}
                where tenant = %(tenant)s and {table.owner} is null and at <= (
                    select paraph.now() - max_days * {_DAY} from paraph.retention_policies
                    where tenant = %(tenant)s and workflow in (%(workflow)s, '')
                    order by workflow desc limit 1)
                """,
                workflow=table.unowned.workflow,
            )


def holds(tx: Transaction, run_id: UUID | None = None) -> list[Hold]:
    """Return one run's holds, or all of them, oldest first."""
    rows = tx.rows(
        """
        select holds.*, thread_id from paraph.holds join paraph.runs on runs.id = run_id
        where holds.tenant = %(tenant)s and (%(run)s::uuid is null or run_id = %(run)s) order by at
        """,
        run=run_id,
    )
    return [Hold(**row | {"reason": json.loads(row["reason"])}) for row in rows]


def holds_over(tx: Transaction, run: RunRow) -> list[Hold]:
    """Return the holds that protect a run: its own, and those of its ancestors."""
    return [hold for each in (run, *ancestors_of(tx, run)) for hold in holds(tx, each.id)]


def add_hold(tx: Transaction, run_id: UUID, reason: str, actor: str) -> str:
    hold_id = f"h-{secrets.token_hex(4)}"
    tx.rows(
        "insert into paraph.holds values (%(tenant)s, %(run)s, %(id)s, %(reason)s, %(actor)s)",
        run=run_id,
        id=hold_id,
        reason=to_json(reason),
        actor=actor,
    )
    return hold_id


def drop_hold(tx: Transaction, run_id: UUID, hold_id: str) -> bool:
    """Delete a hold. Return False if it had already gone."""
    query = """
        delete from paraph.holds where tenant = %(tenant)s and run_id = %(run)s and id = %(id)s
        returning id
    """
    return bool(tx.rows(query, run=run_id, id=hold_id))


def unerased(tx: Transaction, after: str, limit: int) -> list[UUID]:
    """A page of runs, by thread id."""
    rows = tx.rows(
        """
        select id from paraph.runs
        where tenant = %(tenant)s and thread_id > %(after)s and status <> 'erased'
        order by thread_id limit %(limit)s
        """,
        after=after,
        limit=limit,
    )
    return [row["id"] for row in rows]
