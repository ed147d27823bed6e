"""Decide which lines of ink strike words out."""

from dataclasses import dataclass

import numpy as np

from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    grown,
    hull,
    share_within,
    shared_width,
    window,
)
from paraph.reviews.documents.ocr.marks.strokes import Stroke, find_strokes
from paraph.reviews.documents.ocr.words import SURE, Box, Word


@dataclass(frozen=True)
class Strike:
    stroke: Stroke
    box: Box
    """Around the line and the letters that it runs through."""
    struck: bool
    """False if the line only may strike the words, which then stay in the text."""
    sure: bool


def level_strokes(ink: Mask, words: list[Word], unit: float) -> list[Stroke]:
    """Find the level lines, without the many that are only serifs joined along a baseline."""
    serifs = np.zeros_like(ink)
    for word in words:
        if word.confidence >= SURE:
            top, bottom = round(word.baseline - 0.14 * unit), round(word.baseline)
            serifs[window(word.box._replace(top=top, bottom=bottom + 1))] = True
    return find_strokes(ink, unit, 1.1 * unit, serifs)


def find_strikes(
    sheet: InkedSheet,
    strokes: list[Stroke],
    rules: list[Stroke],
    words: list[Word],
    taken: set[int],
) -> list[Strike]:
    unsure = [body(word) for word in words if word.confidence < SURE]
    sure = [grown(body(word), 3, 0) for word in words if word.confidence >= SURE]
    found = [
        _strike(sheet, stroke, strokes, sure, unsure, taken)
        for stroke in strokes
        if stroke not in rules
    ]
    strikes = sorted(filter(None, found), key=lambda each: (not each.struck, -each.box.width))
    # The two lines of a double strike make one.
    return [
        each
        for at, each in enumerate(strikes)
        if not any(
            share_within(each.stroke.box, grown(other.box, 6, 0)) > 0.9 for other in strikes[:at]
        )
    ]


def _strike(
    sheet: InkedSheet,
    stroke: Stroke,
    others: list[Stroke],
    sure: list[Box],
    unsure: list[Box],
    taken: set[int],
) -> Strike | None:
    unit, width = sheet.unit, stroke.box.width
    if stroke.box.height > unit or stroke.struck_width < min(0.5 * width, 3 * unit):
        return None
    blot = int(np.bincount(sheet.labels[stroke.ys, stroke.xs], minlength=2)[1:].argmax())
    # A line that is part of something tall belongs to a signature, a ring or a stamp.
    tallest = min(stroke.box.height + 2.2 * unit, width / 1.15)
    if blot in taken or blot >= len(sheet.edges) or sheet.heights[blot] > tallest:
        return None
    letters = hull(each.box for each in stroke.crossings)
    box = hull([stroke.box, letters])
    plain = stroke.bare.mean() >= 0.2 and (width >= 4 * unit or stroke.wobble <= 0.06 * unit)
    if plain and any(_is_insertion(each, stroke.box, unit) for each in others):
        return Strike(stroke, box, True, True)
    if width < 4 * unit or not plain:
        # The bars of letters that touch, as in "tt" or "HE", make a line too.
        whole_word = width >= 0.8 * sheet.widths[blot] - 4 and sheet.is_apart(blot, 0.2 * unit)
        was_read = any(share_within(stroke.box, each) > 0.9 for each in sure)
        if not (whole_word and plain):
            suspect = not was_read and any(share_within(stroke.box, each) > 0.5 for each in unsure)
            return Strike(stroke, box, False, False) if suspect and (whole_word or plain) else None
    grazed = sum(each.box.width for each in stroke.crossings if not each.is_struck)
    is_level = stroke.box.height < 0.25 * unit
    if grazed > (0.3 * width if is_level else 0.6 * unit):
        return Strike(stroke, box, False, False)
    return Strike(stroke, box, True, not _splits_a_word(sheet, stroke, letters))


def _is_insertion(stroke: Stroke, struck: Box, unit: float) -> bool:
    """Whether this underlines words hard beside a strike, as a redline shows a replacement."""
    box = stroke.box
    if not (
        abs(shared_width(box, struck)) < 0.3 * unit
        and 0.3 * unit < box.top - struck.top < 0.8 * unit
    ):
        return False
    return struck.height < 0.15 * unit and stroke.bare.mean() > 0.75 and not stroke.struck_width


def _splits_a_word(sheet: InkedSheet, stroke: Stroke, letters: Box) -> bool:
    """Whether a letter that is not struck stands hard against one that is."""
    gap, reach = round(0.17 * sheet.unit), stroke.thickness // 2 + 3
    before = Box(letters.left - gap - 1, int(stroke.ys[0]), letters.left - 1, 0)
    after = Box(letters.right + 1, int(stroke.ys[-1]), letters.right + gap + 1, 0)
    # Only the ink above the line counts, since a full stop or a comma may follow.
    return any(
        sheet.ink[window(Box(left, y - reach - gap, right, y - reach))].sum() > gap
        for left, y, right, _ in (before, after)
    )
