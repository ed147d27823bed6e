"""A run and its log, as callers see them."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel

from paraph.wording import in_utc

__stored_as__ = "paraph.state.runs"

RunStatus = Literal["queued", "running", "waiting", "done", "failed", "cancelled", "erased"]


class RunSummary(BaseModel, frozen=True):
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
    labels: dict[str, str] = {}


class Family(BaseModel, frozen=True):
    """The run that started a thread as its child, and the children that it has started."""

    parent: RunSummary | None
    children: list[RunSummary]
    """Oldest first."""


class Wait(BaseModel, frozen=True):
    """A time or a signal that a run waits for. A worker then carries it on, as does `resume`."""

    node: str
    until: datetime | None
    """It is None only for a signal that has no time-out."""
    reason: str
    kind: Literal["retry", "timer", "signal", "start", "call"] = "retry"
    """`retry` is the next attempt at a delivery, and `start` is the time given to `submit`.

    With `call`, a cancelled run waits for an effect that is under way, before it undoes any.
    """
    signal: str | None = None
    role: str | None = None
    """Who may send the signal through the server."""

    def described(self) -> str:
        until = f" until {in_utc(self.until)} UTC" if self.until else ""
        match self.kind:
            case "timer":
                return f"'{self.node}' sleeps{until}."
            case "signal":
                return f"'{self.node}' waits for the signal '{self.signal}'{until}."
            case "start":
                return f"It waits to start{until}."
            case "call":
                return f"It waits for '{self.node}' to return, and then undoes its effects."
        return f"'{self.node}' waits{until}, because {self.reason}."


class Signal(BaseModel, frozen=True):
    """A value that was sent to a run from outside."""

    name: str
    key: str
    actor: str
    identified_by: str
    at: datetime
    value: Any
    """As JSON."""
    attachments: tuple[str, ...]
    """Their SHA-256 digests."""
    status: Literal["kept", "taken", "refused"]
    """It is `kept` until a wait takes it, or refuses it because it no longer fits the state."""
    late: bool
    """It came after a time-out, and was kept because the run may wait for it again."""


class UndoStep(BaseModel, frozen=True):
    """An outside action of a run, and what `cancel(undo=True)` does about it."""

    node: str
    """It is empty for whatever the run may have done after a backup that has been restored."""
    key: str
    """The key that the action was made with."""
    status: Literal["will_undo", "in_doubt", "undone", "cannot_undo"]
    """With `in_doubt`, a person is asked first."""
    reason: str


class Event(BaseModel, frozen=True):
    """An entry in a thread's log."""

    seq: int
    kind: str
    at: datetime
    content: dict[str, Any] | None
    """What the event says. It is None once the thread has been erased."""
