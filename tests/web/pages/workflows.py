"""Workflows with each kind of gate, and one that calls a model and fails."""

from datetime import date
from decimal import Decimal
from typing import Literal

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel, Field, PositiveInt

from paraph import Workflow
from paraph.nodes import approval, ask, effect, generator
from paraph.state import Draft
from paraph.testing.models import ScriptedModel

HOSTILE = (
    "</textarea></pre><img src=x onerror=\"document.title='ran'\"><script>alert(1)</script>{{7*7}}"
)
OUTSIDE = {"down": True, "payments": 0}


class Item(BaseModel):
    name: str
    count: PositiveInt = Field(description="Whole boxes")


class Terms(BaseModel):
    price: Decimal
    currency: Literal["EUR", "USD"]
    due: date
    urgent: bool = False
    note: str | None = None


class Order(BaseModel):
    terms: Terms
    items: list[Item]
    carrier: Item | None = None


ORDER = {
    "terms": {"price": "1200.10", "currency": "EUR", "due": "2027-01-31", "note": "Two\r\nlines"},
    "items": [{"name": "Paper", "count": 4}, {"name": "Ink", "count": 2}],
}


class Payment(BaseModel):
    amount: int
    receipt: str | None = None


class Memo(BaseModel):
    topic: str
    text: Draft[str] = Draft()


def pay(payment, key):
    OUTSIDE["payments"] += 1
    raise ConnectionError("the bank hung up")


def file_memo(memo):
    if OUTSIDE["down"]:
        raise RuntimeError(f"the archive is down {HOSTILE}")
    return {}


def chain(name, state, **nodes):
    graph = StateGraph(state)
    for node, action in nodes.items():
        graph.add_node(node, action)
    graph.add_edge(START, next(iter(nodes)))
    if name == "memo":
        graph.add_edge("write", "file")
    return Workflow(name, graph)


ALL = [
    chain(
        "order",
        Order,
        sign=approval(show=["terms", "items"], quorum=2, approve="place", title="Order 17"),
        place=effect(lambda order, key: None, after="sign", idempotent=True),
    ),
    chain("shipping", Order, carrier=ask("Who carries it?", into="carrier", then=END)),
    chain("payment", Payment, pay=effect(pay, after=None)),
    chain(
        "memo",
        Memo,
        write=generator(
            ScriptedModel({"value": HOSTILE}), reads="topic", into="text", prompt="Write a memo."
        ),
        file=file_memo,
    ),
]
