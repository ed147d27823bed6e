"""Tables as XLSX and CSV at once. Text stays text: no cell can become a formula."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

import xlsxwriter

from paraph.hooks.export import Cell

# Spreadsheets skip leading space, and some locales take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|[\s\ufeff]*[=+\-@＝＋－＠]")
_LONGEST_CELL, _MOST_ROWS = 32_000, 1_048_576
_CUT = "… [cut: the CSV has all of it]"


class SheetWriter:
    def __init__(self, book: Any, file: TextIO, name: str, columns: Mapping[str, int]) -> None:
        self._book, self._name, self._columns = book, name, columns
        self._csv = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._csv.writerow(columns)
        cell = {"valign": "top", "text_wrap": True}
        # The prefix keeps it text even after someone edits the cell.
        self._text = book.add_format(cell | {"num_format": "@", "quote_prefix": True})
        self._number = book.add_format(cell)
        self._pages = 0
        self._begin_page()

    def add(self, cells: Sequence[Cell]) -> None:
        cells = [_encodable(cell) if isinstance(cell, str) else cell for cell in cells]
        self._csv.writerow(
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells
        )
        if self._row + 1 == _MOST_ROWS:
            self._begin_page()
        self._row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                self._page.write_string(self._row, column, _for_xlsx(cell), self._text)
            elif cell is not None:
                self._page.write_number(self._row, column, cell, self._number)
        self._page.autofilter(0, 0, self._row, len(self._columns) - 1)

    def _begin_page(self) -> None:
        self._pages += 1
        number = f" {self._pages}" if self._pages > 1 else ""
        self._page, self._row = self._book.add_worksheet(self._name.capitalize() + number), 0
        bold = self._book.add_format({"bold": True, "bottom": 1})
        for column, (title, width) in enumerate(self._columns.items()):
            self._page.set_column(column, column, width)
            self._page.write_string(0, column, title, bold)
        self._page.freeze_panes(1, 0)


@contextmanager
def sheets(
    workbook: Path, tables: Mapping[str, Mapping[str, int]]
) -> Iterator[dict[str, SheetWriter]]:
    """Each table, given as its columns' widths, is a sheet and a CSV file beside the workbook."""
    with ExitStack() as stack:
        options = {"constant_memory": True, "tmpdir": workbook.parent}
        book = stack.enter_context(xlsxwriter.Workbook(workbook, options))
        made = {}
        for name, columns in tables.items():
            # Without the mark, Excel reads UTF-8 as the locale's code page.
            file = workbook.with_name(f"{name}.csv").open("w", encoding="utf-8-sig", newline="")
            made[name] = SheetWriter(book, stack.enter_context(file), name, columns)
        yield made


def _encodable(text: str) -> str:
    return text.encode("utf-8", "backslashreplace").decode().replace("\0", "\\x00")


def _for_xlsx(text: str) -> str:
    if len(text) > _LONGEST_CELL:
        return text[:_LONGEST_CELL] + _CUT
    # XlsxWriter takes such a string for its own rich text, and writes it as XML, unescaped.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
