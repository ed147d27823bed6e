"""Find the words that are struck out, by a drawn line or by an annotation."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from paraph.reviews.documents.extraction import STRUCK, Point
from paraph.reviews.documents.pdf.drawing import (
    THIN,
    Box,
    Shape,
    around,
    centre,
    common,
    holds,
    least_side,
)
from paraph.reviews.documents.pdf.fragments import turn
from paraph.reviews.documents.pdf.rendering import Rendering
from paraph.reviews.documents.pdf.words import Word, turn_box

_WOBBLE = 0.15
"""The greatest slope of a line that still runs along the words."""
_PALE, _OPAQUE = 170, 100
"""Out of 255: a colour is pale above the first, and mostly see-through below the second."""
_DASH_GAP, _PIECE_GAP = 4.5, 2.2
"""The widest gap, in points, between the dashes of one path, and between the paths of one line."""
_PATTERN = (191, 191, 191, 255)
"""The colour that PDFium reports for a fill that is a pattern."""
_OVERLAYS = "\u0335\u0336"

_CROSSED = "A drawn mark crosses these words, and may strike them out. Check them on the page."
_OVERTYPED = "Other characters are typed over these words, and may cancel them. Check the page."
_UNCLEAR = "A line strikes out words here, and it is not clear which. Check them on the page."


class Stroke(NamedTuple):
    """A line through points on the page turned upright."""

    points: list[Point]
    order: int
    by_hand: bool
    """An annotation draws it, so it is not a rule or a blank."""


class Strikes:
    """Marks words as struck, and cuts a word into letters where only some of them are."""

    def __init__(self, words: list[Word], angle: int, rendering: Rendering) -> None:
        self._all, self._angle, self._rendering = words, angle, rendering
        self._words = sorted((w for w in words if w.angle == angle), key=lambda w: w.y)
        self._ys = [word.y for word in self._words]
        self._tallest = max((word.size for word in self._words), default=0)
        self._parts: dict[Word, list[Word]] = {}

    def words(self) -> list[Word]:
        return [part for word in self._all for part in self._parts.get(word, (word,))]

    def strike_box(self, box: Box) -> list[Word]:
        """Strike the words in an annotation's box, and return them."""
        left, top, right, bottom = box
        hit = [w for w in self._near(box) if top <= w.y - 0.3 * w.size <= bottom]
        return [
            part for w in hit if self._strike(w, left, right) for part in self._parts.get(w, [w])
        ]

    def strike_drawn(self, shapes: list[Shape], by_hand: list[Stroke]) -> None:
        level: list[Stroke] = []
        for stroke in by_hand + [each for shape in shapes for each in self._strokes(shape)]:
            left, top, right, bottom = around(stroke.points)
            if bottom - top < 1 and right - left > 0.5:
                y = (top + bottom) / 2
                level.append(stroke._replace(points=[(left, y), (right, y)]))
            elif right - left > 1:
                self._strike_freehand(stroke)
        for stroke in _joined(level):
            self._strike_level(stroke)
        for shape in shapes:
            if shape.fill == _PATTERN:
                self._strike_patterned(turn_box(shape.box, self._angle))
            elif not shape.is_path:
                self._doubt_pictured(turn_box(shape.box, self._angle), shape.order)

    def _doubt_pictured(self, box: Box, order: int) -> None:
        """Some programs save a pen's stroke as a long, low picture that is clear around it."""
        width, height = box[2] - box[0], box[3] - box[1]
        near = self._near(box) if THIN < height < width / 5 else []
        under = [w for w in near if w.run.order < order and height < 2 * w.size and not w.omitted]
        under = [w for w in under if w.text.strip("_") and holds(box, *centre(w.core))]
        inked = sum(not self._rendering.is_flat(turn_box(w.core, self._angle)) for w in under)
        for word in under if 2 * inked > len(under) else ():
            word.doubt = _CROSSED

    def _strike_patterned(self, band: Box) -> None:
        """A browser draws a wavy line as a low band that is filled with a pattern."""
        left, top, right, bottom = band
        y = (top + bottom) / 2
        for word in self._near(band):
            is_through = bottom - top < 0.7 * word.size and 0.12 < (word.y - y) / word.size < 0.6
            inside = max(left, word.left), top + 0.5, min(right, word.right), bottom - 0.5
            if is_through and not self._rendering.is_flat(turn_box(inside, self._angle)):
                self._strike(word, left, right)

    def _near(self, box: Box) -> list[Word]:
        """The words that show, and whose small letters reach into a box."""
        start, stop = bisect_left(self._ys, box[1]), bisect_right(self._ys, box[3] + self._tallest)
        return [
            word
            for word in self._words[start:stop]
            if word.left < box[2] and box[0] < word.right and word.y - 0.65 * word.size < box[3]
            if word.omitted in ("", STRUCK)
        ]

    def _strokes(self, shape: Shape) -> Iterator[Stroke]:
        box, by_hand = turn_box(shape.box, self._angle), shape.context.annotation is not None
        colour = shape.stroke or shape.fill or (0, 0, 0, 255)
        if colour[3] < _OPAQUE or shape.pen_width > THIN or not self._near(box):
            return
        if not shape.is_path:
            # TeX and Ghostscript draw a rule as a picture of one pixel.
            parts = [_centre_line([box[:2], (box[2], box[1]), box[2:], (box[0], box[3])])]
        else:
            outlines = [[turn(*p, self._angle) for p in part] for part in shape.outlines()]
            parts = [_line_of(outline, shape, by_hand) for outline in outlines]
        is_pale = min(colour[:3]) > _PALE
        for points in filter(None, parts):
            # The outlines of a watermark are pale, and are never one level line.
            if not is_pale or (len(points) == 2 and abs(points[0][1] - points[1][1]) < 1):
                yield Stroke(points, shape.order, by_hand)

    def _strike_level(self, stroke: Stroke) -> None:
        (left, y), (right, _) = stroke.points
        # An underline stands lower than this, in font sizes above the baseline.
        lowest = 0.12 if stroke.by_hand else 0.17
        near = self._near((left, y, right, y))
        hit = [w for w in near if lowest <= (w.y - y) / w.size <= 0.6 and w.text.strip("_")]
        hit = [w for w in hit if w.run.annotation is None or w.run.order < stroke.order]
        if not any(letter.isalnum() or letter in "$€£%≤≥<>" for w in hit for letter in w.text):
            return
        if not stroke.by_hand and not self._shows(stroke, hit[0]):
            return
        span = min(right, max(w.right for w in hit)) - max(left, min(w.left for w in hit))
        # A strike ends with its words. A rule or a blank goes on, and a blank is drawn first.
        is_loose = right - left - span > max(2.5 * hit[0].size, 0.1 * span) and not stroke.by_hand
        if is_loose and all(word.run.order > stroke.order for word in hit):
            return
        for word in hit:
            if is_loose:
                word.doubt = _CROSSED
            else:
                self._strike(word, left, right)

    def _shows(self, stroke: Stroke, word: Word) -> bool:
        """A line may have the colour of its background, or lie under the box of a title."""
        (left, y), (right, _) = stroke.points
        left, right = max(left, word.left), min(right, word.right)
        inset, reach = (right - left) / 4, max(0.25 * word.size, 2.5)
        box = left + inset, y - reach, right - inset, y + reach
        return not self._rendering.is_flat(turn_box(box, self._angle))

    def _strike(self, word: Word, left: float, right: float) -> bool:
        """Strike the letters between two edges, and return whether there were any."""
        slack = 0.1 * word.size
        if left - slack <= word.left and word.right <= right + slack and word not in self._parts:
            word.omitted = STRUCK
            return True
        letters = self._parts.get(word) or word.letters()
        hit = [each for each in letters if left <= (each.left + each.right) / 2 <= right]
        if hit:
            self._parts[word] = letters
        for letter in hit:
            letter.omitted = STRUCK
        for one, other in pairwise(letters):
            if one.omitted != other.omitted and one.text.isalnum() and other.text.isalnum():
                # A program ends its line exactly between two letters, and a hand does not.
                missed = min(abs(other.left - edge) for edge in (left, right)) > 0.6 * slack
                one.doubt = _UNCLEAR if missed else one.doubt
        return bool(hit)

    def _strike_freehand(self, stroke: Stroke) -> None:
        """A line along the words strikes them. A cross or a scribble puts them in doubt."""
        box = left, top, right, bottom = around(stroke.points)
        near = [w for w in self._near(box) if w.text.strip("xX") and any(map(str.isalnum, w.text))]
        crossed = [
            word
            for word in near
            # The tick in a box often reaches the first letter of its label.
            if min(right, word.right) - max(left, word.left) > min(word.right - word.left, 40) / 2
            and any(_crosses(a, b, word.core) for a, b in pairwise(stroke.points))
        ]
        if not crossed:
            return
        size, ys = crossed[0].size, [word.y for word in near]
        along = bottom - top < min(_WOBBLE * (right - left), 0.8 * size) and max(ys) - min(ys) < 2
        for word in near:
            if along and word in crossed:
                self._strike(word, left, right)
            if not along:
                word.doubt = _CROSSED
            elif len(crossed) < len(near):
                word.doubt = _UNCLEAR


def strike_typed(words: list[Word]) -> None:
    """Strike the words whose letters carry Unicode's own strike-through."""
    for at, word in enumerate(words):
        if not word.text.isascii() and any(sign in word.text for sign in _OVERLAYS):
            for each in words[max(at - (word.text[0] in _OVERLAYS), 0) : at + 1]:
                each.omitted = each.omitted or STRUCK


def doubt_overtyped(words: list[Word]) -> None:
    """Doubt words that show on top of each other, as when hyphens or x's are typed over some."""
    shown = sorted((w for w in words if not w.omitted and len(w.text) > 1), key=lambda w: w.y)
    lines: list[list[Word]] = []
    for word in shown:
        if not lines or word.y - lines[-1][0].y > 0.35 * word.size:
            lines.append([])
        lines[-1].append(word)
    for line in lines:
        reaching, *others = sorted(line, key=lambda word: word.left)
        for word in others:
            shared = min(reaching.right, word.right) - word.left
            if shared > 0.9 * word.size and _clash(reaching.text, word.text):
                reaching.doubt = word.doubt = _OVERTYPED
            if word.right > reaching.right:
                reaching = word


def _clash(one: str, other: str) -> bool:
    """A value stands on its blank, and a word may be drawn twice to look bold."""
    is_blank = any(sign in text for text in (one, other) for sign in ("__", "...", "…"))
    return not (is_blank or one in other or other in one) and any(map(str.isalnum, one + other))


def _line_of(outline: list[Point], shape: Shape, by_hand: bool) -> list[Point]:
    """The line that a part of a path draws. A frame or a filled shape draws none."""
    corners = list(dict.fromkeys(outline))
    is_quadrilateral = len(corners) == 4 and (shape.fill or outline[0] == outline[-1])
    if is_quadrilateral and (line := _centre_line(corners)):
        return line
    if len(corners) < 2:
        return []
    if not shape.stroke:
        left, top, right, bottom = around(corners)
        if bottom - top <= THIN < (right - left) / 2:
            return [(left, (top + bottom) / 2), (right, (top + bottom) / 2)]
        return outline if by_hand and len(corners) > 20 else []  # Some pens fill their outline.
    is_frame = len(corners) > 2 and all(
        min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.1 for a, b in pairwise(outline)
    )
    return [] if is_frame and least_side(around(corners)) > THIN else outline


def _centre_line(corners: list[Point]) -> list[Point]:
    """The line along a thin quadrilateral, or nothing if it is not thin."""
    a, b, c, d = corners
    if math.dist(a, b) > math.dist(b, c):
        a, b, c, d = b, c, d, a
    if max(math.dist(a, b), math.dist(c, d)) > THIN:
        return []
    return [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), ((c[0] + d[0]) / 2, (c[1] + d[1]) / 2)]


def _joined(level: list[Stroke]) -> Iterator[Stroke]:
    """Join the pieces of one line, which a file may draw for each letter or each cell."""

    def height(stroke: Stroke) -> tuple[float, bool]:
        return round(stroke.points[0][1], 1), stroke.by_hand

    for _, group in groupby(sorted(level, key=lambda s: (height(s), s.points[0][0])), height):
        line, *others = group
        for stroke in others:
            gap = _DASH_GAP if stroke.order == line.order else _PIECE_GAP
            if stroke.points[0][0] > line.points[1][0] + gap:
                yield line
                line = stroke
            else:
                line = line._replace(points=[line.points[0], max(line.points[1], stroke.points[1])])
        yield line


def _crosses(start: Point, end: Point, box: Box) -> bool:
    if least_side(common(around([start, end]), box)) < 0:
        return False
    dx, dy = end[0] - start[0], end[1] - start[1]
    sides = {dx * (y - start[1]) > dy * (x - start[0]) for x in box[::2] for y in box[1::2]}
    return len(sides) == 2
