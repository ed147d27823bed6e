"""Find print in a picture without reading it: its glyphs, their direction and their lines."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from paraph.reviews.documents.ocr.words import Box

Boxes = NDArray[np.int64]
"""One row for each blot of ink: left, top, right and bottom."""

EIGHT_WAYS = np.ones((3, 3), bool)


class PrintedLine(NamedTuple):
    box: Box
    glyphs: int
    marks: int
    """Fewer than the glyphs, where letters run together."""
    words: int
    is_typeset: bool
    """Most of its glyphs end level with the next, unlike the grain of a photo."""


def is_blank(image: Image.Image) -> bool:
    """Whether a sheet on white has only specks, and the shadows and punched holes at its edges."""
    across, down = image.width // 12, image.height // 16
    inner = blots(image.crop((across, down, image.width - across, image.height - down)))
    sides = (inner[:, 2:] - inner[:, :2]) / max(image.size)
    marks = sides[(sides.min(axis=1) > 0.002) & (sides.max(axis=1) > 0.004)]
    return len(marks) < 12 and not (marks.min(axis=1) > 0.015).any()


def blots(image: Image.Image) -> Boxes:
    """The boxes of the connected marks in a picture on white."""
    labels, _ = ndimage.label(np.asarray(image) < 150, EIGHT_WAYS)
    found = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(labels)]
    return np.array(found, np.int64).reshape(-1, 4)


def without_dotted_lines(image: Image.Image) -> Image.Image:
    """Cut each dotted blank or leader to three dots, in an upright picture at the size for OCR.

    Tesseract reads the dots as "cceeese", and misjudges the size of the words beside them.
    """
    boxes = blots(image)
    dots = boxes[(boxes[:, 2:] - boxes[:, :2]).max(axis=1) <= 8]
    runs: dict[int, list[Box]] = {}
    cleaned = image.copy()
    for dot in sorted(map(Box._make, dots.tolist())):
        level = (y for y in range(dot.bottom - 2, dot.bottom + 3) if y in runs)
        last = next((y for y in level if dot.left - runs[y][-1].right < 16), None)
        run = runs[dot.bottom] = [] if last is None else runs.pop(last)
        run.append(dot)
        if len(run) >= 8:
            for left, top, right, bottom in run[max(len(run) - 5, 3) :]:
                cleaned.paste(255, (left - 2, top - 2, right + 2, bottom + 2))
    return cleaned


def rules(image: Image.Image) -> list[Box]:
    """The long level and upright lines of a table, each as a box with no thickness."""
    dark = np.asarray(image.reduce(3)) < 215
    found = []
    for axis, least in ((1, 60), (0, 21)):
        labels, _ = ndimage.label(ndimage.minimum_filter1d(dark, least, axis), EIGHT_WAYS)
        for spans in ndimage.find_objects(labels):
            along, across = spans[axis], spans[1 - axis]
            start, stop = 3 * (along.start - least // 2), 3 * (along.stop + least // 2)
            at = 3 * (across.start + across.stop) // 2
            if across.stop - across.start <= 4 + (stop - start) // 300:
                found.append(Box(start, at, stop, at) if axis else Box(at, start, at, stop))
    return found


def glyphs_among(boxes: Boxes) -> Boxes:
    """The marks that could be letters, whichever way up: no specks, rules or drawings."""
    sides = boxes[:, 2:] - boxes[:, :2]
    long, short = sides.max(axis=1), sides.min(axis=1)
    kept: Boxes = boxes[(long >= 5) & (long <= 250) & (long <= 12 * short)]
    return kept


def direction(glyphs: Boxes) -> float:
    """The angle in degrees, anticlockwise, by which to turn the picture to make its print level.

    Lines of print are level where the glyphs' middles crowd into the fewest rows.
    """
    glyphs = glyphs[:: len(glyphs) // 6000 + 1]
    middles = (glyphs[:, :2] + glyphs[:, 2:]) / 2
    size = float(np.median((glyphs[:, 2:] - glyphs[:, :2]).max(axis=1)))
    # A glyph's nearest neighbours are in its own word. Rows alone would mistake typewriting.
    sample = middles[:: len(middles) // 300 + 1]
    apart = (sample[:, 0, None] - middles[:, 0]) + 1j * (sample[:, 1, None] - middles[:, 1])
    nearest = apart[np.arange(len(sample)), np.where(apart == 0, np.inf, abs(apart)).argmin(axis=1)]
    rough = math.degrees(np.angle(np.exp(2j * np.angle(nearest)).sum())) / 2

    def crowding(degrees: float) -> float:
        turn = math.radians(degrees)
        rows = (middles[:, 1] * math.cos(turn) - middles[:, 0] * math.sin(turn)) * 8 / size
        counts = np.bincount((rows - rows.min()).astype(int)).astype(float)
        return float((np.convolve(counts, [1, 2, 3, 4, 3, 2, 1]) ** 2).sum())

    best = max(np.arange(-12, 12.1, 0.5) + round(rough), key=crowding)
    best = max(np.arange(-0.5, 0.51, 0.05) + best, key=crowding)
    square = round(best / 90) * 90
    return float(square if crowding(square) > 0.97 * crowding(best) else best)


def _chained(glyphs: Boxes) -> list[list[int]]:
    """Chain level glyphs of like height into lines. Each is a list of indices, from the left."""
    lines: list[list[int]] = []
    ends: dict[int, list[list[int]]] = {}
    rows = glyphs.tolist()
    for index in np.argsort(glyphs[:, 0], kind="stable").tolist():
        left, top, _, bottom = rows[index]
        band = (top + bottom) // 32
        for near in (band, band - 1, band + 1):
            ends[near] = [e for e in ends.get(near, []) if left - rows[e[-1]][2] < 300]
            line = next((e for e in ends[near] if _follows(rows[e[-1]], rows[index])), None)
            if line is not None:
                ends[near].remove(line)
                break
        else:
            lines.append(line := [])
        line.append(index)
        ends.setdefault(band, []).append(line)
    return lines


def _follows(last: list[int], glyph: list[int]) -> bool:
    low, high = sorted((last[3] - last[1], glyph[3] - glyph[1]))
    shared = min(last[3], glyph[3]) - max(last[1], glyph[1])
    return high < 2.2 * low and shared > 0.55 * low and glyph[0] - last[2] < 2.2 * high


def lines_of(glyphs: Boxes, least: int = 4) -> list[PrintedLine]:
    """The lines of at least so many glyphs, in a picture whose print is level."""
    found = []
    for line in _chained(glyphs):
        if len(line) < least:
            continue
        boxes = glyphs[line]
        height = float(np.median(boxes[:, 3] - boxes[:, 1]))
        gaps = boxes[1:, 0] - boxes[:-1, 2]
        usual_gap = np.median(gaps) if len(gaps) else 0
        words = 1 + int((gaps > max(0.35 * height, usual_gap + 0.2 * height)).sum())
        box = Box(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())
        # Letters run together in small or heavy print, so a wide mark counts as several.
        count = int(np.maximum((boxes[:, 2] - boxes[:, 0]) // height, 1).clip(max=3).sum())
        level = (abs(np.diff(boxes[:, 1::2], axis=0)) <= 0.12 * height).sum(axis=0).max()
        is_typeset = bool(level >= 0.55 * (len(boxes) - 1))
        found.append(PrintedLine(box, count, len(line), words, is_typeset))
    return found


def is_upside_down(glyphs: Boxes) -> bool:
    """More Latin letters stand on the baseline than reach any one height."""
    tops = bottoms = 0
    for line in _chained(glyphs):
        steps = abs(np.diff(glyphs[line], axis=0))
        level = 0.12 * (glyphs[line[1:], 3] - glyphs[line[1:], 1])
        tops += int((steps[:, 1] <= level).sum())
        bottoms += int((steps[:, 3] <= level).sum())
    return tops > 1.05 * bottoms + 2
