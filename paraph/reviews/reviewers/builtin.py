"""The built-in reviewer's first stage: it reads by labelled precedent, with no download.

Reviews of the first release are replayed by this code, so what it gives must not change.
"""

import asyncio
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import ANSWERS, Assessment, Reading, unknown
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import NO_TEXT, PARTLY_UNREAD, cite, quotes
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
from paraph.reviews.reviewers.rationales import (
    WORTH_MENTION,
    confidence_of,
    hedge,
    likeness_to_precedent,
    ranked,
)
from paraph.reviews.reviewers.weights import Weights
from paraph.state.drafts import Objection

_QUOTES = 3
_CONTRADICTION_WEIGHT = 1.5
MIN_FAMILIARITY = 0.5
_NEARLY_RELEVANT = -0.2
_COVER_PAGE = re.compile(r"cover (page|sheet)|incorporat.{0,80}by reference", re.IGNORECASE)
_COVER_PAGE_CHARACTERS = 3000


class BuiltinReviewer:
    redrafts = False
    """The same document gives the same draft, so a dispute goes straight to the person."""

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
        return with_note_on_comments(requirement, self._read(document, requirement), objections)

    def challenge(
        self, document: Document, requirement: Requirement, assessment: Assessment
    ) -> list[Objection]:
        """Look for an empty box before the first quote, and for a rival passage after it."""
        precedent = self.weights.precedent_for(requirement)
        if not (precedent and assessment.evidence and assessment.reading in ANSWERS):
            return []
        first = assessment.evidence[0]
        quoted = next((i for i, p in enumerate(document.passages) if p.end > first.start), None)
        if quoted is None:
            return []
        raised: Iterable[str]
        if first.unticked:
            raised = [
                f"The box is not ticked in {cite(document, quoted)}. Check that it was agreed."
            ]
        elif assessment.reading == "stated":
            raised = self.objections_to_stated(document, precedent, quoted)
        else:
            raised = _conflicting(document, precedent, quoted, "stated")
        return [Objection(message=message, about=requirement.id) for message in raised]

    def objections_to_stated(
        self, document: Document, precedent: FittedPrecedent, quoted: int
    ) -> Iterator[str]:
        return _conflicting(document, precedent, quoted, "contradicted")

    def _read(self, document: Document, requirement: Requirement) -> Assessment:
        precedent = self.weights.precedent_for(requirement)
        features, finder = features_of(document), self.weights.finder_for(requirement)
        if not document.passages:
            return unknown(NO_TEXT)
        if precedent is None:
            if requirement.id in self.weights.precedents:
                cause = "The precedent under this id is for another statement, so it was not used."
            else:
                cause = "The built-in reviewer has no precedent for this requirement."
            if finder and finder.familiarity(features) >= MIN_FAMILIARITY:
                return _offer_found(document, finder.passage_scores(features)[RELEVANT])
            return _offer_passages(document, features, requirement, cause)
        if precedent.finds_only:
            cause = "The built-in reviewer reads this only with its entailment model."
            return _offer_passages(document, features, requirement, cause)
        if is_unfamiliar(features, precedent):
            cause = (
                "The document's wording is too unlike the precedent's. Is it in another language?"
            )
            return _offer_passages(document, features, requirement, cause)
        return _judge(document, features, precedent, finder)


def with_note_on_comments(
    requirement: Requirement, assessment: Assessment, objections: Sequence[Objection]
) -> Assessment:
    if any(each.by == "person" and each.about in (None, requirement.id) for each in objections):
        note = "The built-in reviewer cannot weigh a comment: edit the finding to change it."
        return assessment.model_copy(update={"rationale": f"{assessment.rationale} {note}"})
    return assessment


def is_unfamiliar(features: Features, precedent: FittedPrecedent) -> bool:
    return precedent.familiarity(features) < MIN_FAMILIARITY


def _judge(
    document: Document,
    features: Features,
    precedent: FittedPrecedent,
    finder: FittedPrecedent | None,
) -> Assessment:
    scores = precedent.passage_scores(features)
    chances = dict(zip(READINGS, precedent.probabilities(features, scores).tolist(), strict=True))
    reading, rival, _ = ranked(chances, _CONTRADICTION_WEIGHT)
    if reading == "absent":
        return absence(document, scores[RELEVANT], chances, rival)
    side = STATES if reading == "stated" else CONTRADICTS
    passages = best_evidence(features, finder.passage_scores(features) if finder else scores, side)
    rationale = likeness_to_precedent(document, features, precedent, passages[0], side)
    return Assessment(
        reading=reading,
        confidence=confidence_of(chances[reading]),
        rationale=rationale + hedge(chances, reading, rival),
        evidence=quotes(document, passages),
    )


def absence(
    document: Document, relevance: Floats, chances: Mapping[Reading, float], rival: Reading
) -> Assessment:
    likeliest = best_first(relevance)[:_QUOTES].tolist()
    if document.partly_unread:
        return unknown(PARTLY_UNREAD, quotes(document, likeliest))
    rationale = "No passage is worded closely enough to the precedent for this."
    if relevance[likeliest[0]] > _NEARLY_RELEVANT or chances[rival] >= WORTH_MENTION:
        rationale += f" The nearest is {cite(document, likeliest[0])}."
    if len(document.text) < _COVER_PAGE_CHARACTERS and _COVER_PAGE.search(document.text):
        rationale += " This looks like a cover page: review it with its terms, as a dossier."
    rationale += hedge(chances, "absent", rival)
    return Assessment(
        reading="absent", confidence=confidence_of(chances["absent"]), rationale=rationale
    )


def best_evidence(features: Features, found: Floats, side: int) -> list[int]:
    scores = 0.7 * found[RELEVANT] + 0.3 * found[side]
    best, *others = best_first(scores)[:_QUOTES].tolist()
    # A list item means little without the words that open its list.
    lead_in = features.lead_ins[best]
    passages = [best] if lead_in is None else [best, lead_in]
    passages += [index for index in others if scores[index] > -0.2 and index != lead_in]
    return passages[:_QUOTES]


def _conflicting(
    document: Document, precedent: FittedPrecedent, quoted: int, other: Reading
) -> Iterator[str]:
    """Object to a quote if a later passage, taken alone, points the other way."""
    if precedent.finds_only:
        return
    scores = precedent.passage_scores(features_of(document))
    theirs, ours = scores[[STATES, CONTRADICTS] if other == "stated" else [CONTRADICTS, STATES]]
    rivals = np.where(theirs > ours, theirs, -np.inf)
    # An earlier passage is usually the general rule, to which the quote is the exception.
    rivals[: quoted + 1] = -np.inf
    if rivals.max() > _NEARLY_RELEVANT:
        yield (
            f"A later passage seems to {'state' if other == 'stated' else 'contradict'} this: "
            f"{cite(document, int(rivals.argmax()))}. Check which prevails."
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
