"""An effect whose outcome is unknown reaches a person, whatever handler or route follows it."""

import asyncio
from unittest import mock

import pytest
from langgraph.graph import END, START
from langgraph.types import Command, RetryPolicy, Send

from paraph import Workflow
from paraph.engine.doubts import Doubts
from paraph.nodes import NotSent, approval, effect
from tests.support import outside
from tests.support.graphs import decide, finished, flow, graph, start

RETRY = RetryPolicy(max_attempts=2, initial_interval=0.001, jitter=False, retry_on=Exception)


def compensate(state):
    outside.record("handled")
    return {"receipt": "rolled back"}


def attempts(*outcomes, idempotent=True):
    """An effect that raises or returns each of these in turn, and then the last for ever."""

    async def send(state, key):
        outside.record("call")
        await asyncio.sleep(0.02)
        outcome = outcomes[min(len(outside.seen("call")), len(outcomes)) - 1]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return effect(send, after=None, idempotent=idempotent, role="ops")


def own_handler(send):
    return flow("START send", send=(send, {"error_handler": compensate, "retry_policy": RETRY}))


def default_handler(send):
    return Workflow(
        "flow", graph("START send", send=send).set_node_defaults(error_handler=compensate)
    )


def outer_handler(send):
    inner = graph("START send", send=send).compile()
    return flow("START part", part=(inner, {"error_handler": compensate}))


def asked(run):
    assert run.status == "waiting", (run.status, run.error)
    (gate,) = run.gates
    assert (gate.kind, gate.node, gate.role) == ("unknown_outcome", "send", "ops")
    assert outside.seen("handled") == []
    return gate


@pytest.mark.parametrize("handled", [own_handler, default_handler, outer_handler])
@pytest.mark.parametrize(
    "send",
    [
        attempts(ConnectionError("no reply")),
        attempts(ConnectionError("no reply"), NotSent("refused")),
        attempts({"amount": "lots"}, idempotent=False),
    ],
    ids=["no reply", "then not sent", "invalid result"],
)
def test_no_handler_runs_before_a_person_has_been_asked(open_app, handled, send):
    app = open_app(handled(send))
    assert asked(start(app)).shows["content"]["report"] == "Q3"
    calls = len(outside.seen("call"))
    assert [found.kind for found in app.deploys.doctor()] == ["in_doubt"]
    assert finished(decide(app, "confirm", answer={"receipt": "r"})).receipt == "r"
    assert (len(outside.seen("call")), outside.seen("handled")) == (calls, [])
    assert (app.audit.verify("t").problems, app.replay("t").outcome) == ([], "identical")


def test_the_handler_runs_once_it_is_known_that_nothing_was_sent(open_app):
    app = open_app(own_handler(attempts(ConnectionError("no reply"), NotSent("refused"))))
    asked(start(app))
    assert finished(decide(app, "retry")).receipt == "rolled back"


def test_a_handler_waits_only_for_the_send_that_it_handles(open_app):
    def send(state, key):
        raise NotSent if state["report"] == "a" else ConnectionError

    fan_out = START, lambda state: [Send("send", {"report": r}) for r in "ab"], ["send"]
    node = effect(send, after=None, idempotent=True)
    run = start(open_app(flow(fan_out, send=(node, {"error_handler": compensate}))))
    assert [gate.shows["content"] for gate in run.gates] == [{"report": "b"}]
    assert len(outside.seen("handled")) == 1


async def fails(state):
    await asyncio.sleep(0.005)
    raise ValueError


def hands_off(state):
    return Command(graph=Command.PARENT, update={"amount": 1})


@pytest.mark.parametrize("action", ["confirm", "retry"])
@pytest.mark.parametrize("sibling", [fails, hands_off])
def test_a_sibling_cannot_take_the_graph_past_a_doubt(open_app, sql, sibling, action):
    send = attempts(ConnectionError("no reply"), None, idempotent=False)
    inner = graph("START send", "START other", send=send, other=sibling).compile()
    app = open_app(
        flow(
            "START part",
            "part next",
            part=(inner, {"error_handler": compensate}),
            next=lambda state: outside.record("handled"),
        )
    )
    asked(start(app))
    finished(decide(app, action))
    assert sql("select status from paraph.ledger") in ([("done",)], [("not_sent",)])


@pytest.fixture
def as_in_format_1():
    return mock.patch.object(Doubts, "settle_within", mock.AsyncMock())


def test_a_run_that_had_passed_a_doubt_asks_before_it_finishes(open_app, as_in_format_1):
    onward = {"error_handler": lambda state: Command(goto="sign"), "destinations": ("sign",)}
    send, sign = attempts(ConnectionError()), approval(show="report", approve=END)
    app = open_app(flow("START send", send=(send, onward), sign=sign))
    with as_in_format_1:
        start(app)
    asked(decide(app))
    finished(decide(app, "confirm"))
    assert app.deploys.doctor() == []


def test_the_doctor_names_a_run_that_finished_in_doubt(open_app, as_in_format_1):
    app = open_app(own_handler(attempts(ConnectionError())))
    with as_in_format_1:
        finished(start(app))
    (found,) = app.deploys.doctor()
    assert (found.kind, "outcome of 'send' is unknown" in found.message) == ("in_doubt", True)


@pytest.mark.parametrize("idempotent", [True, False])
def test_the_doctor_names_a_run_that_was_cancelled_in_doubt(open_app, paraph_database, idempotent):
    app = open_app(flow("START send", send=attempts(ConnectionError(), idempotent=idempotent)))
    start(app)
    app.cancel("t", actor="op")
    (found,) = app.deploys.doctor()
    assert found.message.startswith("It is cancelled, but the outcome of 'send' is unknown")
    paraph_database.advance(days=31)
    assert app.deploys.doctor() == []
