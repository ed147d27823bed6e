"""A paragraph with its boxes and cells, and the stretches that are found in it."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from paraph.reviews.documents.forms.boxes import Box
from paraph.reviews.documents.passages import MARKER

State = Literal["unticked", "unanswered", "unclear", "no", "answer"]

BAR = " | "
"""This stands between the cells of a table's row."""
REACH = 20
"""How many lines away a box, an answer or an instruction may still apply."""
ANNOUNCES = re.compile(r"(?i)\b(?:following|below|follows)\b")

_HEADED = re.compile(r"(?P<heading>[^:]{1,80}): (?P<value>.+)")


class Found(NamedTuple):
    """The fields of an `Unchosen`."""

    start: int
    end: int
    state: State


class RowCell(NamedTuple):
    start: int
    text: str
    heading: str
    """Its column's heading, which `table_paragraphs` wrote before it, or ""."""
    value: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Line:
    """A paragraph. Its boxes and cells have offsets into its own text."""

    start: int
    text: str
    boxes: list[Box]

    def part(self, start: int, end: int, state: State) -> Found:
        """Return a stretch of this line, with offsets into the document."""
        return Found(self.start + start, self.start + end, state)

    def whole(self, state: State) -> Found:
        return self.part(0, len(self.text), state)

    @property
    def is_row(self) -> bool:
        return BAR in self.text

    @property
    def is_item(self) -> bool:
        """Whether this is an item of a list. A plain number more often opens a new clause."""
        marker = MARKER.match(self.text)
        return bool(marker and (marker["bracketed"] or marker["bullet"])) or self.text[0].islower()

    def cells(self) -> list[RowCell]:
        cells, start = [], 0
        for text in self.text.split(BAR):
            headed = _HEADED.fullmatch(text)
            heading, value = headed.groups() if headed else ("", text)
            cells.append(RowCell(start, text, heading, value))
            start += len(text) + len(BAR)
        return cells
