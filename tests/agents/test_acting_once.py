"""No tool acts again because of a crash, a retry, a sibling, a replay or a what-if."""

import asyncio
import itertools
import time
from contextlib import suppress
from datetime import timedelta
from typing import Annotated

import httpx
import pytest
from langchain.agents import create_agent
from langchain_core.messages import ToolMessage
from langchain_core.tools import InjectedToolCallId, tool
from langgraph.graph import MessagesState
from langgraph.types import interrupt

from paraph.errors import Conflict
from paraph.nodes import NotSent, current
from paraph.tools import effect_tool, recorded_tool
from tests.agents.kit import (
    PLACES,
    RETRY,
    SCREEN,
    WIRE,
    Fresh,
    acts,
    agent,
    flow,
    line,
    said,
    screen,
    start,
    task,
    wire,
)
from tests.agents.patterns.tools import confirm, looping
from tests.support import outside
from tests.support.graphs import decide


def troubled(*troubles):
    """A tool that raises each of these in turn, and then works."""

    @tool
    def send(text: str) -> str:
        """Send."""
        outside.record("tool", current().key)
        if len(acts()) <= len(troubles):
            raise troubles[len(acts()) - 1]
        return "sent"

    return send


SEND = ("send", {"text": "Hi"})


@pytest.mark.parametrize("where", PLACES)
@pytest.mark.parametrize(
    ("action", "answer", "told", "calls"),
    [
        ("confirm", "sent by hand", "tool:sent by hand", 1),
        ("confirm", None, "Its result is not known.", 1),
        ("retry", None, "tool:sent 9000", 2),
    ],
)
def test_after_a_crash_in_mid_call_a_person_is_asked(
    open_app, after_crash, where, action, answer, told, calls
):
    app = open_app(flow(agent([wire], [WIRE]), where))
    (gate,) = after_crash(app, "effect.after_call").gates
    assert (gate.kind, gate.shows["content"]) == (
        "unknown_outcome",
        {"tool": "wire", "arguments": {"amount": 9000}},
    )
    assert said(decide(app, action, answer=answer)).endswith(told)
    assert (len(acts()), len(outside.seen("model"))) == (calls, 2)
    assert app.replay("t").identical
    assert app.audit.verify("t").ok


def test_a_look_up_settles_a_doubt(open_app, after_crash):
    made = effect_tool(
        wire, approval=False, check=lambda call, key: acts() and f"found {call.amount}"
    )
    assert said(after_crash(open_app(flow(agent([made], [WIRE]))), "effect.after_call")).endswith(
        "found 9000"
    )
    assert len(acts()) == 1


def test_an_idempotent_tool_is_called_again_with_its_key(open_app, after_crash):
    made = effect_tool(troubled(), approval=False, idempotent=True)
    said(after_crash(open_app(flow(agent([made], [SEND]))), "effect.after_call"))
    first, second = acts()
    assert first == second


def calling(made, options=RETRY):
    return flow(
        line(MessagesState, ("work", lambda it: {"messages": [made.invoke(SEND[1])]}, options))
    )


def test_a_nodes_retry_does_not_call_a_tool_that_has_run(open_app):
    attempts = itertools.count(1)

    def work(state):
        sent = wire.invoke({"amount": 1})
        assert next(attempts) == 3
        return {"messages": [sent]}

    assert said(start(open_app(flow(line(MessagesState, ("work", work, RETRY)))))) == "sent 1"
    assert len(acts()) == 1


def test_a_retry_inside_an_invoked_graph_does_not_either(open_app):
    attempts, inner = itertools.count(1), agent([wire], [WIRE])

    def work(state):
        result = inner.invoke(state)
        assert next(attempts) == 3
        return result

    said(start(open_app(flow(line(MessagesState, ("work", work, RETRY)).compile(), "invoke"))))
    assert (len(acts()), len(outside.seen("model"))) == (1, 2)


def test_an_undeclared_tool_that_raised_is_called_again_only_if_a_person_says_so(open_app):
    app = open_app(calling(troubled(ConnectionError("reset"))))
    assert "ConnectionError: reset" in start(app).error
    (gate,) = app.resume("t").gates
    assert ("it raised ConnectionError: reset" in gate.title, len(acts())) == (True, 1)
    assert said(decide(app, "retry")) == "sent"
    assert app.replay("t").identical


@pytest.mark.parametrize("options", [RETRY, {}], ids=["retry", "resume"])
@pytest.mark.parametrize(
    "made",
    [
        recorded_tool(troubled(ConnectionError())),
        effect_tool(troubled(NotSent()), approval=False),
        effect_tool(troubled(ConnectionError()), approval=False, idempotent=True),
    ],
    ids=["read", "not sent", "idempotent"],
)
def test_a_call_that_is_safe_to_repeat_is_tried_again(open_app, made, options):
    app = open_app(calling(made, options))
    assert start(app).status == ("done" if options else "failed")
    assert (said(app.resume("t")), len(acts())) == ("sent", 2)
    assert app.replay("t").identical


@pytest.mark.parametrize("where", ["top", "invoke"])
@pytest.mark.parametrize("idempotent", [False, True])
def test_an_effects_error_never_reaches_the_model_as_a_failure(open_app, where, idempotent):
    made = effect_tool(troubled(TimeoutError()), approval=False, idempotent=idempotent)
    app = open_app(flow(looping([made], [SEND], handle_tool_errors=True).compile(), where))
    run = start(app)
    assert (run.status, len(outside.seen("model"))) == ("failed" if idempotent else "waiting", 1)
    said(app.resume("t") if idempotent else decide(app, "confirm"))


@pytest.mark.parametrize("where", ["top", "invoke", "ainvoke"])
def test_a_siblings_question_neither_repeats_nor_cuts_short_a_tool(open_app, where):
    @tool
    def slow() -> str:
        """Take time."""
        time.sleep(0.3)
        outside.record("tool", "slow")
        return "done"

    calls = [("confirm", {"what": "a"}), ("slow", {}), WIRE]
    app = open_app(flow(looping([confirm, slow, wire], calls).compile(), where))
    assert [gate.kind for gate in start(app).gates] == ["question"]
    said(decide(app, "answer", answer="yes"))
    assert sorted(acts()) == ["confirmed a", "slow", "wire 9000 Acme"]


def test_a_siblings_failure_leaves_no_doubt(open_app):
    @tool
    async def slow() -> str:
        """Take time."""
        await asyncio.sleep(0.3)
        outside.record("slow")
        return "done"

    app = open_app(flow(agent([slow, recorded_tool(troubled(OSError()))], [("slow", {}), SEND])))
    assert start(app).status == "failed"
    said(app.resume("t"))
    assert len(outside.seen("slow")) == 1


def test_a_retry_after_a_time_out_waits_for_the_call_that_is_under_way(open_app):
    @tool
    async def slow() -> str:
        """Take time."""
        outside.record("tool", "slow")
        await asyncio.sleep(1.5)
        return "done"

    async def work(state):
        return {"messages": [await slow.ainvoke({})]}

    graph = line(MessagesState, ("work", work, RETRY | {"timeout": timedelta(seconds=1)}))
    assert (said(start(open_app(flow(graph)))), acts()) == ("done", ["slow"])


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_agent_that_starts_afresh_takes_over_its_calls(open_app, by_hand):
    """The prompt holds the time, so each run of the node is another conversation with new ids."""
    guarded = effect_tool(wire)
    model = Fresh(steps=[[SCREEN], [WIRE], "Done."])
    made = create_agent(model, [screen, guarded])

    def work(state):
        messages = [("user", f"It is {time.time()}.")]
        if not by_hand:
            return made.invoke({"messages": messages})
        while (reply := model.invoke(messages)).tool_calls:
            (call,) = reply.tool_calls
            messages += [reply, {"screen": screen, "wire": guarded}[call["name"]].invoke(call)]
        return {"messages": [*messages, reply]}

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    run = decide(app)
    assert (said(run), acts()) == ("Done.", ["screen Acme", "wire 9000 Acme"])
    asked, result = run.output["messages"][2:4]
    assert result.tool_call_id == asked.tool_calls[0]["id"]


def test_two_agents_of_one_node_each_make_the_same_call(open_app):
    made = agent([wire], [WIRE])

    def work(state):
        made.invoke(task("First."))
        interrupt("Go on?")
        made.invoke(task("First."))
        return made.invoke(task("Second."))

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    said(decide(app, "answer", answer="yes"))
    assert len(acts()) == 3


@pytest.mark.parametrize("where", PLACES)
def test_a_what_if_calls_only_tools_that_read(open_app, where):
    send = effect_tool(troubled(), approval=False)
    app = open_app(
        flow(agent([recorded_tool(screen), wire, send], [SCREEN], [WIRE], [SEND]), where)
    )
    said(start(app))
    told = said(app.fork("t", thread_id="f", actor="ann"))
    assert "tool:sent 9000" in told
    assert told.endswith("`send` was not called, because this is a what-if.")
    assert acts()[3:] == ["screen Acme"]
    assert [call.outcome for call in app.history.tool_calls("f")] == ["done", "skipped", "skipped"]
    assert app.replay("f").identical


@pytest.mark.parametrize("has_own_id", [False, True])
def test_one_result_can_stand_in_for_two_calls(open_app, has_own_id):
    @tool
    def ping(call: Annotated[str, InjectedToolCallId]) -> ToolMessage:
        """Ping."""
        return ToolMessage("pong", tool_call_id=call, id=f"to {call}" if has_own_id else None)

    replies = iter([[("ping", {})], "Done.", [("ping", {})], [("ping", {})], "Done."])
    app = open_app(flow(create_agent(Fresh(steps=[lambda _: next(replies)]), [ping])))
    said(start(app))
    messages = app.fork("t", actor="ann").output["messages"]
    assert [each.type for each in messages] == ["human", "ai", "tool", "ai", "tool", "ai"]


def test_a_what_if_says_so_where_the_record_cannot_stand_in(open_app):
    amounts = itertools.count(1)
    steps = (lambda messages: [("wire", {"amount": next(amounts)})],)
    app = open_app(flow(looping([wire], *steps, handle_tool_errors=True).compile(), "invoke"))
    said(start(app))
    assert "never calls the undeclared tool 'wire'" in app.fork("t", actor="ann").error
    assert acts() == ["wire 1 Acme"]


def test_a_replay_of_changed_code_calls_nothing_and_names_the_call(open_app):
    def paying(amount):
        return flow(
            line(MessagesState, ("pay", lambda it: {"messages": [wire.invoke({"amount": amount})]}))
        )

    start(open_app(paying(1)))
    difference = open_app(paying(2)).replay("t").difference
    assert (difference.field, difference.recorded, difference.replayed) == (
        "(tool_call request).args.amount",
        1,
        2,
    )
    assert len(acts()) == 1


def test_a_result_that_cannot_be_stored_still_reaches_its_caller(open_app):
    @tool
    def connect():
        """Connect."""
        outside.record("tool", "connect")
        return object()

    app = open_app(
        flow(
            line(MessagesState, ("a", lambda it: {"messages": [type(connect.invoke({})).__name__]}))
        )
    )
    assert said(start(app)) == "object"
    assert "the record lacks its result" in app.replay("t").difference.replayed
    assert len(acts()) == 1


def test_a_cancelled_run_in_doubt_is_listed_by_the_doctor(open_app, after_crash):
    app = open_app(flow(agent([wire], [WIRE])))
    after_crash(app, "effect.after_call")
    app.cancel("t", actor="ann")
    assert "tools" in str(app.deploys.doctor())


def test_a_tool_that_its_caller_gave_up_on_ends_in_doubt_and_holds_nothing_up(
    open_app, monkeypatch
):
    monkeypatch.setattr("paraph.engine.calling._GRACE", 0.1)

    @tool
    async def hang() -> str:
        """Never answer."""
        await asyncio.Event().wait()

    async def work(state):
        with suppress(TimeoutError):
            await asyncio.wait_for(hang.ainvoke({}), 1)

    assert [gate.kind for gate in start(open_app(flow(line(MessagesState, work)))).gates] == [
        "unknown_outcome"
    ]


def test_an_http_error_from_the_record_still_has_its_status(open_app):
    error = httpx.HTTPStatusError("down", request=None, response=httpx.Response(503))

    def work(state):
        try:
            troubled(error).invoke(SEND[1])
        except httpx.HTTPStatusError as met:
            return {"messages": [f"{met!r} {met.response.status_code} {interrupt('Go on?')}"]}

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    assert (said(decide(app, "answer", answer="yes")), len(acts())) == (f"{error!r} 503 yes", 1)


@pytest.mark.parametrize("where", PLACES)
@pytest.mark.parametrize("end", ["raises", "asks", "returns"])
def test_a_move_does_not_start_a_step_again_whose_tool_may_have_acted(open_app, where, end):
    @tool
    def send(text: str) -> str:
        """Send."""
        outside.record("tool", text)
        if end == "raises":
            raise ConnectionError("no reply")
        return interrupt("Was that right?") if end == "asks" else "sent"

    made = agent([send, effect_tool(wire)], [SEND, WIRE])
    start(open_app(flow(made, where)))
    app = open_app(flow(made, where, version=2))
    with pytest.raises(Conflict, match="acted in the step that would start again"):
        app.deploys.move("t", actor="engineer", state=lambda _: task("Something else."))
    assert acts() == ["Hi"]
