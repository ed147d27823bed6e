"""Pick out a page's small drawings, which may be boxes or ticks, and its ruled lines."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from paraph.reviews.documents.pdf.drawing import THIN, Shape, around
from paraph.reviews.documents.pdf.forms.lines import Area
from paraph.reviews.documents.pdf.fragments import turn

SMALLEST, LARGEST = 5.0, 26.0
"""The sides of a tick box, in points."""
LARGEST_MARK = 45
"""A tick that is made by hand may be far larger than its box."""
_MOST_POINTS = 40_000
"""Past this many points on a page, paths are taken by their bounds alone."""


class Shapes:
    def __init__(self, drawn: Sequence[Shape], angle: int, fields: Sequence[Area]) -> None:
        """The borders of the text `fields` are left out."""
        self.small: list[Area] = []
        self.annotations: set[Area] = set()
        self._angle, self._points = angle, 0
        self._lines: list[Area] = []
        for shape in drawn:
            area = Area.on_page(shape.box, angle)
            if shape.context.annotation:
                if any(field.holds(*area.centre) for field in fields):
                    continue
                self.annotations.add(area)
            if shape.is_path and self._points < _MOST_POINTS:
                self._add_path(shape)
            else:
                self._add_small(area)
        self.level = _merged([line for line in self._lines if line.width > line.height])
        upright = _merged([_flipped(line) for line in self._lines if line.width <= line.height])
        self.upright = [_flipped(line) for line in upright]
        self.small = list(dict.fromkeys([*self.small, *self._four_sided()]))

    def is_cell(self, area: Area) -> bool:
        """Whether the lines above and below an area both run on, as those of a table do."""
        running = [
            line.top
            for line in self.level
            if line.width > area.width + 8 and line.left < area.centre[0] < line.right
        ]
        return all(any(abs(y - edge) < 1.3 for y in running) for edge in (area.top, area.bottom))

    def _add_small(self, area: Area) -> None:
        short, long = sorted((area.width, area.height))
        if short > THIN and long <= LARGEST_MARK:
            self.small.append(area)

    def _add_path(self, path: Shape) -> None:
        """One path may draw a whole table, or all the boxes of a page."""
        for outline in path.outlines():
            self._points += len(outline)
            points = [turn(*point, self._angle) for point in outline]
            part = Area(*around(points))
            if min(part.width, part.height) <= THIN:
                self._lines += [part] * (max(part.width, part.height) > THIN)
                continue
            self._add_small(part.grown(min(path.pen_width / 2, 1)))
            for (x0, y0), (x1, y1) in pairwise(points):
                if min(abs(x1 - x0), abs(y1 - y0)) < 0.2 and abs(x1 - x0) + abs(y1 - y0) > THIN:
                    self._lines.append(Area(*around([(x0, y0), (x1, y1)])))

    def _four_sided(self) -> Iterator[Area]:
        """Squares whose sides are drawn one by one."""
        sides = sorted(
            (line for line in self.level if SMALLEST <= line.width <= LARGEST),
            key=lambda line: (round(line.left / 4), line.top),
        )
        for top, bottom in pairwise(sides):
            if abs(top.left - bottom.left) < 2 and SMALLEST <= bottom.top - top.top <= LARGEST:
                square = top.joined(bottom)
                x, y = square.left, square.centre[1]
                if any(abs(s.left - x) < 2 and s.top < y < s.bottom for s in self.upright):
                    yield square


def _flipped(area: Area) -> Area:
    return Area(area.top, area.left, area.bottom, area.right)


def _merged(level: list[Area]) -> list[Area]:
    """Join lines that continue one another, since a table's rules are often drawn cell by cell."""
    bands: list[list[Area]] = []
    for line in sorted(level, key=lambda line: line.top + line.bottom):
        if not bands or line.centre[1] - bands[-1][0].centre[1] > 0.8:
            bands.append([])
        bands[-1].append(line)
    merged: list[Area] = []
    for band in bands:
        y, start = band[0].centre[1], len(merged)
        for line in sorted(band):
            if len(merged) > start and line.left < merged[-1].right + 1.6:
                merged[-1] = merged[-1]._replace(right=max(line.right, merged[-1].right))
            else:
                merged.append(Area(line.left, y, line.right, y))
    return merged
