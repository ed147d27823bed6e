"""Checks a model's answers, and turns them into findings. It cites numbers, and the code quotes."""

from collections.abc import Container, Iterable

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Evidence, unknown
from paraph.reviews.reviewers.base import PARTLY_UNREAD, cite, passages_under, quotes
from paraph.reviews.reviewers.chat.prompts import MOST_QUOTES, Challenge, Critique, Verdict
from paraph.state.text import one_line


def verdict_fault(verdict: Verdict, shown: Container[int]) -> str | None:
    if verdict.reading in ("stated", "contradicted") and not verdict.passages:
        return f"A reading of {verdict.reading} needs the number of at least one passage."
    return _unseen(verdict.passages, shown)


def critique_fault(critique: Critique, shown: Container[int]) -> str | None:
    if not all(each.message.strip() for each in critique.objections):
        return "Each objection needs a message."
    return _unseen((index for each in critique.objections for index in each.passages), shown)


def _unseen(cited: Iterable[int], shown: Container[int]) -> str | None:
    if unseen := sorted({index for index in cited if index not in shown}):
        return f"You were not shown passages {unseen}. Cite only those that you were shown."
    return None


def assessment_of(
    document: Document, verdict: Verdict, nearest: tuple[Evidence, ...], seen: float
) -> Assessment:
    rationale = one_line(verdict.rationale, 1500)
    evidence = quotes(document, verdict.passages)[:MOST_QUOTES]
    if verdict.reading == "unknown":
        return unknown(rationale or "The model could not tell.", evidence or nearest, seen=seen)
    if verdict.reading == "absent":
        if document.partly_unread:
            return unknown(PARTLY_UNREAD, nearest, seen=seen)
        share = "all" if seen == 1 else "under 1%" if seen < 0.01 else f"{int(seen * 100)}%"
        rationale, evidence = f"{rationale} The model saw {share} of the text.".strip(), ()
    return Assessment(
        reading=verdict.reading,
        confidence=verdict.confidence,
        rationale=rationale,
        evidence=evidence,
        seen=seen,
    )


def cited_in(document: Document, assessment: Assessment) -> list[int]:
    return [index for quote in assessment.evidence for index in passages_under(document, quote)]


def objections_in(document: Document, assessment: Assessment, critique: Critique) -> list[str]:
    return [_worded(document, assessment, challenge) for challenge in critique.objections]


def _worded(document: Document, assessment: Assessment, challenge: Challenge) -> str:
    """Word an objection in full: a person reads it, and the next draft finds passages by it."""
    places = "; ".join(cite(document, index) for index in dict.fromkeys(challenge.passages))
    message = f"Against {assessment.reading} ({challenge.kind}): {one_line(challenge.message, 600)}"
    return f"{message} See {places}." if places else message
