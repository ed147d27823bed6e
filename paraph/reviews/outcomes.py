"""The words, colours and shapes of a finding's outcome, for pages, the terminal and reports."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, get_args

from paraph.hooks.display import Badge, Tone
from paraph.reviews.doubts import is_doubtful_pass
from paraph.reviews.findings import FAILURES, Finding, Outcome
from paraph.state.drafts import Draft, Objection
from paraph.wording import label

NEED_ATTENTION = (*FAILURES, "in_doubt", "not_assessed")
STATES = tuple(dict.fromkeys((*NEED_ATTENTION, *get_args(Outcome))))
"""How a finding is shown, worst first: by its outcome, or as a pass in doubt."""


class Look(NamedTuple):
    tone: Tone
    icon: str
    character: str = ""
    """In place of the icon, in a report."""


LOOKS = {
    "breached": Look("bad", "cross", "✕"),
    "missing": Look("bad", "gap", "✕"),
    "in_doubt": Look("warn", "warning", "!"),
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
    # What became of a change that we sent.
    "dropped": Look("bad", "cross"),
    "altered": Look("bad", "warning"),
    "unclear": Look("warn", "query"),
    "pending": Look("warn", "note"),
    "accepted": Look("good", "tick"),
}


def state_of(finding: Finding, objections: Iterable[Objection]) -> str:
    return "in_doubt" if is_doubtful_pass(finding, objections) else finding.outcome


def states_in(draft: Draft[list[Finding]]) -> dict[str, str]:
    """Return each finding's state, by requirement."""
    return {finding.id: state_of(finding, draft.objections) for finding in draft.value or ()}


def badge(state: str, words: str | None = None) -> Badge:
    return Badge(words or label(state), tone=LOOKS[state].tone, icon=LOOKS[state].icon)


def badges(states: Iterable[str]) -> list[Badge]:
    """Count the findings' states, worst first, as in "2 breached"."""
    counts = Counter(states)
    words = {state: label(state).lower() for state in STATES}
    if counts["in_doubt"]:  # The tally's count of what is met includes them.
        words["met"] = "met without doubt"
    return [badge(state, f"{counts[state]} {words[state]}") for state in STATES if counts[state]]
