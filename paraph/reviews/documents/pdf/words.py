"""Read a page's words from PDFium, each with its place and the run that draws it."""

import math
import re
from collections.abc import Iterator
from ctypes import addressof, c_double
from dataclasses import dataclass, replace
from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.extraction import UNTICKED
from paraph.reviews.documents.pdf.drawing import Box, Run
from paraph.reviews.documents.pdf.fragments import characters_of, turn
from paraph.reviews.documents.symbols import symbol

LINE_END_HYPHENS = "\x02\ufffe"
"""PDFium marks a hyphen at the end of a line with one of these, and leaves out the line break."""
_WORD = re.compile(rf"[^\s{LINE_END_HYPHENS}]+[{LINE_END_HYPHENS}]?|[{LINE_END_HYPHENS}]")
_LATIN_SIGNS_OF_SYMBOL = "°±×÷¬®©µ·ƒ•…€"
_SHADOWED_BOXES = "❏❐❑❒"


@dataclass(slots=True, eq=False)
class Word:
    """A word, or a part of one. Coordinates are turned so that it is level; y grows downward."""

    text: str
    left: float
    right: float
    y: float
    size: float
    angle: int
    run: Run
    layer: "TextLayer"
    index: int
    order: int
    touching: bool = False
    """No space stands between it and the word before."""
    omitted: str = ""
    """HIDDEN, COVERED or STRUCK, if it is not in force."""
    doubt: str = ""
    """The reason for a misgiving about its line."""

    @property
    def core(self) -> Box:
        """Where its small letters stand."""
        return self.left, self.y - 0.55 * self.size, self.right, self.y - 0.05 * self.size

    def letters(self) -> list["Word"]:
        return self.layer.letters(self) if len(self.text) > 1 else [self]


def turn_box(box: Box, angle: int) -> Box:
    if angle == 0:
        return box[0], -box[3], box[2], -box[1]
    xs, ys = zip(*(turn(x, y, angle) for x in box[::2] for y in box[1::2]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def on_one_line(one: Word, other: Word) -> bool:
    return one.angle == other.angle and abs(one.y - other.y) < 0.5 * max(one.size, other.size)


def spelled(words: list[Word]) -> str:
    return "".join(word.text if word.touching else f" {word.text}" for word in words).strip()


def insert(words: list[Word], at: int, new: list[Word], joining: bool = True) -> None:
    """Insert words, and work out from the gaps whether they touch their new neighbours."""
    if not new:
        return
    while at < len(words) and words[at].omitted and _lies_under(words[at], new[-1]):
        at += 1
    for word in new:
        word.order = words[max(at - 1, 0)].order
    words[at:at] = new
    if not joining or any(word.omitted for word in new):
        return
    before = next(
        (w for w in reversed(words[max(at - 80, 0) : at]) if w.text and not w.omitted), None
    )
    new[0].touching = bool(before and _touches(before, new[0]))
    for word in words[at + len(new) : at + len(new) + 80]:
        if word.text and not word.omitted:
            # Typed words that run up to the next word do not become a part of it.
            stood_apart = bool(words[max(at - 1, 0)].omitted) and not word.touching
            word.touching = _touches(new[-1], word) and not stood_apart
            break


def _lies_under(word: Word, last: Word) -> bool:
    return on_one_line(word, last) and word.left < last.right - 0.1 * last.size


def _touches(before: Word, word: Word) -> bool:
    gap = (word.left - before.right) / word.size
    return on_one_line(before, word) and (abs(gap) < 0.12 or word.text[0] in ".,;:)")


class TextLayer:
    """The text of the runs that are active when it is made."""

    def __init__(self, page: pypdfium2.PdfPage, runs: dict[int, Run]) -> None:
        self._textpage, self._runs = page.get_textpage(), runs
        self._raw = self._textpage.raw
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = c_double(), c_double()

    def close(self) -> None:
        self._textpage.close()

    def words(self, by_run: bool) -> list[Word]:
        """Each call to PDFium is slow, so a word is placed by its first and last letters only.

        It is cut where its runs meet if they may differ, and always with `by_run`.
        """
        words: list[Word] = []
        found = [(each[0], each.start()) for each in _WORD.finditer(characters_of(self._textpage))]
        runs = [self._run(start) for _, start in found]
        for (text, start), run, following in zip(found, runs, [*runs[1:], None], strict=False):
            # A run that goes on into the next word holds all of this one.
            last = run if following is run or len(text) == 1 else self._run(start + len(text) - 1)
            if (
                run
                and last
                and (last is run or (not by_run and self._is_plain(text, start, run, last)))
            ):
                words += self._placed(text, start, run, False)
            else:
                words += self._by_run(text, start)
        return words

    def letters(self, word: Word) -> list[Word]:
        letters = []
        for at, letter in enumerate(word.text, word.index):
            left, right = sorted((self._origin(at, word.angle)[0], self._right(at, word.angle)))
            touching = word.touching or at > word.index
            letters.append(
                replace(word, text=letter, left=left, right=right, index=at, touching=touching)
            )
        return letters if math.isfinite(sum(each.left + each.right for each in letters)) else [word]

    def ink_box(self, word: Word) -> Box:
        """The box of a word's first and last letters, in the page's own coordinates."""
        one = self._textpage.get_charbox(word.index)
        other = self._textpage.get_charbox(word.index + len(word.text) - 1)
        return (
            min(one[0], other[0]),
            min(one[1], other[1]),
            max(one[2], other[2]),
            max(one[3], other[3]),
        )

    def _run(self, index: int) -> Run | None:
        handle = pdfium.FPDFText_GetTextObject(self._raw, index)
        run = self._runs.get(addressof(handle.contents)) if handle else None
        if run and not run.size:
            matrix = self._matrix
            pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
            font_size = pdfium.FPDFText_GetFontSize(self._raw, index)
            if not math.isfinite(matrix.a + matrix.b + matrix.c + matrix.d + font_size):
                return None
            run.size = max(abs(font_size) * math.hypot(matrix.c, matrix.d), 1.0)
            degrees = math.degrees(math.atan2(matrix.b, matrix.a)) + (180 if font_size < 0 else 0)
            # Round to 15 degrees, so that the slightly crooked lines of a scan all count as level.
            run.angle = round(degrees / 15) * 15 % 360
        return run

    def _is_plain(self, text: str, start: int, first: Run, last: Run) -> bool:
        """Whether a word in several runs is plainly one word, with no sign or raised mark."""
        if not text.isalpha() or first.size != last.size or first.symbol_font or last.symbol_font:
            return False
        end = start + len(text) - 1
        return abs(self._origin(start, first.angle)[1] - self._origin(end, first.angle)[1]) < 1

    def _by_run(self, text: str, start: int) -> Iterator[Word]:
        for run, group in groupby(range(start, start + len(text)), self._run):
            indices = list(group)
            if run:
                part = text[indices[0] - start : indices[-1] - start + 1]
                yield from self._placed(part, indices[0], run, indices[0] > start)

    def _placed(self, text: str, index: int, run: Run, touching: bool) -> list[Word]:
        """The word; letter by letter if it is written downward."""
        angle, last = run.angle, index + len(text) - 1
        left, y = self._origin(index, angle)
        right = self._right(last, angle)
        if not math.isfinite(left + y + right):
            return []
        tall = run.box[3] - run.box[1] > 1.6 * run.size or angle
        if tall and last > index and abs(self._origin(last, angle)[1] - y) > 0.8 * run.size:
            return [
                word
                for at, letter in enumerate(text, index)
                for word in self._placed(letter, at, run, touching or at > index)
            ]
        if run.symbol_font:
            text = "".join(self._sign(c, at, run.symbol_font) for at, c in enumerate(text, index))
            mode = pdfium.FPDFTextObj_GetTextRenderMode(run.handle)
            if mode == pdfium.FPDF_TEXTRENDERMODE_STROKE:  # Only the sign's outline is drawn.
                text = text.replace("■", UNTICKED).replace("●", "○")
        if left > right:
            left, right = right, left
        return [Word(text, left, right, y, run.size, angle, run, self, index, index, touching)]

    def _sign(self, character: str, index: int, font: str) -> str:
        """A file gives a symbol font's character as its sign, as its code, or as a letter."""
        if character in _SHADOWED_BOXES:
            return UNTICKED
        code = ord(character)
        if code < 0xF000 and pdfium.FPDFText_HasUnicodeMapError(self._raw, index) != 1:
            is_greek = symbol(font, ord("a")) == "α"
            if character == "•" or (is_greek and character in _LATIN_SIGNS_OF_SYMBOL):
                return character
            if character == "¤":
                return "\uf0a4"  # PDFium may have read 0xA8, the empty box, as this filled one.
            code = (character.encode("cp1252", "ignore") or b"\0")[0]
        return symbol(font, code) or character

    def _origin(self, index: int, angle: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._raw, index, self._x, self._y)
        return turn(self._x.value, self._y.value, angle)

    def _right(self, index: int, angle: int) -> float:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._raw, index, box)
        if angle == 0:
            return float(box.right)
        return max(turn(box.left, box.bottom, angle)[0], turn(box.right, box.top, angle)[0])
