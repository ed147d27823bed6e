"""However a node ends, its run fails with a reason, and is not queued again for ever."""

import asyncio
from dataclasses import dataclass
from typing import Annotated, TypedDict

import pytest
from langgraph.errors import GraphDrained
from langgraph.graph import END
from langgraph.types import RetryPolicy
from pydantic import BaseModel, model_validator

from paraph.nodes import effect
from tests.support import outside
from tests.support.graphs import flow, start
from tests.support.processes import wait_until


async def cancels_itself(*_):
    outside.record("ran")
    asyncio.get_running_loop().call_later(0.01, asyncio.current_task().cancel)
    await asyncio.sleep(5)


async def cancels_everything(*_):
    outside.record("ran")
    for task in asyncio.all_tasks():
        task.cancel()
    await asyncio.sleep(5)


def raising(error, *, sync):
    def node(*_):
        outside.record("ran")
        raise error

    async def async_node(*_):
        node()

    return node if sync else async_node


@dataclass
class Unhashable(Exception):
    code: int


class Unprintable(Exception):
    def __str__(self):
        raise ValueError


FAULTS = {
    "cancelled from inside": cancels_itself,
    "raised GeneratorExit": raising(GeneratorExit(), sync=True),
    "GeneratorExit": raising(GeneratorExit(), sync=False),
    "SystemExit": raising(SystemExit(), sync=True),
    "GraphDrained": raising(GraphDrained(), sync=False),
    "Unhashable": raising(Unhashable(1), sync=False),
    "Unprintable": raising(Unprintable(), sync=True),
}
PLACES = {
    "alone": lambda fault: flow("START node", node=fault),
    "beside another": lambda fault: flow("START node", "START b", node=fault, b=lambda s: None),
    "edge": lambda fault: flow("START node", ("node", fault, [END]), node=lambda s: None),
    "effect": lambda fault: flow("START node", node=effect(fault, after=None, idempotent=True)),
}


def ending(app):
    app.submit("flow", {}, thread_id="t")
    with app.worker():
        wait_until(lambda: app.get("t").error or len(outside.seen("ran")) > 1)
    run = app.get("t")
    assert (run.status, len(outside.seen("ran"))) == ("failed", 1)
    return run.error


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("reason", FAULTS)
def test_the_run_fails_once_and_says_why(open_app, place, reason):
    assert reason in ending(open_app(PLACES[place](FAULTS[reason])))


def test_a_node_that_cancels_every_task_fails_its_run(open_app):
    assert "cancelled the task" in ending(open_app(PLACES["alone"](cancels_everything)))


def test_an_exit_from_a_retry_policy_fails_the_run(open_app):
    def exits(error):
        raise GeneratorExit

    node = raising(ValueError(), sync=True), {"retry_policy": RetryPolicy(retry_on=exits)}
    assert "GeneratorExit" in ending(open_app(flow("START node", node=node)))


@pytest.mark.parametrize("error", [GeneratorExit, asyncio.CancelledError, SystemExit])
def test_an_exit_from_a_reducer_fails_the_run_and_leaves_it_readable(open_app, error):
    def reducer(old, new):
        if old and new:
            raise error
        return old + new

    class State(TypedDict):
        log: Annotated[list, reducer]

    nodes = dict.fromkeys("ab", lambda state: {"log": [1]})
    run = start(open_app(flow("START a", "START b", state=State, **nodes)))
    assert (run.status, error.__name__ in run.error) == ("failed", True)


def test_any_error_from_a_validator_at_a_merge_fails_the_run(open_app):
    class State(BaseModel):
        a: int = 0
        b: int = 0

        @model_validator(mode="after")
        def _ratio(self):
            assert 1 / (2 - self.a - self.b)
            return self

    nodes = {"a": lambda state: {"a": 1}, "b": lambda state: {"b": 1}}
    run = start(open_app(flow("START a", "START b", state=State, **nodes)))
    assert (run.status, "a validator failed: ZeroDivisionError" in run.error) == ("failed", True)
