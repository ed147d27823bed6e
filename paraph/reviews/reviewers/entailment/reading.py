"""The built-in reviewer's second stage, in which the entailment model reads what the first found.

A weighing of words hardly feels one "not". The model does, but it reads well only the statements
that it was fitted on. So it shares in the reading of those, and of any other it only raises doubts.
"""

from dataclasses import replace

import numpy as np

from paraph.reviews.findings import Assessment, Doubt
from paraph.reviews.reviewers.builtin import absence, best_evidence, is_unfamiliar
from paraph.reviews.reviewers.entailment import premises
from paraph.reviews.reviewers.entailment.alone import read_alone
from paraph.reviews.reviewers.entailment.doubts import doubts_about, doubts_in
from paraph.reviews.reviewers.entailment.looks import Looker
from paraph.reviews.reviewers.entailment.weighing import confidence_in, is_close_call, weigh
from paraph.reviews.reviewers.features import Floats
from paraph.reviews.reviewers.precedent import (
    CONTRADICTS,
    READINGS,
    RELEVANT,
    STATES,
    FittedPrecedent,
)
from paraph.reviews.reviewers.rationales import confidence_of, hedge, likeness_to_precedent, subject
from paraph.reviews.reviewers.weights import Weights, shipped_files


def reread(looker: Looker, weights: Weights, draft: Assessment) -> Assessment:
    """Return the built-in reviewer's reading, given its first stage's."""
    requirement = looker.requirement
    precedent, finder = weights.precedent_for(requirement), weights.finder_for(requirement)
    if precedent is None or not looker.document.passages:
        return draft
    if precedent.finds_only:
        return read_alone(replace(looker, finder=finder))
    features = looker.features
    if is_unfamiliar(features, precedent):
        return draft
    shipped = (each.precedent_for(requirement) for each in shipped_files())
    if not any(each and np.array_equal(each.blend, precedent.blend) for each in shipped):
        # What a tenant has learned is its own reading of the statement, which ours must not undo.
        return draft.doubted(*doubts_about(looker, draft))
    scores = precedent.passage_scores(features)
    found = finder.passage_scores(features) if finder else scores
    return together(looker, precedent, precedent.probabilities(features, scores), found)


def together(
    looker: Looker, precedent: FittedPrecedent, by_precedent: Floats, found: Floats
) -> Assessment:
    """Give the reading of the precedent and the model together. `found` scores the passages."""
    document, requirement = looker.document, looker.requirement
    features = looker.features
    looks = looker.with_precedent(premises.likeliest(found[RELEVANT]))
    weighed = weigh(by_precedent, looks, len(document.passages))
    reading, rival, chances, lead, overruled = weighed
    if reading == "absent":
        assessment = absence(document, found[RELEVANT], chances, rival)
    else:
        side = STATES if reading == "stated" else CONTRADICTS
        preferred = [i for i in best_evidence(features, found, side)[:1] if i in lead.passages]
        quoted = replace(lead, passages=(*preferred, *lead.passages))
        if READINGS[int(by_precedent.argmax())] == reading:
            rationale = likeness_to_precedent(
                document, features, precedent, quoted.passages[0], side
            )
        else:
            verb = "says this" if reading == "stated" else "says the opposite"
            where = subject(document, quoted.passages[0])
            rationale = f"{where} {verb}, as the entailment model reads it."
        assessment = Assessment(
            reading=reading,
            confidence=confidence_of(chances[reading]),
            rationale=rationale + hedge(chances, reading, rival),
            evidence=looker.quotes([quoted]),
        )
        looks = [quoted, *(each for each in looks if each is not lead)]
    if assessment.reading == "unknown":
        return assessment
    confidence = confidence_in(weighed, requirement.position)
    assessment = assessment.model_copy(update={"confidence": confidence})
    raised = list(doubts_in(looker, reading, looks))
    if not raised and is_close_call(weighed, by_precedent, looks, requirement.position):
        if overruled:
            reason = "Only the entailment model reads it so: the wording is unlike the precedent's."
        else:
            reason = "It is a close call, and another reading would fail."
        nearest = looker.quotes([lead]) if reading == "absent" else ()
        raised = [Doubt(check="close call", reason=reason, evidence=nearest)]
    return assessment.doubted(*raised)
