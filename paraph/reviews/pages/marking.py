"""A document's text as HTML, with its evidence marked.

Each line is an element that gives its offset and holds exactly the text's code points, so the
page's script can turn a selection back into offsets.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from markupsafe import Markup

from paraph.reviews.documents.types import Document
from paraph.state.direction import CONTROLS

_LINE = re.compile(r"[^\n]*\S[^\n]*")
# An HTML parser would drop these or merge them with their neighbours, and a page would spell
# out a control of direction. Either would shift the offsets.
_UNSTABLE = re.compile(f"[\x00\r\ud800-\udfff{CONTROLS}]")
_HEADING = re.compile(r"(?:[\dIVX]+[.)\d]*\s+)?[^\W\d_a-z][^.;:,_]{2,70}")


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    key: str
    """The page's script finds the mark by this key, which holds no space."""
    outcome: str


def marked(document: Document, marks: Sequence[Mark]) -> Markup:
    """Where marks overlap, the first gives the look."""
    text = _UNSTABLE.sub("\ufffd", document.text)
    cuts = sorted({offset for mark in marks for offset in (mark.start, mark.end)})
    pages = _page_starts(document)
    parts, turn = [], next(pages, None)
    for line in _LINE.finditer(text):
        start, end = line.span()
        page = None
        while turn and turn[0] < end:
            page, turn = turn[1], next(pages, None)
        attributes = f' data-page="{page}"' if page else ""
        if _is_heading(text, line):
            attributes += ' class="heading"'
        parts.append(f'<p data-start="{start}"{attributes}>')
        here = [mark for mark in marks if mark.start < end and start < mark.end]
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        parts += (_piece(text, a, b, here) for a, b in pairwise([start, *inner, end]))
        parts.append("</p>")
    return Markup("".join(parts))


def _piece(text: str, start: int, end: int, marks: Sequence[Mark]) -> str:
    words = escape(text[start:end], quote=False)
    if not (over := [mark for mark in marks if mark.start <= start < mark.end]):
        return words
    keys = escape(" ".join(mark.key for mark in over))
    return f'<mark class="{escape(over[0].outcome)}" data-keys="{keys}">{words}</mark>'


def _is_heading(text: str, line: re.Match[str]) -> bool:
    """Guess, only for the typeface: a short line by itself, with no punctuation."""
    alone = text[line.end() : line.end() + 2] == "\n\n"
    return alone and _HEADING.fullmatch(line[0]) is not None and len(line[0].split()) <= 8


def _page_starts(document: Document) -> Iterator[tuple[int, int]]:
    last = None
    for passage in document.passages:
        if passage.page and passage.page != last:
            last = passage.page
            yield passage.start, passage.page
