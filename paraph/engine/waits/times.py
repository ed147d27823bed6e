"""The durations and times that users give, checked in the same way wherever they give them."""

from datetime import UTC, datetime, timedelta

from paraph.errors import InvalidInput
from paraph.state.limits import LONGEST_SLEEP
from paraph.state.text import one_line

When = timedelta | datetime

_EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)


def end_of(when: object, since: datetime, *, required: bool = True) -> datetime | None:
    """Return when a wait that began at `since` ends, in UTC. A time in the past is allowed."""
    if when is None and not required:
        return None
    if isinstance(when, timedelta):
        if when < timedelta():
            raise InvalidInput(f"The duration is negative ({when}). Give zero or more.")
        if when > LONGEST_SLEEP:
            raise InvalidInput(f"A wait can last 100 years at most, not {when.days:,} days.")
        return since.astimezone(UTC) + when
    if not isinstance(when, datetime):
        raise InvalidInput(
            f"{one_line(repr(when), 60)} is no duration or time. "
            "Give a timedelta, or a datetime with a time zone."
        )
    if when.utcoffset() is None:
        raise InvalidInput(f"The time {when} has no time zone. Give one, such as tzinfo=UTC.")
    if not _EARLIEST <= when <= since + LONGEST_SLEEP:
        raise InvalidInput(
            f"The time {when} is before 1970 or more than 100 years away. Check its year."
        )
    return when.astimezone(UTC)
