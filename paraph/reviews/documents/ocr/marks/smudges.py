"""Find a word that is blurred, faded or blotted in a line of clear print.

Tesseract often passes over such a word, and is sure of the rest: "shall not" becomes "shall".
"""

from statistics import median

import numpy as np
from scipy import ndimage

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.ocr.marks.lines import Line, about
from paraph.reviews.documents.ocr.marks.sheet import Grey, InkedSheet, Mask, shared_height, spread
from paraph.reviews.documents.ocr.words import SURE, Box

SMUDGED = "A word here is smudged or faded, and may be missing or misread. Look at the page."

_FAINTEST = 25
"""How much darker than the paper a trace of print is, out of 255."""


def smudge_misgivings(sheet: InkedSheet, lines: list[Line], known: list[Box]) -> list[Misgiving]:
    """`known` has the places of the boxes, ticks and strikes that were found."""
    coarse = sheet.grey[::4, ::4]
    paper = coarse[~spread(coarse < 128, 2, 2)]
    # Print that shows through from the back, or a watermark, is all over the paper.
    faintest = 255 - np.percentile(np.append(paper, 255), 3) + _FAINTEST
    worded = (line for line in lines if len(line.words) >= 3)
    return about(SMUDGED, [line for line in worded if _is_smudged(sheet, line, known, faintest)])


def _is_smudged(sheet: InkedSheet, line: Line, known: list[Box], faintest: float) -> bool:
    size = median(word.size for word in line.words)
    first, last = line.words[0], line.words[-1]
    # The lost word may be the first or the last of its line.
    left = max(first.box.left - round(2 * size), 0)
    right = min(last.box.right + round(2 * size), sheet.grey.shape[1])
    band = _darkness(sheet.grey, line, left, right, -0.48 * size, -0.04 * size)
    below = _darkness(sheet.grey, line, left, right, 0.3 * size, 0.36 * size)
    edges = np.pad(abs(band[:, 2:] - band[:, :-2]).max(axis=0), 1)
    sharp = ndimage.maximum_filter1d(edges > 0.5 * np.percentile(edges, 85), round(0.2 * size) | 1)
    # Shading runs on below the line, and a dash or a rule fills only a few of its rows.
    is_marked = (band > faintest).mean(axis=0) > 0.3
    hazy = ~sharp & (band.mean(axis=0) > 2 * below.min(axis=0))
    solid = band.min(axis=0) > 128
    solid[: first.box.right - left] = False  # A bullet is solid too.
    pitch = median(word.box.width / len(word.text) for word in line.words)
    for word in line.words:
        columns = slice(word.box.left - left, word.box.right - left)
        # Print in grey is let be if it was read. A box too wide for its word holds a smudge too.
        fits = word.box.width < 1.4 * pitch * sum(not each.isdigit() for each in word.text)
        if word.confidence >= SURE and (fits or 2 * sharp[columns].sum() < word.box.width):
            hazy[columns] = False
    for box in known:
        if shared_height(box, line.box) > 0:
            columns = slice(max(box.left - left, 0), max(box.right - left, 0))
            hazy[columns] = solid[columns] = False
    return _most_within(hazy & is_marked, size) > 0.3 * size or (
        _most_within(solid, 0.4 * size) >= round(0.4 * size)
    )


def _darkness(
    grey: Grey, line: Line, left: int, right: int, top: float, bottom: float
) -> np.ndarray:
    """A strip that follows the line's baseline, from which `top` and `bottom` are measured."""
    columns = np.arange(left, right)
    middles = [(word.box.left + word.box.right) / 2 for word in line.words]
    baseline = np.interp(columns, middles, [word.baseline for word in line.words])
    rows = baseline.round().astype(int) + np.arange(round(top), round(bottom) + 1)[:, None]
    strip: np.ndarray = 255 - grey[rows.clip(0, len(grey) - 1), columns].astype(np.int16)
    return strip


def _most_within(columns: Mask, width: float) -> int:
    """The most columns that are set in any stretch of this width."""
    return int(np.convolve(columns, np.ones(max(round(width), 1), int)).max())
