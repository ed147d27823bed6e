"""What an approved review keeps of its approvers' decisions."""

from datetime import date, datetime

from paraph.reviews.findings import Frozen


class Condition(Frozen):
    """Something that must be done because a contract or a deviation was accepted."""

    text: str
    owner: str
    """A user's name, or a role."""
    due: date
    requirement: str | None = None
    """Set where an approver made it a condition of accepting that requirement's deviation."""

    def described(self) -> str:
        return f"{self.text} ({self.owner}, by {self.due})"


class Consent(Frozen):
    """An approver's agreement. By itself, it confirms a correction that overruled a failure."""

    requirement: str
    role: str
    by: str
    why: str
    at: datetime
    thread_id: str
    """The run of `paraph.deviation` in which it was given. It may be an earlier round's."""


class Waiver(Consent):
    """An approver's acceptance of a deviation."""

    fallback: int | None
    """The number of the fallback that was accepted, or None if the contract meets none."""
    until: date | None
    """Its last day, or None for the life of the contract."""

    @property
    def term(self) -> str:
        return f"until {self.until}" if self.until else "for the life of the contract"
