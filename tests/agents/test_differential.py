"""Each pattern gives on Paraph what it gives on stock LangGraph, or is refused with the reason."""

import subprocess
import sys
from pathlib import Path

import pytest

from paraph import InvalidWorkflow, Paraph
from tests.agents.engines import calls, comparable, on_paraph, on_stock, workflow_of
from tests.agents.patterns import PATTERNS

ROOT = Path(__file__).parents[2]
CASES = {name: make() for name, make in PATTERNS.items()}
ALIKE = [name for name, case in CASES.items() if not case.refused]


@pytest.fixture
def home_at(tmp_path, monkeypatch):
    def move(*parts):
        tmp_path.joinpath(*parts).mkdir(parents=True, exist_ok=True)
        monkeypatch.setenv("PARAPH_HOME", str(tmp_path.joinpath(*parts)))

    return move


def assert_as_on_stock(app, name, expected):
    run = app.get(name)
    assert run.status == "done", (name, run.error, run.gates)
    assert (comparable(run.output), calls()) == expected, name
    assert len(run.decisions) == len(CASES[name].answers)
    assert len(app.transcripts.calls(name)) >= expected[1][1]


@pytest.mark.parametrize("name", ALIKE)
def test_the_result_is_that_of_stock_and_replays_as_identical(name, open_app, home_at):
    expected = on_stock(name)
    home_at("paraph")
    case, workflow = workflow_of(name)
    app = open_app(workflow)
    on_paraph(app, name, case)
    assert_as_on_stock(app, name, expected)
    replay = app.replay(name)
    assert replay.identical, replay
    assert calls()[1] == expected[1][1]
    assert app.audit.verify(name).ok


@pytest.mark.parametrize("name", sorted(CASES.keys() - set(ALIKE)))
def test_a_difference_is_refused_with_its_reason(name, open_app):
    on_stock(name)
    try:
        case, workflow = workflow_of(name)
    except InvalidWorkflow as error:
        said = str(error)
    else:
        said = on_paraph(open_app(workflow), name, case).error
    assert CASES[name].refused in said


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("how", ["gate", "step"])
def test_with_a_fresh_process_at_every(how, database_url, home_at, tmp_path):
    """Patterns that keep something in their process, or count its steps, pause only at gates."""
    names = [name for name in ALIKE if how == "gate" or not CASES[name].varies_by_lease]
    names = [name for name in names if not (CASES[name].varies_by_lease and CASES[name].turns)]
    left = names
    while left:
        command = [sys.executable, "-m", "tests.agents.engines", tmp_path, how, *left]
        done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
        assert done.returncode == 0, done.stderr
        left = done.stdout.split()
    for name in names:
        home_at("stock", name)
        expected = on_stock(name)
        home_at(name)
        with Paraph([workflow_of(name)[1]]) as app:
            assert_as_on_stock(app, name, expected)
