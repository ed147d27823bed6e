"""A run that blocks the shared loop does not use up the time limits of the others."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph.graph import END, START
from langgraph.runtime import get_runtime
from langgraph.types import Send, TimeoutPolicy

from paraph import Workflow
from paraph.engine.time_limits import FairLoop
from paraph.nodes import recorded, transaction
from tests.support.graphs import Filing, finished, flow, graph, start

LIMIT = 0.6


class Work:
    """Work that takes a tenth of the limit, during which another run begins to block the loop."""

    def __init__(self):
        self.begun = threading.Event()

    def on_thread(self, *_):
        self.begun.set()
        time.sleep(LIMIT / 10)
        return {"receipt": "in time"}

    async def on_loop(self, state):
        self.begun.set()
        for _ in range(3):  # A client reads a reply in several turns of the loop.
            await asyncio.sleep(LIMIT / 30)
        return {"receipt": "in time"}

    async def with_its_own_limit(self, state):
        async with asyncio.timeout(LIMIT):
            return await self.on_loop(state)


def limited(node, timeout=LIMIT):
    return graph("START node", ("node", lambda state: END), node=(node, {"timeout": timeout}))


def sent(node):
    return graph((START, lambda state: Send("node", state, timeout=LIMIT), ["node"]), node=node)


def invoking(inner):
    async def node(state):
        return {"receipt": (await inner.ainvoke(Filing()))["receipt"]}

    return graph("START outer", outer=node)


SHAPES = {
    "sync": lambda work: limited(work.on_thread),
    "async": lambda work: limited(work.on_loop),
    "idle": lambda work: limited(work.on_loop, TimeoutPolicy(idle_timeout=LIMIT)),
    "sent": lambda work: sent(work.on_loop),
    "invoked": lambda work: invoking(limited(work.on_loop).compile()),
    "own": lambda work: graph("START node", node=work.with_its_own_limit),
    "recorded": lambda work: limited(lambda state: recorded(work.on_thread)()),
    "transaction": lambda work: limited(transaction(work.on_thread, after=None)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_work_that_returns_in_time_succeeds_while_another_run_blocks_the_loop(open_app, shape):
    work, ready = Work(), threading.Event()

    async def blocks(state):
        ready.set()
        await asyncio.to_thread(work.begun.wait, 20)
        time.sleep(2 * LIMIT)

    blocker = Workflow("blocker", graph("START blocks", blocks=blocks))
    app = open_app(Workflow("flow", SHAPES[shape](work)), blocker)
    with ThreadPoolExecutor() as pool:
        other = pool.submit(app.start, "blocker", {})
        assert ready.wait(20)
        assert finished(start(app)).receipt == "in time"
        finished(other.result())


@pytest.mark.parametrize("kind", ["run", "idle"])
def test_a_node_that_hangs_still_times_out(open_app, kind):
    async def hangs(state):
        await asyncio.sleep(30)

    policy = TimeoutPolicy(**{f"{kind}_timeout": 0.2})
    run = start(open_app(flow("START node", node=(hangs, {"timeout": policy}))))
    assert f"exceeded its {kind} timeout of 0.200s" in run.error


def test_progress_starts_an_idle_limit_again(open_app):
    async def beats(state):
        for _ in range(8):
            await asyncio.sleep(LIMIT / 4)
            get_runtime().heartbeat()

    options = {"timeout": TimeoutPolicy(idle_timeout=LIMIT)}
    finished(start(open_app(flow("START node", node=(beats, options)))))


def test_a_limit_ends_even_if_every_turn_of_the_loop_is_blocked():
    async def blocks_for_ever():
        async with asyncio.timeout(0.3):
            while True:
                time.sleep(0.15)
                await asyncio.sleep(0)

    with asyncio.Runner(loop_factory=FairLoop) as runner, pytest.raises(TimeoutError):
        runner.run(blocks_for_ever())


def test_a_timer_that_was_put_off_can_still_be_cancelled():
    async def main():
        loop, fired = asyncio.get_running_loop(), []
        cancelled, _ = (loop.call_later(0.4, fired.append, name) for name in ("no", "yes"))
        time.sleep(0.5)
        await asyncio.sleep(0.01)
        assert fired == []
        cancelled.cancel()
        await asyncio.sleep(0.5)
        return fired

    with asyncio.Runner(loop_factory=FairLoop) as runner:
        assert runner.run(main()) == ["yes"]
