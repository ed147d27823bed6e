"""Score a reviewer against labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pydantic import BaseModel

from paraph.reviews.contract.in_force import in_force
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Reading
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewers.base import Reviewer
from paraph.reviews.reviewers.labelled import Labelled

_BANDS = (0.0, 0.6, 0.8, 0.95, 1.0)
_ROUNDS = 3
"""The most rounds of drafting, as in a review."""


@dataclass(frozen=True)
class Trial:
    """One assessment beside its label."""

    requirement: str
    label: Reading
    reading: Reading
    confidence: float
    quote_is_labelled: bool | None
    """None unless both the label and the assessment have evidence."""

    @property
    def right(self) -> bool:
        return self.reading == self.label


class Band(BaseModel):
    low: float
    high: float
    findings: int
    mean_confidence: float | None
    accuracy: float | None


class Metrics(BaseModel):
    """Each share is None where there was nothing to count."""

    findings: int
    accuracy: float | None
    """The share of right readings. `unknown` counts as wrong."""
    not_assessed: int
    contradictions: int
    contradictions_found: float | None
    contradiction_precision: float | None
    confident_half_accuracy: float | None
    first_quote_labelled: float | None


class Evaluation(BaseModel):
    reviewer: Metrics
    commonest_answer: Metrics
    """The scores of always giving each requirement's commonest label."""
    by_confidence: list[Band]
    by_requirement: dict[str, Metrics]
    commonest_by_requirement: dict[str, Metrics]


class Disputes(BaseModel):
    """What the critic did to the first drafts."""

    errors: int
    disputed: int
    errors_disputed: int
    fixed: int
    broken: int
    still_disputed: int


@dataclass(frozen=True)
class Debate:
    """A first draft, and what became of it."""

    first: Trial
    last: Trial
    disputed: bool
    still_disputed: bool


async def try_reviewer(
    reviewer: Reviewer, playbook: Playbook, example: Labelled, original: Document | None = None
) -> list[Trial]:
    """Assess the labelled text or, if it is given, the same document as read from its file."""
    requirements = labelled_in(example, playbook)
    assessments = await reviewer.read(in_force(original or example.document), requirements)
    return [
        trial_of(example, original, *pair) for pair in zip(requirements, assessments, strict=True)
    ]


async def try_with_critic(
    reviewer: Reviewer, playbook: Playbook, example: Labelled, original: Document | None = None
) -> list[Debate]:
    """Redraft what is disputed, as a review does, until agreement, no change or the limit."""
    document, requirements = in_force(original or example.document), labelled_in(example, playbook)
    drafts = list(zip(requirements, await reviewer.read(document, requirements), strict=True))
    first = {requirement.id: assessment for requirement, assessment in drafts}
    last = dict(first)
    objections = await reviewer.criticise(document, drafts)
    disputed = {objection.about for objection in objections}
    for _ in range(_ROUNDS - 1 if reviewer.redrafts else 0):
        again = [each for each in requirements if any(o.about == each.id for o in objections)]
        drafts = list(zip(again, await reviewer.read(document, again, objections), strict=True))
        redrafted = {requirement.id: assessment for requirement, assessment in drafts}
        if last | redrafted == last:
            break
        last |= redrafted
        objections = await reviewer.criticise(document, drafts)
    return [
        Debate(
            first=trial_of(example, original, each, first[each.id]),
            last=trial_of(example, original, each, last[each.id]),
            disputed=each.id in disputed,
            still_disputed=any(objection.about == each.id for objection in objections),
        )
        for each in requirements
    ]


def labelled_in(example: Labelled, playbook: Playbook) -> list[Requirement]:
    return [each for each in playbook.requirements if each.id in example.labels]


def count_disputes(debates: Sequence[Debate]) -> Disputes:
    return Disputes(
        errors=sum(not d.first.right for d in debates),
        disputed=sum(d.disputed for d in debates),
        errors_disputed=sum(d.disputed and not d.first.right for d in debates),
        fixed=sum(d.last.right and not d.first.right for d in debates),
        broken=sum(d.first.right and not d.last.right for d in debates),
        still_disputed=sum(d.still_disputed for d in debates),
    )


def trial_of(
    example: Labelled, original: Document | None, requirement: Requirement, assessment: Assessment
) -> Trial:
    label, hit = example.labels[requirement.id], None
    if label.evidence and assessment.evidence:
        first = assessment.evidence[0]
        if original:
            spans = (example.document.text[start:end] for start, end in label.evidence)
            hit = any(_same_passage(first.quote, span) for span in spans)
        else:
            hit = label.covers(first.start, first.end)
    return Trial(requirement.id, label.reading, assessment.reading, assessment.confidence, hit)


def summarise(trials: Sequence[Trial], commonest: Mapping[str, Reading]) -> Evaluation:
    """Score the trials. `commonest` is the fit's commonest label by requirement, where known."""
    groups: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        groups[trial.requirement].append(trial)
    guesses = {name: _guess(group, commonest.get(name)) for name, group in groups.items()}
    return Evaluation(
        reviewer=_score(trials),
        commonest_answer=_score([guess for group in guesses.values() for guess in group]),
        by_confidence=[_band(trials, low, high) for low, high in pairwise(_BANDS)],
        by_requirement={name: _score(group) for name, group in groups.items()},
        commonest_by_requirement={name: _score(group) for name, group in guesses.items()},
    )


def _guess(trials: Sequence[Trial], commonest: Reading | None) -> list[Trial]:
    labels = Counter(trial.label for trial in trials)
    guess = commonest or labels.most_common(1)[0][0]
    return [Trial(t.requirement, t.label, guess, labels[guess] / len(trials), None) for t in trials]


def _score(trials: Sequence[Trial]) -> Metrics:
    surest = sorted(trials, key=lambda trial: -trial.confidence)[: (len(trials) + 1) // 2]
    return Metrics(
        findings=len(trials),
        accuracy=_mean(t.right for t in trials),
        not_assessed=sum(t.reading == "unknown" for t in trials),
        contradictions=sum(t.label == "contradicted" for t in trials),
        contradictions_found=_mean(t.right for t in trials if t.label == "contradicted"),
        contradiction_precision=_mean(t.right for t in trials if t.reading == "contradicted"),
        confident_half_accuracy=_mean(t.right for t in surest),
        first_quote_labelled=_mean(t.quote_is_labelled for t in trials),
    )


def _band(trials: Sequence[Trial], low: float, high: float) -> Band:
    inside = [t for t in trials if low <= t.confidence < high or t.confidence == high == 1]
    return Band(
        low=low,
        high=high,
        findings=len(inside),
        mean_confidence=_mean(t.confidence for t in inside),
        accuracy=_mean(t.right for t in inside),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    counted = [value for value in values if value is not None]
    return round(sum(counted) / len(counted), 4) if counted else None


def _same_passage(quote: str, labelled: str) -> bool:
    """Offsets do not carry over to another extraction, so compare runs of twenty letters."""
    letters = [re.sub(r"[\W\d_]", "", text.casefold()) for text in (quote, labelled)]
    shorter, longer = sorted(letters, key=len)
    runs = [shorter[start : start + 20] for start in range(max(1, len(shorter) - 19))]
    return bool(shorter) and 2 * sum(run in longer for run in runs) >= len(runs)
