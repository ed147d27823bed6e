"""Match two long sequences in about linear time.

difflib alone takes minutes on a price list in which every row has changed. So, as in a patience
diff, items that occur once on each side are matched first, and difflib gets only the gaps.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

Match = tuple[int, int]

_SMALL = 10_000
"""The greatest product of two lengths that difflib is given."""
_DEEPEST = 4


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    """Return the positions of equal items, in an order that both sequences keep."""
    return list(_matches(old, new, _DEEPEST))


def _matches(old: Sequence[Hashable], new: Sequence[Hashable], depth: int) -> Iterator[Match]:
    if len(old) * len(new) <= _SMALL:
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        yield from ((a + step, b + step) for a, b, size in blocks for step in range(size))
    elif depth and (anchors := _anchors(old, new)):
        old_from = new_from = 0
        for a, b in (*anchors, (len(old), len(new))):
            if old_from < a and new_from < b:
                gap = _matches(old[old_from:a], new[new_from:b], depth - 1)
                yield from ((old_from + i, new_from + j) for i, j in gap)
            if a < len(old):
                yield a, b
            old_from, new_from = a + 1, b + 1
    else:
        shorter = min(len(old), len(new))
        head = next((i for i in range(shorter) if old[i] != new[i]), shorter)
        rest = range(shorter - head)
        tail = next((i for i in rest if old[-1 - i] != new[-1 - i]), len(rest))
        yield from ((i, i) for i in range(head))
        yield from ((len(old) - i, len(new) - i) for i in range(tail, 0, -1))


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    """Return the longest series, in order on both sides, of items that each has only once."""
    in_old, in_new = Counter(old), Counter(new)
    places = {item: b for b, item in enumerate(new) if in_new[item] == in_old[item] == 1}
    ends: list[Match] = []
    previous: dict[Match, Match | None] = {}
    for match in ((a, places[item]) for a, item in enumerate(old) if item in places):
        length = bisect_left(ends, match[1], key=lambda end: end[1])
        previous[match] = ends[length - 1] if length else None
        ends[length : length + 1] = [match]
    series, last = [], ends[-1] if ends else None
    while last:
        series.append(last)
        last = previous[last]
    return series[::-1]
