import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import psycopg
import pytest

from paraph import InvalidInput, Paraph
from paraph.nodes import approval, effect, transaction
from paraph.runs import failpoints
from paraph.testing import crash_at, every_crash, kill_at
from tests.support import outside
from tests.support.graphs import decide, filing, finished, flow, send, start
from tests.support.processes import Child

ROOT = Path(__file__).parents[2]


def sign_and_send(thread_id):
    with Paraph([filing()]) as app:
        run = app.start("flow", {"report": thread_id}, thread_id=thread_id)
        app.decide(run.gates[0].id, "approve", actor="ann")
        app.resume(thread_id)


def be_killed(point, thread_id):
    kill_at(point)
    sign_and_send(thread_id)


@pytest.mark.parametrize(
    "point",
    [
        *("run.started", "node.before", "node.after", "release.before", "release.after"),
        *("effect.before_intent", "effect.before_call", "effect.after_call", "effect.after_record"),
        *("decision.before_commit", "decision.after_commit"),
    ],
)
def test_a_crash_in_the_process_leaves_what_a_real_kill_leaves(open_app, point):
    with crash_at(point):
        sign_and_send("crashed")
    with Child() as child:
        assert child.is_killed_in(be_killed, point, "killed")
    app = open_app(filing())

    def remains(thread_id):
        kinds = [event.kind for event in app.events(thread_id)]
        return app.get(thread_id).status, kinds, outside.seen("sent").count(thread_id)

    assert remains("crashed") == remains("killed")


@pytest.mark.slow
def test_every_crash_of_a_parallel_graph_is_recovered_from(open_app, paraph_database, sql):
    sql("create table booked (report text)")

    def book(state, connection):
        connection.execute("insert into booked values (%s)", [state.report])

    sign = approval(show="report", approve=["book", "send"])
    nodes = {"book": transaction(book, after="sign"), "send": effect(send, after="sign")}
    app = open_app(flow("START sign", sign=sign, **nodes))

    def see_through(name):
        run = app.start("flow", {"report": name}, thread_id=name)
        for _ in range(2):
            for gate in run.gates:
                sent = "confirm" if name in outside.seen("sent") else "retry"
                app.decide(gate.id, "approve" if gate.kind == "approval" else sent, actor="ann")
            run = app.resume(name)
        return run

    reached = set()
    for crash in every_crash():
        name = f"run {crash.number}"
        with crash:
            see_through(name)
        paraph_database.advance(minutes=1)
        assert see_through(name).status == "done", crash
        assert outside.seen("sent").count(name) == 1, crash
        assert len(sql("select from booked where report = %s", name)) == 1, crash
        reached.add(crash.point)
    assert reached >= {None, "run.started", "commit.before", "effect.after_call", "release.after"}


def test_a_crashed_run_keeps_its_lease_until_the_clock_passes_it(open_app, paraph_database):
    app = open_app(filing())
    start(app)
    with crash_at("node.before", node="send") as crash:
        decide(app)
    assert repr(crash) == "<crash 1 at node.before of send>"
    assert app.resume("t", timeout=0).status == "running"
    paraph_database.advance(seconds=16)
    finished(app.resume("t", timeout=0))


def test_a_crash_that_never_comes_fails_the_test(open_app):
    with pytest.raises(AssertionError, match="'typo'"), crash_at("node.before", node="typo"):
        start(open_app(filing()))
    with pytest.raises(AssertionError, match="Nothing crashed"):
        list(every_crash())
    with pytest.raises(InvalidInput, match="Choose from"):
        crash_at("effect.afterwards")
    assert failpoints.hooks == []


def test_a_blocks_own_error_is_not_swallowed():
    with pytest.raises(ZeroDivisionError), crash_at("node.before"):
        divmod(1, 0)


def test_the_clock_adds_up_dates_the_record_and_is_one_databases_own(
    open_app, paraph_database, paraph_server
):
    app, before = open_app(filing()), paraph_database.now()
    start(app)
    paraph_database.advance(days=200)
    paraph_database.advance(days=200)
    assert (decide(app).decisions[0].at - before).days == 400
    with paraph_server.database() as other:
        assert other.now() - before < timedelta(days=1)
    with pytest.raises(psycopg.OperationalError, match="does not exist"):
        other.now()
    with pytest.raises(InvalidInput):
        paraph_database.advance(seconds=-1)


@pytest.mark.slow
def test_the_manuals_example_passes_in_a_project_of_its_own(tmp_path):
    page = (ROOT / "docs" / "testing.md").read_text()
    (tmp_path / "test_payout.py").write_text(page.split("```python\n")[1].split("```")[0])
    command = [sys.executable, "-m", "pytest", "-q", "-W", "error", "--basetemp", tmp_path / "tmp"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout + done.stderr
