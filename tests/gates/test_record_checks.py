"""A gate's rule that reads the database, and an edit that is no vote."""

import pytest

from paraph import InvalidInput
from tests.support.graphs import decide, filing, start


def test_a_check_of_the_record_sees_the_edit_and_refuses_it_with_the_decision(open_app):
    def taken(shown, action, gate, tx):
        query = "select from paraph.runs where thread_id = %(id)s"
        return "That is a thread's id." if tx.rows(query, id=shown.report) else None

    app = open_app(filing(check_record=taken))
    run = start(app)
    with pytest.raises(InvalidInput, match="a thread's id"):
        decide(app, edits={"report": run.thread_id})
    assert app.get(run.thread_id).gates == run.gates
    assert decide(app, edits={"report": "Another"}).status == "done"


def test_an_edit_alone_voids_votes_and_is_none_itself(open_app):
    app = open_app(filing(quorum=2, edits_alone=True))
    gate = start(app).gates[0].id
    app.decide(gate, "approve", actor="ann")
    app.gates.claim(gate, actor="bob")
    for comment in ("A typo.", "This changes nothing."):
        edited = app.decide(gate, "edit", actor="bob", comment=comment, edits={"report": "Mended"})
    assert (edited.revision, edited.votes, edited.claimed_by) == (2, (), "bob")
    assert app.decide(gate, "approve", actor="bob").status == "open"
    done = decide(app, actor="ann")
    assert (done.status, done.state.report) == ("done", "Mended")
    assert app.audit.verify().ok and app.replay(done.thread_id).identical


def test_a_gate_takes_an_edit_alone_only_if_it_says_so(open_app):
    app = open_app(filing())
    with pytest.raises(InvalidInput, match="cannot take the decision 'edit'"):
        app.decide(start(app).gates[0].id, "edit", actor="bob", edits={"report": "Mended"})
