"""Timers, signals, expiry and undo: races, kills, 100,000 sleeping runs, and waking on time.

python -m benchmarks.waits races | kills | sleepers | waking
"""

import os
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta

import psutil
import psycopg
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from benchmarks import backlog
from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow
from paraph.nodes import approval, sleep, wait_for
from tests.support import outside, wait_crashes, wait_races
from tests.support.processes import wait_until

RACES, SIZES, ROUNDS, GATES, TIMERS = 200, (1000, 100_000), 200, 100, 100
SETTLING_SECONDS, IDLE_SECONDS = 20, 120


class Customer(BaseModel):
    passport: str = ""
    wake_at: datetime | None = None


def one_node(name: str, node: object) -> Workflow:
    graph = StateGraph(Customer)
    graph.add_node("first", node)
    graph.add_edge(START, "first")
    if name == "timer":
        graph.add_node("woken", note_lateness)
    return Workflow(name, graph)


def note_lateness(customer: Customer) -> None:
    outside.record("late", (datetime.now(UTC) - customer.wake_at).total_seconds())


YEAR = timedelta(days=365)
WORKFLOWS = [
    one_node(
        "asleep", wait_for("passport", into="passport", then=END, timeout=YEAR, on_timeout=END)
    ),
    one_node("gate", approval(show="passport", approve=END)),
    one_node("timer", sleep(until=lambda customer: customer.wake_at, then="woken")),
]


def races() -> bool:
    faults = []
    with scratch_database(), wait_races.racing(seed=0) as race:
        for kind in wait_races.KINDS:
            results = [race(kind) for _ in range(RACES)]
            wins, own = (
                Counter(each.winner for each in results),
                [r.fault for r in results if r.fault],
            )
            print(f"{kind:9} won {wins[kind]:3}, time won {wins['time']:3}, {len(own)} faults")
            faults += own
    print(*faults, sep="\n")
    return not faults


def kills() -> bool:
    sound = True
    with scratch_database() as url:
        for story in wait_crashes.STORIES:
            cases = wait_crashes.cases(story, url)
            outcomes = {case: wait_crashes.survive(case, url) for case in cases}
            killed, lost, repeated = map(sum, zip(*outcomes.values(), strict=True))
            print(f"{story:9} {killed:3} kills, {lost} lost, {repeated} repeated", flush=True)
            for case, outcome in outcomes.items():
                if outcome.lost or outcome.repeated:
                    sound = False
                    print(f"  {case}: {outcome}")
    return sound


@contextmanager
def worker(home: str, url: str):
    """Each database has its own home, which holds the copies of its seals."""
    settings = os.environ | {"PARAPH_HOME": home, "PARAPH_DATABASE_URL": url}
    with subprocess.Popen([sys.executable, "-m", __spec__.name, "work"], env=settings) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.kill()


def work() -> None:
    Paraph(WORKFLOWS).worker().run()


def cpu_seconds(process: psutil.Process, url: str) -> float:
    """Return the time that a worker and every process of its Postgres have used so far."""
    with psycopg.connect(url) as connection:
        server = psutil.Process(connection.info.backend_pid).parent()
    total = sum(server.cpu_times()[2:4])  # This is the time of the children that have ended.
    for each in (process, server, *server.children()):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:2])
    return total


def sleepers() -> bool:
    copied = {name: columns for name, columns in backlog.COPIED.items() if name != "gates"}
    # A wait's key comes from its run's id. Only the run's own executor would miss that.
    copied["ledger"] = {"run_id": backlog.NEW_RUN}
    copied["labels"] = {"run_id": backlog.NEW_RUN, "value": "'C-' || n"}
    trials = {
        "the queue": lambda app, n: app.queue(limit=50),
        "runs by label": lambda app, n: app.runs(labels={"customer": f"C-{n}"}),
        "a signal": lambda app, n: app.signal(f"t{n}", "passport", "P1", actor="portal"),
    }
    figures = {(name, size): [] for name in trials for size in SIZES}
    with ExitStack() as stack:
        apps, homes, urls, picks = {}, {}, {}, {}
        for size in SIZES:
            url = urls[size] = stack.enter_context(scratch_database())
            homes[size] = os.environ["PARAPH_HOME"]
            app = apps[size] = stack.enter_context(Paraph(WORKFLOWS, database_url=url))
            app.start("asleep", {}, labels={"customer": "C-0"})
            app.audit.seal()  # The copies then count as sealed, as runs that have slept a while do.
            backlog.multiply(url, size - 1, copied)
            for _ in range(GATES):
                app.start("gate", {})
            picks[size] = random.Random(0).sample(range(1, size), ROUNDS)
        workers = {size: stack.enter_context(worker(homes[size], urls[size])) for size in SIZES}
        time.sleep(SETTLING_SECONDS)
        before = {size: cpu_seconds(workers[size], urls[size]) for size in SIZES}
        time.sleep(IDLE_SECONDS)
        idle = [(cpu_seconds(workers[it], urls[it]) - before[it]) / IDLE_SECONDS for it in SIZES]
        for each in workers.values():
            each.kill()
        for round_ in range(ROUNDS):
            for (name, size), taken in figures.items():
                began = time.perf_counter()
                assert trials[name](apps[size], picks[size][round_])
                taken.append(time.perf_counter() - began)
    rows = {name: [statistics.median(figures[name, size]) for size in SIZES] for name in trials}
    for name, (few, many) in (rows | {"idle CPU a second": idle}).items():
        print(f"{name:18} {few * 1000:5.1f} ms, then {many * 1000:5.1f} ms: {many / few:.2f}x")
    return True


def waking() -> bool:
    dice = random.Random(0)
    with (
        scratch_database() as url,
        Paraph(WORKFLOWS) as app,
        worker(os.environ["PARAPH_HOME"], url),
    ):
        first = datetime.now(UTC) + timedelta(seconds=SETTLING_SECONDS)
        for number in range(TIMERS):
            wake_at = first + timedelta(seconds=number / 2 + dice.random() / 2)
            assert app.start("timer", {"wake_at": wake_at}).waits
        time.sleep((wake_at - datetime.now(UTC)).total_seconds())
        wait_until(lambda: len(outside.seen("late")) == TIMERS)
        late = sorted(outside.seen("late"))
    print(f"least {late[0]:.3f} s, median {statistics.median(late):.3f} s, most {late[-1]:.3f} s")
    return late[0] >= 0


if __name__ == "__main__":
    trial = {each.__name__: each for each in (races, kills, sleepers, waking, work)}[sys.argv[1]]
    sys.exit(not trial())
