"""The passages that doubts and references quote are erased with their thread."""

from paraph.audit import verify_pack
from paraph.reviews import Correction
from tests.support.traces import traces

TERMS = """\
1. "Permitted Aim" means a trial of {0} pumps.

2. The Recipient shall use the Confidential Information solely for the Permitted Aim.

3. Notwithstanding clause 2, the Recipient may use Confidential Information to make {1} valves.

4. The Recipient shall return or destroy all Confidential Information on {0} pumps upon termination.
"""
EARLIER = "Zebrawood", "Quillfeather"


def test_a_new_version_keeps_none_of_them_and_an_erasure_reaches_them_all(
    open_app, sql, home, monkeypatch, tmp_path
):
    # The check is then recorded in the ledger, with no model to download.
    monkeypatch.setenv("PARAPH_REVIEW_ENTAILMENT", str(tmp_path))
    app, call = open_app(), {"name": "terms.txt", "force": True, "actor": "sam"}
    first = app.reviews.start(TERMS.format(*EARLIER).encode(), thread_id="first", **call)
    related = " ".join(each.quote for f in first.state.ranked for each in f.related_quotes)
    assert all(word in related for word in EARLIER)
    (gate,) = first.gates
    edits = app.reviews.edits(gate.id, {"use-limited-to-purpose": Correction("stated", clause="2")})
    app.decide(gate.id, "reject", actor="rita", edits=edits, accept=["return-or-destroy"])
    assert app.resume("first").status == "done"
    later = app.reviews.start(TERMS.format("steel", "brass").encode(), revises="first", **call)
    assert "paraph.ledger" in traces(sql, home, *EARLIER)

    app.retention.erase("first", reason="Request 3", actor="ada")
    assert traces(sql, home, *EARLIER) == set()
    assert app.get(later.thread_id).status == "waiting"
    assert app.audit.verify().problems == []
    app.audit.export(tmp_path / "pack.zip", later.thread_id, actor="ada")
    assert verify_pack(tmp_path / "pack.zip", home.glob("keys/*.pub")).problems == []
