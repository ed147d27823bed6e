"""What retention took out of a thread that stays, as that thread's own log records it.

An erased thread has no such record. Its events before `run.erased` have no content, and it has no
checkpoints, gates, decisions, ledger or attachments.
"""

from typing import Any, Literal

from pydantic import BaseModel

__stored_as__ = "paraph.state.redactions"

REDACTED = "content.redacted"
"""The kind of the event whose content is a `Redaction`."""


class Removal(BaseModel, frozen=True):
    """One stored value that was rewritten or emptied."""

    store: str
    """Its table and column, such as `ledger.result`."""
    at: tuple[str, ...]
    """Its row within the run:

    checkpoint_blobs    namespace, channel, version
    checkpoint_writes   namespace, checkpoint, task, index
    gates               gate
    decisions           gate, revision, actor, action
    ledger              key
    event_contents      seq
    runs                nothing
    """
    was: str
    now: str | None
    """SHA-256 of the stored bytes, before and after. None where nothing is left."""
    content: dict[str, Any] | None = None
    """An event's content cannot be rewritten. It is deleted, and what is left of it stands here."""


class Redaction(BaseModel, frozen=True):
    cause: Literal["quoted_thread_erased", "transcripts_expired"]
    source: str | None = None
    """The erased thread."""
    removed: tuple[Removal, ...]

    def described(self) -> str:
        if self.cause == "transcripts_expired":
            return "its transcripts have expired"
        return f"its quotes of thread '{self.source}' were erased"
