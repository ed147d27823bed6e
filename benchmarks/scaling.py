"""How throughput grows with workers, and what a run costs the database and its worker.

python -m benchmarks.scaling [RUNS] [--concurrency N ...]

Each worker is a process. The runs are queued before the workers begin, and the time is from the
first lease to the end of the last run. The costs include submitting and deciding.
"""

import argparse
import multiprocessing
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import psutil
import psycopg
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow
from paraph.nodes import approval, effect
from paraph.storage.embedded import EmbeddedPostgres

WAIT, MORE, IDLE_SECONDS, USUAL_CONCURRENCY = 0.05, 10, 30, 16
COSTS = {
    "server": "Server CPU, ms",
    "workers": "Worker CPU, ms",
    "statements": "Statements",
    "commits": "Commits",
    "wal": "WAL, bytes",
    "stored": "Stored, bytes",
}


class Case(BaseModel):
    count: int = 0


def wait(state: Case) -> dict:
    time.sleep(WAIT)
    return {"count": state.count + 1}


def chain(name: str, *nodes) -> Workflow:
    graph = StateGraph(Case)
    for number, node in enumerate(nodes):
        graph.add_node(f"n{number}", node)
    for source, target in pairwise([START, *graph.nodes]):
        graph.add_edge(source, target)
    return Workflow(name, graph)


def workflows() -> list[Workflow]:
    sends = [effect(lambda state, key: time.sleep(WAIT), after=None) for _ in range(MORE)]
    return [
        chain("one step", wait),
        chain("more steps", wait, *[wait] * MORE),
        chain("effects", wait, *sends),
        chain("gate", wait, approval(show="count", approve=END)),
    ]


def work(url: str, concurrency: int, ready, go) -> None:
    with Paraph(workflows(), database_url=url) as app:
        app.start("one step", {})  # The first run pays for imports.
        worker = app.worker(concurrency=concurrency)
        ready.release()
        go.wait()
        with worker:
            signal.pause()


@contextmanager
def workers(url: str, count: int, concurrency: int) -> Iterator[tuple[list[int], Callable]]:
    """Yield the ids of processes that are ready to work, and a function that lets them begin."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["paraph.app", "paraph.engine.workers", "paraph.nodes"])
    ready, go = context.Semaphore(0), context.Event()
    arguments = [url, concurrency, ready, go]
    children = [context.Process(target=work, args=arguments) for _ in range(count)]
    for child in children:
        child.start()
    try:
        assert all(ready.acquire(timeout=120) for _ in children), "a worker did not start"
        yield [child.pid for child in children], go.set
    finally:
        for child in children:
            child.kill()
            child.join()


def cpu_ms(processes: list[psutil.Process]) -> float:
    """The CPU time of these processes, and of those children of theirs that have ended."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += 1000 * sum(process.cpu_times()[:4])
    return total


class Meter:
    """Running totals of each of `COSTS`, less the meter's own statements."""

    def __init__(self, session: psycopg.Connection, postmaster: int) -> None:
        self._session, self._postmaster, self._own = session, psutil.Process(postmaster), 0
        session.execute("create extension pg_stat_statements")

    def row(self, query: str, *params: object) -> tuple:
        self._own += 1
        return self._session.execute(query, params or None).fetchone()

    def connections(self) -> int:
        others = "backend_type = 'client backend' and pid <> pg_backend_pid()"
        return self.row(f"select count(*) from pg_stat_activity where {others}")[0]

    def read(self, pids: list[int]) -> Counter:
        # Only a transaction that writes or locks a row takes an id.
        statements, commits, wal, stored = self.row(
            """
            select (select sum(calls) from pg_stat_statements),
                   pg_snapshot_xmax(pg_current_snapshot())::text::bigint,
                   pg_current_wal_insert_lsn() - '0/0',
                   (select sum(pg_total_relation_size(relid)) from pg_stat_user_tables)
            """
        )
        return Counter(
            server=cpu_ms([self._postmaster, *self._postmaster.children()]),
            workers=cpu_ms([psutil.Process(pid) for pid in pids]),
            statements=int(statements) - self._own,
            commits=commits,
            wal=int(wal),
            stored=int(stored),
        )

    def since(self, before: Counter, pids: list[int], *, per: float) -> dict[str, float]:
        after = self.read(pids)
        return {cost: (after[cost] - before[cost]) / per for cost in COSTS}


@contextmanager
def metered_database() -> Iterator[tuple[str, Meter]]:
    with scratch_database() as url:
        with psycopg.connect(url, autocommit=True) as session:
            session.execute("alter system set shared_preload_libraries = pg_stat_statements")
        server = EmbeddedPostgres(Path(os.environ["PARAPH_HOME"]))
        server.stop()
        server.start()
        with psycopg.connect(url, autocommit=True) as session:
            yield url, Meter(session, server.status().pid)


def trial(url: str, meter: Meter, name: str, runs: int, count: int, concurrency: int) -> dict:
    """Return the costs of one run, with the runs a second and each worker's most connections."""

    def drain() -> None:
        while meter.row("select count(*) from paraph.runs where status in ('queued', 'running')")[
            0
        ]:
            connections.append(meter.connections())
            time.sleep(0.5)

    with workers(url, count, concurrency) as (pids, go):
        before, (began,), connections = meter.read(pids), meter.row("select clock_timestamp()"), []
        with Paraph(workflows()) as app:
            for _ in range(runs):
                app.submit(name, {})
        go()
        drain()
        if name == "gate":
            with Paraph(workflows()) as app:
                for gate in app.queue(limit=None):
                    app.decide(gate.id, "approve", actor="officer")
            drain()
        costs = meter.since(before, pids, per=runs)
    done, took = meter.row(
        """
        select count(*) filter (where kind = 'run.done'),
               max(at) - min(at) filter (where kind = 'run.resumed')
        from paraph.events where at > %s
        """,
        began,
    )
    assert done == runs, f"{done} of {runs} runs are done"
    most = max(connections, default=0) / count
    return costs | {"rate": runs / took.total_seconds(), "connections": most}


def idle(url: str, meter: Meter) -> dict:
    """Return what a worker with nothing to do costs in a second."""
    with workers(url, 1, USUAL_CONCURRENCY) as (pids, go):
        go()
        time.sleep(3)
        before = meter.read(pids)
        time.sleep(IDLE_SECONDS)
        return meter.since(before, pids, per=IDLE_SECONDS) | {"connections": meter.connections()}


def show(columns: dict[str, dict], rows: dict[str, str]) -> None:
    print("\n" + " " * 24 + "".join(f"{title:>16}" for title in columns))
    for row, title in rows.items():
        cells = (f"{it[row]:,.{0 if abs(it[row]) > 200 else 2}f}" for it in columns.values())
        print(f"{title:24}" + "".join(f"{cell:>16}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.scaling")
    parser.add_argument("runs", nargs="?", type=int, default=1000)
    parser.add_argument("--concurrency", nargs="+", type=int, default=[2, USUAL_CONCURRENCY])
    chosen = parser.parse_args()
    with metered_database() as (url, meter):
        scaled = {}
        for concurrency in chosen.concurrency:
            for count in (1, 4):
                found = trial(url, meter, "one step", chosen.runs, count, concurrency)
                scaled[f"{count} × {concurrency}"] = found
                found["gain"] = found["rate"] / scaled[f"1 × {concurrency}"]["rate"]
        print(f"{chosen.runs} runs of a {WAIT * 1000:.0f} ms wait, by workers × concurrency:")
        speed = {"rate": "Runs a second", "gain": "Against one worker"}
        show(scaled, speed | {"connections": "Connections a worker"} | COSTS)

        costs = {
            each.name: trial(url, meter, each.name, chosen.runs // 2, 1, USUAL_CONCURRENCY)
            for each in workflows()
        }

        def added(name: str, times: int) -> dict:
            return {cost: (costs[name][cost] - costs["one step"][cost]) / times for cost in COSTS}

        at_rest = idle(url, meter)
        parts = {"A one-step run": costs["one step"], "A further step": added("more steps", MORE)}
        parts |= {"An effect": added("effects", MORE), "A gate": added("gate", 1)}
        show(parts | {"An idle second": at_rest}, COSTS)
        print(f"An idle worker has {at_rest['connections']} connections.")


if __name__ == "__main__":
    main()
