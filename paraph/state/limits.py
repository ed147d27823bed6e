"""Limits on what is stored, so that every part of Paraph can read it back."""

from datetime import UTC, datetime, timedelta
from typing import Any

DEEPEST = 100
"""The most levels of lists, dicts and models. Reading takes several Python frames for each."""
DEEPEST_SHOWN = 150
"""The most levels shown. It leaves room for what holds a value, such as a gate in a list."""
TOO_DEEP = f"it is nested more than {DEEPEST} levels deep, or holds itself"
LONGEST_NUMBER = 4000
"""The most digits in a whole number. Python refuses to write or read one with many more."""
TOO_LONG = f"it is a number of more than {LONGEST_NUMBER:,} digits"
_FIRST_TOO_LONG = 10**LONGEST_NUMBER
LARGEST_COUNT = 2**31 - 1
"""The largest quorum, risk or version, which Postgres keeps as an integer."""
LONGEST_WAIT = timedelta(days=365_250)
"""A thousand years. A longer wait could end after 9999, which Postgres holds and Python cannot."""
LONGEST_SLEEP = timedelta(days=36_525)
"""A hundred years. A timer, a time-out or a start that is further off is taken for a mistake."""
LAST_MOMENT = datetime(9999, 1, 1, tzinfo=UTC)
"""What any later time is read as. Format 1 stored deadlines that Python cannot hold."""


def too_long(value: Any) -> bool:
    return isinstance(value, int) and abs(value) >= _FIRST_TOO_LONG
