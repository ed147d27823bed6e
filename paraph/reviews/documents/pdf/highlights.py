"""Find choices that are shown with no box: a ring round an option, or a bar on a list's entry."""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import pypdfium2.raw as pdfium

from paraph.reviews.documents.answers import word_answer
from paraph.reviews.documents.extraction import Misgiving, Point
from paraph.reviews.documents.pdf.drawing import Box, Shape, area, around, centre, holds
from paraph.reviews.documents.pdf.words import Word, on_one_line, spelled, turn_box

_RINGED = "A ring is drawn round “{}”, and may choose it over other options. Check the page."
_IN_LIST = (
    "A list stands here with one entry highlighted, and all its entries were read. "
    "Check the choice on the page."
)
_LOWEST, _TALLEST = 8, 45
"""The heights, in points, of a shape that may go round one or two lines."""
_WIDEST_LIST = 300
_SCROLL_BAR = 24
_MOST_SHAPES = 300
"""Only so many are looked at, since a page with more is a map or a chart."""


def doubts_about_rings(words: list[Word], shapes: list[Shape], angle: int) -> Iterator[Misgiving]:
    """The other options may stand anywhere, so each doubt is about the whole page."""
    curved = [s for s in _line_high(shapes, angle) if pdfium.FPDFPath_CountSegments(s.handle) > 6]
    for shape in curved[:_MOST_SHAPES]:
        box = turn_box(shape.box, angle)
        held = [word for word in _words_in(words, box) if word.run.annotation is None]
        if not held or not any(map(_is_oval, shape.outlines())):
            continue
        text = spelled(held)
        # A radio button may hold a letter as its dot, and a design may put numbers in circles.
        is_sign = (len(text) == 1 and not word_answer(text)) or text.isdigit()
        is_alone = len(held) < 4 and sum(on_one_line(w, held[0]) for w in words) == len(held)
        # A seal, or a letter of a watermark, lies over several lines.
        is_design = is_sign or is_alone or not all(on_one_line(w, held[0]) for w in held)
        is_worded = any(map(str.isalnum, text)) and text not in ("x", "X")
        if is_worded and (shape.context.annotation or not is_design):
            yield Misgiving(_RINGED.format(text[:80]))


def doubt_lists(words: list[Word], shapes: list[Shape], angle: int) -> None:
    """A list box that was printed or flattened shows its choice only by a bar behind it."""
    tinted = (s for s in _line_high(shapes, angle) if s.fill and min(s.fill[:3]) < 235)
    bars = [turn_box(shape.box, angle) for shape in tinted][:_MOST_SHAPES]
    for bar in bars:
        left, top, right, _ = bar
        # The shaded cells of a table's row stand side by side.
        if right - left > _WIDEST_LIST or sum(abs(other[1] - top) < 1 for other in bars) > 1:
            continue
        frames = (turn_box(shape.box, angle) for shape in shapes)
        frame = min((each for each in frames if _frames(each, bar)), key=area, default=None)
        chosen = _words_in(words, bar) if frame else []
        if frame and chosen and _is_list(_words_in(words, frame), chosen):
            for word in words:
                if frame[1] - 1.5 * word.size < word.y < frame[3] + word.size:
                    word.doubt = word.doubt or _IN_LIST


def _line_high(shapes: list[Shape], angle: int) -> Iterator[Shape]:
    for shape in shapes:
        left, top, right, bottom = turn_box(shape.box, angle)
        if shape.is_path and _LOWEST < bottom - top < _TALLEST and right - left > _LOWEST:
            yield shape


def _words_in(words: list[Word], box: Box) -> list[Word]:
    level = (word for word in words if box[1] < word.y < box[3] + word.size and not word.omitted)
    return [word for word in level if word.text and holds(box, *centre(word.core))]


def _is_oval(outline: list[Point]) -> bool:
    """Whether a line goes nearly all the way round, and keeps close to the ellipse in its box."""
    left, top, right, bottom = box = around(outline)
    if min(right - left, bottom - top) < _LOWEST:
        return False
    x, y = centre(box)
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(outline)]
    unit = [(2 * (u - x) / (right - left), 2 * (v - y) / (bottom - top)) for u, v in middles]
    sixths = {math.floor(3 * math.atan2(v, u) / math.pi) for u, v in unit}
    return len(sixths) >= 6 and median(abs(math.hypot(u, v) - 1) for u, v in unit) < 0.13


def _frames(frame: Box, bar: Box) -> bool:
    is_as_wide = -1 < bar[0] - frame[0] < 5 and -1 < frame[2] - bar[2] < _SCROLL_BAR
    is_taller = frame[3] - frame[1] > 1.8 * (bar[3] - bar[1])
    return is_as_wide and is_taller and holds(frame, *centre(bar))


def _is_list(framed: list[Word], chosen: list[Word]) -> bool:
    """Whether short entries stand close under each other, and the bar is not a panel's title."""
    first = chosen[0]
    starts = sorted(word.y for word in framed if abs(word.left - first.left) < 1)
    if len(starts) < 2 or not on_one_line(first, chosen[-1]) or len(framed) > 8 * len(starts):
        return False
    text = spelled(chosen)
    is_title = first.y == starts[0] and not (word_answer(text) or any(map(str.isdigit, text)))
    return not is_title and all(b - a < 1.7 * first.size for a, b in pairwise(starts))
