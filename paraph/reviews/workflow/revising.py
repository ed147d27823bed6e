"""How a person's reading of the earlier version enters the findings on a new one."""

from typing import get_args

from paraph.reviews.findings import Assessment, Finding, Reading
from paraph.reviews.playbooks import Requirement
from paraph.reviews.reviewers.citing import unknown
from paraph.reviews.revisions import Revises, Revision
from paraph.reviews.state import Review
from paraph.reviews.workflow.findings import finding_for

_WITHHELD = (
    "The reviewer reads it as {}, which would pass. A person overruled the reviewer on this in an "
    "earlier version, so the reading is yours to give."
)


def carried_over(review: Review, requirement: Requirement, fresh: Finding) -> Finding:
    """Use a person's earlier reading, unless the reviewer quotes text that they never saw.

    Where that reading lapses, the reviewer that it overruled cannot pass the requirement alone.
    """
    revises = review.revises
    earlier = revises.corrections.get(requirement.id) if revises else None
    if not (revises and earlier):
        return fresh
    if not earlier.intact or _quotes_new_text(review, revises, fresh):
        # A review of the first release must replay as it ran. Its gate refuses the pass instead.
        if isinstance(revises, Revision) and revises.disputes(fresh):
            withheld = unknown(_WITHHELD.format(fresh.reading), fresh.evidence, seen=fresh.seen)
            return finding_for(requirement, withheld, accounts=fresh.accounts)
        return fresh
    assessment = Assessment(
        reading=earlier.reading,
        confidence=1,
        rationale=f"Carried over from thread {revises.thread_id}, as its evidence is unchanged.",
        evidence=earlier.evidence,
    )
    return finding_for(
        requirement,
        assessment,
        corrected_from=fresh.reading,
        carried_from=revises.thread_id,
        set_aside=earlier.set_aside,
        accounts=fresh.accounts,
    )


def withheld_reading(finding: Finding) -> Reading | None:
    """Return the reviewer's reading, if the finding is unknown only because it was withheld."""
    readings: tuple[Reading, ...] = get_args(Reading)
    withheld = (each for each in readings if finding.rationale == _WITHHELD.format(each))
    return next(withheld, None) if finding.reading == "unknown" else None


def _quotes_new_text(review: Review, revises: Revises, finding: Finding) -> bool:
    accounted = (quote for account in finding.accounts for quote in account.evidence)
    return any(
        start < quote.end and quote.start < end
        for quote in (*finding.evidence, *accounted)
        for start, end in revises.new_text.get(quote.document or review.documents[0].name, ())
    )
