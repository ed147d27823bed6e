"""What a form's empty boxes and its answers do to an assessment."""

from collections.abc import Sequence

from paraph.reviews.contract.outline import LONGEST_EXCERPT, stems
from paraph.reviews.documents.types import Document, Stretch, Unchosen
from paraph.reviews.findings import ANSWERS, Assessment, Doubt, Evidence, Reference, outcome_of
from paraph.reviews.playbooks.checks import check_exactly
from paraph.reviews.playbooks.schema import Requirement

_MOST_SHOWN = 3
_UNCLEAR = (
    "The quote may belong to an option that was not chosen, or to a question that was not "
    "answered Yes. Check that it was agreed."
)
_ANSWERED_NO = "The form answers No to this. Check what that answer denies."
_MAY_COUNT = (
    "Words that may bear on this were left out, as they seem to belong to an option that was "
    "not chosen. Check that they are not a term."
)


def with_the_form(
    document: Document, requirement: Requirement, assessment: Assessment, *, by_chat: bool
) -> Assessment:
    """A chat model reads a question's answer. Checks and precedent see only the question."""
    if not document.unchosen:
        return assessment
    if assessment.reading in ANSWERS:
        assessment = _with_answers(document, assessment, by_chat and not assessment.exact)
    left_out = _bearing_on(document, requirement, assessment)
    if assessment.reading == "absent" and left_out:
        quote = quote_of(document, left_out[0])
        note = f"The option at {quote.place} is not chosen, so it is not a term."
        reference = Reference(kind="clause", name=quote.place, evidence=quote)
        assessment = assessment.model_copy(
            update={
                "rationale": f"{assessment.rationale} {note}",
                "references": (*assessment.references, reference),
            }
        )
    unsure = [quote_of(document, each) for each in left_out if each.state == "unanswered"]
    if unsure and outcome_of(assessment.reading, requirement.position) == "met":
        doubt = Doubt(check="unticked", reason=_MAY_COUNT, evidence=tuple(unsure[:_MOST_SHOWN]))
        return assessment.doubted(doubt)
    return assessment


def quote_of(document: Document, stretch: Stretch) -> Evidence:
    return document.excerpt(stretch.start, min(stretch.end, stretch.start + LONGEST_EXCERPT))


def _with_answers(document: Document, assessment: Assessment, reads_answers: bool) -> Assessment:
    quotes = assessment.evidence
    relied_on = [*quotes, *(each.evidence for each in assessment.references)]
    if _under(document, "unclear", [each for each in relied_on if each.document is None]):
        assessment = assessment.doubted(Doubt(check="unticked", reason=_UNCLEAR))
    denied = [quote for quote in quotes if _under(document, "no", [quote])]
    if not denied or (reads_answers and assessment.reading == "contradicted"):
        return assessment
    doubt = Doubt(check="answer", reason=_ANSWERED_NO)
    if reads_answers or (denied[0] != quotes[0] and not assessment.exact):
        return assessment.doubted(doubt.model_copy(update={"evidence": tuple(denied)}))
    rows = _under(document, "no", denied)
    shown = tuple(dict.fromkeys([*(quote_of(document, row) for row in rows), *quotes]))
    if assessment.reading == "stated" and len(denied) == len(quotes):
        rationale = "The form has these words, and answers No to them."
        update = {"reading": "contradicted", "rationale": rationale, "evidence": shown[: len(rows)]}
        return assessment.model_copy(update=update).doubted(doubt)
    rationale = "The form answers No to a passage on this. What follows from that is yours to say."
    return assessment.model_copy(
        update={"reading": "unknown", "confidence": 0, "rationale": rationale, "evidence": shown}
    )


def _under(document: Document, state: str, quotes: Sequence[Evidence]) -> list[Unchosen]:
    return [
        each
        for each in document.unchosen
        if each.state == state and any(map(each.overlaps, quotes))
    ]


def _bearing_on(
    document: Document, requirement: Requirement, assessment: Assessment
) -> list[Unchosen]:
    """Return the options that were left out and are on the requirement's subject, nearest first."""
    left_out = [each for each in document.unchosen if each.left_out]
    if requirement.check and left_out:
        quotes = check_exactly(document, requirement.check).evidence
        return [each for each in left_out if any(map(each.overlaps, quotes))]
    subject = stems(f"{requirement.title} {requirement.statement}")
    shared = {each: len(subject & stems(document.text[each.start : each.end])) for each in left_out}
    # Silence is weaker evidence than a quote, so less is needed to disturb it.
    least = 2 if assessment.reading == "absent" else 4
    bearing = [e for e in left_out if shared[e] >= least - (e.state == "unanswered")]
    return sorted(bearing, key=lambda each: -shared[each])
