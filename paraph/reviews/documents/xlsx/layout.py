"""The sizes of a sheet's rows and columns, which say what is hidden and where a drawing lies."""

from contextlib import suppress

from openpyxl.utils.cell import range_boundaries

from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.xlsx.package import is_on

Place = tuple[int, int]
"""A cell's row and column, each from 1."""
Edge = tuple[int, float]
"""A row or a column, and a distance into it in points."""

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_USUAL_HEIGHT, _USUAL_WIDTH = 15, 9.14
_POINTS_PER_CHARACTER = 5.25
_SMALLEST_SEEN = 2
_LONGEST_SPAN = 1000


class Axis:
    """The heights of the rows, or the widths of the columns, in points."""

    def __init__(self, usual: float) -> None:
        self.sizes: dict[int, float] = {}
        self.usual = usual

    def size(self, index: int) -> float:
        return self.sizes.get(index, self.usual)

    def shows(self, index: int) -> bool:
        return self.size(index) >= _SMALLEST_SEEN

    def distance(self, start: Edge, end: Edge) -> float:
        between = range(start[0], min(end[0], start[0] + _LONGEST_SPAN))
        return sum(map(self.size, between)) - start[1] + end[1]

    def at(self, start: Edge, distance: float) -> int:
        """The row or column that lies this far past an edge."""
        index, left = start[0], start[1] + distance
        while left >= self.size(index) and index < start[0] + _LONGEST_SPAN:
            left -= self.size(index)
            index += 1
        return index


class Layout:
    def __init__(self, sheet: Element) -> None:
        usual = next(sheet.iterfind("{*}sheetFormatPr"), sheet)
        height = _size(usual.get("defaultRowHeight"), 0) or _USUAL_HEIGHT
        width = _size(usual.get("defaultColWidth"), 0) or _USUAL_WIDTH
        self.rows, self.columns = Axis(height), Axis(width * _POINTS_PER_CHARACTER)
        number = 0
        for row in sheet.iterfind("{*}sheetData/{*}row"):
            number = integer(row.get("r"), number + 1)
            self.rows.sizes[number] = (
                0 if is_on(row.get("hidden")) else _size(row.get("ht"), height)
            )
        for each in sheet.findall("{*}cols/{*}col")[:LAST_COLUMN]:
            size = 0 if is_on(each.get("hidden")) else _size(each.get("width"), width)
            first, last = integer(each.get("min"), 1), integer(each.get("max"), 0)
            span = range(max(first, 1), min(last, LAST_COLUMN) + 1)
            self.columns.sizes |= dict.fromkeys(span, size * _POINTS_PER_CHARACTER)

    def shows(self, place: Place) -> bool:
        return self.rows.shows(place[0]) and self.columns.shows(place[1])


def _size(text: str | None, default: float) -> float:
    with suppress(ValueError):
        return float(text or "")
    return default


def area(reference: str) -> tuple[range, range]:
    """The rows and the columns of a reference such as 'B2:C9' or 'D:D'. Raises ValueError."""
    left, top, right, bottom = range_boundaries(reference.upper())
    return range(top or 1, (bottom or LAST_ROW) + 1), range(left or 1, (right or LAST_COLUMN) + 1)
