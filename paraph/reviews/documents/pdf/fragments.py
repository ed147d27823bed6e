"""A page's text as fragments: runs of words on one line, with where they stand."""

import math
import re
from collections import Counter
from ctypes import c_double, c_uint
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.flow import clean_line

# PDFium marks a hyphen at the end of a line with one of these, and leaves out the line break.
_LINE_END_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?|[{_LINE_END_HYPHENS}]")
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_AS_HYPHEN = str.maketrans(_LINE_END_HYPHENS, "--")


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
    hidden: str = ""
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


def read_fragments(page: pypdfium2.PdfPage) -> PageText:
    textpage = page.get_textpage()
    by_angle: dict[int, list[Fragment]] = {}
    letters: Counter[int] = Counter()
    measurer = _WordMeasurer(textpage)
    characters = characters_of(textpage)
    unseen, hidden = _HiddenWords(page, textpage), []
    for word in _WORD.finditer(characters):
        if unseen.hides(word.start(), word.end() - 1):
            hidden.append(word[0])
            continue
        for angle, piece in measurer.measure(word[0], word.start()):
            letters[angle] += len(piece.text)
            fragments = by_angle.setdefault(angle, [])
            if fragments and _adjoins(last := fragments[-1], piece):
                touching = piece.order != word.start()
                last.text += piece.text if touching else f" {piece.text}"
                # A fragment that began with a bullet or a mark takes its line from the first word.
                if len(last.text) < 2 * len(piece.text) + 1:
                    last.y, last.size = piece.y, piece.size
                last.gaps += () if touching else ((last.right, piece.left),)
                last.right = piece.right
            else:
                fragments.append(piece)
    textpage.close()
    upright = letters.most_common(1)[0][0] if letters else 0
    for fragments in by_angle.values():
        for fragment in fragments:
            whole = fragment.text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            fragment.text = clean_line(whole.translate(_AS_HYPHEN))
    body = [fragment for fragment in by_angle.pop(upright, []) if fragment.text]
    slanted = " ".join(f.text for fragments in by_angle.values() for f in fragments if f.text)
    left, bottom, right, top = page.get_bbox()
    edges = [turn(x, y, upright)[1] for x in (left, right) for y in (bottom, top)]
    height = max(max(edges) - min(edges), 1)
    unmapped = len(_UNMAPPED.findall(characters))
    sides = [turn(x, y, upright)[0] for x in (left, right) for y in (bottom, top)]
    text = PageText(body, slanted, min(edges), height, upright == 0, unmapped, " ".join(hidden))
    return text._replace(angle=upright, left=min(sides), width=max(sides) - min(sides))


def characters_of(textpage: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indices, which its bulk call does not always give."""
    count = textpage.count_chars()
    text: str = textpage.get_text_range() if count > 0 else ""
    if len(text) == count:
        return text
    codes = (pdfium.FPDFText_GetUnicode(textpage.raw, index) for index in range(count))
    return "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)


def turn(x: float, y: float, angle: int) -> tuple[float, float]:
    if angle == 0:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def _adjoins(last: Fragment, word: Fragment) -> bool:
    size = max(last.size, word.size)
    return abs(word.y - last.y) < 0.5 * size and -0.5 * size < word.left - last.right < 0.9 * size


class _WordMeasurer:
    """Places a word by its first and last letters only, since each call to PDFium is slow."""

    def __init__(self, textpage: pypdfium2.PdfTextPage) -> None:
        self._page = textpage.raw
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = c_double(), c_double()

    def measure(self, word: str, index: int) -> list[tuple[int, Fragment]]:
        """The word with its angle; letter by letter if it is not all on one line."""
        matrix, box, last = self._matrix, self._box, index + len(word) - 1
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        pdfium.FPDFText_GetLooseCharBox(self._page, last, box)
        font_size = pdfium.FPDFText_GetFontSize(self._page, index)
        if not math.isfinite(matrix.a + matrix.b + matrix.c + matrix.d + font_size):
            return []
        size = max(abs(font_size) * math.hypot(matrix.c, matrix.d), 1.0)
        degrees = math.degrees(math.atan2(matrix.b, matrix.a)) + (180 if font_size < 0 else 0)
        # Round to 15 degrees, so that the slightly crooked lines of a scan all count as level.
        angle = round(degrees / 15) * 15 % 360
        left, y = self._origin(index, angle)
        right = max(turn(box.left, box.bottom, angle)[0], turn(box.right, box.top, angle)[0])
        if not math.isfinite(left + y + right):
            return []
        if last > index and abs(self._origin(last, angle)[1] - y) > 0.8 * size:
            return [piece for at, c in enumerate(word, index) for piece in self.measure(c, at)]
        return [(angle, Fragment(word, min(left, right), max(left, right), y, size, index))]

    def _origin(self, index: int, angle: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        return turn(self._x.value, self._y.value, angle)


class _HiddenWords:
    """Finds words that a PDF holds and does not show: white on white, or unpainted."""

    def __init__(self, page: pypdfium2.PdfPage, textpage: pypdfium2.PdfTextPage) -> None:
        self._page, self._text = page, textpage
        self._colour = [c_uint() for _ in "rgba"]

    def hides(self, first: int, last: int) -> bool:
        """Whether the word between these character indices cannot be seen."""
        text = self._text.raw
        mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text, first))
        if not pdfium.FPDFText_GetFillColor(text, first, *self._colour):
            return False
        red, green, blue, alpha = (channel.value for channel in self._colour)
        filled = mode == pdfium.FPDF_TEXTRENDERMODE_FILL
        if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and alpha == 0):
            return True  # This includes what another program recognised, since a scan is read anew.
        return filled and min(red, green, blue) >= 250 and self._is_on_white(first, last)

    @cached_property
    def _bitmap(self) -> pypdfium2.PdfBitmap:
        return self._page.render(scale=900 / max(*self._page.get_size(), 1), grayscale=True)

    def _is_on_white(self, first: int, last: int) -> bool:
        """Whether the rendered page is white around a word. White letters on a dark bar show."""
        bitmap = self._bitmap
        to_bitmap = bitmap.get_posconv(self._page).to_bitmap
        left, bottom, _, _ = self._text.get_charbox(first, loose=True)
        _, _, right, top = self._text.get_charbox(last, loose=True)
        (x0, y0), (x1, y1) = to_bitmap(left, bottom), to_bitmap(right, top)
        columns = range(max(min(x0, x1), 0), min(max(x0, x1), bitmap.width))
        rows = range(max(min(y0, y1), 0), min(max(y0, y1), bitmap.height))
        pixels = [bitmap.buffer[y * bitmap.stride + x] for y in rows for x in columns]
        return sum(grey < 235 for grey in pixels) <= len(pixels) / 3
