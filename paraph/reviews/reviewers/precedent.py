"""What was learned about one requirement, and how it reads a document.

Three finders score every passage: is it about the requirement, does it state it, does it contradict
it? Two readers then judge the most relevant passages together: is the matter dealt with, and which
way? A small logistic model turns all five into calibrated probabilities.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from paraph.reviews.findings import Reading
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.features import Features, Floats, Hashes, Indices, hashed, look_up
from paraph.reviews.reviewers.stemming import FILLER, concepts
from paraph.state.codec import digest

READINGS: tuple[Reading, ...] = ("stated", "contradicted", "absent")
FINDERS, READERS = 3, 2
RELEVANT, STATES, CONTRADICTS = range(FINDERS)
NO_PASSAGE = -1.2
"""The finders' score for nothing at all. Above 0, a passage is more likely evidence than not."""
_BEST = {RELEVANT: 3, STATES: 2, CONTRADICTS: 2}
SIGNALS = sum(_BEST.values()) + READERS


def meaning_of(requirement: Requirement) -> str:
    """Hash the requirement's statement, ignoring case, spacing and punctuation."""
    words = re.findall(r"\w+|[<>=≤≥%$€£]", requirement.statement.casefold())
    return digest(" ".join(words).encode())


@dataclass(frozen=True, eq=False)
class FittedPrecedent:
    """One requirement's fit. It is self-contained, so fits on different data can be combined."""

    meaning: str
    """`meaning_of` the requirement that it was fitted for."""
    credit: str
    """Who labelled the documents, and under what licence."""
    counts: tuple[int, int, int]
    """The number of labelled documents with each of `READINGS`."""
    hashes: Hashes
    weights: Floats
    """A row for each hash, and a column for each finder and then each reader."""
    biases: Floats
    blend: Floats
    """A row for each of `READINGS`: a weight for each signal, then a bias."""
    denial: Mapping[int, float] = field(default_factory=dict)
    """Each cue's log-odds of a negation. Only the first release's critic used them."""
    finds_only: bool = False
    """Whether it only finds the passages, and leaves the reading to the entailment model."""

    @property
    def commonest(self) -> Reading:
        return READINGS[self.counts.index(max(self.counts))]

    def passage_scores(self, features: Features) -> Floats:
        """Return a row of scores for each finder, with a column for each passage."""
        weights = self._weights_for(features.hashes)
        return np.array([features.times(weights[:, i]) + self.biases[i] for i in range(FINDERS)])

    def probabilities(self, features: Features, scores: Floats) -> Floats:
        """Return the probability of each of `READINGS`."""
        pooled = features.pooled(*attend(scores[RELEVANT]))
        margins = pooled @ self._weights_for(features.hashes)[:, FINDERS:] + self.biases[FINDERS:]
        return self.blended(signals(scores, margins))

    def blended(self, signals: Floats) -> Floats:
        return softmax(self.blend @ np.append(signals, 1.0))

    def familiarity(self, features: Features) -> float:
        """Return the share of a document's running words that the precedent has seen."""
        found, _ = look_up(features.word_hashes, self.hashes)
        return float(found.mean()) if found.size else 0.0

    def key_words(self, words: list[str]) -> list[str]:
        """Return those of the words that point to this requirement, most telling first."""
        distinct = [word for word in dict.fromkeys(words) if word not in FILLER]
        names = [name for word in distinct for name in (word, ">" + "".join(concepts([word])))]
        hashes = np.array([hashed(name) for name in names], dtype=np.uint32)
        weights = self._weights_for(hashes)[:, RELEVANT].reshape(-1, 2).sum(axis=1)
        floor = self.weights[:, RELEVANT].max(initial=0) / 10
        return [distinct[index] for index in best_first(weights) if weights[index] > floor]

    def _weights_for(self, hashes: Hashes) -> Floats:
        found, places = look_up(hashes, self.hashes)
        weights = np.zeros((len(hashes), FINDERS + READERS))
        weights[found] = self.weights[places]
        return weights


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max())
    return odds / float(odds.sum())


def best_first(scores: Floats) -> Indices:
    return np.argsort(-scores, kind="stable")


def attend(relevance: Floats) -> tuple[Indices, Floats]:
    """Return the passages to read together, and how much each counts."""
    passages = best_first(relevance)[:6]
    # Passages that are plainly relevant count alike, so that a rule does not drown its exception.
    capped = np.minimum(relevance[passages], 0.2)
    return passages, np.exp((capped - capped[:1]) / 0.45)


def signals(scores: Floats, margins: Floats) -> Floats:
    """Return the blend's input: each finder's best scores, and the readers' margins."""
    best = [
        np.append(np.sort(scores[finder])[::-1], [NO_PASSAGE] * count)[:count]
        for finder, count in _BEST.items()
    ]
    return np.concatenate([*best, margins])
