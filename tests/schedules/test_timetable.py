from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph import InvalidInput
from paraph.schedules.timetable import Timetable, checked_cron

MINUTE = timedelta(minutes=1)
CHANGES = [
    ("Europe/Berlin", "2027-03-28"),
    ("Europe/Berlin", "2027-10-31"),
    ("America/New_York", "2027-03-14"),
    ("America/New_York", "2027-11-07"),
    ("America/Santiago", "2027-04-04"),  # at midnight
    ("America/Santiago", "2027-09-05"),
    ("Australia/Lord_Howe", "2027-04-04"),  # by half an hour
    ("Australia/Lord_Howe", "2027-10-03"),
]


def minutes_around(zone, day):
    start = datetime.fromisoformat(day).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
    return [start + number * MINUTE for number in range(-1500, 1500, 5)]


@pytest.mark.parametrize(("zone", "day"), CHANGES)
@pytest.mark.parametrize("time", ["00:00", "00:30", "01:45", "02:00", "02:30", "03:00", "23:30"])
def test_a_time_of_day_comes_once_a_day_from_wherever_one_looks(zone, day, time):
    """It is the first moment of each day at which the wall clock has reached that time."""
    moments, expected = minutes_around(zone, day), []
    for before, moment in pairwise(moments):
        was, now = (f"{each.astimezone(ZoneInfo(zone)):%F %H:%M}" for each in (before, moment))
        for target in {f"{was[:10]} {time}", f"{now[:10]} {time}"}:
            if was < target <= now and target not in dict(expected):
                expected.append((target, moment))
    occurrences = [moment for _, moment in expected]
    timetable = Timetable(f"{time[3:]} {time[:2]} * * *", zone)
    assert len(occurrences) >= 2
    for moment in moments:
        if later := [each for each in occurrences if each > moment]:
            assert timetable.after(moment) == later[0]
        if earlier := [each for each in occurrences if each <= moment]:
            assert timetable.latest(occurrences[0], moment) == earlier[-1]


@pytest.mark.parametrize(("zone", "day"), CHANGES)
@pytest.mark.parametrize(
    ("cron", "matches"),
    [
        ("*/15 * * * *", lambda time: time.minute % 15 == 0),
        ("30 * * * *", lambda time: time.minute == 30),
        ("0 */2 * * *", lambda time: time.minute == 0 and time.hour % 2 == 0),
        ("*/15 3 * * *", lambda time: time.minute % 15 == 0 and time.hour == 3),
        ("*/30 0 * * sun", lambda time: (time.minute % 30, time.hour, time.weekday()) == (0, 0, 6)),
    ],
)
def test_a_wildcard_fires_whenever_the_wall_clock_shows_its_time(zone, day, cron, matches):
    moments, timetable = minutes_around(zone, day), Timetable(cron, zone)
    occurrences = [each for each in moments if matches(each.astimezone(ZoneInfo(zone)))]
    for moment in moments:
        if later := [each for each in occurrences if each > moment]:
            assert timetable.after(moment) == later[0]
        elif occurrences:
            assert timetable.after(moment) > moments[-1]
    if occurrences:
        assert timetable.latest(occurrences[0], moments[-1]) == occurrences[-1]
        assert timetable.count(occurrences[0], occurrences[-1]) == len(occurrences)


def test_the_latest_of_millions_is_found_in_a_few_steps(monkeypatch):
    timetable, steps = Timetable("* * * jan *", "Europe/Berlin"), []
    after = timetable.after
    monkeypatch.setattr(timetable, "after", lambda moment: steps.append(moment) or after(moment))
    found = timetable.latest(datetime(2027, 1, 1, tzinfo=UTC), datetime(2077, 7, 1, tzinfo=UTC))
    assert found == datetime(2077, 1, 31, 22, 59, tzinfo=UTC) and len(steps) < 60


PIECES = ["*", "/", "-", ",", "#", "l", "w", "0", "1", "2", "5", "31", "99", "mon", "feb"]
FIELD = st.just("*") | st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)


@given(FIELD, st.integers(0, 4))
def test_any_expression_is_refused_or_has_a_next_time(field, position):
    now = datetime(2027, 1, 1, tzinfo=UTC)
    cron = " ".join(field if each == position else "*" for each in range(5))
    try:
        assert Timetable(checked_cron(cron), "Europe/Berlin").after(now) > now
    except InvalidInput as error:
        assert "cron expression" in str(error)
