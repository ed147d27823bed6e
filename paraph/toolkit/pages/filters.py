"""Values as people read them. The templates use these as filters."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from markupsafe import Markup

from paraph.state.sign_offs import PAST_TENSE
from paraph.state.text import counted

_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


def label(name: object) -> str:
    """`not_assessed` is "Not assessed"."""
    words = str(name).replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def past(action: str) -> str:
    return PAST_TENSE[action]


def duration(length: timedelta | None) -> str:
    if length is None:
        return "–"
    seconds = abs(length.total_seconds())
    for unit, size in _UNITS:
        if seconds >= size * (1.5 if unit == "day" else 1):
            return counted(round(seconds / size), unit)
    return "under a minute"


def relative(moment: datetime) -> Markup:
    away = moment - datetime.now(UTC)
    if abs(away) < timedelta(minutes=1):
        return _time(moment, "just now", "relative")
    words = f"in {duration(away)}" if away > timedelta() else f"{duration(away)} ago"
    return _time(moment, words, "relative")


def absolute(moment: datetime) -> Markup:
    """In UTC. The page's script puts it in the reader's own time zone."""
    return _time(moment, _in_utc(moment), "absolute")


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def are_records(items: Sequence[Any]) -> bool:
    """Whether they fit a table: a few plain values each, under the same names."""
    return all(
        isinstance(item, dict)
        and list(item) == list(items[0])
        and 0 < len(item) <= 5
        and not any(isinstance(each, dict | list) for each in item.values())
        for item in items
    )


def _in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def _time(moment: datetime, words: str, kind: str) -> Markup:
    tag = Markup('<time class="{}" datetime="{}" title="{}">{}</time>')
    return tag.format(kind, moment.isoformat(timespec="seconds"), _in_utc(moment), words)
