"""The built-in critic: checks for what a weighing of words can miss.

One "not" hardly moves the generator's score, and reverses a clause. The critic never sees the
generator's confidence: it looks at the first quote, at what follows it, and for a rival passage.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Reading
from paraph.reviews.reviewers.base import cite, text_of
from paraph.reviews.reviewers.features import features_of, hashed
from paraph.reviews.reviewers.precedent import CONTRADICTS, STATES, FittedPrecedent
from paraph.reviews.reviewers.stemming import FILLER, NEGATIONS, concepts, spellings, stems

_MODALS = frozenset(stems("shall may can should does do"))
_BREAKS = _MODALS | {";", "is", "are"}
_DENYING_SUBJECTS = NEGATIONS - {"not", "refrain"}
_QUALIFIERS = frozenset({"only", "except", "without"})
_NUMERALS = frozenset({"ii", "iii", "iv", "vi", "vii", "viii", "ix"})
_SUBJECT_WORDS, _GOVERNED_WORDS = 25, 6

_OVERRIDE = re.compile(
    # Nearly every NDA lists the information that it "does not apply to"; that is no surprise.
    r"\b(notwithstanding|however|by way of exception|not apply(?! to (\w+ ){0,2}information))\b",
    re.IGNORECASE,
)
_SURPRISING_LOG_ODDS = 2.0
_RIVAL_SCORE = -0.2


@dataclass(frozen=True)
class Predicate:
    denied: bool
    verb: str
    cues: frozenset[int]
    """The wording around it, hashed, less the negation: the same for a clause and its opposite."""


def predicates(words: Sequence[str], lead_in: Sequence[str] = ()) -> Iterator[Predicate]:
    """Tell whether each "shall" or "may" is affirmed or denied, and what it governs."""
    # A list item continues the last "shall" of its lead-in.
    opening = max((i for i, word in enumerate(lead_in) if word in _MODALS), default=len(lead_in))
    sentence = [*lead_in, *words]
    breaks = [-1, *(i for i, word in enumerate(sentence) if word in _BREAKS), len(sentence)]
    for last, at, following in zip(breaks, breaks[1:], breaks[2:], strict=False):
        if at < opening or sentence[at] not in _MODALS:
            continue
        subject = sentence[max(last + 1, at - _SUBJECT_WORDS) : at]
        rest = [w for w in sentence[at + 1 : following] if w not in FILLER and w not in _NUMERALS]
        governed = [word for word in rest if word not in NEGATIONS and word != "need"]
        if not governed:
            continue
        negations = len({"not", "never", "no", "neither", "refrain"}.intersection(rest[:2]))
        negations += not _DENYING_SUBJECTS.isdisjoint(subject)
        # "Shall use only for" and "shall not use except for" agree, so cues carry the qualifiers.
        qualifiers = _QUALIFIERS.intersection(concepts([*subject, *rest]))
        shape = "+".join(sorted(qualifiers | ({"except"} if "other" in rest else set())))
        verb = governed[0]
        cues = {f"{sentence[at]} {shape}", f"verb {verb}", f"verb {verb} {shape}"}
        cues |= {f"{concept} {shape}" for concept in concepts(governed[:3])}
        cues |= set(governed[:_GOVERNED_WORDS])
        yield Predicate(negations % 2 == 1, verb, frozenset(map(hashed, cues)))


@dataclass(frozen=True)
class Doubt:
    check: str
    suggests: Reading
    message: str


def doubts(document: Document, precedent: FittedPrecedent, assessment: Assessment) -> list[Doubt]:
    """Return reasons to doubt a reading that rests on a quote, whichever reviewer made it."""
    if assessment.reading not in ("stated", "contradicted") or not assessment.evidence:
        return []
    start = assessment.evidence[0].start
    quoted = next((i for i, passage in enumerate(document.passages) if passage.end > start), None)
    if quoted is None:
        return []
    if assessment.evidence[0].unticked:
        message = f"The box is not ticked in {cite(document, quoted)}. Check that it was agreed."
        return [Doubt("unticked", "absent", message)]
    if assessment.reading == "contradicted":
        return list(_conflicting(document, precedent, quoted, "stated"))
    return [
        *_reversed(document, precedent, quoted),
        *_overridden(document, precedent, quoted),
        *_conflicting(document, precedent, quoted, "contradicted"),
    ]


def _reversed(document: Document, precedent: FittedPrecedent, quoted: int) -> Iterator[Doubt]:
    """Doubt a quote that denies what precedent affirms, or the other way round."""
    features = features_of(document)
    for predicate in predicates(features.words[quoted], features.lead_in_words(quoted)):
        odds = sum(precedent.denial.get(cue, 0) for cue in predicate.cues)
        if (-odds if predicate.denied else odds) > _SURPRISING_LOG_ODDS:
            verb = spellings(text_of(document, quoted)).get(predicate.verb)
            here, usually = ("a", "none") if predicate.denied else ("no", "one")
            yield Doubt(
                "negation",
                "contradicted",
                f"There is {here} negation{f' before “{verb}”' if verb else ''} in "
                f"{cite(document, quoted)}, where clauses that state this usually have {usually}. "
                "Check that it does not say the opposite.",
            )
            return


def _overridden(document: Document, precedent: FittedPrecedent, quoted: int) -> Iterator[Doubt]:
    """Doubt a quote that is followed by an exception on the same subject."""
    words = features_of(document).words
    subject = set(precedent.key_words(words[quoted])[:3])
    for index in range(quoted + 1, min(quoted + 3, len(words))):
        if _OVERRIDE.search(text_of(document, index)[:100]) and subject.intersection(words[index]):
            yield Doubt(
                "exception",
                "contradicted",
                f"An exception follows the quote, in {cite(document, index)}. "
                "Check how much it takes away.",
            )
            return


def _conflicting(
    document: Document, precedent: FittedPrecedent, quoted: int, other: Reading
) -> Iterator[Doubt]:
    """Doubt a quote if a later passage, taken alone, points the other way."""
    scores = precedent.passage_scores(features_of(document))
    theirs, ours = scores[[STATES, CONTRADICTS] if other == "stated" else [CONTRADICTS, STATES]]
    rivals = np.where(theirs > ours, theirs, -np.inf)
    # An earlier passage is usually the general rule, to which the quote is the exception.
    rivals[: quoted + 1] = -np.inf
    if rivals.max() > _RIVAL_SCORE:
        yield Doubt(
            "conflict",
            other,
            f"A later passage seems to {'state' if other == 'stated' else 'contradict'} this: "
            f"{cite(document, int(rivals.argmax()))}. Check which prevails.",
        )
