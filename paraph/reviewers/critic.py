"""The built-in critic: rules that look for what a weighing of words can miss.

One "not" hardly moves the generator's score and reverses a clause. The critic never sees the
generator's confidence; it looks at the cited passages, at their neighbours, and for rivals.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from paraph.playbooks import Requirement
from paraph.reviewers.features import Features, features_of, hashed
from paraph.reviewers.likeness import likeness
from paraph.reviewers.phrasing import cite
from paraph.reviewers.precedent import CONTRADICTS, STATES, Precedent
from paraph.reviewers.wording import denials, spellings
from paraph.state.documents import Document
from paraph.state.findings import Assessment, Reading

_OVERRIDE = re.compile(
    r"\b(notwithstanding|however|(shall|does|do|will)\s+not\s+apply|by\s+way\s+of\s+exception)\b",
    re.IGNORECASE,
)
RIVAL = -0.2
LIKE = 0.5


@dataclass(frozen=True)
class Doubt:
    check: str
    passage: int
    suggests: Reading
    message: str


def doubts(
    document: Document, requirement: Requirement, precedent: Precedent, assessment: Assessment
) -> list[Doubt]:
    if assessment.reading == "unknown" or not document.passages:
        return []
    features = features_of(document)
    if assessment.reading == "absent":
        return list(_overlooked(document, features, requirement))
    cited = [
        index
        for evidence in assessment.evidence
        for index, passage in enumerate(document.passages)
        if passage.start < evidence.end and evidence.start < passage.end
    ]
    if not cited:
        return []
    stated = assessment.reading == "stated"
    return [
        *(_reversed(document, features, precedent, cited[0]) if stated else ()),
        *_overridden(document, features, precedent, cited[0], stated),
        *_conflicting(document, features, precedent, cited[0], stated),
    ]


def _reversed(
    document: Document, features: Features, precedent: Precedent, quoted: int
) -> Iterator[Doubt]:
    """A key word is denied where precedent affirms it, or the other way round."""
    denied = denials(features.words[quoted], features.lead_in_words(quoted))
    spelt = spellings(document.quote(document.passages[quoted]).quote)
    for word in precedent.key_words(features.words[quoted])[:KEYS]:
        unusual = precedent.usually_affirmed if denied[word] else precedent.usually_denied
        if hashed(word) in unusual:
            here, usually = ("a", "none") if denied[word] else ("no", "one")
            yield Doubt(
                "negation",
                quoted,
                "contradicted",
                f"There is {here} negation before “{spelt.get(word, word)}” in "
                f"{cite(document, quoted)}, where clauses that state this usually have {usually}. "
                "Check that it does not say the opposite.",
            )
            return


KEYS = 3


def _overridden(
    document: Document, features: Features, precedent: Precedent, quoted: int, stated: bool
) -> Iterator[Doubt]:
    """An exception on the same subject follows the quote."""
    subject = set(precedent.key_words(features.words[quoted]))
    for index in range(quoted + 1, min(quoted + 3, len(document.passages))):
        opening = document.quote(document.passages[index]).quote[:80]
        if _OVERRIDE.search(opening) and subject.intersection(features.words[index]):
            yield Doubt(
                "exception",
                index,
                "contradicted" if stated else "stated",
                f"An exception follows the quote, in {cite(document, index)}. "
                "Check how much it takes away.",
            )
            return


def _conflicting(
    document: Document, features: Features, precedent: Precedent, quoted: int, stated: bool
) -> Iterator[Doubt]:
    """Another passage, taken alone, points the other way."""
    scores = precedent.passage_scores(features)
    ours, theirs = scores[[STATES, CONTRADICTS] if stated else [CONTRADICTS, STATES]]
    rivals = np.where(theirs > ours, theirs, -np.inf)
    rivals[quoted] = -np.inf
    if rivals.max() > RIVAL:
        index = int(rivals.argmax())
        yield Doubt(
            "conflict",
            index,
            "contradicted" if stated else "stated",
            f"Another passage seems to {'contradict' if stated else 'state'} this: "
            f"{cite(document, index)}. Check which prevails.",
        )


def _overlooked(
    document: Document, features: Features, requirement: Requirement
) -> Iterator[Doubt]:
    """A passage is close to the playbook's own wording, which the generator does not use."""
    scores = likeness(features, [requirement.statement, *requirement.examples])
    if scores.max() > LIKE:
        index = int(scores.argmax())
        yield Doubt(
            "overlooked",
            index,
            "stated",
            f"This was read as absent, but the playbook's wording is close to "
            f"{cite(document, index)}. Check whether that covers it.",
        )
