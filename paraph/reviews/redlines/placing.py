"""Where in a document a change goes: the sentence that it replaces, or the clause it follows."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from paraph.errors import InvalidInput
from paraph.reviews.contract.outline import (
    flat,
    passage_at,
    per_document,
    sentence_end,
    texts_of,
    title_of,
    unnumbered,
    within,
)
from paraph.reviews.documents.passages import MARKER, SENTENCE_END, is_heading
from paraph.reviews.documents.types import Document
from paraph.state.text import one_line

Span = tuple[int, int]

_SIGNATURES = re.compile(
    r"\W{0,3}(?:in witness|as witness|signed\b|executed (?:as|by|on)|signatures?\b|signature pages?"
    r"|(?:agreed|accepted)(?: to)? (?:and|by)|by signing|by:|sincerely"
    r"|(?:very truly )?yours|(?:the )?remainder of (?:this |the )?page|for and on behalf of"
    r"|the parties (?:hereto )?have (?:duly )?(?:executed|signed|caused)"
    r"|this (?:agreement|deed) has been (?:duly )?(?:entered into|executed|signed) (?:as|on))",
    re.IGNORECASE,
)
_ANNEX = re.compile(r"(?i:schedule|annex|annexure|appendix|exhibit|attachment)\b")
_RUN_IN_HEADING = re.compile(r"([^.:–—]{3,60})(?::|\s[–—-]|[–—])\s*(?=[A-Z“\"])")
_TICK = re.compile(r"(?:\[ ?[xX]? ?\]|\( ?[xX]? \)|[☐☑☒]) ?")
_DEFINITIONS = re.compile(r"(?i)(?:\w+ )?(?:definitions|defined terms|glossary)\b")
_NOTICES = re.compile(r"(?i)\bnotices?\b")
_ADDRESS = re.compile(r"(?i)\b(?:if to|cop(?:y|ies) to|attn|attention|fax|facsimile|e-?mail)\b")
_CLAUSE_WORD = re.compile(r"(?i)^(?:clause|section|article|§)\s*")
_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")
_LONGEST_SENTENCE = 40
"""In passages."""


def sentence_around(document: Document, start: int, end: int) -> Span:
    """Widen a quote to whole sentences, less the clause's number and heading, or a row's label.

    An item of a list that has a paragraph to itself counts as a sentence. Its neighbours are other
    duties, which a change to this one must not strike out.
    """
    passages = document.passages
    first, last = passage_at(document, start), passage_at(document, end - 1)
    while first + 1 < len(passages) and _is_label(document, first):
        first += 1
    last = max(first, last)
    reach = range(first - _LONGEST_SENTENCE, last + _LONGEST_SENTENCE)
    while first and first - 1 in reach and _runs_on(document, first - 1):
        first -= 1
    if _leads_in(document, last):  # It says nothing without its list.
        last = sentence_end(document, last)
    while last + 1 < len(passages) and last in reach and _runs_on(document, last):
        last += 1
    return _after_label(document, first), passages[last].end


def _is_label(document: Document, index: int) -> bool:
    """Whether a passage is only a number or a heading. A short item of a list is neither."""
    text = texts_of(document)[index]
    words = unnumbered(text + " ").strip()
    if not words:
        return True
    following = texts_of(document)[index + 1 : index + 2]
    if text.endswith(";") or (following and unnumbered(following[0])[:1].islower()):
        return text.endswith(".") and bool(title_of(text)) and is_heading(words)
    return bool(title_of(text)) and is_heading(words)


def _leads_in(document: Document, index: int) -> bool:
    text, *following = texts_of(document)[index : index + 2]
    item = following and (MARKER.match(following[0]) or following[0][0].islower())
    return bool(item) and text.endswith((":", "–", "—"))


def _runs_on(document: Document, index: int) -> bool:
    """Whether a passage's sentence goes on into the next passage, in the same paragraph."""
    texts = texts_of(document)
    if SENTENCE_END.search(texts[index][-5:]) or _is_label(document, index):
        return False
    gap = document.text[document.passages[index].end : document.passages[index + 1].start]
    if "|" in gap or gap.count("\n") > 1:
        return False
    # One line break may be the margin's, unless an item or a table's row begins after it.
    following = texts[index + 1]
    return "\n" not in gap or not (MARKER.match(following) or following[0].isupper())


def _after_label(document: Document, index: int) -> int:
    passage, text = document.passages[index], texts_of(document)[index]
    words = text
    if MARKER.match(text) or (passage.clause and _opens_clause(document, index)):
        words = unnumbered(text)
    words = _after_row_label(words)
    if tick := _TICK.match(words):
        words = words[tick.end() :]
    if (heading := _RUN_IN_HEADING.match(words)) and title_of(heading[1]):
        words = words[heading.end() :]
    # The flat text differs from the document's only in its spaces.
    skipped = len(text.replace(" ", "")) - len(words.replace(" ", ""))
    marks = (at for at in range(passage.start, passage.end) if not document.text[at].isspace())
    return next((at for count, at in enumerate(marks) if count == skipped), passage.start)


def _after_row_label(row: str) -> str:
    """Return a table's row without the cells that number it and name it."""
    cells = row.removeprefix("| ").split(" | ")
    if len(cells) > 1 and not unnumbered(cells[0] + " "):
        del cells[0]
    if len(cells) > 1 and title_of(cells[0]):
        del cells[0]
    return " | ".join(cells)


def _opens_clause(document: Document, index: int) -> bool:
    return not index or document.passages[index - 1].clause != document.passages[index].clause


def span_of(document: Document, words: str, near: Span | None = None) -> Span:
    """Find words that a person gave, whatever their spaces and quotation marks.

    Of several places, only one that overlaps `near` is taken.
    """
    text, offsets = _searchable(document)
    wanted = flat(words).translate(_QUOTES)
    found = [(offsets[at], offsets[at + len(wanted) - 1] + 1) for at in _places(text, wanted)]
    if len(found) > 1 and near:
        found = [each for each in found if each[0] < near[1] and near[0] < each[1]] or found
    if len(found) == 1:
        return found[0]
    shown = one_line(words, 60)
    if found:
        raise InvalidInput(
            f"“{shown}” is in {document.name} more than once. Give more of the words around it."
        )
    raise InvalidInput(f"“{shown}” is not in {document.name}. Copy whole words from its text.")


@per_document
def _searchable(document: Document) -> tuple[str, list[int]]:
    """Return the text on one line, with the document's offset of each character."""
    words = list(re.finditer(r"\S+", document.text))
    offsets = [at for word in words for at in range(word.start(), word.end() + 1)]
    return " ".join(word[0] for word in words).translate(_QUOTES), offsets


def _places(text: str, wanted: str) -> Iterator[int]:
    at = text.find(wanted) if wanted else -1
    while at >= 0:
        end = at + len(wanted)
        edges = text[max(at - 1, 0) : at + 1] if at else "", text[end - 1 : end + 1]
        if not any(len(edge) == 2 and edge.isalnum() for edge in edges):
            yield at
        at = text.find(wanted, end)


def passage_named(document: Document, after: str) -> int:
    """Return the last passage of a clause, or the passage with these words."""
    clause = _CLAUSE_WORD.sub("", flat(after)).rstrip(".").casefold()
    passages = document.passages
    inside = [
        index
        for index, passage in enumerate(passages)
        if passage.clause and within(passage.clause.casefold(), clause)
    ]
    if not inside:
        if len(clause) < 12 and any(map(str.isdigit, clause)):
            raise InvalidInput(
                f"{document.name} has no clause {one_line(after, 60)}. Give another, or some "
                "words of the paragraph that the new one is to follow."
            )
        return passage_at(document, span_of(document, after)[1] - 1)
    runs = [range(first, last + 1) for first, last in _consecutive(inside)]
    # A table of contents has the number too, and no terms under it.
    ends = [found for run in runs if (found := _last_of_terms(document, run)) is not None]
    if len(ends) > 1:
        raise InvalidInput(
            f"{document.name} has more than one clause {one_line(after, 60)}. Give some words "
            "of the paragraph that the new one is to follow."
        )
    return ends[0] if ends else runs[-1][-1]


def _consecutive(indexes: list[int]) -> Iterator[tuple[int, int]]:
    first = indexes[0]
    for index, following in zip(indexes, [*indexes[1:], -1], strict=True):
        if following != index + 1:
            yield first, index
            first = following


@per_document
def last_term(document: Document) -> int:
    """Return the last passage of the terms, before closing definitions, signatures or annexes."""
    count = len(document.passages)
    cuts = [0, *(index for index in range(1, count) if _ends_terms(document, index)), count]
    parts = [range(first, last) for first, last in pairwise(cuts)]
    sizes = [sum(_is_term(document, index) for index in part) for part in parts]
    # A cover page is signed before the terms, and an annex can be longer than they are.
    body = next(part for part, size in zip(parts, sizes, strict=True) if size * 4 >= max(sizes))
    numbered = [index for index in body if document.passages[index].clause]
    if numbered and sum(_is_term(document, index) for index in numbered) * 2 >= max(sizes):
        body = range(body.start, numbered[-1] + 1)
    if (found := _last_of_terms(document, body)) is None:
        return body[-1]
    opening = _opening_of_clause(document, found)
    if _DEFINITIONS.match(unnumbered(texts_of(document)[opening])):
        return _last_of_terms(document, range(body.start, opening)) or found
    if (notices := _notices_before_addresses(document, found, body)) is not None:
        return _last_of_terms(document, range(body.start, notices)) or found
    return found


def _notices_before_addresses(document: Document, last: int, body: range) -> int | None:
    """Return where a closing clause on notices opens, if its addresses go on after `last`.

    Nothing tells the last line of an address from the first of a signature block.
    """
    texts, passages = texts_of(document), document.passages
    if not (clause := (passages[last].clause or "").partition("(")[0]):
        return None
    first = last
    while first > body.start and within(passages[first - 1].clause or "", clause):
        first -= 1
    after = takewhile(lambda at: not _ends_terms(document, at), range(last + 1, body.stop))
    has_addresses = any(_ADDRESS.search(texts[at]) for at in after)
    return first if has_addresses and _NOTICES.search(" ".join(texts[first : first + 2])) else None


def _opening_of_clause(document: Document, index: int) -> int:
    """Return the first passage of the outermost clause that holds this one."""
    outermost = _outermost(document.passages[index].clause or "")
    while outermost and index and within(document.passages[index - 1].clause or "", outermost):
        index -= 1
    return index


def _outermost(clause: str) -> str:
    return clause if " of " in clause else clause.partition(".")[0].partition("(")[0]


def _last_of_terms(document: Document, among: range) -> int | None:
    stop = next((index for index in among[1:] if _ends_terms(document, index)), among.stop)
    terms = (index for index in reversed(range(among.start, stop)) if _is_term(document, index))
    if (last := next(terms, None)) is None:
        return None
    end = sentence_end(document, last) if _leads_in(document, last) else last
    while end + 1 < stop and not _opens_paragraph(document, end + 1):
        end += 1
    return min(end, stop - 1)


def _is_term(document: Document, index: int) -> bool:
    text = texts_of(document)[index]
    if "|" in text or "___" in text or text.startswith(("[", "*")) or _SIGNATURES.match(text):
        return False
    ends = SENTENCE_END.search(text[-5:]) or text.endswith((":", ";"))
    return bool(ends) and len(text.split()) >= 6 and not is_heading(text)


def _ends_terms(document: Document, index: int) -> bool:
    text = texts_of(document)[index]
    if not _opens_paragraph(document, index):
        return False
    following = "".join(each.clause or "" for each in document.passages[index + 1 : index + 2])
    if re.fullmatch(r"\d+\.[2-9]", following):  # A line to sign at the foot of each page.
        return False
    if "©" in text:  # A publisher's notice follows the terms of a standard form.
        return not document.passages[index].page
    return bool(_SIGNATURES.match(text) or (_ANNEX.match(text) and is_heading(text[:80])))


def _opens_paragraph(document: Document, index: int) -> bool:
    passages = document.passages
    return not index or "\n" in document.text[passages[index - 1].end : passages[index].start]


def name_of(document: Document, index: int) -> str:
    """Return what a person would give as `after` to mean this passage."""
    passage = document.passages[index]
    clause = passage.clause or ""
    words = texts_of(document)[index]
    with_lead = flat(document.text[document.passages[max(index - 3, 0)].start : passage.end])
    for name in (_outermost(clause), clause.partition("(")[0], clause, words, with_lead):
        try:
            if name and passage_named(document, name) == index:
                return name
        except InvalidInput:
            continue
    return ""
