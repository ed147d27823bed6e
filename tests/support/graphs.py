"""Small workflows, and the moves that tests make on them."""

import operator
from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel

from paraph import Workflow
from paraph.nodes import approval, effect
from tests.support import outside


class Filing(BaseModel):
    report: str = "Q3"
    amount: int = 0
    receipt: str | None = None
    notes: Annotated[list[str], operator.add] = []


def send(state, key):
    outside.record("sent", state.report)
    outside.record("key", key)
    return {"receipt": f"for {state.report}"}


def graph(*edges, state=Filing, **nodes):
    """An edge is "a b", or a node and its router. A node may come with add_node's options."""
    builder = StateGraph(state)
    for name, node in nodes.items():
        action, options = node if isinstance(node, tuple) else (node, {})
        builder.add_node(name, action, **options)
    for edge in edges:
        if isinstance(edge, str):
            builder.add_edge(*edge.replace("START", START).split())
        else:
            builder.add_conditional_edges(*edge)
    return builder


def flow(*edges, **nodes):
    return Workflow("flow", graph(*edges, **nodes))


def filing(sender=None, **gate):
    """Sign, then send."""
    return flow(
        "START sign",
        sign=approval(**{"show": "report", "approve": "send"} | gate),
        send=sender or effect(send, after="sign"),
    )


def start(app, **input):
    return app.start("flow", input, thread_id="t", actor="analyst")


def decide(app, action="approve", *, at=None, actor="ann", **options):
    """Decide at the thread's only open gate, or the only one of a node, and carry on."""
    (gate,) = [gate for gate in app.queue(thread_id="t") if at in (None, gate.node)]
    app.decide(gate.id, action, actor=actor, **options)
    return app.resume("t")


def open_at(run):
    assert run.status == "waiting", (run.status, run.error)
    return sorted(gate.node for gate in run.gates)


def finished(run):
    assert run.status == "done", (run.status, run.error, run.gates)
    return run.state
