"""The model-written clauses in clauses/, and labelled documents that are assembled from them."""

import random
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from paraph.reviews.documents.reading import from_text
from paraph.reviews.findings import Reading
from paraph.reviews.reviewers.labelled import Label, Labelled

CREDIT = "Clauses written for Paraph by a model, and model-labelled."
READINGS: Mapping[str, Reading] = {
    "stating": "stated",
    "contradicting": "contradicted",
    "falling-short": "contradicted",
    "related": "absent",
}


@dataclass(frozen=True)
class Clause:
    requirement: str
    kind: str
    text: str

    @property
    def held_out(self) -> bool:
        """One clause in seven is kept from the models, to set the weighing by."""
        return zlib.crc32(self.text.encode()) % 7 == 0


def clauses_of(playbook: str) -> tuple[list[Clause], list[str]]:
    """Return a playbook's labelled clauses, and sentences that bear on none of its requirements."""
    path = Path(__file__).parent / "clauses" / f"{playbook}.yaml"
    content = yaml.safe_load(path.read_text(encoding="utf-8"))
    boilerplate = content.pop("_boilerplate")
    return [
        Clause(requirement, kind, text)
        for requirement, kinds in content.items()
        for kind, texts in kinds.items()
        for text in texts
    ], boilerplate


def assembled(clauses: Sequence[Clause], boilerplate: Sequence[str], count: int) -> list[Labelled]:
    """Make documents that each hold one clause for every requirement, among boilerplate."""
    chance = random.Random(0)
    names = dict.fromkeys(clause.requirement for clause in clauses)
    # Going round each list uses every clause often enough for its wording to be kept.
    lists = [[clause for clause in clauses if clause.requirement == name] for name in names]
    lists = [chance.sample(each, len(each)) for each in lists]
    return [
        document_of([each[number % len(each)] for each in lists], boilerplate, 12, chance)
        for number in range(count)
    ]


def document_of(
    clauses: Sequence[Clause], others: Sequence[str], count: int, chance: random.Random
) -> Labelled:
    """Shuffle the clauses among `count` of the other sentences."""
    parts = [*clauses, *chance.sample(others, min(count, len(others)))]
    text, labels = "", {}
    for part in chance.sample(parts, len(parts)):
        if isinstance(part, Clause):
            reading, span = READINGS[part.kind], (len(text), len(text) + len(part.text))
            labels[part.requirement] = Label(reading=reading, evidence=(span,))
        text += f"{part.text if isinstance(part, Clause) else part}\n\n"
    return Labelled(from_text(text, "assembled.txt"), labels)
