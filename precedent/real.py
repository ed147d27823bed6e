"""What the linear reviewer makes of each training document, from fits that had not seen it."""

from dataclasses import dataclass
from pathlib import Path

from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewers.entailment import premises
from paraph.reviews.reviewers.features import Floats
from paraph.reviews.reviewers.fitting import Corpus, cross_fitted
from paraph.reviews.reviewers.labelled import Label, Labelled, read_labelled
from paraph.reviews.reviewers.precedent import RELEVANT

HELD_OUT = 0
"""This fold is kept from the entailment model and the finders, to set the weighing by."""


@dataclass(frozen=True)
class Draft:
    example: Labelled
    fold: int
    requirement: Requirement
    chances: Floats
    scores: Floats
    passages: list[int]
    premise: str

    @property
    def label(self) -> Label:
        return self.example.labels[self.requirement.id]

    @property
    def holds_evidence(self) -> bool:
        quoted = (self.example.document.passages[index] for index in self.passages)
        return any(self.label.covers(each.start, each.end) for each in quoted)


def drafts_of(data: Path, playbook: Playbook) -> list[Draft]:
    corpus = Corpus(read_labelled(data / playbook.name / "train.jsonl.gz", playbook))
    drafts = []
    for requirement in playbook.requirements:
        fit = cross_fitted(corpus, requirement)
        assert fit is not None
        for index, example in enumerate(corpus.examples):
            if requirement.id in example.labels:
                where = example.document, corpus.features[index].lead_ins
                shown = premises.fitting(*where, premises.likeliest(fit.scores[index][RELEVANT]))
                chances, fold = fit.precedent.blended(fit.signals[index]), int(corpus.folds[index])
                premise, scores = premises.premise(*where, shown), fit.scores[index]
                drafts.append(Draft(example, fold, requirement, chances, scores, shown, premise))
    return drafts
