"""Milliseconds from a decision to the next node, on an idle worker in another process.

python -m benchmarks.pickup [DECISIONS] [--against CHECKOUT]

The clock starts when `decide` is called. The baseline is `resume` in the deciding process. With
`--against`, the Paraph of another checkout takes turns with this one, on a database of its own.
"""

import argparse
import multiprocessing
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from langgraph.graph import START, StateGraph
from pydantic import BaseModel

import paraph
from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow
from paraph.nodes import approval

WAYS = ("worker", "inline")
SPAWN = multiprocessing.get_context("spawn")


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


def decide_on_request(line: Connection) -> None:
    with scratch_database(), Paraph(map(workflow, WAYS)) as app:
        worker = SPAWN.Process(target=work)
        worker.start()
        try:
            delay(app, "worker")  # until it is up
            line.send(Path(paraph.__file__).resolve().parent.parent)
            while way := line.recv():
                line.send(delay(app, way))
        finally:
            worker.kill()
            worker.join()


@contextmanager
def contender(checkout: Path) -> Iterator[Callable[[str], float]]:
    """Yield a function that times one decision, in a process that has this checkout's Paraph."""

    def time_one(way: str) -> float:
        ours.send(way)
        return ours.recv()

    ours, theirs = SPAWN.Pipe()
    process = SPAWN.Process(target=decide_on_request, args=[theirs])
    with TemporaryDirectory() as folder:
        # Only the package comes from there, and not that checkout's own benchmarks.
        Path(folder, "paraph").symlink_to(checkout / "paraph")
        with mock.patch.object(sys, "path", [folder, *sys.path]), theirs:
            process.start()
        try:
            assert ours.recv() == checkout, "another Paraph was imported"
            yield time_one
        finally:
            ours.send(None)
            process.join()


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.pickup")
    parser.add_argument("decisions", nargs="?", type=int, default=100)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    chosen = parser.parse_args()
    checkouts = {"this": Path(paraph.__file__).parent.parent, "other": chosen.against}
    if chosen.against and not (chosen.against / "paraph").is_dir():
        parser.error(f"{chosen.against} has no package named paraph")
    with ExitStack() as stack:
        timers = {
            name: stack.enter_context(contender(checkout.resolve()))
            for name, checkout in checkouts.items()
            if checkout
        }
        delays = {(name, way): [] for way in WAYS for name in timers}
        for _ in range(chosen.decisions):
            for (name, way), taken in delays.items():
                taken.append(timers[name](way))
    for (name, way), taken in delays.items():
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        print(f"{name:5} {way:7} median {median:4.0f} ms, 95th percentile {slow:4.0f} ms")


if __name__ == "__main__":
    main()
