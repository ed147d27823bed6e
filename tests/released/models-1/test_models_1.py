"""A run of the first release, whose own nodes ask models, replays and goes on.

If this fails, mend the code. The stored run comes from the release itself.
"""

import gzip
import json
import runpy
from pathlib import Path

import pytest

from paraph.models import clients
from paraph.storage.migrate import BOOTSTRAP, migrations
from tests.models.server import Say, ScriptedServer

HERE = Path(__file__).parent
APPLIED = json.loads((HERE.parent / "format-1" / "stored" / "migrations.json").read_text())
USER = runpy.run_path(str(HERE / "prompted.py"))


@pytest.fixture
def provider(monkeypatch):
    build = clients.build
    with ScriptedServer() as server:
        monkeypatch.setattr(clients, "build", lambda *it: build(*it[:2], server.url, *it[3:]))
        yield server


@pytest.fixture
def app(sql, open_app, provider, monkeypatch):
    for name, value in USER["ENVIRONMENT"].items():
        monkeypatch.setenv(name, value)
    sql("drop schema paraph, paraph_dbos cascade")
    sql(BOOTSTRAP + "".join(each.sql for each in migrations() if each.name in APPLIED))
    sql(gzip.decompress((HERE / "database.sql.gz").read_bytes()).decode())
    return open_app(USER["workflow"])


def test_a_conversation_that_it_trimmed_replays(app, provider):
    texts = [m.text for call in app.transcripts.calls("t") for m in call.request.messages]
    assert "[Removed to save space.]" in texts
    assert app.replay("t").outcome == "identical"
    assert not provider.requests


def test_its_requests_and_replies_keep_their_bytes(app, sql):
    stored = sql(
        "select convert_from(request, 'UTF8'), convert_from(result, 'UTF8') "
        "from paraph.ledger where kind = 'model'"
    )
    read = [(call.request.stored(), call.reply.stored()) for call in app.transcripts.calls("t")]
    assert len(read) == 10 and sorted(read) == sorted(map(tuple, stored))


def test_it_finishes_with_a_provider_that_refuses_rewritten_conversations(app, provider):
    provider.script(*USER["DRAFTING"][:4], Say({"text": "Past gains may not last."}))
    app.decide(app.get("t").gates[0].id, "revise", actor="ann", comment="Warn better.")
    run = app.resume("t")
    assert run.state.advert.value.text == "Past gains may not last.", run.error
    assert any("signature" in (call.error or "") for call in app.transcripts.calls("t"))
    app.decide(run.gates[0].id, "approve", actor="ann")
    assert app.resume("t").status == "done"
    assert app.replay("t").outcome == "identical"
