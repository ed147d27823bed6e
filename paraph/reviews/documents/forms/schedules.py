"""Find the schedules that a box or an answer switches off, which may be pages away from it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from paraph.reviews.documents.forms.lines import Found, Line
from paraph.reviews.documents.passages import is_heading

_NAME = re.compile(
    r"\b(?i:schedule|annex|exhibit|appendix|attachment|addendum) (?:\d{1,2}|[A-Z]|[IVX]{2,4})\b"
    r"|\b(?!The|THE)[A-Z]\w{1,30} (?:Addendum|ADDENDUM|Rider|RIDER)\b(?! [A-Z\d]\b)"
)
_LONGEST_SWITCH = 200
"""An option that is longer than this more likely cites a schedule than chooses it."""


def switched_off(text: str, lines: Sequence[Line], found: Iterable[Found]) -> Iterator[Found]:
    """Put in doubt each schedule that is named in an unticked option or is answered No."""
    names = {
        name.lower()
        for start, end, state in found
        if state in ("unticked", "unanswered", "no") and end - start < _LONGEST_SWITCH
        for name in _NAME.findall(text, start, end)
    }
    if not names:
        return
    titles = [(name, line.start) for line in lines if (name := _title_of(line))]
    # A table of contents has the same titles, so the last of each name is the one that counts.
    spans = {name: (start, end) for (name, start), (_, end) in pairwise([*titles, ("", len(text))])}
    yield from (Found(*spans[name], "unclear") for name in names & spans.keys())


def _title_of(line: Line) -> str | None:
    name = _NAME.search(line.text, 0, 60)
    is_title = name and not (line.boxes or line.is_row) and is_heading(line.text[:200])
    return name[0].lower() if name and is_title else None
