"""`app.schedules`: workflows that are started at the times of a cron expression."""

import builtins
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, TypeVar, get_args

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN, SUBMITTER, User, same_person
from paraph.engine import launching
from paraph.engine.engine import Engine
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.runs.events.tenant import ScheduleChanged, ScheduleCreated
from paraph.runs.queries import runs, tenant_log
from paraph.runs.types import Event
from paraph.schedules import queries, starting
from paraph.schedules.contents import Content
from paraph.schedules.diagnosis import problems, standing
from paraph.schedules.queries import ScheduleRow, Terms
from paraph.schedules.timetable import Timetable, checked_cron, checked_timezone
from paraph.schedules.types import Missed, Overlap, Schedule, ScheduleProblem
from paraph.state.codec import digest, displayed, untagged
from paraph.state.comparing import as_input
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name, one_line
from paraph.storage.database import Transaction

__all__ = ["Schedule", "ScheduleProblem", "Schedules"]

T = TypeVar("T")

_LONGEST_NAME = 100  # Its runs' thread ids begin with it.


class Schedules:
    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._tenant = engine, tenant

    def create(
        self,
        name: str,
        workflow: str,
        input: Any,
        *,
        cron: str,
        timezone: str,
        actor: str | Actor,
        labels: Mapping[str, str] | None = None,
        priority: int = 0,
        overlap: Overlap = "allow",
        missed: Missed = "latest",
        time_field: str | None = None,
    ) -> Schedule:
        """Have workers start the workflow at each time of `cron` from now on, as `actor`.

        The same call again changes nothing, and the same name with other terms is a Conflict.
        `overlap` says whether a run starts while the one before is still going, and `missed` which
        occurrences get a run after an outage. The input's `time_field` gets each occurrence's time.
        """
        by, name = Actor.of(actor), _checked_name(name)
        launching.check_priority(priority)
        _check_choice("overlap", overlap, Overlap)
        _check_choice("missed", missed, Missed)
        terms = Terms(
            workflow=checked_name(workflow, "workflow"),
            cron=checked_cron(cron),
            timezone=checked_timezone(timezone),
            overlap=overlap,
            missed=missed,
            priority=priority,
            time_field=None if time_field is None else checked_name(time_field, "time field"),
        )
        timetable = Timetable(terms.cron, terms.timezone)
        first = timetable.after(self._run(runs.now))
        self._engine.catalog.refuse_child_only(workflow)
        program = self._engine.catalog.newest(workflow)
        content = Content.of(program, input, labels)
        content.input_at(program, time_field, timetable.local(first))
        stored = content.salted()
        own: dict[str, Any] = {"id": secrets.token_hex(8), "digest": digest(stored)}

        def work(tx: Transaction) -> ScheduleRow:
            creator = permissions.require_role(tx, by, "create a schedule", SUBMITTER, ADMIN)
            # The row can be deleted between an insert that finds it and a read that does not.
            while (row := queries.find(tx, name)) is None:
                next_at, who = timetable.after(runs.now(tx)), creator or by.name
                if queries.insert(
                    tx, name, terms, **own, content=stored, actor=who, next_at=next_at
                ):
                    tenant_log.append(tx, ScheduleCreated(by, name, **own, **asdict(terms)))
            if differing := _differences(row, terms, content):
                raise Conflict(
                    f"The schedule '{name}' already exists, and differs in: "
                    f"{', '.join(differing)}. Delete it first, or choose another name."
                )
            return row

        return _shown(self._run(work))

    def list(self) -> builtins.list[Schedule]:
        """Return the tenant's schedules, by name."""
        return [_shown(row) for row in self._run(queries.every)]

    def get(self, name: str) -> Schedule:
        return _shown(self._run(lambda tx: _require(tx, name)))

    def pause(self, name: str, *, actor: str | Actor) -> Schedule:
        """Start no more runs until it is resumed. Those that have been started go on."""
        by = Actor.of(actor)

        def work(tx: Transaction) -> ScheduleRow:
            if not (row := _lock_for(tx, name, by, "pause")).paused:
                queries.save(tx, row := replace(row, paused=True))
                tenant_log.append(tx, ScheduleChanged(by, name, "paused"))
            return row

        return _shown(self._run(work))

    def resume(self, name: str, *, actor: str | Actor) -> Schedule:
        """Go on from the next occurrence. Those that have passed are logged, and get no run."""
        by = Actor.of(actor)

        def work(tx: Transaction) -> ScheduleRow:
            if (row := _lock_for(tx, name, by, "resume")).paused:
                row = starting.pass_over(tx, row, row.now, "paused", by)
                queries.save(tx, row := replace(row, paused=False, problem=None))
                tenant_log.append(tx, ScheduleChanged(by, name, "resumed"))
            return row

        return _shown(self._run(work))

    def delete(self, name: str, *, actor: str | Actor) -> None:
        """Remove a schedule with its input. Its runs stay, and its name is free again."""
        by = Actor.of(actor)
        # Look first, so that a retry after a lost commit does not report the schedule as unknown.
        chosen = self._run(lambda tx: _require(tx, name)).id

        def work(tx: Transaction) -> None:
            if (row := queries.find(tx, name, lock=True)) and row.id == chosen:
                _require_control(tx, row, by, "delete")
                with suppress(InvalidInput):  # A zone that this machine lacks must not keep it.
                    starting.pass_over(tx, row, row.now, "paused" if row.paused else "late", by)
                queries.delete(tx, name)
                tenant_log.append(tx, ScheduleChanged(by, name, "deleted"))

        self._run(work)

    def start_due(self) -> builtins.list[str]:
        """Queue the runs that are due, as workers do every two seconds. Return their thread ids."""
        return starting.start_due(self._engine, self._tenant)

    def log(self, name: str | None = None) -> builtins.list[Event]:
        """Return the changes, and the occurrences that got no run, oldest first."""
        events = self._run(lambda tx: tenant_log.read(tx, "schedule"))
        return [each for each in events if name in (None, (each.content or {}).get("schedule"))]

    def problems(self, *, all_tenants: bool = False) -> builtins.list[ScheduleProblem]:
        """List those that are overdue or blocked, or that the code at hand could not start."""
        names = self._engine.database.run("", tenant_log.tenants) if all_tenants else [self._tenant]
        return [found for tenant in names for found in problems(self._engine, tenant)]

    def _run(self, work: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._tenant, work)


def may_see(user: User, schedule: Schedule) -> bool:
    """As with runs, a submitter sees only their own."""
    return permissions.sees_everything(user) or same_person(user.name, schedule.created_by)


def may_control(user: User, schedule: Schedule) -> bool:
    """Return whether the user may pause, resume and delete the schedule."""
    return user.has(*_controlling_roles(user.name, schedule.created_by))


def no_such_schedule(name: str) -> NotFound:
    return NotFound(
        f"There is no schedule named {one_line(name, 100)!r}. `paraph schedules list` lists them."
    )


def _controlling_roles(name: str, creator: str) -> tuple[str, ...]:
    return (ADMIN, SUBMITTER) if same_person(name, creator) else (ADMIN,)


def _require_control(tx: Transaction, row: ScheduleRow, actor: Actor, deed: str) -> None:
    roles = _controlling_roles(actor.name, row.actor)
    permissions.require_role(tx, actor, f"{deed} the schedule '{row.name}'", *roles)


def _lock_for(tx: Transaction, name: str, actor: Actor, deed: str) -> ScheduleRow:
    row = _require(tx, name, lock=True)
    _require_control(tx, row, actor, deed)
    return row


def _require(tx: Transaction, name: str, *, lock: bool = False) -> ScheduleRow:
    # Postgres would refuse a NUL or a lone surrogate, and no schedule's name has one.
    usable = isinstance(name, str) and name.isprintable()
    if not usable or (row := queries.find(tx, name, lock=lock)) is None:
        raise no_such_schedule(str(name))
    return row


def _checked_name(name: str) -> str:
    if len(checked_name(name, "schedule's name")) > _LONGEST_NAME or name in (".", ".."):
        raise InvalidInput(
            f"The schedule's name {one_line(name, 40)!r} is too long, or cannot stand in a URL. "
            f"Choose another, of up to {_LONGEST_NAME} characters."
        )
    return name


def _check_choice(option: str, given: object, choices: object) -> None:
    if given not in get_args(choices):
        raise InvalidInput(
            f"'{one_line(str(given), 40)}' is not a policy for `{option}`. "
            f"Choose from {', '.join(get_args(choices))}."
        )


def _differences(row: ScheduleRow, terms: Terms, content: Content) -> list[str]:
    stored = Content.stored_in(row)
    differs = {name: getattr(row, name) != value for name, value in asdict(terms).items()}
    differs["input"] = as_input(untagged(stored.input)) != as_input(untagged(content.input))
    differs["labels"] = stored.labels != content.labels
    return [name for name, is_other in differs.items() if is_other]


def _shown(row: ScheduleRow) -> Schedule:
    """A schedule that cannot start must still be listed, so that someone can delete it."""

    def local(moment: datetime) -> datetime:
        with suppress(InvalidInput):
            return Timetable(row.cron, row.timezone).local(moment)
        return moment

    (status, problem), content = standing(row), Content(None, {})
    try:
        content = Content.stored_in(row)
    except Conflict as error:
        status, problem = "paused" if row.paused else "blocked", str(error)
    return Schedule(
        name=row.name,
        workflow=row.workflow,
        input=displayed(content.input),
        cron=row.cron,
        timezone=row.timezone,
        labels=content.labels,
        priority=row.priority,
        overlap=row.overlap,
        missed=row.missed,
        time_field=row.time_field,
        created_by=row.actor,
        created_at=row.created_at,
        status=status,
        next_at=None if row.paused else local(row.next_at),
        last_at=row.last_at and local(row.last_at),
        last_thread_id=row.last_thread,
        passed_over=row.passed_over,
        problem=problem,
    )
