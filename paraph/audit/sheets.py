"""Tables as XLSX and CSV at once. Text stays text: no cell can become a formula."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import Any, TextIO

import xlsxwriter

from paraph.hooks.export import Cell

# Spreadsheets skip leading space, and some locales take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|[\s\ufeff]*[=+\-@＝＋－＠]")
_LONGEST_CELL, _MOST_ROWS = 32_000, 1_048_576
_CUT = "… [cut: the CSV has all of it]"


class SheetWriter:
    """Writes to a workbook, to a CSV file, or to both."""

    def __init__(
        self, book: Any, file: TextIO | None, name: str, columns: Mapping[str, int]
    ) -> None:
        self._book, self._name, self._columns = book, name, columns
        self._csv = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC) if file else None
        if self._csv:
            self._csv.writerow(columns)
        if book is None:
            return
        cell = {"valign": "top", "text_wrap": True}
        # The prefix keeps it text even after someone edits the cell.
        self._text = book.add_format(cell | {"num_format": "@", "quote_prefix": True})
        self._number = book.add_format(cell)
        self._date = book.add_format(cell | {"num_format": "yyyy-mm-dd", "align": "left"})
        self._pages = 0
        self._begin_page()

    def add(self, cells: Sequence[Cell | date]) -> None:
        cells = [_encodable(cell) if isinstance(cell, str) else cell for cell in cells]
        if self._csv:
            self._csv.writerow(
                f"'{it}" if isinstance(it, str) and _FORMULA.match(it) else it for it in cells
            )
        if self._book is None:
            return
        if self._row + 1 == _MOST_ROWS:
            self._begin_page()
        self._row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                self._page.write_string(self._row, column, _for_xlsx(cell), self._text)
            elif isinstance(cell, date):
                self._page.write_datetime(self._row, column, cell, self._date)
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
        book = stack.enter_context(_workbook(workbook))
        made = {}
        for name, columns in tables.items():
            file = stack.enter_context(_csv_file(workbook.with_name(f"{name}.csv")))
            made[name] = SheetWriter(book, file, name, columns)
        yield made


@contextmanager
def sheet(path: Path, name: str, columns: Mapping[str, int]) -> Iterator[SheetWriter]:
    """One table in one file, which is CSV if its name ends in `.csv` and otherwise XLSX."""
    if path.suffix == ".csv":
        with _csv_file(path) as file:
            yield SheetWriter(None, file, name, columns)
    else:
        with _workbook(path) as book:
            yield SheetWriter(book, None, name, columns)


def _workbook(path: Path) -> Any:
    return xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": path.parent})


def _csv_file(path: Path) -> TextIO:
    # Without the mark, Excel reads UTF-8 as the locale's code page.
    return path.open("w", encoding="utf-8-sig", newline="")


def _encodable(text: str) -> str:
    return text.encode("utf-8", "backslashreplace").decode().replace("\0", "\\x00")


def _for_xlsx(text: str) -> str:
    if len(text) > _LONGEST_CELL:
        return text[:_LONGEST_CELL] + _CUT
    # XlsxWriter takes such a string for its own rich text, and writes it as XML, unescaped.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
