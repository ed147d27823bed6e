"""No order depends on a clock: not on a machine's, and not on the database's."""

import itertools
import time

import pytest
from langgraph.checkpoint.base import id as checkpoint_ids

from paraph import Workflow
from paraph.checkpoints import queries as checkpoints
from paraph.nodes import approval, effect
from tests.support import outside
from tests.support.graphs import decide, filing, finished, graph, open_at, send, start


@pytest.fixture
def falling_clock(monkeypatch):
    """Each checkpoint is made on a machine that is an hour behind the last."""
    hours = itertools.count()

    class Clock:
        @staticmethod
        def time_ns():
            checkpoint_ids._last_v6_timestamp = None  # as in a process of its own
            return time.time_ns() - next(hours) * 3600 * 10**9

    monkeypatch.setattr(checkpoint_ids, "time", Clock)


def two_gates(version=1, *, nested=False):
    built = graph(
        "START first",
        "price second",
        first=approval(show="amount", approve="price"),
        price=lambda state: {"amount": state.amount + 1},
        second=approval(show=["report", "amount"], approve="send"),
        send=effect(send, after="second"),
    )
    built = graph("START part", part=built.compile()) if nested else built
    return Workflow("flow", built, version=version)


@pytest.mark.parametrize("nested", [False, True])
def test_a_run_goes_on_from_its_last_step(open_app, falling_clock, nested):
    app = open_app(two_gates(nested=nested))
    start(app)
    assert decide(app).gates[0].shows["amount"] == 1
    assert app.deploys.doctor() == []
    state = finished(decide(app))
    assert (state.amount, state.receipt, outside.seen("sent")) == (1, "for Q3", ["Q3"])
    assert (app.audit.verify("t").problems, app.replay("t").outcome) == ([], "identical")


def test_the_last_of_several_moves_counts(open_app, falling_clock):
    start(open_app(two_gates()))
    for version in (2, 3):
        app = open_app(two_gates(version))
        app.deploys.move("t", actor="eng", state=lambda old, v=version: old | {"amount": v})
        assert app.get("t").state.amount == version
    assert app.resume("t").gates[0].shows == {"amount": 3}


def test_a_run_that_format_1_jammed_carries_on(open_app, falling_clock, monkeypatch):
    app = open_app(two_gates())
    with monkeypatch.context() as format_1:
        format_1.setattr(checkpoints, "NEWEST_FIRST", "checkpoint_id desc")
        start(app)
        assert open_at(decide(app)) == ["second"]
        assert decide(app).status == app.resume("t").status == "failed"
    assert finished(app.resume("t")).amount == 1
    assert (outside.seen("sent"), app.audit.verify("t").problems) == (["Q3"], [])


@pytest.fixture
def step_back(sql):
    return lambda: sql(
        "create or replace function paraph.now() returns timestamptz "
        "language sql volatile as $$select clock_timestamp() - interval '1 day'$$"
    )


def test_decisions_keep_their_order_when_the_databases_clock_steps_back(open_app, step_back):
    app = open_app(two_gates())
    start(app)
    decide(app, actor="ann")
    step_back()
    assert [each.actor for each in decide(app, actor="bob").decisions] == ["ann", "bob"]
    assert app.audit.verify("t").problems == []


def test_a_restore_onto_a_slower_clock_still_asks_before_sending(open_app, step_back):
    app = open_app(filing())
    start(app)
    app.audit.declare_restore(actor="admin")
    app.decide(decide(app).gates[0].id, "retry", actor="ann")
    step_back()
    app.audit.declare_restore(actor="admin")
    assert [gate.kind for gate in app.resume("t").gates] == ["unknown_outcome"]
    assert outside.seen("sent") == []
