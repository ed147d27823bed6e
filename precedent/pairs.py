"""The pairs of a premise and a statement that the entailment model is fitted on, epoch by epoch."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from paraph.reviews.documents.reading import from_text
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewers.entailment.looks import Looker
from paraph.reviews.reviewers.entailment.model import Chances
from paraph.reviews.reviewers.entailment.premises import plain_case, premise
from paraph.reviews.reviewers.features import extract
from paraph.reviews.reviewers.likeness import likeness
from paraph.reviews.reviewers.precedent import READINGS
from precedent.clauses import clauses_of
from precedent.documents import documents_of
from precedent.real import HELD_OUT, Draft
from precedent.tuning import CONTRADICTS, SAYS, SILENT, Pair

_NOT_SAID = CONTRADICTS, SILENT
_OF_READING = {"stated": (SAYS,), "contradicted": (CONTRADICTS,), "absent": (SILENT,)}
_OF_KIND = {
    "stating": (SAYS,),
    "contradicting": (CONTRADICTS,),
    "falling-short": _NOT_SAID,
    "related": (SILENT,),
}


def real_pairs(drafts: Sequence[Draft], chance: random.Random) -> Iterator[Pair]:
    """Take each contradiction and hard case, and three in ten of the rest."""
    contradictions_labelled = _has_contradictions(drafts)
    for each in drafts:
        reading = each.label.reading
        if each.fold == HELD_OUT or not (reading == "absent" or each.holds_evidence):
            continue
        easy = each.chances[READINGS.index(reading)] >= 0.93 and reading != "contradicted"
        if not easy or chance.random() < 0.3:
            ambiguous = reading == "absent" and not contradictions_labelled
            allowed = _NOT_SAID if ambiguous else _OF_READING[reading]
            yield Pair(each.premise, each.requirement.statement, allowed)


def second_looks(drafts: Sequence[Draft]) -> list[Pair]:
    """Return the further passages that the model is shown in real documents that are silent."""
    allowed = (SILENT,) if _has_contradictions(drafts) else _NOT_SAID
    pairs = []

    def note(text: str, statement: str) -> Chances:
        pairs.append(Pair(text, statement, allowed))
        return Chances(0, 0, 1)

    # In the documents' order, each one's features are extracted once.
    for each in sorted(drafts, key=lambda draft: draft.example.document.sha256):
        if each.fold != HELD_OUT and each.label.reading == "absent":
            looker = Looker(note, each.example.document, each.requirement)
            looker.singly(2, but=each.passages)
    return pairs


def _has_contradictions(drafts: Sequence[Draft]) -> bool:
    """Where the labels have none, `absent` also stands for a clause that says the opposite."""
    return any(each.label.reading == "contradicted" for each in drafts)


def written_pairs(playbook: Playbook, chance: random.Random) -> Iterator[Pair]:
    """Take each written clause, at times beside a sentence that changes nothing."""
    clauses, boilerplate = clauses_of(playbook.name)
    for requirement in playbook.requirements:
        own = [c for c in clauses if c.requirement == requirement.id and not c.held_out]
        asides = [each.text for each in own if each.kind == "related"]
        asides += chance.sample(boilerplate, 5)
        for clause in own:
            texts = [clause.text, *chance.sample(asides, chance.choice([0, 0, 0, 1, 1, 2]))]
            joined = " ".join(map(plain_case, chance.sample(texts, len(texts))))
            yield Pair(joined, requirement.statement, _OF_KIND[clause.kind])
        for text in asides[-3:]:
            yield Pair(plain_case(text), requirement.statement, (SILENT,))


def neighbouring_pairs(playbook: Playbook, chance: random.Random) -> Iterator[Pair]:
    """Show each statement the likest clauses of other requirements, as a finder will.

    Some of those do state it too. So these pairs count for less, and long clauses, which often hold
    several duties, are left out.
    """
    clauses, _ = clauses_of(playbook.name)
    usable = [c for c in clauses if not c.held_out and c.kind != "related" and len(c.text) < 260]
    document = from_text("\n\n".join(each.text for each in usable), "clauses.txt")
    ends = np.cumsum([len(each.text) + 2 for each in usable])
    owners = np.searchsorted(ends, [each.start for each in document.passages], side="right")
    features = extract(document)
    for requirement in playbook.requirements:
        ranked = dict.fromkeys(
            usable[i] for i in owners[np.argsort(-likeness(features, requirement))]
        )
        others = [each for each in ranked if each.requirement != requirement.id]
        for each in chance.sample(others[:60], 10) + chance.sample(others[60:], 4):
            yield Pair(plain_case(each.text), requirement.statement, (SILENT,), weight=0.6)


def pairs_in_documents(playbook: Playbook, chance: random.Random) -> Iterator[Pair]:
    """Take each tagged line, and some of the untagged passages that a finder could choose."""
    for tagged in documents_of(playbook):
        document, features = tagged.document, extract(tagged.document)
        for requirement in playbook.requirements:
            untagged = np.argsort(-likeness(features, requirement)).tolist()
            for (start, end), kind in tagged.lines[requirement.id].items():
                within = [
                    i for i, each in enumerate(document.passages) if start <= each.start < end
                ]
                untagged = [index for index in untagged if index not in within]
                # A run-in heading is a passage of its own, and the model is shown only the rest.
                longest = max(within, key=lambda index: len(features.words[index]))
                shown = [i for i in within if i == longest or len(features.words[i]) > 6]
                text = premise(document, features.lead_ins, shown)
                yield Pair(text, requirement.statement, _OF_KIND[kind])
            untagged = [index for index in untagged if len(features.words[index]) > 3]
            for index in chance.sample(untagged[:6], 2) + chance.sample(untagged[6:], 1):
                text = premise(document, features.lead_ins, [index])
                yield Pair(text, requirement.statement, (SILENT,))
