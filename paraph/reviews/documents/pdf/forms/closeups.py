"""Render a small part of a page, and tell whether it shows a box and what is in it.

Programs draw a tick as a path, a letter, a picture or an annotation. All look alike in pixels.
"""

import math
from collections import Counter
from enum import Enum, auto
from statistics import fmean, median

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.pdf.forms.lines import Area
from paraph.reviews.documents.pdf.fragments import turn

Pixel = tuple[int, int]

_SIDE, _MARGIN = 36, 6
"""The pixels across the area itself, and on each side of it."""
_SIZE = _SIDE + 2 * _MARGIN
_PALE, _FAINT, _STRONG = 18, 28, 80
"""The differences of grey at which a tint is seen, ink is just seen, and ink is plain."""


class Inside(Enum):
    EMPTY = auto()
    MARKED = auto()
    """It holds a tick, a cross or a dot."""
    PATTERNED = auto()
    """It holds something else, which may be a scribble or may make it an icon."""
    SOLID = auto()
    UNCLEAR = auto()


class CloseUp:
    """An area, stretched to a square and turned as its text is."""

    def __init__(self, page: pypdfium2.PdfPage, area: Area, angle: int) -> None:
        bitmap = pypdfium2.PdfBitmap.new_native(_SIZE, _SIZE, pdfium.FPDFBitmap_Gray)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, _SIZE, _SIZE)
        clip = pdfium.FS_RECTF(0, 0, _SIZE, _SIZE)
        matrix = _matrix(page, area, angle).to_raw()
        pdfium.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, pdfium.FPDF_ANNOT)
        data = bytes(bitmap.buffer)
        self._rows = [data[at : at + _SIZE] for at in range(0, len(data), bitmap.stride)]
        bitmap.close()
        edge = [*self._rows[0], *self._rows[-1], *(r[at] for r in self._rows for at in (0, -1))]
        self._paper = median(edge)
        self._frame = Area(_MARGIN, _MARGIN, _MARGIN + _SIDE - 1, _MARGIN + _SIDE - 1)
        self.round = False

    def find_frame(self) -> bool:
        """Whether the area is a square or a circle. If so, `inside` then looks within that."""
        depths, last = [self._depth(side) for side in range(4)], _SIZE - 1
        frame = Area(depths[0], depths[1], last - depths[2], last - depths[3])
        if min(frame.width, frame.height) < _SIDE / 2:
            return False
        steps = [step / 10 for step in range(-7, 8)]
        square = [p for s in steps for p in ((s, -1.0), (s, 1.0), (-1.0, s), (1.0, s))]
        circle = [(math.cos(step / 8), math.sin(step / 8)) for step in range(50)]
        for outline in (square, circle):
            if fmean(self._is_on_outline(frame, *point) for point in outline) > 0.93:
                self._frame, self.round = frame, outline is circle
                return True
        return False

    def inside(self) -> Inside:
        middle = self._within(0.6)
        greys = sorted(self._rows[y][x] for x, y in middle)
        darkest, lightest = greys[len(greys) // 25], greys[-len(greys) // 25]
        if lightest - darkest > _STRONG:
            pattern = self._pattern((darkest + lightest) / 2)
            # A grey patch is more likely the edge of a watermark than a scribble.
            return Inside.UNCLEAR if pattern is Inside.PATTERNED and darkest > 120 else pattern
        is_dark = lightest < 150 and self._paper - lightest > _STRONG
        if (is_dark or self.round) and self._has_ring(lightest + (_STRONG if is_dark else _PALE)):
            return Inside.MARKED
        if is_dark:
            return Inside.SOLID
        if lightest - darkest > _PALE and self._pattern((darkest + lightest) / 2) is Inside.MARKED:
            return Inside.MARKED  # A box that is switched off is drawn in pale greys.
        if lightest - darkest > _FAINT:
            return Inside.UNCLEAR
        specks = greys[-1] - greys[len(greys) // 100] > _STRONG
        return Inside.UNCLEAR if specks or self._paper - lightest > 60 else Inside.EMPTY

    def sign(self) -> str | None:
        """Return ✓, ✗ or ● if that is what the area shows, with no box round it."""
        span = range(_MARGIN - 3, _SIZE - _MARGIN + 3)
        return _sign([(x, y) for y in span for x in span if self._inked(x, y, 50)])

    def _depth(self, side: int) -> float:
        """How far in the ink starts from the left, the top, the right or the bottom."""
        depths = []
        for across in (_SIZE // 2 + offset for offset in (-5, -2, 0, 2, 5)):
            ray = [row[across] for row in self._rows] if side % 2 else list(self._rows[across])
            greys = ray[::-1] if side > 1 else ray
            starts = range(_MARGIN - 4, _SIZE // 2 - 6)
            inked = (at for at in starts if abs(greys[at] - self._paper) > _FAINT)
            depths.append(next(inked, _SIZE))
        return median(depths)

    def _has_ring(self, paler_than: int) -> bool:
        """A large dot leaves a pale ring inside its frame. A bevel is pale on one side only."""
        cx, cy = self._frame.centre
        pixels = self._within(0.85)
        pale = Counter((x > cx, y > cy) for x, y in pixels if self._rows[y][x] > paler_than)
        return len(pale) == 4 and min(pale.values()) > len(pixels) / 60

    def _pattern(self, threshold: float) -> Inside:
        pixels = self._within(0.72)
        dark = [(x, y) for x, y in pixels if self._rows[y][x] < threshold]
        light = [(x, y) for x, y in pixels if self._rows[y][x] >= threshold]
        if _sign(dark) or (len(light) < len(dark) and _sign(light)):
            return Inside.MARKED
        # A dash means neither yes nor no, and a line may strike out the whole option.
        ink = min(dark, light, key=len)
        is_dash = len({y for _, y in ink}) < len({x for x, _ in ink}) / 2.5
        return Inside.UNCLEAR if is_dash else Inside.PATTERNED

    def _within(self, share: float) -> list[Pixel]:
        (cx, cy), frame = self._frame.centre, self._frame
        rx, ry = share * frame.width / 2, share * frame.height / 2
        return [
            (x, y)
            for y in range(math.ceil(cy - ry), int(cy + ry) + 1)
            for x in range(math.ceil(cx - rx), int(cx + rx) + 1)
            if not self.round or math.hypot((x - cx) / rx, (y - cy) / ry) <= 1
        ]

    def _is_on_outline(self, frame: Area, u: float, v: float) -> bool:
        cx, cy = frame.centre
        return any(
            self._inked(
                round(cx + u * (frame.width / 2 - inset)),
                round(cy + v * (frame.height / 2 - inset)),
            )
            for inset in (0, 1, 2)
        )

    def _inked(self, x: int, y: int, least: int = _FAINT) -> bool:
        return abs(self._rows[y][x] - self._paper) > least


def _matrix(page: pypdfium2.PdfPage, area: Area, angle: int) -> pypdfium2.PdfMatrix:
    """PDFium applies this after it has cropped and rotated the page, so it undoes both."""
    left, bottom, right, top = page.get_bbox()
    corners = [(left, top), (left, bottom), (right, bottom), (right, top)]
    turns = page.get_rotation() // 90
    corners = [turn(x, y, angle) for x, y in corners[turns:] + corners[:turns]]
    origin, down, _, across = corners
    width, height = (max(side, 1) for side in page.get_size())
    to_fragments = pypdfium2.PdfMatrix(
        (across[0] - origin[0]) / width,
        (across[1] - origin[1]) / width,
        (down[0] - origin[0]) / height,
        (down[1] - origin[1]) / height,
        *origin,
    )
    fitted = to_fragments.translate(-area.left, -area.top)
    scaled = fitted.scale(_SIDE / max(area.width, 1), _SIDE / max(area.height, 1))
    return scaled.translate(_MARGIN, _MARGIN)


def _sign(ink: list[Pixel]) -> str | None:
    if len(ink) < 12:
        return None
    xs, ys = zip(*ink, strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left + 1, max(ys) - top + 1
    if min(width, height) < max(5, 0.4 * max(width, height)):
        return None
    points = [((x - left + 0.5) / width, (y - top + 0.5) / height) for x, y in ink]
    if len(ink) > 0.7 * width * height:
        core = sum(abs(u - 0.5) < 0.25 and abs(v - 0.5) < 0.25 for u, v in points)
        return "●" if core >= (width // 2 - 1) * (height // 2 - 1) else None
    tips = {(u > 0.5, v > 0.5) for u, v in points if min(abs(u - 0.5), abs(v - 0.5)) > 0.25}
    diagonal = fmean(min(abs(u - v), abs(u + v - 1)) < 0.27 for u, v in points)
    if len(tips) == 4 and diagonal > 0.9:
        return "✗"
    foot = fmean(u for u, v in points if v >= 1 - 0.1 - 1 / height)
    head = fmean(u for u, v in points if v <= 0.1 + 1 / height)
    arm = fmean(v for u, v in points if u <= 0.1 + 1 / width)
    clear = not any(u > 0.72 and v > 0.72 for u, v in points)
    return "✓" if 0.15 < foot < 0.55 and head > 0.7 and 0.3 < arm < 0.83 and clear else None
