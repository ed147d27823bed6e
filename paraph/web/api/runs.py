"""Starting runs, finding them, and ending them."""

from fastapi import Response
from pydantic import Field, JsonValue

from paraph.accounts.types import ADMIN, SUBMITTER
from paraph.app import BUILT_IN
from paraph.engine.types import Run
from paraph.errors import InvalidInput
from paraph.runs.types import RunStatus, RunSummary
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, Cursor, IdempotencyKey, Limit, Page, ThreadId, reply
from paraph.toolkit.pages.callers import Caller, SignedIn

router = api.router_for("runs")


class NewRun(Body):
    workflow: str
    input: dict[str, JsonValue] = {}
    thread_id: str | None = None
    """The same id and input again give the same run. It takes the place of a key."""
    priority: int = Field(0, ge=-1000, le=1000)
    """Workers take a higher one first."""


class NewTurn(Body):
    input: dict[str, JsonValue]


class Cancellation(Body):
    reason: str = ""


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
    )
    return api.accepted(caller, run)


@router.get("/runs", response_model=Page[RunSummary])
def list_runs(
    caller: SignedIn,
    status: RunStatus | None = None,
    workflow: str | None = None,
    submitter: str | None = None,
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Response:
    """The runs that you may see, newest first."""
    after = api.key_in(cursor)
    found = caller.view.runs(
        status=status, workflow=workflow, submitter=submitter, after=after, limit=limit + 1
    )
    return api.page(found, limit, lambda run: run.thread_id)


@router.get("/runs/{thread_id}", response_model=Run)
def get_run(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A run with its state, open gates, waits and decisions."""
    return reply(caller.shown_run(caller.run(thread_id)))


@router.post("/runs/{thread_id}/cancel", response_model=Run)
def cancel_run(caller: SignedIn, thread_id: ThreadId, why: Cancellation | None = None) -> Response:
    """End a run for good. A node at work may finish, but no other starts."""
    caller.view.summary(thread_id)
    run = caller.app.cancel(thread_id, actor=caller.actor, reason=why.reason if why else "")
    return reply(caller.shown_run(run))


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
