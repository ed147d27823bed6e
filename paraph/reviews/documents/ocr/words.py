"""What Tesseract reads from a picture. Coordinates are pixels, and y grows downward."""

from dataclasses import dataclass, replace
from typing import NamedTuple


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


@dataclass(frozen=True)
class Word:
    text: str
    box: Box
    line: int
    """Words of one line of print share this number."""
    confidence: float
    """From 0 to 100. A word below SURE is doubtful."""
    baseline: float
    """The y of the line's baseline at the middle of the word."""
    size: float
    """The height of the line's type, from its descenders to its ascenders."""
    glyphs: tuple[Box, ...] = ()
    """One box for each character of `text`, or none. Their left and right edges are rough."""

    def doubted(self) -> "Word":
        return replace(self, confidence=min(self.confidence, DOUBTED))


SURE = 80
DOUBTED = 60
"""The confidence of a word that is plainly print, but that a check finds fault with."""
