"""A model's call is on the record, whoever makes it."""

import itertools
import json
import threading

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.graph import MessagesState
from langgraph.types import interrupt

from paraph.tools import effect_tool
from tests.agents.kit import (
    PLACES,
    RETRY,
    SCREEN,
    WIRE,
    acts,
    agent,
    flow,
    heard,
    line,
    said,
    screen,
    script,
    start,
    wire,
)
from tests.support import outside
from tests.support.graphs import decide


def paid():
    return len(outside.seen("model"))


@pytest.mark.parametrize("where", PLACES)
def test_the_transcript_has_each_call_whole(open_app, where):
    made = agent([screen, effect_tool(wire)], [SCREEN], [WIRE], system_prompt="Be careful.")
    app = open_app(flow(made, where))
    start(app)
    said(decide(app))
    calls = app.transcripts.calls("t")
    assert [len(call.request.messages) for call in calls] == [2, 4, 6]
    assert [m.text for m in calls[2].request.messages] == [
        "Be careful.",
        "Go.",
        "",
        "Acme is clear",
        "",
        "sent 9000",
    ]
    assert [each["name"] for each in calls[2].request.tools] == ["screen", "wire"]
    assert calls[1].reply.message.tool_calls[0].args == {"amount": 9000}
    assert app.transcripts.call("t", 3) == calls[2]
    usage = app.transcripts.usage("t")
    assert (usage.calls, usage.input_tokens, usage.output_tokens, paid()) == (3, 300, 30, 3)
    resent = app.transcripts.resend("t", 3, actor="ann", model=script("Again."))
    assert resent.request.messages == calls[2].request.messages


def test_a_message_is_stored_once_however_often_it_is_sent(open_app, sql):
    app = open_app(flow(agent([effect_tool(wire)], *[[WIRE]] * 4)))
    start(app, {"messages": [("user", "Zebrawood")]})
    for _ in range(4):  # Each turn has a lease of its own.
        run = decide(app)
    said(run)
    requests = sql("select convert_from(request, 'UTF8') from paraph.ledger where kind = 'model'")
    assert sum("Zebrawood" in request for (request,) in requests) == 1
    assert all(call.request.messages[0].text == "Zebrawood" for call in app.transcripts.calls("t"))


@pytest.mark.parametrize("where", PLACES)
def test_the_budget_stops_an_agent_at_a_gate(open_app, monkeypatch, where):
    monkeypatch.setenv("PARAPH_MODELS_BUDGET_TOKENS", "200")
    app = open_app(flow(agent([screen], *[[SCREEN]] * 5), where))
    assert ([gate.node for gate in start(app).gates], paid()) == (["budget"], 2)
    assert (decide(app).status, paid()) == ("waiting", 4)
    assert "refused the run any more calls" in decide(app, "reject").error
    assert paid() == 4


def test_a_fallback_cannot_get_around_the_budget(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_BUDGET_TOKENS", "100")
    model = script("a").with_fallbacks([script("b")])
    ask = "ask", lambda state: {"messages": [model.invoke("1"), model.invoke("2")]}
    app = open_app(flow(line(MessagesState, ask)))
    assert (len(start(app).gates), paid()) == (1, 1)
    assert (said(decide(app)), paid()) == ("a", 2)


def test_a_node_that_runs_again_pays_for_nothing(open_app):
    model = script(ConnectionError("down")).with_fallbacks([script("spare")])

    def work(state):
        replies = [model.invoke("Hi"), model.invoke("Hi")]
        interrupt("Go on?")
        return {"messages": replies}

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    assert (len(decide(app, "answer", answer="yes").output["messages"]), paid()) == (3, 4)
    assert [call.status for call in app.transcripts.calls("t")] == ["failed", "replied"] * 2


@pytest.mark.parametrize("where", ["top", "invoke"])
@pytest.mark.parametrize("options", [RETRY, {}], ids=["retry", "resume"])
@pytest.mark.parametrize(
    "first", ["no JSON", ConnectionError("sk-secret1 is down")], ids=["reply", "error"]
)
def test_a_node_that_failed_on_a_call_asks_again(open_app, where, options, first):
    replies = itertools.chain([first], itertools.repeat('"fine"'))
    model = script(lambda messages: next(replies))
    parse = "parse", lambda state: {"messages": [json.loads(model.invoke("Hi").text)]}, options
    app = open_app(flow(line(MessagesState, parse).compile(), where))
    start(app)
    assert (said(app.resume("t")), paid()) == ("fine", 2)
    assert "sk-secret1" not in str(app.transcripts.calls("t"))
    assert app.replay("t").identical
    assert app.audit.verify("t").ok


@pytest.mark.parametrize("options", [RETRY, {}], ids=["retry", "resume"])
@pytest.mark.parametrize(
    ("error", "failures", "calls"),
    [(ConnectionError, 2, 1), (ValueError, 1, 1), (ValueError, 2, 2)],
)
def test_a_failure_for_another_cause_keeps_the_reply(open_app, options, error, failures, calls):
    attempts = itertools.count()

    def work(state):
        reply = script("Hello").invoke("Hi")
        if next(attempts) < failures:
            raise error
        return {"messages": [reply]}

    app = open_app(flow(line(MessagesState, ("work", work, options))))
    start(app)
    app.resume("t")
    assert (said(app.resume("t")), paid()) == ("Hello", calls)


@pytest.mark.parametrize("options", [RETRY, {}], ids=["retry", "resume"])
@pytest.mark.parametrize("read", [json.loads, int], ids=["unparsable", "another failure"])
def test_a_node_that_failed_on_its_agents_answer_asks_again(open_app, options, read):
    answers = iter(["Sure!", "42"])
    made = agent([wire], [WIRE], lambda _: next(answers))

    def work(state):
        answer = read(made.invoke(state)["messages"][-1].text)
        interrupt("Go on?")
        return {"messages": [str(answer)]}

    app = open_app(flow(line(MessagesState, ("work", work, options))))
    start(app)
    app.resume("t")
    app.resume("t")
    assert (said(decide(app, "answer", answer="yes")), paid()) == ("42", 3)
    assert acts() == ["wire 9000 Acme"]
    assert app.replay("t").identical
    assert app.audit.verify("t").ok


@pytest.mark.parametrize("then", ["tool", "question"])
def test_an_invoked_graphs_reply_stands_once_it_has_been_used(open_app, then):
    def use(state):
        return {"messages": [wire.invoke(WIRE[1]) if then == "tool" else interrupt("Good?")]}

    draft = "draft", lambda state: {"messages": [script("Hello").invoke("Hi")]}
    inner = line(MessagesState, draft, use).compile()
    work = "work", lambda state: json.loads(inner.invoke(state)["messages"][-1].text), RETRY
    app = open_app(flow(line(MessagesState, work)))
    if start(app).gates:
        decide(app, "answer", answer="yes")
    assert ("JSONDecodeError" in app.resume("t").error, paid()) == (True, 1)


def test_a_call_that_hangs_is_made_again_after_a_time_out(open_app):
    answered = threading.Event()
    model = script(lambda messages: "Hello" if paid() > 1 else answered.wait(30) and "Late")

    async def work(state):
        return {"messages": [await model.ainvoke("Hi")]}

    app = open_app(flow(line(MessagesState, ("work", work, RETRY | {"timeout": 1}))))
    assert said(start(app)) == "Hello"
    answered.set()
    assert app.replay("t").identical


def test_a_model_that_wraps_another_is_counted_once_and_no_bound_key_is_stored(open_app, sql):
    class Wrapper(BaseChatModel):
        _llm_type = property(lambda self: "wrapper")

        def _generate(self, messages, stop=None, run_manager=None, **options):
            return ChatResult(generations=[ChatGeneration(message=script("Hi").invoke(messages))])

    model = Wrapper().bind(extra_headers={"Authorization": "hunter2"}, temperature=0.5)
    app = open_app(
        flow(line(MessagesState, ("ask", lambda it: {"messages": [model.invoke("Hi")]})))
    )
    said(start(app))
    (call,) = app.transcripts.calls("t")
    assert call.request.model.settings == {"temperature": 0.5}
    assert "hunter2" not in str(sql("select convert_from(request, 'UTF8') from paraph.ledger"))


def test_a_replay_with_another_prompt_names_the_message_and_calls_nobody(open_app):
    def told(prompt):
        return flow(create_agent(script([SCREEN], heard), [screen], system_prompt=prompt))

    start(open_app(told("Be brief.")))
    difference = open_app(told("Be kind.")).replay("t").difference
    assert (difference.field, difference.replayed, paid()) == (
        "(model request).messages[0].text",
        "Be kind.",
        2,
    )


def test_expired_transcripts_leave_the_usage_and_a_chain_that_verifies(open_app, paraph_database):
    from paraph.retention.expiring import expire

    app = open_app(flow(agent([screen], [SCREEN])))
    app.retention.set_policy(transcript_days=1, actor="root")
    start(app)
    paraph_database.advance(days=2)
    expire(app._engine, app.tenant)
    assert [call.status for call in app.transcripts.calls("t")] == ["erased"] * 2
    assert app.transcripts.usage("t").calls == 2
    assert (app.replay("t").missing, app.audit.verify("t").ok) == ("transcript", True)
    assert said(app.follow_up("t", {"messages": ["More."]}, actor="analyst")).endswith(
        "human:More."
    )
    assert len(app.transcripts.calls("t")[-1].request.messages) == 5
