"""A page's ink as connected blots, and the geometry that the finders of marks share."""

from collections.abc import Iterable
from statistics import median
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from paraph.reviews.documents.ocr.ink import EIGHT_WAYS
from paraph.reviews.documents.ocr.words import SURE, Box, Word

Mask = NDArray[np.bool_]
Grey = NDArray[np.uint8]
T = TypeVar("T", np.bool_, np.uint8)


def spread(values: NDArray[T], down: int, across: int) -> NDArray[T]:
    """The greatest value within so many pixels. Shifting is far quicker than SciPy's filter."""
    for reach, turn in ((down, False), (across, True)):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            source, values = values, values.copy()
            old, new = (source.T, values.T) if turn else (source, values)
            np.maximum(new[step:], old[:-step], out=new[step:])
            np.maximum(new[:-step], old[step:], out=new[:-step])
            done += step
    return values


def ink_of(grey: Grey) -> Mask:
    """Cut each stroke at half its own darkness, which keeps faint lines and parts bold letters."""
    dark = ~grey
    # A stroke is lighter on both sides. The edge of a watermark or of a shaded cell is not.
    stands_out = ~spread(~spread(grey, 5, 5), 5, 5) - grey > 45
    ink: Mask = (dark > spread(dark, 3, 3) // 2) & (stands_out | (dark > 128))
    # A thin level line would else break where it meets a heavy letter.
    middle = dark[3:-3]
    ink[3:-3] |= middle - np.minimum(middle, np.maximum(dark[:-6], dark[6:])) > 70
    return ink


def capital_height(words: list[Word]) -> float:
    """The height of the page's usual capital letter, in pixels. All lengths are measured in it."""
    heights = [
        word.box.height
        for word in words
        if word.confidence >= SURE
        and word.text.isalpha()
        and set(word.text).isdisjoint("gjpqyQJ")
        and not set(word.text) <= set("aceimnorstuvwxz")
    ]
    return max(float(median(heights)), 12) if len(heights) >= 3 else 27


def grown(box: Box, across: float, down: float) -> Box:
    x, y = round(across), round(down)
    return Box(max(box.left - x, 0), max(box.top - y, 0), box.right + x, box.bottom + y)


def moved(box: Box, across: int, down: int) -> Box:
    return Box(box.left + across, box.top + down, box.right + across, box.bottom + down)


def hull(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def window(box: Box) -> tuple[slice, slice]:
    return slice(max(box.top, 0), max(box.bottom, 0)), slice(max(box.left, 0), max(box.right, 0))


def shared_width(a: Box, b: Box) -> int:
    """Negative for boxes that are apart: it is then the gap between them."""
    return min(a.right, b.right) - max(a.left, b.left)


def shared_height(a: Box, b: Box) -> int:
    return min(a.bottom, b.bottom) - max(a.top, b.top)


def touches(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def share_within(box: Box, other: Box) -> float:
    common = max(shared_width(box, other), 0) * max(shared_height(box, other), 0)
    return common / max(box.width * box.height, 1)


def body(word: Word) -> Box:
    """Where a word's letters are. Tesseract's own box takes in any pen mark that touches it."""
    top = max(round(word.baseline - 0.85 * word.size), word.box.top)
    bottom = min(round(word.baseline + 0.3 * word.size), word.box.bottom)
    return word.box._replace(top=top, bottom=bottom) if top < bottom else word.box


class InkedSheet:
    """The connected blots of a page's ink. Blot `n` has the label `n + 1`."""

    def __init__(self, grey: Grey, ink: Mask, unit: float) -> None:
        self.grey, self.ink, self.unit = grey, ink, unit
        self.labels, _ = ndimage.label(ink, EIGHT_WAYS)
        found = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(self.labels)]
        self.edges = np.array(found, np.int64).reshape(-1, 4)
        self.widths, self.heights = (self.edges[:, 2:] - self.edges[:, :2]).T
        self.specks: Mask = np.maximum(self.widths, self.heights) < 0.35 * unit

    def box(self, blot: int) -> Box:
        return Box(*self.edges[blot].tolist())

    def mask(self, blot: int, box: Box | None = None) -> Mask:
        mask: Mask = self.labels[window(box or self.box(blot))] == blot + 1
        return mask

    def centred_in(self, boxes: Iterable[Box]) -> Mask:
        """For each blot, whether its middle lies in one of the boxes."""
        covered = np.zeros(self.ink.shape, bool)
        for box in boxes:
            covered[window(box)] = True
        x, y = ((self.edges[:, :2] + self.edges[:, 2:]) // 2).T
        inside: Mask = covered[y, x]
        return inside

    def blots_in(self, box: Box) -> list[int]:
        """The blots that have ink in a box, without specks."""
        labels = self.labels[window(box)]
        return [n for n in (np.unique(labels[labels > 0]) - 1).tolist() if not self.specks[n]]

    def is_apart(self, blot: int, gap: float) -> bool:
        """Whether no other blot is within this gap to its left or right."""
        box = self.box(blot)
        beside = self.blots_in(grown(box, gap, -0.15 * box.height))
        return all(n == blot or share_within(self.box(n), box) > 0.6 for n in beside)
