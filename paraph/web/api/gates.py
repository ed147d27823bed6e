"""The queue: finding gates, taking them up, and deciding them."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field, JsonValue, StrictInt

from paraph.errors import InvalidInput
from paraph.gates.queries.queue import Order, View
from paraph.gates.types import Gate
from paraph.reviews import Correction
from paraph.state.sign_offs import Action
from paraph.web.api import common
from paraph.web.api.common import Body, Cursor, Limit, Page
from paraph.web.callers import Caller, SignedIn

router = common.router_for("gates")


class NewDecision(Body):
    action: Action
    revision: StrictInt = Field(ge=1)
    """The gate's, as you saw it. If it has been edited since, the decision is refused."""
    comment: str = ""
    edits: dict[str, JsonValue] = {}
    """New values for the gate's `editable` fields."""
    corrections: dict[str, Correction] = {}
    """At a review's sign-off, your own readings, by requirement."""
    answer: JsonValue = None
    """For `answer`; or for `confirm`, the fields that the effect would have returned."""


class Assignment(Body):
    to: str


class NewMessage(Body):
    text: str


@router.get("/gates", response_model=Page[Gate])
def list_gates(
    caller: SignedIn,
    view: Annotated[
        View, Query(description="`mine`: claimed by or asked of you. `roles`: yours to take.")
    ] = "all",
    order: Order = "age",
    thread_id: str | None = None,
    workflow: str | None = None,
    role: str | None = None,
    search: Annotated[str | None, Query(description="Part of a title, or a whole id.")] = None,
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Response:
    """The open gates that you may see."""
    if thread_id is not None:
        caller.view.summary(thread_id)
    found = caller.app.gates.find(
        thread_id=thread_id,
        workflow=workflow,
        role=role,
        search=search,
        actor=caller.actor,
        view=view,
        order=order,
        after=common.key_in(cursor),
        limit=limit + 1,
    )
    return common.page([common.gate_for(caller, each) for each in found], limit, lambda g: g.id)


@router.get("/gates/{gate_id}", response_model=Gate)
def get_gate(caller: SignedIn, gate_id: str) -> Response:
    """A gate, open or closed, with its decisions."""
    return _reply(caller, caller.gate(gate_id))


@router.post("/gates/{gate_id}/decisions", response_model=Gate)
def decide(caller: SignedIn, gate_id: str, decision: NewDecision) -> Response:
    """Record your decision, and queue the run. The same decision again changes nothing."""
    gate, edits = caller.gate(gate_id), decision.edits
    if decision.corrections:
        if edits:
            raise InvalidInput("`corrections` and `edits` both replace findings. Use one of them.")
        edits = caller.app.reviews.edits(gate.id, decision.corrections)
    decided = caller.app.decide(
        gate.id,
        decision.action,
        actor=caller.actor,
        comment=decision.comment,
        edits=edits,
        answer=decision.answer,
        revision=decision.revision,
    )
    return _reply(caller, decided)


@router.post("/gates/{gate_id}/claim", response_model=Gate)
def claim_gate(caller: SignedIn, gate_id: str) -> Response:
    """Keep others from deciding it until the claim lapses. Claiming again renews it."""
    return _reply(caller, caller.app.gates.claim(caller.gate(gate_id).id, actor=caller.actor))


@router.post("/gates/{gate_id}/release", response_model=Gate)
def release_gate(caller: SignedIn, gate_id: str) -> Response:
    """Give up your claim, or as an administrator, anyone's."""
    return _reply(caller, caller.app.gates.release(caller.gate(gate_id).id, actor=caller.actor))


@router.post("/gates/{gate_id}/reassign", response_model=Gate)
def reassign_gate(caller: SignedIn, gate_id: str, assignment: Assignment) -> Response:
    """Claim it for someone else, who must be able to decide it."""
    gate = caller.gate(gate_id)
    return _reply(caller, caller.app.gates.reassign(gate.id, assignment.to, actor=caller.actor))


@router.post("/gates/{gate_id}/ask", response_model=Gate)
def ask_submitter(caller: SignedIn, gate_id: str, question: NewMessage) -> Response:
    """Put a question to the submitter. The gate stays open, and claimed by you."""
    gate = caller.gate(gate_id)
    return _reply(caller, caller.app.gates.ask(gate.id, question.text, actor=caller.actor))


@router.post("/gates/{gate_id}/reply", response_model=Gate)
def reply_as_submitter(caller: SignedIn, gate_id: str, answer: NewMessage) -> Response:
    """Answer the question that was put to you. The gate goes back to whoever asked."""
    gate = caller.gate(gate_id)
    return _reply(caller, caller.app.gates.reply(gate.id, answer.text, actor=caller.actor))


def _reply(caller: Caller, gate: Gate) -> Response:
    return common.reply(common.gate_for(caller, gate))
