import pytest
from langgraph.graph import END, START
from langgraph.types import Send, interrupt

from paraph import Conflict, InvalidInput
from paraph.nodes import ask
from tests.support import outside
from tests.support.graphs import decide, finished, flow, graph, start


def how_much():
    return flow("START ask", ask=ask("How much?", into="amount", then=END))


def test_an_answer_is_validated_as_its_field(open_app):
    app = open_app(how_much())
    (gate,) = start(app, amount=5).gates
    assert (gate.kind, gate.actions, gate.title) == ("question", ("answer",), "How much?")
    for answer in ("lots", None, " "):
        with pytest.raises(InvalidInput):
            decide(app, "answer", answer=answer)
    assert finished(decide(app, "answer", answer=0)).amount == 0


def test_a_bad_answer_from_a_process_without_the_code_is_asked_again(open_app):
    app = open_app(how_much())
    (gate,) = start(app).gates
    open_app().decide(gate.id, "answer", actor="ann", answer="lots")
    assert "amount" in app.resume("t").error
    assert app.resume("t").gates[0].id != gate.id
    assert finished(decide(app, "answer", answer=7)).amount == 7


@pytest.mark.parametrize("nested", [False, True])
def test_an_answer_never_reaches_the_nodes_next_interrupt(open_app, nested):
    def twice(state):
        first = interrupt("First?")
        if not outside.seen("mended"):
            raise OSError("down")
        return {"notes": [first, interrupt("Second?")]}

    node = graph("START inner", inner=twice).compile() if nested else twice
    app = open_app(flow("START node", node=node))
    (first,) = start(app).gates
    assert decide(app, "answer", answer="one").status == "failed"
    outside.record("mended")
    for _ in range(2):
        app.decide(first.id, "answer", actor="ann", answer="one")
        assert [gate.title for gate in app.resume("t").gates] == ["Second?"]
    with pytest.raises(Conflict, match="answered by ann"):
        app.decide(first.id, "answer", actor="ann", answer="two")
    assert finished(decide(app, "answer", answer="two")).notes == ["one", "two"]


def test_parallel_interrupts_each_get_their_own_answer(open_app):
    def node(state):
        outside.record("ran", state["report"])
        return {"notes": [state["report"] + interrupt(state["report"])]}

    fan_out = START, lambda state: [Send("node", {"report": r}) for r in "abc"], ["node"]
    app = open_app(flow(fan_out, node=node))
    for gate in reversed(start(app).gates):
        app.decide(gate.id, "answer", actor="ann", answer=gate.title.upper())
        run = app.resume("t")
    assert sorted(finished(run).notes) == ["aA", "bB", "cC"]
    assert sorted(outside.seen("ran")) == list("aabbcc")


def test_a_graph_that_a_node_invokes_can_ask(open_app):
    inner = graph("START inner", inner=lambda state: {"amount": interrupt("How much?")}).compile()
    app = open_app(flow("START node", node=lambda state: {"amount": inner.invoke({})["amount"]}))
    assert [gate.title for gate in start(app).gates] == ["How much?"]
    assert finished(decide(app, "answer", answer=7)).amount == 7


def test_an_answer_that_an_interrupts_schema_refuses_is_asked_again(open_app):
    app = open_app(
        flow("START node", node=lambda state: {"amount": interrupt("?", response_schema=int)})
    )
    start(app)
    assert decide(app, "answer", answer="lots").status == "failed"
    assert app.resume("t").status == "waiting"
    assert finished(decide(app, "answer", answer=7)).amount == 7
