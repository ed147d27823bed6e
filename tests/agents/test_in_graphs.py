"""Paraph's own nodes, reads and gates, where they meet agents and the rest of LangGraph."""

import asyncio
import itertools
from dataclasses import dataclass

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.documents import Document
from langchain_core.tools import tool
from langgraph.runtime import Runtime

from paraph import Forbidden, InvalidWorkflow, Workflow
from paraph.engine.langgraph.tool_requests import ToolRequest
from paraph.nodes import approval, current, effect, generator, node_context, recorded
from paraph.state import Draft
from paraph.testing.models import ScriptedModel, tool_call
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
    wire,
)
from tests.agents.patterns.agents import APPROVE, asking, reviewed
from tests.agents.patterns.graphs import Log, asks, says
from tests.agents.patterns.tools import Hit
from tests.support import outside
from tests.support.graphs import Filing, decide, open_at


def invoking(*nodes):
    inner = line(Log, *nodes).compile()
    return flow(line(Log, ("call", lambda state: inner.invoke({}))))


@pytest.mark.parametrize(("edition", "expected"), [(2, [0, "yes", 1]), (1, [0, "yes", 0])])
def test_each_step_of_an_invoked_graph_has_its_own_recorded_reads(open_app, sql, edition, expected):
    """A run from an earlier release keeps the keys that it began with."""
    ticks = itertools.count()
    now = recorded(lambda: next(ticks))
    reads = [(name, lambda state: {"log": [now()]}) for name in "ab"]
    app = open_app(invoking(reads[0], asks, reads[1]))
    app.submit("flow", {}, thread_id="t")
    sql("update paraph.runs set edition = %s", edition)
    app.resume("t")
    assert decide(app, "answer", answer="yes").output["log"] == expected


def test_each_step_of_an_invoked_graph_waits_for_its_own_approval(open_app):
    waits = [
        (name, lambda state: {"log": [node_context().wait("Go on?", {}).id]}) for name in "abc"
    ]
    app = open_app(invoking(*waits))
    start(app, {"value": 1})
    for _ in waits:
        run = decide(app)
    assert len(set(run.output["log"])) == 3


def test_a_router_that_asks_a_model_is_recorded_and_meets_the_budget(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_BUDGET_TOKENS", "100")
    graph = line(Log, ("a", lambda state: {"log": [script("a").invoke("Hi").text]}))
    graph.add_node(*says("b")).add_conditional_edges(
        "a", lambda it: script("b").invoke("Where?").text, ["b"]
    )
    app = open_app(flow(graph))
    assert open_at(start(app, {"value": 1})) == ["budget"]
    assert (decide(app).output["log"], len(outside.seen("model"))) == (["a", "b"], 2)
    assert app.replay("t").identical


def test_a_tool_on_the_loops_executor_is_recorded(open_app):
    async def work(state):
        await asyncio.get_running_loop().run_in_executor(None, wire.invoke, {"amount": 1})
        return asks(state)

    app = open_app(flow(line(Log, work)))
    start(app, {"value": 1})
    assert (decide(app, "answer", answer="yes").status, len(acts())) == ("done", 1)


def test_a_generators_effect_tool_waits_for_its_approval(open_app):
    class State(Filing):
        summary: Draft[str] = Draft()

    model = ScriptedModel(tool_call("wire", amount=5), {"value": "Paid."})
    draft = generator(
        model, prompt="Pay.", reads="report", into="summary", tools=[effect_tool(wire)]
    )
    app = open_app(flow(line(State, ("draft", draft))))
    assert start(app, {"report": "Q3"}).gates[0].shows["amount"] == 5
    assert (decide(app).status, acts()) == ("done", ["wire 5 Acme"])
    assert app.replay("t").identical


def test_an_effect_knows_its_key_and_its_tools_are_its_own_affair(open_app):
    def send(state, key):
        return {"notes": [wire.invoke({"amount": 1}), str(current().key == key)]}

    app = open_app(flow(line(Filing, ("send", effect(send, after=None)))))
    assert start(app, {"report": "Q3"}).state.notes == ["sent 1", "True"]
    assert app.history.tool_calls("t") == []
    with pytest.raises(InvalidWorkflow, match="only in a node"):
        current()


@pytest.mark.parametrize("where", PLACES)
def test_a_what_if_from_any_step_acts_on_nothing(open_app, where):
    app = open_app(flow(agent([screen, effect_tool(wire)], [SCREEN], [WIRE]), where))
    start(app)
    said(decide(app))
    for step in app.history.steps("t"):
        run = app.fork("t", step=step.seq, actor="analyst")
        for gate in run.gates:
            app.decide(gate.id, "approve", actor="ann")
        said(app.resume(run.thread_id))
    assert acts() == ["screen Acme", "wire 9000 Acme"]


@pytest.mark.parametrize(("answer", "left"), [(asking(APPROVE), []), ("approve", ["approval"])])
def test_a_middlewares_question_from_an_earlier_release_can_still_be_answered(
    open_app, monkeypatch, answer, left
):
    app = open_app(flow(reviewed([WIRE]), "invoke"))
    with monkeypatch.context() as patch:
        patch.setattr(ToolRequest, "of", lambda *_: None)
        assert start(app).gates[0].kind == "question"
    assert [gate.kind for gate in decide(app, "answer", answer=answer).gates] == left
    assert len(acts()) == 1 - len(left)


def test_after_a_restore_a_person_is_asked_before_each_tool(open_app):
    app = open_app(flow(agent([screen, wire], [SCREEN], [WIRE]), "invoke"))
    app.submit("flow", {"messages": ["Go."]}, thread_id="t")
    app._engine.database.run(
        app.tenant, lambda tx: tx.rows("update paraph.runs set restored_at = now()")
    )
    assert ("restored from a backup" in app.resume("t").gates[0].title, acts()) == (True, [])


def test_breakpoints_are_approvals_and_stand_in_for_no_other(open_app):
    sent = []
    graph = line(Filing, ("sign", approval(show="report", approve="send")))
    graph.add_node("send", effect(lambda state, key: sent.append(key), after="sign"))
    app = open_app(flow(graph.compile(interrupt_before="*", interrupt_after=["sign"])))
    run, met = start(app, {"report": "Q4"}), []
    assert run.gates[0].shows["report"] == "Q4"
    with pytest.raises(Forbidden):
        decide(app, actor="analyst")
    while run.gates:
        met += open_at(run)
        assert not sent
        run = decide(app)
    assert (met, len(sent)) == (["before sign", "sign", "after sign", "before send"], 1)
    assert app.replay("t").identical


@pytest.mark.parametrize("breakpoint", [{"interrupt_before": ["b"]}, {"interrupt_after": ["a"]}])
def test_a_rejection_at_a_breakpoint_ends_the_graph(open_app, breakpoint):
    app = open_app(flow(line(Log, says("a"), says("b"), says("c")).compile(**breakpoint)))
    start(app, {"value": 1})
    run = decide(app, "reject")
    assert (run.status, run.output["log"], app.replay("t").identical) == ("done", ["a"], True)


@dataclass
class Desk:
    name: str = "default"


async def desk_of(run):
    return Desk(f"{run.tenant} {run.thread_id}")


@pytest.mark.parametrize(
    ("context", "name"),
    [
        (Desk("a"), "a"),
        ({"name": "b"}, "b"),
        (Desk, "default"),
        (lambda: Desk(current().submitter), "analyst"),
        (desk_of, "default t"),
    ],
)
def test_a_context_is_a_value_or_is_made_for_the_run(open_app, context, name):
    def look(state, runtime: Runtime[Desk]):
        return {"log": [runtime.context.name]}

    app = open_app(flow(line(Log, asks, look, context_schema=Desk), context=context))
    start(app, {"value": 1})
    assert decide(app, "answer", answer="yes").output["log"] == ["yes", name]


def test_a_graphs_callbacks_hear_of_its_nodes_and_of_no_replay(open_app):
    heard = []

    class Monitor(BaseCallbackHandler):
        def on_chain_start(self, serialized, inputs, **details):
            heard.append(details["name"])

        def on_tool_end(self, output, **details):
            heard.append(output.content)

    app = open_app(flow(agent([screen], [SCREEN], name="desk").with_config(callbacks=[Monitor()])))
    start(app)
    assert app.replay("t").identical
    assert heard == ["desk", "model", "tools", "Acme is clear", "model"]


def test_a_graphs_recursion_limit_holds(open_app):
    graph = line(Log, says("a")).add_edge("a", "a").compile().with_config(recursion_limit=5)
    assert "took 5 steps" in start(open_app(flow(graph)), {"value": 1}).error


def test_artifacts_keep_their_classes_in_a_process_that_never_made_them(open_app):
    found = [Document("Acme Ltd"), Hit(list_name="OFAC")]

    @tool(response_format="content_and_artifact")
    def search():
        """Search."""
        return "Two hits.", found

    start(open_app(flow(agent([search], [("search", {})]))))
    assert open_app(flow(agent([search]))).get("t").output["messages"][2].artifact == found
    assert open_app().get("t").state["messages"][2]["artifact"][1] == {"list_name": "OFAC"}


def test_what_is_no_graph_is_refused_with_the_alternative():
    with pytest.raises(InvalidWorkflow, match="from a node"):
        Workflow("flow", agent([]).with_retry())


def test_the_commands_show_an_agents_run(open_app, command):
    start(open_app(flow(agent([screen, effect_tool(wire)], [SCREEN], [WIRE]))))
    assert "Approve wire(amount=9000" in command("show", "t").stdout
    assert "Acme is clear" in command("transcript", "t", 2).stdout
