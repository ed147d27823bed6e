import asyncio
import time
from itertools import pairwise

import pytest
from langgraph.types import RetryPolicy

from tests.support import outside
from tests.support.graphs import finished, flow, start

POLICY = RetryPolicy(initial_interval=0.05, max_attempts=3, jitter=False)


def failing(times):
    def node(state):
        outside.record("tried", time.monotonic())
        if len(outside.seen("tried")) <= times:
            raise ConnectionError("no answer")

    return flow("START a", a=(node, {"retry_policy": POLICY}))


def hangs_once(state):
    outside.record("tried")
    if first := len(outside.seen("tried")) == 1:
        time.sleep(1)
    return {"receipt": "late" if first else "in time"}


async def hangs_once_async(state):
    return await asyncio.to_thread(hangs_once, state)


def test_a_node_is_retried_after_growing_pauses(open_app):
    assert finished(start(open_app(failing(2))))
    first, second = (later - earlier for earlier, later in pairwise(outside.seen("tried")))
    assert first >= 0.05 and second >= 0.1


def test_a_run_fails_when_its_attempts_are_spent_and_resume_grants_more(open_app):
    app = open_app(failing(4))
    assert "no answer" in start(app).error and len(outside.seen("tried")) == 3
    assert finished(app.resume("t"))


@pytest.mark.parametrize("node", [hangs_once, hangs_once_async])
def test_a_time_out_is_retried_and_the_late_result_is_dropped(open_app, node):
    app = open_app(flow("START a", a=(node, {"timeout": 0.3, "retry_policy": POLICY})))
    assert finished(start(app)).receipt == "in time"


def test_a_time_out_without_a_policy_fails_the_run_naming_the_node(open_app):
    run = start(open_app(flow("START lookup", lookup=(hangs_once, {"timeout": 0.1}))))
    assert run.status == "failed" and "lookup" in run.error
