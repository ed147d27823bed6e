import time

import psycopg
import pytest

from paraph.nodes import transaction
from tests.support import outside
from tests.support.graphs import decide, filing, finished, start


@pytest.fixture
def booking(open_app, sql):
    """Approves a transaction that books a row, and at its first attempt also does `mishap`."""
    sql("create table booked (report text)")

    def run(mishap, **options):
        def book(state, connection):
            connection.execute("insert into booked values (%s)", [state.report])
            outside.record("attempt")
            first = len(outside.seen("attempt")) == 1
            return (mishap(connection) if first else None) or {"receipt": "booked"}

        app = open_app(filing((transaction(book, after="sign"), options)))
        start(app)
        return app, decide(app)

    return run


def roll_back(connection):
    raise psycopg.Rollback


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda connection: 1 / 0, "ZeroDivisionError"),
        (lambda connection: {"amount": "lots"}, "amount"),
        (lambda connection: connection.commit(), "commit"),
        (lambda connection: connection.execute("rollback").close(), "ended the transaction"),
        (roll_back, "ended the transaction"),
        (lambda connection: time.sleep(0.6), "rolled back"),
        (lambda connection: connection.execute("select pg_sleep(60)"), "timeout"),
    ],
)
def test_a_failed_transaction_leaves_nothing_and_commits_once_on_resume(
    booking, sql, mishap, message
):
    app, run = booking(mishap, timeout=0.5)
    assert message in (run.error or "")
    assert sql("select * from booked") == []
    assert finished(app.resume("t")).receipt == "booked"
    assert sql("select * from booked") == [("Q3",)]


def test_a_transaction_that_loses_its_connection_commits_once(booking, sql):
    _, run = booking(lambda c: c.execute("select pg_terminate_backend(pg_backend_pid())"))
    assert finished(run).receipt == "booked"
    assert sql("select * from booked") == [("Q3",)]


def test_a_transaction_is_rolled_back_if_the_run_is_cancelled_meanwhile(booking, open_app, sql):
    def cancel(connection):
        open_app().cancel("t", actor="bob")

    assert booking(cancel)[1].status == "cancelled"
    assert sql("select * from booked") == []
