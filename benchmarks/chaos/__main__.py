"""Faults in workers, their network, their clocks and Postgres, under Paraph and stock LangGraph.

python -m benchmarks.chaos [FAULTS] [--seed N] [--only KIND ...] [--logs FOLDER]

Both fleets share one database and suffer the same faults at the same moments, except those in
users' code, which only Paraph gets. Paraph alone also runs customers, who wait and are cancelled,
and schedules. The seed fixes the order of the faults, but not their timing.
The exit code is 1 if any check of Paraph fails, or if a fault could not be made to strike.
"""

import argparse
import logging
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

from langgraph.checkpoint.postgres import PostgresSaver

from benchmarks.chaos import checks, clocks, customer_checks, network, servers, stock
from benchmarks.chaos.common import BOUND, LEASE, PARAPH, SEATS, SIDES, until
from benchmarks.chaos.faults import KINDS, Faults
from benchmarks.chaos.fleet import Fleet
from benchmarks.chaos.office import Office
from benchmarks.chaos.proxy import Proxy
from benchmarks.chaos.storms import Weather, deal
from benchmarks.chaos.witness import Witness
from benchmarks.chaos.workflows import MEANT_TO_FAIL, WORKFLOWS
from paraph import Conflict, Paraph


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("faults", nargs="?", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=list(KINDS), metavar="KIND")
    parser.add_argument("--logs", type=Path, help="keep the workers' and the servers' logs here")
    parser.add_argument("--no-stock", action="store_true", help="run Paraph alone")
    parser.add_argument("--no-namespaces", action="store_true", help="cut lines in the proxies")
    return parser.parse_args()


def set_up(database: servers.Servers) -> str:
    """Return the office's URL. Like the workers' role, its own has no reserved connections."""
    database.start()
    administrator = servers.url("127.0.0.1", database.primary.port, "postgres")
    subprocess.run(
        [sys.executable, "-m", "paraph", "migrate", "--role", "app"],
        env=os.environ | {"PARAPH_DATABASE_URL": administrator},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    url = servers.url(*Proxy("127.0.0.1", lambda: database.addressed.port).address)
    with PostgresSaver.from_conn_string(url) as saver:
        saver.setup()
        saver.conn.execute("create table booked (side text, name text)")
        saver.conn.execute(stock.TABLE)
    # The office reads its own writes even on the standby, or it would decide a gate twice.
    return f"{url}&options=-csynchronous_commit%3Dremote_apply"


def finish(weather: Weather) -> None:
    """Replace every worker, so that none can still make a call, and then settle the doubts."""
    fleet, office, sql = weather.fleet, weather.office, weather.database.sql
    office.desk.pause_schedules()
    old = {seat.pid for seat in fleet.seats}
    for seat in fleet.seats:
        seat.send(signal.SIGKILL)
    until(lambda: old.isdisjoint(seat.pid for seat in fleet.seats), BOUND)
    time.sleep(LEASE / 2)  # The witness may not yet have read a last call.

    def is_over() -> bool:
        office.answer(may_retry=True)
        office.resume_parked()
        open_runs = "select 1 from paraph.runs where status <> all (%s) or error ~ %s"
        return not sql(open_runs, ["done", "failed", "cancelled"], office.PARKED)

    until(is_over, 2 * BOUND, every=0.5)
    until(lambda: not sql(f"select 1 from jobs where {stock.OPEN}"), BOUND, every=0.5)


def evidence(side: str, weather: Weather, app: Paraph, url: str) -> checks.Evidence:
    sql = weather.database.sql
    if side == PARAPH:
        done = app.runs(status="done", workflow="payment", limit=None)
        trails = {run.thread_id: app.get(run.thread_id).state.trail for run in done}
    else:
        trails = stock.trails(url)
    forks = sql(checks.FORKS.format(schema="paraph" if side == PARAPH else "public"))
    return checks.Evidence(
        submitted=[name for name, kind in weather.office.submitted.items() if kind == "payment"],
        calls=[call for call in weather.witness.calls if call.side == side],
        trails=trails,
        booked=[name for (name,) in sql("select name from booked where side = %s", side)],
        forks=[name for (name,) in forks],
    )


def judge_paraph(weather: Weather, app: Paraph, seen: checks.Evidence) -> dict[str, set]:
    """The checks that stock LangGraph has no counterpart for."""
    office, runs = weather.office, {run.thread_id: run for run in app.runs(limit=None)}
    ended = {name: (run.status, run.error) for name, run in runs.items()}
    wrong = {
        (name, *ended.get(name, ("missing",)))
        for name, workflow in office.submitted.items()
        if name not in office.desk.cases
        if ended.get(name, [None])[0] != ("failed" if workflow in MEANT_TO_FAIL else "done")
    }
    outcomes = dict(weather.database.sql("select id, outcome from paraph.gates"))
    timed_out = [it.thread_id for it in office.doubts.values() if "no answer within" in it.title]
    with suppress(Conflict):  # The database has lost a seal, which verification reports.
        app.audit.seal()
    verdict = app.audit.verify()
    unverified = {problem.described() for problem in verdict.problems}
    if verdict.threads < len(runs):
        unverified.add(f"only {verdict.threads} of {len(runs)} threads were checked")
    print(verdict.described())
    return {
        "Runs stuck": weather.stuck | weather.faults.stranded,
        "Workers that lived on and took no work": weather.idle,
        "Runs that ended otherwise than their code says": wrong,
        "Decisions lost": checks.lost_decisions(office.decisions, outcomes),
        "Calls answered in time but said to have timed out": checks.needless_doubts(
            timed_out, seen.calls_to("keyless"), weather.faults.frozen
        ),
        "Problems that verification found": unverified,
    }


def report(weather: Weather, app: Paraph, url: str, sides: tuple[str, ...]) -> bool:
    """Print the faults and the checks, and return whether Paraph passed them all."""
    office, faults, sql = weather.office, weather.faults, weather.database.sql
    seen = {side: evidence(side, weather, app, url) for side in sides}
    found = {side: checks.judge(seen[side]) for side in sides}
    found[PARAPH] |= judge_paraph(weather, app, seen[PARAPH])
    desk, calls = office.desk, seen[PARAPH].calls
    statuses = dict(sql("select thread_id, status from paraph.runs"))
    customers = customer_checks.customers(desk.cases.values(), statuses, calls)
    found[PARAPH] |= customer_checks.judge_customers(customers)
    found[PARAPH] |= customer_checks.judge_schedules(desk.occurrences, calls)
    ((taken_over,),) = sql("select count(*) from paraph.events where kind = 'run.taken_over'")
    answers = Counter(action for _, action in office.decisions if action != "approve")
    print(
        f"{len(office.submitted)} runs, {len(seen[PARAPH].submitted)} of them payments; "
        f"{taken_over} takeovers; doubts answered: {dict(answers)}\n"
        f"Runs failed for their workers' deaths, and resumed: {len(office.resumed)}\n"
        f"Workers that ended by themselves, by exit code: {dict(weather.fleet.own_exits)}\n"
        f"Frozen readers that held a row's lock: {faults.readers_with_locks}\n"
        f"After a storm, every run had stopped within {weather.longest_calm:.0f} s, apart from "
        f"customers, who have waits of their own (the bound for all is {BOUND:.0f} s)\n"
    )
    for kind in KINDS:
        print(f"{KINDS[kind].title:52}{weather.struck[kind]:8}")
    print(f"{'Faults':52}{weather.struck.total():8}\n")
    happened = customer_checks.counts(customers)
    happened["Undos in doubt, put to a person"] = sum(it.undoes for it in office.doubts.values())
    happened["Occurrences of schedules"] = len(desk.occurrences)
    print("".join(f"{what:52}{count:8}\n" for what, count in happened.items()))
    rows = {
        what: [len(found[side][what]) for side in sides if what in found[side]]
        for what in found[PARAPH]
    }
    repeats = [checks.harmless_repeats(seen[side]) for side in sides]
    rows["Calls repeated with the same key, which is harmless"] = repeats
    for what, cells in ({"": [side.title() for side in sides]} | rows).items():
        print(f"{what:52}" + "".join(f"{cell:>8}" for cell in cells))
    for what, culprits in found[PARAPH].items():
        for culprit in sorted(map(str, culprits))[:5]:
            print(f"{what}: {culprit}")
    return not any(found[PARAPH].values())


def keep_histories(weather: Weather, app: Paraph, path: Path) -> None:
    """Write the events of the runs that were slow to recover or failed, and of the customers."""
    failed = [run.thread_id for run in app.runs(status="failed", workflow="payment")]
    slow = {*weather.slowest, *weather.stuck, *weather.faults.stranded, *weather.office.resumed}
    with path.open("w") as file:
        for name in [*slow.union(failed), *weather.office.desk.cases]:
            for event in app.events(name):
                said = [event.content.get(key) for key in ("nodes", "driver", "error", "title")]
                print(name, event.at.time(), event.kind, *filter(None, said), file=file)


def main() -> int:
    chosen, began = options(), time.monotonic()
    sides, chance = (PARAPH,) if chosen.no_stock else SIDES, Random(chosen.seed)
    storms = deal(chosen.faults, chosen.only, chance)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it cleans up.
    sys.setswitchinterval(0.001)  # The proxies' threads must not wait long for the office's.
    for name in ("paraph", "psycopg"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with ExitStack() as stack:
        enter = stack.enter_context
        home = Path(enter(tempfile.TemporaryDirectory()))
        (logs := chosen.logs or home).mkdir(parents=True, exist_ok=True)
        os.environ.update(
            PARAPH_HOME=str(home), PARAPH_LEASE_SECONDS=str(LEASE), PARAPH_AUDIT_SEAL_SECONDS="10"
        )
        # This comes first, as it may have to download Postgres over the host's network.
        database = enter(servers.Servers(home, logs / "postgres.log"))
        cables = [] if chosen.no_namespaces else enter(network.cables(SEATS))
        print(
            f"Partitions are made {'between namespaces' if cables else 'in the proxies'}, and "
            f"clocks are set {'by libfaketime' if clocks.LIBRARY else 'in Python'}."
        )
        url = set_up(database)
        app, witness = enter(Paraph(WORKFLOWS, database_url=url)), enter(Witness(home))
        with Fleet(sides, cables, database, logs) as fleet:
            with Office(app, database, witness, sides, chosen.seed) as office:
                faults = Faults(fleet, database, witness, office)
                weather = Weather(fleet, database, witness, office, faults, chance)
                until(witness.is_serving, BOUND)
                for overlapping, closing in storms:
                    weather.storm(overlapping)
                    weather.storm(closing)
                    weather.calm()
                    seconds = time.monotonic() - began
                    print(f"{weather.struck.total()} faults after {seconds:.0f} s", flush=True)
            finish(weather)
        passed = report(weather, app, url, sides)
        if chosen.logs:
            keep_histories(weather, app, logs / "runs.log")
    print(f"It took {time.monotonic() - began:.0f} s.")
    return int(not passed or weather.struck.total() < chosen.faults)


if __name__ == "__main__":
    sys.exit(main())
