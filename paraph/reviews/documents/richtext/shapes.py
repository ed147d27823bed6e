"""Which paragraphs a drawn shape may cover, strike or tick.

Nothing here lays a page out. The estimate takes the type to be small and the lines to be long, so
it errs toward too many paragraphs.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.reasons import (
    OVER_TEXT,
    UNREAD_MARK,
)

_LINE_POINTS, _LINE_CHARACTERS = 11, 120
_PAGE_POINTS = 720
_SMALLEST_MARK, _LARGEST_MARK = 4, 26


@dataclass(frozen=True)
class Shape:
    """Lengths are in points."""

    width: float
    height: float
    top: float | None = 0
    """How far it is below the top of the paragraph that anchors it. None if the page places it."""
    over_text: bool = False
    """It floats, and the text does not flow around it."""
    page: int = 1
    """A shape that belongs to a numbered page is anchored before all the text."""

    @property
    def is_mark(self) -> bool:
        return all(_SMALLEST_MARK <= side <= _LARGEST_MARK for side in (self.width, self.height))

    @property
    def is_logo_sized(self) -> bool:
        return 0 < self.width <= 216 and 0 < self.height <= 144


class Column:
    """The body's paragraphs from top to bottom, empty ones too, and the shapes among them."""

    def __init__(self) -> None:
        self._blocks: list[tuple[list[str], float]] = []
        self._shapes: list[tuple[int, Shape]] = []

    def __len__(self) -> int:
        return len(self._blocks)

    def add(self, texts: list[str]) -> None:
        lines = sum(1 + len(text) // _LINE_CHARACTERS for text in texts)
        self._blocks.append((texts, max(lines, 1) * _LINE_POINTS))

    def anchor(self, shape: Shape) -> None:
        """The shape belongs to the paragraph that is added next."""
        if shape.over_text or shape.is_mark:
            self._shapes.append((len(self), shape))

    def join_row(self, start: int) -> None:
        """The paragraphs since `start` are a table's row, and so stand side by side."""
        cells = self._blocks[start:]
        height = max((height for _, height in cells), default=_LINE_POINTS)
        self._blocks[start:] = [([text for texts, _ in cells for text in texts], height)]
        for index in reversed(range(len(self._shapes))):
            if self._shapes[index][0] <= start:
                break
            self._shapes[index] = (start, self._shapes[index][1])

    def misgivings(self) -> Iterator[Misgiving]:
        for index, shape in dict.fromkeys(self._shapes):
            texts = [text for each in self._reached(index, shape) for text in self._blocks[each][0]]
            yield from about(texts, UNREAD_MARK if shape.is_mark else OVER_TEXT)

    def _reached(self, anchor: int, shape: Shape) -> Iterator[int]:
        above = _PAGE_POINTS if shape.top is None else -shape.top
        below = _PAGE_POINTS * shape.page if shape.top is None else shape.top + shape.height
        for index in range(anchor, len(self)):
            yield index
            if (below := below - self._blocks[index][1]) < 0:
                break
        for index in reversed(range(anchor)):
            if above <= _LINE_POINTS / 3:
                break
            above -= self._blocks[index][1]
            yield index


def about(texts: list[str], reason: str) -> list[Misgiving]:
    """A misgiving is found again by its letters, so a bare mark or "Yes" cannot carry one."""
    return [Misgiving(reason, text) for text in texts if sum(map(str.isalnum, text)) > 3]
