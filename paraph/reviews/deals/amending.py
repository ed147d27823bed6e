"""What a deal's other documents do to a quote. They raise doubts, and never change a reading."""

from collections.abc import Sequence

from paraph.reviews.contract.amended import amendments_to
from paraph.reviews.contract.in_force import in_force, requoted
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import ANSWERS, Assessment, Doubt
from paraph.reviews.workflow.context import MOST_SHOWN, doubt_from


def with_doubts_from(
    others: Sequence[Document], own: Sequence[Document], index: int, assessment: Assessment
) -> Assessment:
    """Add the amendments and overrides in `others` that bear on an assessment of `own[index]`."""
    if not others or assessment.reading not in ANSWERS:
        return assessment
    documents, names = [*own, *others], {each.name for each in others}
    terms = [in_force(each) for each in documents]
    relied_on = [each.evidence for each in assessment.references if each.evidence.document is None]
    found: dict[object, Doubt] = {}
    for quote in (*assessment.evidence, *relied_on):
        for touch in amendments_to(terms, index, quote):
            bears = quote in assessment.evidence or touch.effect != "may change"
            if bears and touch.evidence.document in names:
                found.setdefault(touch.evidence, doubt_from(touch, quote))
    doubts = tuple(found.values())[:MOST_SHOWN]
    raised = Assessment(reading="unknown", confidence=0, rationale="", doubts=doubts)
    return assessment.doubted(*requoted(documents, index, raised).doubts)
