"""No wait on the database is endless, and a healthy run rides out the server's troubles."""

import signal
import threading
import time
from contextlib import ExitStack

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from paraph import Paraph, Unavailable
from paraph.nodes import approval, effect, transaction
from tests.support import outside
from tests.support.chain import chains_hold
from tests.support.graphs import filing, finished, flow, start
from tests.support.processes import Child, wait_until
from tests.support.silence import line_to
from tests.support.working import book, pay_through_a_worker, payment, reaches


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "2")


WAITS = {
    "claim": b"procrastinate_fetch_job",
    "take": b"fence = fence + 1",
    "step": b"drafted",
    "release": b"insert into paraph.gates",
    "decide": b"insert into paraph.decisions",
    "result": b"effect.done",
    "transaction": b"insert into public.booked",
}


@pytest.mark.slow
@pytest.mark.parametrize("reply", [False, True], ids=["request", "reply"])
@pytest.mark.parametrize("wait", WAITS)
def test_a_connection_that_falls_silent_strands_no_run(database_url, sql, wait, reply):
    sql("create table booked (report text)")
    with line_to(database_url) as line, Paraph([payment()], database_url=line.url) as app:
        line.silence(WAITS[wait], reply=reply)
        pay_through_a_worker(app, sql)
        assert line.silenced == 1 and outside.seen("drafted") == [None] and chains_hold(sql)


def test_a_claim_whose_reply_is_lost_is_given_out_again(database_url, open_app):
    open_app(filing()).submit("flow", {}, thread_id="t")
    with line_to(database_url) as line, Paraph([filing()], database_url=line.url) as app:
        line.silence(app.worker()._ordinary[0].encode(), reply=True)  # Only a claim names it.
        with app.worker():
            reaches(app, "waiting")
        assert line.silenced == 1


@pytest.mark.slow
def test_a_process_that_cannot_commit_loses_its_run(database_url, open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_RECONNECT_SECONDS", "0.5")
    with line_to(database_url) as line, Paraph([filing()], database_url=line.url) as app:
        line.silence(b"commit_steps", times=99)
        with pytest.raises(Unavailable, match="no answer"):
            start(app)
        assert open_app(filing()).resume("t").status == "waiting"


def test_a_statement_that_is_only_slow_is_waited_for(open_app, sql):
    def slow(state, connection):
        outside.record("began")
        connection.execute("select pg_sleep(2.5)")

    finished(start(open_app(flow("START a", a=transaction(slow, after=None)))))
    assert len(outside.seen("began")) == 1


def test_a_lock_that_is_never_freed_gives_an_error(open_app, database_url, monkeypatch):
    monkeypatch.setenv("PARAPH_RECONNECT_SECONDS", "0.1")
    app = open_app(filing())
    start(app)
    with psycopg.connect(database_url) as locker:
        locker.execute("select from paraph.runs for update")
        with pytest.raises(Unavailable, match="held a lock"):
            app.cancel("t", actor="analyst")


def test_a_commit_gives_up_on_a_row_that_stays_locked(open_app, database_url, monkeypatch):
    monkeypatch.setenv("PARAPH_RECONNECT_SECONDS", "0.3")
    with psycopg.connect(database_url) as locker:

        def lock(state):
            locker.execute("select from paraph.runs for update")

        with pytest.raises(Unavailable, match="held a lock"):
            start(open_app(flow("START a", a=lock)))


def with_a_large_state():
    return filing(effect(lambda state, key: None, after="sign"), show="amount")


def resume():
    with Paraph([with_a_large_state()]) as app:
        app.resume("t")


@pytest.mark.slow
@pytest.mark.parametrize("by_worker", [True, False])
def test_a_process_frozen_in_a_large_read_loses_its_lock(open_app, sql, database_url, by_worker):
    app = open_app(with_a_large_state())
    (gate,) = start(app, report="x" * 5_000_000).gates
    app.decide(gate.id, "approve", actor="ann")
    with Child() as child:
        with psycopg.connect(database_url) as timer:  # It holds the child at its read.
            timer.execute("lock table paraph.checkpoint_writes")
            child.begin(resume)
            wait_until(lambda: sql("select from pg_locks where not granted"))
            child.signal(signal.SIGSTOP)
        wait_until(lambda: sql("select from pg_stat_activity where wait_event = 'ClientWrite'"))
        with app.worker() if by_worker else ExitStack():
            finished(reaches(app, "done") if by_worker else app.resume("t"))


@pytest.fixture
def limited_url(sql, database_url):
    """The URL of an ordinary role, whose limits a test can change without harm to another's."""
    ((role,),) = sql("select current_database()")
    sql(f"create role {role} login in role paraph_app; create table booked (report text)")
    sql(f"grant all on booked to {role}")
    return make_conninfo(database_url, user=role), role


def events_of(app):
    return {event.kind for event in app.events("t")}


@pytest.mark.slow
def test_a_lease_is_kept_while_the_server_admits_no_connection(open_app, sql, limited_url):
    url, role = limited_url

    def pay(state, key):
        sql(f"alter role {role} connection limit 0")
        time.sleep(5)

    workflow = flow("START pay", pay=effect(pay, after=None))
    with open_app(workflow).worker():
        app = open_app(workflow, database_url=url)
        finished(start(app))
    assert "run.taken_over" not in events_of(app)


@pytest.mark.slow
@pytest.mark.parametrize("at", ["effect", "transaction", "decision"])
def test_a_run_rides_out_a_server_that_is_read_only_for_a_time(open_app, sql, limited_url, at):
    url, role = limited_url

    def switch(value):
        sql(f"alter role {role} set default_transaction_read_only = {value}")

    def fail_over():
        switch("on")
        sql(f"select pg_terminate_backend(pid) from pg_stat_activity where usename = '{role}'")
        mending.start()

    def change(state, connection):
        if at == "transaction" and not outside.seen("cut"):
            outside.record("cut")
            fail_over()
        book(state, connection)

    def pay(state, key):
        outside.record("paid")
        if at == "effect":
            fail_over()

    mending = threading.Timer(3, switch, ["off"])  # The outage is longer than the lease.
    workflow = flow(
        "START sign",
        "pay book",
        sign=approval(show="report", approve="pay"),
        pay=effect(pay, after="sign"),
        book=transaction(change, after="sign"),
    )
    app = open_app(workflow, database_url=url)
    with app.worker(), open_app(workflow, database_url=url).worker():
        (gate,) = start(app).gates
        if at == "decision":
            fail_over()
        app.decide(gate.id, "approve", actor="ann")
        reaches(app, "done")
    mending.join()
    assert len(outside.seen("paid")) == 1 and sql("select * from booked") == [("Q3",)]
    assert "run.taken_over" not in events_of(app)
