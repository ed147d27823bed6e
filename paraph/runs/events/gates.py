"""Events of gates and the decisions at them."""

from datetime import datetime
from typing import Any, Literal

from paraph.runs.events.base import EventBody
from paraph.state.sign_offs import Actor

Handover = Literal["claimed", "released", "reassigned"]
MessageKind = Literal["question", "answer"]
Undecided = Literal["withdrawn", "superseded", "expired"]


class _AtGate(EventBody):
    gate: str


class GateOpened(_AtGate, kind="gate.opened"):
    """A gate began to wait for people, showing the content whose digest is `shows`."""

    node: str
    position: str
    kind: str
    role: str | None
    quorum: int
    title: str
    key: str
    rules: dict[str, Any]
    due_seconds: float | None
    escalate_to: str | None
    shows: str


class DecisionMade(_AtGate, kind="decision"):
    """A person decided on the content whose digest is `signed`."""

    action: str
    actor: Actor
    revision: int
    at: datetime
    title: str
    stored: str
    signed: str
    before: dict[str, Any]
    comment: str
    edits: dict[str, Any]
    answer: Any
    own_submission: bool
    attachments: list[str] | None = None
    accepted: list[str] | None = None
    over_doubts: list[str] | None = None


class GateTermsChanged(_AtGate, kind="gate.terms_changed"):
    """An edit changed who must decide the gate."""

    revision: int
    role: str | None
    quorum: int
    escalate_to: str | None
    rules: dict[str, Any]


class GateDecided(_AtGate, kind="gate.decided"):
    """The gate has all the decisions that it needs."""

    outcome: str


class GateClosed(_AtGate, kind="gate.{}"):
    """The gate was closed without a decision, or its decision no longer stands."""

    variant: Undecided
    reason: str


class GateHandedOver(_AtGate, kind="gate.{}"):
    """The claim on the gate was taken, given up or passed on."""

    variant: Handover
    actor: Actor
    before: str | None
    to: str | None


class GateMessageSent(_AtGate, kind="gate.{}"):
    """A decider put a question to the submitter, or the submitter replied."""

    variant: MessageKind
    actor: Actor
    comment: str


class GateEscalated(_AtGate, kind="gate.escalated"):
    """The gate missed its deadline."""

    due_at: datetime | None
    to: str | None


class GateReminded(_AtGate, kind="gate.reminded"):
    """The gate's deadline is near."""

    due_at: datetime | None
