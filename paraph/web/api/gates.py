"""The queue: finding gates, taking them up, and deciding them."""

from typing import Annotated, cast

from fastapi import APIRouter, Query, Response

from paraph.gates.queries.queue import Order, View
from paraph.gates.types import Gate
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, Cursor, LabelFilter, Limit, Page
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.web.api.forms import FormFiles, RouteWithFiles

finding, arranging = api.router_for("gates"), api.router_for("gates")


class Assignment(Body):
    to: str


class NewMessage(Body):
    text: str


@finding.get("/gates", response_model=Page[Gate])
def list_gates(
    caller: SignedIn,
    view: Annotated[
        View, Query(description="`mine`: claimed by or asked of you. `roles`: yours to take.")
    ] = "all",
    order: Order = "age",
    thread_id: str | None = None,
    workflow: str | None = None,
    role: str | None = None,
    search: Annotated[
        str | None, Query(description="Part of a title, or a whole id or label's value.")
    ] = None,
    label: LabelFilter = None,
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Response:
    """The open gates that you may see, less those that `distinct_from` keeps from you."""
    if thread_id is not None:
        caller.view.summary(thread_id)
    found = caller.app.gates.find(
        thread_id=thread_id,
        workflow=workflow,
        role=role,
        search=search,
        labels=api.labels_in(label),
        actor=caller.actor,
        view=view,
        order=order,
        after=api.key_in(cursor),
        limit=limit + 1,
    )
    return api.page([caller.shown_gate(each) for each in found], limit, lambda g: g.id)


@finding.get("/gates/{gate_id}", response_model=Gate)
def get_gate(caller: SignedIn, gate_id: str) -> Response:
    """A gate, open or closed, with its decisions."""
    return _reply(caller, caller.gate(gate_id))


def deciding(body: type[api.DecisionBody]) -> APIRouter:
    """Return the route for decisions, with `body` as their form."""
    router = api.router_for("gates", RouteWithFiles)

    @router.post("/gates/{gate_id}/decisions", response_model=Gate)
    def decide(caller: SignedIn, gate_id: str, decision: body, files: FormFiles) -> Response:  # type: ignore[valid-type]
        """Record your decision, and queue the run. The same decision again changes nothing."""
        gate, given = caller.gate(gate_id), cast(api.DecisionBody, decision)
        decided = caller.app.decide(
            gate.id,
            given.action,
            actor=caller.actor,
            comment=given.comment,
            edits=given.edits_at(caller, gate),
            answer=given.answer,
            revision=given.revision,
            attachments=[*given.attachments, *files],
            accept=given.accept,
        )
        return _reply(caller, decided)

    return router


@arranging.post("/gates/{gate_id}/claim", response_model=Gate)
def claim_gate(caller: SignedIn, gate_id: str) -> Response:
    """Keep others from deciding it until the claim lapses. Claiming again renews it."""
    return _reply(caller, caller.app.gates.claim(caller.gate(gate_id).id, actor=caller.actor))


@arranging.post("/gates/{gate_id}/release", response_model=Gate)
def release_gate(caller: SignedIn, gate_id: str) -> Response:
    """Give up your claim, or as an administrator, anyone's."""
    return _reply(caller, caller.app.gates.release(caller.gate(gate_id).id, actor=caller.actor))


@arranging.post("/gates/{gate_id}/reassign", response_model=Gate)
def reassign_gate(caller: SignedIn, gate_id: str, assignment: Assignment) -> Response:
    """Claim it for someone else, who must be able to decide it."""
    gate = caller.gate(gate_id)
    return _reply(caller, caller.app.gates.reassign(gate.id, assignment.to, actor=caller.actor))


@arranging.post("/gates/{gate_id}/ask", response_model=Gate)
def ask_submitter(caller: SignedIn, gate_id: str, question: NewMessage) -> Response:
    """Put a question to the submitter. The gate stays open, and claimed by you."""
    gate = caller.gate(gate_id)
    return _reply(caller, caller.app.gates.ask(gate.id, question.text, actor=caller.actor))


@arranging.post("/gates/{gate_id}/reply", response_model=Gate)
def reply_as_submitter(caller: SignedIn, gate_id: str, answer: NewMessage) -> Response:
    """Answer the question that was put to you. The gate goes back to whoever asked."""
    gate = caller.gate(gate_id)
    return _reply(caller, caller.app.gates.reply(gate.id, answer.text, actor=caller.actor))


def _reply(caller: Caller, gate: Gate) -> Response:
    return api.reply(caller.shown_gate(gate))
