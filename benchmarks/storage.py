"""Bytes stored for large and growing states, beside LangGraph's stock saver, and for a review.

python -m benchmarks.storage
"""

import base64
import random
from itertools import pairwise
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import psycopg
from langchain_core.messages import AIMessage, AnyMessage
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import END, START, StateGraph, add_messages
from psycopg import sql
from pydantic import BaseModel

from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow

SIZE = 5_000_000
MESSAGE, PASSES, REVIEWS = 500, 20, 20


class Carried(BaseModel):
    contract: str
    count: int = 0


class Talk(BaseModel):
    messages: Annotated[list[AnyMessage], add_messages] = []


def noise(size: int) -> str:
    """Return text that Postgres cannot compress."""
    return base64.b64encode(random.randbytes(size * 3 // 4)).decode()


def chain(steps: int) -> StateGraph:
    graph, names = StateGraph(Carried), [f"n{index}" for index in range(steps)]
    for name in names:
        graph.add_node(name, lambda state: {"count": state.count + 1})
    for source, target in pairwise([START, *names]):
        graph.add_edge(source, target)
    return graph


def repeating(state: type, node, is_over) -> StateGraph:
    graph = StateGraph(state).add_node("node", node).add_edge(START, "node")
    return graph.add_conditional_edges("node", lambda state: END if is_over(state) else "node")


def conversation(length: int) -> StateGraph:
    def speak(state: Talk) -> dict:
        return {"messages": [AIMessage(noise(MESSAGE))]}

    return repeating(Talk, speak, lambda state: len(state.messages) == length)


def stored(url: str) -> int:
    """Bytes in every column of every table, after compression and without indexes."""
    with psycopg.connect(url) as connection:
        columns = connection.execute(
            "select table_schema, table_name, column_name from information_schema.columns"
            " where table_schema in ('paraph', 'public')"
        ).fetchall()
        query = sql.SQL("select coalesce(sum(pg_column_size({2})), 0) from {0}.{1}")
        return sum(
            connection.execute(query.format(*map(sql.Identifier, column))).fetchone()[0]
            for column in columns
        )


def side_by_side(url: str, saver: PostgresSaver, graph: StateGraph, given: dict) -> tuple[int, int]:
    """Return the bytes that one run adds under Paraph, and under the stock saver."""
    before, name = stored(url), f"trial-{uuid4()}"
    with Paraph([Workflow(name, graph)]) as app:
        assert app.start(name, given).status == "done"
    between = stored(url)
    config = {"configurable": {"thread_id": name}, "recursion_limit": 1000}
    graph.compile(saver).invoke(given, config, durability="sync")
    return between - before, stored(url) - between


def main() -> None:
    random.seed(0)
    passes = repeating(Carried, chain(1).compile(), lambda state: state.count == PASSES)
    carriers = {"10 steps": chain(10), "40 steps": chain(40), f"{PASSES} subgraphs": passes}
    with scratch_database() as url, PostgresSaver.from_conn_string(url) as saver:
        saver.setup()
        for name, graph in carriers.items():
            sizes = side_by_side(url, saver, graph, {"contract": noise(SIZE)})
            ours, stock = (size / SIZE for size in sizes)
            print(f"5 MB through {name}: Paraph {ours:.2f} copies, stock {stock:.2f}")
        for length in (50, 500):
            sizes = side_by_side(url, saver, conversation(length), {"messages": []})
            ours, stock = (size / 1e6 for size in sizes)
            print(f"{length} messages of {MESSAGE} bytes: Paraph {ours:.2f} MB, stock {stock:.2f}")

        nda = Path("examples/nda.md").read_bytes()
        sizes = [stored(url)]
        with Paraph() as app:
            for index in range(REVIEWS + 1):
                run = app.reviews.start(nda + b"\nCopy %d.\n" % index, name="nda.md")
                app.decide(run.gates[0].id, "reject", actor="officer")
                assert app.resume(run.thread_id).status == "done"
                if index in (0, REVIEWS):
                    sizes.append(stored(url))
        each = (sizes[2] - sizes[1]) / REVIEWS
        print(f"A signed review of a {len(nda) / 1000:.0f} kB NDA: {each / 1000:.0f} kB")
        once = sizes[1] - sizes[0] - each
        print(f"Once for each tenant, the weights and playbook: {once / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
