"""Finds copies of passages in other text by their wording, and blanks them."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Self

from paraph.retention.texts import unescaped_words, wording
from paraph.state.codec import to_json

ERASED = "[erased]"
PHRASE_LENGTH = 5
"""So many words in a row are taken for a copy. A shorter passage must be there whole."""

Phrase = tuple[str, ...]


def phrases_of(words: Sequence[str]) -> Iterator[Phrase]:
    return windows(words, min(len(words), PHRASE_LENGTH))


def windows(words: Sequence[str], length: int) -> Iterator[Phrase]:
    return zip(*(words[start:] for start in range(length)), strict=False)


class Phrases:
    """A set of phrases to look for."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.all = frozenset(phrases)
        self._lengths = {len(phrase) for phrase in self.all}
        self.within = lru_cache(maxsize=4096)(self._within)  # most texts recur at every step

    def _within(self, text: str) -> frozenset[Phrase]:
        return frozenset(phrase for _, phrase in self.places(wording(text)))

    def among(self, texts: Iterable[str]) -> set[Phrase]:
        return set().union(*map(self.within, texts))

    def places(self, words: Sequence[str]) -> list[tuple[int, Phrase]]:
        """Return each occurrence of a phrase with the index of its first word, in order."""
        return sorted(
            (start, window)
            for length in self._lengths
            for start, window in enumerate(windows(words, length))
            if window in self.all
        )


class Borrowing:
    """An erased thread's wording, and the part of it that another thread has from nowhere else."""

    def __init__(self, lent: Phrases, taken: Collection[Phrase]) -> None:
        self.lent, self.taken = lent, frozenset(taken)

    @classmethod
    def loads(cls, stored: bytes) -> Self:
        lent, taken = ([tuple(each) for each in phrases] for phrases in json.loads(stored))
        return cls(Phrases(lent), taken)

    def dumps(self) -> bytes:
        return to_json([sorted(self.lent.all), sorted(self.taken)])

    def blanked(self, text: str) -> str:
        if not self.taken or self.taken.isdisjoint(self.lent.within(text)):
            return text
        found = unescaped_words(text)
        covered = self._copied([word.folded for word in found])
        parts, kept_from = [], 0
        for index in sorted(covered):
            if index - 1 not in covered:
                parts += [text[kept_from : found[index].start], ERASED]
            kept_from = found[index].end
        return "".join([*parts, text[kept_from:]])

    def _copied(self, words: Sequence[str]) -> set[int]:
        """The indexes of the words in copies.

        A copy goes whole, boilerplate included. Its leftovers could be too short to be recognised
        when the next thread that has the same wording is erased.
        """
        stretches: list[set[int]] = []
        kept: set[int] = set()
        for start, phrase in self.lent.places(words):
            if not stretches or start not in stretches[-1]:
                stretches.append(set())
            stretches[-1].update(range(start, start + len(phrase)))
            if phrase not in self.taken:
                kept.update(range(start, start + len(phrase)))
        copied: set[int] = set()
        for stretch in stretches:
            # A prompt numbers its passages, and such a number can match a clause's by chance.
            numbers = {i for i in (min(stretch), max(stretch)) if _is_ordinal(words[i])}
            if stretch - kept - numbers or kept.isdisjoint(stretch):
                copied |= stretch
        return copied


def _is_ordinal(word: str) -> bool:
    return word.isdigit() and len(word) <= 3
