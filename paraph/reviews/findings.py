"""What a document says about a requirement, and what policy makes of it."""

from collections.abc import Callable, Container, Iterable
from typing import Any, ClassVar, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

__stored_as__ = "paraph.state.findings"

Reading = Literal["stated", "contradicted", "absent", "unknown"]
Position = Literal["required", "forbidden", "optional", "assumed"]
# Both are listed worst first.
Outcome = Literal["breached", "missing", "not_assessed", "noted", "met", "not_applicable"]
Severity = Literal["critical", "high", "medium", "low"]

_OUTCOMES: dict[Position, dict[Reading, Outcome]] = {
    "required": {"stated": "met", "contradicted": "breached", "absent": "missing"},
    "forbidden": {"stated": "breached", "contradicted": "met", "absent": "met"},
    "optional": {"stated": "noted", "contradicted": "noted", "absent": "noted"},
    "assumed": {"stated": "met", "contradicted": "breached", "absent": "met"},
}

ANSWERS: tuple[Reading, ...] = ("stated", "contradicted")
"""The readings that rest on a quote."""
FAILURES: tuple[Outcome, ...] = ("breached", "missing")
WEIGHTS: dict[Severity, int] = {"critical": 100, "high": 20, "medium": 4, "low": 1}
"""What a finding adds to a gate's risk."""
LOW_CONFIDENCE = 0.7
UNCHECKED = "unchecked"
"""The check of a doubt that says that another check could not be made."""


def outcome_of(reading: Reading, position: Position) -> Outcome:
    return "not_assessed" if reading == "unknown" else _OUTCOMES[position][reading]


class Frozen(BaseModel):
    """The base of the review's values. They are immutable, and refuse unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def unless_empty(default: Any) -> Any:
    """Declare a field that is left out of JSON while it is empty.

    What an earlier release stored, hashed and signed must keep its bytes. A class that is part of
    the state lists the field in `__left_out_if_empty__` too.
    """
    return Field(default, exclude_if=lambda value: not value)


class Evidence(Frozen):
    """An exact slice of a document's text."""

    quote: str = Field(min_length=1)
    start: int = Field(ge=0)
    end: int
    page: int | None = None
    clause: str | None = None
    document: str | None = None
    """In a dossier, the name of the document that it is from."""

    @property
    def place(self) -> str:
        """Where a person would look for the quote."""
        parts = [self.clause and f"clause {self.clause}", self.page and f"page {self.page}"]
        return ", ".join(str(part) for part in parts if part) or f"character {self.start:,}"

    @property
    def unticked(self) -> bool:
        """Whether the quote opens with an empty box, as a form's option that was not chosen."""
        return self.quote.startswith(("[ ]", "( )", "☐"))

    @property
    def citation(self) -> str:
        """The place, after the document's name in a dossier."""
        return f"{self.document}, {self.place}" if self.document else self.place

    @model_validator(mode="after")
    def _spans_its_quote(self) -> Self:
        if self.end - self.start != len(self.quote):
            raise ValueError("start and end do not span the quote")
        return self


class Doubt(Frozen):
    """A sign that a reading may be wrong."""

    check: str
    """The check that raised it, such as `entailment`, `party` or `amendment`."""
    reason: str
    """Whole sentences for the person who signs."""
    evidence: tuple[Evidence, ...] = ()
    """The passages to look at, where they are not the finding's own quotes."""


class Reference(Frozen):
    """A passage that a quote depends on, and that is shown beside it."""

    kind: Literal["definition", "clause", "amendment", "fallback"]
    name: str
    """The defined term, or the clause as the quote names it."""
    evidence: Evidence


class Assessment(Frozen):
    """A reviewer's judgement of what the document says. It knows nothing of policy."""

    reading: Reading
    confidence: float = Field(ge=0, le=1)
    rationale: str
    evidence: tuple[Evidence, ...] = ()
    """The quotes, best first. For `unknown`, they are the likeliest passages."""
    seen: float = Field(1, ge=0, le=1)
    """The share of the text that the reviewer saw. It qualifies an `absent`."""
    exact: bool = unless_empty(False)
    """Whether an exact check gave the reading. Its `confidence` is then no measure of anything."""
    doubts: tuple[Doubt, ...] = unless_empty(())
    references: tuple[Reference, ...] = unless_empty(())
    parties: tuple[str, ...] = unless_empty(())
    """Whose right or duty the quotes make it, by the document's own names for its parties."""
    recognised: bool = unless_empty(False)
    """Whether the reading rests on text that OCR read from a picture."""

    __left_out_if_empty__: ClassVar[tuple[str, ...]] = (
        "exact",
        "doubts",
        "references",
        "parties",
        "recognised",
    )

    @property
    def related_quotes(self) -> list[Evidence]:
        """The passages that its doubts and references cite."""
        doubted = (quote for doubt in self.doubts for quote in doubt.evidence)
        return [*doubted, *(reference.evidence for reference in self.references)]

    @property
    def clause_does_not_count(self) -> bool:
        """Whether it is absent because the clause that was found is the other side's or deleted.

        Its `confidence` is then that in the clause, and no redraft changes the reading.
        """
        lacking = self.reading == "absent" and not self.evidence
        return lacking and any(each.kind == "clause" for each in self.references)

    def doubted(self, *doubts: Doubt) -> Self:
        return self.model_copy(update={"doubts": tuple(dict.fromkeys((*self.doubts, *doubts)))})


def with_related_quotes(
    assessment: Assessment, change: Callable[[Evidence], Evidence]
) -> dict[str, Any]:
    """Return an assessment's `doubts` and `references`, with each of their quotes changed."""
    return {
        "doubts": tuple(
            each.model_copy(update={"evidence": tuple(map(change, each.evidence))})
            for each in assessment.doubts
        ),
        "references": tuple(
            each.model_copy(update={"evidence": change(each.evidence)})
            for each in assessment.references
        ),
    }


def unknown(rationale: str, evidence: tuple[Evidence, ...] = (), **more: float) -> Assessment:
    return Assessment(
        reading="unknown", confidence=0, rationale=rationale, evidence=evidence, **more
    )


class Account(Assessment):
    """What one document of a dossier says about a requirement."""

    document: str


class Finding(Assessment):
    """An assessment of one requirement, with the outcome that the playbook gives it."""

    requirement: str
    outcome: Outcome
    severity: Severity
    corrected_from: Reading | None = None
    """The reviewer's reading, where a person has replaced it. No reviewer drafts it again."""
    carried_from: str | None = None
    """The thread where that person read it, if it was an earlier version's."""
    set_aside: tuple[Evidence, ...] = ()
    """The reviewer's quotes, where a person has found that they do not bear on it."""
    accounts: tuple[Account, ...] = ()
    """In a dossier, the reviewer's reading of each document, in order."""
    fallback: int | None = unless_empty(None)
    """For a failure, the number of the playbook's fallback that the contract meets, from 1."""

    __left_out_if_empty__: ClassVar[tuple[str, ...]] = (
        *Assessment.__left_out_if_empty__,
        "fallback",
    )

    @property
    def id(self) -> str:
        return self.requirement

    def accounts_that_read(self, reading: Reading) -> list[Account]:
        return [account for account in self.accounts if account.reading == reading]

    @property
    def conflict(self) -> bool:
        """Whether one document states it and another contradicts it, which a person settles."""
        return {"stated", "contradicted"} <= {account.reading for account in self.accounts}

    @property
    def unassessed_in(self) -> list[str]:
        """The documents that could not be judged, although others gave the reading."""
        if self.corrected_from or self.reading == "unknown":
            return []
        return [account.document for account in self.accounts_that_read("unknown")]

    @property
    def own_doubts(self) -> list[Doubt]:
        """The doubts that the finding shows by itself. `Review.doubts_about` adds the critic's."""
        if self.corrected_from:
            return []
        if self.reading == "unknown":
            return list(self.doubts)
        reasons = {}
        # Low confidence says nothing new beside a doubt that tells what is wrong.
        explained = any(doubt.check != UNCHECKED for doubt in self.doubts)
        if self.confidence < LOW_CONFIDENCE and not (self.exact or explained):
            reasons["confidence"] = "Low confidence: check this reading."
        if self.reading == "absent" and self.seen < 1:
            share = f"{int(self.seen * 100)}%" if self.seen >= 0.01 else "under 1%"
            reasons["seen"] = f"The reviewer saw {share} of the text, and it may be in the rest."
        if self.unassessed_in:
            reasons["unassessed"] = f"Not assessed in {', '.join(self.unassessed_in)}."
        return [*self.doubts, *(Doubt(check=name, reason=why) for name, why in reasons.items())]

    @property
    def caveats(self) -> list[str]:
        """Reasons to look at the finding again, even where it passes."""
        return [doubt.reason for doubt in self.own_doubts]


def worst_first(findings: Iterable[Finding], in_doubt: Container[str] = ()) -> list[Finding]:
    """Sort failures, then the passes `in_doubt`, then what was not assessed, then the rest.

    Within each, the most severe come first, and then the least certain.
    """

    def rank(finding: Finding) -> tuple[int, bool, int, float, str]:
        doubtful = finding.requirement in in_doubt
        # A critical clause that is missing outranks a minor one that is breached.
        outcome = "breached" if doubtful or finding.outcome == "missing" else finding.outcome
        return (
            get_args(Outcome).index(outcome),
            doubtful,
            get_args(Severity).index(finding.severity),
            finding.confidence,
            finding.requirement,
        )

    return sorted(findings, key=rank)
