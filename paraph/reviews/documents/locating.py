"""Find a reader's recognised lines and misgivings in the final text.

Joining lines changes spaces and hyphens, so words are matched by their letters and digits alone.
"""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from paraph.reviews.documents.extraction import Extraction, Misgiving, RecognisedLine
from paraph.reviews.documents.passages import Span

_RUN = re.compile(r"[^\W_]+")
_MOST_MATCHES = 200


def letters_of(text: str) -> str:
    return "".join(_RUN.findall(text))


class Letters:
    """A text's letters and digits, each with its offset in the text."""

    def __init__(self, text: str) -> None:
        self.letters = letters_of(text)
        self.offsets = array("i")
        for run in _RUN.finditer(text):
            self.offsets.extend(range(*run.span()))

    def matches(self, letters: str, within: Span) -> Iterator[int]:
        """Yield each index into `self.letters` at which these letters start."""
        at, stop = (bisect_left(self.offsets, offset) for offset in within)
        while letters and (at := self.letters.find(letters, at, stop)) >= 0:
            yield at
            at += len(letters)

    def span(self, at: int, length: int) -> Span:
        return self.offsets[at], self.offsets[at + length - 1] + 1


def locate(extraction: Extraction, text: str, page_ends: list[int]) -> dict[str, Any]:
    """Return the `recognised` and `unsure` fields of a Document, if it has any."""
    if not (extraction.recognised or extraction.misgivings):
        return {}
    locator = _Locator(text, page_ends)
    recognised, unsure = [], []
    # Long lines go first, so that a short one is not matched inside them.
    for whole in sorted(extraction.recognised, key=lambda line: -len(line.text)):
        if not (placed := locator.place(whole)):
            continue  # It was a page number or a running header, and is not in the text.
        line, at = placed
        start, end = locator.letters.span(at, len(letters_of(line.text)))
        recognised.append({"start": start, "end": end, "page": line.page, "corners": line.corners})
        unsure += [(*span, "") for span in locator.doubtful_words(line, at)]
    for misgiving in dict.fromkeys(extraction.misgivings):
        unsure += [(*span, misgiving.reason) for span in locator.spans_of(misgiving)]
    return {
        "recognised": sorted(recognised, key=lambda each: each["start"]),
        "unsure": [{"start": a, "end": b, "reason": why} for a, b, why in sorted(set(unsure))],
    }


def _with_and_without_number(line: RecognisedLine) -> Iterator[RecognisedLine]:
    """A line number that OCR read as the line's first or last word is not in the text."""
    yield line
    words = line.text.split()
    if len(words) > 1 and words[0].isdigit():
        doubtful = tuple(index - 1 for index in line.doubtful)
        yield replace(line, text=" ".join(words[1:]), doubtful=doubtful)
    if len(words) > 1 and words[-1].isdigit():
        yield replace(line, text=" ".join(words[:-1]))


class _Locator:
    def __init__(self, text: str, page_ends: list[int]) -> None:
        self.letters = Letters(text)
        self._text, self._page_ends = text, page_ends
        self._claimed = bytearray(len(self.letters.letters))

    def place(self, whole: RecognisedLine) -> tuple[RecognisedLine, int] | None:
        """Return as much of a line as the text has, and the index of its first letter."""
        for line in _with_and_without_number(whole):
            if (at := self._claim(line)) is not None:
                return line, at
        return None

    def _claim(self, line: RecognisedLine) -> int | None:
        """Return the first place of a line's letters that no other line has taken."""
        letters = letters_of(line.text)
        for at in self.letters.matches(letters, self._page(line.page)):
            if self._claimed.find(1, at, at + len(letters)) < 0 and self._is_whole(at, letters):
                self._claimed[at : at + len(letters)] = b"\1" * len(letters)
                return at
        return None

    def doubtful_words(self, line: RecognisedLine, at: int) -> Iterator[Span]:
        """A doubtful sign, which has no letters, is given with the letter on each side of it."""
        for index, word in enumerate(line.text.split()):
            length = len(letters_of(word))
            if index in line.doubtful:
                first = at if length else max(at - 1, 0)
                yield self.letters.span(first, length or min(2, len(self._claimed) - first))
            at += length

    def spans_of(self, misgiving: Misgiving) -> list[Span]:
        """Words that cannot be found must not lose their doubt, so it then covers more."""
        letters, page = letters_of(misgiving.text), self._page(misgiving.page)
        found = [at for at in self.letters.matches(letters, page) if self._is_whole(at, letters)]
        if 0 < len(found) <= _MOST_MATCHES:
            return [self.letters.span(at, len(letters)) for at in found]
        return [page if misgiving.page and page[0] < page[1] else (0, 0)]

    def _is_whole(self, at: int, letters: str) -> bool:
        """Whether a match is not just part of a longer word. A line may break inside a word."""
        start, end = self.letters.span(at, len(letters))
        touches = self._text[start - 1 : start].isalnum() or self._text[end : end + 1].isalnum()
        return len(letters) > 8 or not touches

    def _page(self, page: int | None) -> Span:
        if page is None:
            return 0, len(self._text)
        bounds = [0, *self._page_ends, len(self._text)]
        return (bounds[page - 1], bounds[page]) if page < len(bounds) else (0, 0)
