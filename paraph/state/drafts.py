"""Work that passes between a generator, its checks and a person."""

from typing import Generic, Literal, Self, TypeVar

from pydantic import BaseModel, field_validator

T = TypeVar("T")

DraftStatus = Literal[
    "empty", "drafted", "valid", "invalid", "agreed", "disputed", "sent_back", "edited"
]


class Objection(BaseModel, frozen=True, extra="forbid"):
    """One point of a critique: a reason why a draft should not stand."""

    message: str
    about: str | None = None
    """The field or item objected to, such as a requirement's id. None means the whole draft."""
    by: Literal["critic", "validation", "person"] = "critic"

    @field_validator("message")
    @classmethod
    def _says_something(cls, message: str) -> str:
        # Not min_length, with which pydantic refuses text that has a lone surrogate.
        if not message:
            raise ValueError("an objection needs a message")
        return message


class Draft(BaseModel, Generic[T], extra="forbid"):
    """A generator's latest value, and where it stands with its checks."""

    value: T | None = None
    objections: list[Objection] = []
    """The objections that are still open."""
    round: int = 0
    """Drafts made since the start, or since a person last sent it back."""
    status: DraftStatus = "empty"
    """`invalid` and `disputed` at a gate mean that the rounds ran out.

    `edited` means that a person changed the value after its checks saw it. Any objections are
    about the earlier value.
    """
    stalled: bool = False
    """The last draft was the same as the one before, so another would not help."""

    def sent_back(self, objection: Objection) -> Self:
        """Return a copy with a person's objection added, and all of its rounds to use again."""
        objections = [*self.objections, objection]
        return self.model_copy(
            update={"objections": objections, "round": 0, "status": "sent_back", "stalled": False}
        )
