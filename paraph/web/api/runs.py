"""Starting runs, finding them, and ending them."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, BeforeValidator, Field, JsonValue

from paraph.accounts.types import ADMIN, SUBMITTER
from paraph.built_in import BUILT_IN
from paraph.engine.types import Run
from paraph.errors import InvalidInput
from paraph.runs.types import Family, RunStatus, RunSummary, UndoStep
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import (
    Body,
    Cursor,
    IdempotencyKey,
    LabelFilter,
    Limit,
    Page,
    ThreadId,
    reply,
)
from paraph.toolkit.pages.callers import Caller, SignedIn

router = api.router_for("runs")


def _with_zone(given: object) -> datetime:
    """Pydantic alone would take a number, even the text "2030", for seconds since 1970."""
    moment = None
    with suppress(ValueError):
        moment = datetime.fromisoformat(given.upper()) if isinstance(given, str) else None
    if moment is None or moment.utcoffset() is None:
        raise ValueError("give ISO 8601 with a time zone, such as 2030-03-01T09:00:00+01:00")
    return moment


class NewRun(Body):
    workflow: str
    input: dict[str, JsonValue] = {}
    thread_id: str | None = None
    """The same id and input again give the same run. It takes the place of a key."""
    priority: int = Field(0, ge=-1000, le=1000)
    """Workers take a higher one first."""
    labels: dict[str, str] = {}
    """Names and values to find the run and its gates by."""
    at: Annotated[datetime, BeforeValidator(_with_zone)] | None = None
    """The run waits until this time, which needs a zone."""


class NewTurn(Body):
    input: dict[str, JsonValue]


class Cancellation(Body):
    reason: str = ""
    undo: bool = False
    """A worker undoes the run's effects, and the run is `cancelled` once they all are."""


class RunInFamily(Family, Run, frozen=True):
    """Of its parent and children, it names only those that you may see."""


class UndoPlan(BaseModel):
    steps: list[UndoStep]


def require_input_for(caller: Caller, workflow: str) -> None:
    """Raise unless the caller may give this workflow an input."""
    caller.require(SUBMITTER, ADMIN)
    if workflow in BUILT_IN:  # Their input says who signs, and where things are sent.
        raise InvalidInput(
            f"The workflow '{workflow}' is built in, and takes no input from callers. "
            f"For a review, post a file to {api.PREFIX}/documents."
        )


@router.post("/runs", status_code=202, response_model=Run)
def start_run(caller: SignedIn, new: NewRun, idempotency_key: IdempotencyKey = None) -> Response:
    """Queue a run for a worker."""
    require_input_for(caller, new.workflow)
    run = caller.app.submit(
        new.workflow,
        new.input,
        thread_id=api.thread_for(caller, new.thread_id, idempotency_key),
        actor=caller.actor,
        priority=new.priority,
        labels=new.labels,
        at=new.at,
    )
    return api.accepted(caller, run)


@router.get("/runs", response_model=Page[RunSummary])
def list_runs(
    caller: SignedIn,
    status: RunStatus | None = None,
    workflow: str | None = None,
    submitter: str | None = None,
    label: LabelFilter = None,
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Response:
    """The runs that you may see, newest first."""
    after = api.key_in(cursor)
    found = caller.view.runs(
        status=status,
        workflow=workflow,
        submitter=submitter,
        labels=api.labels_in(label),
        after=after,
        limit=limit + 1,
    )
    return api.page(found, limit, lambda run: run.thread_id)


@router.get("/runs/{thread_id}", response_model=RunInFamily)
def get_run(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A run with its state, open gates, waits and decisions, and its parent and children."""
    return reply(
        dict(caller.shown_run(caller.run(thread_id))) | dict(caller.view.family(thread_id))
    )


@router.post("/runs/{thread_id}/cancel", response_model=Run)
def cancel_run(caller: SignedIn, thread_id: ThreadId, why: Cancellation | None = None) -> Response:
    """End a run for good. A node at work may finish, but no other starts."""
    caller.view.summary(thread_id)
    why = why or Cancellation()
    run = caller.app.cancel(
        thread_id, actor=caller.actor, reason=why.reason, undo=why.undo, detach=True
    )
    return reply(caller.shown_run(run))


@router.get("/runs/{thread_id}/undo-plan", response_model=UndoPlan)
def get_undo_plan(caller: SignedIn, thread_id: ThreadId) -> Response:
    """The run's outside actions, newest first, and what cancelling with `undo` does about each."""
    caller.view.summary(thread_id)
    return reply(UndoPlan(steps=caller.app.undo_plan(thread_id)))


@router.post("/runs/{thread_id}/resume", status_code=202, response_model=Run)
def resume_run(caller: SignedIn, thread_id: ThreadId, now: bool = False) -> Response:
    """Queue a failed run to carry on from its last step. Any other is left as it is.

    With `now`, a delivery that waits for its next attempt is queued for one at once.
    """
    caller.view.summary(thread_id)
    run = caller.app.resume(thread_id, actor=caller.actor, detach=True, now=now)
    return api.accepted(caller, run)


@router.post("/runs/{thread_id}/turns", status_code=202, response_model=Run)
def follow_up(
    caller: SignedIn, thread_id: ThreadId, turn: NewTurn, idempotency_key: IdempotencyKey = None
) -> Response:
    """Queue another turn on a finished thread. The input is merged into the state that it has."""
    require_input_for(caller, caller.view.summary(thread_id).workflow)
    run = caller.app.follow_up(
        thread_id, turn.input, actor=caller.actor, key=idempotency_key, detach=True
    )
    return api.accepted(caller, run)
