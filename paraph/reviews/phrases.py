"""The words for a finding's particulars, which pages, the terminal and reports share."""

from typing import TYPE_CHECKING

from paraph.reviews.doubts import UNCHECKED
from paraph.reviews.findings import Doubt, Finding, Reference
from paraph.reviews.state import Review
from paraph.wording import names

if TYPE_CHECKING:
    from paraph.reviews.playbooks.schema import Requirement


def certainty(review: Review, finding: Finding) -> str:
    """An exact check has no measure of confidence, so it gets no percentage."""
    if finding.clause_does_not_count:
        return "the clause found does not count"
    return "exact check" if review.is_exact(finding) else f"{finding.confidence:.0%} confident"


def meant_party(requirement: "Requirement", review: Review) -> str:
    """Say whose right or duty a requirement with a `whose` means."""
    us = f" ({review.party})" if review.party else ""
    sides = {
        "ours": f"It means our right or duty{us}.",
        "theirs": "It means the other side's right or duty.",
    }
    return sides.get(
        requirement.whose.casefold(), f"It means the right or duty of {requirement.whose}."
    )


def found_parties(finding: Finding) -> str:
    return f"Whose it is in the text: {names(finding.parties)}."


def references_to_show(finding: Finding) -> list[Reference]:
    """Leave out a passage that one of the finding's doubts shows already."""
    doubted = {quote for doubt in finding.own_doubts for quote in doubt.evidence}
    return [each for each in finding.references if each.evidence not in doubted]


def heading_of(reference: Reference) -> str:
    """The passage's own place follows the heading, so a name that repeats it is left out."""
    if reference.kind == "definition":
        return f"Definition of “{reference.name}”"
    if reference.kind == "amendment":
        return "Amendment"
    is_place = reference.name == reference.evidence.place
    return "Related passage" if is_place else f"Refers to {reference.name}"


def reason_below_warnings(doubt: Doubt) -> str:
    """Give a doubt's reason, unless the review's warnings have already given it for all."""
    if doubt.check == UNCHECKED:
        return "A check of this reading could not be made. The warning above says why."
    return doubt.reason
