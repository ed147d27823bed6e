"""Read plain text, hard-wrapped or with a paragraph to a line."""

from paraph.reviews.documents.extraction import Extraction
from paraph.reviews.documents.flow import TURN, Joint, TextLine, paged_lines, paragraphs
from paraph.reviews.documents.plain.gutters import gutters_in
from paraph.reviews.documents.plain.page_turns import across_pages
from paraph.reviews.documents.plain.tables import stray_marks, tables_in
from paraph.reviews.documents.tables import table_paragraphs
from paraph.reviews.documents.typed_changes import without_typed_changes

_TABLE = "\ufdd0"
"""This keeps a table's place among the lines. Unicode reserves it for such use."""


def read_text(text: str) -> Extraction:
    account = Extraction([])
    lines = lines_of(without_typed_changes(text, account, tildes=True), account)
    account.paragraphs[:0] = paragraphs(across_pages(lines, account))
    return account


def lines_of(text: str, account: Extraction) -> list[TextLine]:
    """The lines and page turns of typed text, with its tables read and its line numbers gone."""
    rows = text.replace(_TABLE, "").replace("\xa0", " ").replace("\f", "\n\f\n").split("\n")
    for gutter in reversed(gutters_in(rows)):
        rows[gutter.start : gutter.end] = gutter.rows
    tables = list(tables_in(rows))
    for table in reversed(tables):
        rows[table.start : table.end] = ["", _TABLE, ""]
        account.misgivings += table.misgivings
    account.misgivings += stray_marks(rows)
    lines: list[TextLine] = []
    waiting, after_table = iter(tables), False
    for line in paged_lines("\n".join(rows)):
        if line.text == _TABLE:
            grid = [[[cell] if cell else [] for cell in row] for row in next(waiting).rows]
            lines += [TextLine(text, Joint.SEPARATE) for text in table_paragraphs(grid)]
        elif after_table and line is not TURN:
            lines.append(line._replace(joint=Joint.SEPARATE))
        else:
            lines.append(line)
        after_table = line.text == _TABLE
    return lines
