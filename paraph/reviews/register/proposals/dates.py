"""Dates as contracts write them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"(?P<day>[0-3]?\d)(?: ?(?:st|nd|rd|th))?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_FORMS = [
    re.compile(rf"(?<![\w/.-]){form}(?![\w/]|[.-]\d)", re.IGNORECASE | re.ASCII)
    for form in (
        rf"{_MONTH} {_DAY} ?,? ?{_YEAR}",
        rf"(?:(?:the|this) )?{_DAY}(?: day)?(?: of)?[ -]{_MONTH} ?,?[ -]{_YEAR}",
        rf"{_YEAR}[-/](?P<month>[01]?\d)[-/]{_DAY}",
        rf"(?P<month>[0-3]?\d)(?P<mark>[-/.]){_DAY}(?P=mark){_YEAR}",
    )
]


class Written(NamedTuple):
    start: int
    end: int
    day: date | None
    """None for a date such as 03/04/2026, which is another day in each of two customs."""


def dates_in(text: str) -> list[Written]:
    return sorted(
        Written(*match.span(), days[0] if len(days) == 1 else None)
        for form in _FORMS
        for match in form.finditer(text)
        if (days := list(set(_readings(match))))
    )


def _readings(match: re.Match[str]) -> Iterator[date]:
    name, day = match["month"].lower(), int(match["day"])
    month = int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1
    either_way = "mark" in match.groupdict()
    for first, second in [(month, day), (day, month)] if either_way else [(month, day)]:
        with suppress(ValueError):
            yield date(int(match["year"]), first, second)
