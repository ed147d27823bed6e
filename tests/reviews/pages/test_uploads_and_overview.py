"""Batches, the overview, and the playbooks on offer."""

from datetime import timedelta

import pytest

from paraph import Conflict, NotFound
from paraph.reviews import Correction
from paraph.reviews.pages.overview import overrides
from paraph.reviews.playbooks.loading import playbooks_of
from paraph.reviews.uploads import Uploads
from paraph.web.pages.queue import summed_up
from tests.reviews.cases import LOAN, review, sign
from tests.web.pages.workflows import ALL, ORDER


@pytest.fixture
def app(open_app):
    app = open_app(*ALL)
    people = {"sam": "submitter", "sue": "submitter", "rita": "reviewer", "audrey": "auditor"}
    for name, role in people.items():
        app.accounts.add(name, [role], actor="setup")
    return app


def read(app, query, days=30):
    return app._engine.database.run(app.tenant, lambda tx: query(tx, timedelta(days=days)))


def test_a_batch_shows_outcomes_and_nothing_of_another_submitters_review(app):
    uploads, thread_id = Uploads(app), review(app, actor="sam").thread_id
    for _ in range(2):
        uploads.add("b", "a.txt", playbook="loans", actor="sam", thread_id=thread_id)
    uploads.add("b", "b.txt", playbook="loans", actor="sam", refusal="It is empty.")
    uploads.add("c", "copy.txt", playbook="loans", actor="sue", thread_id=thread_id)
    _, (first, second) = uploads.batch("b", actor="rita")
    assert first.outcomes == {"depot": "met", "insured": "missing"}
    assert second.problem == "It is empty."
    _, (copy,) = uploads.batch("c", actor="sue")
    assert (copy.thread_id, copy.outcomes) == (None, {})
    assert [batch.id for batch in uploads.batches(actor="sue")] == ["c"]
    assert uploads.names([thread_id, "none"]) == {thread_id: "a.txt"}
    with pytest.raises(NotFound):
        uploads.batch("b", actor="sue")
    with pytest.raises(Conflict):
        uploads.add("b", "c.txt", playbook="loans", actor="sue", refusal="No.")


def test_the_overview_counts_the_backlog_the_pace_and_the_overrides(app, paraph_database):
    first, second, _ = (review(app, f"{LOAN}\n{n}. More.\n", actor="sam") for n in (5, 6, 7))
    paraph_database.advance(days=2)
    sign(app, first, "approve", {"depot": Correction("absent", "Struck out.")}, actor="rita")
    paraph_database.advance(days=2)
    sign(app, second, "reject", actor="rita")
    app.start("order", ORDER, actor="sam")
    figures = read(app, summed_up)
    pace = figures["pace"]
    assert (figures["open"], figures["ages"], figures["oldest"].days) == (2, [1, 0, 1, 0, 0], 4)
    assert (pace["approved"], pace["rejected"], pace["median"].days) == (1, 1, 3)
    assert [(o.requirement, o.changed, o.signed, o.commonest) for o in read(app, overrides)] == [
        ("depot", 1, 2, ("stated", "absent"))
    ]
    assert read(app, overrides, days=1) == []
    assert read(app.for_tenant("other"), summed_up)["open"] == 0


def test_a_reading_that_the_reviewer_left_to_a_person_overrules_nothing(app):
    sign(app, review(app, model=None), "reject", {"depot": Correction("stated")}, actor="rita")
    assert read(app, overrides) == []


def test_a_tenant_is_offered_its_own_playbooks_and_a_faulty_one_is_logged(home, caplog):
    folder = home / "playbooks" / "default"
    folder.mkdir(parents=True)
    (folder / "ours.yaml").write_text("extends: nda\nname: ours\nversion: 1\ntitle: Ours\n")
    (folder / "faulty.yaml").write_text("name: [")
    assert list(playbooks_of(home, "default"))[:2] == ["ours", "nda"]
    assert "faulty.yaml" in caplog.text
    assert "ours" not in playbooks_of(home, "../playbooks/default")
