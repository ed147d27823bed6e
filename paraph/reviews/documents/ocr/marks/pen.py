"""Find marks whose meaning a person must judge: crossings-out, rings, stamps and bars."""

from statistics import median

import numpy as np
from scipy import ndimage

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.ocr.marks.boxes import radii
from paraph.reviews.documents.ocr.marks.lines import LOST, Line, about, is_at_signing, lines_of
from paraph.reviews.documents.ocr.marks.notes import note_misgivings
from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    grown,
    hull,
    moved,
    share_within,
    shared_height,
    shared_width,
    spread,
    touches,
    window,
)
from paraph.reviews.documents.ocr.words import SURE, Box, Word

OVER = (
    "A pen mark or a stamp lies over these words, and may cancel or change them. Look at the page."
)
RINGED = "A word here is circled, which may choose it over the others. Look at the page."
FILLED = "A blank here is filled in, and the entry could not be read. Look at the page."
BAR = "Some words here are blacked out. Look at the page."


def pen_misgivings(
    sheet: InkedSheet, words: list[Word], explained: Mask, rules: list[Box]
) -> list[Misgiving]:
    """`explained` tells for each blot whether it is known already, as a box or a strike is."""
    unit, lines = sheet.unit, lines_of(words, sheet.unit)
    height, width = sheet.ink.shape
    left, top, right, bottom = sheet.edges.T
    at_edge = (np.minimum(left, width - right) < 1.5 * unit) | (
        np.minimum(top, height - bottom) < 1.5 * unit
    )
    free = ~explained & ~sheet.specks
    letterhead = min([height // 6, *(line.box.top for line in lines if line.is_prose)])
    free &= (bottom > letterhead) | (height < 40 * unit)
    for blot in np.flatnonzero(free & (sheet.heights > 1.5 * unit)).tolist():
        free[blot] = not _joins_two_lines(sheet, blot, words)
    found: list[Misgiving] = []
    for blot in np.flatnonzero(free & (sheet.widths > 1.8 * unit)).tolist():
        if _is_bar(sheet, blot):
            free[blot] = False
            if not at_edge[blot]:
                found += _bar(sheet, blot, lines)
    unsure = sheet.centred_in(body(word) for word in words if word.confidence < SURE)
    large = (sheet.heights > 1.7 * unit) | (sheet.widths > 2 * unit)
    large |= (sheet.widths > 1.3 * unit) & unsure
    for blot in np.flatnonzero(free & large).tolist():
        if doubts := _ring(sheet, blot, lines) or _drawn_over(sheet, blot, lines):
            free[blot] = False
            found += doubts
    found += note_misgivings(sheet, words, lines, free & ~at_edge)
    for line in lines:
        if line.is_prose and _has_filled_blank(line, rules, unit):
            found += about(FILLED, [line])
        if any(_is_struck_digit(sheet, word) for word in line.words):
            found += about(OVER, [line])
    return list(dict.fromkeys(found))


def _joins_two_lines(sheet: InkedSheet, blot: int, words: list[Word]) -> bool:
    """Whether a blot is only letters that were read: in close print, a g touches the d below."""
    box = sheet.box(blot)
    if box.height > 2.8 * sheet.unit or box.width > 3 * sheet.unit:
        return False
    # Tesseract may leave such a blot out of the boxes of both words.
    reach = sheet.unit, 0.2 * sheet.unit
    read = [w for w in words if w.confidence >= 50 and touches(grown(body(w), reach[0], 0), box)]
    if len({word.line for word in read}) != 2:
        return False
    mask = sheet.mask(blot)
    rest = mask.copy()
    for word in read:
        rest[window(moved(grown(body(word), *reach), -box.left, -box.top))] = False
    return bool(rest.sum() < 0.1 * mask.sum())


def _is_bar(sheet: InkedSheet, blot: int) -> bool:
    box = sheet.box(blot)
    if box.height < 0.7 * sheet.unit or box.width < 1.5 * box.height:
        return False
    mask, reach = sheet.mask(blot), round(0.3 * sheet.unit)
    if mask.mean() < 0.5:
        return False
    core = ~spread(~np.pad(mask, 1), reach, reach)
    holes = ndimage.binary_fill_holes(mask).sum() - mask.sum()
    # A bar with white print on it is a heading.
    return bool(spread(core, reach, reach).sum() > 0.7 * mask.sum() and holes < 0.01 * mask.sum())


def _bar(sheet: InkedSheet, blot: int, lines: list[Line]) -> list[Misgiving]:
    box, unit = sheet.box(blot), sheet.unit
    beside = [line for line in lines if touches(grown(box, 2 * unit, -0.2 * unit), line.box)]
    prose = [line.box for line in lines if line.is_prose]
    if beside or (prose and touches(grown(hull(prose), 0, 2.5 * unit), box)):
        return [*about(BAR, beside), Misgiving(LOST)]
    return []


def _ring(sheet: InkedSheet, blot: int, lines: list[Line]) -> list[Misgiving]:
    """Find a ring by its shape alone, since OCR often drops the word inside one."""
    box, unit = sheet.box(blot), sheet.unit
    if not (1.4 * unit < box.height < 3.5 * unit and box.width > 0.8 * box.height):
        return []
    mask, distances = sheet.mask(blot), radii(box.height, box.width)
    y, x = (np.argwhere(mask & (distances > 0.75)) / mask.shape - 0.5).T
    directions = np.unique(np.floor(np.arctan2(y, x) * 10 / np.pi))
    inside = sheet.ink[window(box)][distances < 0.6].mean()
    if len(directions) < 18 or mask[distances > 1.25].mean() > 0.05 or not 0.04 < inside < 0.45:
        return []
    row = [line for line in lines if shared_height(line.box, box) > 0.6 * unit]
    return [] if all(line.is_for_signing for line in row) else about(RINGED, row)


def _drawn_over(sheet: InkedSheet, blot: int, lines: list[Line]) -> list[Misgiving]:
    box, unit = sheet.box(blot), sheet.unit
    near = [line for line in lines if touches(grown(box, 2 * unit, 0), line.box)]
    # Letters that run together make a wide blot, and large type makes a tall one.
    for line in near:
        tallest = 1.2 * median(word.size for word in line.words)
        if box.height < tallest and share_within(box, grown(line.box, 2 * unit, 0.2 * unit)) > 0.8:
            return about(OVER, [line]) if _is_scribble(sheet, blot, line) else []
    mask = sheet.mask(blot)
    if min(mask.shape) < 0.6 * unit or max(mask.shape) < 2 * unit or _is_frame(mask, unit):
        return []
    crossed = [line for line in near if _runs_over(sheet, blot, line)]
    if not any(line.is_prose for line in crossed) and is_at_signing(box, lines, unit):
        return []
    ringed = [line for line in near if mask.mean() < 0.2 and _rings(mask, box, line)]
    if ringed and box.height < 3.5 * unit:
        return about(RINGED, ringed)
    if not (any(line.is_prose for line in crossed + ringed) or len(crossed) >= 3):
        return []
    covered = [line for line in near if shared_height(line.box, box) > 0.3 * unit]
    return [*about(OVER, covered), Misgiving(LOST)]


def _is_scribble(sheet: InkedSheet, blot: int, line: Line) -> bool:
    """Whether a blot within a line of print is far denser than letters, and was not read."""
    box = sheet.box(blot)
    if box.height < 0.6 * sheet.unit:
        return False
    if box.width > 1.5 * sheet.unit and _is_slashed(sheet.mask(blot)):
        return True
    if any(w.confidence >= 90 and shared_width(w.box, box) > 0.5 * box.width for w in line.words):
        return False
    sure = [body(word) for word in line.words if word.confidence >= SURE]
    usual = sum(int(sheet.ink[window(each)].sum()) for each in sure) / sum(
        each.width for each in sure
    )
    return bool(sheet.mask(blot).sum() / box.width > 1.6 * usual)


def _is_slashed(mask: Mask) -> bool:
    """Whether one straight, sloping line runs across the whole of a blot."""
    points = np.argwhere(mask)
    for corner in ((1, 1), (-1, 1)):
        along = points / mask.shape @ corner
        start = points[along < along.min() + 0.08].mean(axis=0)
        end = points[along > along.max() - 0.08].mean(axis=0)
        y, x = np.linspace(start, end, 40).round().astype(int).T
        if (abs(end - start) > (0.55 * len(mask), 0.75 * mask.shape[1])).all() and mask[
            y, x
        ].mean() > 0.95:
            return True
    return False


def _is_struck_digit(sheet: InkedSheet, word: Word) -> bool:
    """Whether a bar sticks out on both sides of a lone digit. It is too short to be a stroke."""
    if len(word.text) > 1 or not word.text.isdigit():
        return False
    for blot in sheet.blots_in(body(word)):
        mask = sheet.mask(blot)
        middle = slice(round(0.3 * len(mask)), round(0.72 * len(mask)))
        rest = np.delete(mask, middle, axis=0)
        sticks_out = not rest[:, :2].any() and not rest[:, -2:].any()
        if word.text != "4" and sticks_out and mask[middle].mean(axis=1).max(initial=0) > 0.95:
            return True
    return False


def _has_filled_blank(line: Line, rules: list[Box], unit: float) -> bool:
    """Whether an unread entry stands on a rule that is longer than it, unlike an underline."""
    for word in line.words:
        entry = body(word)
        if word.confidence >= 60 or sum(map(str.isalnum, word.text)) < max(len(word.text) / 2, 1):
            continue
        for rule in rules:
            is_under = (
                abs(rule.top - line.box.bottom) < 0.6 * unit
                and shared_width(rule, entry) > 0.7 * entry.width
            )
            others = (
                w for w in line.words if w.confidence >= SURE and shared_width(w.box, rule) > unit
            )
            if is_under and rule.width > entry.width + 0.7 * unit and not any(others):
                return True
    return False


def _is_frame(mask: Mask, unit: float) -> bool:
    """Whether a blot is made of level and upright lines, as a printed box or a bracket is."""
    rows, columns = mask.mean(axis=1) > 0.6, mask.mean(axis=0) > 0.6
    rest = mask[~spread(rows[:, None], 2, 0)[:, 0]][:, ~spread(columns[:, None], 2, 0)[:, 0]]
    return bool(rest.sum() < 0.2 * mask.sum() and max(mask.shape) > 1.5 * unit)


def _runs_over(sheet: InkedSheet, blot: int, line: Line) -> bool:
    """Whether a blot has ink in the middle of a line, or in the gap where a word of it was lost."""
    middle = grown(line.box, sheet.unit, -0.3 * line.box.height)
    return bool(sheet.mask(blot, middle).any())


def _rings(mask: Mask, box: Box, line: Line) -> bool:
    """Whether there is ink on all four sides of a word. A ring drawn by hand is seldom closed."""
    for word in line.words:
        inner = body(word)
        y, x = (inner.top + inner.bottom) // 2 - box.top, (inner.left + inner.right) // 2 - box.left
        if share_within(inner, box) <= 0.8 or box.height <= 1.3 * inner.height:
            continue
        if all(side.any() for side in (mask[:y, x], mask[y:, x], mask[y, :x], mask[y, x:])):
            return True
    return False
