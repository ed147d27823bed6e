"""Kill a real process at one named point of one workflow, recover, and count the effects.

The tests try a seeded sample of the cases, and benchmarks/crashes.py tries them all.
"""

import operator
import signal
from collections import Counter
from typing import Annotated, NamedTuple, get_args
from uuid import uuid4

import psycopg
from langgraph.graph import END, START
from langgraph.types import Send
from pydantic import BaseModel

from paraph import Paraph, Workflow
from paraph.nodes import approval, effect, transaction
from paraph.runs import failpoints
from tests.support import outside
from tests.support.graphs import graph
from tests.support.processes import Child, signal_at

# The points of waits, schedules and undos have their own trials.
SUBJECTS = ("run.", "node.", "commit.", "effect.", "release.", "decision.")
KINDS = ("transaction", "idempotent", "plain", "checked")
# What each shape must apply, once each.
SHAPES = {
    "linear": ["a0", "b0"],
    "parallel": ["a0", "b0"],
    "looping": ["a0", "a1"],
    "nested": ["a0", "a1"],
}


class Order(BaseModel):
    thread: str
    item: int = 0
    receipts: Annotated[list[str], operator.add] = []


class Case(NamedTuple):
    shape: str
    kind: str
    point: str
    occurrence: int


def acting(kind, name):
    def call(order, key):
        outside.record(order.thread, [f"{name}{order.item}", key])
        return {"receipts": [f"{name}{order.item}"]}

    def look_up(order, key):
        return key in dict(map(reversed, outside.seen(order.thread))) and {
            "receipts": [f"{name}{order.item}"]
        }

    def book(order, connection):
        connection.execute(
            "insert into booked values (%s, %s)", [order.thread, f"{name}{order.item}"]
        )
        return {"receipts": [f"{name}{order.item}"]}

    if kind == "transaction":
        return transaction(book, after="sign")
    check = look_up if kind == "checked" else None
    return effect(call, after="sign", idempotent=kind == "idempotent", check=check)


def workflow(shape, kind):
    def signed(*edges, then="a", **nodes):
        sign = approval(show=["thread", "item"], approve=then)
        return graph("START sign", *edges, state=Order, sign=sign, a=acting(kind, "a"), **nodes)

    if shape == "linear":
        builder = signed("a b", b=acting(kind, "b"))
    elif shape == "parallel":
        builder = signed(then=["a", "b"], b=acting(kind, "b"))
    elif shape == "looping":
        again = ("next", lambda order: "sign" if order.item < 2 else END, ["sign", END])
        builder = signed("a next", again, next=lambda order: {"item": order.item + 1})
    else:
        middle = graph("START inner", state=Order, inner=signed().compile()).compile()
        items = (
            START,
            lambda order: [Send("each", {"thread": order.thread, "item": n}) for n in (0, 1)],
            ["each"],
        )
        builder = graph(items, state=Order, each=middle)
    return Workflow(f"{shape}-{kind}", builder)


def play(shape, kind, thread):
    """What a caller does, and does again after a crash. The person looks at the receiver."""
    flow = workflow(shape, kind)
    with Paraph([flow]) as app:
        run = app.start(flow.name, {"thread": thread}, thread_id=thread, actor="analyst")
        while run.status == "waiting":
            gate, action, answer = run.gates[0], "approve", None
            if gate.kind == "unknown_outcome":
                sent = [what for what, key in outside.seen(thread) if key == gate.shows["key"]]
                action, answer = ("confirm", {"receipts": sent}) if sent else ("retry", None)
            app.decide(gate.id, action, actor="officer", answer=answer)
            run = app.resume(thread)
        return run.status, sorted(run.state.receipts)


def prepare(url):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("create table if not exists booked (thread text, what text)")


def points_reached(work, *arguments):
    """Every time that undisturbed work reaches every point, as the point and its occurrence."""
    reached = Counter()
    failpoints.hooks.append(lambda point, node: reached.update([point]))
    try:
        work(*arguments)
    finally:
        failpoints.hooks.pop()
    return [(point, n + 1) for point in sorted(reached) for n in range(reached[point])]


def kill_at(case, thread, url, work, *arguments):
    """Kill a child's work at the case's point, end the run's lease, and say if the child died."""
    with Child() as child:
        child.call(signal_at, signal.SIGKILL, case.point, None, case.occurrence)
        killed = child.is_killed_in(work, *arguments)
    with psycopg.connect(url, autocommit=True) as connection:
        lapse = "update paraph.runs set lease_expires = '-infinity' where thread_id = %s"
        connection.execute(lapse, [thread])
    return killed


def cases(shape, kind):
    found = [Case(shape, kind, *each) for each in points_reached(play, shape, kind, uuid4().hex)]
    reached = {case.point for case in found}
    assert reached == {it for it in get_args(failpoints.Point) if it.startswith(SUBJECTS)}
    return found


class Outcome(NamedTuple):
    killed: bool
    lost: bool
    repeated: bool


def survive(case, url):
    thread = uuid4().hex
    killed = kill_at(case, thread, url, play, case.shape, case.kind, thread)
    ended = play(case.shape, case.kind, thread)
    with psycopg.connect(url, autocommit=True) as connection:
        booked = connection.execute(
            "select what from booked where thread = %s", [thread]
        ).fetchall()
    calls = [tuple(call) for call in outside.seen(thread)]
    if case.kind == "idempotent":
        calls = set(calls)  # the receiver honours keys
    applied = Counter(what for what, *_ in (*booked, *calls))
    wanted = SHAPES[case.shape]
    lost = ended != ("done", wanted) or sorted(applied) != wanted
    return Outcome(killed, lost, repeated=max(applied.values(), default=0) > 1)
