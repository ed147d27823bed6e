"""What a deal's other documents do to an assessment. They raise doubts, and settle nothing."""

from collections.abc import Sequence

from paraph.reviews.contract.amended import amendments_to
from paraph.reviews.contract.in_force import in_force, requoted
from paraph.reviews.documents.parcels.parcel import UNREAD
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import ANSWERS, Assessment, Doubt
from paraph.reviews.workflow.context import MOST_SHOWN, doubt_from

_MAY_BE_UNREAD = (
    "It is not in this document, but a file that came with the deal could not be read, and may "
    "hold it. The warnings name that file."
)


def unread_among(others: Sequence[Document]) -> bool:
    """Whether they came with a file that could not be read. That could be of any playbook."""
    return any(each.startswith(UNREAD) for document in others for each in document.warnings)


def with_doubts_from(
    others: Sequence[Document], own: Sequence[Document], index: int, assessment: Assessment
) -> Assessment:
    """Add the amendments and overrides in `others` that bear on an assessment of `own[index]`.

    As in a dossier, nothing is absent while a part of a zip file or an e-mail is unread.
    """
    if assessment.reading == "absent" and unread_among(others):
        update = {"reading": "unknown", "confidence": 0, "rationale": _MAY_BE_UNREAD}
        return assessment.model_copy(update=update)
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
