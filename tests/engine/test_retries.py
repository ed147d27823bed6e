"""Attempts over days, through the webhook, with a real receiver and the database's clock moved."""

import signal
import time
from datetime import timedelta
from email.utils import formatdate

import pytest
from langgraph.types import Send
from standardwebhooks import Webhook

from paraph import Conflict, Forbidden, InvalidWorkflow, Paraph, Workflow
from paraph.effects import Endpoint, webhook
from paraph.nodes import approval, effect
from paraph.testing import every_crash
from tests.effects.receivers import SECRET, TOKEN, everything_stored, web_server
from tests.support import outside
from tests.support.graphs import decide, filing, finished, flow, graph, open_at, send, start
from tests.support.processes import Child, signal_at, wait_until
from tests.support.working import reaches

HOUR = timedelta(hours=1)
WAITS = [HOUR, 4 * HOUR]


def post(url, retries=WAITS, after=None, timeout=20):
    endpoint = Endpoint(url, SECRET, timeout=timeout)
    return webhook(endpoint, "filed", lambda it: it.report, after=after, retries=retries)


def posting(url, options=None, **more):
    return flow("START post", post=(post(url, **more), options or {}))


def beside_a_gate(url):
    return flow(
        "START post",
        "START sign",
        post=post(url),
        sign=approval(show="report", approve="send"),
        send=effect(send, after="sign"),
    )


@pytest.fixture
def hours_left(paraph_database):
    def of(run):
        assert run.status == "waiting", run.error
        (wait,) = run.waits
        return round((wait.until - paraph_database.now()) / HOUR, 2)

    return of


def calls_on_record(app):
    calls = [event for event in app.events("t") if event.kind.startswith("effect.")]
    return [(event.kind.removeprefix("effect."), event.content["attempt"]) for event in calls]


def test_the_run_sleeps_between_attempts_and_each_is_on_the_record(
    open_app, paraph_database, hours_left, sql
):
    with web_server(503, "drop") as server:
        app = open_app(filing(post(server.url, after="sign")))
        start(app)
        run = decide(app)
        assert 1 <= hours_left(run) <= 1.1 and run.gates == []
        reason = f"attempt 1 failed: {server.origin} answered 503 Service Unavailable"
        assert (run.waits[0].node, run.waits[0].reason) == ("send", reason)
        assert TOKEN not in everything_stored(sql)
        paraph_database.advance(minutes=59)
        assert app.resume("t").waits == run.waits and len(server.calls) == 1
        paraph_database.advance(minutes=8)
        assert 4 <= hours_left(app.resume("t")) <= 4.4
        assert app.audit.verify("t").ok and app.replay("t").outcome == "identical"
        paraph_database.advance(hours=5)
        time.sleep(1)  # A signature's timestamp is in whole seconds.
        finished(app.resume("t"))
    first, _, last = server.calls
    assert len({(call.body, call.headers["webhook-id"]) for call in server.calls}) == 1
    assert int(last.headers["webhook-timestamp"]) > int(first.headers["webhook-timestamp"])
    assert Webhook(SECRET).verify(last.body, last.headers)["data"] == "Q3"
    ends = [("in_doubt", 1), ("in_doubt", 2), ("done", 3)]
    assert calls_on_record(app) == [each for end in ends for each in (("started", end[1]), end)]
    assert app.audit.verify("t").ok and app.replay("t").outcome == "identical"


def test_runs_that_fail_together_come_back_apart(open_app):
    with web_server(*[503] * 5) as server:
        app = open_app(posting(server.url, retries=[100 * HOUR]))
        times = [app.start("flow", {}).waits[0].until for _ in range(5)]
    assert max(times) - min(times) > timedelta(minutes=2)


@pytest.mark.parametrize(
    ("asked", "least", "most"),
    [
        ("7200", 2, 2),
        (lambda: formatdate(time.time() + 3 * 86_400, usegmt=True), 72, 72),
        ("9" * 400, 168, 168),
        ("Fri, 31 Dec 9999 23:59:59 GMT", 168, 168),
        *((short, 1, 1.1) for short in ("0", "-5", "soon", "Wed, 21 Oct 2015 07:28:00 GMT")),
    ],
    ids=lambda value: str(value)[:12],
)
def test_retry_after_lengthens_a_wait_to_a_week_at_most(open_app, hours_left, asked, least, most):
    with web_server((429, {"retry-after": asked() if callable(asked) else asked})) as server:
        assert least <= hours_left(start(open_app(posting(server.url)))) <= most


@pytest.mark.parametrize(("limit", "options"), [(0.3, None), (20, {"timeout": 0.3})])
def test_an_attempt_that_times_out_stays_in_doubt(open_app, hours_left, sql, limit, options):
    with web_server("stall") as server:
        run = start(open_app(posting(server.url, options, timeout=limit)))
    assert hours_left(run) >= 1 and "no answer within 0.3 s" in run.waits[0].reason
    assert sql("select status from paraph.ledger where kind = 'effect'") == [("started",)]


def test_only_the_first_two_short_waits_pass_in_the_process(open_app):
    with web_server(*[503] * 4) as server:
        app = open_app(posting(server.url, retries=[timedelta(seconds=0.2)] * 4))
        start(app)
    kinds = [event.kind for event in app.events("t")]
    assert kinds[: kinds.index("run.waiting")].count("effect.in_doubt") == 3
    assert server.calls[1].at - server.calls[0].at >= 0.2


def test_when_no_retry_is_left_the_run_fails_and_each_resume_tries_once(open_app, paraph_database):
    with web_server(*[503] * 3) as server:
        app = open_app(posting(server.url, retries=[HOUR]))
        start(app)
        paraph_database.advance(hours=2)
        for attempt in (2, 3):
            error = app.resume("t").error
            assert f"answered 503 Service Unavailable. That was attempt {attempt}, and no" in error
        finished(app.resume("t"))
    assert len(server.calls) == 4


def test_an_error_handler_waits_for_the_last_attempt_and_then_for_a_person(
    open_app, paraph_database
):
    handled = {"error_handler": lambda state: {"receipt": "by post"}}
    with web_server(503, 503) as server:
        app = open_app(posting(server.url, handled, retries=[HOUR]))
        assert open_at(start(app)) == []
        paraph_database.advance(hours=2)
        run = app.resume("t")
        assert ([gate.kind for gate in run.gates], run.waits) == (["unknown_outcome"], [])
        assert finished(decide(app, "confirm")).receipt is None
    assert len(server.calls) == 2


def test_a_receiver_that_is_gone_ends_the_attempts(open_app):
    with web_server(503, 410) as server:
        app = open_app(posting(server.url))
        start(app)
        assert "410 Gone, so it wants no more" in app.resume("t", now=True).error
        finished(app.resume("t"))


def test_a_decision_beside_it_brings_no_attempt_forward(open_app, paraph_database):
    with web_server(503) as server:
        app = open_app(beside_a_gate(server.url))
        waits = start(app).waits
        assert decide(app).waits == waits and len(server.calls) == 1
        paraph_database.advance(hours=2)
        finished(app.resume("t"))
    assert outside.seen("sent") == ["Q3"]


def test_an_open_gate_in_its_subgraph_holds_no_attempt_back(open_app, paraph_database):
    with web_server(503, 503) as server:
        sign = approval(show="report", approve="__end__")
        inner = graph("START post", "START sign", post=post(server.url), sign=sign)
        app = open_app(flow("START case", case=inner.compile()))
        start(app)
        for attempts, waits in ((2, 1), (3, 0)):
            paraph_database.advance(hours=5)
            run = app.resume("t")
            assert (len(server.calls), len(run.waits), len(run.gates)) == (attempts, waits, 1)
        finished(decide(app))
    assert len(server.calls) == 3


def test_a_person_can_have_an_attempt_now_and_it_uses_up_no_wait(
    open_app, paraph_database, hours_left
):
    with web_server(*[503] * 5) as server:
        app = open_app(posting(server.url))
        start(app)
        paraph_database.advance(minutes=30)
        for attempts in (2, 3, 4):
            assert 0.49 <= hours_left(app.resume("t", actor="ops", now=True)) <= 0.6
            assert len(server.calls) == attempts
        paraph_database.advance(hours=1)
        assert 4 <= hours_left(app.resume("t")) <= 4.4
        assert app.resume("t", now=True, detach=True).status == "queued"
        finished(app.resume("t"))
    asked = [event.content["actor"] for event in app.events("t") if event.kind == "run.retried"]
    assert [each and each["name"] for each in asked] == ["ops", "ops", "ops", None]


def test_now_takes_the_right_to_retry_and_leaves_other_runs_alone(open_app):
    app = open_app(filing())
    start(app)
    before = app.events("t")
    assert open_at(app.resume("t", now=True)) == ["sign"] and app.events("t") == before
    app.accounts.add("audrey", ["auditor"], actor="setup")
    with pytest.raises(Forbidden):
        app.resume("t", actor="audrey", now=True)


def test_each_send_of_a_subgraph_keeps_its_own_time(open_app, paraph_database):
    with web_server(503, (503, {"retry-after": "36000"})) as server:
        inner = graph("START post", post=post(server.url)).compile()
        fan_out = "__start__", lambda state: [Send("each", {"report": "Q3"})] * 3, ["each"]
        app = open_app(flow(fan_out, each=inner))
        _, later = start(app).waits
        paraph_database.advance(hours=2)
        assert app.resume("t").waits == [later] and len(server.calls) == 4
        paraph_database.advance(hours=9)
        finished(app.resume("t"))
    assert len(server.calls) == 5


@pytest.mark.parametrize("end", ["cancel", "erase"])
def test_a_run_that_is_ended_in_its_sleep_sends_no_more(open_app, paraph_database, end):
    with web_server(503) as server:
        app = open_app(posting(server.url))
        start(app)
        (app.cancel if end == "cancel" else app.retention.erase)("t", actor="ann", reason="asked")
        paraph_database.advance(days=1)
        run = app.resume("t", now=True)
    assert (run.status, run.waits) == ({"cancel": "cancelled", "erase": "erased"}[end], [])
    assert len(server.calls) == 1 and app.audit.verify("t").ok


def test_a_what_if_sends_nothing_and_a_move_waits_for_the_outcome(open_app):
    with web_server(503) as server:
        second = Workflow("flow", graph("START post", post=post(server.url)), version=2)
        start(open_app(posting(server.url)))
        app = open_app(posting(server.url), second)
        finished(app.fork("t", actor="ann"))
        with pytest.raises(Conflict, match="in doubt"):
            app.deploys.move("t", actor="ann")
    assert len(server.calls) == 1


def test_after_a_restore_it_goes_on_with_the_same_id(open_app, paraph_database):
    with web_server(503) as server:
        app = open_app(posting(server.url))
        waits = start(app).waits
        app.audit.declare_restore(actor="ops")
        assert app.resume("t").waits == waits
        paraph_database.advance(hours=2)
        finished(app.resume("t"))
    assert len({call.headers["webhook-id"] for call in server.calls}) == 1


@pytest.mark.slow
def test_no_crash_loses_the_schedule_or_starts_it_again(open_app, paraph_database, hours_left):
    with web_server(*[503] * 200) as server:
        app = open_app(posting(server.url))
        for crash in every_crash():
            thread = app.start("flow", {}).thread_id
            paraph_database.advance(hours=2)
            with crash:
                app.resume(thread)
            paraph_database.advance(minutes=1)
            assert 3.9 < hours_left(app.resume(thread)) <= 4.4, crash


def start_and_die(url):
    signal_at(signal.SIGKILL, "release.before")
    with Paraph([posting(url)]) as app:
        start(app)


def test_whoever_takes_over_from_a_killed_process_keeps_to_its_time(
    open_app, paraph_database, hours_left
):
    with web_server((503, {"retry-after": "36000"})) as server, Child() as child:
        assert child.is_killed_in(start_and_die, server.url)
        paraph_database.advance(hours=1)
        assert hours_left(open_app(posting(server.url)).resume("t")) == 9
    assert len(server.calls) == 1


def test_a_worker_with_one_place_carries_many_through_an_outage(open_app, paraph_database, sql):
    threads = ["a", "b", "c"]
    with web_server(*[503] * 6) as server:
        app = open_app(posting(server.url))
        with app.worker(concurrency=1):
            for thread in threads:
                app.submit("flow", {}, thread_id=thread)
            for calls in (3, 6):
                wait_until(lambda calls=calls: len(server.calls) == calls)
                assert all(reaches(app, "waiting", thread).waits for thread in threads)
                assert sql("select from paraph.runs where driver is not null") == []
                paraph_database.advance(hours=5)
            for thread in threads:
                reaches(app, "done", thread)
    assert len(server.calls) == 9


@pytest.mark.parametrize("given", [3, HOUR, [5], [-HOUR], [timedelta()], [timedelta.max], None])
def test_bad_waits_are_refused(given):
    with pytest.raises(InvalidWorkflow, match="`retries=` takes a list of timedeltas"):
        post("https://example.com", retries=given)


def test_adding_retries_needs_no_new_version(open_app):
    with web_server(503, 503) as server:
        assert start(open_app(posting(server.url, retries=()))).status == "failed"
        assert open_app(posting(server.url)).resume("t").waits
