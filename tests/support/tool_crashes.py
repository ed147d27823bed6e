"""Kill a real process at one named point of an agent's run, recover, replay, and try a what-if.

The tests try a seeded sample of the cases, and benchmarks/agents.py tries them all.
"""

import os
import signal
import tempfile
from collections import Counter
from typing import NamedTuple
from unittest import mock
from uuid import uuid4

import psycopg
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool

from paraph import Paraph
from paraph.nodes import current
from paraph.runs import failpoints
from paraph.tools import effect_tool, recorded_tool
from tests.agents.kit import agent, flow, start
from tests.support import outside
from tests.support.processes import Child, signal_at


@tool
def send(what: str) -> str:
    """Send."""
    outside.record("tool", [what, current().key])
    return f"sent {what}"


def _look_up(call, key):
    return [call.what, key] in outside.seen("tool") and f"sent {call.what}"


KINDS = {
    "undeclared": lambda: send,
    "middleware": lambda: send,
    "recorded": lambda: recorded_tool(send),
    "approved": lambda: effect_tool(send),
    "idempotent": lambda: effect_tool(send, approval=False, idempotent=True),
    "checked": lambda: effect_tool(send, approval=False, check=_look_up),
}
PLACES = ("top", "subgraph", "invoke", "ainvoke")
ENDING = "tool:sent a | tool:sent b"


class Case(NamedTuple):
    place: str
    kind: str
    point: str
    occurrence: int


def workflow(place, kind):
    asking = [HumanInTheLoopMiddleware({"send": True})] * (kind == "middleware")
    calls = [("send", {"what": "a"}), ("send", {"what": "b"})]
    return flow(agent([KINDS[kind]()], calls, middleware=asking), place)


def to_the_end(app, run):
    """A person who is asked about a doubt looks at the receiver."""
    while run.status == "waiting":
        gate, action, answer = run.gates[0], "approve", None
        if gate.kind == "unknown_outcome":
            sent = [what for what, key in outside.seen("tool") if key == gate.shows["key"]]
            action, answer = ("confirm", f"sent {sent[0]}") if sent else ("retry", None)
        app.decide(gate.id, action, actor="officer", answer=answer)
        run = app.resume(run.thread_id)
    return run


def play(place, kind, tenant):
    with Paraph([workflow(place, kind)], tenant=tenant) as app:
        run = to_the_end(app, start(app))
        return run.status == "done" and run.output["messages"][-1].text.endswith(ENDING)


def cases(place, kind):
    """Every time that an undisturbed run reaches every point."""
    reached = Counter()
    failpoints.hooks.append(lambda point, node: reached.update([point]))
    try:
        assert play(place, kind, uuid4().hex)
    finally:
        failpoints.hooks.pop()
    return [Case(place, kind, at, n + 1) for at in sorted(reached) for n in range(reached[at])]


class Outcome(NamedTuple):
    killed: bool
    lost: bool
    repeated: bool
    """A tool acted twice, or a read was made again after its result had been stored."""
    paid_again: bool
    """A call to the model was sent again after its reply had been stored."""
    replay_differs: bool


def survive(case, url):
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, PARAPH_HOME=home):
        return _survive(case, url, uuid4().hex)


def _survive(case, url, tenant):
    with Child() as child:
        child.call(signal_at, signal.SIGKILL, case.point, None, case.occurrence)
        killed = child.is_killed_in(play, case.place, case.kind, tenant)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            "update paraph.runs set lease_expires = '-infinity' where tenant = %s", [tenant]
        )
        stored = "select kind from paraph.ledger where tenant = %s and status = 'done'"
        finished = Counter(kind for (kind,) in connection.execute(stored, [tenant]))
    acted, paid = len(outside.seen("tool")), len(outside.seen("model"))
    lost = not play(case.place, case.kind, tenant)
    with Paraph([workflow(case.place, case.kind)], tenant=tenant) as app:
        differs = not (app.replay("t").identical and app.audit.verify("t").ok)
        paid_again = len(outside.seen("model")) - paid != 2 - finished["model"]
        read_again = len(outside.seen("tool")) - acted != 2 - finished["tool"]
        lost |= to_the_end(app, app.fork("t", actor="analyst")).status != "done"
    calls = [*map(tuple, outside.seen("tool"))]
    applied = Counter(what for what, _ in (set(calls) if case.kind == "idempotent" else calls))
    repeated = read_again if case.kind == "recorded" else max(applied.values()) > 1
    return Outcome(killed, lost or sorted(applied) != ["a", "b"], repeated, paid_again, differs)
