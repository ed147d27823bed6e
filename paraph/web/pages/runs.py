"""The list of runs, and what happened in one."""

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER, SUBMITTER, same_person
from paraph.runs.queries import runs as run_queries
from paraph.runs.types import RunStatus
from paraph.toolkit.pages.callers import SignedIn
from paraph.toolkit.pages.rendering import Typed, render, see
from paraph.web.pages.conversation import conversation
from paraph.web.pages.queue import PAGE
from paraph.web.pages.timeline import failed_node, path_taken, timeline
from paraph.workflows.drawing import as_svg, diagram

router = APIRouter()

# A run's state and its prompts can quote other people's runs, as precedent.
_MAY_LOOK_INSIDE = (REVIEWER, AUDITOR, ADMIN)


@router.get("/runs")
def runs(
    request: Request, caller: SignedIn, status: RunStatus | None = None, after: str | None = None
) -> Response:
    found = caller.view.runs(status=status, after=after, limit=PAGE + 1)
    names: dict[str, str] = {}
    for workflow in {run.workflow for run in found}:
        threads = [run.thread_id for run in found if run.workflow == workflow]
        names |= caller.display(workflow).listed_names(caller.app, threads)
    return render(
        request,
        "runs",
        runs=found[:PAGE],
        names=names,
        more=len(found) > PAGE,
        status=status,
        after=after,
    )


@router.get("/run")
def run_page(request: Request, caller: SignedIn, thread_id: str) -> Response:
    app, user, run = caller.app, caller.user, caller.run(thread_id)
    hooks, history = caller.display(run.workflow), caller.history(thread_id)
    own = user.has(SUBMITTER) and same_person(user.name, run.submitter)
    failed = failed_node(history.events) if run.status == "failed" else None
    row = app._engine.database.run(app.tenant, lambda tx: run_queries.require(tx, thread_id))
    program = app._engine.catalog.find(row)
    inside = user.has(*_MAY_LOOK_INSIDE)
    calls = app.transcripts.calls(thread_id) if inside else []
    return render(
        request,
        hooks.run_page(caller, run, history) or "run",
        run=caller.shown_run(run),
        name=hooks.run_name(run),
        summary=hooks.run_summary(run, history),
        notices=app.retention.notices(thread_id),
        graph=program and Markup(as_svg(diagram(program), path_taken(history.events), failed)),
        timeline=list(timeline(history)),
        calls=calls,
        conversation=list(conversation(calls)),
        tool_calls=app.history.tool_calls(thread_id) if inside else [],
        usage=app.transcripts.usage(thread_id),
        holds=app.retention.holds(thread_id),
        may_hold=user.has(REVIEWER, ADMIN),
        may_lift=user.has(ADMIN),
        may_control=own or user.has(REVIEWER, ADMIN),
    )


@router.get("/run/step")
def step(request: Request, caller: SignedIn, thread_id: str, seq: int) -> Response:
    caller.view.summary(thread_id)
    caller.require(*_MAY_LOOK_INSIDE)
    changes = caller.app.history.changes(thread_id, seq)
    return render(request, "step", thread_id=thread_id, seq=seq, changes=changes)


@router.get("/run/call")
def call(request: Request, caller: SignedIn, thread_id: str, number: int) -> Response:
    caller.view.summary(thread_id)
    caller.require(*_MAY_LOOK_INSIDE)
    found = caller.app.transcripts.call(thread_id, number)
    return render(request, "call", thread_id=thread_id, call=found)


@router.post("/run/resume")
def resume(caller: SignedIn, thread_id: str, now: bool = False) -> Response:
    caller.view.summary(thread_id)
    caller.app.resume(thread_id, actor=caller.actor, detach=True, now=now)
    return see("/run", thread_id=thread_id)


@router.post("/run/cancel")
def cancel(caller: SignedIn, thread_id: str, typed: Typed) -> Response:
    caller.view.summary(thread_id)
    caller.app.cancel(thread_id, actor=caller.actor, reason=typed.get("reason", "").strip())
    return see("/run", thread_id=thread_id)


@router.post("/run/hold")
def hold(caller: SignedIn, thread_id: str, typed: Typed) -> Response:
    caller.view.summary(thread_id)
    caller.app.retention.hold(thread_id, reason=typed.get("reason", ""), actor=caller.actor)
    return see("/run", thread_id=thread_id)


@router.post("/run/lift")
def lift(caller: SignedIn, thread_id: str, typed: Typed) -> Response:
    caller.view.summary(thread_id)
    reason = typed.get("reason", "")
    caller.app.retention.lift(thread_id, typed.get("hold"), reason=reason, actor=caller.actor)
    return see("/run", thread_id=thread_id)
