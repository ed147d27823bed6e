"""How the built-in reviewer chooses a reading from its chances, and what it says of it."""

from collections.abc import Mapping

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Reading
from paraph.reviews.reviewers.base import place
from paraph.reviews.reviewers.features import Features
from paraph.reviews.reviewers.precedent import READINGS, STATES, FittedPrecedent
from paraph.reviews.reviewers.stemming import spellings

_MAX_CONFIDENCE = 0.99
WORTH_MENTION = 0.2


def ranked(chances: Mapping[Reading, float], contradiction_weight: float) -> list[Reading]:
    """A missed contradiction costs more than a false alarm, so close calls go that way."""
    weighed = {**chances, "contradicted": chances["contradicted"] * contradiction_weight}
    return sorted(READINGS, key=lambda reading: -weighed[reading])


def confidence_of(chance: float) -> float:
    return min(round(chance, 3), _MAX_CONFIDENCE)


def hedge(chances: Mapping[Reading, float], reading: Reading, rival: Reading) -> str:
    if chances[rival] > chances[reading]:
        return f" Flagged out of caution: it is more likely {rival} ({chances[rival]:.0%})."
    if chances[rival] >= WORTH_MENTION:
        return f" It could also be {rival} ({chances[rival]:.0%})."
    return ""


def subject(document: Document, passage: int) -> str:
    """Name a passage at the start of a sentence."""
    where = place(document, passage)
    return f"{where[0].upper()}{where[1:]}"


def likeness_to_precedent(
    document: Document, features: Features, precedent: FittedPrecedent, passage: int, side: int
) -> str:
    verb, count = (
        ("state", precedent.counts[0]) if side == STATES else ("contradict", precedent.counts[1])
    )
    spelt = spellings(document.quote(document.passages[passage]).quote)
    words = [f"“{spelt[w]}”" for w in precedent.key_words(features.words[passage]) if w in spelt]
    return (
        f"{subject(document, passage)} is worded like the clauses that {verb} this in {count} of "
        f"{sum(precedent.counts)} labelled documents"
        + (f" (key words: {', '.join(words[:3])})." if words else ".")
    )
