"""Find the line numbers in the margin of typed text, and tell them from clause numbers.

Clause numbers count paragraphs. Line numbers count lines, so sentences run on across them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from paraph.reviews.documents.passages import ITEM_END, OPEN_ENDED, SENTENCE_END

_LEFT = re.compile(r"\s{0,40}(\d{1,5})(?:\s{0,8}[|│║]{1,2}|:(?!\S)|(?!\S))")
_RIGHT = re.compile(r"(?:(?<=\s\s)|(?<=\t)|^)(\d{1,5})\s*$")
_BLANKS = str.maketrans(dict.fromkeys("0123456789|│║:", " "))
_UNIT = re.compile(r"(?:(?:business|calendar|working) )?(?:hours|days|weeks|months|years) [a-z]")
_STEPS = (1, 5, 10)
_SHORTEST, _LONGEST = 28, 160
"""The length of a line that was wrapped is between these."""
_UNNUMBERED = 12
"""Pleading paper has a footer and a header between one page's numbers and the next page's."""


class Gutter(NamedTuple):
    start: int
    end: int
    rows: list[str]
    """What to put in the place of the rows from `start` to `end`."""


class _Number(NamedTuple):
    row: int
    value: int
    rest: str


def gutters_in(rows: Sequence[str]) -> list[Gutter]:
    """Return the stretches of rows that have line numbers, in order."""
    for pattern in (_LEFT, _RIGHT):
        runs = list(_runs(rows, _numbers(rows, pattern)))
        if not runs:
            continue
        sure = [_counts_lines(rows, run) for run in runs]
        for index in range(1, len(runs)):
            sure[index] |= sure[index - 1] and _goes_on(runs[index - 1], runs[index])
        if any(sure):
            return [_gutter(rows, run) for run, counts in zip(runs, sure, strict=True) if counts]
    return []


def is_gutter(numbers: Sequence[str], beside: int) -> bool:
    """Whether a table's cell holds only the line numbers of the `beside` characters next to it."""
    if len(numbers) < 2 or not all(each.isdecimal() and len(each) < 6 for each in numbers):
        return False
    values = list(map(int, numbers))
    steps = {b - a for a, b in pairwise(values)}
    lines = values[-1] - values[0]
    return steps in ({1}, {5}) and lines >= 3 and (beside >= 25 * lines or len(values) >= 20)


def _numbers(rows: Sequence[str], pattern: re.Pattern[str]) -> Iterator[_Number]:
    for index, row in enumerate(rows):
        if pattern is _RIGHT:
            row = row.rstrip()
            found = pattern.search(row, max(len(row) - 5, 0))
        else:
            found = pattern.match(row)
        if found:
            start, end = found.span()
            blank = row[start:end].translate(_BLANKS)
            yield _Number(index, int(found[1]), row[:start] + blank + row[end:])


def _runs(rows: Sequence[str], numbers: Iterator[_Number]) -> Iterator[list[_Number]]:
    """Group numbers that count up evenly. A figure that opens a line between them is skipped."""
    run: list[_Number] = []
    skipped: list[_Number] = []
    for number in numbers:
        if run and _follows(rows, run, number):
            run.append(number)
            skipped = []
        elif first := next((s for s in skipped if _follows(rows, [s], number)), None):
            if len(run) > 1 and number.value - first.value == 1 < run[1].value - run[0].value:
                continue
            yield run
            run, skipped = [first, number], []
        elif run:
            skipped = [*skipped[-9:], number]
        else:
            run = [number]
    if run:
        yield run
    yield from ([number] for number in skipped if number.value == 1)


def _follows(rows: Sequence[str], run: list[_Number], number: _Number) -> bool:
    last = run[-1]
    step, distance = number.value - last.value, number.row - last.row
    if step not in _STEPS or (len(run) > 1 and step != run[1].value - run[0].value):
        return False
    if distance > 3 * step + _UNNUMBERED:
        return False
    filled = sum(bool(row.strip()) for row in rows[last.row + 1 : number.row]) + 1
    if step == 1:
        return filled <= 4
    return number.value % step == 0 and filled - 4 <= step <= distance


def _counts_lines(rows: Sequence[str], run: list[_Number]) -> bool:
    first = run[0]
    if len(run) == 1:  # A text too short for a second number.
        place = (first.row + 1, sum(bool(row.strip()) for row in rows[: min(first.row, 20) + 1]))
        apart = re.match(r"\s*5(?:\s\s|\t)", rows[first.row])
        return bool(apart) and 5 in place and _runs_on(rows[first.row - 1], first.rest)
    bare = sum(not number.rest.strip() for number in run)
    step = run[1].value - first.value
    if bare == len(run):
        stacked = run[-1].row - first.row < 2 * len(run) and not any(
            rows[at].strip() for a, b in pairwise(run) for at in range(a.row + 1, b.row)
        )
        return step == 1 and first.value == 1 and len(run) >= 15 and stacked
    stripped = {number.row: number.rest for number in run}
    running = 0
    for number in run:
        above = (
            stripped.get(at, rows[at])
            for at in range(number.row - 1, number.row - 9, -1)
            if at >= 0
        )
        running += _runs_on(next((row for row in above if row.strip()), ""), number.rest)
    if step > 1:
        return running > 0 or len(run) > 2
    words = {"".join(number.rest.split()[:1]).rstrip("s") for number in run}
    if len(run) < 3 or len(words) < 2:
        return False
    return running >= min((len(run) - bare) / 5, 4) or (running > 0 and bare > 0)


def _runs_on(before: str, after: str) -> bool:
    before, after = before.strip(), after.strip()
    if _UNIT.match(after) and before[-1:].isalnum():
        return True
    if not _SHORTEST <= len(before) <= _LONGEST or not after or "   " in before[-20:]:
        return False
    end = before[-20:]
    if ITEM_END.search(end) or SENTENCE_END.search(end) or end.endswith((",", " and", " or")):
        return False
    return after[0].islower() or bool(OPEN_ENDED.search(end)) or end.endswith(" within")


def _goes_on(before: list[_Number], run: list[_Number]) -> bool:
    """Whether a run takes up the count of the one before it, or starts it anew on a new page."""
    step = before[1].value - before[0].value if len(before) > 1 else 1
    near = run[0].row - before[-1].row <= _UNNUMBERED + 2 * step
    every_line = run[-1].row - run[0].row <= 2 * step * (len(run) - 1)
    return near and every_line and run[0].value in (step, before[-1].value + step)


def _gutter(rows: Sequence[str], run: list[_Number]) -> Gutter:
    start, end = run[0].row, run[-1].row + 1
    stripped = {number.row: number.rest for number in run}
    spaced = sum(b.row - a.row == 2 and not rows[a.row + 1].strip() for a, b in pairwise(run))
    # On double-spaced paper the rows between the numbers are no gaps between paragraphs.
    double = spaced > 0.8 * len(run) - 1 and spaced > 1
    kept = (at for at in range(start, end) if at in stripped or rows[at].strip(" \t") or not double)
    return Gutter(start, end, [stripped.get(at, rows[at]) for at in kept])
