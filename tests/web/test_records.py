"""Drafts, batches, the overview, the playbooks on offer and a run's history."""

from datetime import timedelta

import pytest

from paraph import Conflict, Forbidden, InvalidInput, NotFound
from paraph.history import Change, differences
from paraph.office import Office
from paraph.reviews import Correction
from tests.reviews.cases import LOAN, review, sign
from tests.web.pages.workflows import ALL, ORDER


@pytest.fixture
def app(open_app):
    app = open_app(*ALL)
    people = {"sam": "submitter", "sue": "submitter", "rita": "reviewer", "audrey": "auditor"}
    for name, role in people.items():
        app.accounts.add(name, [role], actor="setup")
    return app


def test_a_draft_is_its_authors_alone_and_goes_with_an_erasure(app, sql):
    gate, office = app.start("order", ORDER, thread_id="o", actor="sam").gates[0].id, Office(app)
    office.save_draft(gate, {"comment": "Hm \x00😀"}, revision=9, actor="rita")
    draft = office.draft(gate, actor="RITA")
    assert (draft.fields, draft.revision) == ({"comment": "Hm \x00😀"}, 1)
    assert office.draft(gate, actor="sam") is None
    with pytest.raises(Forbidden):
        office.save_draft(gate, {"comment": "Hm"}, revision=1, actor="audrey")
    with pytest.raises(InvalidInput, match="over 1 MB"):
        office.save_draft(gate, {"comment": "x" * 10**6}, revision=1, actor="rita")
    with pytest.raises(NotFound):
        Office(app.for_tenant("other")).draft(gate, actor="rita")

    app.cancel("o", actor="sam")
    app.retention.erase("o", reason="Asked for.", actor="setup")
    assert sql("select * from paraph.gate_drafts") == []


def test_a_batch_shows_outcomes_and_nothing_of_another_submitters_review(app):
    office, thread_id = Office(app), review(app, actor="sam").thread_id
    for _ in range(2):
        office.note_upload("b", "a.txt", playbook="loans", actor="sam", thread_id=thread_id)
    office.note_upload("b", "b.txt", playbook="loans", actor="sam", refusal="It is empty.")
    office.note_upload("c", "copy.txt", playbook="loans", actor="sue", thread_id=thread_id)
    _, (first, second) = office.batch("b", actor="rita")
    assert first.outcomes == {"depot": "met", "insured": "missing"}
    assert second.problem == "It is empty."
    _, (copy,) = office.batch("c", actor="sue")
    assert (copy.thread_id, copy.outcomes) == (None, {})
    assert [batch.id for batch in office.batches(actor="sue")] == ["c"]
    assert office.names([thread_id, "none"]) == {thread_id: "a.txt"}
    with pytest.raises(NotFound):
        office.batch("b", actor="sue")
    with pytest.raises(Conflict):
        office.note_upload("b", "c.txt", playbook="loans", actor="sue", refusal="No.")


def test_the_overview_counts_the_backlog_the_pace_and_the_overrides(app, paraph_database):
    first, second, _ = (review(app, f"{LOAN}\n{n}. More.\n", actor="sam") for n in (5, 6, 7))
    paraph_database.advance(days=2)
    sign(app, first, "approve", {"depot": Correction("absent", "Struck out.")}, actor="rita")
    paraph_database.advance(days=2)
    sign(app, second, "reject", actor="rita")
    app.start("order", ORDER, actor="sam")
    figures = Office(app).overview(actor="audrey")
    assert (figures.open, figures.ages, figures.oldest.days) == (2, [1, 0, 1, 0, 0], 4)
    assert (figures.pace.approved, figures.pace.rejected, figures.pace.median.days) == (1, 1, 3)
    assert [(o.requirement, o.changed, o.signed, o.commonest) for o in figures.overrides] == [
        ("depot", 1, 2, ("stated", "absent"))
    ]
    assert Office(app).overview(actor="rita", period=timedelta(days=1)).overrides == []
    assert Office(app.for_tenant("other")).overview(actor="setup").open == 0


def test_a_reading_that_the_reviewer_left_to_a_person_overrules_nothing(app):
    sign(app, review(app, model=None), "reject", {"depot": Correction("stated")}, actor="rita")
    assert Office(app).overview(actor="rita").overrides == []


def test_a_tenant_is_offered_its_own_playbooks_and_a_faulty_one_is_logged(app, home, caplog):
    folder = home / "playbooks" / "default"
    folder.mkdir(parents=True)
    (folder / "ours.yaml").write_text("extends: nda\nname: ours\nversion: 1\ntitle: Ours\n")
    (folder / "faulty.yaml").write_text("name: [")
    assert list(Office(app).playbooks())[:2] == ["ours", "nda"]
    assert "faulty.yaml" in caplog.text
    assert "ours" not in Office(app.for_tenant("../playbooks/default")).playbooks()


def test_history_gives_the_path_each_steps_change_and_each_edit(app):
    gate = app.start("order", ORDER, thread_id="o", actor="sam").gates[0].id
    assert Office(app).path("o")[-1] == "sign"
    assert [each.node for each in Office(app).brief(gate).consequences] == ["place"]
    app.decide(gate, "reject", actor="rita", edits={"items": [{"name": "Paper", "count": 1}]})
    app.resume("o")
    (edit,) = Office(app).edits(gate)
    expected = [
        Change(("items", 0, "count"), 4, 1),
        Change(("items", 1), {"name": "Ink", "count": 2}, None),
    ]
    assert (edit.actor, list(differences(edit.before, edit.after))) == ("rita", expected)
    last = app.history.steps("o")[-1]
    assert (last.nodes, app.history.changes("o", last.seq)) == (("sign",), expected)
    assert "place" not in Office(app).path("o")
    with pytest.raises(NotFound):
        app.history.changes("o", 1)
