"""How a new version of a document stands to the one that it revises."""

from collections import Counter
from typing import ClassVar, Literal, get_args

from paraph.reviews.findings import (
    FAILURES,
    Evidence,
    Finding,
    Frozen,
    Outcome,
    Reading,
    unless_empty,
)
from paraph.reviews.rounds.types import Round, Words

__stored_as__ = "paraph.state.revisions"

Progress = Literal["new", "remaining", "unassessed", "fixed"]
"""What became of a failure, worst first. `unassessed` failed before and was not judged now."""

PolicyChange = Literal["meaning", "position"]
"""How a requirement differs from the one that the earlier version was held to."""


class EarlierCorrection(Frozen):
    """A person's reading of the earlier version. Its quotes are the new version's own text."""

    reading: Reading
    intact: bool
    """Whether the requirement, and the clauses that the reading rested on, are unchanged."""
    evidence: tuple[Evidence, ...] = ()
    set_aside: tuple[Evidence, ...] = ()
    fallback: int | None = unless_empty(None)
    """The fallback that they found met, if the playbook still has the same under that number."""

    __left_out_if_empty__ = ("fallback",)


class Revises(Frozen):
    """What a review keeps of the one that it revises. That can be erased, so none of its text."""

    thread_id: str
    outcomes: dict[str, Outcome]
    """The earlier review's outcomes by requirement, as they stood when this review began."""
    corrections: dict[str, EarlierCorrection] = {}
    new_text: dict[str, tuple[tuple[int, int], ...]] = {}
    """By this review's documents, the starts and ends of what was added or reworded."""

    def progress(self, finding: Finding) -> Progress | None:
        """Return None if there is no failure, or if the text played no part in its going."""
        failed = self.outcomes.get(finding.requirement) in FAILURES
        if finding.outcome in FAILURES:
            return "remaining" if failed else "new"
        if not failed or finding.outcome == "not_applicable":
            return None
        if finding.outcome == "not_assessed" or self.disputes(finding):
            return "unassessed"
        return None if self._other_cause(finding) else "fixed"

    def lapsed(self, finding: Finding) -> Reading | None:
        """Return a person's earlier reading that did not carry over and has no replacement."""
        earlier = self.corrections.get(finding.requirement)
        settled = finding.corrected_from or finding.outcome == "not_applicable"
        return earlier.reading if earlier and not settled else None

    def disputes(self, finding: Finding) -> bool:
        """Whether the reviewer passes a requirement that a person's lapsed reading would fail."""
        reading = self.lapsed(finding)
        if reading is None or finding.outcome != "met":
            return False
        # Under either position, one of `stated` and the other readings passes and one fails.
        return (reading == "stated") != (finding.reading == "stated")

    def caveats(self, finding: Finding) -> list[str]:
        """Say what `progress` leaves unsaid, and what became of a person's earlier reading."""
        caveats = []
        failed = self.outcomes.get(finding.requirement) in FAILURES
        judged = finding.outcome not in ("not_assessed", "not_applicable")
        turned = judged and failed != (finding.outcome in FAILURES)
        if turned and (cause := self._other_cause(finding)):
            caveats.append(f"It {'failed' if failed else 'did not fail'} before, but {cause}.")
        if reading := self.lapsed(finding):
            caveats.append(
                f"A person read an earlier version as {reading}. "
                f"That has not carried over, as {self._why_lapsed(finding.requirement)}."
            )
        if finding.carried_from and finding.reading == "absent" and any(self.new_text.values()):
            caveats.append("That person did not see the new text. Check that it is not there.")
        return caveats

    def redefined(self, requirement: str) -> bool:
        """Whether the requirement asks something else than it did of the earlier version."""
        return False

    def _why_lapsed(self, requirement: str) -> str:
        if self.redefined(requirement):
            return "the requirement has changed"
        if self.outcomes.get(requirement) == "not_applicable":
            return "the requirement did not apply to the version in between"
        return "the text has changed"

    def _other_cause(self, finding: Finding) -> str | None:
        """Return what would explain a different outcome, other than a change to the text."""
        return None

    def tally(self, findings: list[Finding]) -> str:
        """Count the failures' progress, as in "1 new, 1 remaining, 2 fixed"."""
        counts = Counter(self.progress(finding) for finding in findings)
        parts = [f"{counts[each]} {each}" for each in get_args(Progress) if counts[each]]
        return ", ".join(parts) or "none in what was assessed"


class Revision(Revises):
    """What a review that starts today keeps. The first release stored a bare `Revises`.

    These fields have a class of their own because stored reviews must encode to the same bytes as
    ever, or their signatures and replays would no longer match.
    """

    overruled: dict[str, Reading]
    """By requirement, the reviewer's reading that a person's correction went against."""
    policy_changes: dict[str, PolicyChange]
    same_text: bool
    left_out: tuple[str, ...] = unless_empty(())
    """The requirements whose earlier finding quoted a document that this version lacks."""
    same_text_for: tuple[str, ...] = unless_empty(())
    """In a deal, the requirements whose own documents are the same, although others changed."""
    fallbacks: dict[str, int] = unless_empty({})
    """By requirement, the fallback that the earlier version met, if the playbook still has it."""

    __left_out_if_empty__: ClassVar[tuple[str, ...]] = ("left_out", "same_text_for", "fallbacks")

    def disputes(self, finding: Finding) -> bool:
        """Count only a reviewer that was overruled: it gave a reading, and not the person's.

        A reading of a since redefined requirement counts only if the reviewer repeats itself.
        """
        overruled = self.overruled.get(finding.requirement)
        if self.redefined(finding.requirement) and overruled != finding.reading:
            return False
        return overruled is not None and super().disputes(finding)

    def redefined(self, requirement: str) -> bool:
        return self.policy_changes.get(requirement) == "meaning"

    def _other_cause(self, finding: Finding) -> str | None:
        if change := self.policy_changes.get(finding.requirement):
            return f"the requirement's {change} has changed"
        if self.outcomes.get(finding.requirement, "not_applicable") == "not_applicable":
            return "the earlier version was not held to this requirement"
        if finding.requirement in self.left_out:
            return "a document that the finding rested on was left out of this version"
        same = self.same_text or finding.requirement in self.same_text_for
        return "the text is the same" if same else None


class Change(Frozen):
    """A passage that was added, removed or reworded. A new clause number alone is no change."""

    kind: Literal["added", "removed", "reworded"]
    before: Evidence | None
    """The passage in the earlier version's text."""
    after: Evidence | None
    redline: tuple[Words, ...]
    whole_document: bool = False
    """Whether it is all of a document that was added or removed, and not one passage."""

    @property
    def citation(self) -> str:
        passage = self.after or self.before
        assert passage is not None
        return passage.citation if self.after else f"was {passage.citation}"


class DocumentChange(Frozen):
    """A document that was added or removed, or that has come back under another name."""

    kind: Literal["added", "removed", "renamed"]
    before: str | None
    after: str | None

    def described(self) -> str:
        if self.kind == "renamed":
            return f"{self.before} is now {self.after}."
        if self.kind == "added":
            return f"{self.after} is new. Read all of it."
        return f"{self.before} was left out of this version."


class Comparison(Frozen):
    """The part that quotes the earlier review. It is made on demand, and never stored."""

    name: str
    """The name of the earlier document or dossier."""
    changes: tuple[Change, ...]
    """The changes, in the order of reading."""
    reasons: dict[str, str]
    """By requirement, the reason that a person gave for correcting the earlier review."""
    documents: tuple[DocumentChange, ...] = ()
    round: Round = Round()
    """What became of the changes that we sent, and what else the other side changed."""
