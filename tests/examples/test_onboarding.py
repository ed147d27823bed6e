"""The onboarding example, with a real worker and a clock that is moved."""

import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from examples.onboarding import review, workflow
from paraph import Conflict, Forbidden
from tests.support.graphs import decide, finished, open_at
from tests.support.processes import wait_until
from tests.support.working import reaches

PASSPORT = {"number": "P1234567", "country": "IE"}


@pytest.fixture
def app(open_app):
    return open_app(workflow, review)


@pytest.fixture
def bank(home):
    journal = home / "bank.jsonl"
    return lambda: [json.loads(line)["did"] for line in journal.read_text().splitlines()]


def begin(app, limit=500_000):
    given = {"name": "Ada", "limit": limit}
    return app.start("onboarding", given, thread_id="t", actor="rm", labels={"customer": "C-104"})


def signed(app, **given):
    begin(app, **given)
    app.signal("t", "passport", PASSPORT, actor="portal", attachments=[b"%PDF"])
    app.resume("t")
    decide(app, actor="ann")
    return decide(app, actor="mo")


def test_from_the_request_to_the_review_a_year_on(app, bank, paraph_database):
    begin(app)
    with app.worker():
        paraph_database.advance(days=11)
        wait_until(lambda: app.get("t").state.requests == 2)
        app.signal("t", "passport", PASSPORT, key="scan-1", actor="portal", attachments=[b"%PDF"])
        wait_until(app.queue)
        assert decide(app, actor="ann").gates[0].role == "mlro"
        with pytest.raises(Forbidden):
            decide(app, actor="ann")
        assert decide(app, actor="mo").waits[0].node == "cool_off" and "open" not in bank()
        paraph_database.advance(days=2)
        assert reaches(app, "done").state.outcome == "onboarded"
        (wait,) = app.get("t-review").waits
        assert (wait.until - paraph_database.now()) // timedelta(days=1) == 362
        paraph_database.advance(days=363)
        wait_until(app.queue)
    assert [gate.node for gate in app.queue(labels={"customer": "C-104"})] == ["keep"]
    assert bank() == ["request", "reminder", "open", "card"]
    assert app.replay("t").identical and app.audit.verify().ok


def test_it_lapses_after_two_reminders(app, bank, paraph_database):
    begin(app)
    for _ in range(3):
        paraph_database.advance(days=11)
        run = app.resume("t")
    assert (finished(run).outcome, bank()) == ("lapsed", ["request", "reminder", "reminder"])
    with pytest.raises(Conflict, match="too late"):
        app.signal("t", "passport", PASSPORT, actor="portal")


def test_a_refused_card_closes_the_account(app, bank, paraph_database):
    signed(app, limit=2_000_000)
    paraph_database.advance(days=2)
    state = finished(app.resume("t"))
    assert (state.outcome, state.account) == ("rolled back", None)
    assert bank() == ["request", "open", "close"] and len(app.runs()) == 1


def test_an_account_is_not_opened_on_an_old_check(app, bank, paraph_database):
    signed(app)
    paraph_database.advance(days=31)
    assert open_at(app.resume("t")) == ["checker"] and bank() == ["request"]


def test_the_demonstration_runs():
    script = Path(__file__).parents[2] / "examples" / "onboarding.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert "'keep' waits for the role analyst" in done.stdout.splitlines()[-1]
