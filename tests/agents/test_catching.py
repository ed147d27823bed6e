"""Code that catches every exception catches a gate too. It must not act in the gate's place."""

from contextlib import suppress

import pytest
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import StructuredTool, ToolException, tool
from langgraph.config import get_store
from langgraph.graph import MessagesState
from langgraph.prebuilt import ToolNode

from paraph.tools import effect_tool
from tests.agents.kit import (
    PLACES,
    SCREEN,
    WIRE,
    acts,
    agent,
    flow,
    line,
    said,
    screen,
    script,
    start,
    task,
    wire,
)
from tests.support import outside
from tests.support.graphs import decide

PAID = ["wire 9000 Acme"]


def with_retry(paying, state):
    return paying.with_retry(wait_exponential_jitter=False).invoke(WIRE[1])


def with_another_tool(paying, state):
    try:
        return paying.invoke(WIRE[1])
    except Exception:
        return screen.invoke({"name": "the other bank"})


def with_a_note(paying, state):
    result = "failed"
    with suppress(Exception):
        result = paying.invoke(WIRE[1])
    get_store().put(("notes",), result, {})
    assert [item.key for item in get_store().search(("notes",))] == [result]
    return result


def with_its_own_error(paying, state):
    try:
        return paying.invoke(WIRE[1])
    except Exception as error:
        raise LookupError("the bank is down") from error


def around_an_agent(paying, state):
    try:
        return agent([paying], [WIRE]).invoke(state)["messages"][-1].text
    except Exception:
        return screen.invoke({"name": "the other bank"})


def with_another_agent(paying, state):
    try:
        return agent([paying], [WIRE]).invoke(state)["messages"][-1].text
    except Exception:
        return str(agent([screen], [SCREEN]).invoke(task("Say that it failed.")))


def with_an_agents_retry(paying, state):
    return str(agent([paying], [WIRE]).with_retry(wait_exponential_jitter=False).invoke(state))


def in_a_batch(paying, state):
    return str(agent([paying], [WIRE]).batch([state], return_exceptions=True))


def in_a_tool(paying, state):
    @tool
    def settle() -> str:
        """Settle."""
        with suppress(Exception):
            return paying.invoke(WIRE[1])
        return "failed"

    return settle.invoke({})


CATCHERS = [with_retry, with_another_tool, with_a_note, with_its_own_error]
CATCHERS += [around_an_agent, with_another_agent, with_an_agents_retry, in_a_batch]


def catching(catcher, paying):
    return flow(line(MessagesState, ("work", lambda state: {"messages": [catcher(paying, state)]})))


@pytest.mark.parametrize("catcher", [*CATCHERS, in_a_tool])
def test_an_approval_that_is_caught_opens_once(open_app, catcher):
    app = open_app(catching(catcher, effect_tool(wire)))
    assert ([gate.kind for gate in start(app).gates], acts()) == (["approval"], [])
    assert "sent 9000" in said(decide(app))
    assert acts() == PAID
    assert app.replay("t").identical


@pytest.mark.parametrize("catcher", CATCHERS)
def test_a_doubt_that_is_caught_reaches_a_person(open_app, after_crash, catcher):
    app = open_app(catching(catcher, wire))
    run = after_crash(app, "effect.after_call")
    assert [gate.kind for gate in run.gates] == ["unknown_outcome"]
    assert "it arrived" in said(decide(app, "confirm", answer="it arrived"))
    assert acts() == PAID


@wrap_tool_call
def errors_to_the_model(request, handler):
    try:
        return handler(request)
    except Exception as error:
        return ToolMessage(f"Error: {error}", tool_call_id=request.tool_call["id"])


@pytest.mark.parametrize("where", PLACES[:3])
def test_middleware_that_catches_everything_lets_gates_through(open_app, where):
    calls = [WIRE, ("wire", {"amount": 1})]
    app = open_app(flow(agent([effect_tool(wire)], calls, middleware=[errors_to_the_model]), where))
    gates = start(app).gates
    for gate in gates:
        app.decide(gate.id, "approve", actor="ann")
    assert (len(gates), "Error" in said(app.resume("t"))) == (2, False)
    assert sorted(acts()) == ["wire 1 Acme", *PAID]


def test_a_tool_node_with_fallbacks_is_a_node_like_any_other(open_app):
    fallback = RunnableLambda(lambda state: {"messages": ["It failed."]})
    graph = line(
        MessagesState,
        ("model", lambda state: {"messages": [script([WIRE]).invoke(state["messages"])]}),
        ("tools", ToolNode([effect_tool(wire)]).with_fallbacks([fallback], exception_key="error")),
    )
    app = open_app(flow(graph))
    start(app)
    assert (said(decide(app)), acts()) == ("sent 9000", PAID)


def test_an_invoked_graph_that_catches_a_doubt_fails_and_then_a_person_is_asked(
    open_app, after_crash
):
    def careless(state):
        with suppress(Exception):
            wire.invoke(WIRE[1])

    app = open_app(flow(line(MessagesState, careless).compile(), "invoke"))
    assert "caught its own stop at a gate" in after_crash(app, "effect.after_call").error
    assert ([gate.kind for gate in app.resume("t").gates], acts()) == (["unknown_outcome"], PAID)


def test_an_effect_does_not_hand_its_own_error_to_the_model(open_app):
    def send(amount: int) -> str:
        """Send."""
        outside.record("tool", amount)
        raise ToolException("the gateway timed out")

    sending = effect_tool(
        StructuredTool.from_function(send, handle_tool_error=True), approval=False
    )
    step = [("send", {"amount": 1})]
    run = start(open_app(flow(agent([sending], step, step))))
    assert ([gate.kind for gate in run.gates], acts()) == (["unknown_outcome"], [1])


def test_a_rejection_is_not_taken_for_the_result_of_a_call_by_hand(open_app):
    app = open_app(catching(lambda paying, _: paying.invoke(WIRE[1]), effect_tool(wire)))
    start(app)
    run = decide(app, "reject", comment="Too much.")
    assert (run.status, acts()) == ("failed", [])
    assert "rejected this call of `wire`, so it was not made. Too much." in run.error


def test_a_tool_that_is_only_async_leaves_no_doubt_when_it_is_called_in_sync(open_app):
    @tool
    async def send() -> str:
        """Send."""

    sending = effect_tool(send, approval=False)
    run = start(open_app(catching(lambda paying, _: paying.invoke({}), sending)))
    assert "does not support sync invocation" in run.error
