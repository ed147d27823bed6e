"""Runs, their gates and the decisions taken at them, as callers see them."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from paraph.state.text import checked_name

RunStatus = Literal["queued", "running", "waiting", "done", "failed", "cancelled", "erased"]
GateKind = Literal["approval", "question", "unknown_outcome"]
GateStatus = Literal["open", "decided", "withdrawn", "superseded"]
Action = Literal["approve", "reject", "revise", "answer", "confirm", "retry"]
PAST_TENSE = {
    "approve": "approved",
    "reject": "rejected",
    "revise": "sent back",
    "answer": "answered",
    "confirm": "confirmed",
    "retry": "retried",
}


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Actor(_Record):
    """Who did something, and how we know."""

    name: str
    identified_by: str = "assertion"
    """`assertion` means that the caller gave a name and nothing checked it."""

    @classmethod
    def of(cls, given: "str | Actor") -> "Actor":
        return given if isinstance(given, Actor) else cls(name=checked_name(given, "actor"))


class Decision(_Record):
    """One person's decision at a gate."""

    gate_id: str
    node: str
    action: Action
    actor: str
    identified_by: str
    revision: int
    """The revision of the gate that was decided on. A later revision voids the decision."""
    at: datetime
    comment: str = ""
    edits: dict[str, Any] = {}
    answer: Any = None
    own_submission: bool = False
    """They approved what they had submitted, as the embedded database's only user."""


class Message(_Record):
    """A decider's question to the submitter, or the answer."""

    kind: Literal["question", "answer"]
    actor: str
    text: str
    at: datetime


class SignOff(_Record):
    """How an approval ended, for later nodes to read."""

    gate_id: str
    action: Action
    decisions: tuple[Decision, ...]
    """Those that count: the ones on the final revision."""


class Gate(_Record):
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
    """Raised by every edit."""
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
    """None once the claim has lapsed."""
    claimed_until: datetime | None
    asked: bool
    """A question to the submitter is unanswered."""
    forked_from: str | None = None
    """Set in a what-if, where no decision sends or teaches anything."""
    decisions: tuple[Decision, ...] = ()
    messages: tuple[Message, ...] = ()

    @property
    def votes(self) -> tuple[Decision, ...]:
        """The decisions that no edit has voided."""
        return tuple(each for each in self.decisions if each.revision == self.revision)


class RunSummary(_Record):
    """A run as a list shows it."""

    thread_id: str
    workflow: str
    version: int
    status: RunStatus
    submitter: str | None
    started_at: datetime
    updated_at: datetime
    error: str | None
    forked_from: str | None = None
    """Set in a what-if: the thread that it was forked from."""


class Run(RunSummary):
    """One run of a workflow."""

    state: Any
    """The workflow's own type, or a dict where that version's code is not at hand."""
    gates: list[Gate]
    """The open ones."""
    decisions: list[Decision]


class Event(_Record):
    """An entry in a thread's log."""

    seq: int
    kind: str
    at: datetime
    content: dict[str, Any] | None
    """None once erased."""
