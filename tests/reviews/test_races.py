"""What lands between reading a review and changing it is neither lost nor undone."""

import pytest

from paraph import Conflict, InvalidInput
from paraph.engine import launching
from paraph.reviews import Correction, reassessing
from paraph.reviews.intake import Case
from paraph.runs import failpoints
from paraph.testing.models import ScriptedModel
from tests.reviews.cases import LOAN, answer_to, findings, reader, review, sign

SECOND = f"{LOAN}\n5. Fuel is free.\n"
COVERED = {"insured": Correction("stated", clause="4")}


def once_before(monkeypatch, owner, name, act):
    original, pending = getattr(owner, name), [act]

    def delayed(*arguments, **options):
        while pending:
            pending.pop()()
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, delayed)


def test_a_version_is_on_the_earlier_record_from_the_moment_that_it_exists(app, monkeypatch):
    first = review(app)

    def die(point, node):
        if point == "run.started":
            raise failpoints.Died

    with monkeypatch.context() as patch, pytest.raises(failpoints.Died):
        patch.setattr(failpoints, "hooks", [die])
        review(app, SECOND, revises=first.thread_id, thread_id="second")
    assert app.reviews.newer_versions(first.thread_id) == ["second"]


def test_a_correction_that_lands_while_a_version_is_submitted_is_carried_over(app, monkeypatch):
    first = review(app)
    once_before(monkeypatch, Case, "fields", lambda: sign(app, first, "reject", COVERED))
    second = review(app, SECOND, revises=first.thread_id)
    assert findings(second)["insured"].carried_from == first.thread_id
    assert app.reviews.newer_versions(first.thread_id) == [second.thread_id]


def test_nothing_is_taken_from_a_thread_that_is_erased_while_it_is_revised(app, monkeypatch):
    first = sign(app, review(app), "approve", COVERED)

    def erase():
        app.retention.erase(first.thread_id, reason="On request.", actor="officer")

    once_before(monkeypatch, launching, "create", erase)
    with pytest.raises(InvalidInput, match="has just been erased"):
        review(app, SECOND, revises=first.thread_id)
    assert [run.thread_id for run in app.runs()] == [first.thread_id]


@pytest.mark.parametrize("action", ["approve", "reject", "revise"])
def test_reassessing_supersedes_no_decision_that_lands_meanwhile(open_app, monkeypatch, action):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    app = open_app()
    run = review(app)
    gate = run.gates[0].id

    def decide():
        app.decide(gate, action, actor="ann", comment="Seen.")

    once_before(monkeypatch, reassessing, "new_checkpoint", decide)
    with pytest.raises(Conflict):
        app.reviews.reassess(run.thread_id, actor="officer", model=reader("other"))
    assert app.gates.get(gate).status == ("open" if action == "approve" else "decided")


def test_a_carried_correction_lapses_if_the_next_reviewer_quotes_new_text(app):
    first = sign(app, review(app), "approve", COVERED)
    text = f"{LOAN}\n5. They are not insured.\n"

    def overlooks(messages):
        return answer_to(messages[1].content.replace("not insured", "blue"))

    second = review(app, text, revises=first.thread_id, model=ScriptedModel(overlooks))
    assert findings(second)["insured"].carried_from == first.thread_id
    again = app.reviews.reassess(second.thread_id, actor="officer", model=reader())
    assert findings(again)["insured"].outcome == "breached"
