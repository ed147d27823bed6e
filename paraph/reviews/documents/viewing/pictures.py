"""Ask the capped child process for a picture of a page, since it opens a stranger's file."""

import base64
import json
import math
import threading
from collections import Counter
from collections.abc import Iterator

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.documents import capped
from paraph.reviews.documents.extraction import PAGED, Point
from paraph.reviews.documents.launching import command
from paraph.reviews.documents.types import Document, Recognised, Stretch

_DRAWING = command("paraph.reviews.documents.viewing.drawing")
_AT_ONCE = threading.BoundedSemaphore(4)
"""Each picture takes a process, so an officer who pages quickly must not start dozens."""
_CONTEXT = 20_000


def page_picture(
    document: Document, original: bytes, page: int, span: tuple[int, int] | None = None
) -> bytes:
    """Return a page as a JPEG, with as much of a span of the text highlighted as is on it."""
    if document.format not in PAGED:
        raise NotFound(f"{document.name} has no fixed pages to show. Download the original.")
    if not 1 <= page <= document.last_page:
        raise NotFound(f"{document.name} has no page {page}. Choose 1 to {document.last_page}.")
    if span and not 0 <= span[0] < span[1] <= len(document.text):
        raise InvalidInput(f"{document.name} has no text from {span[0]} to {span[1]}.")
    quote = Stretch(start=span[0], end=span[1]) if span else Stretch(start=0, end=0)
    lines = [each for each in document.recognised if each.page == page and each.corners]
    start, end = _text_on(document, page)
    start, end = max(start, quote.start - _CONTEXT), min(end, quote.start + _CONTEXT)
    outlines = list(_outlines(lines, quote))
    recognised = sum(
        min(e.end, quote.end) - max(e.start, quote.start) for e in lines if e.overlaps(quote)
    )
    # A quote that OCR did not read has no outlines, so the child finds it in the page's own text.
    is_typed = recognised < (quote.end - quote.start) / 2
    request = {
        "page": page,
        "is_pdf": document.format == "pdf",
        "text": document.text[start:end] if is_typed else "",
        "span": (quote.start - start, quote.end - start),
        "outlines": outlines,
        "turn": _turn(lines),
    }
    with _AT_ONCE:
        drawn = capped.run(_DRAWING, json.dumps(request).encode() + b"\n" + original, document.name)
    return base64.b64decode(drawn["jpeg"])


def _text_on(document: Document, page: int) -> tuple[int, int]:
    """Return the span of a page's passages, and of the one before, which may run on to it."""
    earlier = [each for each in document.passages if (each.page or 0) < page]
    here = [*earlier[-1:], *(each for each in document.passages if each.page == page)]
    return (here[0].start, here[-1].end) if here else (0, 0)


def _outlines(lines: list[Recognised], quote: Stretch) -> Iterator[list[Point]]:
    """Cut each line to the quote's share of it, as if its letters were of one width."""
    for line in lines:
        if line.overlaps(quote):
            first, last = (
                min(max((offset - line.start) / (line.end - line.start), 0), 1)
                for offset in (quote.start - 1, quote.end + 1)
            )
            a, b, c, d = line.corners
            yield [_along(a, b, first), _along(a, b, last), _along(d, c, last), _along(d, c, first)]


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _turn(lines: list[Recognised]) -> int:
    """Return the degrees, anticlockwise, that turn most recognised lines upright."""
    tops = (line.corners[:2] for line in lines)
    angles = (math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])) for a, b in tops)
    turns = Counter(round(angle / 90) % 4 * 90 for angle in angles)
    return turns.most_common(1)[0][0] if turns else 0
