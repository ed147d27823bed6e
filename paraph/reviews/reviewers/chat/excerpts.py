"""A document's passages as a model is shown them, and the account of which it saw."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from paraph.models import count_tokens, escaped
from paraph.models.messages import Request
from paraph.reviews.documents.types import Document
from paraph.reviews.reviewers.base import text_of
from paraph.reviews.reviewers.chat.prompts import clipped
from paraph.reviews.reviewers.features import features_of
from paraph.state.text import one_line

_NUMBERED = re.compile(r"^\[(\d{1,9})\] .*$", re.MULTILINE)
_GAP = "…"


class _ShownPassage(NamedTuple):
    text: str
    tokens: int
    characters: int
    """How many of the passage's characters it holds."""


class Excerpts:
    """A document's passages, numbered by index. One longer than `longest` tokens is cut."""

    def __init__(self, document: Document, longest: int) -> None:
        self.document, self.features = document, features_of(document)
        self.texts = [document.text[each.start : each.end] for each in document.passages]
        self._longest = longest
        self._lines: dict[int, _ShownPassage] = {}

    def fitting(self, wanted: Iterable[int], room: int) -> list[int]:
        """Return the first of `wanted` that fit in `room` tokens, each with its list's lead-in."""
        chosen: dict[int, None] = {}
        for index in wanted:
            pair = (self.features.lead_ins[index], index)
            new = [each for each in pair if each is not None and each not in chosen]
            room -= sum(self.line(each).tokens for each in new)
            if room < 0 and chosen:
                break
            chosen |= dict.fromkeys(new)
        return list(chosen)

    def listed(self, indexes: Iterable[int]) -> str:
        """List the passages in the document's order, with the gaps marked."""
        lines, last = [], -1
        for index in sorted(set(indexes)):
            lines += [_GAP] * (index > last + 1) + [self.line(index).text]
            last = index
        return "\n".join(lines + [_GAP] * (last + 1 < len(self.texts)))

    def line(self, index: int) -> _ShownPassage:
        if index not in self._lines:
            whole, clause = self.texts[index], self.document.passages[index].clause
            words = " ".join(whole.split())
            shown = clipped(words, self._longest)
            label = ""
            if clause and not words.startswith(clause):
                label = f"(clause {clipped(clause, 12)}) "
            text = escaped(f"[{index}] {label}{shown}")
            characters = round(len(whole) * min(1, len(shown) / max(1, len(words))))
            self._lines[index] = _ShownPassage(text, count_tokens(text) + 3, characters)
        return self._lines[index]


def whole_text(document: Document) -> dict[str, str]:
    """Return all of a document's passages, numbered and uncut, as the data that opens a prompt.

    A passage needs no label with its clause here, as every heading and number is in the text.
    """
    texts = (text_of(document, index) for index in range(len(document.passages)))
    lines = (f"[{index}] {one_line(text, len(text) + 1)}" for index, text in enumerate(texts))
    return {"document": introduced(document), "passages": "\n".join(lines)}


def introduced(document: Document) -> str:
    return f"{clipped(document.name, 40)}. All of its passages follow."


class SeenPassages:
    """The passages that one consultation was shown.

    They are read off the prompts as sent, since a tool's result may be cut to fit.
    """

    def __init__(self, excerpts: Excerpts) -> None:
        self._excerpts = excerpts
        self.shown: set[int] = set()

    def watch(self, request: Request) -> None:
        ours = (message for message in request.messages if message.role in ("user", "tool"))
        for line in (line for message in ours for line in _NUMBERED.finditer(message.text)):
            index = int(line[1])
            if index < len(self._excerpts.texts) and line[0] == self._excerpts.line(index).text:
                self.shown.add(index)

    @property
    def share(self) -> float:
        """The share of the text that was shown. It is rounded down, so that 1 means all."""
        seen = sum(self._excerpts.line(index).characters for index in self.shown)
        return math.floor(1000 * seen / sum(map(len, self._excerpts.texts))) / 1000
