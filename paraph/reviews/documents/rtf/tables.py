"""Gather RTF's rows, which stand alone in the file, into tables."""

from bisect import bisect_right
from dataclasses import dataclass, field

from paraph.reviews.documents.cells import continued
from paraph.reviews.documents.rtf.syntax import Word
from paraph.reviews.documents.tables import Cell, table_paragraphs

_SAME_EDGE = 150
"""In twips. Edges that are closer than this belong to one column."""


@dataclass
class RowLayout:
    """A row's definition. It holds for later rows too, until there is another."""

    row: dict[str, int] = field(default_factory=dict)
    cells: list[dict[str, int]] = field(default_factory=list)
    _pending: dict[str, int] = field(default_factory=dict)

    def apply(self, word: Word) -> None:
        if word.name.startswith("tr"):
            self.row[word.name] = word.value
            return
        self._pending[word.name] = word.value
        if word.name == "cellx":
            self.cells.append(self._pending)
            self._pending = {}


@dataclass
class Table:
    cell: Cell = field(default_factory=list)
    row: list[Cell] = field(default_factory=list)
    row_start: int = 0
    """Where the open row starts among the body's paragraphs."""
    _rows: list[tuple[list[Cell], RowLayout]] = field(default_factory=list)

    def end_cell(self) -> None:
        self.row.append(self.cell)
        self.cell = []

    def end_row(self, layout: RowLayout) -> None:
        if self.cell:
            self.end_cell()
        self._rows.append((self.row, layout))
        self.row = []

    def paragraphs(self) -> list[str]:
        """A cell's column is told by its left edge, since a merged cell is only a wider one."""
        edges: list[int] = []
        for edge in sorted({c["cellx"] for _, layout in self._rows for c in layout.cells[:-1]}):
            if not edges or edge - edges[-1] > _SAME_EDGE:
                edges.append(edge)
        regular = len({len(layout.cells) for _, layout in self._rows}) == 1
        grid: list[list[Cell]] = []
        for cells, layout in self._rows:
            row: list[Cell] = []
            left = layout.row.get("trleft", 0) - _SAME_EDGE
            for index, cell in enumerate(cells):
                words = layout.cells[index] if index < len(layout.cells) else {}
                if words and not regular:
                    row += [[] for _ in range(bisect_right(edges, left) - len(row))]
                    left = words["cellx"]
                if "clvmrg" in words and not cell and grid and len(row) < len(grid[-1]):
                    cell = continued(grid[-1][len(row)], len(row))
                if words or cell or not layout.cells:
                    row.append(cell)
            grid.append(row)
        width = max(map(len, grid), default=0)
        grid = [row + [[] for _ in range(width - len(row))] for row in grid]
        unfinished = [text for cell in (*self.row, self.cell) for text in cell]
        return table_paragraphs(grid) + unfinished
