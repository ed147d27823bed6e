import threading
import time
from itertools import pairwise

import pytest
from croniter import croniter

from paraph.engine.workers import Worker
from paraph.engine.workers.periodic import PeriodicJob, cron
from paraph.runs.queries import tenant_log
from tests.support.graphs import filing, start
from tests.support.processes import wait_until


def working(app, *periodic_jobs):
    return Worker(app._engine, concurrency=1, periodic_jobs=periodic_jobs)


def test_a_periodic_job_outlives_errors_of_the_database_and_its_own(open_app, monkeypatch):
    app, visits = open_app(filing()), []
    start(app)
    listings = [tenant_log.tenants, lambda tx: tx.rows("select 1 / 0")]
    monkeypatch.setattr(
        tenant_log, "tenants", lambda tx: (listings.pop() if listings[1:] else listings[0])(tx)
    )

    def count(tenant):
        visits.append(tenant)
        raise ValueError

    with working(app, PeriodicJob("Counting", 0.01, count)):
        wait_until(lambda: len(visits) > 1)
    assert set(visits) == {"default"}


def test_a_slow_job_is_not_begun_again_and_holds_up_no_other(open_app):
    app, slow, quick, go = open_app(filing()), [], [], threading.Event()
    start(app)
    jobs = (
        PeriodicJob("Slow", 1, lambda tenant: slow.append(tenant) or go.wait()),
        PeriodicJob("Quick", 1, quick.append),
    )
    with working(app, *jobs):
        wait_until(lambda: len(quick) > 3)
        begun = len(slow)
        go.set()
    assert begun == 1


def test_periodic_jobs_go_on_after_the_clock_steps_back(open_app, monkeypatch):
    app, visits, real = open_app(filing()), [], time.time
    start(app)
    with working(app, PeriodicJob("Counting", 1, visits.append)):
        wait_until(lambda: len(visits) > 1)
        monkeypatch.setattr(time, "time", lambda: real() - 3600)
        visits.clear()
        wait_until(lambda: len(visits) > 3)


@pytest.mark.parametrize("seconds", [1, 3.75, 59, 60, 61, 2000, 3600, 50_000, 86_400, 10**6])
def test_a_schedule_fires_at_least_as_often_as_asked(seconds):
    times = croniter(cron(seconds), 1_800_000_000.0)
    gaps = [b - a for a, b in pairwise(times.get_next(float) for _ in range(70))]
    assert min(seconds, 86_400) / 2 < max(gaps) <= seconds
