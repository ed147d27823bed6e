"""A case that sleeps, waits for a passport, has a maker and a checker, and can be undone."""

from datetime import timedelta

from langgraph.graph import END
from pydantic import BaseModel, Field

from paraph import Workflow
from paraph.hooks import VisibilityHooks
from paraph.nodes import approval, ask, effect, sleep, undo, wait_for
from tests.support.graphs import graph

DAY = timedelta(days=1)
PDF = b"%PDF-1.7 a passport"
BANK = {"down": False, "closed": 0}


class Passport(BaseModel):
    number: str = Field(min_length=2)
    holder: str = ""


class Customer(BaseModel):
    name: str = "Ada"
    passport: Passport | None = None
    scans: list[str] = []
    source: str | None = None
    account: str | None = None


class Discreet(VisibilityHooks):
    def hidden_fields(self):
        return {"passport": None, "source": None}


def close_account(customer, key):
    if BANK["down"]:
        raise ConnectionError("the bank hung up")
    BANK["closed"] += 1
    return {"account": "closed"}


def nothing(customer, key=None):
    return None


def named(name, *edges, hooks=(), **nodes):
    return Workflow(name, graph(*edges, state=Customer, **nodes), hooks=hooks)


def awaits_passport(**terms):
    return wait_for("passport", into="passport", attachments_into="scans", role="legal", **terms)


def opens_account(**terms):
    def send(customer, key):
        return {"account": "A-1"}

    return effect(send, after=None, undo=close_account, **terms)


ALL = [
    named(
        "onboarding",
        *("START cool_off", "remind wait"),
        cool_off=sleep(2 * DAY, then="wait"),
        wait=awaits_passport(then="maker", timeout=10 * DAY, on_timeout="remind"),
        remind=nothing,
        maker=approval(
            show="passport", approve="checker", due=3 * DAY, on_due="lapse", remind_before=DAY
        ),
        checker=approval(show=["passport", "scans"], approve=END, distinct_from="maker"),
        lapse=nothing,
    ),
    named(
        "pair",
        "START maker",
        maker=approval(show="name", approve="checker", title="Make"),
        checker=approval(show="name", approve=END, distinct_from="maker", title="Check"),
    ),
    named(
        "funds",
        "START source",
        source=ask("Where from?", into="source", then=END, due=DAY, on_due="lapse"),
        lapse=nothing,
    ),
    named(
        "account",
        *("START card", "card open", "open welcome", "welcome sign", "bonus last"),
        card=effect(nothing, after=None, undo=nothing),
        open=opens_account(),
        welcome=effect(nothing, after=None),
        sign=approval(show="name", approve="bonus", reject="back"),
        bonus=effect(nothing, after="sign", undo=nothing),
        back=undo(only="open", then=END),
        last=approval(show="name", approve=END),
    ),
    named(
        "discreet",
        *("START wait", "open source"),
        hooks=[Discreet()],
        wait=awaits_passport(then="open"),
        open=opens_account(role="legal"),
        source=ask("Where from?", into="source", then="sign"),
        sign=approval(show="name", approve=END),
    ),
]
