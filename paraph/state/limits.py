"""Limits on what is stored, so that every part of Paraph can read it back."""

from datetime import UTC, datetime, timedelta
from typing import Any

DEEPEST = 100
"""Levels of lists, dicts and models. Reading a value takes several of Python's frames for each."""
DEEPEST_SHOWN = 150
"""It leaves room for what holds a value, such as a gate in a page of results."""
TOO_DEEP = f"it is nested more than {DEEPEST} levels deep, or holds itself"
LONGEST_NUMBER = 4000
"""Digits. Python refuses to write or read a whole number of many more."""
TOO_LONG = f"it is a number of more than {LONGEST_NUMBER:,} digits"
_FIRST_TOO_LONG = 10**LONGEST_NUMBER
LARGEST_COUNT = 2**31 - 1
"""For a quorum, a risk or a version, which Postgres keeps as an integer."""
LONGEST_WAIT = timedelta(days=365_250)
"""A thousand years. Python's dates end in 9999, and those of Postgres go on."""
LAST_MOMENT = datetime(9999, 1, 1, tzinfo=UTC)
"""What any later time is read as. Format 1 stored deadlines that Python cannot hold."""


def too_long(value: Any) -> bool:
    return isinstance(value, int) and abs(value) >= _FIRST_TOO_LONG
