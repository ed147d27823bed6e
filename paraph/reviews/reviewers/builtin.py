"""The built-in reviewer: it reads by labelled precedent, with no key, GPU or download."""

import asyncio
import re
from collections.abc import Sequence
from itertools import islice

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, unknown
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import NO_TEXT, PARTLY_UNREAD, cite, place, quotes
from paraph.reviews.reviewers.critic import Doubt, doubts
from paraph.reviews.reviewers.features import Features, Floats, features_of
from paraph.reviews.reviewers.likeness import likeness, unlike_each_other
from paraph.reviews.reviewers.precedent import (
    CONTRADICTS,
    READINGS,
    RELEVANT,
    STATES,
    FittedPrecedent,
    best_first,
)
from paraph.reviews.reviewers.stemming import spellings
from paraph.reviews.reviewers.weights import Weights
from paraph.state.drafts import Objection

_QUOTES = 3
_CONTRADICTION_WEIGHT = 1.5
"""A missed contradiction costs more than a false alarm, so close calls go that way."""
_OBJECTION_WEIGHT = 3.0
_MAX_CONFIDENCE = 0.99
_MIN_FAMILIARITY = 0.5
_NEARLY_RELEVANT = -0.2
_COVER_PAGE = re.compile(r"cover (page|sheet)|incorporat.{0,80}by reference", re.IGNORECASE)
_COVER_PAGE_CHARACTERS = 3000


class BuiltinReviewer:
    redrafts = False
    """Redrafting fixes no more readings than it breaks: see benchmarks/critic.py."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.identity = f"builtin:{weights.digest[:16]}"

    async def read(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection] = (),
    ) -> list[Assessment]:
        return await asyncio.to_thread(
            lambda: [self.assess(document, requirement, objections) for requirement in requirements]
        )

    async def criticise(
        self, document: Document, assessed: Sequence[tuple[Requirement, Assessment]]
    ) -> list[Objection]:
        return await asyncio.to_thread(
            lambda: [raised for pair in assessed for raised in self.challenge(document, *pair)]
        )

    def assess(
        self, document: Document, requirement: Requirement, objections: Sequence[Objection] = ()
    ) -> Assessment:
        objections = [o for o in objections if o.about in (None, requirement.id)]
        precedent = self.weights.precedent_for(requirement)
        assessment = self._read(document, requirement, precedent)
        if precedent and any(objection.by == "critic" for objection in objections):
            # An objection holds only words, but the critic is deterministic and can be asked again.
            raised = doubts(document, precedent, assessment)
            assessment = self._read(document, requirement, precedent, raised)
        if any(objection.by == "person" for objection in objections):
            note = "The built-in reviewer cannot weigh a comment: edit the finding to change it."
            return assessment.model_copy(update={"rationale": f"{assessment.rationale} {note}"})
        return assessment

    def challenge(
        self, document: Document, requirement: Requirement, assessment: Assessment
    ) -> list[Objection]:
        precedent = self.weights.precedent_for(requirement)
        raised = doubts(document, precedent, assessment) if precedent else []
        return [Objection(message=doubt.message, about=requirement.id) for doubt in raised]

    def _read(
        self,
        document: Document,
        requirement: Requirement,
        precedent: FittedPrecedent | None,
        raised: Sequence[Doubt] = (),
    ) -> Assessment:
        features, finder = features_of(document), self.weights.finder_for(requirement)
        if not document.passages:
            return unknown(NO_TEXT)
        if precedent is None:
            if requirement.id in self.weights.precedents:
                cause = "The precedent under this id is for another statement, so it was not used."
            else:
                cause = "The built-in reviewer has no precedent for this requirement."
            if finder and finder.familiarity(features) >= _MIN_FAMILIARITY:
                return _offer_found(document, finder.passage_scores(features)[RELEVANT])
            return _offer_passages(document, features, requirement, cause)
        if precedent.familiarity(features) < _MIN_FAMILIARITY:
            cause = (
                "The document's wording is too unlike the precedent's. Is it in another language?"
            )
            return _offer_passages(document, features, requirement, cause)
        return _judge(document, features, precedent, raised, finder)


def _judge(
    document: Document,
    features: Features,
    precedent: FittedPrecedent,
    raised: Sequence[Doubt],
    finder: FittedPrecedent | None,
) -> Assessment:
    scores = precedent.passage_scores(features)
    chances = dict(zip(READINGS, precedent.probabilities(features, scores).tolist(), strict=True))
    weighed = chances | {"contradicted": chances["contradicted"] * _CONTRADICTION_WEIGHT}
    for suggested in {doubt.suggests for doubt in raised}:
        weighed[suggested] *= _OBJECTION_WEIGHT
    reading, rival = sorted(READINGS, key=lambda reading: -weighed[reading])[:2]

    if reading == "absent":
        likeliest = best_first(scores[RELEVANT])[:_QUOTES].tolist()
        if document.partly_unread:
            return unknown(PARTLY_UNREAD, quotes(document, likeliest))
        passages: list[int] = []
        rationale = "No passage is worded closely enough to the precedent for this."
        if scores[RELEVANT, likeliest[0]] > _NEARLY_RELEVANT or chances[rival] >= 0.2:
            rationale += f" The nearest is {cite(document, likeliest[0])}."
        if len(document.text) < _COVER_PAGE_CHARACTERS and _COVER_PAGE.search(document.text):
            rationale += " This looks like a cover page: review it with its terms, as a dossier."
    else:
        side = STATES if reading == "stated" else CONTRADICTS
        found = finder.passage_scores(features) if finder else scores
        passages = _best_evidence(features, 0.7 * found[RELEVANT] + 0.3 * found[side])
        rationale = _likeness_to_precedent(document, features, precedent, passages[0], side)
    if chances[rival] > chances[reading]:
        rationale += f" Flagged out of caution: it is more likely {rival} ({chances[rival]:.0%})."
    elif chances[rival] >= 0.2:
        rationale += f" It could also be {rival} ({chances[rival]:.0%})."
    return Assessment(
        reading=reading,
        confidence=min(round(chances[reading], 3), _MAX_CONFIDENCE),
        rationale=rationale,
        evidence=quotes(document, passages),
    )


def _best_evidence(features: Features, scores: Floats) -> list[int]:
    best, *others = best_first(scores)[:_QUOTES].tolist()
    # A list item means little without the words that open its list.
    lead_in = features.lead_ins[best]
    passages = [best] if lead_in is None else [best, lead_in]
    passages += [index for index in others if scores[index] > -0.2 and index != lead_in]
    return passages[:_QUOTES]


def _likeness_to_precedent(
    document: Document, features: Features, precedent: FittedPrecedent, passage: int, side: int
) -> str:
    verb, count = (
        ("state", precedent.counts[0]) if side == STATES else ("contradict", precedent.counts[1])
    )
    spelt = spellings(document.quote(document.passages[passage]).quote)
    words = [f"“{spelt[w]}”" for w in precedent.key_words(features.words[passage]) if w in spelt]
    where = place(document, passage)
    return (
        f"{where[0].upper()}{where[1:]} is worded like the clauses that {verb} this in {count} of "
        f"{sum(precedent.counts)} labelled documents"
        + (f" (key words: {', '.join(words[:3])})." if words else ".")
    )


def _offer_passages(
    document: Document, features: Features, requirement: Requirement, cause: str
) -> Assessment:
    scores = likeness(features, requirement)
    order = [index for index in best_first(scores).tolist() if scores[index] > 0]
    passages = list(islice(unlike_each_other(features, order), _QUOTES))
    if not passages:
        return unknown(f"{cause} No passage shares its wording; the reading is yours to make.")
    return unknown(
        f"{cause} These passages are the most like its wording; the reading is yours to make.",
        quotes(document, passages),
    )


def _offer_found(document: Document, relevance: Floats) -> Assessment:
    return unknown(
        "The built-in reviewer has not yet learned to read this requirement. These passages are "
        "the most like those in your signed reviews; the reading is yours to make.",
        quotes(document, best_first(relevance)[:_QUOTES].tolist()),
    )
