"""Workflows and waits for the tests of workers and outages."""

from paraph.nodes import approval, effect, transaction
from tests.support import outside
from tests.support.graphs import flow, send
from tests.support.processes import wait_until


def book(state, connection):
    connection.execute("insert into public.booked values (%s)", [state.report])


def payment():
    """Every kind of write. It needs the table `booked`."""
    return flow(
        "START draft",
        "draft sign",
        "send book",
        draft=lambda state: outside.record("drafted") or {"notes": ["drafted"]},
        sign=approval(show="report", approve="send"),
        send=effect(send, after="sign"),
        book=transaction(book, after="sign"),
    )


def held(last=None):
    """Its first node waits until the test records "go"."""

    def slow(state):
        outside.record("began", state.report)
        wait_until(lambda: outside.seen("go"))

    return flow("START slow", "slow last", slow=slow, last=last or effect(send, after=None))


def reaches(app, status, thread="t"):
    wait_until(lambda: app.get(thread).status in (status, "failed"))
    run = app.get(thread)
    assert run.status == status, run.error
    return run


def pay_through_a_worker(app, sql):
    with app.worker():
        app.submit("flow", {}, thread_id="t")
        app.decide(reaches(app, "waiting").gates[0].id, "approve", actor="ann")
        reaches(app, "done")
    assert outside.seen("sent") == ["Q3"] and sql("select * from booked") == [("Q3",)]


def jobs(sql):
    """The status of each run's job, oldest first."""
    query = "select status from paraph_jobs.procrastinate_jobs where args ? 'run' order by id"
    return [status for (status,) in sql(query)]
