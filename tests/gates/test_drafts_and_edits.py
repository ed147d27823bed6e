"""What people type at a gate, and what their edits changed."""

import pytest

from paraph import Forbidden, InvalidInput, NotFound
from paraph.gates.drafts import GateDrafts
from paraph.gates.history import edits_at, read_history
from paraph.history import Change, differences
from paraph.web.pages.briefs import brief_of
from paraph.web.pages.timeline import path_taken
from tests.web.pages.workflows import ALL, ORDER


@pytest.fixture
def app(open_app):
    app = open_app(*ALL)
    people = {"sam": "submitter", "sue": "submitter", "rita": "reviewer", "audrey": "auditor"}
    for name, role in people.items():
        app.accounts.add(name, [role], actor="setup")
    return app


def test_a_draft_is_its_authors_alone_and_goes_with_an_erasure(app, sql):
    gate = app.start("order", ORDER, thread_id="o", actor="sam").gates[0].id
    drafts = GateDrafts(app._engine.database, app.tenant)
    drafts.save(gate, {"comment": "Hm \x00😀"}, revision=9, actor="rita")
    draft = drafts.find(gate, actor="RITA")
    assert (draft.fields, draft.revision) == ({"comment": "Hm \x00😀"}, 1)
    assert drafts.find(gate, actor="sam") is None
    with pytest.raises(Forbidden):
        drafts.save(gate, {"comment": "Hm"}, revision=1, actor="audrey")
    with pytest.raises(InvalidInput, match="over 1 MB"):
        drafts.save(gate, {"comment": "x" * 10**6}, revision=1, actor="rita")
    with pytest.raises(NotFound):
        GateDrafts(app._engine.database, "other").find(gate, actor="rita")

    app.cancel("o", actor="sam")
    app.retention.erase("o", reason="Asked for.", actor="setup")
    assert sql("select * from paraph.gate_drafts") == []


def test_history_gives_the_path_each_steps_change_and_each_edit(app):
    gate = app.start("order", ORDER, thread_id="o", actor="sam").gates[0].id
    assert path_taken(app.events("o"))[-1] == "sign"
    assert [each.node for each in brief_of(app, app.gates.get(gate)).consequences] == ["place"]
    app.decide(gate, "reject", actor="rita", edits={"items": [{"name": "Paper", "count": 1}]})
    app.resume("o")
    (edit,) = edits_at(read_history(app._engine.database, app.tenant, "o"), gate)
    expected = [
        Change(("items", 0, "count"), 4, 1),
        Change(("items", 1), {"name": "Ink", "count": 2}, None),
    ]
    assert (edit.actor, list(differences(edit.before, edit.after))) == ("rita", expected)
    last = app.history.steps("o")[-1]
    assert (last.nodes, app.history.changes("o", last.seq)) == (("sign",), expected)
    assert "place" not in path_taken(app.events("o"))
    with pytest.raises(NotFound):
        app.history.changes("o", 1)
