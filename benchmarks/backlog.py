"""Listing the queue and deciding, with 100,000 waiting runs against 1,000.

python -m benchmarks.backlog

Two databases take turns. Each is filled with SQL copies of one real waiting run, in every table.
"""

import random
import statistics
import time
from contextlib import ExitStack

import psycopg
from langgraph.graph import END, START, StateGraph
from psycopg import sql
from pydantic import BaseModel

from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow
from paraph.nodes import approval

SIZES, ROUNDS, PAGE = (1000, 100_000), 200, 50

# Each table's columns that must differ between copies, as expressions of the copy's number.
NEW_RUN = "md5(n::text)::uuid"
COPIED = {
    "runs": {"id": NEW_RUN, "thread_id": "'t' || n"},
    "gates": {"id": "'g-' || n", "run_id": NEW_RUN},
    "events": {"run_id": NEW_RUN},
    "event_contents": {"run_id": NEW_RUN},
    "checkpoints": {"thread_id": NEW_RUN},
    "checkpoint_blobs": {"thread_id": NEW_RUN},
}


class Filing(BaseModel):
    report: str


def filing() -> Workflow:
    graph = StateGraph(Filing)
    graph.add_node("sign_off", approval(show="report", approve=END))
    graph.add_edge(START, "sign_off")
    return Workflow("filing", graph)


def multiply(url: str, copies: int, tables: dict[str, dict[str, str]] = COPIED) -> None:
    """Copy the database's only run."""
    with psycopg.connect(url, autocommit=True) as connection:
        for table, changed in tables.items():
            columns = connection.execute(
                "select column_name from information_schema.columns where table_schema = 'paraph'"
                " and table_name = %s and is_identity = 'NO' and is_generated = 'NEVER'",
                [table],
            ).fetchall()
            names = {name: sql.Identifier(name).as_string() for (name,) in columns}
            connection.execute(
                f"insert into paraph.{table} ({', '.join(names.values())})"
                f" select {', '.join((names | changed).values())}"
                f" from generate_series(1, {copies}) n, paraph.{table}"
            )
        connection.execute("vacuum analyze")
        connection.execute("checkpoint")


def main() -> None:
    trials = {
        "first page": lambda app, n: app.queue(limit=PAGE),
        "a later page": lambda app, n: app.queue(limit=PAGE, after=f"g-{n}"),
        "one thread's gates": lambda app, n: app.queue(thread_id=f"t{n}"),
        "decide": lambda app, n: app.decide(f"g-{n}", "approve", actor="officer"),
    }
    times = {(name, size): [] for name in trials for size in SIZES}
    with ExitStack() as stack:
        apps, picks = {}, {}
        for size in SIZES:
            url = stack.enter_context(scratch_database())
            apps[size] = stack.enter_context(Paraph([filing()], database_url=url))
            apps[size].start("filing", {"report": "Q3"})
            multiply(url, size - 1)
            picks[size] = random.Random(0).sample(range(1, size - 2 * PAGE), ROUNDS)
        for round_ in range(ROUNDS):
            for (name, size), taken in times.items():
                began = time.perf_counter()
                assert trials[name](apps[size], picks[size][round_])
                taken.append(time.perf_counter() - began)
    for name in trials:
        few, many = (statistics.median(times[name, size]) * 1000 for size in SIZES)
        print(f"{name:20} {few:5.1f} ms, then {many:5.1f} ms: {many / few:.2f}x")


if __name__ == "__main__":
    main()
