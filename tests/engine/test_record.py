"""Every change has its event, in the same transaction and in one chain."""

import psycopg
import pytest

from paraph.nodes import effect
from tests.support import outside
from tests.support.chain import chains_hold
from tests.support.graphs import decide, filing, finished, send, start


@pytest.fixture
def events(open_app):
    """The log of a run with an edit, a quorum, a call in doubt and a retry."""

    def flaky(state, key):
        result = send(state, key)
        assert len(outside.seen("sent")) > 1
        return result

    app = open_app(filing(effect(flaky, after="sign"), quorum=2))
    start(app)
    decide(app, edits={"report": "Q4"})
    decide(app, actor="bob")
    finished(decide(app, "retry"))
    return app.events("t")


def test_the_log_tells_the_whole_run_in_order(events):
    assert [event.kind for event in events if event.kind not in ("step", "node.finished")] == [
        *("run.started", "gate.opened", "run.waiting"),
        *("decision", "decision", "gate.decided"),
        *("run.resumed", "effect.started", "effect.in_doubt", "gate.opened", "run.waiting"),
        *("decision", "gate.decided"),
        *("run.resumed", "effect.started", "effect.done", "run.done"),
    ]
    edit = next(event.content for event in events if event.kind == "decision")
    assert (edit["before"], edit["edits"]) == ({"report": "Q3"}, {"report": "Q4"})
    assert edit["actor"] == {"name": "ann", "identified_by": "assertion"}


@pytest.mark.parametrize(
    ("table", "kinds"),
    [
        ("checkpoints", ["step"]),
        ("decisions", ["decision"]),
        ("gates", ["gate.decided"]),
        ("ledger", ["effect.done"]),
        ("runs", ["run.done"]),
    ],
)
def test_each_row_was_written_by_the_transaction_of_its_event(events, sql, table, kinds):
    rows = sql(f"select xmin::text from paraph.{table}")
    logged = sql("select xmin::text from paraph.events where kind = any(%s)", kinds)
    assert rows and sorted(rows) == sorted(logged)


def test_a_decision_that_cannot_be_logged_is_not_taken(open_app, sql):
    app = open_app(filing())
    run = start(app)
    sql("alter table paraph.events add check (kind <> 'gate.decided')")
    with pytest.raises(psycopg.errors.CheckViolation):
        decide(app)
    assert app.get("t") == run


@pytest.mark.parametrize(
    "change",
    [
        "update paraph.event_contents set body = '{}' where seq = 3",
        "update paraph.events set at = now() where seq = 3",
        "delete from paraph.events where kind = 'run.done'",
    ],
)
def test_the_chain_holds_until_an_event_is_altered(events, sql, change):
    assert chains_hold(sql)
    sql(change)
    assert not chains_hold(sql)
