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


class Wait(BaseModel, frozen=True):
    """A time that a run waits for. A worker carries the run on then, and so does `resume`."""

    node: str
    until: datetime
    reason: str

    def described(self) -> str:
        return f"'{self.node}' waits until {in_utc(self.until)} UTC, because {self.reason}."


class Event(BaseModel, frozen=True):
    """An entry in a thread's log."""

    seq: int
    kind: str
    at: datetime
    content: dict[str, Any] | None
    """What the event says. It is None once the thread has been erased."""
