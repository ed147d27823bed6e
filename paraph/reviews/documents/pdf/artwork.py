"""Find the pictures and outlines on a PDF page that may hold print, cheaply and without OCR."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_float, c_int, c_uint
from typing import TYPE_CHECKING, Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

if TYPE_CHECKING:
    from PIL.Image import Image

_FINE = 10_000
_DEEPEST = 15
_MOST_PIXELS = 16_000_000
_LETTER_SEGMENTS, _SENTENCE_SEGMENTS = 8, 200
"""The least segments that the outlines of a letter, and of a short sentence, have."""
_EDGES = [int(step > 24) for step in range(256)]


class Area(NamedTuple):
    """A part of the page as it is shown, in shares of its width and height from the top left."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def share(self) -> float:
        return max(self.right - self.left, 0) * max(self.bottom - self.top, 0)

    def holds(self, other: "Area") -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


WHOLE = Area(0, 0, 1, 1)
_Placed = tuple[Any, "pypdfium2.PdfMatrix | None"]


def around(areas: list[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


class Artwork:
    """What a page draws other than as text."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._texts: list[_Placed] = []
        self._shown = pypdfium2.PdfPosConv(page, (0, 0, _FINE, _FINE, 0))
        self._pictures: list[tuple[Area, int]] = []
        """Each with the number of text objects that are drawn before it."""
        self._density = 0.0
        outlines, segments = [], 0
        for kind, handle, matrix in _objects(page):
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                self._texts.append((handle, matrix))
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                self._add_picture(handle, self._area(handle, matrix))
            elif _may_be_letters(handle, count := pdfium.FPDFPath_CountSegments(handle)):
                outlines.append((handle, matrix))
                segments += count
        self.areas = [area for area, _ in self._pictures]
        self.covered = sum(area.share for area in self.areas)
        self.has_outlines = segments >= _SENTENCE_SEGMENTS
        if self.has_outlines:
            self.areas += [area for each in outlines if (area := self._area(*each)).share]

    def _add_picture(self, handle: Any, area: Area) -> None:
        if not area.share:
            return
        self._pictures.append((area, len(self._texts)))
        width, height = c_uint(), c_uint()
        if area.share > 0.01 and pdfium.FPDFImageObj_GetImagePixelSize(handle, width, height):
            points = area.share * math.prod(self._page.get_size())
            self._density = max(self._density, math.sqrt(width.value * height.value / points))

    def _area(self, handle: Any, matrix: pypdfium2.PdfMatrix | None) -> Area:
        edges = [c_float() for _ in "lbrt"]
        pdfium.FPDFPageObj_GetBounds(handle, *edges)
        box = [edge.value for edge in edges]
        box = matrix.on_rect(*box) if matrix else box
        if not all(abs(edge) < 1e6 for edge in box):
            return Area(0, 0, 0, 0)
        xs, ys = zip(self._shown.to_bitmap(*box[:2]), self._shown.to_bitmap(*box[2:]), strict=True)
        edges_shown = min(xs), min(ys), max(xs), max(ys)
        return Area(*(min(max(edge / _FINE, 0), 1) for edge in edges_shown))

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        """A place in shares of the page as it is shown, in the page's own coordinates."""
        place: tuple[float, float] = self._shown.to_page(round(x * _FINE), round(y * _FINE))
        return place

    def bands(self) -> list[list[Area]]:
        """The areas in groups down the page. A clause may be drawn in strips, or by the letter."""
        bands: list[list[Area]] = []
        bottom = -1.0
        for area in sorted(self.areas, key=lambda area: area.top):
            if area.top > bottom + 0.015:
                bands.append([])
            bands[-1].append(area)
            bottom = max(bottom, area.bottom)
        return bands

    def text_layer(self) -> list[Any]:
        """The text objects that an OCR program has laid, unseen, over or under a picture."""
        layer = []
        large = sorted(self._pictures, key=lambda each: -each[0].share)[:200]
        beneath = max((before for area, before in large if area.share > 0.5), default=0)
        for index, (handle, matrix) in enumerate(self._texts if large else ()):
            if index < beneath or _is_unpainted(handle):
                text = self._area(handle, matrix)
                if any(area.holds(text) for area, _ in large):
                    layer.append(handle)
        return layer

    def reading_scale(self) -> float:
        """Pixels to a point for OCR: the pictures' own, if that is a usual size for a scan."""
        longest = max(*self._page.get_size(), 1)
        scale = min(max(self._density or 4, 2200 / longest), max(3500 / longest, 3))
        return float(min(scale, math.sqrt(_MOST_PIXELS / max(math.prod(self._page.get_size()), 1))))

    def render(self, scale: float, area: Area = WHOLE) -> "Image":
        width, height = self._page.get_size()
        crop = area.left * width, (1 - area.bottom) * height, (1 - area.right) * width
        bitmap = self._page.render(scale, crop=(*crop, area.top * height), grayscale=True)
        image: Image = bitmap.to_pil().convert("L")
        bitmap.close()
        return image

    def render_band(self, scale: float, band: list[Area]) -> "Image":
        """Render the area around a band without text, and with all between its parts white."""
        from PIL import Image

        whole = around(band)
        with self._without_text():
            image = self.render(scale, whole)
        across = image.width / (whole.right - whole.left)
        down = image.height / (whole.bottom - whole.top)
        masked = Image.new("L", image.size, 255)
        reach = round(4 * scale)  # The stem of a drawn "l" is too plain to be among the areas.
        for left, top, right, bottom in band:
            box = (
                max(int((left - whole.left) * across) - 2 * reach, 0),
                max(int((top - whole.top) * down) - reach, 0),
                min(int((right - whole.left) * across) + 2 * reach, image.width),
                min(int((bottom - whole.top) * down) + reach, image.height),
            )
            masked.paste(image.crop(box), box)
        return masked

    def strokes(self, band: list[Area]) -> list[tuple[float, int]]:
        """For rows of a rough rendering, the share down the page and how many strokes they cross.

        A line of print crosses a stroke or two for each letter. If the print may be on its side,
        the columns are counted too, and given the band's middle.
        """
        width, height = self._page.get_size()
        whole, scale = around(band), 1300 / max(width, height, 1)
        sides = (
            (whole.right - whole.left) * width * scale,
            (whole.bottom - whole.top) * height * scale,
        )
        if min(sides) < 6 or max(sides) < 110:
            return []
        image = self.render_band(scale, band)
        step = (whole.bottom - whole.top) / image.height
        rows = [(whole.top + at * step, count) for at, count in enumerate(_crossings(image))]
        if max(count for _, count in rows) < 20:
            middle = (whole.top + whole.bottom) / 2
            rows += [(middle, count) for count in _crossings(image.rotate(90, expand=True))]
        return rows

    @contextmanager
    def _without_text(self) -> Iterator[None]:
        modes = [pdfium.FPDFTextObj_GetTextRenderMode(handle) for handle, _ in self._texts]
        for handle, _ in self._texts:
            pdfium.FPDFTextObj_SetTextRenderMode(handle, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
        try:
            yield
        finally:
            for (handle, _), mode in zip(self._texts, modes, strict=True):
                pdfium.FPDFTextObj_SetTextRenderMode(handle, mode)


def _crossings(image: "Image") -> list[int]:
    from PIL import ImageChops

    edges = ImageChops.subtract(ImageChops.offset(image, 1, 0), image).point(_EDGES).tobytes()
    return [edges.count(b"\0\1", at, at + image.width) for at in range(0, len(edges), image.width)]


def _objects(
    parent: Any, matrix: pypdfium2.PdfMatrix | None = None, depth: int = 0
) -> Iterator[tuple[int, Any, pypdfium2.PdfMatrix | None]]:
    """Each object's kind, handle and the matrix of its forms. The library's own walk is slower."""
    if depth:
        count, get = pdfium.FPDFFormObj_CountObjects(parent), pdfium.FPDFFormObj_GetObject
    else:
        parent = parent.raw
        count, get = pdfium.FPDFPage_CountObjects(parent), pdfium.FPDFPage_GetObject
    for index in range(count):
        handle = get(parent, index)
        kind = pdfium.FPDFPageObj_GetType(handle)
        if kind != pdfium.FPDF_PAGEOBJ_FORM:
            yield kind, handle, matrix
        elif depth < _DEEPEST and pdfium.FPDFPageObj_GetMatrix(handle, raw := pdfium.FS_MATRIX()):
            own = pypdfium2.PdfMatrix.from_raw(raw)
            yield from _objects(handle, own.multiply(matrix) if matrix else own, depth + 1)


def _may_be_letters(path: Any, segments: int) -> bool:
    """Letters are filled. A path of rectangles alone, as a table's borders are, is not one."""
    if segments < _LETTER_SEGMENTS:
        return False
    fill, stroke = c_int(), c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    return bool(fill.value) and (segments % 5 != 0 or _has_curve(path, segments))


def _has_curve(path: Any, segments: int) -> bool:
    kinds = (
        pdfium.FPDFPathSegment_GetType(pdfium.FPDFPath_GetPathSegment(path, index))
        for index in range(min(segments, 100))
    )
    return pdfium.FPDF_SEGMENT_BEZIERTO in kinds


def _is_unpainted(text: Any) -> bool:
    if pdfium.FPDFTextObj_GetTextRenderMode(text) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
        return True
    colour = [c_uint() for _ in "rgba"]
    return bool(pdfium.FPDFPageObj_GetFillColor(text, *colour)) and colour[3].value == 0
