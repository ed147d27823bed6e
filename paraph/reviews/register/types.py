"""An entry of the register: a signed contract's confirmed values, and what has become of it."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any, Generic, Literal, Self, TypeVar

from paraph.accounts.types import REVIEWER
from paraph.reviews.findings import FAILURES, Evidence, Frozen, Outcome
from paraph.reviews.register.calendar import TermEnd, term_ends
from paraph.reviews.register.terms import ContractPeriod

T = TypeVar("T")

AGREEMENT = "paraph.agreement"
"""The workflow that confirms an entry, and then opens its cases for as long as it stands."""
CHANGED = "changed"
"""The signal that tells that run to read its entry again."""

LABELS = {
    "counterparty": "Counterparty",
    "kind": "Kind",
    "signed_on": "Signed on",
    "effective": "Effective from",
    "expires": "First term ends",
    "renewal": "Renews by itself for",
    "notice_period": "Notice period",
    "notice_by": "Last day for notice",
    "governing_law": "Governing law",
    "cap": "Liability cap",
}
"""The values of an entry, in the order in which people see them."""
DATES = ("signed_on", "effective", "expires", "notice_by")
PERIODS = ("renewal", "notice_period")
NOT_STATED = "Not stated"

How = Literal["confirmed", "corrected", "own_entry", "worked_out", "not_stated"]
Status = Literal["current", "ended", "replaced"]
WaiverStatus = Literal["open", "expired", "closed"]

_HOW_IN_WORDS: dict[How, str] = {
    "confirmed": "Confirmed by {}",
    "corrected": "Corrected by {}",
    "own_entry": "Own entry of {}, with no quote",
    "worked_out": "Worked out from the values of {}",
    "not_stated": "Marked as not stated by {}",
}


class Value(Frozen, Generic[T]):
    """One term of a contract, as a person settled it."""

    value: T | None
    """None if it is not stated."""
    how: How
    by: str
    at: datetime
    evidence: tuple[Evidence, ...] = ()
    working: str = ""
    """For a value that the contract does not give in so many words, how it was worked out."""

    @property
    def text(self) -> str:
        return NOT_STATED if self.value is None else str(self.value)

    @property
    def attribution(self) -> str:
        return _HOW_IN_WORDS[self.how].format(self.by)


class EntryValues(Frozen):
    counterparty: Value[str]
    kind: Value[str]
    """The names of the review's playbooks, with commas between them, unless it was corrected."""
    signed_on: Value[date]
    effective: Value[date]
    expires: Value[date]
    """The last day of the first term."""
    renewal: Value[ContractPeriod]
    notice_period: Value[ContractPeriod]
    notice_by: Value[date]
    """The last day for notice in the first term. The entry's `next_notice` follows renewals."""
    governing_law: Value[str]
    cap: Value[str]

    def by_name(self) -> dict[str, Value[Any]]:
        return dict(self)

    def deadlines(self) -> Iterator[tuple[date | None, date | None]]:
        """Yield each term's last day and its last day for notice, where they are known."""
        expires, notice_by = self.expires.value, self.notice_by.value
        if expires is None:
            yield from [(None, notice_by)] if notice_by else []
            return
        renewal = self.renewal.value
        for term in term_ends(expires, renewal, self.notice_period.value, notice_by):
            yield _with_notice(term) if renewal else term


def _with_notice(term: TermEnd) -> tuple[date, date]:
    """A renewal with no notice period must still be stopped before the term is over."""
    return term.ends, term.notice_by or term.ends


class EntryCorrection(Frozen):
    """A correction of an entry."""

    by: str
    at: datetime
    reason: str
    before: dict[str, Value[str]]
    """The values that it replaced, each written out as text."""


class Ending(Frozen):
    on: date
    """The contract's last day."""
    reason: str
    by: str
    at: datetime
    by_notice: bool = False
    """It follows from a case that was closed as `notice_given`, and so from the entry's dates."""


class EntryWaiver(Frozen):
    """A deviation that was accepted. `until` and `status` follow its case."""

    requirement: str
    title: str
    fallback: int | None
    role: str | None
    by: str
    why: str
    at: datetime
    until: date | None
    status: WaiverStatus = "open"
    extended: bool = False

    @property
    def term(self) -> str:
        if self.until is None:
            return "for the life of the contract"
        return f"extended until {self.until}" if self.extended else f"until {self.until}"

    def described(self) -> str:
        return f"{self.title} ({self.status}, {self.term}; accepted by {self.by}: {self.why})"


class EntryCondition(Frozen):
    text: str
    owner: str
    due: date

    def described(self) -> str:
        return f"{self.text} ({self.owner}, by {self.due})"


class SignedContract(Frozen):
    """What an entry takes from its review."""

    thread_id: str
    """The review's."""
    name: str
    """The name of its document, or of its dossier."""
    playbooks: tuple[str, ...]
    outcomes: dict[str, dict[str, Outcome]]
    """As signed, by playbook and then by that playbook's own id for the requirement."""
    waivers: tuple[EntryWaiver, ...] = ()
    conditions: tuple[EntryCondition, ...] = ()
    earlier_versions: tuple[str, ...] = ()
    """The reviews that it revises, latest first."""
    submitter: str | None = None
    role: str | None = None
    """Who signed the review, if not the reviewers. They confirm the values and get the cases."""
    roles: tuple[str, ...] = ()
    """The roles that the review's gates named. Like its submitter, they may see the entry."""


class RegisterEntry(SignedContract):
    """A contract in the register."""

    agreement: str
    """The thread that holds the entry's record, and whose children are its cases."""
    values: EntryValues
    status: Status = "current"
    revision: int = 1
    """Raised by each correction, and by marking it as ended."""
    entered_at: datetime
    changes: tuple[EntryCorrection, ...] = ()
    ending: Ending | None = None
    replaces: tuple[str, ...] = ()
    replaced_by: str | None = None
    dates_since: date
    """When its dates were last settled. Terms that were over by then get no case."""
    next_notice: date | None = None
    """The next last day for notice that has not passed."""
    term_ends: date | None = None
    """The last day of the term that is running."""
    expired: bool = False
    """Its only term is over, and nobody has marked it as ended."""

    @property
    def title(self) -> str:
        return self.values.counterparty.value or self.name

    @property
    def open_waivers(self) -> list[EntryWaiver]:
        return [waiver for waiver in self.waivers if waiver.status == "open"]

    @property
    def failures(self) -> dict[str, Outcome]:
        """What was breached or missing when it was signed, by `playbook.id`."""
        return {
            f"{playbook}.{name}": outcome
            for playbook, outcomes in self.outcomes.items()
            for name, outcome in outcomes.items()
            if outcome in FAILURES
        }

    @property
    def may_be_changed_by(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([REVIEWER, self.role or REVIEWER]))

    @property
    def shown_status(self) -> str:
        return "expired" if self.expired else self.status

    @property
    def standing(self) -> str:
        """Where the contract stands, and what comes next, in a sentence or two."""
        renewal = self.values.renewal.value
        if self.status == "replaced":
            return f"It was replaced by the entry of thread {self.replaced_by}."
        if ending := self.ending:
            verb = "ended" if self.status == "ended" else "ends"
            return f"It {verb} on {ending.on}, as {ending.by} recorded. {ending.reason}"
        if self.expired:
            return f"Its term ended on {self.values.expires.value}, and it has no renewal."
        if renewal and self.term_ends:
            said = f"This term ends on {self.term_ends}, and it then renews for {renewal}."
            ends = next(ends for ends, day in self.values.deadlines() if day == self.next_notice)
            if ends == self.term_ends:
                return f"{said} The next last day for notice is {self.next_notice}."
            return (
                f"{said} The last day for notice in this term has passed. "
                f"Notice by {self.next_notice} would end it on {ends}."
            )
        if renewal:
            return (
                f"It renews by itself for {renewal}, but no case can open for it, since the "
                "register does not know when its first term ends. Correct the entry to give that."
            )
        said = f"Its term ends on {self.term_ends}. " if self.term_ends else ""
        said += f"The last day for notice is {self.next_notice}." if self.next_notice else ""
        return said.strip() or "It has no date ahead, so no case will open for it."

    def as_of(self, today: date) -> Self:
        """Return the entry with the status and the dates that it has on this day."""
        status, notice, ends = self.status, None, None
        if status == "current" and self.ending:
            if self.ending.on > today:
                ends = self.ending.on
            else:
                status = "ended"
        elif status == "current":
            for last_day, notice_by in self.values.deadlines():
                if ends is None and last_day and last_day >= today:
                    ends = last_day
                if notice_by and notice_by >= today:
                    notice = notice_by
                    break
        expired = status == "current" and ends is None and self.values.expires.value is not None
        update = {"status": status, "next_notice": notice, "term_ends": ends, "expired": expired}
        return self.model_copy(update=update)


class RegisterPage(Frozen):
    """A page of the entries that a filter gives."""

    entries: tuple[RegisterEntry, ...]
    next: str | None = None
    """The `after` of the next page, or None on the last."""
    total: int | None = None
    """How many there are on all pages. A filter by date or by waivers does not count them."""
    note: str | None = None
    """A warning that the result may not mean what it seems to."""
