"""Whether each "shall" or "may" of a clause is affirmed or denied, and what it governs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paraph.reviews.reviewers.features import hashed
from paraph.reviews.reviewers.stemming import FILLER, NEGATIONS, concepts, stems

_MODALS = frozenset(stems("shall may can should does do"))
_BREAKS = _MODALS | {";", "is", "are"}
_DENYING_SUBJECTS = NEGATIONS - {"not", "refrain"}
_QUALIFIERS = frozenset({"only", "except", "without"})
_NUMERALS = frozenset({"ii", "iii", "iv", "vi", "vii", "viii", "ix"})
_SUBJECT_WORDS, _GOVERNED_WORDS = 25, 6


@dataclass(frozen=True)
class Predicate:
    denied: bool
    verb: str
    cues: frozenset[int]
    """The wording around it, hashed, less the negation: the same for a clause and its opposite."""


def predicates(words: Sequence[str], lead_in: Sequence[str] = ()) -> Iterator[Predicate]:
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
