"""Any approval can list points that its deciders accept one by one."""

import pytest
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from paraph import InvalidInput, InvalidWorkflow, Workflow
from paraph.nodes import approval
from paraph.state import SignOff


class Claim(BaseModel):
    receipts: dict[str, int]
    sign_off: SignOff | None = None


def large(claim):
    return {name: amount > 100 for name, amount in claim.receipts.items()}


def waiting(open_app, points):
    graph = StateGraph(Claim)
    graph.add_node("sign", approval(show="receipts", approve=END, into="sign_off", points=points))
    graph.add_edge(START, "sign")
    app = open_app(Workflow("claim", graph))
    receipts = {"taxi": 20, "hotel": 300, "flight": 500}
    return app, app.start("claim", {"receipts": receipts}, thread_id="t").gates[0].id


def test_the_doubts_are_those_of_the_content_as_it_is_signed(open_app):
    app, gate = waiting(open_app, large)
    edits = {"receipts": {"taxi": 200, "hotel": 300, "flight": 50}}
    app.decide(gate, "approve", actor="ann", edits=edits, accept=["hotel"])
    (decision,) = app.resume("t").state.sign_off.decisions
    assert (decision.accepted, decision.over_doubts) == (("hotel",), ("taxi",))


@pytest.mark.parametrize(
    ("points", "error", "message"),
    [
        (None, InvalidInput, "no 'taxi' to accept. Decide without accepting"),
        (lambda claim: list(claim.receipts), InvalidWorkflow, "`points=` failed"),
    ],
)
def test_nothing_is_decided_if_nothing_can_be_accepted(open_app, points, error, message):
    app, gate = waiting(open_app, points)
    with pytest.raises(error, match=message):
        app.decide(gate, "approve", actor="ann", accept=["taxi"])
    assert app.get("t").decisions == []
