"""Finds words in stored content, whatever their case, accents and punctuation, and blanks the
passages that were copied from another thread."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from paraph.hooks.erasure import ErasureHooks
from paraph.runs.queries import attachments, runs
from paraph.state.codec import TAG, displayed, to_json
from paraph.storage.database import Transaction

# Chinese and Japanese put no space between words, so each of their characters counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_ACCENTS = "\u0300-\u036f"
_WORD = re.compile(f"[{_UNSPACED}]|(?:[^\\W_{_UNSPACED}][{_ACCENTS}]*)+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_ESCAPE = re.compile(r"\\{1,8}(?:u([0-9a-fA-F]{4})|[nrt])")

ERASED = "[erased]"
PHRASE_LENGTH = 5
"""So many words in a row are taken for a copy. A shorter passage must be there whole."""

Phrase = tuple[str, ...]


class Word(NamedTuple):
    folded: str
    start: int
    end: int


def folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    return re.sub(f"[{_ACCENTS}]", "", unicodedata.normalize("NFKD", word).casefold())


def words(text: str) -> list[Word]:
    return [Word(folded(match[0]), *match.span()) for match in _WORD.finditer(text)]


def unescaped_words(text: str) -> list[Word]:
    """Return the words of text that may have JSON's escapes in it, as prompts and replies do."""
    starts: list[int] = []  # where each character of the unescaped text began
    after = 0
    for escape in _ESCAPE.finditer(text):
        starts += range(after, escape.start() + 1)
        after = escape.end()
    starts += range(after, len(text) + 1)
    return [Word(word, starts[start], starts[end]) for word, start, end in words(_unescaped(text))]


def wording(text: str) -> list[str]:
    """What `unescaped_words` finds, without their places, which take most of its time."""
    text = _unescaped(text)
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return [folded(word) for word in _WORD.findall(text)]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else " ", text)


def texts_in(content: bytes) -> Iterator[str]:
    """Each text of JSON, keys included. Anything else is one text, unless it is binary."""
    try:
        return strings(json.loads(content))
    except (ValueError, RecursionError):
        return iter([] if b"\0" in content else [content.decode(errors="replace")])


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings(value.get("value") if TAG in value else [*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)


def documents_of(tx: Transaction, hooks: ErasureHooks, run: runs.RunRow) -> Sequence[str]:
    """Return the digests of the attachments that the run's workflow counts as its documents."""
    if not (attached := sorted(attachments.of_run(tx, run.id))):
        return []
    return hooks.documents(displayed(json.loads(runs.input_of(tx, run.id) or "{}")), attached)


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
