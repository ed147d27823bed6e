"""The loan example, in real processes."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from examples.loan import Advice, workflow

ROOT = Path(__file__).parents[2]
APPLICATION = {"application": {"applicant": "Ada", "amount": 60_000}}

KILLED_AT_THE_CRITIC = """
import os, signal
from examples.loan import workflow
from paraph import Paraph
from paraph.runs import failpoints as faults

def kill(point, node):
    if (point, node) == ("node.after", "check"):
        os.kill(os.getpid(), signal.SIGKILL)

faults.hooks.append(kill)
Paraph([workflow]).resume("t")
"""


def python(*args):
    return subprocess.run([sys.executable, *args], cwd=ROOT, capture_output=True, text=True)


def payments(home):
    return (home / "loan-payments.txt").read_text().splitlines()


def test_a_kill_in_the_critic_loop_ends_in_one_booking_and_one_payment(
    open_app, sql, home, monkeypatch
):
    app = open_app(workflow)
    run = app.start("loan", APPLICATION, thread_id="t")
    app.decide(run.gates[0].id, "answer", actor="clerk", answer=4_000)
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "1")
    killed = python("-c", KILLED_AT_THE_CRITIC)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    run = app.get("t")
    assert (run.status, run.state.advice.round, run.state.advice.status) == ("running", 2, "valid")
    score = run.state.advice.value.score

    run = app.resume("t")
    assert (run.state.advice.round, run.state.advice.status) == (3, "agreed")
    assert run.state.advice.value == Advice(amount=50_000, months=48, score=score)
    for officer in ("ann", "bo"):
        app.decide(run.gates[0].id, "approve", actor=officer)
    run = app.resume("t")
    assert run.status == "done"
    assert sql("select * from public.loans") == [(run.state.booking, "Ada", 50_000)]
    assert payments(home) == [f"{run.state.payment} 50000"]


@pytest.mark.slow
def test_the_script_plays_through_and_an_importer_reads_its_run(open_app, home):
    played = python("examples/loan.py")
    assert "The run is done: booking 1" in played.stdout, played.stderr
    assert len(payments(home)) == 1
    app = open_app(workflow, tenant="examples")
    assert isinstance(app.get(app.runs()[0].thread_id).state.advice.value, Advice)


def test_the_command_runs_it(command):
    env = {"PARAPH_WORKFLOWS": "examples.loan:workflow"}
    done = command("run", "loan", "--input", json.dumps(APPLICATION), "--json", env=env)
    assert [gate["node"] for gate in json.loads(done.stdout)["gates"]] == ["income"]
