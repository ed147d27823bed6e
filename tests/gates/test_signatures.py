"""An approval covers the types of what was shown, as well as its content."""

from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple, TypedDict

import pytest
from pydantic import BaseModel

from paraph import Workflow
from paraph.nodes import approval, effect
from tests.support import outside
from tests.support.graphs import decide, finished, graph, open_at, start


class Buy(BaseModel):
    shares: int


class Sell(BaseModel):
    shares: int


class Credit(NamedTuple):
    amount: int


class Debit(NamedTuple):
    amount: int


class Payer(StrEnum):
    US = "us"


class Payee(StrEnum):
    US = "us"


class Trade(TypedDict):
    order: Any


def trading(replace):
    built = graph(
        "START sign",
        "change send",
        state=Trade,
        sign=approval(show="order", approve="change"),
        change=lambda state: {"order": replace},
        send=effect(lambda state, key: outside.record("sent", repr(state["order"])), after="sign"),
    )
    return Workflow("flow", built, types=[Buy, Sell, Credit, Debit, Payer, Payee])


@pytest.mark.parametrize(
    ("signed", "swapped"),
    [
        (Buy(shares=1), Sell(shares=1)),
        ({"legs": [Buy(shares=1)]}, {"legs": [Sell(shares=1)]}),
        (Buy(shares=1), {"shares": 1}),
        (Credit(5), Debit(5)),
        (Payer.US, Payee.US),
        (date(2030, 1, 2), "2030-01-02"),
        ({1: "a"}, {"1": "a"}),
    ],
    ids=repr,
)
def test_another_type_with_the_same_content_needs_a_fresh_approval(open_app, signed, swapped):
    app = open_app(trading(swapped))
    start(app, order=signed)
    run = decide(app)
    assert (open_at(run), outside.seen("sent")) == (["sign"], [])
    assert repr(run.state["order"]) == repr(swapped)
    finished(decide(app))
    assert outside.seen("sent") == [repr(swapped)]


@pytest.mark.parametrize("keys", [("a", "b"), (1, 2)])
def test_the_order_of_a_dicts_keys_is_not_signed(open_app, keys):
    app = open_app(trading(dict.fromkeys(reversed(keys), 0)))
    start(app, order=dict.fromkeys(keys, 0))
    finished(decide(app))
    assert len(outside.seen("sent")) == 1
