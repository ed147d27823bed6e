"""An answer reaches the question that it was given to, and no other."""

import asyncio
from dataclasses import dataclass

import pytest
from langgraph.graph import END
from langgraph.types import RetryPolicy, interrupt

from paraph.nodes import ask
from tests.support import outside
from tests.support.graphs import decide, finished, flow, graph, start


def placed(node, how):
    """The node itself, a subgraph of it, or a node that invokes a graph of it."""
    inner = graph("START inner", inner=node).compile()

    async def invoke(state):
        return {"notes": (await inner.ainvoke({}))["notes"]}

    return flow("START node", node={"node": node, "subgraph": inner, "invoked": invoke}[how])


def titles(run):
    return [gate.title for gate in run.gates]


HOW = pytest.mark.parametrize("how", ["node", "subgraph", "invoked"])


@HOW
def test_racing_branches_each_get_their_own_answer(open_app, how):
    async def branch(name, ahead):
        await asyncio.sleep(0 if name == ahead else 0.05)
        outside.record(name, answer := interrupt(name))
        return f"{name} {answer}"

    async def both(state):
        ahead = "wire" if outside.seen("answered") else "letter"
        return {"notes": await asyncio.gather(branch("letter", ahead), branch("wire", ahead))}

    app = open_app(placed(both, how))
    assert titles(start(app)) == ["letter"]
    outside.record("answered")
    assert titles(decide(app, "answer", answer="yes")) == ["wire"]
    assert (outside.seen("letter"), outside.seen("wire")) == (["yes"], [])
    assert finished(decide(app, "answer", answer="no")).notes == ["letter yes", "wire no"]
    assert app.replay("t").outcome == "identical"


@dataclass
class Buy:
    shares: int


@dataclass
class Sell:
    shares: int


@HOW
@pytest.mark.parametrize("questions", [("Pay 10?", "Pay 9,000?"), (Buy(1), Sell(1))], ids=repr)
def test_a_node_that_asks_something_else_asks_again(open_app, how, questions):
    def node(state):
        return {"notes": [interrupt(questions[bool(outside.seen("changed"))])]}

    app = open_app(placed(node, how))
    (first,) = start(app).gates
    outside.record("changed")
    (second,) = decide(app, "answer", answer="yes").gates
    assert second.id != first.id
    assert finished(decide(app, "answer", answer="no")).notes == ["no"]


@HOW
def test_the_same_question_twice_takes_two_answers_through_a_retry(open_app, how):
    def node(state):
        answers = [interrupt("Name?"), interrupt("Name?")]
        outside.record("attempt")
        if len(outside.seen("attempt")) == 1:
            raise ConnectionError
        return {"notes": answers}

    retried = node, {"retry_policy": RetryPolicy(initial_interval=0.01, jitter=False)}
    app = open_app(placed(retried, how))
    start(app)
    assert titles(decide(app, "answer", answer="one")) == ["Name?"]
    assert finished(decide(app, "answer", answer="two")).notes == ["one", "two"]


def test_two_nodes_of_an_invoked_graph_do_not_share_an_answer(open_app):
    def asking(state):
        return {"notes": [interrupt("Go on?")]}

    inner = graph("START a", "a b", a=asking, b=asking).compile()
    app = open_app(flow("START node", node=lambda state: {"notes": inner.invoke({})["notes"]}))
    start(app)
    assert titles(decide(app, "answer", answer="one")) == ["Go on?"]
    assert finished(decide(app, "answer", answer="two")).notes == ["one", "two"]
    assert app.replay("t").outcome == "identical"


def test_a_question_gate_whose_wording_has_changed_is_asked_again(open_app):
    def question(state):
        return f"How much, at a rate of {2 if outside.seen('changed') else 1}?"

    app = open_app(flow("START ask", ask=ask(question, into="amount", then=END)))
    start(app)
    outside.record("changed")
    assert titles(decide(app, "answer", answer=5)) == ["How much, at a rate of 2?"]
    assert finished(decide(app, "answer", answer=7)).amount == 7


def test_an_answer_stored_in_format_1_is_matched_by_what_its_gate_showed(open_app, sql):
    def node(state):
        return {"notes": [interrupt({"pay": len(outside.seen("changed"))}), interrupt("Sure?")]}

    app = open_app(flow("START node", node=node))
    start(app)
    sql("update paraph.gates set key = md5(key)")
    assert titles(decide(app, "answer", answer="yes")) == ["Sure?"]
    outside.record("changed")
    assert decide(app, "answer", answer="yes").gates[0].shows == {"question": {"pay": 1}}
