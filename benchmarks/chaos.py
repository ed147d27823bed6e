"""Workers and Postgres are killed and frozen under Paraph and under stock LangGraph.

python -m benchmarks.chaos [RUNS]

Both fleets share one database and suffer the same faults at the same moments. A receiver logs
every call. The exit code is 1 if Paraph lost a run, forked a history or repeated an effect.
"""

import logging
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

import psutil
import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool
from pydantic import BaseModel

from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow
from paraph.nodes import approval, effect, transaction
from paraph.storage.embedded import EmbeddedPostgres, cluster

WORKERS, AT_ONCE, LEASE = 3, 8, 2.0
KILLS, FREEZES, OUTAGES = 200, 20, 5  # for each 1,000 runs
BETWEEN_FAULTS, FREEZE, PATIENCE = 0.7, 2 * LEASE, 180

logging.getLogger("paraph").setLevel(logging.ERROR)
logging.getLogger("psycopg").setLevel(logging.ERROR)


class Payment(BaseModel):
    name: str


def think(state: Payment) -> None:
    time.sleep(0.1)


def call(side: str, kind: str, name: str, key: str = "-") -> None:
    connection = HTTPConnection("127.0.0.1", int(os.environ["RECEIVER_PORT"]))
    connection.request("POST", f"/{side}/{kind}/{name}/{key}")
    connection.getresponse().read()
    connection.close()


def book(side: str, name: str, connection: psycopg.Connection) -> None:
    connection.execute("insert into public.booked values (%s, %s)", [side, name])


def payment(sign, keyed, keyless, booked, *, routes_itself: bool) -> StateGraph:
    nodes = {"draft": think, "sign": sign, "keyed": keyed, "keyless": keyless, "book": booked}
    graph = StateGraph(Payment)
    for name, node in (nodes | {"file": think}).items():
        graph.add_node(name, node)
    for source, target in pairwise([START, *graph.nodes]):
        if not (source == "sign" and routes_itself):
            graph.add_edge(source, target)
    return graph


def paraph_workflow() -> Workflow:
    graph = payment(
        approval(show="name", approve="keyed"),
        effect(lambda s, key: call("paraph", "keyed", s.name, key), after="sign", idempotent=True),
        effect(lambda s, key: call("paraph", "keyless", s.name), after="sign"),
        transaction(lambda s, connection: book("paraph", s.name, connection), after="sign"),
        routes_itself=True,
    )
    return Workflow("payment", graph)


def paraph_worker() -> None:
    with Paraph([paraph_workflow()]) as app:
        app.worker(concurrency=AT_ONCE).run()


def stock_worker() -> None:
    """LangGraph has no queue, so this is the usual one: `skip locked`, a lease and a heartbeat."""
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    pool = ConnectionPool(os.environ["PARAPH_DATABASE_URL"], kwargs=options, open=True, max_size=8)
    expiry, held = f"lease = now() + interval '{LEASE} seconds'", set()

    def sign(state: Payment) -> None:
        interrupt("Approve?")

    def booked(state: Payment) -> None:
        with pool.connection() as connection:
            book("stock", state.name, connection)

    graph = payment(
        sign,
        lambda s: call("stock", "keyed", s.name, s.name),
        lambda s: call("stock", "keyless", s.name),
        booked,
        routes_itself=False,
    ).compile(PostgresSaver(pool))

    def drive(name: str) -> None:
        config = {"configurable": {"thread_id": name}}
        with suppress(psycopg.Error, OSError):  # the lease lapses, and it is tried again
            found = graph.get_state(config)
            if not found.interrupts:
                given = None if found.created_at else {"name": name}
                graph.invoke(given, config, durability="sync")
            if graph.get_state(config).interrupts:
                graph.invoke(Command(resume=True), config, durability="sync")
            with pool.connection() as connection:
                connection.execute("update jobs set done = true where name = %s", [name])
        held.discard(name)

    while True:
        with suppress(psycopg.Error), pool.connection() as connection:
            connection.execute(f"update jobs set {expiry} where name = any (%s)", [list(held)])
            for row in connection.execute(
                f"update jobs set {expiry} where name in (select name from jobs where not done and "
                "lease < now() order by lease limit %s for update skip locked) returning name",
                [AT_ONCE - len(held)],
            ).fetchall():
                held.add(row["name"])
                threading.Thread(target=drive, args=[row["name"]]).start()
        time.sleep(0.1)


class Receiver(ThreadingHTTPServer):
    request_queue_size = 256

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            _, side, kind, name, key = self.path.split("/")
            self.server.calls[side, kind].append((name, key))
            time.sleep(0.05)
            with suppress(OSError):
                self.send_response_only(204)
                self.end_headers()

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.calls = defaultdict(list)
        os.environ["RECEIVER_PORT"] = str(self.server_port)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_) -> None:
        """Callers die in mid-call."""


class Fleets:
    """Seats of two workers, one of each side, which share their fate."""

    def __init__(self) -> None:
        self._context = multiprocessing.get_context("forkserver")
        # A replacement forks from a process that has done the slow imports.
        slow = [
            "paraph.app",
            "paraph.engine.workers",
            "paraph.reviews.workflow.graph",
            "psycopg_pool",
        ]
        self._context.set_forkserver_preload([*slow, "langgraph.checkpoint.postgres"])
        self.seats = [self._pair() for _ in range(WORKERS)]
        self.unforced_exits = 0

    def _pair(self) -> list:
        pair = [self._context.Process(target=each) for each in (paraph_worker, stock_worker)]
        for process in pair:
            process.start()
        return pair

    def send(self, seat: int, number: int) -> None:
        for process in self.seats[seat]:
            if process.is_alive():
                os.kill(process.pid, number)

    def kill(self, seat: int, *, replace: bool = True) -> None:
        self.unforced_exits += not self.seats[seat][0].is_alive()
        self.send(seat, signal.SIGKILL)
        for process in self.seats[seat]:
            process.join()
        if replace:
            self.seats[seat] = self._pair()


def kill_postgres() -> None:
    server = EmbeddedPostgres(Path(os.environ["PARAPH_HOME"]))
    postmaster = cluster.postmaster(server.data_directory)
    for process in [postmaster, *postmaster.children()]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    time.sleep(1)
    server.start()


def sql(statement: str, *params) -> list:
    with psycopg.connect(os.environ["PARAPH_DATABASE_URL"], autocommit=True) as connection:
        cursor = connection.execute(statement, params or None)
        return cursor.fetchall() if cursor.description else []


def approve(app: Paraph, over: threading.Event) -> None:
    while not over.wait(0.1):
        for gate in app.queue():
            if gate.kind == "approval":
                app.decide(gate.id, "approve", actor="officer")


def wreak(app: Paraph, fleets: Fleets, runs: int) -> Counter:
    """Submits the runs evenly, so that every fault meets work in progress."""
    chance, frozen = random.Random(0), {}
    counts = {"kill": KILLS, "freeze": FREEZES, "outage": OUTAGES}
    faults = [kind for kind, count in counts.items() for _ in range(-(-count * runs // 1000))]
    chance.shuffle(faults)

    def thaw() -> None:
        for seat in [seat for seat, until in frozen.items() if until < time.monotonic()]:
            fleets.send(seat, signal.SIGCONT)
            del frozen[seat]

    for index, fault in enumerate(faults):
        names = [f"p{n}" for n in range(runs) if n * len(faults) // runs == index]
        for name in names:
            app.submit("payment", {"name": name}, thread_id=name)
        sql("insert into jobs (name) select unnest(%s::text[])", names)
        time.sleep(chance.uniform(0, 2 * BETWEEN_FAULTS))
        thaw()
        while len(frozen) == WORKERS:
            time.sleep(0.1)
            thaw()
        seat = chance.choice([seat for seat in range(WORKERS) if seat not in frozen])
        if fault == "kill":
            fleets.kill(seat)
        elif fault == "freeze":
            fleets.send(seat, signal.SIGSTOP)
            frozen[seat] = time.monotonic() + FREEZE
        else:
            kill_postgres()
    while frozen:
        time.sleep(0.1)
        thaw()
    return Counter(faults)


def settle(app: Paraph, receiver: Receiver) -> Counter:
    """With nobody frozen any more, a person answers each doubt from the receiver's log."""
    answers, deadline = Counter(), time.monotonic() + PATIENCE
    unfinished = """select from jobs where not done
        union all select from paraph.runs where status not in ('done', 'failed')"""
    while sql(f"select 1 from ({unfinished}) as open") and time.monotonic() < deadline:
        time.sleep(1)
        for gate in app.queue():
            if gate.kind == "unknown_outcome":
                arrived = (gate.thread_id, "-") in receiver.calls["paraph", "keyless"]
                answers[action := "confirm" if arrived else "retry"] += 1
                app.decide(gate.id, action, actor="officer")
    return answers


def tally(side: str, receiver: Receiver, runs: int) -> dict[str, int]:
    schema, finished = {
        "paraph": ("paraph", "select thread_id from paraph.runs where status = 'done'"),
        "stock": ("public", "select name from jobs where done"),
    }[side]
    forks = f"""select distinct thread_id from {schema}.checkpoints
        group by thread_id, checkpoint_ns, parent_checkpoint_id having count(*) > 1"""
    keyed = receiver.calls[side, "keyed"]
    applied = Counter(name for name, _ in set(keyed))
    sent = Counter(name for name, _ in receiver.calls[side, "keyless"])
    booked = Counter(name for (name,) in sql("select name from booked where side = %s", side))
    whole = {name for (name,) in sql(finished)} & applied.keys() & sent.keys() & booked.keys()
    return {
        "Runs unfinished, or missing an effect": runs - len(whole),
        "Forked histories": len(sql(forks)),
        "Keyed effects applied twice": sum(count > 1 for count in applied.values()),
        "Effects without a key sent twice": sum(count > 1 for count in sent.values()),
        "Database changes applied twice": sum(count > 1 for count in booked.values()),
        "Calls repeated with the same key": len(keyed) - len(set(keyed)),
    }


def main(runs: int = 1000) -> int:
    os.environ["PARAPH_LEASE_SECONDS"] = str(LEASE)
    with scratch_database() as url, Paraph([paraph_workflow()]) as app, Receiver() as receiver:
        with PostgresSaver.from_conn_string(url) as saver:
            saver.setup()
        sql("create table booked (side text, name text)")
        sql("create table jobs (name text primary key, done bool default false, "
            "lease timestamptz default now())")  # fmt: skip
        fleets, over, began = Fleets(), threading.Event(), time.monotonic()
        with ThreadPoolExecutor(1) as thread:
            approving = thread.submit(approve, app, over)
            try:
                faults = wreak(app, fleets, runs)
                answers = settle(app, receiver)
            finally:
                over.set()
                for seat in range(WORKERS):
                    fleets.kill(seat, replace=False)
            approving.result()
        ours, stock = tally("paraph", receiver, runs), tally("stock", receiver, runs)
        ((taken_over,),) = sql("select count(*) from paraph.events where kind = 'run.taken_over'")
        print(f"{runs} runs a side in {time.monotonic() - began:.0f} s; faults: {dict(faults)}")
        print(f"Paraph: {taken_over} takeovers; doubts answered: {dict(answers)}")
        print(f"Paraph's workers that ended by themselves: {fleets.unforced_exits}")
        for run in app.runs(status="failed"):
            print(f"Failed: {run.thread_id}: {run.error}")
        print(f"{'':40}{'Paraph':>8}{'Stock':>8}")
        for what in ours:
            print(f"{what:40}{ours[what]:8}{stock[what]:8}")
    *broken, _harmless = ours.values()
    return int(any(broken))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
