import pytest

from paraph import InvalidInput, NotFound
from paraph.documents import from_text
from paraph.reviews import Correction
from paraph.reviews.changes import TextDiff, TextVersion
from paraph.toolkit.commands.runs import print_run
from tests.reviews.cases import (
    DEPOT,
    INSURED,
    LOAN,
    LOANS,
    findings,
    outcomes,
    playbook,
    released,
    requirement,
    review,
    sign,
)

COVERED = {"insured": Correction("stated", "Inspection is our cover.", clause="4")}


def changes(old, new):
    pair = TextDiff(*(TextVersion(from_text(text, "loan"), None) for text in (old, new)))
    return [
        (change.kind, [(w.kind, w.text) for w in change.redline if w.kind != "kept"])
        for change in pair.changes()
    ]


def test_a_change_of_one_word_is_shown_as_that_word():
    assert changes(LOAN, LOAN.replace("shall stay", "shall not stay")) == [
        ("reworded", [("added", "not")])
    ]


def test_new_numbers_wrapping_and_typography_are_no_change():
    old = "1. The Borrower's robots stay here.\n\n2. Rent is due.\n"
    new = "1. Keys are returned.\n\n2. The Borrower’s robots\nstay here.\n\n3. Rent is due.\n"
    assert changes(old, new) == [("added", [("added", "Keys are returned.")])]
    assert changes(new, old) == [("removed", [("removed", "Keys are returned.")])]


def test_failures_are_fixed_remaining_or_new_and_approval_does_not_carry(app):
    rules = playbook(DEPOT, INSURED, requirement("serviced", "The robots are serviced."))
    first = sign(app, review(app, playbook=rules), "approve")
    text = LOAN.replace("shall stay", "need not stay") + "\n5. The robots shall be insured.\n"
    second = review(app, text, playbook=None, revises=first.thread_id)
    assert {f.id: second.state.progress_of(f) for f in second.state.ranked} == {
        "depot": "new",
        "serviced": "remaining",
        "insured": "fixed",
    }
    assert (second.status, second.decisions, second.state.sign_off) == ("waiting", [], None)
    found = app.reviews.comparison(second.thread_id).changes
    assert [(c.kind, c.citation) for c in found] == [
        ("reworded", "clause 2"),
        ("added", "clause 5"),
    ]
    assert "1 new, 1 remaining, 1 fixed" in released(sign(app, second, "reject"))[0]


def test_a_correction_follows_its_unchanged_clause_to_a_new_place(app):
    first = sign(app, review(app), "approve", COVERED)
    text = LOAN.replace("4. The", "4. Keys are returned at the end.\n\n5. The")
    second = review(app, text, revises=first.thread_id)
    carried = findings(second)["insured"]
    assert (carried.outcome, carried.corrected_from) == ("met", "absent")
    assert (carried.carried_from, carried.evidence[0].clause) == (first.thread_id, "5")
    reasons = app.reviews.comparison(second.thread_id).reasons
    assert reasons == {"insured": "Inspection is our cover."}


@pytest.mark.parametrize(
    "text",
    [
        LOAN.replace("any weekday", "no day"),
        LOAN.replace("any weekday.", "any weekday. That right ends after a week."),
        LOAN + "\n5. The robots are not insured.\n",
    ],
    ids=["its quote is reworded", "its clause gains an exception", "new text bears on it"],
)
def test_a_correction_lapses_when_what_it_rested_on_changes(app, text):
    first = sign(app, review(app), "approve", COVERED)
    second = review(app, text, revises=first.thread_id)
    lapsed = findings(second)["insured"]
    assert (lapsed.corrected_from, second.state.progress_of(lapsed)) == (None, "new")
    assert "has not carried over" in second.state.caveats_to(lapsed)[-1]


def test_an_absence_carries_over_only_with_the_quote_that_it_set_aside(app):
    mine = {"depot": Correction("absent"), "insured": Correction("absent")}
    first = sign(app, review(app), "reject", mine)
    second = review(app, LOAN + "\n5. A policy covers all loss.\n", revises=first.thread_id)
    depot, insured = (findings(second)[name] for name in mine)
    assert (depot.carried_from, insured.carried_from) == (first.thread_id, None)
    assert "did not see the new text" in second.state.caveats_to(depot)[0]


def test_a_correction_does_not_carry_to_another_statement_under_its_id(app):
    first = sign(app, review(app), "approve", COVERED)
    other = playbook(INSURED | {"statement": "The depot is insured."})
    assert outcomes(review(app, playbook=other, revises=first.thread_id)) == {"insured": "missing"}


def test_a_revision_holds_none_of_the_earlier_text(app):
    first = sign(app, review(app, LOAN + "\n5. The password is marmalade.\n"), "approve", COVERED)
    second = review(app, revises=first.thread_id)
    assert "marmalade" in app.reviews.comparison(second.thread_id).changes[0].before.quote
    done = sign(app, second, "approve")
    kept = repr([done.state, app.events(done.thread_id), released(done)])
    assert "marmalade" not in kept and "our cover" not in kept


def test_a_revision_outlives_the_erasure_of_the_earlier_thread(app):
    first = sign(app, review(app), "approve", COVERED)
    second = review(app, LOAN.replace("three", "four"), revises=first.thread_id)
    app.retention.erase(first.thread_id, reason="On request.", actor="officer")
    assert app.reviews.comparison(second.thread_id) is None
    done = sign(app, app.get(second.thread_id), "approve")
    assert (done.status, outcomes(done)["insured"]) == ("done", "met")
    with pytest.raises(InvalidInput, match="has been erased"):
        review(app, revises=first.thread_id)


def test_the_same_file_revising_another_thread_is_another_review(app):
    first = review(app)
    second = review(app, revises=first.thread_id)
    assert second.thread_id != first.thread_id
    assert review(app, revises=first.thread_id) == second
    assert app.reviews.comparison(second.thread_id).changes == ()
    assert app.reviews.comparison(first.thread_id) is None


def test_only_a_review_with_findings_in_this_tenant_can_be_revised(app):
    queued = review(app, playbook=LOANS, model=None, detach=True)
    with pytest.raises(InvalidInput, match="no findings to compare"):
        review(app, revises=queued.thread_id)
    with pytest.raises(NotFound, match="no thread"):
        review(app.for_tenant("other"), revises=queued.thread_id)
    assert len(app.runs()) == 1


def test_the_earlier_version_knows_of_the_newer_until_that_is_cancelled(app, capsys):
    first = review(app)
    for _ in range(2):
        second = review(app, f"{LOAN}\n5. Fuel is free.\n", revises=first.thread_id)
    assert app.reviews.newer_versions(first.thread_id) == [second.thread_id]
    print_run(app, app.get(first.thread_id))
    assert f"A newer version is in thread {second.thread_id}" in capsys.readouterr().out
    app.cancel(second.thread_id, actor="officer")
    assert app.reviews.newer_versions(first.thread_id) == []
    sign(app, first, "reject")
    assert app.audit.verify().ok and app.replay(first.thread_id).identical


def test_a_correction_lapses_when_the_cover_page_changes_what_its_clause_names(app):
    def text(sum_due="USD 90,000", signed="To come"):
        clause = "\n5. From the Start Date the Borrower shall hold the Deposit.\n"
        return f"Deposit | {sum_due}\n\nDate | {signed}\n\n{LOAN}{clause}"

    covered = {"insured": Correction("stated", "The deposit is our cover.", clause="5")}
    first = sign(app, review(app, text()), "approve", covered)

    def carried_from(**values):
        later = review(app, text(**values), revises=first.thread_id)
        return findings(later)["insured"].carried_from

    assert carried_from(signed="3 May 2026") == first.thread_id
    assert carried_from(sum_due="USD 9") is None
