"""A gate, as callers see it."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel

from paraph.state.sign_offs import Action, Decision

__stored_as__ = "paraph.state.runs"

GateKind = Literal["approval", "question", "unknown_outcome"]
GateStatus = Literal["open", "decided", "withdrawn", "superseded", "expired"]


class Message(BaseModel, frozen=True):
    """A decider's question to the submitter, or the answer."""

    kind: Literal["question", "answer"]
    actor: str
    text: str
    at: datetime


class Gate(BaseModel, frozen=True):
    """A point at which a run waits for a person."""

    id: str
    thread_id: str
    workflow: str
    node: str
    kind: GateKind
    actions: tuple[Action, ...]
    status: GateStatus
    title: str
    """What is asked, in a line."""
    shows: dict[str, Any]
    """The content to decide on, as JSON."""
    editable: tuple[str, ...]
    answer_schema: dict[str, Any] | None
    """For a question, the JSON Schema of its answer, where that is known."""
    revision: int
    """The version of the content. Every edit raises it."""
    role: str | None
    quorum: int
    outcome: Action | None
    submitter: str | None
    risk: int
    opened_at: datetime
    due_at: datetime | None
    overdue: bool
    escalate_to: str | None
    """The role that may decide it too, once it is overdue."""
    claimed_by: str | None
    """Who has claimed the gate. It is None once the claim has lapsed."""
    claimed_until: datetime | None
    asked: bool
    """A question to the submitter is unanswered."""
    forked_from: str | None = None
    """Set in a what-if, where no decision sends or teaches anything."""
    decisions: tuple[Decision, ...] = ()
    messages: tuple[Message, ...] = ()
    labels: dict[str, str] = {}
    """Its run's."""
    expires: bool = False
    """It closes at `due_at`, and its run then takes the route of `on_due`."""
    barred: tuple[str, ...] = ()
    """Those whom `distinct_from` keeps from it. The names are in lower case."""
    undoes: bool = False
    """It asks whether an effect has been undone, and not whether it happened."""
    unattended: bool = False
    """It is for one user, who is disabled. The reviewers may then decide it."""

    __left_out_if_empty__ = ("unattended",)

    @property
    def votes(self) -> tuple[Decision, ...]:
        """The decisions that no edit has voided. An edit by itself is no vote."""
        current = (each for each in self.decisions if each.revision == self.revision)
        return tuple(each for each in current if each.action != "edit")
