"""How both reviewers point a person to passages, and hand a reading over to a person."""

from collections.abc import Iterable

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Evidence

NO_TEXT = "The document has no text to read."
PARTLY_UNREAD = (
    "Not found in the text that could be read, but some pages have no text. "
    "Run OCR on the file first, or read those pages yourself."
)
_OPENING_CHARACTERS = 70


def unknown(rationale: str, evidence: tuple[Evidence, ...] = (), **more: float) -> Assessment:
    return Assessment(
        reading="unknown", confidence=0, rationale=rationale, evidence=evidence, **more
    )


def quotes(document: Document, indexes: Iterable[int]) -> tuple[Evidence, ...]:
    return tuple(document.quote(document.passages[index]) for index in dict.fromkeys(indexes))


def passages_under(document: Document, quote: Evidence) -> list[int]:
    passages = enumerate(document.passages)
    return [i for i, each in passages if each.start < quote.end and quote.start < each.end]


def text_of(document: Document, index: int) -> str:
    """Return a passage's words on one line."""
    return " ".join(document.quote(document.passages[index]).quote.split())


def place(document: Document, index: int) -> str:
    passage = document.passages[index]
    if passage.clause:
        return f"clause {passage.clause}"
    return f"a passage on page {passage.page}" if passage.page else "a passage"


def cite(document: Document, index: int) -> str:
    """Return the place and opening words of a passage, which may not be among the quotes."""
    text = text_of(document, index)
    if len(text) > _OPENING_CHARACTERS:
        text = text[:_OPENING_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return f"{place(document, index)} (“{text}”)"
