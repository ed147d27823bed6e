"""Where a drawing or a control lies among a sheet's cells."""

from dataclasses import dataclass

from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.richtext.shapes import Shape
from paraph.reviews.documents.xlsx.layout import Edge, Layout, Place

_EMU_PER_POINT = 12_700
_POINTS_PER_PIXEL = 0.75
_BOX_CENTRE = 8
"""How far a control's box is from its left edge, in points."""
_GRAZE = 3
"""A drawing that reaches less far into a cell than this hides none of its text."""


@dataclass(frozen=True)
class Anchor:
    layout: Layout
    top: Edge
    left: Edge
    shape: Shape

    @property
    def place(self) -> Place:
        """The cell under a control's box. Its frame often starts in the row above."""
        rows, columns = self.layout.rows, self.layout.columns
        if not self.shape.height:  # It has shrunk with a hidden row.
            return self.top[0], self.left[0]
        return rows.at(self.top, self.shape.height / 2), columns.at(self.left, _BOX_CENTRE)

    @property
    def area(self) -> tuple[range, range]:
        """The rows and the columns that the drawing lies over."""
        spans = []
        for axis, edge, length in (
            (self.layout.rows, self.top, self.shape.height),
            (self.layout.columns, self.left, self.shape.width),
        ):
            graze = min(_GRAZE, length / 2)
            spans.append(range(axis.at(edge, graze), axis.at(edge, length - graze) + 1))
        return spans[0], spans[1]


def drawing_anchor(anchor: Element, layout: Layout) -> Anchor:
    """Read DrawingML's anchor, which has a start and then an end or a size."""

    def edge(corner: str, axis: str) -> Edge:
        index, offset = (anchor.findtext(f"{{*}}{corner}/{{*}}{axis}{s}") for s in ("", "Off"))
        return integer(index, 0) + 1, integer(offset, 0) / _EMU_PER_POINT

    def pair(name: str, *keys: str) -> list[float]:
        given = next(anchor.iterfind(f"{{*}}{name}"), anchor)
        return [integer(given.get(key), 0) / _EMU_PER_POINT for key in keys]

    top, left = edge("from", "row"), edge("from", "col")
    if anchor.find("{*}to") is not None:
        return _between(layout, top, left, edge("to", "row"), edge("to", "col"))
    if anchor.find("{*}pos") is not None:
        x, y = pair("pos", "x", "y")
        top, left = (1, y), (1, x)
    width, height = pair("ext", "cx", "cy")
    return Anchor(layout, top, left, Shape(width, height))


def vml_anchor(text: str, layout: Layout) -> Anchor | None:
    """Read VML's eight numbers: the left, top, right and bottom, each with an offset in pixels."""
    numbers = [integer(each.strip(), 0) for each in text.split(",")]
    if len(numbers) != 8:
        return None
    left, top, right, bottom = (
        (numbers[at] + 1, numbers[at + 1] * _POINTS_PER_PIXEL) for at in range(0, 8, 2)
    )
    return _between(layout, top, left, bottom, right)


def _between(layout: Layout, top: Edge, left: Edge, bottom: Edge, right: Edge) -> Anchor:
    width, height = layout.columns.distance(left, right), layout.rows.distance(top, bottom)
    return Anchor(layout, top, left, Shape(max(width, 0), max(height, 0)))
