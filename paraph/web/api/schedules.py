"""Creating schedules, listing them, and pausing, resuming and deleting them."""

from contextlib import suppress
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Path, Response
from pydantic import AfterValidator, Field, JsonValue

from paraph.errors import Conflict, NotFound
from paraph.schedules import Schedule, may_see, no_such_schedule
from paraph.schedules.types import Missed, Overlap
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, Cursor, Limit, Page, reply
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.web.api.runs import require_input_for

router = api.router_for("schedules")

Name = Annotated[str, Path(description="Percent-encoded."), AfterValidator(unquote)]


class NewSchedule(Body):
    name: str
    """The same name and terms again give the same schedule."""
    workflow: str
    input: dict[str, JsonValue] = {}
    cron: str
    """Five fields, such as `30 2 * * mon-fri`."""
    timezone: str
    """An IANA name, such as `Europe/Berlin`."""
    labels: dict[str, str] = {}
    priority: int = Field(0, ge=-1000, le=1000)
    overlap: Overlap = "allow"
    """Whether a run starts while the one before is still going."""
    missed: Missed = "latest"
    """Which occurrences get a run after an outage."""
    time_field: str | None = None
    """A field of the input, which is set to the time of each occurrence."""


def visible(caller: Caller) -> list[Schedule]:
    return [each for each in caller.app.schedules.list() if may_see(caller.user, each)]


def require_visible(caller: Caller, name: str) -> Schedule:
    """Raise NotFound for a schedule that the caller may not see, as if there were none."""
    if not may_see(caller.user, schedule := caller.app.schedules.get(name)):
        raise no_such_schedule(name)
    return schedule


@router.post("/schedules", status_code=201, response_model=Schedule)
def create_schedule(caller: SignedIn, new: NewSchedule) -> Response:
    """Have workers start a workflow at the times of a cron expression, with you as submitter."""
    require_input_for(caller, new.workflow)
    with suppress(NotFound):  # The library's refusal would tell which of the terms are the same.
        _refuse_anothers(caller, caller.app.schedules.get(new.name))
    schedule = caller.app.schedules.create(**dict(new), actor=caller.actor)
    _refuse_anothers(caller, schedule)
    response = reply(schedule, 201)
    response.headers["Location"] = f"{api.PREFIX}/schedules/{quote(schedule.name, safe='')}"
    return response


@router.get("/schedules", response_model=Page[Schedule])
def list_schedules(caller: SignedIn, cursor: Cursor = None, limit: Limit = 50) -> Response:
    """The schedules that you may see, by name."""
    after = api.key_in(cursor) or ""
    found = [each for each in visible(caller) if each.name > after]
    return api.page(found, limit, lambda each: each.name)


@router.get("/schedules/{schedule}", response_model=Schedule)
def get_schedule(caller: SignedIn, schedule: Name) -> Response:
    """A schedule with its next time, its latest run and any problem."""
    return reply(require_visible(caller, schedule))


@router.post("/schedules/{schedule}/pause", response_model=Schedule)
def pause_schedule(caller: SignedIn, schedule: Name) -> Response:
    """Start no more runs until it is resumed."""
    require_visible(caller, schedule)
    return reply(caller.app.schedules.pause(schedule, actor=caller.actor))


@router.post("/schedules/{schedule}/resume", response_model=Schedule)
def resume_schedule(caller: SignedIn, schedule: Name) -> Response:
    """Go on from the next occurrence. Those of the pause get no run."""
    require_visible(caller, schedule)
    return reply(caller.app.schedules.resume(schedule, actor=caller.actor))


@router.delete("/schedules/{schedule}", status_code=204)
def delete_schedule(caller: SignedIn, schedule: Name) -> Response:
    """Delete a schedule and its input. Its runs stay."""
    require_visible(caller, schedule)
    caller.app.schedules.delete(schedule, actor=caller.actor)
    return Response(status_code=204)


def _refuse_anothers(caller: Caller, schedule: Schedule) -> None:
    if not may_see(caller.user, schedule):
        raise Conflict("Someone else already has a schedule of this name. Choose another.")
