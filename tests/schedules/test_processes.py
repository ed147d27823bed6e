"""Real processes, which are killed at each named point or race each other."""

import signal
import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest

from paraph import Paraph
from paraph.runs import failpoints
from paraph.testing import POINTS, kill_at
from tests.schedules.cases import SWEEP, create, kinds, logged, threads, utc
from tests.support import outside
from tests.support.processes import Child, signal_at, wait_until

OF_A_SCHEDULE = [point for point in POINTS if point.startswith("schedule.")]


def start_due():
    with Paraph([SWEEP]) as app:
        return app.schedules.start_due()


def work():
    with Paraph([SWEEP]) as app, app.worker(concurrency=2):
        outside.record("working")
        threading.Event().wait()


@pytest.mark.parametrize("point", [*OF_A_SCHEDULE, "run.started"])
@pytest.mark.parametrize("arrival", [1, 2, 3])
def test_a_kill_loses_no_occurrence_and_starts_none_twice(app, go_to, point, arrival):
    create(app, missed="all", time_field="as_of")
    go_to("01-04 12:00")
    with Child() as child:
        child.call(signal_at, signal.SIGKILL, point, None, arrival)
        assert child.is_killed_in(start_due)
    assert len(threads(app)) == arrival - (point == "schedule.before_commit")
    app.schedules.start_due()
    assert [app.resume(each).status for each in threads(app)] == ["done"] * 3
    assert outside.seen("swept") == ["02 02:30", "03 02:30", "04 02:30"]
    assert kinds(app) == ["created"] and app.audit.verify().ok


@pytest.mark.parametrize("point", OF_A_SCHEDULE)
@pytest.mark.parametrize(
    ("terms", "runs", "missed", "skipped"),
    [({}, 2, [2], 0), ({"missed": "skip"}, 1, [3], 0), ({"overlap": "skip"}, 1, [2], 1)],
)
def test_after_a_kill_each_occurrence_is_accounted_for_once(
    app, go_to, point, terms, runs, missed, skipped
):
    create(app, **terms)
    go_to("01-02 02:30")
    app.schedules.start_due()
    go_to("01-05 12:00")
    with Child() as child:
        child.call(kill_at, point)
        assert child.is_killed_in(start_due)
    app.schedules.start_due()
    assert len(threads(app)) == runs and len(logged(app, "skipped")) == skipped
    assert [each["count"] for each in logged(app, "missed")] == missed


@pytest.mark.parametrize("point", OF_A_SCHEDULE)
def test_another_worker_takes_over_from_one_that_is_killed(app, go_to, point):
    create(app, time_field="as_of")
    go_to("01-02 02:30")
    with Child() as child:
        child.call(kill_at, point)
        assert child.is_killed_in(work)
    with app.worker():
        wait_until(lambda: [run.status for run in app.runs()] == ["done"])
    assert threads(app) == ["nightly-20600102T0230Z"]


def test_processes_that_race_start_each_occurrence_once(app, go_to):
    for name in "abc":
        create(app, name, cron="0 * * * *", missed="all")
    go_to("01-03 04:30")
    with ExitStack() as stack:
        children = [stack.enter_context(Child()) for _ in range(4)]
        for child in children:
            child.begin(start_due)
        claimed = [thread for child in children for thread in child.result()]
    hours = [utc("01-01 13:00") + timedelta(hours=number) for number in range(40)]
    expected = [f"{name}-{hour:%Y%m%dT%H%MZ}" for name in "abc" for hour in hours]
    assert sorted(claimed) == threads(app) == expected
    assert kinds(app) == ["created"] * 3


@pytest.mark.slow
def test_several_workers_run_each_occurrence_once(app, go_to):
    create(app, missed="all", time_field="as_of")
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(Child()).begin(work)
        wait_until(lambda: len(outside.seen("working")) == 3)
        for day in (2, 3, 4, 21):
            go_to(f"01-{day:02} 02:30")
            done = ["done"] * (day - 1)
            wait_until(lambda done=done: [run.status for run in app.runs()] == done)
    assert sorted(outside.seen("swept")) == [f"{day:02} 02:30" for day in range(2, 22)]
    assert app.audit.verify().ok


def test_a_pause_waits_for_a_start_that_is_about_to_commit(app, go_to, sql, monkeypatch):
    pausing = threading.Thread(target=lambda: app.schedules.pause("nightly", actor="sam"))

    def pause_now(point, name):
        if point == "schedule.before_commit":
            pausing.start()
            wait_until(lambda: sql("select from pg_locks where not granted"))

    create(app, missed="all")
    go_to("01-02 02:30")
    monkeypatch.setattr(failpoints, "hooks", [pause_now])
    assert app.schedules.start_due() == ["nightly-20600102T0230Z"]
    pausing.join()
    schedule = app.schedules.get("nightly")
    assert (schedule.status, schedule.last_at) == ("paused", utc("01-02 02:30"))
