"""Find passages by their likeness to a requirement's own wording. This needs no precedent."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.features import Features, Floats, hashed, look_up
from paraph.reviews.reviewers.stemming import FILLER, concepts, stems

_HEADING_WORDS, _LONG_WORDS = 6, 60
_REPEAT = 0.75


def likeness(features: Features, requirement: Requirement) -> Floats:
    """Score each passage's likeness to the requirement's wording: 0 if it shares no term.

    The mixture was chosen on the training NDAs and commercial agreements.
    """
    wordings = [_shared(features, text) for text in (requirement.statement, *requirement.examples)]
    scores: Floats = 0.4 * np.max(wordings, axis=0) + 0.6 * np.mean(wordings, axis=0)
    scores += 0.2 * _shared(features, requirement.title)
    scores += 0.3 * _shared(features, requirement.suggested_wording)
    lengths = np.array([len(words) - words.count("0") for words in features.words])
    # A long passage shares words with anything, and a heading alone is no evidence.
    scores /= np.maximum(1, lengths / _LONG_WORDS) ** 0.25
    scores[lengths < _HEADING_WORDS] /= 2
    return scores


def unlike_each_other(features: Features, order: Iterable[int]) -> Iterator[int]:
    """Skip any passage that all but repeats an earlier one, as annexes of standard clauses do."""
    taken: list[set[str]] = []
    for index in order:
        words = set(features.words[index])
        if all(len(words & other) < _REPEAT * len(words | other) for other in taken):
            taken.append(words)
            yield index


def _shared(features: Features, wording: str) -> Floats:
    """Return each passage's share of the wording's terms, with rare terms counting most."""
    passages = len(features.words)
    terms = _terms(wording)
    lead_ins = np.array([-1 if index is None else index for index in features.lead_ins], np.intp)
    found, columns = look_up(np.array(list(terms), dtype=np.uint32), features.hashes)
    weights = np.array(list(terms.values()))
    entries = np.flatnonzero(np.isin(features.columns, columns))
    owners = np.searchsorted(features.offsets, entries, side="right") - 1
    shared, total = np.zeros(passages), weights[~found].sum() * math.log1p(passages) ** 1.5
    for column, weight in zip(columns, weights[found], strict=True):
        holders = owners[features.columns[entries] == column]
        worth = weight * math.log1p(passages / len(holders)) ** 1.5
        # A list item has a part in the words that open its list.
        held = 0.4 * np.isin(lead_ins, holders)
        held[holders] = 1
        shared += worth * held
        total += worth
    return shared / float(total or 1)


def _terms(wording: str) -> dict[int, float]:
    words = stems(wording)
    terms = Counter(word for word in words if word not in FILLER)
    weights = {term: 1 + math.log(count) for term, count in terms.items()}
    weights |= {f"{a} {b}": 0.3 for a, b in pairwise(words) if not {a, b} <= FILLER}
    weights |= {f">{concept}": 0.5 for concept in concepts(words)}
    return {hashed(term): weight for term, weight in weights.items()}
