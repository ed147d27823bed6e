"""Kill a real process at one named point of a timer, a signal, an expiry or an undo, and recover.

The tests try a seeded sample of the cases, and benchmarks/waits.py tries them all.
"""

from datetime import timedelta
from typing import NamedTuple
from uuid import uuid4

import psycopg
from langgraph.graph import END
from langgraph.types import Command
from pydantic import BaseModel

from paraph import Paraph, Workflow
from paraph.nodes import NotSent, approval, current, effect, sleep, undo, wait_for
from tests.support import outside
from tests.support.crashes import Outcome, kill_at, points_reached
from tests.support.graphs import graph

DAY = timedelta(days=1)
# What the outside must have seen at the end, in this order, and the run's last status.
STORIES = {
    "timer": (["woke"], "done"),
    "signal": (["got first", "got second"], "done"),
    "time-out": (["late"], "done"),
    "expiry": (["late"], "done"),
    "later": (["woke"], "done"),
    "cancel": (["a", "b", "undo b", "undo a"], "cancelled"),
    "route": (["a", "b", "undo b", "undo a"], "done"),
}


class File(BaseModel):
    page: str = ""


class Case(NamedTuple):
    story: str
    point: str
    occurrence: int


def _telling(what):
    return lambda file, key: outside.record(current().thread_id, [what.format(file.page), key])


def _acting(what, **terms):
    return effect(_telling(what), after=None, **terms)


def _refused(file, key):
    raise NotSent("refused")


def _workflow(story):
    def made(*edges, **nodes):
        return Workflow(story, graph("START first", *edges, state=File, **nodes))

    if story == "timer":
        return made(first=sleep(DAY, then="woke"), woke=_acting("woke"))
    if story == "later":
        return made(first=_acting("woke"))
    if story == "signal":  # The second signal comes early.
        first, second = (wait_for("page", into="page", then=name) for name in "ab")
        return made(
            "a second", first=first, a=_acting("got {}"), second=second, b=_acting("got {}")
        )
    if story == "time-out":
        first = wait_for("page", then=END, timeout=DAY, on_timeout="late")
        return made(first=first, late=_acting("late"))
    if story == "expiry":
        first = approval(show="page", approve=END, due=DAY, on_due="late")
        return made(first=first, late=_acting("late"))
    a, b = (_acting(name, undo=_telling(f"undo {name}")) for name in "ab")
    if story == "cancel":
        return made("first b", "b wait", first=a, b=b, wait=wait_for("never"))
    handled = {"error_handler": lambda _: Command(goto="back"), "destinations": ("back",)}
    return made(
        "first b", "b c", first=a, b=b, c=(effect(_refused, after=None), handled), back=undo()
    )


def _move_clock(url, days):
    """`Database.advance` counts in its own process, and here a killed child has moved the clock."""
    with psycopg.connect(url) as connection:
        ((ahead,),) = connection.execute(
            "select extract(epoch from paraph.now() - clock_timestamp())"
        )
        connection.execute(
            "create or replace function paraph.now() returns timestamptz language sql volatile as "
            f"'select clock_timestamp() + make_interval(secs => {ahead + days * 86400})'"
        )


def play(story, thread, url):
    """What callers do, and do again after a crash. The person looks at the receiver."""
    with Paraph([_workflow(story)]) as app:
        if story == "later":
            with psycopg.connect(url) as connection:
                ((at,),) = connection.execute("select paraph.now() + interval '1 day'")
            app.submit(story, {}, thread_id=thread, at=at)
        run = app.start(story, {}, thread_id=thread)
        while run.status == "waiting":
            if run.gates and (gate := run.gates[0]).kind == "unknown_outcome":
                arrived = any(key == gate.shows["key"] for _, key in outside.seen(thread))
                app.decide(gate.id, "confirm" if arrived else "retry", actor="officer")
            elif story == "signal":
                for page in ("first", "second"):
                    app.signal(thread, "page", page, key=page, actor="portal")
            elif story == "cancel":
                app.cancel(thread, actor="officer", undo=True)
            else:
                _move_clock(url, 2)
            run = app.resume(thread)
        return run.status, app.audit.verify(thread).ok and app.replay(thread).identical


def cases(story, url):
    return [Case(story, *each) for each in points_reached(play, story, uuid4().hex, url)]


def survive(case, url):
    thread = uuid4().hex
    killed = kill_at(case, thread, url, play, case.story, thread, url)
    status, is_sound = play(case.story, thread, url)
    happened = [what for what, _ in outside.seen(thread)]
    lost = not is_sound or (list(dict.fromkeys(happened)), status) != STORIES[case.story]
    return Outcome(killed, lost, repeated=len(set(happened)) < len(happened))
