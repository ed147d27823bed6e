"""Deviations as they stand, and what an approved review keeps of its approvers' decisions."""

from datetime import date, datetime
from typing import Literal

from paraph.reviews.findings import Doubt, Evidence, Finding, Frozen, Reading
from paraph.reviews.state_parts import DocumentRef

DEVIATION = "paraph.deviation"
"""The name of the workflow in which an approver decides."""
LIFE: Literal["life"] = "life"
"""In place of a waiver's last day: for the life of the contract."""

Kind = Literal["deviation", "correction"]
"""A `correction` is a milder reading in place of a failure that was the approver's to accept."""
Status = Literal[
    "not_asked", "waiting", "accepted", "refused", "expired", "withdrawn", "not_acceptable"
]
TO_ASK = ("not_asked", "withdrawn", "expired")
"""The statuses in which a deviation needs a new referral. A refusal gets one only on request."""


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

    def described(self) -> str:
        return f"Correction confirmed by {self.by} ({self.role}) on {self.at.date()}: {self.why}"


class Waiver(Consent):
    """An approver's acceptance of a deviation."""

    fallback: int | None
    """The number of the fallback that was accepted, or None if the contract meets none."""
    until: date | None
    """Its last day, or None for the life of the contract."""

    def described(self) -> str:
        what = f"Fallback {self.fallback} accepted" if self.fallback else "Waived"
        when = f"on {self.at.date()}, {term(self.until)}"
        return f"{what} by {self.by} ({self.role}) {when}: {self.why}"


class Overruled(Frozen):
    """A failure that has been replaced by a milder reading."""

    reading: Reading
    fallback: int | None = None
    evidence: tuple[Evidence, ...] = ()
    """Its quotes, unless they are from an earlier version."""

    def described(self) -> str:
        met = f"only fallback {self.fallback}" if self.fallback else "no fallback"
        return f"This replaces a worse reading: {self.reading}, with {met} found to be met."


class Referral(Frozen):
    """All that an approver is shown. They may not be allowed to see the review itself."""

    key: str
    """A digest of what a decision on it holds for: the meaning, the level and the words."""
    kind: Kind
    role: str
    review: str
    """The review's thread."""
    name: str
    """That of the document or dossier."""
    documents: tuple[DocumentRef, ...]
    party: str | None
    facts: dict[str, str]
    title: str
    position: str
    statement: str
    guidance: str
    fallbacks: tuple[str, ...]
    """Each with its conditions and its approver."""
    standing: str
    """Which position the contract meets, in words."""
    finding: Finding
    doubts: tuple[Doubt, ...]
    overruled: Overruled | None
    by_a_person: bool
    """Whether the reading is a person's, and not the reviewer's."""
    other_passages: tuple[Evidence, ...]
    """What the finding quoted before a person changed it, and no longer does."""
    asked_by: str | None = None
    """None where the review asked by itself."""
    note: str = ""
    before: str = ""
    """What was last decided about this requirement, if anything."""

    def reading(self) -> str:
        finding = self.finding
        reader = "A person" if self.by_a_person else "The reviewer"
        return f"{reader} reads it as {finding.reading}, so it is {finding.outcome}"


class Deviation(Frozen):
    """Something that keeps a review from being approved until an approver has accepted it."""

    requirement: str
    title: str
    kind: Kind
    fallback: int | None
    """The number of the fallback that the contract meets, if any."""
    role: str | None
    """None if nobody may accept it."""
    status: Status
    thread_id: str | None = None
    """The run in which it was last asked."""
    gate_id: str | None = None
    by: str | None = None
    why: str = ""
    at: datetime | None = None
    until: date | None = None
    """The last day of an acceptance, or None for the life of the contract."""
    conditions: tuple[Condition, ...] = ()
    carried_from: str | None = None
    """The earlier version's thread, if it was accepted there."""
    warning: str = ""
    """Why it may wait in vain, such as that nobody holds the role."""

    @property
    def subject(self) -> str:
        if self.kind == "correction":
            return "A correction overrules its failure"
        return f"It meets fallback {self.fallback}" if self.fallback else "It meets no fallback"

    def consent(self) -> Consent:
        """Return an acceptance as the review keeps it."""
        kept = Waiver if self.kind == "deviation" else Consent
        return kept(**{name: getattr(self, name) for name in kept.model_fields})

    def standing(self) -> str:
        """Say how it stands, in whole sentences."""
        who = f"{self.by} ({self.role})"
        accepted = f"Accepted by {who}" if self.kind == "deviation" else f"Confirmed by {who}"
        accepted += " in an earlier version" if self.carried_from else ""
        accepted += f", {term(self.until)}" if self.kind == "deviation" else ""
        said: dict[Status, str] = {
            "not_asked": f"The role {self.role} has not been asked.",
            "waiting": f"It waits for the role {self.role}.",
            "accepted": f"{accepted}: {self.why}",
            "refused": f"Refused by {who}: {self.why}",
            "expired": f"The acceptance by {who} ended on {self.until}.",
            "withdrawn": f"The request to the role {self.role} was withdrawn.",
            "not_acceptable": "The playbook allows no waiver.",
        }
        return f"{said[self.status]} {self.warning}".strip()


def term(until: date | None) -> str:
    return f"until {until}" if until else "for the life of the contract"
