"""Two checks of the first release's critic. On real contracts they did no better than chance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paraph.reviews.documents.types import Document
from paraph.reviews.reviewers.base import cite, text_of
from paraph.reviews.reviewers.builtin import BuiltinReviewer
from paraph.reviews.reviewers.features import features_of, hashed
from paraph.reviews.reviewers.precedent import FittedPrecedent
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


class FirstBuiltinReviewer(BuiltinReviewer):
    def objections_to_stated(
        self, document: Document, precedent: FittedPrecedent, quoted: int
    ) -> Iterator[str]:
        yield from _reversed(document, precedent, quoted)
        yield from _overridden(document, precedent, quoted)
        yield from super().objections_to_stated(document, precedent, quoted)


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


def _reversed(document: Document, precedent: FittedPrecedent, quoted: int) -> Iterator[str]:
    """Doubt a quote that denies what precedent affirms, or the other way round."""
    features = features_of(document)
    for predicate in predicates(features.words[quoted], features.lead_in_words(quoted)):
        odds = sum(precedent.denial.get(cue, 0) for cue in predicate.cues)
        if (-odds if predicate.denied else odds) > _SURPRISING_LOG_ODDS:
            verb = spellings(text_of(document, quoted)).get(predicate.verb)
            here, usually = ("a", "none") if predicate.denied else ("no", "one")
            yield (
                f"There is {here} negation{f' before “{verb}”' if verb else ''} in "
                f"{cite(document, quoted)}, where clauses that state this usually have {usually}. "
                "Check that it does not say the opposite."
            )
            return


def _overridden(document: Document, precedent: FittedPrecedent, quoted: int) -> Iterator[str]:
    """Doubt a quote that is followed by an exception on the same subject."""
    words = features_of(document).words
    subject = set(precedent.key_words(words[quoted])[:3])
    for index in range(quoted + 1, min(quoted + 3, len(words))):
        if _OVERRIDE.search(text_of(document, index)[:100]) and subject.intersection(words[index]):
            yield (
                f"An exception follows the quote, in {cite(document, index)}. "
                "Check how much it takes away."
            )
            return
