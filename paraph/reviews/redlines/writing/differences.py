"""Find the words that differ between two wordings, grouped as a lawyer would mark them."""

import re
from collections.abc import Sequence
from difflib import Match, SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

# A figure such as 1,000.50 and a word such as "party's" are each marked whole.
_TOKEN = re.compile(r"\w+(?:(?:['’-]|(?<=\d)[.,](?=\d))\w+)*|\S")
_MOST_COMPARISONS = 2_000_000
_LONGEST_ISLAND = 3


class Difference(NamedTuple):
    """The old wording from `start` to `end` gives way to the new from `new_start` to `new_end`."""

    start: int
    end: int
    new_start: int
    new_end: int


def differences(old: str, new: str) -> list[Difference]:
    ours, theirs = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    kept = [
        (*ours[block.a + step].span(), *theirs[block.b + step].span())
        for block in _kept([each[0] for each in ours], [each[0] for each in theirs])
        for step in range(block.size)
    ]
    edges = [(0, 0, 0, 0), *kept, (len(old), 0, len(new), 0)]
    found = []
    for (_, start, _, new_start), (end, _, new_end, _) in pairwise(edges):
        if old[start:end] == new[new_start:new_end]:
            continue
        if start < end and new_start < new_end and old[start] == new[new_start] == " ":
            start, new_start = start + 1, new_start + 1
        if start < end and new_start < new_end and old[end - 1] == new[new_end - 1] == " ":
            end, new_end = end - 1, new_end - 1
        found.append(Difference(start, end, new_start, new_end))
    return found


def stretches(old: str, new: str) -> list[tuple[str, str, str]]:
    """The marked wording in order, as words that stay, then those struck out, then those added."""
    parts, reached = [], 0
    for start, end, new_start, new_end in differences(old, new):
        parts.append((old[reached:start], old[start:end], new[new_start:new_end]))
        reached = end
    return [*parts, (old[reached:], "", "")]


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many items at the start of two sequences are equal."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _kept(old: list[str], new: list[str]) -> list[Match]:
    """The stretches of tokens that stay unmarked."""
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    first, last = Match(0, 0, head), Match(len(old) - tail, len(new) - tail, tail)
    middle = []
    if (last.a - head) * (last.b - head) <= _MOST_COMPARISONS:
        matcher = SequenceMatcher(None, old[head : last.a], new[head : last.b], autojunk=False)
        middle = [Match(a + head, b + head, n) for a, b, n in matcher.get_matching_blocks() if n]
    kept = [first]
    for block in (*middle, last):
        while len(kept) > 1 and _is_island(kept[-2], kept[-1], block):
            kept.pop()
        kept.append(block)
    return kept


def _is_island(before: Match, block: Match, after: Match) -> bool:
    """Whether a few words, such as "of the", only happen to agree amid longer changes."""
    changed = (
        max(right.a - left.a, right.b - left.b) - left.size
        for left, right in ((before, block), (block, after))
    )
    shorter, longer = sorted(changed)
    return block.size <= min(_LONGEST_ISLAND, shorter) and block.size < longer
