"""A decision runs only its own branch, and no other branch is stranded by that."""

import asyncio
import operator
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Annotated, TypedDict

import pytest
from langgraph.graph import END, START
from langgraph.pregel import _algo
from langgraph.runtime import get_runtime
from langgraph.types import Command, Send, interrupt

from paraph import Workflow
from paraph.engine.context import node_context
from paraph.gates.types import Gate
from paraph.nodes import approval, ask, effect
from paraph.runs.types import Wait
from paraph.storage.database import Transaction
from tests.support import outside
from tests.support.graphs import finished, graph, open_at, start
from tests.support.processes import wait_until
from tests.support.working import reaches


class Item(TypedDict, total=False):
    n: int
    word: str
    out: Annotated[list[int], operator.add]


def part(*edges, **nodes):
    return graph(*edges, state=Item, **nodes)


def fan(node, width):
    spread = (START, lambda state: [Send("each", {"n": n}) for n in range(width)], ["each"])
    return part(spread, each=node)


def note(state, key=None):
    outside.record("noted", state["n"])
    return {"out": [state["n"]]}


def sign(**options):
    return approval(**{"show": "n", "approve": END} | options)


def then(*edges, gate, last=note, **nodes):
    """A subgraph in which a gate leads to the node `last`."""
    return part("START gate", *edges, gate=gate, last=last, **nodes).compile()


def signed_part():
    return then(gate=sign(approve="last"), last=effect(note, after="gate"))


class Asked(Item, total=False):
    reply: str


def asking_part():
    question = ask("Well?", into="reply", then="last")
    return graph("START gate", state=Asked, gate=question, last=note).compile()


def waits(state):
    node_context().wait("Go on?", {"n": state["n"]})
    return note(state)


def interrupts(state):
    interrupt(f"And {state['n']}?")
    return note(state)


def side_by_side(width):
    nodes = {f"n{n:02}": lambda state, n=n: waits({"n": n}) for n in range(width)}
    return part(*(f"START {name}" for name in nodes), **nodes)


SHAPES = {
    "effects": lambda width: fan(signed_part(), width),
    "nested": lambda width: part("START inner", inner=fan(signed_part(), width).compile()),
    "questions": lambda width: fan(asking_part(), width),
    "interrupts": lambda width: fan(interrupts, width),
    "waits": lambda width: fan(waits, width),
    "static": side_by_side,
}


def agree(app, gate):
    answer = {"answer": "yes"} if gate.kind == "question" else {}
    app.decide(gate.id, gate.actions[0], actor="ann", **answer)


def go_on(app, gate):
    agree(app, gate)
    return app.resume("t")


def begin(open_app, builder, **options):
    app = open_app(Workflow("flow", builder), **options)
    return app, start(app, n=0)


def at(run, node):
    (gate,) = (gate for gate in run.gates if gate.node == node)
    return gate


@pytest.fixture
def work(monkeypatch):
    """Counts the tasks that LangGraph prepares, the queries, and the gates that are parsed."""
    counts = Counter()

    def count(owner, name):
        original = getattr(owner, name)

        def counted(*args, **kwargs):
            counts[name] += 1
            return original(*args, **kwargs)

        monkeypatch.setattr(owner, name, counted)

    count(_algo, "PregelExecutableTask")
    count(Transaction, "rows")
    count(Gate, "model_validate")
    return counts


@pytest.mark.parametrize("shape", SHAPES)
def test_a_decision_costs_the_same_however_many_branches_there_are(open_app, work, shape):
    def cost(width):
        app, run = begin(open_app, SHAPES[shape](width), tenant=f"w{width}")
        costs = []
        for gate in reversed(run.gates):
            work.clear()
            run = go_on(app, gate)
            assert len(run.gates) + len(run.decisions) == width
            costs.append(work - Counter(model_validate=len(run.gates)))
        assert finished(run)["out"] == list(range(width))
        assert app.audit.verify().problems == []
        return costs[width // 2]

    narrow, wide = cost(4), cost(16)
    # On a slow machine, an executor may have to confirm its lease once or twice more.
    assert wide.pop("rows") <= narrow.pop("rows") + 3
    assert wide == narrow
    assert len(outside.seen("noted")) == 20


def test_a_worker_enters_only_the_decided_branch(open_app, work):
    app, run = begin(open_app, fan(signed_part(), 12))
    with app.worker():
        for gate in run.gates[:-1]:
            work.clear()
            agree(app, gate)
            reaches(app, "waiting")
            assert work["PregelExecutableTask"] <= 5
        agree(app, run.gates[-1])
        assert reaches(app, "done").state["out"] == list(range(12))


def test_a_replay_enters_the_parked_branches_too(open_app):
    app, run = begin(open_app, fan(signed_part(), 3))
    go_on(app, run.gates[1])
    assert app.replay("t").identical


def test_a_run_without_marks_gets_them_at_its_next_stop(open_app, sql):
    app, run = begin(open_app, fan(signed_part(), 3))
    sql("delete from paraph.gate_marks")
    first, *others = run.gates
    go_on(app, first)
    assert {*sql("select gate_id from paraph.gate_marks")} == {(gate.id,) for gate in others}
    for gate in others:
        run = go_on(app, gate)
    assert finished(run)["out"] == [0, 1, 2]
    assert sql("select * from paraph.gate_marks") == []


def beside_a_gate(node, **options):
    """The subgraph `inner` holds a gate and `node`. Two more gates wait beside the subgraph."""
    inner = part("START own", "START node", own=sign(), node=(node, options)).compile()
    edges = ("START inner", "START first", "START second")
    return part(*edges, inner=inner, first=sign(), second=sign())


def test_a_branch_with_two_gates_goes_on_when_either_is_decided(open_app):
    app, run = begin(open_app, beside_a_gate(signed_part()))
    run = go_on(app, at(run, "gate"))
    assert (open_at(run), outside.seen("noted")) == (["first", "own", "second"], [0])


def test_a_time_beside_an_open_gate_is_waited_for_at_every_stop(open_app):
    async def sleeps(state):
        if not outside.seen("time is up"):
            until = datetime.now(UTC) + timedelta(days=1)
            node_context().gates.sleep(Wait(node="node", until=until, reason="It is early."))
        return note(state)

    app, run = begin(open_app, beside_a_gate(sleeps))
    run = go_on(app, at(run, "first"))
    assert [each.reason for each in run.waits] == ["It is early."]
    outside.record("time is up")
    run = go_on(app, at(run, "second"))
    assert (open_at(run), run.waits, outside.seen("noted")) == (["own"], [], [0])


def test_a_node_that_fails_after_its_decision_is_tried_again(open_app):
    def fails_once(state):
        waits(state)
        assert len(outside.seen("noted")) > 1

    app, run = begin(open_app, beside_a_gate(fails_once))
    assert go_on(app, at(run, "node")).status == "failed"
    assert open_at(app.resume("t")) == ["first", "own", "second"]
    assert len(outside.seen("noted")) == 2


def test_a_handlers_gate_is_reached_through_the_node_that_fails(open_app):
    def handler(state):
        return waits(state)

    app, run = begin(open_app, beside_a_gate(lambda state: 1 / 0, error_handler=handler))
    for name in ("first", "own", "second"):
        run = go_on(app, at(run, name))
    assert finished(go_on(app, *run.gates))["out"] == [0]


def test_a_branch_that_a_drain_cuts_short_beside_open_gates_goes_on(open_app):
    async def drains(state):
        get_runtime().control.request_drain()

    chain = then("drain last", gate=sign(approve="drain"), drain=drains)
    app, run = begin(open_app, beside_a_gate(chain))
    run = go_on(app, at(run, "gate"))
    assert (open_at(run), outside.seen("noted")) == (["first", "own", "second"], [0])


def test_a_parked_gate_that_is_decided_during_a_lease_is_taken_up(open_app):
    def slow(state):
        waits(state)
        wait_until(lambda: outside.seen("go"))

    app, run = begin(open_app, part("START a", "START b", "START c", a=slow, b=waits, c=sign()))
    with app.worker():
        agree(app, at(run, "a"))
        wait_until(lambda: outside.seen("noted"))
        agree(app, at(run, "b"))
        outside.record("go")
        assert open_at(reaches(app, "waiting")) == ["c"]
    assert len(outside.seen("noted")) == 2


def test_a_rejection_wakes_the_branches_whose_gates_it_withdraws(open_app):
    app, run = begin(open_app, beside_a_gate(waits))
    app.decide(at(run, "own").id, "reject", actor="ann")
    assert open_at(app.resume("t")) == ["first", "second"]
    app.decide(at(run, "first").id, "reject", actor="ann")
    finished(app.resume("t"))
    assert outside.seen("noted") == []


def test_a_hand_off_leaves_a_subgraph_that_has_a_parked_branch(open_app):
    async def leaves(state):
        await asyncio.sleep(0)
        node_context().wait("Leave?", {})
        return Command(graph=Command.PARENT, update={"word": "left"})

    app, run = begin(open_app, beside_a_gate(leaves))
    for name in ("first", "node", "second"):
        run = go_on(app, at(run, name))
    assert finished(run)["word"] == "left"


def test_outputs_that_conflict_fail_the_run_before_the_last_gate_is_decided(open_app):
    app, run = begin(open_app, fan(lambda state: {"word": interrupt("Word?")}, 3))
    assert go_on(app, run.gates[0]).status == "waiting"
    assert "cannot be merged" in go_on(app, run.gates[1]).error


def test_a_move_opens_the_parked_gates_again(open_app):
    app, run = begin(open_app, fan(then(gate=sign(approve="last")), 3))
    go_on(app, run.gates[0])
    app.deploys.move("t", actor="op", state=lambda state: state)
    run = app.resume("t")
    assert len(run.gates) == 3
    for gate in run.gates:
        run = go_on(app, gate)
    assert finished(run)["out"] == [0, 1, 2]
