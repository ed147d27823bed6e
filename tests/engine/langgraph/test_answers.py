"""An answer reaches the question that it was given to, and no other."""

import asyncio
from dataclasses import dataclass
from uuid import uuid4

import pytest
from langchain_core.messages import HumanMessage
from langgraph.func import task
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


def confirming(question):
    return graph("START ask", ask=lambda state: {"receipt": interrupt(question(state))}).compile()


def test_invoked_graphs_keep_their_answers_when_their_order_changes(open_app):
    inner = confirming(lambda state: f"Pay {state.report}?")

    def node(state):
        order = ["bob", "alice"] if outside.seen("answered") else ["alice", "bob"]
        return {"notes": [f"{who} {inner.invoke({'report': who})['receipt']}" for who in order]}

    app = open_app(flow("START node", node=node))
    assert titles(start(app)) == ["Pay alice?"]
    outside.record("answered")
    assert titles(decide(app, "answer", answer="yes")) == ["Pay bob?"]
    assert finished(decide(app, "answer", answer="no")).notes == ["bob no", "alice yes"]
    assert app.replay("t").outcome == "identical"


def test_a_graph_invoked_with_other_input_asks_again_only_if_its_question_differs(open_app):
    inner = confirming(lambda state: f"Pay {state.amount}?")

    def node(state):
        given = {"amount": 9000 if outside.seen("changed") else 10, "report": str(uuid4())}
        return {"receipt": inner.invoke(given)["receipt"]}

    app = open_app(flow("START node", node=node))
    start(app)
    outside.record("changed")
    assert titles(decide(app, "answer", answer="yes")) == ["Pay 9000?"]
    assert finished(decide(app, "answer", answer="no")).receipt == "no"


def test_each_call_of_a_graph_needs_its_own_answer_to_the_same_words(open_app):
    inner = confirming(lambda state: "Go on?")

    def node(state):
        return {"notes": [inner.invoke({"report": name})["receipt"] for name in "aab"]}

    app = open_app(flow("START node", node=node))
    start(app)
    runs = [decide(app, "answer", answer=word) for word in "xyz"]
    assert finished(runs[-1]).notes == ["x", "y", "z"]


@task
def asking_task(question):
    return interrupt(question)


@HOW
def test_a_task_that_the_node_calls_can_ask(open_app, how):
    def node(state):
        return {"notes": [asking_task(question).result() for question in ("a?", "b?")]}

    app = open_app(placed(node, how))
    assert titles(start(app)) == ["a?"]
    assert titles(decide(app, "answer", answer="one")) == ["b?"]
    assert finished(decide(app, "answer", answer="two")).notes == ["one", "two"]


def test_a_messages_random_id_is_no_part_of_a_question(open_app):
    def node(state):
        return {"receipt": interrupt([HumanMessage("Send?", id=str(uuid4()))])}

    app = open_app(flow("START node", node=node))
    start(app)
    assert finished(decide(app, "answer", answer="yes")).receipt == "yes"


def test_a_question_that_is_never_the_same_fails_its_run_and_can_be_mended(open_app):
    def node(state):
        return {"receipt": interrupt("Send?" if outside.seen("mended") else f"Send {uuid4()}?")}

    app = open_app(flow("START node", node=node))
    start(app)
    runs = [decide(app, "answer", answer="yes") for _ in range(3)]
    assert "3 answers went unused" in runs[-1].error
    outside.record("mended")
    assert titles(app.resume("t")) == ["Send?"]
    assert finished(decide(app, "answer", answer="no")).receipt == "no"
