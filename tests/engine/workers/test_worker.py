import json
import signal
import subprocess
import sys
import time

import psycopg
import pytest

from paraph import InvalidInput, Paraph, Workflow
from tests.support import outside
from tests.support.graphs import decide, filing, finished, flow, graph, start
from tests.support.processes import Child, signal_at, wait_until
from tests.support.working import held, jobs, pay_through_a_worker, payment, reaches

HELD = held()


def note(state):
    outside.record("ran", state.report)


def noting(name="flow", node="a", version=1):
    return Workflow(name, graph(f"START {node}", **{node: note}), version=version)


def poisonous():
    def node(state):
        if state.report == "poison" and not outside.seen("go"):
            time.sleep(0.15)
            signal.raise_signal(signal.SIGKILL)
        time.sleep(0.3)  # so that the innocent die with it whenever they share its worker

    return flow("START a", a=node)


def work(workflow):
    with Paraph([workflow()]) as app:
        app.worker().run()


def start_inline(workflow):
    with Paraph([workflow()]) as app:
        start(app)


def test_a_worker_takes_a_run_through_its_gate_and_leaves_no_job(open_app, sql):
    sql("create table booked (report text)")
    pay_through_a_worker(open_app(payment()), sql)
    assert jobs(sql) == []


def test_a_run_has_a_job_only_while_it_is_queued(open_app, sql):
    app = open_app(filing())
    app.submit("flow", {}, thread_id="t")
    assert jobs(sql) == ["todo"]
    assert app.resume("t").status == "waiting" and jobs(sql) == []
    assert finished(decide(app)) and jobs(sql) == []
    app.submit("flow", {}, thread_id="u")
    app.cancel("u", actor="ann")
    assert jobs(sql) == []


def test_priority_holds_across_workflows_and_tenants(open_app):
    workflows = noting("one"), noting("two")
    ours, theirs = open_app(*workflows), open_app(*workflows, tenant="o'/ther")
    ours.submit("one", {"report": "low"}, priority=-1000)
    theirs.submit("two", {"report": "first"})
    ours.submit("one", {"report": "second"})
    ours.submit("two", {"report": "high"}, priority=1000)
    with ours.worker(concurrency=1):
        wait_until(lambda: len(outside.seen("ran")) == 4)
    assert outside.seen("ran") == ["high", "first", "second", "low"]


def test_a_worker_takes_only_the_graphs_that_it_has(open_app, sql):
    open_app(noting(version=2)).submit("flow", {}, thread_id="later", priority=1)
    open_app(noting(node="b"), tenant="other").submit("flow", {}, priority=1)
    app = open_app(noting())
    app.submit("flow", {}, thread_id="t")
    with app.worker():
        reaches(app, "done")
    assert jobs(sql) == ["todo"] * 2


def test_a_worker_claims_no_more_than_its_concurrency(open_app, sql):
    app = open_app(held())
    for thread in "tuv":
        app.submit("flow", {}, thread_id=thread)
    with app.worker(concurrency=2):
        wait_until(lambda: len(outside.seen("began")) == 2)
        time.sleep(0.2)
        waiting = jobs(sql)
        outside.record("go")
        reaches(app, "done", "v")
    assert waiting == ["doing", "doing", "todo"]


@pytest.mark.parametrize("concurrency", [0, 257, 1.5, True])
def test_an_impossible_concurrency_is_bad_input(open_app, concurrency):
    with pytest.raises(InvalidInput, match="concurrency"):
        open_app().worker(concurrency=concurrency)


@pytest.mark.parametrize(
    "loss",
    [
        "delete from procrastinate_jobs",
        "update procrastinate_jobs set status = 'doing'",
        "delete from procrastinate_jobs; update paraph.runs set job = null",
    ],
)
def test_a_lost_job_comes_back(open_app, sql, loss):
    app = open_app(noting())
    app.submit("flow", {}, thread_id="t")
    sql(f"set local search_path = paraph_jobs; {loss}")
    with app.worker():
        reaches(app, "done")


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
def test_a_dead_or_frozen_inline_driver_is_taken_over(open_app, sql, monkeypatch, number):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "0.4")
    app = open_app(noting())
    with Child() as child, app.worker():
        child.call(signal_at, number, "node.before")
        child.begin(start_inline, noting)
        wait_until(app.runs)
        reaches(app, "done")
    assert outside.seen("ran") == ["Q3"] and jobs(sql) == []
    assert "run.taken_over" in [event.kind for event in app.events("t")]


@pytest.mark.slow
def test_a_run_that_kills_its_workers_is_parked_and_the_innocent_are_not(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "0.5")
    app = open_app(poisonous())
    for name in ("a", "poison", "b"):
        app.submit("flow", {"report": name}, thread_id=name)
    for _ in range(5):
        with Child() as child:
            assert child.is_killed_in(work, poisonous)
    with Child() as child:
        child.begin(work, poisonous)
        assert "died or froze 5 times" in reaches(app, "failed", "poison").error
        reaches(app, "done", "a")
        reaches(app, "done", "b")
    outside.record("go")
    assert finished(app.resume("poison"))


@pytest.mark.slow
def test_sigterm_lets_the_step_finish_and_queues_the_rest(open_app, sql):
    app = open_app(HELD)
    app.submit("flow", {}, thread_id="t")
    command = [sys.executable, "-m", "paraph", "worker", f"{__name__}:HELD"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as worker:
        try:
            wait_until(lambda: outside.seen("began") or worker.poll() is not None)
            worker.terminate()
            assert any("Stopping" in json.loads(line)["message"] for line in worker.stderr)
            outside.record("go")
            assert worker.wait(30) == 0
        finally:
            worker.kill()
    assert (app.get("t").status, jobs(sql), outside.seen("sent")) == ("queued", ["todo"], [])
    assert finished(app.resume("t")) and len(outside.seen("began")) == 1


def test_no_effect_starts_after_a_running_run_is_cancelled(open_app):
    app = open_app(held())
    app.submit("flow", {}, thread_id="t")
    with app.worker(concurrency=1):
        wait_until(lambda: outside.seen("began"))
        app.cancel("t", actor="ann")
        outside.record("go")
        app.submit("flow", {"report": "next"}, thread_id="u")
        reaches(app, "done", "u")
    assert app.get("t").status == "cancelled" and outside.seen("sent") == ["next"]


def test_one_locked_run_holds_up_no_other(open_app, sql, database_url, monkeypatch):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "2")
    app, expiry = open_app(held()), "select lease_expires from paraph.runs where thread_id = 'u'"
    for thread in "tu":
        app.submit("flow", {}, thread_id=thread)
    with app.worker():
        wait_until(lambda: len(outside.seen("began")) == 2)
        with psycopg.connect(database_url) as locker:
            locker.execute("select from paraph.runs where thread_id = 't' for update")
            before = sql(expiry)
            wait_until(lambda: sql(expiry) > before)
            outside.record("go")
            reaches(app, "done", "u")
            assert app.get("t").status == "running"
        reaches(app, "done")


def test_opening_a_current_database_does_not_import_procrastinate(database_url):
    code = "import sys, paraph; paraph.Paraph().queue(); sys.exit('procrastinate' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
