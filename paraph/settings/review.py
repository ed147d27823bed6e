"""Who signs the built-in review, by when, and whether it may be traced."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from paraph.settings.table import Count, Seconds, Table, Text


def _role(name: str) -> str:
    if not name.isprintable() or name != name.strip() or len(name) > 200:
        raise ValueError("should be a role's name, such as legal")
    return name


Role = Annotated[Text, AfterValidator(_role)]
Hours = Annotated[Seconds, Field(ge=0.001, le=100_000)]


class Review(Table):
    role: Role | None = None
    quorum: Count = 1
    due_hours: Hours | None = None
    escalate_to: Role | None = None
    tracing: bool = False

    @model_validator(mode="after")
    def _escalates_at_a_deadline(self) -> Self:
        if self.escalate_to and not self.due_hours:
            raise ValueError("should set due_hours too, as escalate_to needs a deadline")
        return self
