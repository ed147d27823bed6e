"""The state of `paraph.agreement`. The entry itself is in the register's table."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict

from paraph.gates.types import Gate
from paraph.reviews.cases.types import Matter
from paraph.reviews.findings import Frozen
from paraph.reviews.register.answers import Confirmation
from paraph.reviews.register.terms import ContractTerms, QuotedTerm
from paraph.reviews.register.types import LABELS, SignedContract
from paraph.reviews.state_parts import DocumentRef

CONFIRM = "confirm"
"""The node at which a person confirms the values."""


class CasePlan(Frozen):
    """What the run does about the entry as it last read it. Cases go by their thread ids."""

    withdraw: tuple[str, ...] = ()
    reason: str = ""
    start: dict[str, Matter] = {}
    wake: datetime | None = None
    finished: bool = False


class Proposed(Frozen):
    """What the gate shows."""

    review: SignedContract
    documents: tuple[DocumentRef, ...]
    proposed: ContractTerms
    problem: str | None = None

    @classmethod
    def at(cls, gate: Gate) -> "Proposed":
        return cls.model_validate({name: gate.shows[name] for name in cls.model_fields})

    def by_name(self) -> dict[str, QuotedTerm[Any] | None]:
        return proposals_of(self.review, self.proposed)


class Agreement(BaseModel):
    model_config = ConfigDict(extra="forbid")

    review: SignedContract
    documents: tuple[DocumentRef, ...]
    party: str | None = None
    notice_days: int
    """How long before its date a case opens. It is the setting's value on the day of adding."""
    former: dict[str, str] = {}
    """If the review is added again, the values that its entry had, as text."""
    proposed: ContractTerms | None = None
    confirmation: Confirmation | None = None
    problem: str | None = None
    """Why the last answer was refused, if it came by a way that did not check it first."""
    plan: CasePlan | None = None
    withdrawn: tuple[str, ...] = ()
    """The cases that the run has cancelled. One that a person cancelled is not started again."""


def proposals_of(review: SignedContract, terms: ContractTerms) -> dict[str, QuotedTerm[Any] | None]:
    playbooks = ", ".join(review.playbooks)
    kind = QuotedTerm[str](value=playbooks, working=f"It was reviewed against {playbooks}.")
    return {name: kind if name == "kind" else getattr(terms, name) for name in LABELS}
