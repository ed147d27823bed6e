"""A gate is judged by its own declaration of a tool, however many others look like it."""

import pytest
from langgraph.graph import MessagesState

from paraph import InvalidInput, Workflow
from paraph.engine import tool_rules
from paraph.tools import effect_tool
from tests.agents.kit import WIRE, acts, agent, flow, line, placed, start, task, wire

LIMITS = {"uk": 100_000, "us": 100}


def desk(name, opaque):
    """What the check captures is a number, or a dict, which no other process can compare."""
    limit = {"most": LIMITS[name]} if opaque else LIMITS[name]

    def check(call, action, comment):
        if action == "approve" and call.amount > (limit["most"] if opaque else limit):
            return f"Over the {name} limit."
        return None

    declared = effect_tool(wire, role=lambda call: name, title=lambda call: name, check=check)
    return agent([declared], [WIRE])


def desks(where, opaque, names=LIMITS):
    return [Workflow(name, placed(desk(name, opaque), where)) for name in names]


@pytest.fixture
def forget(monkeypatch):
    """Makes this process one that has declared nothing yet."""
    return lambda: monkeypatch.setattr(tool_rules, "_known", {})


@pytest.mark.parametrize(
    ("where", "opaque", "elsewhere"),
    [
        ("invoke", True, False),
        ("top", True, True),
        ("subgraph", True, True),
        ("invoke", False, True),
    ],
)
def test_each_workflow_has_its_own_rules(open_app, forget, where, opaque, elsewhere):
    app = open_app(*desks(where, opaque))
    uk, us = (app.start(name, task(), thread_id=name).gates[0] for name in LIMITS)
    if elsewhere:
        forget()
        app = open_app(*desks(where, opaque))
    with pytest.raises(InvalidInput, match="Over the us limit"):
        app.decide(us.id, "approve", actor="ulf")
    decided = app.decide(uk.id, "approve", actor="una", edits={"amount": 500})
    assert (decided.status, decided.title, decided.role) == ("decided", "uk", "uk")
    assert (app.resume("uk").status, acts()) == ("done", ["wire 500 Acme"])


@pytest.mark.parametrize("elsewhere", [False, True])
def test_two_declarations_in_one_workflow(open_app, forget, elsewhere):
    def both():
        graph = line(MessagesState, ("uk", desk("uk", True)))
        return flow(graph.add_node("us", desk("us", True)).add_edge("__start__", "us"))

    app = open_app(both())
    gates = {gate.title: gate.id for gate in start(app).gates}
    if elsewhere:
        forget()
        app = open_app(both())
    with pytest.raises(InvalidInput, match="Over the us limit"):
        app.decide(gates["us"], "approve", actor="ulf")
    assert app.decide(gates["uk"], "approve", actor="una").status == "decided"


@pytest.mark.parametrize(("opaque", "has"), [(True, ["us", "uk"]), (True, ["uk"]), (False, ["uk"])])
def test_a_process_that_cannot_tell_leaves_the_rules_to_the_run(open_app, forget, opaque, has):
    app = open_app(*desks("invoke", opaque))
    (gate,) = app.start("us", task(), thread_id="t").gates
    forget()
    other = open_app(*desks("invoke", opaque, has))
    with pytest.raises(InvalidInput, match="integer"):
        other.decide(gate.id, "approve", actor="ulf", edits={"amount": "much"})
    decided = other.decide(gate.id, "approve", actor="ulf", edits={"amount": 500})
    assert (decided.status, decided.role) == ("decided", "us")
    (again,) = app.resume("t").gates
    assert ("Over the us limit" in again.title, acts()) == (True, [])


def test_tools_that_are_declared_again_and_again_do_not_pile_up(forget, monkeypatch):
    forget()
    monkeypatch.setattr(tool_rules, "_MOST_KNOWN", 3)
    for _ in range(5):
        effect_tool(wire)
    assert len(tool_rules._known) == 3
