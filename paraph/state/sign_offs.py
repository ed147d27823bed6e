"""People's decisions, as a run's state keeps them."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel

from paraph.state.text import checked_name

__stored_as__ = "paraph.state.runs"

Action = Literal["approve", "reject", "revise", "answer", "confirm", "retry", "edit"]
"""`edit` changes what an approval shows, and is no vote."""


class Actor(BaseModel, frozen=True):
    """Who did something, and how we know."""

    name: str
    identified_by: str = "assertion"
    """`assertion` means that the caller gave a name and nothing checked it."""

    @classmethod
    def of(cls, given: "str | Actor") -> "Actor":
        return given if isinstance(given, Actor) else cls(name=checked_name(given, "actor"))


class Decision(BaseModel, frozen=True):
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
    attachments: tuple[str, ...] = ()
    """The SHA-256 digests of the files that came with it."""
    accepted: tuple[str, ...] = ()
    """The gate's points that they accepted one by one, such as a review's findings."""
    over_doubts: tuple[str, ...] = ()
    """The points in doubt that they approved without accepting them."""

    # Earlier releases stored and signed decisions without these fields, which must compare equal.
    __left_out_if_empty__ = ("attachments", "accepted", "over_doubts")


class SignOff(BaseModel, frozen=True):
    """How an approval ended, for later nodes to read."""

    gate_id: str
    action: Action
    decisions: tuple[Decision, ...]
    """The decisions that count, which are those on the final revision."""
