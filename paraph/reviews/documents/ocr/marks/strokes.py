"""Find level lines of ink, and tell a strike through words from a rule or an underline."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from paraph.reviews.documents.ocr.ink import EIGHT_WAYS
from paraph.reviews.documents.ocr.marks.sheet import Mask
from paraph.reviews.documents.ocr.words import Box

Numbers = NDArray[np.int64]

_STEP = 4
"""A line may rise or fall by one pixel in this many."""


@dataclass(frozen=True)
class Crossing:
    """A word, or some letters, that a stroke runs along."""

    box: Box
    below: float
    """The share of the letters' ink that hangs below the stroke."""

    @property
    def is_struck(self) -> bool:
        return 0.17 <= self.below <= 0.85


class Stroke:
    """An unbroken line, with the ink around it straightened so that the line is the middle row."""

    def __init__(self, ink: Mask, xs: Numbers, ys: Numbers, unit: float) -> None:
        self.xs, self._ink, self._unit, self._reach = xs, ink, unit, round(unit)
        band = self._straightened(ys)
        up = np.logical_and.accumulate(band[self._reach - 1 :: -1]).sum(axis=0)
        down = np.logical_and.accumulate(band[self._reach :]).sum(axis=0)
        depth = np.maximum(up + down, 1)
        self.thickness = int(np.sort(depth)[len(depth) // 4])
        self.bare: Mask = depth <= self.thickness + 1 + self.thickness // 4
        """The columns in which no letter or other line touches it."""
        middles = (ys + (down - up - 1) / 2)[self.bare]
        self._middles = middles
        smooth = ndimage.median_filter(middles, 15, mode="nearest")
        self.ys: Numbers = np.interp(xs, xs[self.bare], smooth).round().astype(np.int64)
        self.box = Box(int(xs[0]), int(self.ys.min()), int(xs[-1]) + 1, int(self.ys.max()) + 1)

    def _straightened(self, ys: Numbers) -> Mask:
        rows = np.arange(-self._reach, self._reach + 1)[:, None] + ys
        band: Mask = self._ink[rows.clip(0, len(self._ink) - 1), self.xs]
        return band

    @cached_property
    def wobble(self) -> float:
        """How far, in pixels, most of the line stays from a smooth curve."""
        xs = (self.xs[self.bare] - self.xs[0]) / len(self.xs)
        degree = min(1 + int(len(self.xs) / (2.5 * self._unit)), 2)
        if len(xs) < 8:
            return self._unit
        curve = np.polynomial.Polynomial.fit(xs, self._middles, degree)
        return float(np.percentile(abs(curve(xs) - self._middles), 85))

    @property
    def is_ruled(self) -> bool:
        return self.box.height <= 0.05 * self.box.width + 2 and self.wobble <= 0.08 * self._unit

    @cached_property
    def crossings(self) -> list[Crossing]:
        band, middle = self._straightened(self.ys), self._reach
        half = self.thickness // 2 + 1
        band[middle] = True
        labels, _ = ndimage.label(band, EIGHT_WAYS)
        letters = labels == labels[middle, 0]
        letters[max(middle - half, 0) : middle + half + 1] = False
        # What runs right across the band is a table's rule or a pen stroke, not a letter.
        letters[:, letters[1] & letters[-2]] = False
        above, below = letters[:middle].sum(axis=0), letters[middle:].sum(axis=0)
        columns = np.flatnonzero(above + below > 1)
        found = []
        for run in np.split(columns, np.flatnonzero(np.diff(columns) > 0.45 * self._unit) + 1):
            over, under = int(above[run].sum()), int(below[run].sum())
            if over + under > 0.04 * self._unit**2:
                rows = np.flatnonzero(letters[:, run].any(axis=1)) - middle
                y = int(self.ys[run].mean())
                left, right = self.xs[run[[0, -1]]].tolist()
                box = Box(left, y + min(int(rows[0]), 0), right + 1, y + max(int(rows[-1]), 0) + 1)
                found.append(Crossing(box, under / (over + under)))
        return found

    @property
    def struck_width(self) -> int:
        return sum(each.box.width for each in self.crossings if each.is_struck)

    def erase(self, ink: Mask) -> None:
        """Rub the line out, and keep the letters that cross it in one piece."""
        half = self.thickness // 2 + 2
        rows = (np.arange(-half, half + 1)[:, None] + self.ys).clip(0, len(ink) - 1)
        strip = ink[rows, self.xs]
        kept = np.tile(strip[0] & strip[-1], (len(strip), 1))
        kept[:2] |= strip[0]
        kept[-2:] |= strip[-1]
        ink[rows, self.xs] = strip & kept


def find_strokes(ink: Mask, unit: float, least: float, skip: Mask | None = None) -> list[Stroke]:
    """Return the level lines of at least this length. Transpose the ink to find upright ones."""
    count = ink.shape[1] // _STEP
    thick = ink.copy(order="K")
    thick[1:] |= ink[:-1]  # A thin line that slopes would else fill no whole step.
    steps = thick[:, 0 : count * _STEP : _STEP].copy(order="K")
    for offset in range(1, _STEP):
        steps &= thick[:, offset : count * _STEP : _STEP]
    steps = np.ascontiguousarray(steps.T)
    forward = _lengths(steps)
    total = forward + _lengths(steps[::-1])[::-1]
    on_line = total > least / _STEP
    # A path through a letter may join two lines, so each part is traced on its own.
    labels, _ = ndimage.label(on_line, EIGHT_WAYS)
    strokes = []
    for label, (across, down) in enumerate(ndimage.find_objects(labels), 1):
        lengths = np.where(labels[across, down] == label, forward[across, down], 0)
        first, rows = _longest_path(lengths)
        xs = np.arange(len(rows) * _STEP) + (across.start + first) * _STEP
        ys = np.repeat(rows, _STEP) + down.start
        ys -= ~ink[ys, xs]
        if skip is None or skip[ys, xs].mean() < 0.7:
            stroke = Stroke(ink, xs, ys, unit)
            if stroke.thickness <= 0.4 * unit:
                strokes.append(stroke)
    return strokes


def _lengths(steps: Mask) -> NDArray[np.int16]:
    """For each step of ink, the length of the longest path that ends there."""
    lengths = np.zeros((len(steps) + 1, steps.shape[1] + 2), np.int16)
    for at in np.flatnonzero(steps.any(axis=1)).tolist():
        last = lengths[at]
        best = np.maximum(np.maximum(last[:-2], last[2:]), last[1:-1])
        lengths[at + 1, 1:-1] = (best + 1) * steps[at]
    return lengths[1:, 1:-1]


def _longest_path(lengths: NDArray[np.int16]) -> tuple[int, list[int]]:
    """Return the path's first step and its row at each step. It keeps level wherever it can."""
    at, row = divmod(int(lengths.argmax()), lengths.shape[1])
    table, rows = np.pad(lengths, ((0, 0), (0, 1))).tolist(), [row]
    while at and table[at][row] > 1:
        at -= 1
        row = max((row, row - 1, row + 1), key=table[at].__getitem__)
        rows.append(row)
    return at, rows[::-1]
