"""A worker that cannot make progress loses its runs, and one run does not harm another."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time

import psycopg
import pytest

from paraph import Workflow
from paraph.engine import node_threads
from paraph.nodes import effect
from paraph.testing import crash_at
from tests.support import outside
from tests.support.graphs import filing, finished, flow, graph, start
from tests.support.processes import wait_until
from tests.support.working import held, reaches

HEALTHY = Workflow("healthy", graph("START a", a=lambda state: {"amount": 1}))


@pytest.fixture
def release():
    """What nodes hang on. It is set at the end, so that their threads can finish."""
    event = threading.Event()
    yield event
    event.set()


async def exits():
    sys.exit(2)


async def interrupts():
    raise KeyboardInterrupt


async def gathers(work):
    await asyncio.gather(work(), asyncio.sleep(0))


async def groups(work):
    async with asyncio.TaskGroup() as group:
        group.create_task(work())


@pytest.mark.parametrize("work", [exits, interrupts])
@pytest.mark.parametrize("spawns", [gathers, groups])
def test_an_exit_in_a_nodes_task_fails_that_run_alone(open_app, spawns, work):
    async def node(state):
        await spawns(work)

    app = open_app(Workflow("exits", graph("START a", a=node)), held())
    with app.worker():
        app.submit("flow", {}, thread_id="t")
        wait_until(lambda: outside.seen("began"))
        app.submit("exits", {}, thread_id="bad")
        assert "Node 'a' failed: RuntimeError: it raised" in reaches(app, "failed", "bad").error
        outside.record("go")
        reaches(app, "done")


def cancel_all():
    for task in asyncio.all_tasks():
        task.cancel()


@pytest.mark.parametrize("in_a_callback", [False, True])
def test_a_node_that_cancels_every_task_fails_its_own_run_alone(open_app, in_a_callback):
    async def node(state):
        asyncio.get_running_loop().call_soon(cancel_all) if in_a_callback else cancel_all()
        await asyncio.sleep(30)

    async def pay(state, key):
        outside.record("began")
        await asyncio.to_thread(wait_until, lambda: outside.seen("go"))

    paying = flow("START pay", pay=effect(pay, after=None))
    app = open_app(Workflow("cancels", graph("START a", a=node)), paying)
    with app.worker():
        app.submit("flow", {}, thread_id="t")
        wait_until(lambda: outside.seen("began"))
        app.submit("cancels", {}, thread_id="bad")
        reaches(app, "failed", "bad")
        outside.record("go")
        reaches(app, "done")


def test_a_node_that_stops_the_loop_harms_no_run(open_app):
    async def node(state):
        asyncio.get_running_loop().stop()

    finished(start(open_app(flow("START a", a=node))))


def test_threads_that_hang_stop_a_worker_claiming_until_they_end(
    open_app, monkeypatch, caplog, release
):
    monkeypatch.setattr(node_threads, "_MOST_THREADS", 2)
    hangs = Workflow("hangs", graph("START a", a=(lambda s: release.wait(), {"timeout": 0.2})))
    app = open_app(hangs, HEALTHY)
    with app.worker():
        for name in "ab":
            app.submit("hangs", {}, thread_id=name)
            reaches(app, "failed", name)
        wait_until(lambda: "2 sync nodes have timed out" in caplog.text)
        finished(app.start("healthy", {}))  # What the process does hold still gets a thread.
        app.submit("healthy", {}, thread_id="t")
        time.sleep(0.5)
        assert app.get("t").status == "queued"
        release.set()
        reaches(app, "done")


def sync_payment(state, key):
    outside.record("called")
    wait_until(lambda: outside.seen("blocking"))
    return {"receipt": "paid"}


async def async_payment(state, key):
    outside.record("called")
    while not outside.seen("blocking"):
        await asyncio.sleep(0.01)
    for _ in range(5):  # Reading a reply takes several turns of the loop.
        await asyncio.sleep(0.001)
    return {"receipt": "paid"}


def blocker(until):
    async def blocks(state):
        outside.record("blocking")
        until()

    return Workflow("blocks", graph("START wait", wait=blocks))


@pytest.mark.parametrize("pay", [sync_payment, async_payment])
def test_a_call_that_returned_in_time_is_not_put_in_doubt_by_a_blocked_loop(open_app, pay):
    paying = flow("START pay", pay=(effect(pay, after=None), {"timeout": 1.5}))
    app = open_app(paying, blocker(lambda: time.sleep(2)))
    with app.worker():
        app.submit("flow", {}, thread_id="t")
        wait_until(lambda: outside.seen("called"))
        finished(app.start("blocks", {}))
        wait_until(lambda: app.get("t").status != "running")
    assert finished(app.get("t")).receipt == "paid"


@pytest.mark.slow
def test_the_runs_behind_a_blocked_loop_go_to_another_worker(open_app, monkeypatch, release):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "1.5")

    async def waits(state):
        outside.record("waiting")
        while not outside.seen("blocking"):
            await asyncio.sleep(0.01)

    paying = flow("START pay", pay=effect(sync_payment, after=None))
    others = paying, Workflow("waits", graph("START a", a=waits))
    app = open_app(*others, blocker(release.wait))
    with app.worker():
        app.submit("flow", {}, thread_id="paying")
        app.submit("waits", {}, thread_id="waiting")
        wait_until(lambda: outside.seen("called") and outside.seen("waiting"))
        app.submit("blocks", {}, thread_id="culprit")
        with open_app(*others).worker():
            assert reaches(app, "done", "paying").state.receipt == "paid"
            reaches(app, "done", "waiting")
        (found,) = app.deploys.doctor(patience=1)
        release.set()
        reaches(app, "done", "culprit")
    assert (found.thread_id, found.kind) == ("culprit", "stalled")
    assert "blocks the event loop in 'wait'" in found.message
    assert len(outside.seen("called")) == 1 and app.audit.verify().problems == []
    assert [e.kind for e in app.events("paying")].count("effect.done") == 1


BLOCKS_FOR_EVER = blocker(threading.Event().wait)


@pytest.mark.slow
def test_the_command_exits_when_it_is_stuck_and_its_run_is_left_to_others(open_app):
    app = open_app(BLOCKS_FOR_EVER)
    app.submit("blocks", {}, thread_id="t")
    command = [sys.executable, "-m", "paraph", "worker", f"{__name__}:BLOCKS_FOR_EVER"]
    environment = os.environ | {"PARAPH_LEASE_SECONDS": "0.3"}
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    last = json.loads(ended.stderr.splitlines()[-1])["message"]
    assert ended.returncode == 1 and last.startswith("Exiting. An async node blocks the event loop")
    wait_until(lambda: [found.kind for found in app.deploys.doctor()] == ["abandoned"])


def with_deaths(app, sql, threads, deaths):
    for thread in threads:
        with crash_at("node.before"):
            app.start("flow", {"report": thread}, thread_id=thread)
    sql(f"update paraph.runs set crashes = {deaths - 1}, lease_expires = now() - interval '1 hour'")


@pytest.fixture
def settled(monkeypatch):
    """Workers take over no lease until the server has been up for half of one."""
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "4")


def test_two_forced_deploys_slow_no_run(open_app, sql, settled):
    app = open_app(held())
    with_deaths(app, sql, "abc", 2)
    with app.worker():
        wait_until(lambda: len(outside.seen("began")) == 3)
        outside.record("go")


def test_suspected_runs_are_shared_out_and_hold_up_no_other(open_app, sql, settled):
    app = open_app(held(), HEALTHY)
    with_deaths(app, sql, "abc", 3)
    with app.worker(), open_app(held()).worker():
        wait_until(lambda: len(outside.seen("began")) == 2)
        app.submit("healthy", {}, thread_id="t")
        reaches(app, "done")
        at_once = len(outside.seen("began"))
        outside.record("go")
        for thread in "abc":
            reaches(app, "done", thread)
    assert at_once == 2 and sorted(outside.seen("began")) == ["a", "b", "c"]


def test_the_doctor_says_where_a_running_run_is(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "1")
    app = open_app(held())
    with app.worker():
        app.submit("flow", {}, thread_id="t")
        wait_until(lambda: outside.seen("began"))
        early = app.deploys.doctor(patience=600)
        wait_until(lambda: any("is in 'slow'" in it.message for it in app.deploys.doctor()))
        outside.record("go")
    assert early == []


def test_the_doctor_names_the_session_that_holds_a_run(open_app, database_url):
    app = open_app(filing())
    app.submit("flow", {}, thread_id="t")
    with psycopg.connect(database_url) as locker:
        locker.execute("select from paraph.runs for update")
        (found,) = app.deploys.doctor(patience=0)
        assert found.kind == "locked" and f"({locker.info.backend_pid})" in found.message
    assert [found.kind for found in app.deploys.doctor(patience=0)] == ["unclaimed"]
