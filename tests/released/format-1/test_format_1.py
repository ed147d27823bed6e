"""Every later version opens, resumes, verifies and replays what the first release stored.

If this fails, mend the code or add a migration. `stored/` stands for users' data, and stays.
"""

import hashlib
import json
import runpy
import shutil
from datetime import date
from importlib import resources
from pathlib import Path

import pytest

from paraph import Conflict
from paraph.audit import verify_pack
from paraph.office import Office
from paraph.reviews import Correction
from paraph.storage import job_schema
from paraph.storage.migrate import BOOTSTRAP, migrations

STORED = Path(__file__).parent / "stored"
APPLIED = json.loads((STORED / "migrations.json").read_text())
KEYS = [STORED / "public.pem"]
STATUSES = {
    "default": {
        "review-erased": "erased",
        "review-redacted": "waiting",
        "review-finished": "done",
        "review-waiting": "waiting",
        "loan-waiting": "waiting",
        "loan-crashed": "running",
    },
    "other": {"vendor-queued": "queued", "vendor-waiting": "waiting"},
}


@pytest.fixture
def app(sql, home, open_app, paraph_database):
    """The schema of format 1 and its rows, which opening then migrates. It is ten years on."""
    sql("drop schema paraph, paraph_dbos cascade")
    sql(BOOTSTRAP + "".join(each.sql for each in migrations() if each.name in APPLIED))
    sql((STORED / "database.sql").read_text("utf-8"))
    shutil.copytree(STORED / "seals", home / "seals")
    shutil.copy(STORED / "loan-payments.txt", home)
    (home / "keys").mkdir()
    shutil.copy(*KEYS, home / "keys" / "earlier.pub")
    app = open_app(*(runpy.run_path(str(code))["workflow"] for code in STORED.glob("*.py")))
    paraph_database.advance(days=3653)
    return app


def replays(app):
    """The threads that do not replay identically, and what they lack."""
    found = {run.thread_id: app.replay(run.thread_id) for run in app.runs()}
    return {
        name: it.missing or it.message for name, it in found.items() if it.outcome != "identical"
    }


def test_no_released_migration_has_changed():
    folder = resources.files("paraph.storage") / "migrations"
    now = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in APPLIED}
    assert now == APPLIED, "Users' databases have applied these. Add a new migration instead."
    assert [each.name for each in migrations()][: len(APPLIED)] == list(APPLIED)


def test_its_pack_verifies():
    verdict = verify_pack(STORED / "pack.zip", KEYS)
    assert (verdict.problems, verdict.threads) == ([], 1)


def test_it_opens_verifies_and_replays(app, sql, tmp_path):
    ((jobs,),) = sql("select version from paraph_dbos.dbos_migrations")
    assert job_schema.fresh().endswith(f"({jobs});\n"), "A migration must renew DBOS's schema."
    for tenant, statuses in STATUSES.items():
        theirs = app.for_tenant(tenant)
        assert {name: theirs.get(name).status for name in statuses} == statuses
        verdict = theirs.audit.verify(public_keys=KEYS)
        assert (verdict.problems, verdict.threads, verdict.unsealed) == ([], len(statuses), 0)
    assert replays(app) == {"review-erased": "thread", "review-redacted": "quotation"}
    assert replays(app.for_tenant("other")) == {"vendor-queued": "steps"}

    finished = app.reviews.state("review-finished")
    assert (finished.sign_off.action, finished.tally()) == ("approve", "1 breached, 2 met")
    text = app.reviews.document("review-finished").text
    assert all(text[e.start : e.end] == e.quote for f in finished.ranked for e in f.evidence)
    assert app.retention.erasure("review-erased").reason == "Request 17"
    with pytest.raises(Conflict, match="Matter 14"):
        app.retention.erase("review-finished", reason="Request 18", actor="ada")
    assert Office(app).sessions.with_password("ada", "a phrase for this test", address="::1")
    app.audit.export(tmp_path / "pack.zip", since=date(2000, 1, 1), actor="ada")
    assert verify_pack(tmp_path / "pack.zip", app.settings.home.glob("keys/*.pub")).problems == []


def test_its_unfinished_runs_finish_and_send_nothing_twice(app, home):
    crashed = app.resume("loan-crashed")
    assert (crashed.status, crashed.state.booking) == ("done", 1)
    assert (home / "loan-payments.txt").read_text() == f"{crashed.state.payment} 50000\n"

    app.decide(app.get("loan-waiting").gates[0].id, "approve", actor="bo")
    assert app.resume("loan-waiting").status == "done"

    for thread in ("review-waiting", "review-redacted"):
        (gate,) = app.get(thread).gates
        edits = app.reviews.edits(gate.id, {"law": Correction("stated", clause="6.3")})
        app.decide(gate.id, "reject", actor="bo", edits=edits)
        assert "Rejected" in Path(app.resume(thread).state.report).read_text()

    other = app.for_tenant("other")
    for thread, open_gates in (("vendor-waiting", 2), ("vendor-queued", 3)):
        gates = other.resume(thread).gates
        assert len(gates) == open_gates
        for gate in gates:
            other.decide(gate.id, "approve", actor=gate.role)
        assert other.resume(thread).status == "done"

    for theirs in (app, other):
        assert theirs.audit.seal() and theirs.audit.verify().problems == []
    assert replays(app) == {"review-erased": "thread", "review-redacted": "quotation"}
    assert replays(other) == {}
