"""The terms of a signed contract that the register keeps, each with the words that give it."""

from datetime import date
from typing import Generic, Literal, Self, TypeVar

from pydantic import Field

from paraph.errors import InvalidInput
from paraph.reviews.findings import Evidence, Frozen
from paraph.reviews.playbooks.quantities.reading import plain, quantities_in
from paraph.reviews.playbooks.quantities.types import Quantity
from paraph.state.text import counted, one_line

T = TypeVar("T")


class ContractPeriod(Frozen):
    """A length of time. A month is a calendar month, and a business day is Monday to Friday."""

    count: int = Field(ge=1, le=1200)
    unit: Literal["day", "business day", "month"]

    def __str__(self) -> str:
        if self.unit == "month" and self.count % 12 == 0:
            return counted(self.count // 12, "year")
        return counted(self.count, self.unit)

    @classmethod
    def of(cls, quantity: Quantity) -> Self | None:
        """Return a quantity as a period, if it is one whole number of days or months."""
        if quantity.kind != "period" or len(set(quantity.amounts)) != 1:
            return None
        in_hours = quantity.unit == "hour"
        count = quantity.amounts[0] / (24 if in_hours else 1)
        if count != int(count) or not 1 <= count <= 1200:
            return None
        return cls.model_validate({"count": count, "unit": "day" if in_hours else quantity.unit})

    @classmethod
    def read(cls, typed: str) -> Self:
        """Read a period as a person types it, such as "90 days" or "one year"."""
        words = plain(typed).removesuffix(".")
        found = quantities_in(words[:100])
        if found and found[0].text == words and (period := cls.of(found[0])):
            return period
        raise InvalidInput(
            f"{one_line(typed, 60)!r} is not a period. Write it as 90 days, 3 months or 1 year."
        )


class QuotedTerm(Frozen, Generic[T]):
    value: T
    evidence: tuple[Evidence, ...] = ()
    working: str = ""
    """For a value that the contract does not give in so many words, how it was worked out."""


class ContractTerms(Frozen):
    """None stands for a term that was not found."""

    counterparty: QuotedTerm[str] | None = None
    signed_on: QuotedTerm[date] | None = None
    effective: QuotedTerm[date] | None = None
    expires: QuotedTerm[date] | None = None
    """The last day of the first term."""
    renewal: QuotedTerm[ContractPeriod] | None = None
    """The length of each further term, if the contract renews by itself."""
    notice_period: QuotedTerm[ContractPeriod] | None = None
    """How long before the end of a term notice must be given to stop its renewal."""
    notice_by: QuotedTerm[date] | None = None
    """The last day for that notice in the first term."""
    governing_law: QuotedTerm[str] | None = None
    cap: QuotedTerm[str] | None = None
    """The limit on liability, in the contract's own words."""
    remarks: dict[str, str] = {}
    """By term, what the person who confirms it should know, such as why none is proposed."""
