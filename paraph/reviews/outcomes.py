"""The words, colours and shapes of a finding's outcome, for pages, the terminal and reports."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, get_args

from paraph.hooks.display import Badge, Tone
from paraph.reviews.findings import FAILURES, Outcome
from paraph.wording import label

NEED_ATTENTION: tuple[Outcome, ...] = (*FAILURES, "not_assessed")


class Look(NamedTuple):
    tone: Tone
    icon: str
    character: str = ""
    """In place of the icon, in a report."""


LOOKS = {
    "breached": Look("bad", "cross", "✕"),
    "missing": Look("bad", "gap", "✕"),
    "not_assessed": Look("warn", "query", "?"),
    "noted": Look("plain", "note", "–"),
    "met": Look("good", "tick", "✓"),
    "not_applicable": Look("plain", "skip", "–"),
    # What a page says of a finding besides its outcome.
    "new": Look("bad", "warning"),
    "remaining": Look("warn", "warning"),
    "fixed": Look("good", "tick"),
    "unassessed": Look("warn", "query"),
    "conflict": Look("warn", "warning"),
    "disputed": Look("warn", "warning"),
}


def badge(state: str, words: str | None = None) -> Badge:
    return Badge(words or label(state), tone=LOOKS[state].tone, icon=LOOKS[state].icon)


def badges(outcomes: Iterable[str]) -> list[Badge]:
    """Count the outcomes, worst first, as in "2 breached"."""
    counts = Counter(outcomes)
    return [badge(o, f"{counts[o]} {label(o).lower()}") for o in get_args(Outcome) if counts[o]]
