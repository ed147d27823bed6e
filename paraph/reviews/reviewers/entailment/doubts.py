"""The doubts that the entailment model raises about a reading, whichever reviewer gave it."""

from collections.abc import Iterator, Sequence

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Doubt, Reading, outcome_of
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import cite, passages_under, quotes
from paraph.reviews.reviewers.entailment.looks import Look, Looker, clause_finder

_UNSUPPORTED = 0.3
"""Quotes that are less likely than this to say a statement do not bear a reading out."""
_OPPOSITE = 0.6
_PLAINLY = 0.85
"""A passage that the reviewer did not quote must be this plain to put its reading in doubt."""


def doubts_about(looker: Looker, assessment: Assessment) -> list[Doubt]:
    """Check a reading that the model had no share in."""
    if assessment.reading == "unknown":
        return []
    document, requirement = looker.document, looker.requirement
    cited = [index for quote in assessment.evidence for index in passages_under(document, quote)]
    cited = list(dict.fromkeys(cited))
    if not cited and assessment.reading != "absent":
        reason = "The quote holds no words of the document that could be checked."
        return [Doubt(check="entailment", reason=reason)]
    fitted = clause_finder(requirement) is not None
    looks = [looker.together(cited)] if cited else []
    if fitted or assessment.reading == "absent":
        looks += looker.singly(3, but=cited)
    return list(doubts_in(looker, assessment.reading, looks, fitted=fitted))


def doubts_in(
    looker: Looker,
    reading: Reading,
    looks: Sequence[Look],
    *,
    fitted: bool = True,
) -> Iterator[Doubt]:
    """The first look is at the quotes, if the reading has any.

    For a statement that it was not `fitted` on, the model's silence means little, so only an
    opposite counts.
    """
    document, requirement = looker.document, looker.requirement
    if reading == "absent":
        yield from _overlooked(document, requirement, looks)
        return
    quoted, *others = looks
    where, chances = cite(document, quoted.passages[0]), quoted.chances
    if reading == "contradicted":
        if rival := _plainest(looks, "says"):
            yield _about(document, rival, "entailment", "seems to say it after all")
    elif chances.contradicts > _OPPOSITE:
        reason = f"The quote seems to say the opposite: {where}. Read it before you rely on it."
        yield Doubt(check="entailment", reason=reason)
    elif fitted and chances.says < _UNSUPPORTED:
        reason = f"The quote is on the subject, but may not really say it: {where}."
        yield Doubt(check="entailment", reason=reason)
    elif rival := _plainest(others, "contradicts"):
        yield _about(document, rival, "conflict", "seems to say the opposite")


def _overlooked(
    document: Document, requirement: Requirement, looks: Sequence[Look]
) -> Iterator[Doubt]:
    if stating := _plainest(looks, "says"):
        yield _about(document, stating, "absence", "seems to state it")
    elif silence_beats_denial(requirement) and (denying := _plainest(looks, "contradicts")):
        yield _about(document, denying, "absence", "seems to contradict it")


def silence_beats_denial(requirement: Requirement) -> bool:
    """Whether it is met if the document is silent, and breached if that says the opposite."""
    silent, denied = (outcome_of(each, requirement.position) for each in ("absent", "contradicted"))
    return silent == "met" != denied


def _plainest(looks: Sequence[Look], verdict: str) -> Look | None:
    best = max(looks, key=lambda look: getattr(look.chances, verdict), default=None)
    return best if best and getattr(best.chances, verdict) > _PLAINLY else None


def _about(document: Document, look: Look, check: str, seems: str) -> Doubt:
    reason = f"A passage {seems}: {cite(document, look.passages[0])}."
    return Doubt(check=check, reason=reason, evidence=quotes(document, look.passages))
