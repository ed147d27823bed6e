"""Readings of requirements whose only precedent is written clauses. The model gives them alone.

No real documents taught it what such a contract leaves out, so it is `unknown` unless one passage
is plain.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from paraph.reviews.contract.outline import per_document
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Doubt, outcome_of, unknown
from paraph.reviews.reviewers.base import PARTLY_UNREAD, quotes
from paraph.reviews.reviewers.builtin import MIN_FAMILIARITY
from paraph.reviews.reviewers.entailment.doubts import doubts_in, silence_beats_denial
from paraph.reviews.reviewers.entailment.looks import ANY_LIKENESS, Look, Looker
from paraph.reviews.reviewers.features import features_of
from paraph.reviews.reviewers.rationales import confidence_of, subject
from paraph.reviews.reviewers.weights import shipped_files

_LOOKS = 6
_OFFERED = 3
_SURE = 0.9
"""A passage that is less likely than this to say the statement is read so, but in doubt."""
_RELEVANCE, _NEEDED = (-0.95, -0.4), (0.9, 0.55)
"""The less a passage is worded like the written clauses, the plainer the model must find it."""
_SILENT = 0.3
"""A document is silent only if no passage is likelier than this to fail the requirement."""


def read_alone(looker: Looker) -> Assessment:
    document = looker.document
    if _is_foreign(document):
        return unknown(
            "The document's wording is too unlike English contracts. Is it in another language? "
            "The reading is yours to make."
        )
    looks = looker.singly(_LOOKS, ANY_LIKENESS)
    stating = [each for each in looks if each.chances.says >= _needed(each)]
    denying = [each for each in looks[:2] if each.chances.contradicts >= max(_needed(each), 0.8)]
    if stating and denying and denying[0].relevance > stating[0].relevance:
        reason = "One passage seems to say this, and another the opposite. The reading is yours."
        return unknown(reason, quotes(document, denying[0].passages + stating[0].passages))
    if stating:
        best = max(stating, key=lambda look: look.chances.says + 0.5 * look.relevance)
        others = [each for each in looks[:3] if each is not best]
        raised = list(doubts_in(looker, "stated", [best, *others]))
        if best.chances.says < _SURE and not raised:
            reason = "The quote may say less than the requirement asks. Check that it is all there."
            raised = [Doubt(check="entailment", reason=reason)]
        return Assessment(
            reading="stated",
            confidence=confidence_of(best.chances.says),
            rationale=_rationale(looker, best, "says this"),
            evidence=looker.quotes([best, *stating][:_OFFERED]),
        ).doubted(*raised)
    if denying:
        return Assessment(
            reading="contradicted",
            confidence=confidence_of(denying[0].chances.contradicts),
            rationale=_rationale(looker, denying[0], "says the opposite, or falls short of this"),
            evidence=looker.quotes(denying[:1]),
        ).doubted(*doubts_in(looker, "contradicted", [*denying[:1], *looks]))
    return _unsettled(looker, looks)


@per_document
def _is_foreign(document: Document) -> bool:
    """Ask the precedent from real contracts, since written clauses hold too few English words."""
    features = features_of(document)
    shipped = (each for weights in shipped_files() for each in weights.precedents.values())
    shares = (each.familiarity(features) for each in shipped if not each.finds_only)
    return fmean(shares) < MIN_FAMILIARITY


def _needed(look: Look) -> float:
    return float(np.interp(look.relevance, _RELEVANCE, _NEEDED))


def _rationale(looker: Looker, look: Look, verdict: str) -> str:
    return (
        f"{subject(looker.document, look.passages[0])} {verdict}, as the entailment model reads "
        "it. It learned this requirement from model-labelled clauses, not from real documents."
    )


def _unsettled(looker: Looker, looks: Sequence[Look]) -> Assessment:
    """Where silence is right in law, `unknown` would hold up every good contract."""
    document, requirement = looker.document, looker.requirement
    nearest = quotes(document, (each.passages[0] for each in looks[:_OFFERED]))
    denial_fails = silence_beats_denial(requirement)
    risks = [each.chances.contradicts if denial_fails else each.chances.says for each in looks]
    risk = max(risks, default=0)
    if outcome_of("absent", requirement.position) != "met" or risk > _SILENT:
        offer = " These are the likeliest" if nearest else " None is worded like it"
        return unknown(
            f"No passage plainly says this.{offer}; the reading is yours to make.", nearest
        )
    if document.partly_unread:
        return unknown(PARTLY_UNREAD, nearest)
    reason = (
        "The reviewer knows this requirement only from model-labelled clauses, and may have missed "
        "a passage that is worded otherwise."
    )
    return Assessment(
        reading="absent",
        confidence=confidence_of(1 - risk),
        rationale="None of the likeliest passages goes against the requirement.",
        doubts=(Doubt(check="absence", reason=reason, evidence=nearest),),
    )
