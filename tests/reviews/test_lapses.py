"""A person's reading lapses with what it rested on, and no mark claims more than is known."""

import json

import pytest

from paraph import InvalidInput
from paraph.reviews import Correction, earlier
from paraph.reviews.earlier import Earlier
from paraph.reviews.learning.signed import signed_documents
from paraph.reviews.revisions import Revises
from paraph.testing.models import ScriptedModel
from tests.reviews.cases import (
    DEPOT,
    INSURED,
    LOAN,
    findings,
    outcomes,
    playbook,
    reader,
    reads,
    released,
    requirement,
    review,
    sign,
)

REWORDED = LOAN.replace("shall stay", "will stay")
DENIED = LOAN.replace("shall stay", "shall not stay")
ONLY_DEPOT = playbook(DEPOT)
FORBIDDEN = playbook(DEPOT | {"position": "forbidden"})
TWO_PERIODS = "1. The Borrower shall report damage within 36 hours, and mend it within 10 days.\n"


def corrected(app, reading="absent", text=LOAN, rules=ONLY_DEPOT):
    return sign(app, review(app, text, playbook=rules), "reject", {"depot": Correction(reading)})


def revise(app, earlier, text, rules=None, **options):
    return review(app, text, playbook=rules, revises=earlier.thread_id, **options)


def standing(run):
    (finding,) = findings(run).values()
    return finding.outcome, run.state.progress_of(finding)


def caveats(run):
    (finding,) = findings(run).values()
    return " ".join(run.state.caveats_to(finding))


def deadline(hours):
    check = {"about": ["report"], "at_most": f"{hours} hours"}
    return playbook(requirement("damage", "Damage is reported in time.", check=check))


@pytest.mark.parametrize(
    ("rules", "text", "reading"),
    [
        (ONLY_DEPOT, LOAN, "absent"),
        (ONLY_DEPOT, LOAN, "contradicted"),
        (FORBIDDEN, DENIED, "stated"),
        (FORBIDDEN, LOAN.replace("depot", "yard"), "stated"),
    ],
)
def test_an_overruled_reviewer_cannot_pass_a_reworded_clause(app, rules, text, reading):
    first = corrected(app, reading, text, rules)
    second = revise(app, first, text.replace("The robots shall", "The robots will"))
    assert standing(second) == ("not_assessed", "unassessed")
    assert f"read an earlier version as {reading}" in caveats(second)
    with pytest.raises(InvalidInput, match="Give each a reading"):
        sign(app, second, "approve")


def test_it_is_fixed_once_a_person_says_so(app):
    second = revise(app, corrected(app), REWORDED)
    done = sign(app, second, "approve", {"depot": Correction("stated")})
    assert (standing(done), caveats(done)) == (("met", "fixed"), "")
    depot = findings(done)["depot"]
    assert (depot.corrected_from, depot.evidence[0].clause) == ("stated", "2")
    assert standing(revise(app, done, LOAN)) == ("met", None)
    assert app.audit.verify().ok and app.replay(done.thread_id).identical


@pytest.mark.parametrize("then", ["nothing", "reject", "revise", "overrule"])
def test_one_more_version_is_no_way_around_the_person(app, then):
    latest = revise(app, corrected(app), REWORDED)
    if then == "overrule":
        sign(app, latest, "reject", {"depot": Correction("absent")})
    elif then != "nothing":
        assert standing(sign(app, latest, then)) == ("not_assessed", "unassessed")
    for verb in ("must", "may"):
        latest = revise(app, latest, LOAN.replace("shall stay", f"{verb} stay"))
        assert standing(latest) == ("not_assessed", "unassessed")
    assert standing(revise(app, latest, DENIED)) == ("breached", "remaining")


def test_nor_is_a_version_to_which_the_requirement_does_not_apply(app):
    facts = [{"id": "mobile", "question": "Do they move?"}]
    rules = playbook(DEPOT | {"when": {"mobile": "yes"}}, facts=facts)
    second = revise(app, corrected(app, rules=rules), LOAN, facts={"mobile": "no"})
    assert standing(second) == ("not_applicable", None)
    third = revise(app, second, LOAN, facts={"mobile": "yes"})
    assert outcomes(third) == {"depot": "not_assessed"} and "did not apply" in caveats(third)


def test_nor_is_another_reviewer_or_a_what_if(app):
    second = revise(app, corrected(app), REWORDED)
    again = app.reviews.reassess(second.thread_id, actor="officer", model=reader("other"))
    what_if = app.fork(second.thread_id, actor="officer", model=reader("third"))
    assert standing(again) == standing(what_if) == ("not_assessed", "unassessed")


def test_nor_is_an_amendment_in_a_dossier(app):
    def dossier(*texts, **options):
        files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
        return app.reviews.start_dossier(files, playbook=ONLY_DEPOT, model=reader(), **options)

    first = sign(app, dossier(LOAN), "reject", {"depot": Correction("absent")})
    second = dossier(LOAN, "1. The depot is in Leeds.\n", revises=first.thread_id)
    assert standing(second) == ("not_assessed", "unassessed")


def test_a_reviewer_that_the_person_agreed_with_can_find_it_fixed(app):
    first = corrected(app, "contradicted", DENIED)
    assert standing(revise(app, first, LOAN)) == ("met", "fixed")


def test_a_lapsed_pass_fails_again_and_says_what_the_person_had_read(app):
    second = revise(app, corrected(app, "stated", DENIED), DENIED.replace("shall not", "will not"))
    assert standing(second) == ("breached", "new") and "as stated" in caveats(second)


def revise_as_released(app, monkeypatch, *arguments):
    """The first release stored less, and let nothing but a new statement end a correction."""
    revised_by = Earlier.revised_by

    def as_released(*arguments, **options):
        revision = revised_by(*arguments, **options)
        return Revises(**{name: getattr(revision, name) for name in Revises.model_fields})

    with monkeypatch.context() as patch:
        patch.setattr(Earlier, "revised_by", as_released)
        patch.setattr(earlier, "same_meaning", lambda old, new: old.statement == new.statement)
        return revise(app, *arguments)


def test_a_correction_that_the_first_release_carried_too_far_goes_no_further(app, monkeypatch):
    first = review(app, TWO_PERIODS, playbook=deadline(48))
    sign(app, first, "approve", {"damage": Correction("stated", clause="1")})
    second = revise_as_released(app, monkeypatch, first, TWO_PERIODS, deadline(12))
    assert standing(second) == ("met", None)
    assert standing(revise(app, second, TWO_PERIODS)) == ("breached", "new")


def test_a_pass_that_the_first_release_stored_is_not_fixed_and_cannot_be_approved(app, monkeypatch):
    second = revise_as_released(app, monkeypatch, corrected(app), REWORDED)
    assert standing(second) == ("met", "unassessed")
    with pytest.raises(InvalidInput, match="against a person's earlier reading"):
        sign(app, second, "approve")
    assert standing(revise(app, second, REWORDED)) == ("not_assessed", "unassessed")
    assert app.replay(second.thread_id).identical


def test_a_correction_counts_before_its_run_has_gone_on(app):
    first = review(app, playbook=ONLY_DEPOT)
    gate = first.gates[0].id
    edits = app.reviews.edits(gate, {"depot": Correction("absent")})
    app.decide(gate, "reject", actor="officer", edits=edits)
    assert standing(revise(app, first, LOAN)) == ("missing", "remaining")


def test_a_correction_lapses_when_the_check_changes(app):
    first = review(app, TWO_PERIODS, playbook=deadline(48))
    sign(app, first, "approve", {"damage": Correction("stated", clause="1")})
    second = revise(app, first, TWO_PERIODS, deadline(12))
    assert standing(second) == ("breached", "new")
    assert "as the requirement has changed" in caveats(second)
    assert second.state.precedent == {}
    same = revise(app, first, TWO_PERIODS, deadline(48))
    assert standing(same) == ("met", None) and list(same.state.precedent) == ["damage"]
    mended = revise(app, second, "1. The Borrower shall report damage within 6 hours.\n")
    assert (standing(mended), caveats(mended)) == (("met", "fixed"), "")


def test_a_reading_under_a_check_teaches_nothing_once_the_check_is_gone(app):
    first = review(app, TWO_PERIODS, playbook=deadline(48))
    sign(app, first, "approve", {"damage": Correction("stated", clause="1")})
    unchecked = playbook(requirement("damage", "Damage is reported in time."))
    assert signed_documents(app._engine.database, app.tenant, unchecked) == []


@pytest.mark.parametrize(
    ("change", "carries"),
    [
        ({"statement": "The robots are insured for theft."}, False),
        ({"guidance": "Only a policy of their own will do."}, False),
        ({"examples": ["The Borrower holds a policy."]}, False),
        ({"title": "insured for 12 months"}, False),
        ({"check": {"phrase": "insured"}}, False),
        ({"title": "insured robots", "severity": "low", "source": "Policy 4"}, True),
        ({"position": "forbidden"}, True),
    ],
)
def test_a_correction_lapses_with_whatever_gives_the_requirement_its_meaning(app, change, carries):
    first = review(app, playbook=playbook(INSURED))
    sign(app, first, "approve", {"insured": Correction("stated", clause="4")})
    second = revise(app, first, LOAN, playbook(INSURED | change))
    assert findings(second)["insured"].reading == ("stated" if carries else "absent")
    assert ("as the requirement has changed" in caveats(second)) != carries


def test_a_new_wording_of_the_requirement_does_not_restore_an_overruled_reviewer(app):
    rules = playbook(DEPOT | {"guidance": "Look at the schedule too."})
    assert standing(revise(app, corrected(app), LOAN, rules)) == ("not_assessed", "unassessed")


@pytest.mark.parametrize(
    ("text", "before", "after", "cause"),
    [
        ("1. Report damage within 36 hours.\n", deadline(12), deadline(48), "meaning has changed"),
        (LOAN, FORBIDDEN, ONLY_DEPOT, "position has changed"),
    ],
)
def test_nothing_is_fixed_by_a_change_of_policy(app, text, before, after, cause):
    first = review(app, text, playbook=before)
    second = revise(app, first, f"{text}\n9. Fuel is free.\n", after)
    assert standing(second) == ("met", None) and cause in caveats(second)
    page, data = released(sign(app, second, "approve"))
    assert "Fixed" not in page and json.loads(data)["findings"][0]["progress"] is None


def test_nothing_is_fixed_by_another_reading_of_the_same_text(app):
    def lenient(messages):
        answer = reads(messages)
        return answer | {"reading": "stated"} if "reading" in answer else answer

    first = review(app, DENIED, playbook=ONLY_DEPOT)
    second = revise(app, first, DENIED, model=ScriptedModel(lenient, model_name="lenient"))
    assert standing(second) == ("met", None) and "the text is the same" in caveats(second)


def test_a_failure_that_is_new_only_to_the_playbook_says_so(app):
    second = revise(app, review(app, playbook=ONLY_DEPOT), LOAN, playbook(INSURED))
    assert standing(second) == ("missing", "new") and "was not held to" in caveats(second)
