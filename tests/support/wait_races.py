"""Race a signal, a decision or a cancel against a time, in two real processes.

One process acts at about the moment at which the time comes, and the other drives the run at about
that moment too. The tests try a few races of each kind, and benchmarks/waits.py tries many.
"""

import random
import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import cache
from typing import NamedTuple
from uuid import uuid4

from langgraph.graph import END
from pydantic import BaseModel

from paraph import Conflict, Paraph, Workflow
from paraph.nodes import approval, current, effect, sleep, wait_for
from tests.support import outside
from tests.support.graphs import graph
from tests.support.processes import Child

KINDS = ("signal", "decision", "cancel")
_SOON = timedelta(seconds=0.25)
# The range of the rival's start, in seconds after the time. A cancel races the run to its end.
_AROUND = {"signal": (-0.025, 0.015), "decision": (-0.025, 0.015), "cancel": (-0.01, 0.08)}


class Race(BaseModel):
    value: str = ""


def _telling(what):
    return lambda state, key: outside.record(current().thread_id, [what, time.time()])


def _workflow(kind):
    if kind == "cancel":
        act = effect(_telling("time"), after=None, undo=_telling("undone"))
        return Workflow(kind, graph("START first", state=Race, first=sleep(_SOON, then="a"), a=act))
    first = {
        "signal": wait_for("go", into="value", then="won", timeout=_SOON, on_timeout="lost"),
        "decision": approval(show="value", approve="won", reject=END, due=_SOON, on_due="lost"),
    }[kind]
    won, lost = (effect(_telling(what), after=None) for what in (kind, "time"))
    return Workflow(kind, graph("START first", state=Race, first=first, won=won, lost=lost))


@cache
def _app():
    """Each racing process keeps one, so that a race does not wait for a connection."""
    return Paraph([*map(_workflow, KINDS)])


def _at(moment):
    time.sleep(max(moment - time.time(), 0))


def _act(kind, thread, gate, moment, undo):
    """Return when the call returned, or None if it was told that it came too late."""
    _at(moment)
    try:
        if kind == "signal":
            _app().signal(thread, "go", "sent", actor="portal")
        elif kind == "decision":
            _app().decide(gate, "approve", actor="ann")
        else:
            _app().cancel(thread, actor="mo", undo=undo, detach=True)
    except Conflict:
        return None
    return time.time()


def _drive(thread, moment):
    _at(moment)
    _app().resume(thread)


def _start(kind, thread):
    run = _app().start(kind, {}, thread_id=thread)
    due = run.gates[0].due_at if run.gates else run.waits and run.waits[0].until
    # On a busy machine the time may have come already.
    return run.gates and run.gates[0].id, due.timestamp() if due else time.time()


def _end(thread):
    while (run := _app().resume(thread)).status == "waiting":
        time.sleep(0.01)
    return run.status, _app().audit.verify(thread).ok


class Result(NamedTuple):
    winner: str
    fault: str | None


@contextmanager
def racing(seed):
    """Yield a function that runs one race of a kind."""
    dice = random.Random(seed)
    with ExitStack() as stack:
        rival, driver = (stack.enter_context(Child()) for _ in range(2))
        rival.call(_start, "signal", uuid4().hex)

        def race(kind):
            thread, undo = uuid4().hex, dice.random() < 0.5
            gate, due = driver.call(_start, kind, thread)
            rival.begin(_act, kind, thread, gate, due + dice.uniform(*_AROUND[kind]), undo)
            driver.call(_drive, thread, due + dice.uniform(0, 0.01))
            accepted_at = rival.result()
            status, verifies = driver.call(_end, thread)
            world = outside.seen(thread)
            fault = _fault(kind, accepted_at, status, world, undo) if verifies else "its record"
            return Result(kind if accepted_at else "time", fault and f"{thread}: {fault}")

        yield race


def _fault(kind, accepted_at, status, world, undo):
    """Whoever was not told that they had lost must have won, and nothing else may have happened."""
    happened = [what for what, _ in world]
    if kind != "cancel" or not accepted_at:
        allowed = [("done", [kind if accepted_at else "time"])]
    else:  # The effect may have begun before the cancel. It is then undone, if that was asked for.
        allowed = [("cancelled", []), ("cancelled", ["time", "undone"] if undo else ["time"])]
        if any(what == "time" and at > accepted_at for what, at in world):
            return "the effect began after the cancel had returned"
    return None if (status, happened) in allowed else f"it is {status}, after {happened}"
