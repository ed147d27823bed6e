"""The list of runs, and what happened in one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER, SUBMITTER, same_person
from paraph.engine.cancelling import roles_to_give_up
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.gates.remarks import LATE, standing_of_signal
from paraph.runs.queries import runs as run_queries
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import RunStatus, RunSummary
from paraph.toolkit.pages.callers import Caller, SignedIn, database_of
from paraph.toolkit.pages.rendering import Attached, Typed, download, render, see
from paraph.web.api.disclosure import shown_attachments, shown_signals
from paraph.web.api.signals import send_as
from paraph.web.pages import fields, signals
from paraph.web.pages.conversation import conversation
from paraph.web.pages.labels import LabelFilter
from paraph.web.pages.queue import PAGE
from paraph.web.pages.timeline import failed_node, path_taken, timeline
from paraph.web.pages.undoing import Cancellation
from paraph.web.problems import status_of
from paraph.workflows.drawing import as_svg, diagram

router = APIRouter()

# A run's state and its prompts can quote other people's runs, as precedent.
_MAY_LOOK_INSIDE = (REVIEWER, AUDITOR, ADMIN)
# An attachment is stored without its name. These types are safe to name from their first bytes.
_SUFFIXES = {b"%PDF-": ".pdf", b"\x89PNG\r\n": ".png", b"\xff\xd8\xff": ".jpg"}


@dataclass(frozen=True)
class _Refusal:
    """A form that was refused, to be shown again with the reason and all that was typed."""

    error: Exception
    typed: Mapping[str, str]
    signal: str | None = None
    files_lost: int = 0


@router.get("/runs")
def runs(
    request: Request,
    caller: SignedIn,
    status: RunStatus | None = None,
    after: str | None = None,
    label: str = "",
) -> Response:
    wanted, found = LabelFilter.of(label), []
    if not wanted.error:
        found = caller.view.runs(status=status, after=after, limit=PAGE + 1, labels=wanted.labels)
    return render(
        request,
        "runs",
        status_of(wanted.error),
        label=label,
        wanted=wanted,
        runs=found[:PAGE],
        names=_names_of(caller, found),
        more=len(found) > PAGE,
        status=status,
        after=after,
    )


def _names_of(caller: Caller, found: Sequence[RunSummary]) -> dict[str, str]:
    names: dict[str, str] = {}
    for workflow in {run.workflow for run in found}:
        threads = [run.thread_id for run in found if run.workflow == workflow]
        names |= caller.display(workflow).listed_names(caller.app, threads)
    return names


@router.get("/run")
def run_page(request: Request, caller: SignedIn, thread_id: str) -> Response:
    return _page(request, caller, thread_id)


def _page(
    request: Request, caller: Caller, thread_id: str, refusal: _Refusal | None = None
) -> Response:
    app, user, run = caller.app, caller.user, caller.run(thread_id)
    hooks, history = caller.display(run.workflow), caller.history(thread_id)
    own = user.has(SUBMITTER) and same_person(user.name, run.submitter)
    failed = failed_node(history.events) if run.status == "failed" else None
    row, received = _row(caller, thread_id), shown_signals(caller, thread_id)
    program = app._engine.catalog.find(row)
    hidden = signals.hidden_among(received, program, caller.hidden_fields(run.workflow))
    has_files = any(vote.decision.attachments for vote in history.votes)
    inside = user.has(*_MAY_LOOK_INSIDE)
    calls = app.transcripts.calls(thread_id) if inside else []
    family, cancellers = caller.view.family(thread_id), app._engine.catalog.roles_to_cancel(row)
    return render(
        request,
        hooks.run_page(caller, run, history) or "run",
        status_of(refusal.error if refusal else None),
        refusal=refusal,
        unsent=fields.titled(refusal.typed) if refusal else [],
        signals=[(each, standing_of_signal(each, run.status)) for each in received],
        hidden_signals=hidden,
        downloadable=shown_attachments(caller, thread_id) if has_files else (),
        LATE=LATE,
        signal_forms=signals.forms_for(user, program, run.waits),
        cancellation=Cancellation(
            row, app.undo_plan(thread_id), user.has(*roles_to_give_up(row, run.gates))
        ),
        run=caller.shown_run(run),
        name=hooks.run_name(run),
        family=family,
        family_names=_names_of(caller, [*filter(None, [family.parent]), *family.children]),
        summary=hooks.run_summary(run, history),
        notices=app.retention.notices(thread_id),
        graph=program and Markup(as_svg(diagram(program), path_taken(history.events), failed)),
        timeline=list(timeline(history, hidden)),
        calls=calls,
        conversation=list(conversation(calls)),
        tool_calls=app.history.tool_calls(thread_id) if inside else [],
        usage=app.transcripts.usage(thread_id),
        holds=app.retention.holds(thread_id),
        may_hold=user.has(REVIEWER, ADMIN),
        may_lift=user.has(ADMIN),
        may_control=own or user.has(REVIEWER, ADMIN),
        may_cancel=user.has(*cancellers) if cancellers else own or user.has(REVIEWER, ADMIN),
    )


def _row(caller: Caller, thread_id: str) -> RunRow:
    app = caller.app
    return database_of(app).run(app.tenant, lambda tx: run_queries.require(tx, thread_id))


@router.get("/run/attachment")
def attachment(caller: SignedIn, thread_id: str, sha256: str) -> Response:
    if sha256 not in shown_attachments(caller, thread_id):
        raise NotFound(
            f"No signal or decision of thread '{thread_id}' has such a file that you may see. "
            "Use a link on the run's page."
        )
    content = caller.app.attachment(thread_id, sha256)
    suffix = next((it for start, it in _SUFFIXES.items() if content.startswith(start)), "")
    return download(content, f"attachment-{sha256[:12]}{suffix}")


@router.post("/run/signal")
def send_signal(
    request: Request, caller: SignedIn, thread_id: str, name: str, form: Typed, attached: Attached
) -> Response:
    app, waits = caller.app, caller.run(thread_id).waits
    typed, files = fields.changed(form), attached.get("files", [])
    inputs = signals.form_for(app._engine.catalog.find(_row(caller, thread_id)), name, waits)
    try:
        value, key = inputs.read(typed, files), form.get("key") or None
        send_as(caller, thread_id, name, value, key, files)
    except (Conflict, InvalidInput) as error:
        return _page(request, caller, thread_id, _Refusal(error, typed, name, len(files)))
    return see("/run", thread_id=thread_id)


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
def cancel(request: Request, caller: SignedIn, thread_id: str, typed: Typed) -> Response:
    caller.view.summary(thread_id)
    app, reason = caller.app, typed.get("reason", "").strip()
    try:
        undo = Cancellation(_row(caller, thread_id), app.undo_plan(thread_id)).wants_undo(typed)
        app.cancel(thread_id, actor=caller.actor, reason=reason, undo=undo, detach=True)
    except Conflict as error:
        return _page(request, caller, thread_id, _Refusal(error, typed))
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
