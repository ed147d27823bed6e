"""Times, durations, people and decisions as words, for commands, pages, reports and messages.

A time is written in the zone that it carries, except by `in_utc`.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from paraph.state.text import counted

_PAST_TENSE = {
    "approve": "approved",
    "reject": "rejected",
    "revise": "sent back",
    "answer": "answered",
    "confirm": "confirmed",
    "retry": "retried",
    "edit": "edited",
}


def day(moment: date) -> str:
    """Such as "2026-03-01"."""
    return f"{moment:%Y-%m-%d}"


def minute(moment: datetime, *, zone: bool = True) -> str:
    """Such as "2026-03-01 14:05 UTC"."""
    return f"{day(moment)} {moment:%H:%M}" + (f" {moment:%Z}" if zone else "")


def second(moment: datetime, *, zone: bool = True) -> str:
    """Such as "2026-03-01 14:05:09 UTC"."""
    return f"{day(moment)} {moment:%H:%M:%S}" + (f" {moment:%Z}" if zone else "")


def day_at_time(moment: datetime) -> str:
    """Such as "2026-03-01 at 14:05", for a sentence. The caller names the zone."""
    return f"{day(moment)} at {moment:%H:%M}"


def in_utc(moment: datetime) -> str:
    """Such as "2026-03-01 14:05:09", converted to UTC. The caller names the zone."""
    return second(moment.astimezone(UTC), zone=False)


def duration(length: timedelta) -> str:
    """Such as "3 hours", rounded. Up to a day and a half is given in hours."""
    seconds = abs(length.total_seconds())
    for unit, size, least in (("day", 86_400, 1.5), ("hour", 3_600, 1), ("minute", 60, 1)):
        if seconds >= size * least:
            return counted(round(seconds / size), unit)
    return "under a minute"


def exact_duration(length: timedelta) -> str:
    """Such as "36 hours", in the largest unit that needs no rounding."""
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)):
        whole, rest = divmod(length, timedelta(seconds=size))
        if whole and not rest:
            return counted(whole, unit)
    return f"{length.total_seconds():g} seconds"


def age(moment: datetime) -> str:
    """The time since `moment` for a narrow column, such as "3 h". It is rounded down."""
    seconds = max((datetime.now(UTC) - moment).total_seconds(), 0)
    for unit, size in (("d", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= size:
            return f"{seconds // size:.0f} {unit}"
    return f"{seconds:.0f} s"


def names(people: Iterable[str]) -> str:
    """Such as "ann and bob"."""
    return " and ".join(people)


def past(action: str) -> str:
    """A decision's action in the past tense: `revise` is "sent back"."""
    return _PAST_TENSE[action]


def label(name: object) -> str:
    """An identifier as a heading: `not_assessed` is "Not assessed"."""
    words = str(name).replace("_", " ").strip()
    return words[:1].upper() + words[1:]
