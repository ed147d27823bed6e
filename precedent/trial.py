"""Scores the built-in reviewer on what was kept from the entailment model and its finders.

The figures in `paraph.reviews.reviewers.entailment` are set by this trial, and by nothing else.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from paraph.reviews.documents.reading import from_text
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Reading
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewers import BuiltinReviewer, shipped_weights
from paraph.reviews.reviewers.entailment.looks import Looker
from paraph.reviews.reviewers.entailment.model import Judge
from paraph.reviews.reviewers.entailment.reading import reread, together
from paraph.reviews.workflow.findings import finding_for
from precedent.clauses import clauses_of, document_of
from precedent.real import HELD_OUT, Draft


@dataclass(frozen=True)
class Case:
    requirement: Requirement
    label: Reading
    assessment: Assessment


def real_cases(judge: Judge, playbook: Playbook, drafts: Sequence[Draft]) -> Iterator[Case]:
    weights, held_out = shipped_weights(playbook), [d for d in drafts if d.fold == HELD_OUT]
    for each in sorted(held_out, key=lambda draft: draft.example.document.sha256):
        looker = Looker(judge, each.example.document, each.requirement)
        precedent = weights.precedent_for(each.requirement)
        assert precedent is not None
        assessment = together(looker, precedent, each.chances, each.scores)
        yield Case(each.requirement, each.label.reading, assessment)


def clause_cases(judge: Judge, playbook: Playbook, among: int) -> Iterator[Case]:
    """Put each held-out clause among so many sentences of boilerplate."""
    clauses, boilerplate = clauses_of(playbook.name)
    chance = random.Random(0)
    for requirement in playbook.requirements:
        for clause in (c for c in clauses if c.held_out and c.requirement == requirement.id):
            example = document_of([clause], boilerplate, among, chance)
            label = example.labels[requirement.id].reading
            yield Case(requirement, label, _read(judge, playbook, example.document, requirement))


def document_cases(judge: Judge, playbook: Playbook) -> Iterator[Case]:
    for path in sorted((Path(__file__).parent / "held-out").glob("*.yaml")):
        written = yaml.safe_load(path.read_text(encoding="utf-8"))
        document = from_text(written["text"], path.name)
        for each in playbook.requirements if written["playbook"] == playbook.name else ():
            label = written["readings"][each.id].replace("short", "contradicted")
            yield Case(each, label, _read(judge, playbook, document, each))


def _read(judge: Judge, playbook: Playbook, document: Document, asked: Requirement) -> Assessment:
    weights = shipped_weights(playbook)
    draft = BuiltinReviewer(weights).assess(document, asked)
    return reread(Looker(judge, document, asked), weights, draft)


def summary(cases: Iterable[Case]) -> str:
    """Give each label's readings, and the passes."""
    readings, passes = Counter[tuple[str, str]](), Counter[tuple[bool, bool]]()
    for case in cases:
        finding = finding_for(case.requirement, case.assessment)
        truth = case.assessment.model_copy(update={"reading": case.label})
        readings[case.label, finding.reading] += 1
        if finding.outcome == "met":
            right = finding_for(case.requirement, truth).outcome == "met"
            passes[right, bool(finding.own_doubts)] += 1
    correct = sum(count for (label, reading), count in readings.items() if label == reading)
    lines = [f"{correct / readings.total():.3f} of {readings.total()} right"]
    for label in ("stated", "contradicted", "absent"):
        given = (f"{n} {reading}" for (of, reading), n in sorted(readings.items()) if of == label)
        lines.append(f"{label}: {', '.join(given)}")
    for right, name in ((False, "wrong"), (True, "right")):
        lines.append(f"{name} passes: {passes[right, False]} clean, {passes[right, True]} in doubt")
    return "\n    ".join(lines)
