"""A document's passages as hashed features, which need no vocabulary and hold no text."""

import math
import re
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from paraph.processes import Slots
from paraph.reviews.documents.types import Document
from paraph.reviews.reviewers.stemming import concepts, gist, moods, stems

VERSION = 2
"""Weights fitted on another version's features are refused."""

Floats = NDArray[np.float64]
Hashes = NDArray[np.uint32]
Indices = NDArray[np.intp]

_LIST_ITEM = re.compile(r"\W*([a-z]|[ivx]+|\d+(\.\d+){2,})[).]\s|\(\w+\)|[a-z]|[^\w\s“\"]")
_CONCEPT_REACH = 10


@dataclass(frozen=True, eq=False)
class Features:
    """A sparse matrix with a row for each passage, and the words that it was made from."""

    words: list[list[str]]
    lead_ins: list[int | None]
    """For a list item, the passage that opens its list: "The Recipient shall not:"."""
    hashes: Hashes
    """The hash of each column's feature, ascending."""
    offsets: Indices
    """Where each row starts in `columns` and `values`, then where the last one ends."""
    columns: Indices
    values: Floats

    @cached_property
    def word_hashes(self) -> Hashes:
        return np.array([hashed(word) for words in self.words for word in words], dtype=np.uint32)

    def lead_in_words(self, passage: int) -> list[str]:
        lead_in = self.lead_ins[passage]
        return [] if lead_in is None else self.words[lead_in]

    def times(self, weights: Floats) -> Floats:
        """Return each passage's score, given a weight for each column."""
        totals = np.concatenate([[0.0], np.cumsum(self.values * weights[self.columns])])
        return np.diff(totals[self.offsets])

    def pooled(self, passages: Indices, attention: Floats) -> Floats:
        """Pool several passages into one row of unit length."""
        row = np.zeros(len(self.hashes))
        for passage, share in zip(passages, attention, strict=True):
            part = slice(self.offsets[passage], self.offsets[passage + 1])
            if (values := self.values[part]).size:
                np.maximum.at(row, self.columns[part], share * values / values.max())
        return row / (float(np.linalg.norm(row)) or 1.0)


def hashed(feature: str) -> int:
    return zlib.crc32(feature.encode("utf-8", "surrogatepass"))


def look_up(hashes: Hashes, known: Hashes) -> tuple[NDArray[np.bool_], Indices]:
    """Return which of `hashes` are in the ascending `known`, and where those are."""
    places = np.searchsorted(known, hashes)
    found = places < len(known)
    found[found] = known[places[found]] == hashes[found]
    return found, places[found]


def extract(document: Document) -> Features:
    texts = [document.text[passage.start : passage.end] for passage in document.passages]
    words = [stems(text) for text in texts]
    lead_ins = _lead_ins(texts)
    hashes, values, offsets = array("I"), array("d"), [0]
    for index, lead_in in enumerate(lead_ins):
        row = _row(
            words[index],
            lead_in=[] if lead_in is None else words[lead_in],
            previous=words[index - 1] if index else [],
        )
        hashes.extend(map(hashed, row))
        values.extend(row.values())
        offsets.append(len(values))
    distinct, columns = np.unique(np.array(hashes, dtype=np.uint32), return_inverse=True)
    return Features(words, lead_ins, distinct, np.array(offsets), columns, np.array(values))


_recent = lru_cache(maxsize=4)(extract)
_extracting = Slots()


def features_of(document: Document) -> Features:
    """Return cached features. The lock lets parallel assessments share one extraction."""
    with _extracting:
        return _recent(document)


def _lead_ins(texts: Sequence[str]) -> list[int | None]:
    lead_ins: list[int | None] = []
    current, mid_sentence = None, False
    for index, text in enumerate(texts):
        if not mid_sentence and not _LIST_ITEM.match(text):
            current = None
        lead_ins.append(current)
        mid_sentence = not text.rstrip('"”)').endswith(".")
        if text.endswith(":") or (current is None and mid_sentence and len(text.split()) > 4):
            current = index
    return lead_ins


def _row(words: list[str], lead_in: list[str], previous: list[str]) -> dict[str, float]:
    governed = zip(moods(lead_in + words)[len(lead_in) :], words, strict=True)
    opening = concepts(lead_in)[-_CONCEPT_REACH:]
    skeleton = opening + concepts(words)
    phrases = [f"{first} {second}" for first, second in pairwise(words)]
    phrases += [f"{mood}:{term}" for mood, word in governed if mood for term in gist([word])]
    for index in range(len(opening), len(skeleton)):
        earlier = skeleton[max(0, index - _CONCEPT_REACH) : index]
        phrases += [f"{concept}>{skeleton[index]}" for concept in ["", *earlier]]
    terms = gist(lead_in[-3:] + words)
    nearby = [f"{term}~{later}" for i, term in enumerate(terms) for later in terms[i + 1 : i + 4]]
    own = dict.fromkeys(words, 1.0) | dict.fromkeys(phrases, 0.7) | dict.fromkeys(nearby, 0.5)
    return (
        _scaled(own, 1.3, padding=10)
        | _scaled({f"lead-in:{word}": 1.0 for word in lead_in}, 0.4, padding=2)
        | _scaled({f"previous:{word}": 1.0 for word in previous}, 0.2, padding=2)
    )


def _scaled(row: dict[str, float], length: float, padding: float) -> dict[str, float]:
    # The padding stops a heading of two words from scoring as high as the clause under it.
    scale = length / math.hypot(padding, *row.values())
    return {feature: value * scale for feature, value in row.items()}
