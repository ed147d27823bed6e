"""An agent's cost as its conversation grows, and a SIGKILL at every point for each kind of tool.

python -m benchmarks.agents growth [ROUNDS]
python -m benchmarks.agents kills [PLACE...]

A turn is one call to a scripted model and one of a tool, which returns 500 bytes. Bytes are those
of the values in all of the run's rows. CPU is this process's, as the median of the rounds.
"""

import statistics
import sys
import time
from itertools import product
from uuid import uuid4

import psycopg
from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.checkpoint.postgres import PostgresSaver

from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.storage.tables import TABLES
from tests.agents.kit import flow, script, task
from tests.support import tool_crashes

SHORT, LONG = 20, 200
STOCK_TABLES = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")


@tool
def look(page: int) -> str:
    """Read a page."""
    return "".join(uuid4().hex for _ in range(16))[:500]


def stored(url: str, tables: list[str]) -> int:
    """Rows are measured as text, so that Postgres's compression flatters neither side."""
    with psycopg.connect(url) as connection:
        columns = "select column_name, data_type from information_schema.columns"
        total = 0
        for table in tables:
            where = " where table_schema || '.' || table_name = %s"
            sizes = [
                f'coalesce(octet_length("{name}"{"" if kind == "bytea" else "::text"}), 0)'
                for name, kind in connection.execute(columns + where, [table])
            ]
            ((size,),) = connection.execute(f"select sum({' + '.join(sizes)}) from {table}")
            total += size or 0
    return total


def measure(url: str, make, place: str | None, turns: int) -> tuple[int, float]:
    """Return the bytes and the CPU seconds of one run. With no `place` it is on stock LangGraph."""
    agent = make(script(*([("look", {"page": n})] for n in range(turns)), "Done."), [look])
    if place is None:
        tables = [f"public.{name}" for name in STOCK_TABLES]
        with PostgresSaver.from_conn_string(url) as saver:
            saver.setup()
            config = {"configurable": {"thread_id": uuid4().hex}}
            before, began = stored(url, tables), time.process_time()
            output = agent.copy({"checkpointer": saver}).invoke(task(), config, durability="sync")
            seconds = time.process_time() - began
    else:
        tables = [f"paraph.{table.name}" for table in TABLES if table.owner]
        with Paraph([flow(agent, place)]) as app:
            app.runs()
            before, began = stored(url, tables), time.process_time()
            output = app.start("flow", task()).output
            seconds = time.process_time() - began
    assert len(output["messages"]) == 2 * turns + 2
    return stored(url, tables) - before, seconds


def growth(url: str, rounds: str = "3") -> int:
    for make, place in product((create_agent, create_deep_agent), (None, "top", "invoke")):
        found = {}
        for turns in (SHORT, LONG):
            runs = [measure(url, make, place, turns) for _ in range(int(rounds))]
            found[turns] = [statistics.median(each) for each in zip(*runs, strict=True)]
        (few, quick), (many, slow) = found.values()
        print(
            f"{make.__name__:18} {place or 'stock':7} {few / 1e6:6.2f} MB, {many / 1e6:7.2f} MB "
            f"({many / few:5.1f} times); CPU {quick:5.2f} s, {slow:6.2f} s",
            flush=True,
        )
    return 0


def kills(url: str, *places: str) -> int:
    faults = 0
    for place, kind in product(places or tool_crashes.PLACES, tool_crashes.KINDS):
        outcomes = {it: tool_crashes.survive(it, url) for it in tool_crashes.cases(place, kind)}
        totals = zip(
            tool_crashes.Outcome._fields, zip(*outcomes.values(), strict=True), strict=True
        )
        said = ", ".join(f"{sum(each)} {name}" for name, each in totals)
        print(f"{place:9} {kind:11} {said}", flush=True)
        for case, outcome in outcomes.items():
            if any(outcome[1:]):
                faults += 1
                print(f"  {case}: {outcome}")
    return bool(faults)


if __name__ == "__main__":
    with scratch_database() as database:
        sys.exit({"growth": growth, "kills": kills}[sys.argv[1]](database, *sys.argv[2:]))
