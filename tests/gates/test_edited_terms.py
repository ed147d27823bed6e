"""After an edit, the gate is for whoever the edited content calls for."""

from datetime import timedelta

import pytest
from langgraph.graph import END, START
from pydantic import model_validator

from paraph import Forbidden, InvalidInput
from paraph.nodes import approval
from paraph.state import SignOff
from tests.gates.test_authority import register
from tests.support import outside
from tests.support.graphs import Filing, decide, filing, finished, flow, open_at, start

BY_AMOUNT = {
    "show": ["report", "amount"],
    "role": lambda state: "senior" if state.amount > 1000 else "junior",
    "quorum": lambda state: 2 if state.amount > 1000 else 1,
    "risk": lambda state: state.amount,
}


@pytest.fixture
def office(open_app):
    def opened(workflow, amount=10):
        app = open_app(workflow)
        register(app, analyst="submitter", jo="junior", max="manager", both="junior senior")
        register(app, sam="senior", sue="senior")
        start(app, amount=amount)
        return app

    return opened


def terms(run):
    (gate,) = run.gates
    return gate.role, gate.quorum, [vote.actor for vote in gate.votes]


@pytest.mark.parametrize("approve", ["send", END])
def test_an_edit_past_ones_role_hands_the_gate_on(office, approve):
    alone = flow("START sign", sign=approval(**BY_AMOUNT, approve=END))
    app = office(alone if approve == END else filing(**BY_AMOUNT))
    for _ in range(2):  # The same call again changes nothing.
        run = decide(app, actor="jo", edits={"amount": 9000})
        assert (terms(run), run.gates[0].risk, len(run.decisions)) == (("senior", 2, []), 9000, 1)
    assert (app.queue(role="junior"), len(app.queue(role="senior"))) == ([], 1)
    with pytest.raises(Forbidden):
        decide(app, actor="jo")
    assert terms(decide(app, actor="sam")) == ("senior", 2, ["sam"])
    assert finished(decide(app, actor="sue")).amount == 9000
    assert len(outside.seen("sent")) == (approve != END)
    assert (app.audit.verify("t").problems, app.replay("t").outcome) == ([], "identical")


def test_an_editor_with_the_new_role_is_one_of_its_quorum(office):
    app = office(filing(**BY_AMOUNT))
    assert terms(decide(app, actor="both", edits={"amount": 9000})) == ("senior", 2, ["both"])
    finished(decide(app, actor="sam"))


def test_an_edit_can_lower_the_terms(office):
    app = office(filing(**BY_AMOUNT), amount=9000)
    assert finished(decide(app, actor="both", edits={"amount": 10})).amount == 10


def test_a_rejection_cannot_carry_an_edit_past_ones_role(office):
    app = office(filing(**BY_AMOUNT))
    with pytest.raises(Forbidden, match="Decide without the edit"):
        decide(app, "reject", actor="jo", edits={"amount": 9000})
    (gate,) = app.queue()
    assert (gate.shows["amount"], gate.role, gate.decisions) == (10, "junior", ())


def test_an_edit_changes_whom_a_late_gate_escalates_to(office, paraph_database):
    late = {"due": timedelta(1), "escalate_to": lambda s: "board" if s.amount > 1000 else "manager"}
    app = office(filing(show=["report", "amount"], role="junior", **late))
    paraph_database.advance(days=2)
    (gate,) = decide(app, actor="max", edits={"amount": 9000}).gates
    assert (gate.escalate_to, gate.overdue, gate.votes) == ("board", True, ())


def test_an_edit_for_which_the_rules_fail_is_refused(office):
    app = office(filing(show="amount", role="junior", quorum=lambda state: 10 // state.amount))
    with pytest.raises(InvalidInput, match="ZeroDivisionError"):
        decide(app, actor="jo", edits={"amount": 0})
    assert open_at(app.get("t")) == ["sign"]


def test_an_earlier_sign_off_cannot_be_edited(open_app):
    class Signed(Filing):
        first: SignOff | None = None

    one = approval(show="report", approve="two", into="first")
    app = open_app(
        flow("START one", state=Signed, one=one, two=approval(show="first", approve=END))
    )
    start(app)
    shown = decide(app).gates[0].shows["first"]
    shown["decisions"][0]["actor"] = "someone else"
    with pytest.raises(InvalidInput, match="records an earlier decision"):
        decide(app, edits={"first": shown})


class Order(Filing):
    items: int = 1

    @model_validator(mode="after")
    def _total(self):
        self.amount = 10 * self.items
        return self


def test_the_terms_follow_a_field_that_is_derived_from_the_edit(office):
    gate = approval(**BY_AMOUNT | {"show": ["items", "amount"]}, editable="items", approve=END)
    app = office(flow("START sign", state=Order, sign=gate))
    run = decide(app, actor="jo", edits={"items": 900})
    assert (terms(run), run.gates[0].shows["amount"]) == (("senior", 2, []), 9000)
    decide(app, actor="sam")
    assert finished(decide(app, actor="sue")).amount == 9000


def test_a_workflow_whose_edge_chooses_between_roles_is_warned_of_edits(caplog):
    def by_edge(**options):
        gates = {r: approval(show="amount", role=r, approve=END, **options) for r in ("a", "b")}
        flow((START, lambda state: "a", ["a", "b"]), **gates)
        return "does not run again after an edit" in caplog.text

    assert (by_edge(editable=()), by_edge()) == (False, True)
