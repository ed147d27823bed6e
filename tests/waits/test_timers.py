import asyncio
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from langgraph.graph import END, START
from langgraph.types import Send

from paraph import InvalidInput, InvalidWorkflow
from paraph.nodes import approval, sleep
from tests.support import outside
from tests.support.cases import DAY, case, kinds, note, part, sound
from tests.support.graphs import decide, finished, start
from tests.support.working import jobs, reaches

MINUTE = timedelta(minutes=1)


def cooling(*given, **terms):
    return case("START nap", nap=sleep(*given, then="after", **terms), after=note("after"))


def test_a_sleeping_run_is_only_rows_and_wakes_at_its_time(open_app, paraph_database, sql):
    app = open_app(cooling(2 * DAY))
    run = start(app)
    (wait,) = run.waits
    assert (run.status, run.gates, wait.kind, wait.node) == ("waiting", [], "timer", "nap")
    assert abs(wait.until - paraph_database.now() - 2 * DAY) < MINUTE
    assert jobs(sql) == [] and sql("select driver from paraph.runs") == [(None,)]
    paraph_database.advance(hours=47)
    assert app.resume("t").waits == app.resume("t", now=True).waits == [wait]
    assert app.deploys.doctor() == []
    paraph_database.advance(hours=2)
    assert [each.kind for each in app.deploys.doctor()] == ["unclaimed"]
    assert finished(open_app(cooling(2 * DAY)).resume("t")).notes == ["after"]
    sound(app)


def test_a_worker_wakes_the_runs_of_every_tenant(open_app, paraph_database):
    apps = [open_app(cooling(DAY), tenant=name) for name in ("north", "south")]
    with open_app(cooling(DAY)).worker():
        for app in apps:
            start(app)
        paraph_database.advance(days=1)
        for app in apps:
            reaches(app, "done")
    assert outside.seen("ran") == ["after", "after"]


def test_the_end_is_fixed_when_the_sleep_begins(open_app, paraph_database):
    def from_now(state):
        outside.record("asked")
        return paraph_database.now() + state.days * DAY

    nap = sleep(until=from_now)
    gate = approval(show="name", approve=END)
    app = open_app(case("START nap", "START sign", nap=nap, sign=gate))
    first = start(app, days=3).waits
    paraph_database.advance(days=2)
    assert decide(app).waits == first  # The decision has made the node run again.
    paraph_database.advance(days=1)
    finished(app.resume("t"))
    assert len(outside.seen("asked")) == 1
    sound(app)


def test_a_time_keeps_its_zone_and_one_in_the_past_does_not_wait(open_app, paraph_database):
    app = open_app(cooling(until=lambda state: state.review_on))
    noon = datetime(paraph_database.now().year + 2, 7, 1, 12, tzinfo=ZoneInfo("Asia/Tokyo"))
    assert start(app, review_on=noon).waits[0].until == noon.replace(hour=3, tzinfo=UTC)
    finished(app.start("flow", {"review_on": noon.replace(year=2001)}))
    finished(open_app(cooling(timedelta()), tenant="other").start("flow", {}))


def test_each_turn_of_a_loop_and_each_item_has_its_own_timer(open_app, paraph_database):
    again = "after", lambda state: "nap" if len(state.notes) < 2 else END, ["nap", END]
    nap = sleep(lambda state: state.days * DAY, then="after")
    item = part("START nap", again, nap=nap, after=note("after"))
    items = START, lambda _: [Send("item", {"days": days}) for days in (1, 5)], ["item"]
    app = open_app(case(items, item=item))
    assert [wait.node for wait in start(app).waits] == ["item/nap"] * 2
    for days, so_far in [(1, 1), (1, 2), (3, 3), (4, 3), (1, 4)]:
        paraph_database.advance(days=days)
        run = app.resume("t")
        assert len(outside.seen("ran")) == so_far
    finished(run)
    sound(app)


def test_a_rejection_does_not_leave_its_run_asleep(open_app):
    nap, gate = sleep(365 * DAY, then="after"), approval(show="name", approve=END)
    app = open_app(case("START nap", "START sign", nap=nap, sign=gate, after=note("after")))
    start(app)
    assert finished(decide(app, "reject")).notes == []
    assert "wait.withdrawn" in kinds(app)
    sound(app)


def test_a_cancelled_run_never_wakes(open_app, paraph_database):
    app = open_app(cooling(DAY))
    start(app)
    assert app.cancel("t", actor="mo").waits == []
    paraph_database.advance(days=2)
    assert (app.resume("t").status, outside.seen("ran")) == ("cancelled", [])
    assert app.deploys.doctor() == []


BAD = [
    (-DAY, "negative"),
    (timedelta.max, "100 years"),
    (datetime(2030, 1, 1), "no time zone"),  # noqa: DTZ001
    (datetime.max.replace(tzinfo=UTC), "100 years"),
    (datetime.min.replace(tzinfo=ZoneInfo("Asia/Tokyo")), "before 1970"),
    (date(2030, 1, 1), "no duration or time"),
    (30, "no duration or time"),
]


@pytest.mark.parametrize(("given", "cause"), BAD)
def test_a_bad_time_is_refused_with_its_cause_wherever_it_is_given(open_app, given, cause):
    with pytest.raises(InvalidWorkflow, match=cause):
        sleep(given)
    run = start(open_app(cooling(lambda _: given)))
    assert run.status == "failed" and cause in run.error
    mended = open_app(cooling(lambda _: DAY))
    assert mended.resume("t").waits[0].kind == "timer"
    with pytest.raises(InvalidInput, match=cause if type(given) is datetime else "datetime"):
        mended.submit("flow", {}, at=given)
    assert len(mended.runs()) == 1


@pytest.mark.parametrize("terms", [{}, {"duration": DAY, "until": datetime.now(UTC)}])
def test_a_sleep_needs_one_end(terms):
    with pytest.raises(InvalidWorkflow, match="either a duration or"):
        sleep(**terms)


def test_a_run_submitted_for_later_does_nothing_until_then(open_app, paraph_database):
    app, at = open_app(case("START a", a=note("a"))), paraph_database.now() + 365 * DAY
    run = asyncio.run(app.asubmit("flow", {}, thread_id="t", at=at))
    assert [(wait.kind, wait.until) for wait in run.waits] == [("start", at)]
    assert app.submit("flow", {}, thread_id="t", at=at + DAY).waits == run.waits
    assert app.start("flow", {}, thread_id="t").status == app.resume("t", now=True).status
    assert (app.get("t").status, outside.seen("ran")) == ("waiting", [])
    with app.worker():
        paraph_database.advance(days=365)
        reaches(app, "done")
    assert app.submit("flow", {}, at=at - 400 * DAY).status == "queued"
    sound(app)
