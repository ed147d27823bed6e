"""Finding one's way in a document: its sentences, list lead-ins, clauses and headings."""

import re
import weakref
from bisect import bisect_right
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from paraph.reviews.documents.passages import MARKER, SENTENCE_END, is_heading
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence

T = TypeVar("T")

LONGEST_EXCERPT = 1500
"""The most characters of a definition or clause that are shown beside a quote."""
_LONGEST_LIST = 40
_DEEPEST_LIST = 3

_PLAIN = (
    "the and any all for its his her their this that these those such with without under from into "
    "shall will may must can not nor are was were been has have had does each either neither both "
    "other party parties agreement hereby herein hereof hereunder thereof which who whom than then "
    "also upon within you your our clause clauses section sections article paragraph"
)
_PLAIN_WORDS = frozenset(_PLAIN.split())
_NUMBERING = re.compile(
    r"(?:(?i:section|article|clause) (?:[\d.]+|[IVX]+)[.:]?(?: (?![a-z(])|$))?"
    r"(?:\(\w{1,4}\) ?|\d[\d.]{0,11}\)? "
    r"|\d[\d.]{0,11}\.|[A-Za-z][.)] |[ivxIVX]{2,5}[.)] |[•*#§–—-]{1,4} ?){0,3}"
)


def per_document(read: Callable[[Document], T]) -> Callable[[Document], T]:
    """Keep a result for as long as its document lives, so that no cache outlasts an erasure."""
    results: dict[int, T] = {}

    @wraps(read)
    def cached(document: Document) -> T:
        key = id(document)
        if key not in results:
            results[key] = read(document)
            weakref.finalize(document, results.pop, key, None)
        return results[key]

    return cached


def flat(text: str) -> str:
    return " ".join(text.split())


def stems(text: str) -> frozenset[str]:
    """Return the openings of the words that carry a text's subject, to compare it with another."""
    words = re.findall(r"[^\W\d_]{3,}", text.casefold())
    return frozenset(word.removesuffix("s")[:5] for word in words if word not in _PLAIN_WORDS)


def unnumbered(text: str) -> str:
    """Return a flat text without the clause numbers or bullet that open it."""
    numbering = _NUMBERING.match(text)
    return text[numbering.end() :] if numbering else text


@per_document
def texts_of(document: Document) -> tuple[str, ...]:
    """Return each passage's text, on one line."""
    return tuple(flat(document.text[each.start : each.end]) for each in document.passages)


def passage_at(document: Document, offset: int) -> int:
    """Return the index of the passage that holds an offset, or else of the one before it."""
    return max(bisect_right(document.passages, offset, key=lambda each: each.start) - 1, 0)


def passages_in(document: Document, quote: Evidence) -> range:
    if not document.passages:
        return range(0)
    return range(passage_at(document, quote.start), passage_at(document, quote.end - 1) + 1)


def overlap(one: Evidence, other: Evidence) -> bool:
    return one.start < other.end and other.start < one.end


def excerpt(document: Document, first: int, last: int) -> Evidence:
    """Quote a run of passages, or as many of them as are fit to show."""
    opening = document.passages[first]
    last = max(first, min(last, passage_at(document, opening.start + LONGEST_EXCERPT)))
    return document.quote(opening.model_copy(update={"end": document.passages[last].end}))


def sentence_end(document: Document, index: int) -> int:
    """Return the last passage of the sentence, which runs on through any list that it opens."""
    texts, last = texts_of(document), index
    while last + 1 < min(len(texts), index + _LONGEST_LIST):
        following = texts[last + 1]
        item = MARKER.match(following)
        listed = item and (item["bracketed"] or item["bullet"]) and texts[index].endswith(":")
        runs_on = item or following[0].islower() or texts[last].endswith((":", ",", ";"))
        if not listed and (SENTENCE_END.search(texts[last][-5:]) or not runs_on):
            break
        last += 1
    return last


def sentence_at(document: Document, index: int) -> Evidence:
    return excerpt(document, index, sentence_end(document, index))


def lead_ins(document: Document, index: int) -> list[int]:
    """Return the passages that a list item continues, such as "The Vendor shall:", in order."""
    texts, clause = texts_of(document), document.passages[index].clause or ""
    found: list[int] = []
    if not _continues(texts[index]):
        return found
    for at in range(index - 1, max(index - _LONGEST_LIST, -1), -1):
        text, other = texts[at], document.passages[at].clause or ""
        above = not (clause and other) or within(clause, other)
        unfinished = not (SENTENCE_END.search(text[-5:]) or is_heading(text))
        sibling = _continues(text) and not other
        if above and (text.endswith(":") or (unfinished and not sibling)):
            found.insert(0, at)
        if not _continues(text) and (above or "(" not in other):
            break
    return found[-_DEEPEST_LIST:]


def _continues(text: str) -> bool:
    marker = MARKER.match(text)
    if marker and marker[0][0].isdigit():
        return unnumbered(text)[:1].islower()
    return bool(marker) or text[0].islower()


def with_lead_ins(document: Document, index: int) -> str:
    """Return a passage as it reads after its lead-ins, without their numbers."""
    texts = texts_of(document)
    return " ".join(unnumbered(texts[at]) for at in (*lead_ins(document, index), index))


def within(clause: str, outer: str) -> bool:
    """Whether a clause is `outer` or a part of it, as 4.2(a) is of 4, and 42 is not."""
    number, _, schedule = clause.partition(" of ")
    outer_number, _, outer_schedule = outer.partition(" of ")
    outer_number = outer_number.removesuffix(".0")
    if schedule != outer_schedule:
        return False
    return number == outer_number or number.startswith((f"{outer_number}.", f"{outer_number}("))


def title_of(text: str) -> str | None:
    """Return the words of a passage that is only a heading, such as "4. Limits on liability."."""
    words = unnumbered(text).strip(" .:*_–—-")
    if not words or len(words) > 80 or not words[0].isupper():
        return None
    if re.search(r"(?i)\b(?:shall|will|may|must|is|are|means|agrees?|has|have|do|does)\b", words):
        return None
    return words if is_heading(words) or len(words.split()) <= 5 else None
