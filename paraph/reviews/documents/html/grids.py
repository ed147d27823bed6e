"""Lay a table's cells out in their columns, and find tables that are built of other elements."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import tinycss2
from lxml import etree

from paraph.reviews.documents.answers import is_mark, word_answer
from paraph.reviews.documents.cells import continued
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.html import css
from paraph.reviews.documents.plain.gutters import is_gutter
from paraph.reviews.documents.tables import Cell

STRAY_MARK = "A mark stands beside these words, and its column is not known. Check it in a browser."
_WIDEST = 200
"""Cells that span more columns than this, in all, are only laying the page out."""


class SpanningCell(NamedTuple):
    paragraphs: Cell
    columns: int = 1
    rows: int = 1


def grid(rows: list[list[SpanningCell]]) -> list[list[Cell]]:
    """Give each cell its column's index. An answer that spans rows stands in each of them."""
    taken_until: dict[int, int] = {}
    placed: list[list[tuple[int, SpanningCell]]] = []
    answers: dict[int, SpanningCell] = {}
    for index, row in enumerate(rows):
        answers = {at: cell for at, cell in answers.items() if taken_until[at] > index}
        placed.append(list(answers.items()) if row else [])
        at = 0
        for cell in _without_gutter(row):
            while taken_until.get(at, 0) > index:
                at += 1
            cell = cell._replace(columns=max(1, min(cell.columns, _WIDEST - at)))
            placed[-1].append((at, cell))
            if cell.rows != 1:  # A span of 0 runs to the end.
                last = index + cell.rows if cell.rows else len(rows)
                taken_until.update(dict.fromkeys(range(at, min(at + cell.columns, _WIDEST)), last))
                if at < _WIDEST and continued(cell.paragraphs, at):
                    answers[at] = cell
            at += cell.columns
    marked = {at for row in placed for at, cell in row if is_mark(" ".join(cell.paragraphs))}
    return [_row(row, marked) for row in placed]


def _row(cells: list[tuple[int, SpanningCell]], marked: set[int]) -> list[Cell]:
    row: list[Cell] = []
    for at, cell in cells:
        # Filings spread a heading over a spacer column and the column of its marks.
        under = [c for c in range(at, at + cell.columns) if c in marked]
        column = under[0] if at and len(under) == 1 and cell.columns < 4 else at
        row += [[] for _ in range(at + cell.columns - len(row))]
        row[column] = cell.paragraphs
    return row


def _without_gutter(row: list[SpanningCell]) -> list[SpanningCell]:
    if len(row) > 1 and row[0].paragraphs[:1] and row[0].paragraphs[0][:1].isdecimal():
        beside = sum(len(text) for cell in row[1:] for text in cell.paragraphs)
        if is_gutter(" ".join(row[0].paragraphs).split(), beside):
            return [row[0]._replace(paragraphs=[]), *row[1:]]
    return row


def cells_of(row: etree._Element) -> Iterator[etree._Element | str]:
    """Old pages wrap cells in a form or a font, and leave text between them."""
    if (row.text or "").strip():
        yield row.text or ""
    for child in row:
        if child.tag == "form" and child.find("td") is not None:
            yield from cells_of(child)
        elif isinstance(child.tag, str) and child.tag != "input":
            yield child
        if (child.tail or "").strip():
            yield child.tail or ""


def improvised_tables(
    root: etree._Element, sheets: css.Cascade
) -> dict[etree._Element, list[list[etree._Element]]]:
    """Find the flex boxes and grids that have Yes and No as headings, and return their rows."""
    tables, seen = {}, set()
    for yes in root.xpath("//*[text()[normalize-space()='Yes' or normalize-space()='YES']]"):
        while (row := yes.getparent()) is not None and len(row) == 1:
            yes = row
        no = next(yes.itersiblings(etree.Element), None)
        if row is None or row.tag in ("tr", "select") or no is None or row in tables:
            continue
        if word_answer("".join(no.itertext()).strip()) != "no" or row.index(yes) > 8:
            continue
        if any(
            each.tag == "input" or each.get("role") == "radio"
            for each in (*yes.iter(), *yes.itersiblings(preceding=True))
        ):
            continue
        cells, table = _children(row), row.getparent()
        if 2 < (width := _tracks(sheets.of(row).get("grid-template-columns", ""))) < len(cells):
            tables[row] = [cells[at : at + width] for at in range(0, len(cells), width)]
        elif table is not None and table not in seen and len(cells) > 2:
            seen.add(table)
            rows = [
                _children(each)
                if len(_children(each)) == len(cells) and not _has_loose_text(each)
                else [each]
                for each in _children(table)
            ]
            if Counter(map(len, rows))[len(cells)] > 1:
                tables[table] = rows
    return {table: rows for table, rows in tables.items() if not _has_loose_text(table)}


def _children(element: etree._Element) -> list[etree._Element]:
    return list(element.iterchildren(etree.Element))


def _has_loose_text(element: etree._Element) -> bool:
    return any((text or "").strip() for text in (element.text, *(each.tail for each in element)))


def _tracks(columns: str) -> int:
    count = 0
    for token in tinycss2.parse_component_value_list(columns):
        if token.type == "function" and token.lower_name == "repeat":
            times, _, tracks = tinycss2.serialize(token.arguments).partition(",")
            count += integer(times, 0) * _tracks(tracks)
        elif token.type not in ("whitespace", "[] block"):
            count += 1
    return count
