"""Which passes are in doubt, and why. Every view, rule and count goes by this one definition."""

from collections.abc import Iterable, Sequence

from paraph.reviews.findings import Doubt, Finding
from paraph.state.drafts import Draft, Objection
from paraph.state.sign_offs import Decision

CRITIC = "critic"
"""The check of a doubt that is an open objection."""


def doubts_about(finding: Finding, objections: Iterable[Objection]) -> list[Doubt]:
    """Return every sign that the reading may be wrong. A person's own reading has none."""
    if finding.corrected_from:
        return []
    raised = [
        Doubt(check=CRITIC, reason=f"The critic objects: {each.message}")
        for each in objections
        if each.by == "critic" and each.about == finding.requirement
    ]
    return [*finding.own_doubts, *raised]


def is_doubtful_pass(finding: Finding, objections: Iterable[Objection]) -> bool:
    """Whether the requirement is met only by a reading which may be wrong."""
    return finding.outcome == "met" and bool(doubts_about(finding, objections))


def passes_in_doubt(draft: Draft[list[Finding]]) -> set[str]:
    """Return the ids of a draft's doubtful passes."""
    return {each.id for each in draft.value or () if is_doubtful_pass(each, draft.objections)}


def signers_of(finding: Finding, votes: Sequence[Decision]) -> dict[str, list[str]]:
    """Return who accepted the finding, and who approved over its doubt."""
    return {
        "accepted_by": [vote.actor for vote in votes if finding.id in vote.accepted],
        "approved_over_doubt_by": [vote.actor for vote in votes if finding.id in vote.over_doubts],
    }
