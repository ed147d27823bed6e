"""The state that every random graph works on, and the policy of its gates."""

import operator
from typing import Annotated, Any

from pydantic import BaseModel, Field

from paraph.state import Draft, SignOff

MOST = 1_000_000
JUNIOR_LIMIT = 1000
MOST_SHARES = 6
"""The state allows more, but some gates' own checks do not."""


class Buy(BaseModel):
    shares: int


class Sell(BaseModel):
    """It has the same fields as `Buy`, so that JSON alone cannot tell the two apart."""

    shares: int


class Case(BaseModel):
    lane: str
    """The thread id, followed by a number for each Send that led here."""
    lap: str = ""
    """It grows whenever a route goes back, so no node meets the same lane and lap twice."""
    amount: int = Field(ge=0, le=MOST)
    order: Buy | Sell
    price: Draft[int] = Draft()
    signed: SignOff | None = None
    notes: Any = None
    paper: int = Field(0, ge=0)
    other_paper: int = Field(0, ge=0)
    """The values of the latest signals."""
    trail: Annotated[list[str], operator.add] = []
    """A mark from each node that has finished."""


class TrailOnly(BaseModel):
    """The output of a subgraph that runs beside others, whose plain fields would clash."""

    trail: Annotated[list[str], operator.add] = []


def mark(node, state):
    return f"{node} {state.lane} {state.lap}"


def content(state, fields=("amount", "order", "price")):
    """What a person would say that these fields hold."""
    return {field: meaning(field, getattr(state, field)) for field in fields}


def meaning(field, value):
    if field == "order":
        return f"{type(value).__name__} {value.shares}"
    return value.value if isinstance(value, Draft) else value


def role_for(amount):
    return "senior" if amount > JUNIOR_LIMIT else "junior"


def quorum_for(amount):
    return 2 if amount > JUNIOR_LIMIT else 1


def some_amount(dice):
    """It is as likely to be within a junior's limit as beyond it."""
    return dice.randrange(1, JUNIOR_LIMIT) + dice.choice([0, JUNIOR_LIMIT])
