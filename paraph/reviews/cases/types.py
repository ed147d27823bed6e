"""A matter that falls due, and the case that follows it until someone closes it."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from paraph.errors import InvalidInput
from paraph.state.text import one_line

CASE = "paraph.case"
"""The workflow's name."""
OPEN = "open"
"""The signal that opens a case before its date."""
CHANGED = "changed"
"""The signal that an answered case sends to its parent, if that ever waits for it."""

Kind = Literal["condition", "waiver", "notice", "expiry"]
Outcome = Literal[
    "met", "moot", "ended", "notice_given", "renews", "expires", "continued", "postponed"
]
Status = Literal["pending", "open", "closed"]

CLOSINGS: dict[Kind, tuple[Outcome, ...]] = {
    "condition": ("met", "moot"),
    "waiver": ("ended",),
    "notice": ("notice_given", "renews"),
    "expiry": ("expires", "continued"),
}
"""How each kind of case can be closed."""
OUTCOME_WORDS = {
    "met": "met",
    "moot": "no longer needed",
    "ended": "no longer relied on",
    "notice_given": "notice given",
    "renews": "left to renew",
    "expires": "left to expire",
    "continued": "extended or replaced",
    "postponed": "given a new date",
    "cancelled": "cancelled",
}
DATE_WORDS: dict[Kind, str] = {
    "condition": "Condition due",
    "waiver": "Waiver ends",
    "notice": "Last day for notice",
    "expiry": "Contract ends",
}


def _printable(text: str) -> str:
    """Cases are listed by reading their input in SQL, which refuses NUL and lone surrogates."""
    return "\n".join(one_line(line, len(line)) for line in text.strip().splitlines())


Text = Annotated[str, AfterValidator(_printable)]


class Matter(BaseModel, frozen=True):
    """Something that a person must see to by a date. It is the input of `paraph.case`."""

    kind: Kind
    title: Text
    detail: Text = ""
    due: date
    """The last day for it, in UTC. The case is overdue from the next."""
    opens: date | None = None
    """When it goes into the queue, if that is before `due`."""
    owner: Text | None = None
    """A role or a registered person, or None for the reviewers. That of a waiver is a role."""
    requirement: Text | None = None

    @property
    def opens_on(self) -> date:
        return min(self.opens or self.due, self.due)

    def moved_to(self, due: date) -> dict[str, date]:
        """Return the dates after a postponement. The case opens as long before as it did."""
        return {"due": due, "opens": due - min(self.due - self.opens_on, due - date.min)}


class Resolution(BaseModel, frozen=True):
    """The answer at a case's gate."""

    outcome: Outcome
    comment: str
    until: date | None = Field(None, description="The new date, with the outcome `postponed`.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.comment.strip():
            raise ValueError("it needs a comment that says what was done, or why")
        if (self.outcome == "postponed") != (self.until is not None):
            raise ValueError("`until` and the outcome `postponed` need each other")
        return self


class CaseDecision(Resolution, frozen=True):
    """A closing or a postponement, with who made it."""

    by: str
    at: datetime


class Case(Matter, frozen=True):
    """A matter as it stands. `due` and `opens` allow for any postponement."""

    thread_id: str
    parent: str
    """The thread that it follows from, such as a review."""
    status: Status
    """It is `pending` while it sleeps, and `open` while its gate is in the queue."""
    overdue: bool
    gate_id: str | None = None
    outcome: Outcome | Literal["cancelled"] | None = None
    """Set once it is closed."""
    decisions: tuple[CaseDecision, ...] = ()
    """Oldest first."""
    error: str | None = None
    """Why its run has failed, if it has."""
    review: str | None = None
    """The thread id of the review that it is about."""
    about: str = ""
    """The name of that review's document or dossier."""

    def standing(self) -> str:
        """Return what follows "The case is", such as "closed: met, by Priya on 2027-03-04"."""
        if self.outcome == "cancelled":
            return "cancelled"
        if self.outcome:
            last = self.decisions[-1]
            return f"closed: {OUTCOME_WORDS[self.outcome]}, by {last.by} on {last.at.date()}"
        if self.overdue:
            return f"overdue: its date was {self.due}"
        day = "that day" if self.opens_on == self.due else self.opens_on
        opens = f", and goes into the queue on {day}" if self.status == "pending" else ""
        return f"due on {self.due}{opens}"


def day_in(given: object, what: str) -> date:
    """Take only ISO dates, since 01/02 is January in one office and February in the next."""
    if isinstance(given, date) and not isinstance(given, datetime):
        return given
    text = str(given).strip()
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    fault = f"'{one_line(text, 40)}' is not a date" if given else "is missing"
    raise InvalidInput(f"{what} {fault}. Write it as YYYY-MM-DD.")


def fault_in(matter: Matter, resolution: Resolution, today: date) -> str | None:
    """Return why the matter cannot be resolved in this way, if it cannot."""
    until, closings = resolution.until, CLOSINGS[matter.kind]
    if until is None:
        if resolution.outcome not in closings:
            return f"A {matter.kind} is closed as {' or '.join(closings)}"
    elif matter.kind in ("notice", "expiry"):
        return "The contract sets this date. If it is wrong, correct the register"
    elif until <= today:
        return f"The new date {until} is not after today, {today}"
    elif until.year > today.year + 99:
        return f"The new date {until} is a century or more away"
    elif matter.kind == "waiver" and until <= matter.due:
        return f"The waiver already lasts until {matter.due}, so an extension must end later"
    elif until == matter.due:
        return f"It is already due on {until}"
    return None
