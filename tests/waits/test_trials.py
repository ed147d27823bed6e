"""A few of the races and kills that benchmarks/waits.py makes in full."""

import random

import pytest

from tests.support import wait_crashes, wait_races

OWN_POINTS = ("wait.", "signal.", "expiry.", "cancel.", "undo.")


@pytest.mark.parametrize("kind", wait_races.KINDS)
def test_a_race_with_a_time_has_one_outcome_and_the_loser_is_told(database_url, kind):
    with wait_races.racing(seed=1) as race:
        assert [fault for _ in range(6) if (fault := race(kind).fault)] == []


@pytest.mark.parametrize("story", wait_crashes.STORIES)
def test_a_kill_loses_nothing_and_repeats_nothing(database_url, story):
    cases = wait_crashes.cases(story, database_url)
    own = [case for case in cases if case.point.startswith(OWN_POINTS)] or cases[-5:]
    for case in random.Random(story).sample(own, 2):
        assert wait_crashes.survive(case, database_url) == (True, False, False), case
