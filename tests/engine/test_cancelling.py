"""Nothing starts once `cancel` or `erase` has returned, though the driver is in another process."""

import asyncio
import threading

import pytest
from langgraph.graph import START
from langgraph.types import RetryPolicy, Send

from paraph import Conflict
from paraph.engine import node_threads
from paraph.engine.validation import validate_decision
from paraph.nodes import effect, transaction
from paraph.runs import failpoints
from tests.support import outside
from tests.support.graphs import decide, filing, flow, start

RETRY = {"retry_policy": RetryPolicy(initial_interval=0.001, jitter=False, max_attempts=3)}


@pytest.fixture(params=["cancel", "erase"])
def end(request, open_app, monkeypatch):
    """Ends the thread through connections of its own, between any two heartbeats."""
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "600")
    other = open_app()
    if request.param == "cancel":
        return lambda: other.cancel("t", actor="op")
    return lambda: other.retention.erase("t", actor="op", reason="Request")


def begin(*_):
    outside.record("began")


async def begin_async(*_):
    begin()


@pytest.mark.parametrize("kind", [lambda work: work, lambda work: effect(work, after=None)])
def test_work_that_waits_for_a_thread_never_begins(open_app, end, monkeypatch, sql, kind):
    monkeypatch.setattr(node_threads, "_MOST_THREADS", 2)
    both_at_work = threading.Barrier(2, action=end)

    def work(state, key=None):
        begin()
        if len(outside.seen("began")) <= 2:
            both_at_work.wait(60)

    fan_out = START, lambda state: [Send("work", {})] * 6, ["work"]
    assert start(open_app(flow(fan_out, work=kind(work)))).status in ("cancelled", "erased")
    assert len(outside.seen("began")) == 2
    assert sql("select from paraph.ledger where status = 'started'") == []


@pytest.mark.parametrize("follows", [RETRY, {"error_handler": lambda state: begin()}])
def test_no_retry_or_handler_begins(open_app, end, follows):
    async def node(state):
        begin()
        await asyncio.to_thread(end)
        raise ConnectionError

    start(open_app(flow("START node", node=(node, follows))))
    assert len(outside.seen("began")) == 1


@pytest.mark.parametrize(
    ("point", "node"),
    [
        ("node.before", lambda state: begin()),
        ("effect.before_call", effect(begin, after=None)),
        ("effect.before_call", effect(begin_async, after=None)),
        ("effect.before_call", transaction(begin, after=None)),
    ],
)
def test_work_that_was_about_to_begin_does_not(open_app, end, monkeypatch, point, node):
    monkeypatch.setattr(failpoints, "hooks", [lambda here, name: here == point and end()])
    assert start(open_app(flow("START node", node=node))).status in ("cancelled", "erased")
    assert outside.seen("began") == []


def test_a_decision_that_an_erasure_overtakes_is_a_conflict(open_app, monkeypatch):
    app = open_app(filing())

    def erase_first(*args):
        app.retention.erase("t", actor="op", reason="Request")
        return validate_decision(*args)

    start(app)
    monkeypatch.setattr("paraph.app.validate_decision", erase_first)
    with pytest.raises(Conflict, match="erased meanwhile"):
        decide(app, edits={"report": "Q4"})
