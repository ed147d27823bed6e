"""Take the line numbers off pages, and leave the numbers of clauses and of a table's rows.

Both count upward in a column. Only a line number stands in the middle of a sentence, beside a
blank line, or on every fifth line.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from paraph.reviews.documents.passages import ITEM_END, MARKER, OPEN_ENDED, SENTENCE_END
from paraph.reviews.documents.pdf.fragments import Fragment, PageText

_LEADING = re.compile(r"([0-9]{1,5})(?: ?\|)?(?: |$)")
_TRAILING = re.compile(r" ([0-9]{1,5})$")
_PLEADING = 15
"""Pleading paper has more numbers than this, evenly spaced whatever the text does."""


class _Number(NamedTuple):
    value: int
    x: float
    fragment: Fragment
    rest: Fragment | None
    """The line without the number, if the number stands so close that they are one fragment."""


def without_line_numbers(pages: list[PageText]) -> list[PageText]:
    columns = [_columns(page) for page in pages]
    proven = [
        [column for column in found if _numbers_lines(column, page)]
        for page, found in zip(pages, columns, strict=True)
    ]
    places = {round(median(n.x for n in column)) for found in proven for column in found}
    if not places:
        return pages
    # A page of headings or signatures proves nothing, but is numbered like the others.
    for page, found, taken in zip(pages, columns, proven, strict=True):
        taken += [c for c in found if c not in taken and _is_like_others(c, page, places)]
    return [_without(taken, page) for page, taken in zip(pages, proven, strict=True)]


def runs_on(above: str, below: str) -> bool:
    """Whether a sentence plainly goes on from one line to the next."""
    end = above[-30:]
    if len(above) < 30 or ITEM_END.search(end) or SENTENCE_END.search(end) or MARKER.match(below):
        return False
    return below[0].islower() or below[0].isdigit() or bool(OPEN_ENDED.search(end))


def _columns(page: PageText) -> list[list[_Number]]:
    """The numbers that open or close lines, in groups that stand one above another."""
    numbers = [number for fragment in page.fragments for number in _numbers_of(fragment)]
    columns: list[list[_Number]] = []
    for number in sorted(numbers, key=lambda each: each.x):
        if not columns or number.x - columns[-1][0].x > 1.3 * number.fragment.size:
            columns.append([])
        columns[-1].append(number)
    return [sorted(column, key=lambda each: each.fragment.y) for column in columns]


def _numbers_of(line: Fragment) -> list[_Number]:
    numbers, digit = [], 0.55 * line.size
    if line.text[0].isdigit() and (found := _LEADING.match(line.text)):
        if not (text := line.text[found.end() :]):
            return [_Number(int(found[1]), line.left + digit * len(found[1]) / 2, line, None)]
        left = line.gaps[0][1] if line.gaps else line.left + digit * found.end()
        rest = replace(line, text=text, left=left, gaps=line.gaps[1:])
        numbers.append(_Number(int(found[1]), line.left + digit * len(found[1]) / 2, line, rest))
    if line.text[-1].isdigit() and (found := _TRAILING.search(line.text[-7:])):
        right = line.gaps[-1][0] if line.gaps else line.right - digit * len(found[0])
        rest = replace(line, text=line.text[: -len(found[0])], right=right, gaps=line.gaps[:-1])
        numbers.append(_Number(int(found[1]), line.right - digit * len(found[1]) / 2, line, rest))
    return numbers


def _numbers_lines(column: list[_Number], page: PageText) -> bool:
    step = _step(column)
    alone = [number for number in column if number.rest is None]
    if not step or (len(column) < 3 and len(alone) < len(column)):
        return False
    lines = _lines_beside(column, page)
    if not lines:
        return False
    ys = [line.y for line in lines]
    widest = max(line.right for line in lines)
    full = widest - 0.15 * (widest - min(line.left for line in lines))
    continuing = {
        at
        for at, (above, below) in enumerate(pairwise(lines), 1)
        if above.right >= full and runs_on(above.text, below.text)
    }
    # For each number, the lines down to the one beside it, and that line's index if there is one.
    reach = [bisect_right(ys, n.fragment.y + 0.5 * n.fragment.size) for n in column]
    beside = [
        stop - 1
        for number, stop in zip(column, reach, strict=True)
        if stop > bisect_left(ys, number.fragment.y - 0.5 * number.fragment.size)
    ]
    if step > 1:
        return _counts_in_steps(column, reach, step, bool(continuing), page)
    gaps = [b.fragment.y - a.fragment.y for a, b in pairwise(column)]
    usual = median(gaps)
    is_even = sum(abs(gap - usual) < 0.1 * usual for gap in gaps) > max(0.8 * len(gaps), _PLEADING)
    if is_even and len(column) - len(beside) >= 3 and any(len(ln.text) > 30 for ln in lines):
        return True
    each_line = sum(b - a <= 1 for a, b in pairwise(reach)) >= 0.7 * len(gaps)
    texts = [lines[at].text for at in beside]
    is_prose = any(SENTENCE_END.search(text[-5:]) or ". " in text for text in texts)
    inside = len(continuing.intersection(beside))
    is_wide = bool(page.width) and widest > page.left + 0.7 * page.width
    # A clause that has a number of its own does not need a second one.
    clauses = sum(bool(re.match(r"\d+\.[\d.]* +[A-Z]", text)) for text in texts)
    proven = (is_prose and inside >= 2 - is_wide) or (clauses >= 2 and len(beside) > clauses)
    return (each_line or is_even) and proven


def _step(column: list[_Number]) -> int:
    """By how much the numbers count, or zero if they do not. OCR may lose or misread a few."""
    steps = Counter(b.value - a.value for a, b in pairwise(column))
    if not steps:
        return 5 if column[0].value % 5 == 0 else 0
    [(step, times)] = steps.most_common(1)
    return step if 0 < step <= 10 and times >= 0.5 * steps.total() + (steps.total() > 1) / 2 else 0


def _counts_in_steps(
    column: list[_Number], reach: list[int], step: int, is_prose: bool, page: PageText
) -> bool:
    """Whether the lines between the numbers agree with them. Blank lines may be counted too."""
    if sum(number.value % step == 0 for number in column) < 0.8 * len(column):
        return False
    counts = [b - a for a, b in pairwise(reach)] or [reach[0]]
    exact = sum(count == step for count in counts)
    if len(column) > 2 and exact >= len(counts) / 2 and step > 2:
        return True
    near = sum(step / 2 < count <= step + 1 or count == step for count in counts)
    return is_prose and near >= len(counts) / 2 and _is_outermost(column, page)


def _lines_beside(column: list[_Number], page: PageText) -> list[Fragment]:
    """The first fragment of each row on the side of the column where its text is."""
    rests = {id(number.fragment): number.rest for number in column}
    others = [line for f in page.fragments if (line := rests.get(id(f), f))]
    x = median(number.x for number in column)
    side = [f for f in others if f.left > x]
    if sum(len(f.text) for f in side) < 0.2 * sum(len(f.text) for f in others):
        side = [f for f in others if f.right < x]
    rows: list[list[Fragment]] = []
    for fragment in sorted(side, key=lambda f: f.y):
        if not rows or fragment.y - rows[-1][0].y > 0.5 * fragment.size:
            rows.append([])
        rows[-1].append(fragment)
    return [_first_run(sorted(row, key=lambda f: f.left)) for row in rows]


def _first_run(row: list[Fragment]) -> Fragment:
    """Join the pieces of a justified line, or a clause and its number, but not a table's cells."""
    line = row[0]
    for piece in row[1:]:
        if piece.left - line.right > (4 if len(line.text) < 8 else 1.5) * piece.size:
            break
        line = replace(line, text=f"{line.text} {piece.text}", right=piece.right)
    return line


def _is_outermost(column: list[_Number], page: PageText) -> bool:
    """Whether a column stands to one side of all the page's long lines."""
    rests = {id(number.fragment): number.rest for number in column}
    lines = [ln for f in page.fragments if (ln := rests.get(id(f), f)) and len(ln.text) > 30]
    x = median(number.x for number in column)
    return sum(line.left < x < line.right for line in lines) <= len(lines) / 10


def _is_like_others(column: list[_Number], page: PageText, places: set[int]) -> bool:
    x, size = median(number.x for number in column), column[0].fragment.size
    in_place = any(abs(x - place) < size for place in places)
    alone = all(number.rest is None for number in column)
    return (
        in_place
        and _is_outermost(column, page)
        and (alone or (len(column) > 2 and _step(column) > 0))
    )


def _without(columns: list[list[_Number]], page: PageText) -> PageText:
    fragments = page.fragments
    for column in columns:
        rests = {id(number.fragment): number.rest for number in _in_count(column)}
        x = median(number.x for number in column)
        kept = (rests.get(id(fragment), fragment) for fragment in fragments)
        fragments = [line for line in kept if line and not _is_misread_number(line, column, x)]
    return page._replace(fragments=fragments)


def _is_misread_number(line: Fragment, column: list[_Number], x: float) -> bool:
    """OCR reads some numbers as letters, and at times the whole column as a word on its side."""
    is_narrow = line.right - line.left < 1.5 * line.size
    reach = 3 * line.size
    within = column[0].fragment.y - reach < line.y < column[-1].fragment.y + reach
    return is_narrow and within and abs((line.left + line.right) / 2 - x) < 0.7 * line.size


def _in_count(column: list[_Number]) -> list[_Number]:
    """A figure that happens to open or close a line is not in the count, and stays."""
    step = _step(column)
    values = {number.value for number in column}
    mostly_joined = sum(number.rest is not None for number in column) > len(column) / 2
    return [
        number
        for number in column
        if number.rest is None
        or values & {number.value - step, number.value + step}
        or (mostly_joined and step == 1)
    ]
