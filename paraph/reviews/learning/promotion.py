"""Tries a new fit against the weights in use, on documents that neither was fitted on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from paraph.reviews.findings import FAILURES, outcome_of
from paraph.reviews.learning.reports import Scores, Standing
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewers import BuiltinReviewer, Weights
from paraph.reviews.reviewers.evaluation import Trial, labelled_in, trial_of
from paraph.reviews.reviewers.fitting import MIN_DOCUMENTS, MIN_EACH, Corpus, fit_requirement
from paraph.reviews.reviewers.labelled import Labelled
from paraph.reviews.reviewers.precedent import FittedPrecedent

MARGIN = 2
"""A fit beats another if it is right on this many more documents. One more is too often luck."""


@dataclass(frozen=True)
class Contest:
    """One requirement on one held-out document."""

    new: Trial
    old: Trial
    repointed: Trial
    """The old reading, with the new fit's passages."""
    fair: bool
    """True if the old weights were not fitted on the document either."""


@dataclass(frozen=True)
class Proposal:
    standing: Standing
    precedent: FittedPrecedent | None
    """A fit on all the documents, if the standing promotes any of it."""


def proposals(
    examples: Sequence[Labelled],
    playbook: Playbook,
    old: Weights,
    *,
    seen: Mapping[str, Collection[int]],
    failures_found: float,
    progress: Callable[[float], object] = lambda _: None,
) -> list[Proposal]:
    """Return a proposal for each requirement. `seen` has the examples that `old` was fitted on."""
    corpus = Corpus(examples)
    contests: dict[str, list[Contest]] = {each.id: [] for each in playbook.requirements}
    folds = np.unique(corpus.folds).tolist()
    for done, fold in enumerate(folds, 1):
        fitted = fit_on_trial(corpus.without(fold), playbook)
        rivals = [Weights.of(fitted), old, Weights.of(old.precedents, finders=fitted)]
        for index in np.flatnonzero(corpus.folds == fold).tolist():
            example = examples[index]
            for each in labelled_in(example, playbook):
                new, before, repointed = (_trial(weights, example, each) for weights in rivals)
                fair = index not in seen.get(each.id, ())
                contests[each.id].append(Contest(new, before, repointed, fair))
        progress(done / (len(folds) + 1))
    chosen = []
    for each in playbook.requirements:
        standing = judge(each, scores_of(each, contests[each.id]), failures_found)
        wanted = standing.change != "none"
        precedent = fit_requirement(corpus, each, on_trial=True) if wanted else None
        chosen.append(Proposal(standing, precedent))
    return chosen


def fit_on_trial(corpus: Corpus, playbook: Playbook) -> dict[str, FittedPrecedent]:
    judged = (each for each in playbook.requirements if each.check is None)
    fitted = {each.id: fit_requirement(corpus, each, on_trial=True) for each in judged}
    return {name: precedent for name, precedent in fitted.items() if precedent}


def scores_of(requirement: Requirement, contests: Sequence[Contest]) -> Scores:
    def fails(trial: Trial, *, by_label: bool = False) -> bool:
        reading = trial.label if by_label else trial.reading
        return outcome_of(reading, requirement.position) in FAILURES

    labels = [contest.new.label for contest in contests]
    failures = [contest.new for contest in contests if fails(contest.new, by_label=True)]
    fair = [contest for contest in contests if contest.fair]
    return Scores(
        documents=len(contests),
        right=sum(contest.new.right for contest in contests),
        commonest_right=max(map(labels.count, set(labels)), default=0),
        failures=len(failures),
        failures_found=sum(map(fails, failures)),
        compared=len(fair),
        new_right=sum(contest.new.right for contest in fair),
        old_right=sum(contest.old.right for contest in fair),
        new_quotes=sum(bool(contest.repointed.quote_is_labelled) for contest in fair),
        old_quotes=sum(bool(contest.old.quote_is_labelled) for contest in fair),
    )


def judge(requirement: Requirement, scores: Scores, failures_found: float) -> Standing:
    shortfall = _shortfall(requirement, scores, failures_found)
    points_better = (
        scores.documents >= MIN_DOCUMENTS and scores.new_quotes >= scores.old_quotes + MARGIN
    )
    return Standing(
        requirement=requirement.id,
        change="reading" if not shortfall else "passages" if points_better else "none",
        shortfall=shortfall,
        scores=scores,
    )


def _shortfall(requirement: Requirement, scores: Scores, failures_found: float) -> str | None:
    if requirement.check:
        return "an exact check reads it"
    if scores.documents < MIN_DOCUMENTS:
        return f"under {MIN_DOCUMENTS} signed readings"
    if scores.right < scores.commonest_right + MARGIN:
        return "does not beat the commonest answer"
    if scores.new_right < scores.old_right + MARGIN:
        return "does not beat the weights in use"
    if requirement.position != "optional" and scores.failures < MIN_EACH:
        return "too few failures to test it on"
    if scores.failures and scores.failures_found / scores.failures < failures_found:
        return "misses too many failures"
    return None


def _trial(weights: Weights, example: Labelled, requirement: Requirement) -> Trial:
    assessment = BuiltinReviewer(weights).assess(example.document, requirement)
    return trial_of(example, None, requirement, assessment)
