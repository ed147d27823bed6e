"""Finding the words or the clause that a person gives as the source of a value."""

from collections.abc import Iterator, Sequence

from paraph.errors import InvalidInput
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.state.text import one_line

LONGEST_QUOTE = 20_000
# Copying from a viewer changes these. Each has one character for another, so offsets stay true.
_PLAIN = str.maketrans("‘’‚“”„‐‑–—", "'''\"\"\"----")


def quotes_for(
    documents: Sequence[Document], words: str, clause: str, name: str
) -> tuple[Evidence, ...]:
    """Return exact slices of the one document that has the words, the clause, or both.

    `name` picks a document. Spacing and the style of quotation marks and dashes may differ.
    """
    names = ", ".join(each.name for each in documents)
    among = [each for each in documents if name in ("", each.name)]
    if not among:
        raise InvalidInput(f"there is no document {one_line(name, 80)!r}. Name one of {names}")
    found = {each.name: quotes for each in among if (quotes := _in(each, words, clause))}
    if len(found) > 1:
        raise InvalidInput(f"that is in {' and in '.join(found)}. Name the document")
    where = among[0].name if len(among) == 1 else "any of the documents"
    if not found and words:
        where = f"clause {one_line(clause, 40)} of {where}" if clause else where
        raise InvalidInput(
            f"the words {one_line(words, 60)!r} are not in {where}. Copy them from the review's "
            "text, or mark the value as your own entry"
        )
    if not found:
        raise InvalidInput(
            f"there is no clause {one_line(clause, 40)!r} in {where}. Paste the words instead"
        )
    ((name, quotes),) = found.items()
    if sum(len(each.quote) for each in quotes) > LONGEST_QUOTE:
        raise InvalidInput("that is too long to quote. Paste the sentence that gives the value")
    label = name if len(documents) > 1 else None
    return tuple(each.model_copy(update={"document": label}) for each in quotes)


def _in(document: Document, words: str, clause: str) -> list[Evidence]:
    spans = list(_spans_of(document, clause)) if clause else [(0, len(document.text))]
    if not words:
        return [document.excerpt(*span) for span in spans]
    wanted = "".join(words.split()).translate(_PLAIN)
    for start, end in spans:
        text = document.text[start:end]
        if (at := "".join(text.split()).translate(_PLAIN).find(wanted)) >= 0:
            places = [place for place, char in enumerate(text, start) if not char.isspace()]
            return [document.excerpt(places[at], places[at + len(wanted) - 1] + 1)]
    return []


def _spans_of(document: Document, clause: str) -> Iterator[tuple[int, int]]:
    """Yield each run of passages in the clause or its subclauses. A schedule may reuse a number."""
    clause, span = clause.removesuffix("."), None
    for passage in document.passages:
        own = passage.clause or ""
        if own == clause or own.startswith((f"{clause}.", f"{clause}(")):
            span = (span[0] if span else passage.start), passage.end
        elif span:
            yield span
            span = None
    if span:
        yield span
