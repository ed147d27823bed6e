"""A tool's approval can go stale, remind, and need another person, as a node's can."""

import pytest
from langgraph.graph import MessagesState

from paraph import Forbidden, InvalidWorkflow, Workflow
from paraph.nodes import approval
from paraph.testing import crash_at
from paraph.tools import effect_tool
from tests.agents.kit import PLACES, WIRE, acts, agent, flow, start, wire
from tests.support.cases import DAY, kinds, sound
from tests.support.graphs import decide, finished, graph


@pytest.mark.parametrize("where", PLACES)
def test_a_stale_approval_is_asked_for_again_with_its_edit(open_app, paraph_database, where):
    app = open_app(flow(agent([effect_tool(wire, valid_for=DAY)], [WIRE]), where))
    app.decide(start(app).gates[0].id, "approve", actor="ann", edits={"amount": 900})
    paraph_database.advance(days=2)
    (gate,) = app.resume("t").gates
    assert ("gone stale" in gate.title, gate.shows["amount"], acts()) == (True, 900, [])
    finished(decide(app))
    paraph_database.advance(days=2)
    assert acts() == ["wire 900 Acme"]
    sound(app)


@pytest.mark.parametrize("idempotent", [False, True])
def test_a_call_in_doubt_is_not_made_on_a_stale_approval(open_app, paraph_database, idempotent):
    app = open_app(flow(agent([effect_tool(wire, valid_for=DAY, idempotent=idempotent)], [WIRE])))
    start(app)
    with crash_at("effect.before_call"):
        decide(app)
    paraph_database.advance(days=2)
    assert [gate.kind for gate in app.resume("t").gates] == ["unknown_outcome"]
    (gate,) = decide(app, "retry").gates
    assert (gate.kind, acts()) == ("approval", [])
    finished(decide(app))
    assert (acts(), app.history.tool_calls("t")[0].gate_id) == (["wire 9000 Acme"], gate.id)
    sound(app)


def after_a_maker(**terms):
    maker, pay = (
        approval(show="messages", approve="pay"),
        agent([effect_tool(wire, **terms)], [WIRE]),
    )
    return Workflow("flow", graph("START maker", state=MessagesState, maker=maker, pay=pay))


def test_a_call_needs_another_person_reminds_and_cannot_be_undone(open_app, paraph_database):
    app = open_app(after_a_maker(distinct_from="maker", due=2 * DAY, remind_before=DAY))
    start(app)
    decide(app, actor="ann")
    with pytest.raises(Forbidden, match="different person"):
        decide(app, actor="ann")
    paraph_database.advance(hours=25)
    app._escalate(app.tenant)
    finished(decide(app, actor="bob"))
    (step,) = app.undo_plan("t")
    assert (step.status, "'wire'" in step.reason) == ("cannot_undo", True)
    assert "gate.reminded" in kinds(app)


def test_faulty_terms_never_let_the_call_through(open_app):
    with pytest.raises(InvalidWorkflow, match="approval=False has none"):
        effect_tool(wire, approval=False, valid_for=DAY)
    app = open_app(after_a_maker(distinct_from="makr"))
    start(app)
    assert "distinct from 'makr'" in decide(app).error and acts() == []
