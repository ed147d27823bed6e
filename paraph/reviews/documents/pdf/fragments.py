"""A page's text as fragments: runs of words on one line, with where they stand."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium


@dataclass(slots=True)
class Fragment:
    """Words on one line. Coordinates are points on the page turned upright; y grows downward."""

    text: str
    left: float
    right: float
    y: float
    size: float
    order: int
    """The fragment's place in the order in which the file draws its text."""
    gaps: tuple[tuple[float, float], ...] = ()
    """Where each space starts and ends, if that is known. Forms and tables are split at these."""
    skipped: float = 0
    """The height of the struck or covered lines just above it."""


class PageText(NamedTuple):
    fragments: list[Fragment]
    slanted: str
    """Text that runs another way than the rest: watermarks, and stamps in the margin."""
    top: float
    height: float
    upright: bool
    """The coordinates did not have to be turned."""
    unmapped: int
    """How many characters stand for no letter."""
    angle: int = 0
    """The degrees by which `turn` took the page's coordinates to those of the fragments."""
    left: float = 0
    width: float = 0
    """Zero if it is not known."""
    rules: tuple[tuple[float, float, float, float], ...] = ()
    """The left, top, right and bottom of each level or upright line, on a page with a form."""

    def is_garbled(self) -> bool:
        """Whether the page is set in a font that does not say which letters its shapes are."""
        return self.unmapped > max(20, sum(len(f.text) for f in self.fragments) / 2)


def characters_of(textpage: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indices, which its bulk call does not always give."""
    count = textpage.count_chars()
    text: str = textpage.get_text_range() if count > 0 else ""
    if len(text) == count:
        return text
    codes = (pdfium.FPDFText_GetUnicode(textpage.raw, index) for index in range(count))
    return "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)


def turn(x: float, y: float, angle: int) -> tuple[float, float]:
    """Take a point on the page to where text at this angle is level. A second turn undoes it."""
    if angle == 0:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos
