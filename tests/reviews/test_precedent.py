import pytest

from paraph.reviews import Correction
from tests.reviews.cases import DEPOT, LOAN, playbook, released, review, sign


def precedent(app, **options):
    run = review(app, LOAN.replace("three", "four"), name="later.txt", **options)
    return run, run.state.precedent.get("depot", ())


@pytest.mark.slow
def test_what_nobody_signed_is_no_precedent(app, monkeypatch, open_app):
    review(app, thread_id="waiting")
    app.cancel(review(app, thread_id="cancelled").thread_id, actor="officer")
    sign(app, review(app, thread_id="sent-back"), "revise", {"depot": Correction("contradicted")})
    sign(app, review(app, thread_id="not-assessed", model=None), "reject")
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    two = open_app()
    assert sign(two, review(two, thread_id="half-signed"), "approve").status == "waiting"
    assert (app.memory.entries(), precedent(app)[1]) == ([], ())


@pytest.mark.parametrize("action", ["approve", "reject"])
def test_a_signed_finding_is_shown_beside_a_like_clause(app, action):
    first = sign(app, review(app, name="secret-deal.txt"), action)
    run, (found,) = precedent(app)
    assert (found.thread_id, found.by) == (first.thread_id, "officer")
    assert (found.reading, found.decision, found.corrected) == ("stated", action, False)
    page, data = released(sign(app, run, "reject"))
    assert "A like clause was signed as stated by officer" in page
    assert "secret-deal" not in page + data


def test_a_later_decision_supersedes_an_earlier_one(app):
    sign(app, review(app, thread_id="a"), "approve")
    sign(app, review(app, thread_id="b"), "reject", {"depot": Correction("contradicted")})
    _, (found,) = precedent(app)
    assert (found.thread_id, found.reading, found.corrected) == ("b", "contradicted", True)


def test_precedent_stays_with_its_tenant_and_its_statement(app):
    sign(app, review(app), "approve")
    assert precedent(app.for_tenant("other"))[1] == ()
    assert precedent(app, playbook=playbook(DEPOT | {"statement": "It is heated."}))[1] == ()
