"""Divide a column of wrapped questions into rows, so that each has the answer that is beside it.

An answer may be level with the top, the middle or the foot of its question. Each of the three is
tried, and the division that best fits the answers, the rules and the sentences is taken.
"""

import math
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from paraph.reviews.documents.passages import ITEM_END, MARKER, SENTENCE_END
from paraph.reviews.documents.pdf.forms.cells import Rules
from paraph.reviews.documents.pdf.fragments import Fragment

Level = tuple[float, float]
"""The first and last baselines of one row's answer."""

_TOP, _MIDDLE, _FOOT = 0, 0.5, 1
_TALLEST = 40
"""The most lines in one question."""
_SHARED = 8
"""The cost of giving one question a second answer. The other costs are set against it."""


class TableRow(NamedTuple):
    lines: list[Fragment]
    top: float
    bottom: float
    """The baselines of the row's other cells lie between these two."""
    answers: int
    unsure: bool


def divide(lines: list[Fragment], levels: list[Level], rules: Rules) -> list[TableRow]:
    ruled = [rules.between(above, below) for above, below in pairwise(lines)]
    costs = _break_costs(lines, ruled, len(levels))
    tried = (_divide(lines, levels, costs, ruled, share) for share in (_TOP, _MIDDLE, _FOOT))
    return min(tried, key=lambda each: each[0])[1]


def _break_costs(lines: list[Fragment], ruled: list[float | None], answers: int) -> list[float]:
    """The cost of starting a row at each line. It is negative where a row plainly starts."""
    pitch = min((below.y - above.y for above, below in pairwise(lines)), default=0)
    margin = max(line.right for line in lines)
    all_ruled = sum(rule is not None for rule in ruled) >= max(answers - 1, 2)
    costs = [0.0]
    for (above, below), rule in zip(pairwise(lines), ruled, strict=True):
        gap = below.y - above.y
        cost = -2.5 * (gap > 1.15 * pitch) - 3 * (gap > 1.65 * max(above.size, below.size))
        next_word = (len(below.text.partition(" ")[0]) + 1) * 0.55 * below.size
        short = above.right + next_word < margin
        if SENTENCE_END.search(above.text[-5:]) or ITEM_END.search(above.text[-10:]):
            cost += -1.5 if short or above.text[-1] == "?" else 0.3
        else:
            cost += -0.3 if short else 1.5
        cost += -2 if MARKER.match(below.text) else 3 * below.text[0].islower()
        if rule is not None:
            cost = -6
        elif all_ruled and gap < 3 * above.size:
            cost = max(cost, 2)
        costs.append(cost)
    return costs


def _divide(
    lines: list[Fragment],
    levels: list[Level],
    costs: list[float],
    ruled: list[float | None],
    share: float,
) -> tuple[float, list[TableRow]]:
    """Find the cheapest division when each answer stands this share of the way down its row."""
    edges = [-math.inf]
    for (above, below), rule in zip(pairwise(lines), ruled, strict=True):
        low, high = above.y + 0.5 * above.size, below.y - 0.5 * below.size
        edges.append(high - share * (high - low) if rule is None else rule + 0.3 * below.size)
    edges.append(math.inf)
    places = sorted(top + share * (bottom - top) for top, bottom in levels)
    passed = [bisect_left(places, edge) for edge in edges]

    def misfit(start: int, stop: int) -> float:
        answers = passed[stop] - passed[start]
        if answers != 1:
            return _SHARED * (answers - 1) if answers else 0.5
        expected = lines[start].y + share * (lines[stop - 1].y - lines[start].y)
        return min(1.5 * abs(places[passed[start]] - expected) / lines[start].size, 2)

    best = [(share / 100, 0)]
    for stop in range(1, len(lines) + 1):
        starts = range(max(stop - _TALLEST, 0), stop)
        best.append(min((best[at][0] + costs[at] + misfit(at, stop), at) for at in starts))
    rows, stop = [], len(lines)
    while stop:
        start = best[stop][1]
        answers = passed[stop] - passed[start]
        breaks = [costs[at] for at in (start, stop) if 0 < at < len(lines)]
        adrift = misfit(start, stop) == 2 and any(cost > -2.5 for cost in breaks)
        unsure = answers > 1 or adrift or any(cost > 2 for cost in breaks)
        rows.append(TableRow(lines[start:stop], edges[start], edges[stop], answers, unsure))
        stop = start
    return best[-1][0], rows[::-1]
