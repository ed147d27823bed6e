"""Steps per second through 20 trivial nodes: Paraph against LangGraph's stock Postgres saver.

python -m benchmarks.steps [ROUNDS]

The contenders take turns, and each ratio is to the faster stock form of the same round. The
ceiling is LangGraph on its in-memory saver, with nothing durable.
"""

import asyncio
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from uuid import uuid4

import psycopg
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import START, StateGraph
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool, ConnectionPool
from pydantic import BaseModel

from benchmarks.harness import delayed, scratch_database
from paraph import Paraph, Workflow

NODES = 20
POOL = {
    "min_size": 16,
    "kwargs": {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row},
}
# Runs at once, runs that each makes in a round, and the round trip in seconds.
TRIALS = [(1, 16, 0), (16, 2, 0), (16, 1, 0.003)]

Contender = Callable[[int, int], None]


class Counter(BaseModel):
    count: int = 0


def add(state: Counter) -> dict[str, int]:
    return {"count": state.count + 1}


async def add_async(state: Counter) -> dict[str, int]:
    return {"count": state.count + 1}


def chain(node) -> StateGraph:
    graph, names = StateGraph(Counter), [f"n{index}" for index in range(NODES)]
    for name in names:
        graph.add_node(name, node)
    for source, target in pairwise([START, *names]):
        graph.add_edge(source, target)
    return graph


def new_thread() -> dict:
    return {"configurable": {"thread_id": str(uuid4())}}


def on_threads(one_run: Callable[[], int]) -> Contender:
    def contender(at_once: int, each: int) -> None:
        with ThreadPoolExecutor(at_once) as threads:
            assert set(threads.map(lambda _: one_run(), range(at_once * each))) == {NODES}

    return contender


@contextmanager
def stock_sync(url: str) -> Iterator[Contender]:
    with ConnectionPool(url, open=True, **POOL) as pool:
        saver = PostgresSaver(pool)
        saver.setup()
        graph = chain(add).compile(saver)
        yield on_threads(lambda: graph.invoke(Counter(), new_thread(), durability="sync")["count"])


def on_loop(runner: asyncio.Runner, graph) -> Contender:
    async def lane(each: int) -> None:
        for _ in range(each):
            result = await graph.ainvoke(Counter(), new_thread(), durability="sync")
            assert result["count"] == NODES

    async def lanes(at_once: int, each: int) -> None:
        await asyncio.gather(*(lane(each) for _ in range(at_once)))

    return lambda at_once, each: runner.run(lanes(at_once, each))


@contextmanager
def stock_async(url: str) -> Iterator[Contender]:
    async def compiled(pool: AsyncConnectionPool):
        await pool.open(wait=True)
        return chain(add_async).compile(AsyncPostgresSaver(pool))

    with asyncio.Runner() as runner:
        pool = AsyncConnectionPool(url, open=False, **POOL)
        yield on_loop(runner, runner.run(compiled(pool)))
        runner.run(pool.close())


@contextmanager
def ceiling() -> Iterator[Contender]:
    with asyncio.Runner() as runner:
        yield on_loop(runner, chain(add).compile(InMemorySaver()))


@contextmanager
def paraph(url: str, node) -> Iterator[Contender]:
    with Paraph([Workflow(node.__name__, chain(node))], database_url=url) as app:
        yield on_threads(lambda: app.start(node.__name__, {}).state.count)


def measure(url: str, at_once: int, each: int, rounds: int) -> dict[str, list[float]]:
    with ExitStack() as stack:
        contenders = {
            "stock, sync": stack.enter_context(stock_sync(url)),
            "stock, async": stack.enter_context(stock_async(url)),
            "Paraph, sync nodes": stack.enter_context(paraph(url, add)),
            "Paraph, async nodes": stack.enter_context(paraph(url, add_async)),
            "ceiling, sync nodes": stack.enter_context(ceiling()),
        }
        rates = {name: [] for name in contenders}
        for _ in range(rounds + 1):
            for name, contender in contenders.items():
                began = time.perf_counter()
                contender(at_once, each)
                rates[name].append(at_once * each * NODES / (time.perf_counter() - began))
    return {name: values[1:] for name, values in rates.items()}  # the first round warms up


def round_trip_of(url: str) -> float:
    with psycopg.connect(url, autocommit=True) as connection:
        began = time.perf_counter()
        for _ in range(50):
            connection.execute("select")
    return (time.perf_counter() - began) / 50


def main(rounds: str = "7") -> None:
    with scratch_database() as direct:
        for at_once, each, round_trip in TRIALS:
            with ExitStack() as stack:
                url = stack.enter_context(delayed(direct, round_trip)) if round_trip else direct
                print(f"{at_once} at once, round trip {round_trip_of(url) * 1000:.1f} ms")
                rates = measure(url, at_once, each, int(rounds))
            stock = list(map(max, rates["stock, sync"], rates["stock, async"]))
            for name, values in rates.items():
                ratios = [value / best for value, best in zip(values, stock, strict=True)]
                print(
                    f"  {name:20} {statistics.median(values):6.0f} steps/s  "
                    f"{statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
