"""Find the words that a page holds and does not show.

Boxes and colours pick out the few runs that may not show. Rendering then decides, so opacity,
blend modes, masks, clips and layers need no rules of their own.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.extraction import COVERED, HIDDEN
from paraph.reviews.documents.pdf.drawing import (
    Box,
    Colour,
    Drawing,
    Grid,
    Run,
    Shape,
    area,
    centre,
    common,
    holds,
    least_side,
)
from paraph.reviews.documents.pdf.rendering import Ink, Rendering, only
from paraph.reviews.documents.pdf.words import TextLayer, Word, insert, on_one_line, turn_box

_WHITE = (255, 255, 255, 255)
_THICK = 3
"""A shape with no side this long, in points, is a line and covers nothing."""
_TINY = 1 / 300
"""Type below this share of the page's long side cannot be read. It is 2.6 points on a letter."""
_MOST_LAYERS = 4
_BUILT_IN = ("Symbol", "ZapfDingbats")
_FAR = 50_000

_PART_COVERED = "A shape covers a part of a word here. Check the word on the page."
_PASTED_OVER = (
    "Words here are covered by a picture or a drawing, which may say something else. "
    "Check them on the page."
)


class Visibility:
    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing, rendering: Rendering) -> None:
        self._page, self._drawing, self._rendering = page, drawing, rendering
        self._bounds: Box = page.get_bbox()
        self._tiny = _TINY * max(page.get_size())
        self._layers: list[TextLayer] = []
        self._covers: dict[Run, list[Shape]] = {}
        self._suspects: set[Run] = set()
        self._unseen: set[Run] = set()
        self._find_suspects()

    def words(self) -> list[Word]:
        """Return all the page's words. Those that do not show are marked as omitted."""
        words: list[Word] = []
        below: set[Run] = set()
        for runs in self._runs_by_layer():
            with only(self._drawing, runs), _moved_away(below):
                self._layers.append(layer := TextLayer(self._page, self._drawing.runs))
            found = self._judged(layer.words(bool(self._suspects or self._unseen)), runs)
            words = _merged(words, found) if words else found
            below |= runs
        if self._covers:
            self._doubt_unclear_covers(words)
        return words

    def close(self) -> None:
        for layer in self._layers:
            layer.close()

    def _find_suspects(self) -> None:
        solid = [shape for shape in self._drawing.shapes if _is_solid(shape)]
        grid: Grid[Shape] = Grid(self._bounds)
        for shape in solid:
            grid.add(shape.box, shape)
        tones = {shape.fill or shape.stroke for shape in solid if shape.is_path}
        last = solid[-1].order if solid else -1
        faint: dict[Colour, tuple[bool, bool]] = {}
        for run in self._drawing.runs.values():
            if run.colour not in faint:
                on_paper = _are_alike(run.colour, _WHITE) or run.colour[3] < 60
                faint[run.colour] = on_paper, any(_are_alike(run.colour, t) for t in tones if t)
            on_paper, on_shape = faint[run.colour]
            near = []
            if run.order < last or on_shape or self._drawing.pictures:
                near = [s for s in grid.touching(run.box) if _overlaps(s.box, run.box)]
            if covers := [shape for shape in near if shape.order > run.order]:
                self._covers[run] = covers
            if not run.painted:
                self._unseen.add(run)  # This includes a scan's text layer, since OCR reads it anew.
            elif covers or run.optional or on_paper or any(self._hides(s, run) for s in near):
                self._suspects.add(run)

    def _hides(self, background: Shape, run: Run) -> bool:
        """Whether a run may have the colour of a shape behind it."""
        if colour := background.fill or background.stroke:
            return _are_alike(colour, run.colour)
        return not self._is_sheet(background)

    def _is_sheet(self, shape: Shape) -> bool:
        """Whether a shape is a picture as large as a scan or a letterhead."""
        return not shape.is_path and area(common(shape.box, self._bounds)) > area(self._bounds) / 2

    def _runs_by_layer(self) -> list[set[Run]]:
        """Part runs that lie on each other. PDFium would mix their letters, and drop some."""
        runs = self._drawing.runs.values()
        if not self._suspects:
            return [set(runs)]
        layers: list[set[Run]] = [set() for _ in range(_MOST_LAYERS)]
        grid: Grid[tuple[Run, int]] = Grid(self._bounds)
        for run in runs:
            under = (
                depth + 1
                for other, depth in grid.touching(run.box)
                if (run in self._suspects or other in self._suspects) and self._lies_on(run, other)
            )
            depth = min(max(under, default=0), _MOST_LAYERS - 1)
            layers[depth].add(run)
            if depth < _MOST_LAYERS - 1:
                grid.add(run.box, (run, depth))
        return [layer for layer in layers if layer]

    def _lies_on(self, run: Run, other: Run) -> bool:
        sides = sorted((least_side(run.box), least_side(other.box)))
        is_typed_over = any(cover.order < run.order for cover in self._covers.get(other, ()))
        if not is_typed_over and sides[1] > 3 * sides[0]:
            return False
        least = (0.1 if is_typed_over else 0.5) * min(area(run.box), area(other.box))
        return area(common(run.box, other.box)) > least

    def _judged(self, words: list[Word], runs: set[Run]) -> list[Word]:
        shown = {word.run for word in words} & self._suspects & runs
        covers = {shape for run in shown for shape in self._covers.get(run, ())}
        ink = Ink(self._rendering, shown, covers)
        under_scan = self._text_under_scan(words) if self._covers else set()
        sheets = {angle: turn_box(self._bounds, angle) for angle in {w.angle for w in words}}
        judged = []
        for word in words:
            run, sheet = word.run, sheets[word.angle]
            on_page = sheet[0] < word.right and word.left < sheet[2]
            on_page = on_page and sheet[1] < word.y - 0.3 * word.size < sheet[3]
            if (
                run in self._unseen
                or not on_page
                or (word.size < self._tiny and self._is_tiny(word))
            ):
                word.omitted = HIDDEN
            elif run in shown and run in under_scan:
                if self._is_blanked(word):
                    word.omitted = COVERED
            elif run in shown:
                judged += self._by_ink(word, ink)
                continue
            judged.append(word)
        return judged

    def _is_tiny(self, word: Word) -> bool:
        """The size of a Type 3 font says little, so the run's own box must agree."""
        return word.run.painted and least_side(word.run.box) < self._tiny * 1.2

    def _text_under_scan(self, words: list[Word]) -> set[Run]:
        """Some OCR programs paint their text, and lay the scan over it."""
        under = [w for w in words if any(map(self._is_sheet, self._covers.get(w.run, ())))]
        sample = under[:: len(under) // 40 + 1]
        inked = sum(not self._rendering.is_flat(turn_box(w.core, w.angle)) for w in sample)
        is_layer = len(under) > 0.8 * len(words) and inked > 0.8 * len(sample)
        return {word.run for word in under} if is_layer else set()

    def _is_blanked(self, word: Word) -> bool:
        """Whether a shape hides the print on a scan that a word of its text layer stands for."""
        core = turn_box(word.core, word.angle)
        covers = self._covers.get(word.run, ())
        over = any(holds(s.box, *centre(core)) and not self._is_sheet(s) for s in covers)
        left, top, right, bottom = word.core
        inner = left + 0.2 * (right - left), top, right - 0.2 * (right - left), bottom
        return over and self._rendering.is_flat(turn_box(inner, word.angle))

    def _by_ink(self, word: Word, ink: Ink) -> list[Word]:
        """The word, or its letters if only some of them show."""
        box = turn_box(word.core, word.angle)
        covered = any(area(common(s.box, box)) for s in self._covers.get(word.run, ()))
        may_lack_font = word.run.symbol_font not in ("", *_BUILT_IN) and not word.run.has_own_font()
        if may_lack_font and not covered:
            return [word]
        letters = word.letters()
        if covered:
            unseen = [letter for letter in letters if not ink.shows_through(letter)]
        elif ink.shows(letters[0]) and ink.shows(letters[-1]):
            return [word]
        else:
            unseen = [letter for letter in letters if not ink.shows(letter)]
        parts = letters if 0 < len(unseen) < len(letters) else [word]
        for part in unseen if len(unseen) < len(letters) else parts:
            part.omitted = COVERED if covered else HIDDEN
        return parts

    def _doubt_unclear_covers(self, words: list[Word]) -> None:
        shown: Grid[Word] = Grid(self._bounds)
        for word in words:
            if not word.omitted:
                shown.add(turn_box(word.core, word.angle), word)
        for before, word, after in _with_neighbours(words):
            box = turn_box(word.core, word.angle)
            if word.omitted != COVERED or any(
                w.run.order > word.run.order for w in shown.touching(box)
            ):
                continue
            joined = [before] * word.touching + [after] * after.touching
            if word.text.isalnum() and any(
                w.run is word.run and not w.omitted and w.text.isalnum() for w in joined
            ):
                word.doubt = _PART_COVERED
            elif any(not s.is_path for s in self._covers[word.run]):
                word.doubt = "" if self._rendering.is_flat(box) else _PASTED_OVER


@contextmanager
def _moved_away(runs: set[Run]) -> Iterator[None]:
    """PDFium skips text that repeats the text under it, even if that is switched off."""
    places = [(run.handle, pdfium.FS_MATRIX()) for run in runs]
    for handle, matrix in places:
        pdfium.FPDFPageObj_GetMatrix(handle, matrix)
        pdfium.FPDFPageObj_Transform(handle, 1, 0, 0, 1, _FAR, _FAR)
    try:
        yield
    finally:
        for handle, matrix in places:
            pdfium.FPDFPageObj_SetMatrix(handle, matrix)


def _with_neighbours(words: list[Word]) -> Iterator[tuple[Word, Word, Word]]:
    return zip(words[:1] + words, words, words[1:] + words[-1:], strict=False)


def _is_solid(shape: Shape) -> bool:
    filled = shape.fill is not None or not shape.is_path
    return shape.pen_width >= _THICK or (filled and least_side(shape.box) >= _THICK)


def _overlaps(shape: Box, run: Box) -> bool:
    return least_side(common(shape, run)) > min(1.5, 0.4 * least_side(run))


def _are_alike(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) < 24 for a, b in zip(one[:3], other[:3], strict=True))


def _merged(words: list[Word], upper: list[Word]) -> list[Word]:
    """Put the words of an upper layer where they stand among the words below them."""
    lines: list[list[Word]] = []
    for word in upper:
        last = lines[-1][-1] if lines else None
        near = last and on_one_line(last, word) and -1 < (word.left - last.right) / word.size < 0.5
        if near:
            lines[-1].append(word)
        else:
            lines.append([word])
    for line in lines:
        at = _place(words, line)
        beside = [w for w in words[max(at - 40, 0) : at + 40] if not w.omitted]
        # Text that is drawn twice, to look bold or to cast a shadow, is read once.
        line = [word for word in line if not any(_repeats(word, other) for other in beside)]
        # An annotation's words may yet be moved, so they must not change their neighbours.
        insert(words, at, line, joining=bool(line) and line[0].run.annotation is None)
    return words


def _place(words: list[Word], line: list[Word]) -> int:
    first = line[0]

    def distance(index: int) -> float:
        word = words[index]
        across = max(word.left - first.left, first.left - word.right, 0)
        return across + 4 * abs(word.y - first.y) + 1000 * (word.angle != first.angle)

    at = min(range(len(words)), key=distance)
    nearest = words[at]
    # Text is seldom typed exactly on the line of the words that it replaces.
    replaces = nearest.omitted == COVERED and abs(nearest.y - first.y) < 0.8 * nearest.size
    beside = words[max(at - 30, 0) : at + 30]
    if replaces and any(not word.omitted and on_one_line(word, nearest) for word in beside):
        for word in line:
            word.y = nearest.y
    return at + (first.left > (nearest.left + nearest.right) / 2)


def _repeats(word: Word, other: Word) -> bool:
    return word.text == other.text and abs(word.left - other.left) + abs(word.y - other.y) < 2
