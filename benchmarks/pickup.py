"""Milliseconds from a decision to the next node, on an idle worker in another process.

python -m benchmarks.pickup [DECISIONS]

The clock starts when `decide` is called. The baseline is `resume` in the deciding process.
"""

import multiprocessing
import random
import statistics
import sys
import time

from langgraph.graph import START, StateGraph
from pydantic import BaseModel

from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow
from paraph.nodes import approval


class Timed(BaseModel):
    title: str = "Q3"
    reached: float = 0


def workflow(name: str) -> Workflow:
    graph = StateGraph(Timed)
    graph.add_node("sign", approval(show="title", approve="next"))
    graph.add_node("next", lambda state: {"reached": time.time()})
    graph.add_edge(START, "sign")
    return Workflow(name, graph)


def work() -> None:
    with Paraph([workflow("worker")]) as app:
        app.worker().run()


def delay(app: Paraph, name: str) -> float:
    run = app.start(name, {})
    time.sleep(random.uniform(0.1, 0.2))  # so as to meet the worker's polling at any phase
    began = time.time()
    app.decide(run.gates[0].id, "approve", actor="officer")
    if name == "inline":
        app.resume(run.thread_id)
    while (run := app.get(run.thread_id)).status != "done":
        time.sleep(0.1)
    return (run.state.reached - began) * 1000


def main(decisions: int = 100) -> None:
    names = ("worker", "inline")
    with scratch_database(), Paraph(map(workflow, names)) as app:
        worker = multiprocessing.get_context("spawn").Process(target=work)
        worker.start()
        try:
            delay(app, "worker")  # until it is up
            rounds = [[delay(app, name) for name in names] for _ in range(decisions)]
        finally:
            worker.kill()
            worker.join()
    for name, delays in zip(names, zip(*rounds, strict=True), strict=True):
        slow = statistics.quantiles(delays, n=20)[-1]
        print(
            f"{name:7} median {statistics.median(delays):4.0f} ms, 95th percentile {slow:4.0f} ms"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
