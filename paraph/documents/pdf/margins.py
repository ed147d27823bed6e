"""Lift headers, footers and footnotes off the pages, so that sentences run on across them."""

import re
from collections import Counter
from typing import NamedTuple

from paraph.documents.flow import PAGE_NUMBER
from paraph.documents.passages import MARKER
from paraph.documents.pdf.fragments import PageText
from paraph.documents.pdf.layout import Row, as_line, rows_of

_MARGIN = 0.16
"""The share of a page's height, at the top and at the bottom, where running text may stand."""
_MOST_ROWS = 6


class Sheet(NamedTuple):
    """A page's rows, sorted by what they are. Running text is only on the first page that has it."""

    above: list[str]
    body: list[Row]
    below: list[str]


def lift_margins(pages: list[PageText]) -> list[Sheet]:
    rows = [rows_of(page.fragments) for page in pages]
    edges = [_edges(page, page_rows) for page, page_rows in zip(pages, rows, strict=True)]
    repeats = Counter(
        key
        for page, (top, bottom) in zip(pages, edges, strict=True)
        for key in {_key(row, page) for row in top + bottom}
    )
    sizes: Counter[int] = Counter()
    for page in pages:
        for fragment in page.fragments:
            sizes[round(fragment.size)] += len(fragment.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)

    sheets = []
    seen: set[str] = set()
    for page, body, (top, bottom) in zip(pages, rows, edges, strict=True):
        header = _running(top, page, repeats, len(pages))
        body = body[len(header) :]
        footer = _running(bottom, page, repeats, len(pages))[: len(body)][::-1]
        body = body[: len(body) - len(footer)]
        notes = _footnotes(body, page, body_size)
        above = _first_seen([as_line(row).text for row in header], seen)
        below = _first_seen([*(as_line(row).text for row in footer), page.slanted], seen)
        note_text = [" ".join(as_line(row).text for row in notes)] if notes else []
        sheets.append(Sheet(above, body[: len(body) - len(notes)], note_text + below))
    return sheets


def _edges(page: PageText, rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows in the top and bottom margins, each from the page's edge inward."""
    top = [row for row in rows[:_MOST_ROWS] if _depth(row, page) < _MARGIN]
    return top, [row for row in rows[::-1][:_MOST_ROWS] if _depth(row, page) > 1 - _MARGIN]


def _depth(row: Row, page: PageText) -> float:
    return (row[0].y - page.top) / page.height


def _key(row: Row, page: PageText) -> tuple[str, bool]:
    return _without_numbers(as_line(row).text), _depth(row, page) < 0.5


def _without_numbers(text: str) -> str:
    return re.sub(r"[\d\s]+", "", text)


def _running(
    rows: list[Row], page: PageText, repeats: Counter[tuple[str, bool]], pages: int
) -> list[Row]:
    running = []
    for row in rows:
        text = as_line(row).text
        repeated = repeats[_key(row, page)] >= (2 if pages <= 6 else 3)
        numbered_clause = MARKER.match(text) and not PAGE_NUMBER.fullmatch(text)
        if not (
            any(_is_page_number(f.text, row) for f in row) or (repeated and not numbered_clause)
        ):
            break
        running.append(row)
    return running


def _is_page_number(text: str, row: Row) -> bool:
    return bool(PAGE_NUMBER.fullmatch(text)) and (len(row) == 1 or "page" in text.lower())


def _footnotes(body: list[Row], page: PageText, body_size: int) -> list[Row]:
    """Small print at the foot of the page, set apart from the text above it."""
    start = len(body)
    while start and as_line(body[start - 1]).size < body_size - 1.2:
        start -= 1
    if start in (0, len(body)) or _depth(body[start], page) < 0.7:
        return []
    return body[start:] if body[start][0].y - body[start - 1][0].y > 1.5 * body_size else []


def _first_seen(texts: list[str], seen: set[str]) -> list[str]:
    """Each wording once. Only the page number may differ: '30 days' is not '60 days'."""
    fresh = []
    for text in texts:
        key = re.sub(r"(?i)page \d+|\d+ ?(?:of|/) ?\d+|^\d+|\d+\W*$|\s", "", text)
        if text and key not in seen and not PAGE_NUMBER.fullmatch(text):
            fresh.append(text)
        seen.add(key)
    return fresh
