"""A verdict is about one value, and an edit changes only what the person changed."""

from decimal import Decimal
from typing import Any

import pytest
from langgraph.graph import END
from pydantic import BaseModel

from paraph.nodes import approval, ask, critic, generator
from paraph.state import Draft
from tests.support.graphs import decide, finished, flow, start


class Offer(BaseModel):
    amount: Draft[int] = Draft()
    extras: list[Draft[int]] = []


def checked_then(**nodes):
    return flow(
        "START write",
        "write check",
        *["tamper sign"] * ("tamper" in nodes),
        state=Offer,
        write=generator(lambda state, draft: 50_000, reads=(), into="amount"),
        check=critic(
            lambda state, value: None, reads=(), of="amount", revise="write", then=next(iter(nodes))
        ),
        **nodes,
    )


@pytest.mark.parametrize(
    "edit", [900_000, {"value": 900_000, "status": "agreed"}, Draft(value=900_000, status="agreed")]
)
def test_an_edited_draft_no_longer_says_that_the_critic_agreed(open_app, edit):
    app = open_app(checked_then(sign=approval(show="amount", approve=END, quorum=2)))
    assert start(app).gates[0].shows["amount"]["status"] == "agreed"
    (gate,) = decide(app, edits={"amount": edit}).gates
    assert gate.shows["amount"]["status"] == "edited"
    draft = finished(decide(app, actor="bob")).amount
    assert (draft.value, draft.status, draft.round) == (900_000, "edited", 1)
    assert app.replay("t").outcome == "identical"


def test_sending_the_same_value_back_is_no_edit(open_app):
    app = open_app(checked_then(sign=approval(show="amount", approve=END)))
    start(app)
    run = decide(app, edits={"amount": 50_000})
    assert (finished(run).amount.status, run.decisions[0].edits) == ("agreed", {})


def test_drafts_inside_a_field_keep_true_verdicts(open_app):
    app = open_app(flow("START sign", state=Offer, sign=approval(show="extras", approve=END)))
    given = [{"value": 1, "status": "agreed"}, {"value": 2, "status": "disputed"}]
    start(app, extras=[*given, {"value": 3, "status": "agreed"}])
    forged = [{"value": value, "status": "agreed"} for value in (1, 2, 30, 4)]
    extras = finished(decide(app, edits={"extras": forged})).extras
    assert [each.status for each in extras] == ["agreed", "disputed", "edited", "edited"]


def test_an_answer_cannot_bring_its_own_verdict(open_app):
    app = open_app(checked_then(sign=ask("Which?", into="amount", then=END)))
    start(app)
    run = decide(app, "answer", answer={"value": 7, "status": "agreed"})
    assert finished(run).amount.status == "edited"


def test_a_node_that_changes_an_agreed_value_does_not_inherit_the_verdict(open_app):
    def tamper(state):
        return {"amount": state.amount.model_copy(update={"value": 900_000})}

    app = open_app(checked_then(tamper=tamper, sign=approval(show="amount", approve=END)))
    assert start(app).gates[0].shows["amount"]["status"] == "drafted"


class Buy(BaseModel):
    shares: int


class Sell(BaseModel):
    shares: int


class Book(BaseModel):
    order: Buy | Sell | None = None
    orders: list[Buy | Sell] = []
    loose: Any = None


@pytest.mark.parametrize(
    ("field", "shown", "edit", "meant"),
    [
        ("order", Sell(shares=1), {"shares": 2}, Sell(shares=2)),
        ("order", Sell(shares=1), {"shares": 1}, Sell(shares=1)),
        ("order", Sell(shares=1), Buy(shares=1), Buy(shares=1)),
        ("orders", [Buy(shares=1), Sell(shares=2)], [{"shares": 2}], [Sell(shares=2)]),
        ("orders", [Sell(shares=1)], [{"shares": 3}], [Sell(shares=3)]),
        ("loose", {"a": Decimal(1), "b": 1}, {"a": "1", "b": 2}, {"a": Decimal(1), "b": 2}),
    ],
)
def test_an_edit_in_json_keeps_the_types_that_were_shown(open_app, field, shown, edit, meant):
    app = open_app(flow("START sign", state=Book, sign=approval(show=field, approve=END)))
    start(app, **{field: shown})
    assert getattr(finished(decide(app, edits={field: edit})), field) == meant


def agreed(*values):
    return [Draft(value=value, status="agreed", round=1) for value in values]


def test_a_draft_cannot_borrow_the_verdict_on_its_neighbours_value(open_app):
    app = open_app(flow("START sign", state=Offer, sign=approval(show="extras", approve=END)))
    start(app, extras=agreed(50_000, 5))
    extras = finished(decide(app, edits={"extras": agreed(50_000, 50_000)})).extras
    assert [each.status for each in extras] == ["agreed", "edited"]


def test_a_node_loses_the_verdict_on_a_draft_in_a_list_but_not_on_one_that_it_picks(open_app):
    def node(state):
        return {"amount": state.extras[0], "extras": agreed(1, 900_000)}

    app = open_app(flow("START node", state=Offer, node=node))
    state = finished(start(app, amount=agreed(7)[0], extras=agreed(1, 2)))
    assert [each.status for each in (state.amount, *state.extras)] == ["agreed"] * 2 + ["drafted"]
