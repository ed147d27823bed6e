"""Score a reviewer against labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pydantic import BaseModel

from paraph.playbooks import Playbook
from paraph.reviewers.labelled import Labelled
from paraph.reviewers.protocol import Reviewer
from paraph.state.documents import Document
from paraph.state.findings import Reading

_BANDS = (0.0, 0.6, 0.8, 0.95, 1.0)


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


class Scores(BaseModel):
    """Each share is None where there was nothing to count."""

    findings: int
    accuracy: float | None
    """`unknown` counts as wrong."""
    not_assessed: int
    contradictions: int
    contradictions_found: float | None
    contradiction_precision: float | None
    confident_half_accuracy: float | None
    first_quote_labelled: float | None


class Evaluation(BaseModel):
    reviewer: Scores
    commonest_answer: Scores
    """Always giving each requirement's commonest label."""
    by_confidence: list[Band]
    by_requirement: dict[str, Scores]
    commonest_by_requirement: dict[str, Scores]


def try_reviewer(
    reviewer: Reviewer, playbook: Playbook, example: Labelled, original: Document | None = None
) -> Iterator[Trial]:
    """Assess the labelled text or, if it is given, the same document as read from its file."""
    for requirement in playbook.requirements:
        if (label := example.labels.get(requirement.id)) is None:
            continue
        assessment = reviewer.assess(original or example.document, requirement)
        hit = None
        if label.evidence and assessment.evidence:
            first = assessment.evidence[0]
            if original:
                spans = (example.document.text[start:end] for start, end in label.evidence)
                hit = any(_same_passage(first.quote, span) for span in spans)
            else:
                hit = label.covers(first.start, first.end)
        yield Trial(requirement.id, label.reading, assessment.reading, assessment.confidence, hit)


def summarise(trials: Sequence[Trial], commonest: Mapping[str, Reading]) -> Evaluation:
    """`commonest` is by requirement, from the fitting. Where it has none, these labels decide."""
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


def _score(trials: Sequence[Trial]) -> Scores:
    surest = sorted(trials, key=lambda trial: -trial.confidence)[: (len(trials) + 1) // 2]
    return Scores(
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
