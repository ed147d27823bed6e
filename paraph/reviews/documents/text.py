"""Plain text, hard-wrapped or with a paragraph to a line."""

import re

from paraph.reviews.documents.extraction import Extraction
from paraph.reviews.documents.flow import (
    PAGE_NUMBER,
    Joint,
    TextLine,
    clean_line,
    page_header_length,
    paragraphs,
)
from paraph.reviews.documents.passages import SENTENCE_END, is_heading

# Form feeds, and the page and table tags of filings with the SEC.
_PAGE_TURN = re.compile(r"\f|^[ \t]*<PAGE>[ \t]*\d*[ \t]*$", re.MULTILINE)
_FILING_TAG = re.compile(
    r"</?(?:DOCUMENT|TEXT|TABLE|CAPTION|S|C|FN)>|^<(?:TYPE|SEQUENCE|FILENAME|DESCRIPTION)>.*"
)
_RULE = re.compile(r"[-=* ]{3,}")
_NARROWEST, _WIDEST = 30, 140
"""People wrap text at a column between these two."""


def read_text(text: str) -> Extraction:
    return Extraction(paragraphs(typed_lines(text)))


def typed_lines(text: str) -> list[TextLine]:
    """Lines whose only layout is their length and the blank lines between them."""
    pages = [_page_rows(page) for page in _PAGE_TURN.split(text)]
    lengths = sorted(width for rows in pages for row, width in rows if row)
    if not lengths:
        return []
    margin = lengths[len(lengths) * 9 // 10]
    lines: list[TextLine] = []
    before, before_width = "", 0
    for rows in pages:
        if len(pages) > 1:
            rows = _without_page_numbers(rows)
        gap = False
        for index, (row, width) in enumerate(rows):
            if not row:
                gap = True
                continue
            reach = before_width + 1 + len(row.partition(" ")[0])
            full = _NARROWEST <= margin <= _WIDEST and reach > 0.85 * margin
            if gap or (index == 0 and (not full or SENTENCE_END.search(before[-5:]))):
                joint = Joint.APART
            elif full and not (is_heading(before) and not is_heading(row) and reach <= margin):
                joint = Joint.WRAPPED
            else:
                joint = Joint.NEXT_LINE
            lines.append(TextLine(row, joint))
            before, before_width, gap = row, width, False
    return lines


def _page_rows(page: str) -> list[tuple[str, int]]:
    """Each row's text and the column at which it ends. Underlining is dropped."""
    rows = []
    for raw in page.split("\n"):
        row = clean_line(_FILING_TAG.sub("", raw))
        if not _RULE.fullmatch(row):
            rows.append((row, len(raw.rstrip().expandtabs())))
    return rows


def _without_page_numbers(rows: list[tuple[str, int]]) -> list[tuple[str, int]]:
    filled = [index for index, (row, _) in enumerate(rows) if row]
    if filled and PAGE_NUMBER.fullmatch(rows[filled[-1]][0]):
        filled.pop()
    del filled[: page_header_length([rows[index][0] for index in filled[:4]])]
    return rows[filled[0] : filled[-1] + 1] if filled else []
