"""How a new version of a document stands to the one that it revises."""

from collections import Counter
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from paraph.state.findings import FAILURES, Evidence, Finding, Outcome, Reading

Progress = Literal["new", "remaining", "unassessed", "fixed"]
"""Of a failure, worst first. `unassessed` failed before, and has not been judged this time."""


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class EarlierCorrection(_Record):
    """A person's reading of the earlier version. Its quotes are the new version's own text."""

    reading: Reading
    intact: bool
    """Whether the clauses that it rested on are as they were."""
    evidence: tuple[Evidence, ...] = ()
    set_aside: tuple[Evidence, ...] = ()


class Revises(_Record):
    """What a review keeps of the one that it revises. That can be erased, so none of its text."""

    thread_id: str
    outcomes: dict[str, Outcome]
    """By requirement, as they stood when this review began."""
    corrections: dict[str, EarlierCorrection] = {}
    new_text: dict[str, tuple[tuple[int, int], ...]] = {}
    """By this review's documents, the starts and ends of what was added or reworded."""

    def progress(self, finding: Finding) -> Progress | None:
        """None where there is no failure to speak of."""
        failed = self.outcomes.get(finding.requirement) in FAILURES
        if finding.outcome in FAILURES:
            return "remaining" if failed else "new"
        if not failed or finding.outcome == "not_applicable":
            return None
        return "unassessed" if finding.outcome == "not_assessed" else "fixed"

    def lapsed(self, finding: Finding) -> Reading | None:
        """A person's earlier reading that did not carry over, until a person gives another."""
        earlier = self.corrections.get(finding.requirement)
        settled = finding.corrected_from or finding.outcome == "not_applicable"
        return earlier.reading if earlier and not settled else None

    def tally(self, findings: list[Finding]) -> str:
        """Such as "1 new, 1 remaining, 2 fixed"."""
        counts = Counter(self.progress(finding) for finding in findings)
        parts = [f"{counts[each]} {each}" for each in get_args(Progress) if counts[each]]
        return ", ".join(parts) or "none in what was assessed"


class Words(_Record):
    """A stretch of a redline. Join them with spaces."""

    kind: Literal["kept", "removed", "added"]
    text: str


class Change(_Record):
    """A passage that was added, removed or reworded. A new clause number alone is no change."""

    kind: Literal["added", "removed", "reworded"]
    before: Evidence | None
    """In the earlier version's text."""
    after: Evidence | None
    redline: tuple[Words, ...]

    @property
    def citation(self) -> str:
        passage = self.after or self.before
        assert passage is not None
        return passage.citation if self.after else f"was {passage.citation}"


class Comparison(_Record):
    """The part that quotes the earlier review. It is made on demand, and never stored."""

    name: str
    """Of the earlier document or dossier."""
    changes: tuple[Change, ...]
    """In the order of reading."""
    reasons: dict[str, str]
    """By requirement, what a person gave for correcting the earlier review."""
