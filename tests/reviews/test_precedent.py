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


BREACH = {"depot": Correction("contradicted")}
ABSENT = {"depot": Correction("absent")}
INSURED = {"insured": Correction("stated", clause="4")}


@pytest.fixture
def two(monkeypatch, open_app):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    return open_app()


def credits(app):
    """By requirement, what the archive says was read, and by whom."""
    return {
        each.topic: (each.data["reading"], each.sources[0].who) for each in app.memory.entries()
    }


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ([("ann", "approve", BREACH), ("bob", "approve", None)], ("contradicted", "ann")),
        ([("ann", "approve", BREACH), ("bob", "reject", None)], ("contradicted", "ann")),
        ([("ann", "approve", BREACH), ("bob", "reject", ABSENT)], ("absent", "bob")),
        ([("ann", "revise", BREACH), ("bob", "reject", None)], ("contradicted", "ann")),
        ([("ann", "approve", None), ("bob", "reject", None)], ("stated", "bob")),
        (
            [
                ("ann", "approve", BREACH),
                ("bob", "reject", {"depot": Correction("contradicted", clause="4")}),
            ],
            ("contradicted", "ann and bob"),
        ),
    ],
)
def test_a_reading_is_credited_to_whoever_gave_it(two, votes, expected):
    run = review(two)
    for actor, action, corrections in votes:
        run = sign(two, run, action, corrections, actor=actor)
    assert credits(two) == {"depot": expected}


def test_a_correction_outlives_its_authors_vote(two):
    run = sign(two, review(two), "approve", BREACH, actor="ann")
    run = sign(two, run, "reject", INSURED, actor="bob")
    assert credits(two) == {"depot": ("contradicted", "ann"), "insured": ("stated", "bob")}
    _, (found,) = precedent(two)
    said = "A like clause was corrected to contradicted by ann. The document was rejected on "
    assert found.described().startswith(said)


def test_findings_that_are_replaced_whole_are_credited_too(two):
    run = review(two)
    breached = {"reading": "contradicted", "outcome": "breached"}
    edited = [f | breached if f["evidence"] else f for f in run.gates[0].shows["findings"]["value"]]
    two.decide(run.gates[0].id, "approve", actor="ann", comment="Seen.", edits={"findings": edited})
    sign(two, run, "reject", actor="bob")
    _, (found,) = precedent(two)
    assert (found.reading, found.corrected, found.by) == ("contradicted", True, "ann")


def test_a_carried_correction_is_credited_to_its_author(app):
    sign(app, review(app, thread_id="v1"), "revise", BREACH, actor="ann")
    review(app, LOAN.replace("three", "five"), thread_id="v2", revises="v1")
    sign(app, app.get("v1"), "revise", ABSENT, actor="cat")  # after v2 had taken its copy
    third = review(app, LOAN.replace("three", "six"), thread_id="v3", revises="v2")
    sign(app, third, "reject", actor="bob")
    assert credits(app) == {"depot": ("contradicted", "ann")}


def test_a_correction_from_an_erased_version_is_not_credited_to_the_signer(app):
    sign(app, review(app, thread_id="v1"), "reject", BREACH, actor="ann")
    second = review(app, LOAN.replace("three", "five"), thread_id="v2", revises="v1")
    app.retention.erase("v1", actor="ada", reason="Asked for.")
    sign(app, second, "reject", actor="bob")
    assert credits(app) == {"depot": ("contradicted", "someone no longer on record")}
