"""Fits, on the model-written clauses, what finds the passages for the entailment model to read."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewers.fitting import fit
from paraph.reviews.reviewers.labelled import Labelled
from paraph.reviews.reviewers.precedent import RELEVANT, FittedPrecedent
from paraph.reviews.reviewers.weights import Weights
from precedent.clauses import CREDIT, assembled, clauses_of
from precedent.documents import documents_of
from precedent.real import HELD_OUT, Draft

_DOCUMENTS, _FEATURES = 240, 4000
_COPIES = 4
"""A fit keeps only the wording that this many documents share."""


def fit_finders(playbook: Playbook, real: Sequence[Labelled] = ()) -> Weights:
    """`real` documents teach it to pass over what real contracts are otherwise full of."""
    clauses, boilerplate = clauses_of(playbook.name)
    examples = assembled([each for each in clauses if not each.held_out], boilerplate, _DOCUMENTS)
    examples += [each.labelled() for each in documents_of(playbook)] * _COPIES
    fitted = fit([*examples, *real], playbook, credit=CREDIT)
    return Weights.of({name: _finder(each) for name, each in fitted.precedents.items()})


def sample_of(drafts: Sequence[Draft]) -> list[Labelled]:
    """Take a few of the shorter real documents, so that they do not drown the written clauses."""
    examples = {id(each.example): each.example for each in drafts if each.fold != HELD_OUT}
    shorter = [each for each in examples.values() if len(each.document.text) < 60_000]
    return random.Random(0).sample(shorter, 60)


def _finder(precedent: FittedPrecedent) -> FittedPrecedent:
    """Keep only the strongest weights, of the one model that tells what a passage is about."""
    kept = np.sort(np.argsort(-np.abs(precedent.weights[:, RELEVANT]), kind="stable")[:_FEATURES])
    weights = np.zeros_like(precedent.weights[kept])
    weights[:, RELEVANT] = precedent.weights[kept, RELEVANT]
    hashes = precedent.hashes[kept]
    return replace(precedent, hashes=hashes, weights=weights, denial={}, finds_only=True)
