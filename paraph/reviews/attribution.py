"""What people made of each finding: who corrected it, accepted it, or approved over its doubt.

Pages, the terminal, reports and packs all tell it from here. Every name is that of a decision's
actor, and none comes from the text of an edit.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from paraph.gates.history import DecisionHistory, votes_at
from paraph.gates.types import Gate
from paraph.reviews.doubts import signers_of
from paraph.reviews.findings import Finding
from paraph.reviews.state import SIGN_OFF, Review
from paraph.reviews.workflow.correctors import UNKNOWN, authors_in
from paraph.runs.types import Event
from paraph.state.sign_offs import Decision
from paraph.wording import names


@dataclass(frozen=True)
class Attribution:
    corrected_by: list[str]
    """It is empty for a correction that was carried over, whose author the earlier thread has."""
    accepted_by: list[str]
    approved_over_doubt_by: list[str]

    def described(self, finding: Finding) -> str:
        """Return whole sentences, or nothing if no person has dealt with this finding."""
        # To accept that a requirement fails is not to waive it.
        accepted = "Accepted" if finding.outcome == "met" else "Reading accepted"
        deeds = {
            "Corrected": self.corrected_by,
            accepted: self.accepted_by,
            "Approved over the doubt": self.approved_over_doubt_by,
        }
        told = [f"{deed} by {names(people)}." for deed, people in deeds.items() if people]
        if finding.carried_from and not self.corrected_by:
            told.insert(0, "Corrected in an earlier version.")
        return " ".join(told)


@dataclass(frozen=True)
class Attributions:
    review: Review
    by_requirement: dict[str, Attribution]

    @classmethod
    def of(cls, review: Review, votes: Sequence[Decision], log: Iterable[Event]) -> "Attributions":
        """`votes` are the decisions that stand on these very findings."""
        findings = review.findings.value or []
        authors = authors_in(log, findings)
        found = {}
        for finding in findings:
            name, corrected_here = finding.id, finding.corrected_from and not finding.carried_from
            correctors = authors.get(name, [UNKNOWN] if corrected_here else [])
            found[name] = Attribution(correctors, **signers_of(finding, votes))
        return cls(review, found)

    @classmethod
    def as_signed(cls, review: Review, log: Iterable[Event]) -> "Attributions":
        assert review.sign_off is not None
        return cls.of(review, review.sign_off.decisions, log)

    @classmethod
    def as_decided(cls, review: Review, history: DecisionHistory) -> "Attributions":
        """For a review from `Review.as_decided`: it is signed, waits to be, or is at no gate."""
        if review.sign_off:
            return cls.as_signed(review, history.events)
        waiting = (gate for gate in history.gates if (gate.node, gate.status) == (SIGN_OFF, "open"))
        return cls.of(review, [vote for gate in waiting for vote in gate.votes], history.events)

    @classmethod
    def at_gate(cls, review: Review, gate: Gate, history: DecisionHistory) -> "Attributions":
        """For a review as one gate shows it. What happened at later gates is left out."""
        ids = [each.id for each in history.gates]
        later = ids[ids.index(gate.id) + 1 :]
        log = [event for event in history.events if (event.content or {}).get("gate") not in later]
        return cls.of(review, [vote.decision for vote in votes_at(gate) if not vote.void], log)

    def described(self, finding: Finding) -> str:
        return self.by_requirement[finding.id].described(finding)

    def findings_json(self, *, borrowed_text: bool = True) -> list[dict[str, Any]]:
        """Return `Review.findings_json`, with votes that await a quorum and any `corrected_by`."""
        findings = self.review.findings_json(borrowed_text=borrowed_text)
        for each in findings:
            people = asdict(self.by_requirement[each["requirement"]])
            each.update({key: actors for key, actors in people.items() if actors})
        return findings
