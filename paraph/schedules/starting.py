"""Starting the runs of schedules whose time has come.

A process reads a schedule and makes a plan, with no lock. One transaction then makes the run, locks
the schedule, checks that it is as the plan found it, and moves it on. So a crash leaves both or
neither, and of two workers, or a worker and someone who pauses, only the first has any effect.
"""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from itertools import count

from paraph.accounts import permissions
from paraph.engine import launching
from paraph.engine.engine import Engine
from paraph.errors import Conflict, Forbidden, InvalidInput, ParaphError, Unavailable
from paraph.runs import failpoints
from paraph.runs.events.tenant import (
    MissedBecause,
    OccurrenceSkipped,
    OccurrencesMissed,
    ScheduleBlocked,
)
from paraph.runs.queries import runs, tenant_log
from paraph.schedules import queries
from paraph.schedules.contents import Content
from paraph.schedules.queries import ScheduleRow
from paraph.schedules.timetable import MOST_COUNTED, Timetable
from paraph.schedules.types import GRACE
from paraph.state.sign_offs import Actor
from paraph.state.text import counted, one_line
from paraph.storage.database import Transaction

logger = logging.getLogger("paraph")

# A schedule with a backlog must not hold up the others, or the other tenants.
_MOST_IN_A_TURN = 50
# A failed run is left out, since it would stop the schedule until someone noticed.
_GOING = ("queued", "running", "waiting")
_INSTANT = timedelta(microseconds=1)
_WHY_MISSED: dict[MissedBecause, str] = {
    "late": "none could be started in time",
    "paused": "the schedule was paused",
    "restored": "the database was restored from a backup, which may lack runs that were started",
}


class _Overtaken(Conflict):
    """The schedule has been moved on, paused or deleted since the plan was made."""


@dataclass(frozen=True)
class _Plan:
    row: ScheduleRow
    missed_until: datetime | None = None
    """The occurrences up to this moment get no run."""
    reason: MissedBecause = "late"
    occurrence: datetime | None = None
    """The occurrence to deal with after those."""
    thread_id: str | None = None
    """The id for its run. It is None if the occurrence is skipped for an overlap."""


def start_due(engine: Engine, tenant: str) -> list[str]:
    """Queue a run for each occurrence that is due, and return their thread ids.

    A schedule whose workflow this process lacks is left to a process that has it.
    """
    started: list[str] = []
    for name, workflow in engine.database.run(tenant, queries.due, snapshot=True):
        if workflow in engine.catalog:
            started += _catch_up(engine, tenant, name)
    return started


def _catch_up(engine: Engine, tenant: str, name: str) -> list[str]:
    database, started = engine.database, []
    for _ in range(_MOST_IN_A_TURN):
        row = database.run(tenant, lambda tx: queries.find(tx, name), snapshot=True)
        if row is None or row.paused or row.next_at > row.now:
            break
        try:
            plan = database.run(tenant, partial(_plan, row), snapshot=True)
            if plan.thread_id is None:
                database.run(tenant, partial(_move_on, plan))
            else:
                _start(engine, plan)
                started.append(plan.thread_id)
        except _Overtaken:
            continue
        except Unavailable:
            raise
        except Exception as error:  # A workflow's own validators can raise anything.
            database.run(tenant, partial(_note_blocked, row, error))
            break
        failpoints.reach("schedule.after_commit", name)
    return started


def _plan(row: ScheduleRow, tx: Transaction) -> _Plan:
    # The restored database has lost any run that these had, and its ledger with it. A second run
    # would repeat the effects of the first without anyone being asked.
    if (restored := queries.restored_since(tx, row.next_at)) and restored >= row.next_at:
        return _Plan(row, missed_until=restored, reason="restored")
    plan = _Plan(row, occurrence=row.next_at)
    if row.missed != "all":
        latest = Timetable(row.cron, row.timezone).latest(row.next_at, row.now)
        if row.missed == "skip" and row.now - latest > GRACE:
            return _Plan(row, missed_until=latest)
        plan = _Plan(row, missed_until=latest - _INSTANT, occurrence=latest)
    if row.overlap == "skip" and row.last_thread is not None:
        last = runs.find(tx, row.last_thread)
        if last and last.status in _GOING:
            return plan
    assert plan.occurrence
    return replace(plan, thread_id=_free_thread_id(tx, row, plan.occurrence))


def _free_thread_id(tx: Transaction, row: ScheduleRow, occurrence: datetime) -> str:
    """Add a number if the usual id is taken, so that nobody can stop a run by taking its id."""
    usual = f"{row.name}-{occurrence:%Y%m%dT%H%MZ}"
    choices = (usual if number == 1 else f"{usual}-{number}" for number in count(1))
    return next(each for each in choices if runs.find(tx, each) is None)


def _start(engine: Engine, plan: _Plan) -> None:
    row, occurrence = plan.row, plan.occurrence
    assert occurrence and plan.thread_id
    actor = engine.database.run(row.tenant, lambda tx: submitter_of(tx, row), snapshot=True)
    input = input_of(engine, row, occurrence)
    made = False

    def alongside(tx: Transaction) -> None:
        nonlocal made
        _move_on(plan, tx)
        made = True

    try:
        launching.create(
            engine,
            row.tenant,
            row.workflow,
            input,
            thread_id=plan.thread_id,
            actor=actor,
            attachments=(),
            detach=True,
            priority=row.priority,
            labels=Content.stored_in(row).labels_at(row.name, occurrence),
            alongside=alongside,
        )
    except Conflict:  # This is either the schedule's check, or a thread that has just taken the id.
        raise _Overtaken from None
    if not made:  # The thread was already there, with the same input.
        raise _Overtaken


def submitter_of(tx: Transaction, row: ScheduleRow) -> Actor:
    """Return the actor of the schedule's runs. Raise Forbidden if they may no longer start any."""
    actor = Actor(name=row.actor)
    try:
        permissions.require_submitter(tx, actor)
    except Forbidden:
        raise Forbidden(
            f"Its creator, {row.actor}, is disabled or may no longer start runs. Restore their "
            "account and role, or delete the schedule and have someone else create it."
        ) from None
    # The record must not say that a user who was not there gave a password, or gave their name.
    is_registered = permissions.user_of(tx, actor) is not None
    return Actor(name=row.actor, identified_by="schedule") if is_registered else actor


def input_of(engine: Engine, row: ScheduleRow, occurrence: datetime) -> object:
    """Return the input of an occurrence's run. Raise if the code at hand does not accept it."""
    program = engine.catalog.newest(row.workflow)
    moment = Timetable(row.cron, row.timezone).local(occurrence)
    try:
        return Content.stored_in(row).input_at(program, row.time_field, moment)
    except InvalidInput as error:
        raise InvalidInput(
            f"{str(error).removesuffix(' Correct it.')} Deploy a version that accepts it, or "
            "delete the schedule and create it with other input."
        ) from None


def _move_on(plan: _Plan, tx: Transaction) -> None:
    if (row := _lock_unchanged(tx, plan.row)) is None:
        raise _Overtaken
    if plan.missed_until:
        row = pass_over(tx, row, plan.missed_until, plan.reason, _on_behalf(row))
    if plan.occurrence:
        timetable = Timetable(row.cron, row.timezone)
        row = replace(row, next_at=timetable.after(plan.occurrence))
        if plan.thread_id:
            row = replace(row, last_at=plan.occurrence, last_thread=plan.thread_id, problem=None)
        else:
            assert row.last_thread
            occurrence = plan.occurrence
            skipped = OccurrenceSkipped(_on_behalf(row), row.name, occurrence, row.last_thread)
            tenant_log.append(tx, skipped)
            when, why = timetable.written(occurrence), f"thread '{row.last_thread}' was still going"
            row = replace(row, passed_over=f"The occurrence at {when} got no run, as {why}.")
    queries.save(tx, row)
    failpoints.reach("schedule.before_commit", row.name)


def pass_over(
    tx: Transaction, row: ScheduleRow, until: datetime, reason: MissedBecause, actor: Actor
) -> ScheduleRow:
    """Log any occurrences up to `until` as missed, and return the row for the caller to save."""
    if row.next_at > until:
        return row
    timetable, first = Timetable(row.cron, row.timezone), row.next_at
    last = timetable.latest(first, until)
    number = timetable.count(first, last)
    tenant_log.append(tx, OccurrencesMissed(actor, row.name, first, last, number, reason))
    which = f"The occurrence at {timetable.written(first)}"
    if number != 1:
        many = counted(number, "occurrence") if number else f"Over {MOST_COUNTED:,} occurrences"
        which = f"{many} from {timetable.written(first)} to {timetable.written(last)}"
    said = f"{which} got no run, as {_WHY_MISSED[reason]}."
    return replace(row, next_at=timetable.after(last), passed_over=said)


def _note_blocked(seen: ScheduleRow, error: Exception, tx: Transaction) -> None:
    """Keep the reason on the schedule. The occurrence stays due, so the next turn tries again."""
    problem = described(error)
    if problem == seen.problem or (row := _lock_unchanged(tx, seen)) is None:
        return
    queries.save(tx, replace(row, problem=problem))
    if row.problem is None:
        kind, occurrence = type(error).__name__, row.next_at
        tenant_log.append(tx, ScheduleBlocked(_on_behalf(row), row.name, occurrence, kind))
        logger.warning(
            "The schedule '%s' of the tenant '%s' cannot start its run (%s). "
            "`paraph schedules list` says why.",
            *(row.name, row.tenant, kind),
        )


def described(error: Exception) -> str:
    if isinstance(error, ParaphError):
        return one_line(str(error))
    cause = one_line(f"{type(error).__name__}: {error}", 500)
    return f"Starting its run raised {cause}. Check the workflow's validators and defaults."


def _lock_unchanged(tx: Transaction, seen: ScheduleRow) -> ScheduleRow | None:
    row = queries.find(tx, seen.name, lock=True)
    if row is None or row.paused or (row.id, row.next_at) != (seen.id, seen.next_at):
        return None
    return row


def _on_behalf(row: ScheduleRow) -> Actor:
    return Actor(name=row.actor, identified_by="schedule")
