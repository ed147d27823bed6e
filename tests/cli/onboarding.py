"""Workflows that wait, for the tests of the command and the API. A subprocess can import them."""

from datetime import timedelta
from enum import StrEnum

from langgraph.graph import END
from pydantic import BaseModel, model_validator

from paraph import Workflow
from paraph.hooks.visibility import VisibilityHooks
from paraph.nodes import approval, ask, effect, sleep, wait_for
from tests.support import outside
from tests.support.graphs import graph

DAY = timedelta(days=1)


class Passport(BaseModel):
    holder: str


class Tier(StrEnum):
    FIRST = "1"
    SECOND = "2"


class Case(BaseModel):
    customer: str = "Zoë"
    passport: Passport | None = None
    scans: list[str] = []
    note: str | None = None
    count: int = 0
    tier: Tier | None = None
    stubborn: bool = False

    @model_validator(mode="after")
    def _is_the_customers(self):
        if self.passport and self.passport.holder != self.customer:
            raise ValueError(f"the passport is not that of {self.customer}")
        return self


class Hide(VisibilityHooks):
    def __init__(self, *fields):
        self._fields = fields

    def hidden_fields(self):
        return dict.fromkeys(self._fields, "hidden")


def open_account(case, key):
    outside.record("act", "open")


def close_account(case, key):
    outside.record("act", "close")
    if case.stubborn:
        raise TimeoutError("the bank did not answer")


def welcome(case, key):
    outside.record("act", "welcome")


def break_down(case):
    outside.record("act", "break down")
    raise ValueError("the registry is away")


def workflow(name, *edges, hides=(), **nodes):
    hooks = [Hide(*hides)] if hides else []
    return Workflow(name, graph(*edges, state=Case, **nodes), hooks=hooks)


def onboarding(name="onboarding", hides=()):
    """Wait for a passport, have two people check it, open an account, and wait for a review."""
    return workflow(
        name,
        "START wait",
        "open welcome",
        "welcome review",
        hides=hides,
        wait=wait_for(
            "passport",
            into="passport",
            attachments_into="scans",
            role="dms",
            then="maker",
            timeout=10 * DAY,
            on_timeout=END,
        ),
        maker=approval(show="passport", approve="checker", due=3 * DAY, on_due=END),
        checker=approval(
            show="passport", approve="open", distinct_from="maker", due=3 * DAY, on_due=END
        ),
        open=effect(open_account, after="checker", undo=close_account, unsigned="stubborn"),
        welcome=effect(welcome, after="checker"),
        review=wait_for("review", then=END),
    )


def question(name="question", hides=()):
    asks = ask("Why?", into="note", attachments_into="scans", then=END)
    return workflow(name, "START ask", hides=hides, ask=asks)


WORKFLOWS = [
    onboarding(),
    question(),
    workflow(
        "fields",
        "START cool",
        cool=sleep(2 * DAY, then="note"),
        note=wait_for("note", into="note", then="count"),
        count=wait_for("count", into="count", then="tier"),
        tier=wait_for("tier", into="tier", then=END),
    ),
    workflow(
        "chasing",
        "START wait",
        wait=wait_for("note", into="note", role="dms", then=END, timeout=DAY, on_timeout="pause"),
        pause=sleep(DAY, then="wait"),
    ),
    workflow("broken", "START look", "look wait", look=break_down, wait=wait_for("go", then=END)),
]


def to_checker(app, thread_id="t", name="onboarding", **given):
    """Start a case as sam, send its passport, and have rita approve it as the maker."""
    app.start(name, given, thread_id=thread_id, actor="sam")
    app.signal(thread_id, "passport", {"holder": "Zoë"}, actor="script")
    app.decide(app.resume(thread_id).gates[0].id, "approve", actor="rita")
    return app.resume(thread_id).gates[0]


def opened(app, thread_id="t", name="onboarding", **given):
    """As `to_checker`, and then have raj approve, so that the account is open."""
    app.decide(to_checker(app, thread_id, name, **given).id, "approve", actor="raj")
    return app.resume(thread_id)
