"""The small values in a review's state: what it is pinned to, who signs, and its precedent."""

from datetime import datetime
from typing import Literal

from paraph.reviews.documents.types import Format
from paraph.reviews.findings import Frozen, Reading, unless_empty
from paraph.wording import day, past

__stored_as__ = "paraph.state.reviews"

METHOD = 2
"""Today's way of reading. A review keeps the one that it began with, so that it still replays."""


class DocumentRef(Frozen):
    name: str
    sha256: str
    """The attachment that holds the original file."""
    text_sha256: str
    """The attachment that holds its text and passages, as they were read on the day."""
    format: Format
    warnings: tuple[str, ...] = ()
    playbooks: tuple[str, ...] = unless_empty(())
    """In a deal, the playbooks that it is held to. With none, it is kept for context."""
    party: str | None = unless_empty(None)
    """In a deal, what this document calls the side that we are."""
    carried_from: str | None = unless_empty(None)
    """In a deal, the thread that it was last submitted to, if it did not come with this version."""

    __left_out_if_empty__ = ("playbooks", "party", "carried_from")


class PartRef(Frozen):
    """One of a deal's playbooks."""

    name: str
    version: str
    title: str
    sha256: str
    prefix: str
    """What the ids of its findings have before their first dot. It is nearly always its name."""


class PlaybookRef(Frozen):
    name: str
    version: str
    title: str
    sha256: str
    party: str | None = unless_empty(None)
    """The party whose side the playbook takes in this review, as the submitter named it."""
    parts: tuple[PartRef, ...] = unless_empty(())
    """In a deal, the playbooks that this one is made of."""

    __left_out_if_empty__ = ("party", "parts")


class ModelRef(Frozen):
    name: str
    destination: str
    """Where the documents' text goes."""
    sha256: str
    """The attachment that holds its `Identity`."""


class ReviewerRef(Frozen):
    """The built-in reviewer's weights, and any chat models that it is a second opinion to."""

    identity: str
    weights_sha256: str | None = None
    unlearned: tuple[str, ...] = ()
    """The requirements that the weights hold no precedent for."""
    generator: ModelRef | None = None
    critic: ModelRef | None = None
    method: int | None = unless_empty(None)
    """The `METHOD` that the review reads by. The first release's reviews have none."""
    entailment: bool = unless_empty(False)
    """Whether the entailment check was turned on when the review began."""
    part_weights: tuple[str, ...] = unless_empty(())
    """In a deal, the weights for each of its playbooks, in place of `weights_sha256`."""

    __left_out_if_empty__ = ("method", "entailment", "part_weights")

    def for_part(self, index: int) -> "ReviewerRef":
        """Return the reviewer of one of a deal's playbooks."""
        own = {"weights_sha256": self.part_weights[index], "part_weights": ()}
        return self.model_copy(update=own)

    def described(self) -> str:
        if not (self.generator and self.critic):
            return self.identity
        return f"{self.generator.name}, with {self.critic.name} as critic"


class Signing(Frozen):
    """Who signs, and by when."""

    role: str | None = None
    quorum: int = 1
    due_hours: float | None = None
    escalate_to: str | None = None


class Precedent(Frozen):
    """How a like clause was decided in another review."""

    thread_id: str
    """The review that all of this is borrowed from."""
    document: str
    quote: str
    reading: Reading
    corrected: bool
    """True if the reading was a person's own, not the reviewer's."""
    decision: Literal["approve", "reject"]
    """The decision on that document as a whole."""
    by: str
    """Who made the correction, whatever their vote. With no correction, who gave the decision."""
    at: datetime
    """When the document was decided."""

    def described(self) -> str:
        verdict, when = past(self.decision), f"{day(self.at)} (thread {self.thread_id})"
        if self.corrected:
            return (
                f"A like clause was corrected to {self.reading} by {self.by}. "
                f"The document was {verdict} on {when}."
            )
        return (
            f"A like clause was signed as {self.reading} by {self.by}, "
            f"who {verdict} the document on {when}."
        )


class WebhookRef(Frozen):
    origin: str
    url_sha256: str
    """A hash stands in for the URL, whose path or query can hold a token."""


class EmailRef(Frozen):
    sender: str
    to: tuple[str, ...]


class Destinations(Frozen):
    """Where the report goes once it is signed, besides its folder."""

    webhook: WebhookRef | None = None
    email: EmailRef | None = None

    def described(self) -> list[str]:
        """Return a line for each destination, for whoever is about to sign."""
        lines = []
        if self.webhook:
            lines.append(f"Either decision posts the findings to {self.webhook.origin}.")
        if self.email:
            lines.append(f"Either decision e-mails the report to {', '.join(self.email.to)}.")
        return lines
