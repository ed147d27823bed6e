"""A quantity, and how two of them compare."""

from dataclasses import dataclass
from typing import Literal

from paraph.reviews.playbooks.patterns import Duration

Kind = Literal["period", "money", "percentage", "count", "fees"]

_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1}


@dataclass(frozen=True)
class Quantity:
    kind: Kind
    text: str
    amounts: tuple[float, ...]
    """There are several for a range, or where words and figures both give one."""
    unit: str
    """By kind: that of a `Duration`; a currency; the period that a rate is for; the thing counted;
    or "month", for months' worth of fees. It is empty where the text gives none."""
    start: int = 0
    end: int = 0
    recurring: bool = False
    """Whether a period is the interval at which something is done, as in "annually"."""

    def comparable_with(self, other: "Quantity") -> bool:
        if self.kind != other.kind:
            return False
        if self.kind == "percentage":
            return bool(self.unit) == bool(other.unit)
        return self.kind == "period" or self.unit == other.unit

    def exceeds(self, other: "Quantity") -> bool | None:
        """Whether this is more. None if their units, the calendar or a range leave that open."""
        if not self.comparable_with(other):
            return None
        if self.kind == "period":
            return self._duration().exceeds(other._duration())
        ours, theirs = self._levels(), other._levels()
        if min(ours) > max(theirs):
            return True
        return False if max(ours) <= min(theirs) else None

    def _duration(self) -> Duration:
        return Duration(self.text, self.unit, self.amounts)

    def _levels(self) -> list[float]:
        """Return the amounts, with a rate as simple interest for a year, free of rounding error."""
        times = _IN_A_YEAR.get(self.unit, 1) if self.kind == "percentage" else 1
        return [round(amount * times, 6) for amount in self.amounts]
