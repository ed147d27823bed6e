"""Find passages by their likeness to given wording. This needs no precedent."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from paraph.reviewers.features import Features, Floats, hashed, look_up
from paraph.reviewers.wording import FILLER, concepts, stems


def likeness(features: Features, wordings: Iterable[str]) -> Floats:
    """For each passage, 0 to 1: its best share of any wording's terms, the rare counting most."""
    passages = len(features.words)
    uses = np.bincount(features.columns, minlength=len(features.hashes))
    owners = np.repeat(np.arange(passages), np.diff(features.offsets))
    lengths = np.array([len(words) for words in features.words])
    best = np.zeros(passages)
    for wording in wordings:
        terms = _terms(wording)
        found, columns = look_up(np.array(list(terms), dtype=np.uint32), features.hashes)
        frequency = np.ones(len(terms))
        frequency[found] = uses[columns]
        worth = np.array(list(terms.values())) * np.log1p(passages / frequency)
        weights = np.zeros(len(features.hashes))
        weights[columns] = worth[found] / (worth.sum() or 1)
        best = np.maximum(best, np.bincount(owners, weights[features.columns], passages))
    # A long passage shares words with anything.
    best /= np.maximum(1, lengths / 60) ** 0.25
    return best


def _terms(wording: str) -> dict[int, float]:
    words = stems(wording)
    terms = Counter(word for word in words if word not in FILLER)
    weights = {term: 1 + math.log(count) for term, count in terms.items()}
    weights |= {f"{a} {b}": 0.3 for a, b in pairwise(words) if not {a, b} <= FILLER}
    weights |= {f">{concept}": 0.5 for concept in concepts(words)}
    return {hashed(term): weight for term, weight in weights.items()}
