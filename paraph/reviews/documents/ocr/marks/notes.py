"""Find handwriting between or beside the lines of a clause. It is not read, only pointed out."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.ocr.marks.lines import LOST, Line, about, is_at_signing
from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    grown,
    hull,
    shared_height,
    spread,
    touches,
    window,
)
from paraph.reviews.documents.ocr.words import SURE, Box, Word

NOTE = "Something is written by hand beside these words, and may change them. Look at the page."


def note_misgivings(
    sheet: InkedSheet, words: list[Word], lines: list[Line], free: Mask
) -> list[Misgiving]:
    """`free` tells for each blot whether nothing else accounts for it."""
    unit, found = sheet.unit, []
    printed = sheet.centred_in(_printed(words, lines)) & (sheet.heights < 1.7 * unit)
    illegible = sheet.centred_in(body(word) for word in words if word.confidence < 50)
    # Joined-up writing makes wider blots than the page's print does.
    widest = np.percentile(np.append(sheet.widths[printed & ~illegible], 0), 99.5)
    printed &= ~(illegible & (sheet.widths > max(2.2 * unit, 1.3 * widest)))
    printed |= sheet.centred_in(body(word) for word in words if word.confidence >= 90)
    for note in _clusters(sheet, free & ~printed):
        box = hull(map(sheet.box, note))
        between = all(shared_height(box, line.box) < 0.5 * box.height for line in lines)
        at_margin = any(abs(line.box.left - box.left) < unit for line in lines if line.is_prose)
        in_line = not between and any(touches(grown(box, 1.5 * unit, 0), ln.box) for ln in lines)
        inserted = between and len(note) <= 8 and not at_margin
        if inserted or (illegible[note].mean() > 0.5 and not in_line) or not _is_print(sheet, note):
            found += _note(sheet, note, lines)
    return found


def _printed(words: list[Word], lines: list[Line]) -> Iterator[Box]:
    """Where there is print, read well or badly. A doubtful word in print has its own warning."""
    # A word may stand far from the others of its line, as in justified text or a table.
    read = {word.line for word in words if word.confidence >= SURE}
    for word in words:
        if word.confidence >= 50 and word.line in read:
            yield body(word)
    for line in lines:
        for word in line.words:
            in_line = shared_height(word.box, line.box) > 0.5 * word.box.height
            if in_line and (word.box.height <= 1.25 * line.box.height or len(line.words) < 3):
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
    if not near or (not within and is_at_signing(box, lines, unit)):
        return []
    # A word or two bears only on the lines that it stands by. A sentence may be about any clause.
    return about(NOTE, near) + [Misgiving(LOST)] * (box.width > 12 * unit)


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
