"""How rationales and objections point a person to a passage."""

from paraph.reviews.documents.types import Document

_OPENING_CHARACTERS = 70


def place(document: Document, index: int) -> str:
    passage = document.passages[index]
    if passage.clause:
        return f"clause {passage.clause}"
    return f"a passage on page {passage.page}" if passage.page else "a passage"


def cite(document: Document, index: int) -> str:
    """The place and the opening words, for a passage that may not be among the quotes."""
    text = " ".join(document.quote(document.passages[index]).quote.split())
    if len(text) > _OPENING_CHARACTERS:
        text = text[:_OPENING_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return f"{place(document, index)} (“{text}”)"
