"""What the entailment model is shown. It is fitted on these texts: refit it after a change."""

from collections.abc import Iterable, Sequence

from paraph.reviews.documents.types import Document
from paraph.reviews.reviewers.base import text_of
from paraph.reviews.reviewers.features import Floats
from paraph.reviews.reviewers.precedent import best_first

LeadIns = Sequence[int | None]

_CHARACTERS = 850
"""Further passages join the first while the premise stays within this."""
_LEAD_IN_CHARACTERS = 220
_PASSAGES = 3
_WORTH_READING = -0.55


def likeliest(relevance: Floats) -> list[int]:
    """Return the best passage, and the next ones if they may bear on the requirement too."""
    best, *others = best_first(relevance)[:_PASSAGES].tolist()
    return [best, *(index for index in others if relevance[index] > _WORTH_READING)]


def fitting(document: Document, lead_ins: LeadIns, indexes: Iterable[int]) -> list[int]:
    """Keep the first of the passages, and each later one that there is room for."""
    kept: list[int] = []
    for index in indexes:
        if not kept or len(premise(document, lead_ins, [*kept, index])) <= _CHARACTERS:
            kept.append(index)
    return kept


def premise(document: Document, lead_ins: LeadIns, indexes: Sequence[int]) -> str:
    """Join passages in the document's order, each list item after the words that open its list."""
    openings = {lead_ins[index] for index in indexes} - {*indexes}
    texts = {index: _ending(text_of(document, index)) for index in openings if index is not None}
    texts |= {index: text_of(document, index) for index in indexes}
    return " ".join(plain_case(texts[index]) for index in sorted(texts))


def plain_case(text: str) -> str:
    """Lower a passage that is written in capitals, which the tokenizer would cut into letters."""
    return text.capitalize() if 2 * sum(map(str.isupper, text)) > len(text) else text


def _ending(text: str) -> str:
    if len(text) <= _LEAD_IN_CHARACTERS:
        return text
    # The subject is at the start, and the verb that governs the list is at the end.
    half = _LEAD_IN_CHARACTERS // 2
    return f"{text[:half].rsplit(' ', 1)[0]} ... {text[-half:].split(' ', 1)[-1]}"
