"""Verification accepts what retention says that it removed, and nothing else."""

import time

import pytest

from paraph.audit import verify_pack
from paraph.retention import redacting
from tests.audit.cases import CASE, complete, first_problem, intact, signed_review

CLAUSE = (
    "The Receiving Party shall return or destroy all Confidential Information of {}, the "
    "Disclosing Party, upon the termination of this Agreement."
)


@pytest.fixture
def app(open_app):
    return open_app(CASE)


def test_an_erased_thread_verifies_and_nothing_can_be_put_back(app, sql):
    complete(app, "a")
    app.audit.seal()
    sql("create table public.kept as select * from paraph.ledger")
    app.retention.erase("a", reason="Asked.", actor="ada")
    assert intact(app).erased == 1
    sql("insert into paraph.ledger select * from kept")
    assert "is stored, but is not in the log" in first_problem(app.audit.verify())
    sql("delete from paraph.ledger")
    sql("delete from paraph.event_contents")
    assert "(run.erased) is gone" in first_problem(app.audit.verify())


@pytest.mark.slow
def test_quotes_erased_from_another_thread_verify_there_and_in_its_pack(app, sql, tmp_path, home):
    for name in ("Zebrawood", "Yarrow", "Quince"):
        text = f"# Non-disclosure agreement\n\n{CLAUSE.format(name)}"
        signed_review(app, name, text.encode())
    app.audit.seal()
    for name in ("Zebrawood", "Yarrow"):
        assert "Quince" in app.retention.erase(name, reason="Asked.", actor="ada").redacted
        intact(app)
    verdict = intact(app)
    assert (verdict.erased, verdict.redacted) == (2, 1)
    app.audit.export(tmp_path / "pack.zip", "Quince", actor="audrey")
    assert verify_pack(tmp_path / "pack.zip", home.glob("keys/*.pub")).problems == []
    sql("update paraph.checkpoint_blobs set blob = '{}' where channel = 'precedent'")
    assert "the state's 'precedent'" in first_problem(app.audit.verify())


def test_erasure_may_pause_over_a_text_for_longer_than_a_lease(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "2")
    monkeypatch.setenv("PARAPH_RECONNECT_SECONDS", "0.001")
    app, remove = open_app(), redacting.remove_quotes
    for name in ("Zebrawood", "Yarrow"):
        signed_review(app, name, f"# Non-disclosure agreement\n\n{CLAUSE.format(name)}".encode())
    monkeypatch.setattr(redacting, "remove_quotes", lambda *args: time.sleep(2.2) or remove(*args))
    assert app.retention.erase("Zebrawood", reason="Asked.", actor="ada").redacted == ("Yarrow",)


@pytest.mark.parametrize(
    ("when", "told"), [("never", None), ("before", "before event"), ("after", "field 'result'")]
)
def test_expired_transcripts_verify_and_hide_no_change(app, sql, paraph_database, when, told):
    complete(app, "a")
    app.retention.set_policy(transcript_days=1, actor="ada")
    paraph_database.advance(days=2)
    change = """update paraph.ledger set result = '{"text": "forged"}' where kind = 'model'"""
    if when == "before":
        sql(change)
    assert app.retention.apply(actor="ada")
    if when == "after":
        sql(change)
    if told:
        assert told in first_problem(app.audit.verify())
    else:
        assert intact(app).redacted == 1
