from dataclasses import replace

import pytest

from paraph.reviews.learning.promotion import judge, proposals
from paraph.reviews.learning.reports import Scores
from paraph.reviews.reviewers import BuiltinReviewer, Weights
from paraph.reviews.reviewers.fitting import fit
from paraph.reviews.reviewers.labelled import Label

GOOD = Scores(
    documents=20,
    right=18,
    commonest_right=12,
    failures=5,
    failures_found=4,
    compared=20,
    new_right=18,
    old_right=15,
    new_quotes=9,
    old_quotes=9,
)


@pytest.mark.parametrize(
    ("scores", "shortfall"),
    [
        ({}, None),
        ({"documents": 9}, "under 10 signed readings"),
        ({"commonest_right": 17}, "does not beat the commonest answer"),
        ({"old_right": 17}, "does not beat the weights in use"),
        ({"failures": 1, "failures_found": 1}, "too few failures to test it on"),
        ({"failures_found": 3}, "misses too many failures"),
    ],
)
def test_a_reading_is_promoted_only_if_it_passes_every_test(policy, scores, shortfall):
    standing = judge(policy.requirements[0], GOOD.model_copy(update=scores), 0.8)
    assert (standing.shortfall, standing.change) == (shortfall, "none" if shortfall else "reading")


def test_an_optional_requirement_has_no_failures_to_find(policy):
    scores = GOOD.model_copy(update={"failures": 0, "failures_found": 0})
    assert judge(policy.requirements[1], scores, 1).change == "reading"


def tried(examples, policy, old=None, seen=None):
    found = proposals(examples, policy, old or Weights.of({}), seen=seen or {}, failures_found=0.8)
    return {each.standing.requirement: each for each in found}


def test_labels_that_the_text_does_not_explain_are_not_promoted(examples, policy):
    shuffled = [
        replace(each, labels={"pets": Label(reading=other.labels["pets"].reading)})
        for each, other in zip(examples[:30], examples[30:], strict=True)
    ]
    assert tried(shuffled, policy)["pets"].standing.change == "none"


def test_where_every_reading_is_the_same_only_the_passages_are_learned(examples, policy):
    stating = [each for each in examples if each.labels["pets"].reading == "stated"]
    pets = tried(stating[:-1], policy)["pets"]
    assert pets.standing.change == "passages"

    last, requirement = stating[-1], policy.requirements[0]
    reviewer = BuiltinReviewer(Weights.of({}, finders={"pets": pets.precedent}))
    assessment = reviewer.assess(last.document, requirement)
    assert assessment.reading == "unknown"
    assert last.labels["pets"].covers(assessment.evidence[0].start, assessment.evidence[0].end)


def test_a_finder_leaves_the_reading_as_it_was(examples, policy):
    old, pets = fit(examples[:30], policy), policy.requirements[0]
    misled = replace(old.precedents["deposit"], meaning=old.precedents["pets"].meaning)
    both = Weights.of(old.precedents, finders={"pets": misled})
    pairs = [
        [BuiltinReviewer(weights).assess(each.document, pets) for weights in (old, both)]
        for each in examples[30:]
    ]
    assert all((a.reading, a.confidence) == (b.reading, b.confidence) for a, b in pairs)
    assert any(a.evidence != b.evidence for a, b in pairs)


def test_the_old_model_is_not_scored_on_what_it_was_fitted_on(examples, policy):
    old = fit(examples[:20], policy)
    pets = tried(examples[:30], policy, old, seen={"pets": range(20)})["pets"].standing
    assert (pets.scores.documents, pets.scores.compared) == (30, 10)
    assert pets.shortfall == "does not beat the weights in use"
