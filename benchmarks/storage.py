"""Bytes stored for a large input, beside LangGraph's stock Postgres saver, and for a review.

python -m benchmarks.storage
"""

import base64
import random
from itertools import pairwise
from pathlib import Path

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import START, StateGraph
from psycopg import sql
from pydantic import BaseModel

from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow

SIZE = 5_000_000
REVIEWS = 20


class Carried(BaseModel):
    contract: str
    count: int = 0


def chain(steps: int) -> StateGraph:
    graph, names = StateGraph(Carried), [f"n{index}" for index in range(steps)]
    for name in names:
        graph.add_node(name, lambda state: {"count": state.count + 1})
    for source, target in pairwise([START, *names]):
        graph.add_edge(source, target)
    return graph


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


def main() -> None:
    contract = base64.b64encode(random.Random(0).randbytes(SIZE * 3 // 4)).decode()
    with scratch_database() as url, PostgresSaver.from_conn_string(url) as saver:
        saver.setup()
        for steps in (10, 40):
            before = stored(url)
            with Paraph([Workflow("carry", chain(steps), version=steps)]) as app:
                assert app.start("carry", {"contract": contract}).state.count == steps
            between = stored(url)
            config = {"configurable": {"thread_id": str(steps)}}
            chain(steps).compile(saver).invoke({"contract": contract}, config, durability="sync")
            ours, stock = (between - before) / SIZE, (stored(url) - between) / SIZE
            print(f"5 MB through {steps} steps: Paraph {ours:.2f} copies, stock {stock:.2f}")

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
