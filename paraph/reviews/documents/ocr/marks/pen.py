"""Find marks whose meaning a person must judge: crossings-out, rings, stamps, bars and notes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

import numpy as np
from scipy import ndimage

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    grown,
    hull,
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
NOTE = "Something is written by hand beside these words, and may change them. Look at the page."
BAR = "Some words here are blacked out. Look at the page."
LOST = "A mark on this page hides or adds words that could not be read. Look at the page."

_SIGNING = re.compile(
    r"\W*(by|name|title|its|date|sign(ed|ature|atory)|witness|initials?|sincerely|faithfully|behalf)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Line:
    words: list[Word]
    box: Box
    """Around the words that were surely read."""
    is_prose: bool
    is_for_signing: bool

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def lines_of(words: list[Word], unit: float) -> list[Line]:
    """Split Tesseract's lines at wide gaps, so that two signature blocks do not make a sentence."""
    numbered: dict[int, list[list[Word]]] = defaultdict(list)
    for word in sorted(words, key=lambda word: word.box.left):
        runs = numbered[word.line]
        if not runs or word.box.left - runs[-1][-1].box.right > 3 * unit:
            runs.append([])
        runs[-1].append(word)
    lines = []
    for run in (run for runs in numbered.values() for run in runs):
        sure = [w for w in run if w.confidence >= SURE and any(map(str.isalnum, w.text))]
        if sure:
            lower = sum(word.text[0].islower() for word in sure)
            labelled = any(_SIGNING.match(word.text) for word in run)
            is_prose = len(sure) >= 9 or (len(sure) >= 4 and lower >= 2 and not labelled)
            lines.append(Line(run, hull(map(body, sure)), is_prose, labelled and not is_prose))
    return lines


def about(reason: str, lines: list[Line]) -> list[Misgiving]:
    return [Misgiving(reason, line.text) for line in lines]


def pen_misgivings(sheet: InkedSheet, words: list[Word], explained: Mask) -> list[Misgiving]:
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
    found: list[Misgiving] = []
    for blot in np.flatnonzero(free & (sheet.widths > 1.8 * unit)).tolist():
        if _is_bar(sheet, blot):
            free[blot] = False
            if not at_edge[blot]:
                found += _bar(sheet, blot, lines)
    large = (sheet.heights > 1.7 * unit) | (sheet.widths > 2 * unit)
    for blot in np.flatnonzero(free & large).tolist():
        if doubts := _drawn_over(sheet, blot, lines):
            free[blot] = False
            found += doubts
    printed = sheet.centred_in(_printed(words, lines)) & (sheet.heights < 1.7 * unit)
    illegible = sheet.centred_in(body(word) for word in words if word.confidence < 50)
    widest = np.percentile(np.append(sheet.widths[printed & ~illegible], 0), 99.5)
    printed &= ~(illegible & (sheet.widths > max(2.2 * unit, 1.3 * widest)))
    printed |= sheet.centred_in(body(word) for word in words if word.confidence >= 90)
    for note in _clusters(sheet, free & ~printed & ~at_edge):
        if illegible[note].mean() > 0.5 or not _is_print(sheet, note):
            found += _note(sheet, note, lines)
    return list(dict.fromkeys(found))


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


def _drawn_over(sheet: InkedSheet, blot: int, lines: list[Line]) -> list[Misgiving]:
    box, unit = sheet.box(blot), sheet.unit
    near = [line for line in lines if touches(grown(box, 2 * unit, 0), line.box)]
    # Letters that run together make a wide blot, and large type makes a tall one.
    for line in near:
        tallest = 1.2 * median(word.size for word in line.words)
        if box.height < tallest and share_within(box, grown(line.box, 2 * unit, 0.2 * unit)) > 0.8:
            return about(OVER, [line]) if _is_scribble(sheet, blot, line) else []
    mask = sheet.mask(blot)
    if min(mask.shape) < 0.6 * unit or _is_frame(mask, unit):
        return []
    crossed = [line for line in near if _runs_over(sheet, blot, line)]
    if not any(line.is_prose for line in crossed) and _is_at_signing(box, lines, unit):
        return []
    ringed = [line for line in near if _rings(mask, box, line)]
    if ringed and box.height < 3.5 * unit:
        return about(RINGED, ringed)
    if not (ringed or any(line.is_prose for line in crossed) or len(crossed) >= 3):
        return []
    covered = [line for line in near if shared_height(line.box, box) > 0.3 * unit]
    return [*about(OVER, covered), Misgiving(LOST)]


def _is_scribble(sheet: InkedSheet, blot: int, line: Line) -> bool:
    """Whether a blot within a line of print is far denser than letters, and was not read."""
    box = sheet.box(blot)
    if any(w.confidence >= 90 and shared_width(w.box, box) > 0.5 * box.width for w in line.words):
        return False
    sure = [body(word) for word in line.words if word.confidence >= SURE]
    usual = sum(int(sheet.ink[window(each)].sum()) for each in sure) / sum(
        each.width for each in sure
    )
    return bool(sheet.mask(blot).sum() / box.width > 1.6 * usual)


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


def _is_at_signing(box: Box, lines: list[Line], unit: float) -> bool:
    around = grown(box, 10 * unit, 2.5 * unit)
    return any(line.is_for_signing and touches(around, line.box) for line in lines)


def _printed(words: list[Word], lines: list[Line]) -> Iterator[Box]:
    """Where there is print, read well or badly. A doubtful word in print has its own warning."""
    yield from (body(word) for word in words if word.confidence >= SURE)
    for line in lines:
        for word in line.words:
            if word.box.height <= 1.25 * line.box.height or len(line.words) < 3:
                yield body(word)


def _clusters(sheet: InkedSheet, chosen: Mask) -> list[list[int]]:
    """Group blots that stand as close as the letters and words of one note."""
    blots, step = np.flatnonzero(chosen).tolist(), max(round(sheet.unit / 4), 1)
    coarse = np.zeros([n // step + 1 for n in sheet.ink.shape], bool)
    for blot in blots:
        reach = grown(sheet.box(blot), 0.8 * sheet.unit, 0.15 * sheet.unit)
        coarse[window(Box(*(edge // step + (at > 1) for at, edge in enumerate(reach))))] = True
    labels, _ = ndimage.label(coarse)
    groups = defaultdict(list)
    for blot in blots:
        box = sheet.box(blot)
        groups[labels[box.top // step, box.left // step]].append(blot)
    return list(groups.values())


def _note(sheet: InkedSheet, blots: list[int], lines: list[Line]) -> list[Misgiving]:
    unit = sheet.unit
    blots = [n for n in blots if _is_writing(sheet, n)]
    if not blots:
        return []
    box = hull(map(sheet.box, blots))
    prose = [line for line in lines if line.is_prose]
    within = [line for line in prose if touches(grown(box, unit, 0.3 * unit), line.box)]
    if box.width < (1.1 if within else 3) * unit:
        return []
    near = [
        line
        for line in prose
        if touches(grown(box, 0, 1.2 * unit), line.box)
        or touches(grown(box, 12 * unit, 0), line.box)
    ]
    if not near or (not within and _is_at_signing(box, lines, unit)):
        return []
    return [*about(NOTE, near), Misgiving(LOST)]


def _is_print(sheet: InkedSheet, blots: list[int]) -> bool:
    """Whether blots have the size of type and share a baseline, as words that OCR skipped do."""
    small = (sheet.heights[blots] < 1.25 * sheet.unit) & (sheet.widths[blots] < 2 * sheet.unit)
    bottoms = sheet.edges[blots, 3]
    level = (abs(bottoms[:, None] - bottoms) <= 0.07 * sheet.unit).sum(axis=1) >= min(len(blots), 3)
    return bool(small.mean() >= 0.75 and level.mean() >= 0.6)


def _is_writing(sheet: InkedSheet, blot: int) -> bool:
    """Whether a blot is made of pen strokes, unlike a dash, a bullet or a punched hole."""
    if sheet.heights[blot] < 0.4 * sheet.unit:
        return False
    mask, reach = sheet.mask(blot), round(0.22 * sheet.unit)
    core = ~spread(~np.pad(mask, 1), reach, reach)
    return bool(core.sum() < 0.1 * mask.sum())
