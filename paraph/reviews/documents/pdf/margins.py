"""Lift headers, footers and footnotes off the pages, so that sentences run on across them."""

import re
from collections import Counter
from typing import NamedTuple

from paraph.reviews.documents.flow import PAGE_NUMBER
from paraph.reviews.documents.passages import MARKER
from paraph.reviews.documents.pdf.fragments import PageText
from paraph.reviews.documents.pdf.layout import Row, as_line, rows_of

_MARGIN = 0.16
"""The share of a page's height, at the top and at the bottom, where running text may stand."""
_MOST_ROWS = 6

_LastSeen = dict[str, tuple[int, list[int]]]
"""For each wording, the last page that had it and the numbers in it there."""


class SplitPage(NamedTuple):
    """A page's header, body and footer. Text that recurs is kept only on its first page."""

    above: list[str]
    body: list[Row]
    below: list[str]


def split_off_margins(pages: list[PageText]) -> list[SplitPage]:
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

    split_pages = []
    seen: _LastSeen = {}
    least = 2 if len(pages) <= 6 else 3
    running = {key for key, times in repeats.items() if times >= least}
    for number, (page, body, (top, bottom)) in enumerate(zip(pages, rows, edges, strict=True)):
        header = _running_rows(body, len(top), page, running)
        body = body[len(header) :]
        footer = _running_rows(body[::-1], len(bottom), page, running)[::-1]
        body = body[: len(body) - len(footer)]
        notes = _footnotes(body, page, body_size)
        above = _first_seen([as_line(row).text for row in header], number, seen)
        below = _first_seen([*(as_line(row).text for row in footer), page.slanted], number, seen)
        note_text = [" ".join(as_line(row).text for row in notes)] if notes else []
        split_pages.append(SplitPage(above, body[: len(body) - len(notes)], note_text + below))
    return split_pages


def _edges(page: PageText, rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows in the top and bottom margins, each from the page's edge inward."""
    top = [row for row in rows[:_MOST_ROWS] if _share_from_top(row, page) < _MARGIN]
    return top, [row for row in rows[::-1][:_MOST_ROWS] if _share_from_top(row, page) > 1 - _MARGIN]


def _share_from_top(row: Row, page: PageText) -> float:
    return (row[0].y - page.top) / page.height


def _key(row: Row, page: PageText) -> tuple[str, bool]:
    return _wording(as_line(row).text), _share_from_top(row, page) < 0.5


def _wording(text: str) -> str:
    return re.sub(r"[\d\W]+", "", text)


def _running_rows(
    rows: list[Row], in_margin: int, page: PageText, running: set[tuple[str, bool]]
) -> list[Row]:
    """The rows, from the page's edge inward, that recur and are set apart from the body."""
    taken = 0
    for index, row in enumerate(rows[:in_margin]):
        numbered = any(_is_page_number(fragment.text, row) for fragment in row)
        if not numbered and (_key(row, page) not in running or MARKER.match(row[0].text)):
            break
        last = index + 1 == len(rows)
        if last or _set_apart(row, rows[index + 1]) or (numbered and index == taken):
            taken = index + 1
    return rows[:taken]


def _set_apart(row: Row, other: Row) -> bool:
    one, two = as_line(row), as_line(other)
    return abs(one.y - two.y) > 1.7 * one.size or abs(one.size - two.size) > 0.9


def _is_page_number(text: str, row: Row) -> bool:
    return bool(PAGE_NUMBER.fullmatch(text)) and (len(row) == 1 or "page" in text.lower())


def _footnotes(body: list[Row], page: PageText, body_size: int) -> list[Row]:
    """Small print at the foot of the page, set apart from the text above it."""
    start = len(body)
    while start and as_line(body[start - 1]).size < body_size - 1.2:
        start -= 1
    if start in (0, len(body)) or _share_from_top(body[start], page) < 0.7:
        return []
    return body[start:] if body[start][0].y - body[start - 1][0].y > 1.5 * body_size else []


def _first_seen(texts: list[str], page: int, seen: _LastSeen) -> list[str]:
    """Drop texts seen before. Only a page number may differ: '30 days' is not '60 days'."""
    fresh = []
    for text in texts:
        if not text or PAGE_NUMBER.fullmatch(text):
            continue
        wording, numbers = _wording(text), [int(n) for n in re.findall(r"\d{1,9}", text)]
        last_page, last_numbers = seen.get(wording, (page, []))
        comparable = wording in seen and len(numbers) == len(last_numbers)
        steps = {now - last for now, last in zip(numbers, last_numbers, strict=False)}
        if not (comparable and steps <= {0, page - last_page}):
            fresh.append(text)
        seen[wording] = page, numbers
    return fresh
