"""The moments that a cron expression names in a time zone."""

from datetime import UTC, datetime, timedelta
from datetime import timezone as fixed_zone
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from cronsim import CronSim, CronSimError

from paraph.errors import InvalidInput
from paraph.state.text import one_line
from paraph.wording import minute

MOST_COUNTED = 10_000

_LONGEST_CRON = 400
_MOST_YEARS = 50
_HOW = "Give the minute, hour, day of the month, month and weekday, such as '30 2 * * mon-fri'."


class Timetable:
    """It takes times in any zone, and returns them in UTC.

    Python compares two times of one zone by their wall clocks, which is wrong in a repeated hour.
    """

    def __init__(self, cron: str, timezone: str) -> None:
        self._cron = cron
        self._is_fixed = not any(field.startswith("*") for field in cron.split()[:2])
        """Whether it names times of day, each of which must come exactly once in a day."""
        try:
            self._zone = ZoneInfo(timezone)
        except ZoneInfoNotFoundError:
            raise InvalidInput(
                f"This machine does not know the time zone '{timezone}'. Install or update tzdata."
            ) from None

    def after(self, moment: datetime) -> datetime:
        """Return the first occurrence that is later than `moment`."""
        local = moment.astimezone(self._zone)
        # In the first pass of a repeated hour, earlier times on the wall clock are still to come.
        repeated = local.replace(fold=1).astimezone(UTC) - moment.astimezone(UTC)
        later: list[datetime] = []
        for wall in CronSim(self._cron, local.replace(tzinfo=None) - repeated):
            moments = self._moments_of(wall)
            later += [each for each in moments if each > moment]
            if moments and moments[0] > moment:
                return min(later)
            if wall.year > local.year + _MOST_YEARS:  # It names only times that are skipped.
                break
        raise _never_fires(self._cron)

    def latest(self, first: datetime, limit: datetime) -> datetime:
        """Return the last occurrence up to `limit`, given one that is no later than that.

        It bisects, since an outage can span any number of occurrences.
        """
        found, limit = first.astimezone(UTC), limit.astimezone(UTC)
        while (following := self.after(found)) <= limit:
            middle = following + (limit - following) / 2
            if (later := self.after(middle)) <= limit:
                found = later
            else:
                found, limit = following, middle
        return found

    def count(self, first: datetime, last: datetime) -> int | None:
        """Count two occurrences and those between them. Return None above `MOST_COUNTED`."""
        occurrence = first.astimezone(UTC)
        for number in range(1, MOST_COUNTED + 1):
            if occurrence >= last:
                return number
            occurrence = self.after(occurrence)
        return None

    def local(self, moment: datetime) -> datetime:
        """Return the time with the zone's offset fixed, so that it compares as a moment does."""
        local = moment.astimezone(self._zone)
        return local.astimezone(fixed_zone(local.utcoffset() or timedelta(), f"{local:%Z}"))

    def written(self, moment: datetime) -> str:
        """Such as "2026-03-01 14:05 CET"."""
        return minute(self.local(moment))

    def _moments_of(self, wall: datetime) -> list[datetime]:
        """Return the occurrences for a time on the wall clock, by the rules of Debian's cron.

        cronsim has those rules too, but loses occurrences where a clock moves by half an hour.
        """
        while True:
            both = {wall.replace(tzinfo=self._zone, fold=fold).astimezone(UTC) for fold in (0, 1)}
            real = sorted(each for each in both if self.local(each).replace(tzinfo=None) == wall)
            if not self._is_fixed:
                return real
            if real:
                return real[:1]
            wall += timedelta(minutes=1)


def checked_cron(cron: object) -> str:
    """Return the expression in lower case, with one space between its fields."""
    if not isinstance(cron, str) or not cron.strip():
        raise InvalidInput(f"The cron expression is empty or is not text. {_HOW}")
    fields, subject = cron.lower().split(), f"The cron expression {one_line(cron, 60)!r}"
    if len(cron) > _LONGEST_CRON or not cron.isascii():
        raise InvalidInput(f"{subject} is too long, or is not plain ASCII. {_HOW}")
    if len(fields) != 5:  # cronsim would take a sixth for seconds.
        raise InvalidInput(f"{subject} does not have five fields. {_HOW}")
    if fault := _fault_in(fields):
        # cronsim calls 30 February a bad day, though the day alone is in order.
        if "day-of-month" in fault and not _fault_in([*fields[:3], "*", fields[4]]):
            raise _never_fires(" ".join(fields))
        raise InvalidInput(f"{subject} has a {fault} field. {_HOW}")
    return " ".join(fields)


def checked_timezone(timezone: object) -> str:
    if not isinstance(timezone, str) or not timezone.strip():
        raise InvalidInput("A schedule needs a time zone. Give one such as Europe/Berlin, or UTC.")
    if timezone not in _zones().values():
        shown = one_line(timezone, 60)
        wanted = shown.lower().replace(" ", "_")
        close = [name for name in _zones() if name.rpartition("/")[2] == wanted]
        close = close or get_close_matches(wanted, _zones(), n=1, cutoff=0.8)
        example = _zones()[close[0]] if close else "Europe/Berlin"
        raise InvalidInput(
            f"There is no time zone {shown!r}. Give an IANA name, such as {example}."
        )
    return timezone


@cache
def _zones() -> dict[str, str]:
    """Return the names by their lower case. `localtime` would differ from machine to machine."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


def _fault_in(fields: list[str]) -> str | None:
    try:
        CronSim(" ".join(fields), datetime.min.replace(tzinfo=UTC))
    except CronSimError as error:
        return str(error).lower()
    return None


def _never_fires(cron: str) -> InvalidInput:
    return InvalidInput(
        f"The cron expression {one_line(cron, 60)!r} never fires, as no such time comes. "
        "Check its day and its month."
    )
