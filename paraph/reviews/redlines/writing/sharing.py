"""Share a wording among the paragraphs that it replaces, less the numbers that Word supplies."""

import re

from paraph.reviews.documents.extraction import TICKED, UNTICKED

_COUNTER = re.compile(r"\d+|[☐☒]|\b(?:[ivxlc]{1,6}|[a-z])\b", re.IGNORECASE)


def split_number(wording: str, label: str) -> tuple[str, str]:
    """Split off as many words as an automatic number has."""
    *first, rest = wording.split(maxsplit=len(label.split())) or [""]
    return " ".join(first), rest


def counts_like(number: str, label: str) -> bool:
    """Whether two numbers count in the same way, as (b) and (c) do. A bare figure may be a term."""
    return not label.isalnum() and _COUNTER.sub("0", number) == _COUNTER.sub("0", label)


def without_like_number(wording: str, labels: set[str]) -> str:
    """Where a list was typed again with other numbers, Word will count its items by itself."""
    for label in sorted(labels - {TICKED, UNTICKED}):
        number, rest = split_number(wording, label)
        if counts_like(number, label) and (not number[-1].isdigit() or rest[:1].isupper()):
            return rest
    return wording


def shared_out(parts: list[str], olds: list[str]) -> list[list[str]]:
    """Give each old paragraph the new ones that take its place, in order and by likeness."""
    shares: list[list[str]] = [[] for _ in olds]
    if len(parts) <= len(olds):
        for part, at in zip(parts, _matched(parts, olds), strict=True):
            shares[at].append(part)
        return shares
    starts = [0, *_matched(olds, parts)[1:]]
    return [parts[a:b] for a, b in zip(starts, [*starts[1:], len(parts)], strict=True)]


def _matched(fewer: list[str], more: list[str]) -> list[int]:
    """For each of `fewer`, the index of the one of `more` that has most of its words."""
    words = [set(text.lower().split()) for text in more]
    found = [-1]
    for at, text in enumerate(fewer):
        own = set(text.lower().split())
        free = range(found[-1] + 1, len(more) - len(fewer) + at + 1)
        found.append(max(free, key=lambda n: (len(own & words[n]), len(words[n]))))
    return found[1:]
