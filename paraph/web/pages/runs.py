"""The list of runs, and what happened in one."""

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER, SUBMITTER, same_person
from paraph.reviews.state import SIGN_OFF, Review
from paraph.runs.types import RunStatus
from paraph.web.callers import SignedIn
from paraph.web.downloads import download
from paraph.web.pages.queue import PAGE, line_of
from paraph.web.pages.rendering import Typed, render, see
from paraph.web.pages.reviewing import newer_versions
from paraph.web.pages.timeline import failed_node, timeline
from paraph.workflows.drawing import as_svg

router = APIRouter()

# A run's state and its prompts can quote other people's runs, as precedent.
_MAY_LOOK_INSIDE = (REVIEWER, AUDITOR, ADMIN)


@router.get("/runs")
def runs(
    request: Request, caller: SignedIn, status: RunStatus | None = None, after: str | None = None
) -> Response:
    found = caller.view.runs(status=status, after=after, limit=PAGE + 1)
    return render(
        request,
        "runs",
        runs=found[:PAGE],
        names=caller.office.names([run.thread_id for run in found[:PAGE]]),
        more=len(found) > PAGE,
        status=status,
        after=after,
    )


@router.get("/run")
def run_page(request: Request, caller: SignedIn, thread_id: str) -> Response:
    app, user, run = caller.app, caller.user, caller.run(thread_id)
    diagram = caller.office.diagram(thread_id)
    own = user.has(SUBMITTER) and same_person(user.name, run.submitter)
    history = caller.office.decisions(thread_id)
    review = run.state if isinstance(run.state, Review) else None
    failed = failed_node(history.events) if run.status == "failed" else None
    return render(
        request,
        "run",
        run=run,
        review=review,
        signed=review and history.signature(SIGN_OFF),
        decided=review and history.summary(SIGN_OFF),
        notices=app.retention.notices(thread_id),
        lines=[line_of(gate) for gate in run.gates],
        graph=diagram and Markup(as_svg(diagram, caller.office.path(thread_id), failed)),
        timeline=list(timeline(history)),
        calls=app.transcripts.calls(thread_id) if user.has(*_MAY_LOOK_INSIDE) else [],
        usage=app.transcripts.usage(thread_id),
        newer=newer_versions(caller, thread_id),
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


@router.get("/run/original")
def original(caller: SignedIn, thread_id: str, name: str) -> Response:
    caller.view.summary(thread_id)
    return download(caller.app.reviews.original(thread_id, name), name)


@router.get("/run/report")
def report(caller: SignedIn, thread_id: str) -> Response:
    caller.view.summary(thread_id)
    page = caller.app.reviews.report(thread_id)
    return download(page.encode(errors="replace"), f"report-{thread_id}.html")


@router.post("/run/resume")
def resume(caller: SignedIn, thread_id: str) -> Response:
    caller.view.summary(thread_id)
    caller.app.resume(thread_id, actor=caller.actor, detach=True)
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
