"""Sync code never leaves a run waiting for ever."""

import asyncio
import threading

import pytest
from langgraph.graph import START
from langgraph.types import Send

from paraph import Workflow
from paraph.engine import node_threads
from paraph.nodes import effect, recorded
from tests.support.graphs import finished, flow, graph, start


def nothing(*_):
    return None


@pytest.mark.parametrize("waits_for", ["read", "graph", "run"])
def test_nodes_that_hold_every_thread_can_still_be_served(open_app, monkeypatch, waits_for):
    monkeypatch.setattr(node_threads, "_MOST_THREADS", 2)
    all_held, inner = threading.Barrier(2), graph("START a", a=nothing)
    calls = {
        "read": recorded(recorded(nothing)),
        "graph": lambda: inner.compile().invoke({}),
        "run": lambda: finished(app.start("inner", {})),
    }

    def node(state):
        all_held.wait()
        calls[waits_for]()

    fan_out = (START, lambda state: [Send("node", state)] * 4, ["node"])
    outer = flow(fan_out, node=node)
    app = open_app(outer, Workflow("inner", inner))
    finished(start(app))


def exhausted(*_):
    return next(iter([]))


@pytest.mark.parametrize(
    "node", [effect(exhausted, after=None, idempotent=True), lambda state: recorded(exhausted)()]
)
def test_stop_iteration_fails_the_node(open_app, node):
    assert "StopIteration" in start(open_app(flow("START node", node=node))).error


def test_an_idle_process_has_no_task_to_complain_of_at_exit(open_app):
    app = open_app(flow("START node", node=nothing))
    finished(start(app))
    assert asyncio.all_tasks(app._engine.threads.loop.asyncio) == set()
