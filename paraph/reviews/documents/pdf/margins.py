"""Lift headers, footers and footnotes off the pages, so that sentences run on across them."""

import re
from collections import Counter
from itertools import pairwise, product
from typing import NamedTuple

from paraph.reviews.documents.flow import PAGE_NUMBER
from paraph.reviews.documents.passages import ITEM_END, MARKER
from paraph.reviews.documents.pdf.fragments import PageText
from paraph.reviews.documents.pdf.furniture import split_off_furniture
from paraph.reviews.documents.pdf.layout import Row, Table, as_line, rows_of
from paraph.reviews.documents.pdf.line_numbers import runs_on, without_line_numbers

_MARGIN = 0.16
"""The share of a page's height, at the top and at the bottom, where running text may stand."""
_MOST_ROWS = 6
_MOST_INTERRUPTING = 3
_RUNNING_WORDS = re.compile(r"[a-zß-ÿ][^\s\d.@/]*\.? ")
"""A line that carries on a sentence. A version or an address starts with a small letter too."""

_LastSeen = dict[str, tuple[int, list[int]]]
"""For each wording, the last page that had it and the numbers in it there."""


class _Footnotes(str):
    """Unlike a footer, a note is kept on each page that has it."""


class SplitPage(NamedTuple):
    """A page's header, body and footer. Text that recurs is kept only on its first page."""

    above: list[str]
    body: list[Row]
    below: list[str]


def split_off_margins(pages: list[PageText]) -> list[SplitPage]:
    pages = without_line_numbers(pages)
    sizes: Counter[int] = Counter()
    for page in pages:
        for fragment in page.fragments:
            sizes[round(fragment.size)] += len(fragment.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    lifted = [split_off_furniture(page, at, body_size) for at, page in enumerate(pages, 1)]
    split_pages = _without_running_text([page for page, _ in lifted], body_size)
    for before, after in pairwise(split_pages):
        _lift_interruption(before, after, body_size)

    seen: _LastSeen = {}
    for number, (split_page, (page, texts)) in enumerate(zip(split_pages, lifted, strict=True)):
        split_page.above[:] = _first_seen(split_page.above, number, seen)
        split_page.below[:] = _first_seen([*split_page.below, *texts, page.slanted], number, seen)
    return split_pages


def _without_running_text(pages: list[PageText], body_size: int) -> list[SplitPage]:
    rows = [rows_of(page.fragments) for page in pages]
    edges = [_edges(page, page_rows) for page, page_rows in zip(pages, rows, strict=True)]
    repeats = Counter(
        key
        for page, (top, bottom) in zip(pages, edges, strict=True)
        for key in {_key(row, page) for row in top + bottom}
    )
    split_pages = []
    least = 2 if len(pages) <= 6 else 3
    running = {key for key, times in repeats.items() if times >= least}
    for page, body, (top, bottom) in zip(pages, rows, edges, strict=True):
        header = _running_rows(body, len(top), page, running)
        body = body[len(header) :]
        footer = _running_rows(body[::-1], len(bottom), page, running)[::-1]
        body = body[: len(body) - len(footer)]
        notes = _footnotes(body, page, body_size)
        below = [_Footnotes(" ".join(_texts(notes)))] if notes else []
        body = body[: len(body) - len(notes)]
        split_pages.append(SplitPage(_texts(header), body, below + _texts(footer)))
    return split_pages


def _texts(rows: list[Row]) -> list[str]:
    texts: list[str] = []
    for row in rows:
        text = as_line(row).text
        texts.append(f"{texts.pop()} {text}" if texts and _goes_on(texts[-1], text) else text)
    return texts


def _goes_on(above: str, below: str) -> bool:
    return below[0].islower() and " " in below and runs_on(above, below)


def _lift_interruption(before: SplitPage, after: SplitPage, body_size: int) -> None:
    """Lift the rows that stand in a sentence as it runs over a page's end, recurring or not."""
    foot = _inward(before.body[::-1], body_size)
    head = _inward(after.body, body_size)
    for below, above in product(foot, head):
        last, first = as_line(before.body[-1 - below]), as_line(after.body[above])
        widest = max(row[-1].right for row in before.body[: len(before.body) - below])
        is_full = last.right > widest - 0.2 * (widest - last.left)
        # Any row may start with a capital, so only a small letter proves that a header is one.
        if is_full and runs_on(last.text, first.text) and not (above and first.text[0].isupper()):
            before.below[:0] = _texts(before.body[len(before.body) - below :])
            after.above.extend(_texts(after.body[:above]))
            del before.body[len(before.body) - below :], after.body[:above]
            return


def _inward(rows: list[Row], body_size: int) -> list[int]:
    """How many rows, from a page's edge inward, could be furniture. The most come first."""
    lines = [as_line(row) for row in rows[: _MOST_INTERRUPTING + 3]]
    counts = [0] if lines else []
    for count, (outer, inner) in enumerate(pairwise(lines[: _MOST_INTERRUPTING + 1]), 1):
        is_small = outer.size < body_size - 0.9
        is_text = bool(_RUNNING_WORDS.match(outer.text))
        is_text |= bool(MARKER.match(outer.text) or ITEM_END.search(outer.text[-10:]))
        is_text |= len(rows[count - 1]) == 1 and len(outer.text) > 70
        if (is_text and not is_small) or isinstance(outer, Table):
            break
        pitch = abs(lines[count + 1].y - inner.y) if count + 1 < len(lines) else 1.2 * inner.size
        has_gap = abs(inner.y - outer.y) > 1.4 * min(pitch, 2.4 * inner.size)
        is_offset = outer.left - inner.left > 8 * inner.size or outer.size < inner.size - 0.9
        if (has_gap or is_offset) and abs(inner.size - body_size) < 1.2:
            counts.append(count)
    return counts[::-1]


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
        if isinstance(row[0], Table):
            break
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
        if isinstance(body[start - 1][0], Table):
            break
        start -= 1
    if start in (0, len(body)) or _share_from_top(body[start], page) < 0.7:
        return []
    return body[start:] if body[start][0].y - body[start - 1][0].y > 1.5 * body_size else []


def _first_seen(texts: list[str], page: int, seen: _LastSeen) -> list[str]:
    """Drop texts seen before. Only a page number may differ: '30 days' is not '60 days'."""
    fresh = []
    for text in texts:
        if isinstance(text, _Footnotes):
            fresh.append(str(text))
            continue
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
