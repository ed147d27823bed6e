"""The child process: a file's bytes on standard input, a document's fields as JSON on output.

PDFium and libxml2 are native code, and PDFium is not thread-safe. Here a crash, a hang or a
runaway allocation costs one document.
"""

import sys
from bisect import bisect_right
from itertools import accumulate
from typing import Any

from paraph.reviews.documents import child, limits
from paraph.reviews.documents.clauses import cite
from paraph.reviews.documents.extraction import (
    PAGE_BREAK,
    PAGED,
    PARAGRAPH_BREAK,
    Aside,
    Extraction,
    Unreadable,
)
from paraph.reviews.documents.formats import extract
from paraph.reviews.documents.forms.unchosen import unchosen_in
from paraph.reviews.documents.locating import locate
from paraph.reviews.documents.parcels.detection import is_parcel
from paraph.reviews.documents.passages import Span, split
from paraph.reviews.documents.signs import settle_signs
from paraph.reviews.documents.typed_changes import settle_typed_marks


def parse_or_unpack(data: bytes, suffix: str) -> dict[str, Any]:
    """An e-mail or a zip file gives its `entries`, which the parent then has read one by one."""
    if is_parcel(data, suffix):
        from paraph.reviews.documents.parcels.unpacking import listing

        return listing(data)
    return parse(data, suffix)


def parse(data: bytes, suffix: str) -> dict[str, Any]:
    """Every field of a Document but its name and hash. Raises Unreadable."""
    return fields_of(*extract(data, suffix))


def fields_of(format_: str, extraction: Extraction) -> dict[str, Any]:
    settle_typed_marks(extraction)
    settle_signs(extraction)
    paragraphs = [paragraph for paragraph in extraction.paragraphs if paragraph]
    pages = PARAGRAPH_BREAK.join(paragraphs).split(PAGE_BREAK)
    text = "".join(pages)
    if len(text) > limits.CHARACTERS:
        raise Unreadable(limits.TOO_LONG)
    if not any(map(str.isalpha, text)):
        unread = [each for each in extraction.warnings if "nothing counts as absent" in each]
        advice = unread[0] if unread else "Check that it is the right file."
        raise Unreadable(f"has no readable text. {advice}")
    page_ends = list(accumulate(map(len, pages)))
    spans = split(text)
    in_clauses = _outside_asides(spans, paragraphs)
    clauses = dict(zip(in_clauses, cite(text, in_clauses), strict=True))
    return {
        "format": format_,
        "text": text,
        "passages": [
            {
                "start": start,
                "end": end,
                "page": bisect_right(page_ends, start) + 1 if format_ in PAGED else None,
                "clause": clauses.get((start, end)),
            }
            for start, end in spans
        ],
        "warnings": extraction.warnings,
        "unread_pages": extraction.unread_pages,
        "unread_objects": extraction.unread_objects,
        "pages": extraction.pages,
        "unchosen": [each._asdict() for each in unchosen_in(text)],
        **locate(extraction, text, page_ends),
    }


def _outside_asides(spans: list[Span], paragraphs: list[str]) -> list[Span]:
    lengths = (len(p) - p.count(PAGE_BREAK) + len(PARAGRAPH_BREAK) for p in paragraphs)
    ends = list(accumulate(lengths))
    return [s for s in spans if not isinstance(paragraphs[bisect_right(ends, s[0])], Aside)]


if __name__ == "__main__":
    child.serve(lambda data: parse_or_unpack(data, sys.argv[1]))
