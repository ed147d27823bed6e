"""Cases that wait, expire and are undone, and the checks that each must pass at its end."""

import operator
from datetime import timedelta
from typing import Annotated

from langgraph.graph import END
from pydantic import AwareDatetime, BaseModel, Field

from paraph import Workflow
from paraph.nodes import effect, wait_for
from paraph.state import SignOff
from tests.support import outside
from tests.support.graphs import graph

DAY = timedelta(days=1)


class Passport(BaseModel):
    number: str = Field(min_length=2)


class Case(BaseModel):
    name: str = "Ada"
    days: int = 2
    review_on: AwareDatetime | None = None
    passport: Passport | None = None
    scans: list[str] = []
    account: str | None = None
    signed: SignOff | None = None
    notes: Annotated[list[str], operator.add] = []


def case(*edges, version=1, **nodes):
    return Workflow("flow", graph(*edges, state=Case, **nodes), version=version)


def part(*edges, **nodes):
    return graph(*edges, state=Case, **nodes).compile()


def note(text):
    return lambda state: outside.record("ran", text) or {"notes": [text]}


def awaiting(version=1, **terms):
    """Waits ten days for a passport, and then goes to `got` or to `late`."""
    usual = {"into": "passport", "then": "got", "timeout": 10 * DAY, "on_timeout": "late"}
    wait = wait_for("passport", **usual | terms)
    return case("START wait", version=version, wait=wait, got=note("got"), late=note("late"))


def reminding(**terms):
    """As `awaiting`, but it waits again after each time-out."""
    terms = {"into": "passport", "timeout": 10 * DAY, "on_timeout": "remind"} | terms
    wait = wait_for("passport", then=END, **terms)
    return case("START wait", "remind wait", wait=wait, remind=note("remind"))


def acting(name, *, after=None, undo=True, **terms):
    """An effect that tells the outside of itself and of its undo, each with its key."""

    def send(state, key):
        outside.record("world", name)
        outside.record("keys", key)
        return {"account": f"{name}-{len(outside.seen('world'))}"}

    def reverse(state, key):
        outside.record("world", f"undo {state.account}")
        outside.record("keys", key)

    return effect(send, after=after, undo=reverse if undo is True else undo or None, **terms)


def kinds(app, thread="t"):
    return [event.kind for event in app.events(thread)]


def sound(app, thread="t"):
    """The record verifies, and replays without doing anything outside."""
    world, verdict, replay = outside.seen("world"), app.audit.verify(), app.replay(thread)
    assert verdict.ok, verdict.problems
    assert replay.identical, replay
    assert outside.seen("world") == world
