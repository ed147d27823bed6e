"""The words for a finding's particulars, which pages, the terminal and reports share."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from paraph.reviews.findings import UNCHECKED, Doubt, Finding, Reference
from paraph.reviews.state import Review
from paraph.reviews.state_parts import PartRef
from paraph.wording import names

if TYPE_CHECKING:
    from paraph.reviews.playbooks.schema import Requirement

_NOT_CHECKED = Doubt(
    check=UNCHECKED, reason="A check of this reading was not made. The warning above says why."
)
_VAGUE = ("confidence", "close call")
_RIVAL = re.compile(r" It could also be [a-z]+ \(\d+%\)\.")


def certainty(review: Review, finding: Finding) -> str:
    """An exact check has no measure of confidence, so it gets no percentage."""
    if finding.clause_does_not_count:
        return "the clause found does not count"
    return "exact check" if review.is_exact(finding) else f"{finding.confidence:.0%} confident"


def meant_party(requirement: "Requirement", review: Review) -> str:
    """Say whose right or duty a requirement with a `whose` means."""
    us = f" ({review.party})" if review.party and not review.is_deal else ""
    sides = {
        "ours": f"The requirement is about our right or duty{us}.",
        "theirs": "The requirement is about the other side's right or duty.",
    }
    named = f"The requirement is about the right or duty of {requirement.whose}."
    return sides.get(requirement.whose.casefold(), named)


def part_heading(review: Review, part: PartRef) -> str:
    """Name one of a deal's playbooks, and the documents that are held to it."""
    return f"{part.title} · {', '.join(review.held_to(part))}"


def our_side(review: Review) -> str:
    """Name the side that we are, by each name that the documents have for it."""
    own = (each.party for each in review.documents)
    return ", ".join(dict.fromkeys(filter(None, (review.party, *own))))


def place_in_deal(review: Review, finding: Finding) -> str:
    """Say which playbook and documents a finding is of. Outside a deal that goes without saying."""
    part = review.part_of(finding)
    return part_heading(review, part) if part else ""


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
    if reference.kind == "fallback":
        return f"Meets {reference.name}"
    is_place = reference.name == reference.evidence.place
    return "Related passage" if is_place else f"Refers to {reference.name}"


def doubts_to_show(finding: Finding, doubts: Sequence[Doubt] | None = None) -> list[Doubt]:
    """Return its own doubts, or those given, as they are shown below the review's warnings.

    The warnings say why a check was not made. Only a pass is the worse for that, so only a pass
    points to them.
    """
    doubts = finding.own_doubts if doubts is None else doubts
    shown = [each for each in doubts if each.check != UNCHECKED]
    unchecked = finding.outcome == "met" and len(shown) < len(doubts)
    return [*shown, _NOT_CHECKED] if unchecked else shown


def rationale_to_show(finding: Finding) -> str:
    """Leave out the rival reading where a doubt says already that the call is close."""
    if any(each.check in _VAGUE for each in finding.own_doubts):
        return _RIVAL.sub("", finding.rationale)
    return finding.rationale
