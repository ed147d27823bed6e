"""What a page draws, in the order in which it draws it: runs of text, paths and pictures."""

import math
from collections import defaultdict
from collections.abc import Iterator
from ctypes import addressof, c_float, c_int, c_uint, c_ulong, c_ushort, create_string_buffer
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.extraction import Point
from paraph.reviews.documents.symbols import is_symbol_font

Box = tuple[float, float, float, float]
"""The least x and y, and then the greatest."""
Colour = tuple[int, int, int, int]
"""Red, green, blue and opacity, each up to 255."""
_Item = TypeVar("_Item")

THIN = 3.2
"""The widest, in points, that a shape may be and still be a line."""
_DEEPEST = 15
_MOST_SEGMENTS = 5_000
_CELL = 40
_LAYER_MARK = [*b"OC", 0]


class Context(NamedTuple):
    """What an object takes from the form XObjects that hold it."""

    matrix: pypdfium2.PdfMatrix | None = None
    optional: bool = False
    """A clip, or a layer that is switched off, may keep the object from showing."""
    annotation: Box | None = None
    """The bounds of the annotation that draws the object, if one does."""


@dataclass(slots=True, eq=False)
class Run:
    """Letters that are drawn together, in one font and colour."""

    handle: Any
    order: int
    box: Box
    colour: Colour
    painted: bool
    symbol_font: str
    """The font's name, if it draws signs in the place of letters."""
    optional: bool
    annotation: Box | None
    size: float = 0
    angle: int = 0
    """The size and angle are set when the run's first word is read."""

    def has_own_font(self) -> bool:
        """If the file lacks a symbol font, a letter or nothing is drawn in each sign's place."""
        return bool(pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(self.handle)) == 1)


@dataclass(slots=True, eq=False)
class Shape:
    """A path, a picture or a shading."""

    handle: Any
    order: int
    box: Box
    context: Context
    is_path: bool
    fill: Colour | None = None
    stroke: Colour | None = None
    pen_width: float = 0

    def outlines(self) -> list[list[Point]]:
        """Return a path's parts as lines through points. A curve gives a few points on it."""
        count = pdfium.FPDFPath_CountSegments(self.handle)
        matrix, x, y = _matrix(self.handle, self.context), c_float(), c_float()
        parts: list[list[Point]] = []
        controls: list[Point] = []
        for index in range(min(count, _MOST_SEGMENTS)):
            segment = pdfium.FPDFPath_GetPathSegment(self.handle, index)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            point = matrix.on_point(x.value, y.value)
            kind = pdfium.FPDFPathSegment_GetType(segment)
            if not math.isfinite(sum(point)):
                return []
            if kind == pdfium.FPDF_SEGMENT_MOVETO or not parts:
                parts.append([point])
            elif kind == pdfium.FPDF_SEGMENT_LINETO:
                parts[-1].append(point)
            elif len(controls := [*controls, point]) == 3:
                parts[-1] += [_on_curve([parts[-1][-1], *controls], t / 4) for t in range(1, 5)]
                controls = []
        return parts


class Drawing:
    """A page's objects. Boxes are in the page's own coordinates, where y grows upward."""

    def __init__(self, page: pypdfium2.PdfPage, annotations: Any, has_layers: bool) -> None:
        """`annotations` is the form XObject, if any, into which the page's annotations went."""
        self.runs: dict[int, Run] = {}
        """Keyed by the address of each run's handle."""
        self.shapes: list[Shape] = []
        self._has_layers = has_layers
        self._annotations = addressof(annotations.contents) if annotations else 0
        self._fonts: dict[int, str] = {}
        self._edges, self._channels = [c_float() for _ in range(4)], [c_uint() for _ in "rgba"]
        self._name, self._length = (c_ushort * 3)(), c_ulong()
        raw, plain = page.raw, Context()
        for index in range(pdfium.FPDFPage_CountObjects(raw)):
            self._add(pdfium.FPDFPage_GetObject(raw, index), plain, 0)

    @cached_property
    def pictures(self) -> list[Shape]:
        return [shape for shape in self.shapes if not shape.is_path]

    def _add(self, handle: Any, context: Context, depth: int) -> None:
        kind, order = pdfium.FPDFPageObj_GetType(handle), len(self.runs) + len(self.shapes)
        box = self._box(handle, context)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            self.runs[addressof(handle.contents)] = self._run(handle, order, box, context)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            self.shapes.append(self._path(Shape(handle, order, box, context, True)))
        elif kind != pdfium.FPDF_PAGEOBJ_FORM:
            self.shapes.append(Shape(handle, order, box, context, False))
        elif depth < _DEEPEST:
            # PDFium does not say which layer a form is in, so any form may be switched off.
            optional = self._has_layers or self._is_optional(handle) or self._fill(handle)[3] < 255
            inner = Context(
                _matrix(handle, context), context.optional or optional, context.annotation
            )
            for index in range(pdfium.FPDFFormObj_CountObjects(handle)):
                child = pdfium.FPDFFormObj_GetObject(handle, index)
                if addressof(handle.contents) == self._annotations:
                    inner = inner._replace(annotation=self._box(child, inner))
                self._add(child, inner, depth + 1)

    def _run(self, handle: Any, order: int, box: Box, context: Context) -> Run:
        mode, colour = pdfium.FPDFTextObj_GetTextRenderMode(handle), self._fill(handle)
        if mode == pdfium.FPDF_TEXTRENDERMODE_STROKE:
            colour = self._stroke(handle)
        clear = mode == pdfium.FPDF_TEXTRENDERMODE_FILL and colour[3] == 0
        painted = mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE and not clear
        optional = context.optional or self._is_optional(handle)
        font = self._symbol_font(handle)
        return Run(handle, order, box, colour, painted, font, optional, context.annotation)

    def _path(self, shape: Shape) -> Shape:
        filled, stroked, width = c_int(), c_int(), c_float()
        pdfium.FPDFPath_GetDrawMode(shape.handle, filled, stroked)
        if filled.value:
            shape.fill = self._fill(shape.handle)
        if stroked.value:
            pdfium.FPDFPageObj_GetStrokeWidth(shape.handle, width)
            m = _matrix(shape.handle, shape.context)
            shape.stroke = self._stroke(shape.handle)
            shape.pen_width = width.value * math.sqrt(abs(m.a * m.d - m.b * m.c))
        return shape

    def _is_optional(self, handle: Any) -> bool:
        # PDFium drops a rectangular clip that holds the whole object, so any that is left may cut.
        clip = pdfium.FPDFPageObj_GetClipPath(handle)
        for index in range(pdfium.FPDFClipPath_CountPaths(clip)):
            if not _only_trims(clip, index, self._box(handle, Context())):
                return True
        for index in range(pdfium.FPDFPageObj_CountMarks(handle) if self._has_layers else 0):
            mark = pdfium.FPDFPageObj_GetMark(handle, index)
            pdfium.FPDFPageObjMark_GetName(mark, self._name, 6, self._length)
            if self._length.value == 6 and self._name[:] == _LAYER_MARK:
                return True
        return False

    def _symbol_font(self, handle: Any) -> str:
        if not (font := pdfium.FPDFTextObj_GetFont(handle)):
            return ""
        key = addressof(font.contents)
        if key not in self._fonts:
            buffer = create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
            name = buffer.value.decode("latin-1")
            self._fonts[key] = name if is_symbol_font(name) else ""
        return self._fonts[key]

    def _box(self, handle: Any, context: Context) -> Box:
        left, bottom, right, top = self._edges
        pdfium.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
        box = left.value, bottom.value, right.value, top.value
        if context.matrix is not None:
            box = context.matrix.on_rect(*box)
        return box if math.isfinite(sum(box)) else (0, 0, 0, 0)

    def _fill(self, handle: Any) -> Colour:
        red, green, blue, alpha = self._channels
        if not pdfium.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha):
            return 0, 0, 0, 255
        return red.value, green.value, blue.value, alpha.value

    def _stroke(self, handle: Any) -> Colour:
        red, green, blue, alpha = self._channels
        if not pdfium.FPDFPageObj_GetStrokeColor(handle, red, green, blue, alpha):
            return 0, 0, 0, 255
        return red.value, green.value, blue.value, alpha.value


class Grid(Generic[_Item]):
    """Finds the items near a box without looking at every item on the page."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        # Cells grow with the page, so that a poster has no more of them than a letter.
        self._cell = max(_CELL, (bounds[2] - bounds[0]) / 30, (bounds[3] - bounds[1]) / 30)
        self._cells: dict[tuple[int, int], list[tuple[Box, _Item]]] = defaultdict(list)

    def add(self, box: Box, item: _Item) -> None:
        for cell in self._cells_of(box):
            self._cells[cell].append((box, item))

    def touching(self, box: Box) -> list[_Item]:
        found = {
            id(item): item
            for cell in self._cells_of(box)
            for other, item in self._cells.get(cell, ())
            if other[0] <= box[2]
            and box[0] <= other[2]
            and other[1] <= box[3]
            and box[1] <= other[3]
        }
        return list(found.values())

    def _cells_of(self, box: Box) -> Iterator[tuple[int, int]]:
        left, bottom, right, top = (int(edge // self._cell) for edge in common(box, self._bounds))
        return ((x, y) for x in range(left, right + 1) for y in range(bottom, top + 1))


def common(one: Box, other: Box) -> Box:
    """The part that two boxes share. Its edges are the wrong way round if they share none."""
    return (
        max(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        min(one[3], other[3]),
    )


def area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def least_side(box: Box) -> float:
    return min(box[2] - box[0], box[3] - box[1])


def around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def holds(box: Box, x: float, y: float, slack: float = 0) -> bool:
    return box[0] - slack <= x <= box[2] + slack and box[1] - slack <= y <= box[3] + slack


def centre(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _only_trims(clip: Any, index: int, box: Box) -> bool:
    """Whether a clip is a rectangle that takes a sliver off a box, as Word's do off their text."""
    count, x, y = pdfium.FPDFClipPath_CountPathSegments(clip, index), c_float(), c_float()
    if count not in (4, 5):
        return False
    corners = set()
    for at in range(count):
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, index, at), x, y)
        corners.add((x.value, y.value))
    window = around(list(corners))
    sliver = min(0.25 * least_side(box), 2.5)
    is_rectangle = corners == set(product(window[::2], window[1::2]))
    return is_rectangle and holds(window, *box[:2], sliver) and holds(window, *box[2:], sliver)


def _matrix(handle: Any, context: Context) -> pypdfium2.PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, raw)
    matrix = pypdfium2.PdfMatrix.from_raw(raw)
    return matrix if context.matrix is None else matrix.multiply(context.matrix)


def _on_curve(controls: list[Point], t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    pairs = list(zip(weights, controls, strict=True))
    return sum(w * p[0] for w, p in pairs), sum(w * p[1] for w, p in pairs)
