"""What a form's empty boxes and its answers do to an assessment."""

from collections.abc import Iterator, Sequence

from paraph.reviews.contract.outline import LONGEST_EXCERPT, stems
from paraph.reviews.documents.types import Document, Stretch, Unchosen
from paraph.reviews.findings import ANSWERS, Assessment, Doubt, Evidence, Reference, outcome_of
from paraph.reviews.playbooks.checks import check_exactly
from paraph.reviews.playbooks.schema import Requirement

_MOST_SHOWN = 3
_UNCLEAR = Doubt(
    check="unticked",
    reason="The quote may belong to an option that was not chosen, or to a question that was not "
    "answered Yes. Check that it was agreed.",
)
_ANSWERED_NO = Doubt(
    check="answer", reason="The form answers No to this. Check what that answer denies."
)
_REFERENCE_UNCLEAR = (
    "The quote refers to words that the form does not plainly accept. Check that they were agreed."
)
_MAY_COUNT = (
    "Words that may bear on this were left out, as they seem to belong to an option that was "
    "not chosen. Check that they are not a term."
)


def with_the_form(
    document: Document, requirement: Requirement, assessment: Assessment, *, by_chat: bool
) -> Assessment:
    """Correct an assessment by the answers to what it quotes, and by the options left out."""
    if not document.unchosen:
        return assessment
    if assessment.reading in ANSWERS:
        # A chat model reads a question's answer. Checks and precedent see only the question.
        saw_answers = by_chat and not assessment.exact
        assessment = _with_answers(document, requirement, assessment, saw_answers)
    return _with_options_left_out(document, requirement, assessment)


def doubts_about_choice(document: Document, reference: Evidence) -> Iterator[Doubt]:
    """Doubt a definition or clause that a quote refers to, unless the form plainly accepts it."""
    if _under(document, "no", [reference]) or _under(document, "unclear", [reference]):
        yield Doubt(check="unticked", reason=_REFERENCE_UNCLEAR, evidence=(reference,))


def quote_of(document: Document, stretch: Stretch) -> Evidence:
    return document.excerpt(stretch.start, min(stretch.end, stretch.start + LONGEST_EXCERPT))


def _with_answers(
    document: Document, requirement: Requirement, assessment: Assessment, saw_answers: bool
) -> Assessment:
    quotes = assessment.evidence
    denied = [quote for quote in quotes if _under(document, "no", [quote])]
    if _under(document, "unclear", [each for each in quotes if each not in denied]):
        assessment = assessment.doubted(_UNCLEAR)
    if not denied:
        return assessment
    passes = outcome_of(assessment.reading, requirement.position) == "met"
    if saw_answers and assessment.reading == "contradicted":
        is_doubtful = passes and _under(document, "unclear", denied)
        return assessment.doubted(_ANSWERED_NO) if is_doubtful else assessment
    # A reviewer's first quote is its best. If that one stands, so does the reading.
    if saw_answers or (denied[0] != quotes[0] and not assessment.exact):
        return assessment.doubted(_ANSWERED_NO.model_copy(update={"evidence": tuple(denied)}))
    return _answered_no(document, requirement, assessment, denied)


def _answered_no(
    document: Document, requirement: Requirement, assessment: Assessment, denied: list[Evidence]
) -> Assessment:
    """Turn round a reading that rests wholly on denied words, and withdraw any other."""
    rows = [_with_its_answer(document, each, denied) for each in _under(document, "no", denied)]
    rests_on_them = assessment.reading == "stated" and len(denied) == len(assessment.evidence)
    if rests_on_them and not _remark_may_admit(document, requirement, denied):
        rationale = "The form has these words, and answers No to them."
        update = {"reading": "contradicted", "rationale": rationale, "evidence": _distinct(rows)}
        return assessment.model_copy(update=update).doubted(_ANSWERED_NO)
    rationale = "The form answers No to a passage on this. What follows from that is yours to say."
    shown = _distinct([*rows, *assessment.evidence])
    return assessment.model_copy(
        update={"reading": "unknown", "confidence": 0, "rationale": rationale, "evidence": shown}
    )


def _with_its_answer(document: Document, question: Unchosen, quotes: list[Evidence]) -> Evidence:
    """Quote a denied question, and as much after it as the reviewer did."""
    end = max(question.end, *(quote.end for quote in quotes if question.overlaps(quote)))
    return quote_of(document, Stretch(start=question.start, end=end))


def _distinct(quotes: list[Evidence]) -> tuple[Evidence, ...]:
    return tuple(dict.fromkeys(quotes))


def _remark_may_admit(document: Document, requirement: Requirement, denied: list[Evidence]) -> bool:
    """Whether a forbidden term may be in the remark after a No, as in "No, we only rent it"."""
    remarks = _under(document, "unclear", denied) if requirement.position == "forbidden" else ()
    subject = _subject(requirement)
    return any(subject & stems(document.text[each.start : each.end]) for each in remarks)


def _under(document: Document, state: str, quotes: Sequence[Evidence]) -> list[Unchosen]:
    return [
        each
        for each in document.unchosen
        if each.state == state and any(map(each.overlaps, quotes))
    ]


def _with_options_left_out(
    document: Document, requirement: Requirement, assessment: Assessment
) -> Assessment:
    """Show the option that explains an absence, and doubt a pass if too much may be left out."""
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
    unsure = [each for each in left_out if each.state == "unanswered"][:_MOST_SHOWN]
    if unsure and outcome_of(assessment.reading, requirement.position) == "met":
        quotes = tuple(quote_of(document, each) for each in unsure)
        return assessment.doubted(Doubt(check="unticked", reason=_MAY_COUNT, evidence=quotes))
    return assessment


def _bearing_on(
    document: Document, requirement: Requirement, assessment: Assessment
) -> list[Unchosen]:
    """Return the options that were left out and are on the requirement's subject, nearest first."""
    left_out = [each for each in document.unchosen if each.left_out]
    if requirement.check and left_out:
        quotes = check_exactly(document, requirement.check).evidence
        return [each for each in left_out if any(map(each.overlaps, quotes))]
    subject = _subject(requirement)
    shared = {each: len(subject & stems(document.text[each.start : each.end])) for each in left_out}
    # Silence is weaker evidence than a quote, so fewer shared words are needed to disturb it.
    # One fewer again will do for words that may be a term after all.
    least = 2 if assessment.reading == "absent" else 4
    bearing = [
        e for e in left_out if shared[e] >= (least - 1 if e.state == "unanswered" else least)
    ]
    return sorted(bearing, key=lambda each: -shared[each])


def _subject(requirement: Requirement) -> frozenset[str]:
    phrases = requirement.check.phrase if requirement.check else ()
    return stems(" ".join((requirement.title, requirement.statement, *phrases)))
