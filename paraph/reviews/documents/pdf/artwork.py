"""Find the pictures and outlines on a PDF page that may hold print, cheaply and without OCR."""

import math
from ctypes import c_uint
from typing import TYPE_CHECKING, Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.pdf.drawing import Box, Drawing
from paraph.reviews.documents.pdf.rendering import only

if TYPE_CHECKING:
    from PIL.Image import Image

_FINE = 10_000
"""PDFium converts places to whole pixels, so the page is taken to be this many across."""
_SCAN_SHARE = 0.3
"""A page may be a scan if pictures cover more of it than this."""
_MOST_PIXELS = 16_000_000
_LETTER_SEGMENTS, _SENTENCE_SEGMENTS = 8, 200
"""The least segments that the outlines of a letter, and of a short sentence, have."""
_EDGES = [int(step > 24) for step in range(256)]
"""A step in grey between two pixels is the edge of a stroke if it is over this, out of 255."""


class Region(NamedTuple):
    """A part of the page as it is shown, in shares of its width and height from the top left."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def share(self) -> float:
        return max(self.right - self.left, 0) * max(self.bottom - self.top, 0)

    def holds(self, other: "Region") -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


WHOLE = Region(0, 0, 1, 1)


def enclosing(areas: list[Region]) -> Region:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Region(min(lefts), min(tops), max(rights), max(bottoms))


class Artwork:
    """What a page draws other than as text."""

    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing | None = None) -> None:
        drawing = drawing or Drawing(page, None, has_layers=False)
        self.page, self._drawing = page, drawing
        self._shown = pypdfium2.PdfPosConv(page, (0, 0, _FINE, _FINE, 0))
        self._pictures: list[tuple[Region, int]] = []
        """Each with its place in the order of drawing."""
        self._density = 0.0
        outlines, segments = [], 0
        for shape in drawing.shapes:
            if not shape.is_path:
                if pdfium.FPDFPageObj_GetType(shape.handle) == pdfium.FPDF_PAGEOBJ_IMAGE:
                    self._add_picture(shape.handle, self.region(shape.box), shape.order)
            elif shape.fill and (count := _letter_segments(shape.handle)):
                outlines.append(shape.box)
                segments += count
        self.areas = [area for area, _ in self._pictures]
        self.may_be_scan = sum(area.share for area in self.areas) > _SCAN_SHARE
        self.has_outlines = segments >= _SENTENCE_SEGMENTS
        if self.has_outlines:
            self.areas += [area for each in outlines if (area := self.region(each)).share]

    def _add_picture(self, handle: Any, area: Region, order: int) -> None:
        if not area.share:
            return
        self._pictures.append((area, order))
        width, height = c_uint(), c_uint()
        if area.share > 0.01 and pdfium.FPDFImageObj_GetImagePixelSize(handle, width, height):
            points = area.share * math.prod(self.page.get_size())
            self._density = max(self._density, math.sqrt(width.value * height.value / points))

    def region(self, box: Box) -> Region:
        if not all(abs(edge) < 1e6 for edge in box):
            return Region(0, 0, 0, 0)
        xs, ys = zip(self._shown.to_bitmap(*box[:2]), self._shown.to_bitmap(*box[2:]), strict=True)
        edges_shown = min(xs), min(ys), max(xs), max(ys)
        return Region(*(min(max(edge / _FINE, 0), 1) for edge in edges_shown))

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        """A place in shares of the page as it is shown, in the page's own coordinates."""
        place: tuple[float, float] = self._shown.to_page(round(x * _FINE), round(y * _FINE))
        return place

    def bands(self) -> list[list[Region]]:
        """The areas in groups down the page. A clause may be drawn in strips, or by the letter."""
        bands: list[list[Region]] = []
        bottom = -1.0
        for area in sorted(self.areas, key=lambda area: area.top):
            if area.top > bottom + 0.015:
                bands.append([])
            bands[-1].append(area)
            bottom = max(bottom, area.bottom)
        return bands

    def text_layer(self) -> list[Any]:
        """The text objects that an OCR program has laid, unseen, over or under a picture."""
        large = sorted(self._pictures, key=lambda each: -each[0].share)[:200]
        beneath = max((order for area, order in large if area.share > 0.5), default=0)
        unseen = [
            run for run in self._drawing.runs.values() if run.order < beneath or not run.painted
        ]
        places = ((run, self.region(run.box)) for run in unseen)
        return [run.handle for run, at in places if any(area.holds(at) for area, _ in large)]

    def reading_scale(self) -> float:
        """Pixels to a point for OCR: the pictures' own, if that is a usual size for a scan."""
        longest = max(*self.page.get_size(), 1)
        scale = min(max(self._density or 4, 2200 / longest), max(3500 / longest, 3))
        return float(min(scale, math.sqrt(_MOST_PIXELS / max(math.prod(self.page.get_size()), 1))))

    def render(self, scale: float, area: Region = WHOLE) -> "Image":
        width, height = self.page.get_size()
        crop = area.left * width, (1 - area.bottom) * height, (1 - area.right) * width
        bitmap = self.page.render(scale, crop=(*crop, area.top * height), grayscale=True)
        image: Image = bitmap.to_pil().convert("L")
        bitmap.close()
        return image

    def render_band(self, scale: float, band: list[Region]) -> "Image":
        """Render the area around a band without text, and with all between its parts white."""
        from PIL import Image

        whole = enclosing(band)
        with only(self._drawing, ()):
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

    def strokes(self, band: list[Region]) -> list[tuple[float, int]]:
        """For rows of a rough rendering, the share down the page and how many strokes they cross.

        A line of print crosses a stroke or two for each letter. If the print may be on its side,
        the columns are counted too, and given the band's middle.
        """
        width, height = self.page.get_size()
        whole, scale = enclosing(band), 1300 / max(width, height, 1)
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


def _crossings(image: "Image") -> list[int]:
    from PIL import ImageChops

    edges = ImageChops.subtract(ImageChops.offset(image, 1, 0), image).point(_EDGES).tobytes()
    return [edges.count(b"\0\1", at, at + image.width) for at in range(0, len(edges), image.width)]


def _letter_segments(path: Any) -> int:
    """A filled path's segments, or 0 if it is plain or is all rectangles, as rules are."""
    count: int = pdfium.FPDFPath_CountSegments(path)
    # A rectangle has five segments.
    return count if count >= _LETTER_SEGMENTS and (count % 5 or _has_curve(path, count)) else 0


def _has_curve(path: Any, segments: int) -> bool:
    kinds = (
        pdfium.FPDFPathSegment_GetType(pdfium.FPDFPath_GetPathSegment(path, index))
        for index in range(min(segments, 100))
    )
    return pdfium.FPDF_SEGMENT_BEZIERTO in kinds
