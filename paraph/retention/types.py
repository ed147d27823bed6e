"""How long threads are kept, and what became of them, as callers see it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from paraph import wording

__stored_as__ = "paraph.state.retention"


class Policy(BaseModel, frozen=True):
    """Days from the end of a run. None sets no limit."""

    workflow: str | None = None
    """None for the workflows that have no policy of their own."""
    min_days: int | None = None
    max_days: int | None = None
    transcript_days: int | None = None

    def described(self) -> str:
        limits = {
            "kept for at least": self.min_days,
            "erased after": self.max_days,
            "transcripts removed after": self.transcript_days,
        }
        parts = [f"{what} {days} days" for what, days in limits.items() if days is not None]
        return ", ".join(parts) or "kept until someone erases them"


class Hold(BaseModel, frozen=True):
    id: str
    thread_id: str
    reason: str
    actor: str
    at: datetime

    def described(self) -> str:
        return f"held by {self.actor} since {wording.day(self.at)} ({self.id}): {self.reason}"


class Due(BaseModel, frozen=True):
    """A thread that is past one of its policy's maximum ages."""

    thread_id: str
    workflow: str
    what: Literal["thread", "transcripts"]
    since: datetime
    kept: Literal["held", "unfinished", "minimum_age"] | None
    """Why it stays nevertheless. The cause may lie with an ancestor or a descendant."""


class Mention(BaseModel, frozen=True):
    thread_id: str
    workflow: str
    status: str
    held: bool
    places: tuple[str, ...]
    excerpt: str
    parent: str | None = None
    """The thread that it follows from. Erasing that one erases this one too."""


class Erasure(BaseModel, frozen=True):
    """What an erasure reached, and what it had to leave. The lists are of thread ids."""

    thread_id: str
    actor: str
    reason: str
    at: datetime
    forks: tuple[str, ...] = ()
    """The forks that were erased with it."""
    redacted: tuple[str, ...] = ()
    """The threads that had quoted it."""
    held: tuple[str, ...] = ()
    """Held threads that quote or fork it. They lose its content when their last hold is lifted."""
    documents_kept_by: tuple[str, ...] = ()
    """The threads that were given the same document."""
    refit: tuple[str, ...] = ()
    """The models in use that were fitted on it, such as a playbook's weights."""
    children: tuple[str, ...] = ()
    """The descendants that were erased with it."""

    def described(self) -> str:
        return f"erased by {self.actor} on {wording.day(self.at)}: {self.reason}"


class Restoration(BaseModel, frozen=True):
    """Counts over all tenants."""

    unfinished: int
    """Runs that now ask before each effect that is not idempotent."""
    erased_again: int
    refusals: tuple[str, ...]
    """Why a thread that had been erased since the backup could not be erased again."""
