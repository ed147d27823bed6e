"""Defined terms: where each is defined, and which of them a quote uses."""

import re
from collections.abc import Iterator, Mapping

from paraph.reviews.contract.names import QUOTED, is_role, labels_in
from paraph.reviews.contract.outline import (
    excerpt,
    overlap,
    per_document,
    sentence_end,
    texts_of,
    title_of,
    unnumbered,
    within,
)
from paraph.reviews.contract.parties import parties_of
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence, Reference

_MEANS = (
    r"(?i:(?:shall |will )?(?:means?|refers? to|(?:has|have) the (?:same |following )?meanings?)"
    r"|(?:is|are|shall be) defined as)\b"
)
_QUOTED_MEANS = re.compile(
    rf"{QUOTED}(?=(?:,? (?:or|and) [“\"][^“”\"]{{1,60}}[”\"])?"
    rf"(?:,? (?:as|when|for|in|with|of) [^.;“\"]{{1,60}}?)?[ ,:|*–—-]{{0,4}}{_MEANS})"
)
_QUOTED_FIRST = re.compile(
    rf"(?:The term |An? |The )?{QUOTED} ?(?:[:|–—-]|(?:shall )?(?:is|are|be|includes?|consists?)\b)"
)
_UNQUOTED = re.compile(
    rf"(?:The term |An? |The )?([A-Z][\w-]*(?: (?:of |and )?[A-Z][\w-]*){{0,5}})"
    rf"[ :|*–—-]{{1,4}}{_MEANS}"
)
_GLOSSARY_ENTRY = re.compile(r"([A-Z][\w-]*(?: [A-Z][\w-]*){0,4}) ?[:|] \S")
_POINTS_ELSEWHERE = re.compile(r"(?i)(?:has|have) the (?:same )?meanings? (?!of\b)")
_WORD = re.compile(r"[^\W_]+")
_LONGEST_TERM = 7
_SHORT_DEFINITION = 160
_MOST_USED = 40
_OBVIOUS = frozenset({"agreement", "contract", "party", "person", "nda"})


@per_document
def definitions_in(document: Document) -> Mapping[str, Evidence]:
    """Return each defined term with the sentence that defines it.

    "X means" is preferred to a name given in brackets, and that to "X has the meaning in".
    """
    best: dict[str, tuple[int, str, int]] = {}
    for rank, term, index in _definitions(document):
        key = " ".join(_key(term))
        if key and (key not in best or rank < best[key][0]):
            best[key] = rank, term, index
    return {
        term: excerpt(document, index, sentence_end(document, index))
        for _, term, index in best.values()
    }


def passages_defining(document: Document, term: str) -> list[range]:
    """Return every definition of a term, each with what follows it in its clause or paragraph."""
    return _all_definitions(document).get(_key(term), [])


@per_document
def _all_definitions(document: Document) -> Mapping[tuple[str, ...], list[range]]:
    defined, passages = list(_definitions(document)), document.passages
    starts = {index for rank, _, index in defined if rank != 1}
    found: dict[tuple[str, ...], list[range]] = {}
    for _, term, index in defined:
        end, clause = sentence_end(document, index) + 1, passages[index].clause
        while end < len(passages) and end not in starts:
            same_paragraph = (
                "\n\n" not in document.text[passages[end - 1].end : passages[end].start]
            )
            if not (within(passages[end].clause or "", clause) if clause else same_paragraph):
                break
            end += 1
        found.setdefault(_key(term), []).append(range(index, end))
    return found


def _definitions(document: Document) -> Iterator[tuple[int, str, int]]:
    glossary: str | None = None
    for index, whole in enumerate(texts_of(document)):
        text, clause = unnumbered(whole), (document.passages[index].clause or "").split("(")[0]
        if len(text) < 40 and "definitions" in (title_of(whole) or "").lower():
            glossary = clause
        in_glossary = glossary is not None and clause.split(".")[0] == glossary.split(".")[0]
        rank = 2 if _POINTS_ELSEWHERE.search(text) else 0
        found = [*_QUOTED_MEANS.finditer(text), _QUOTED_FIRST.match(text) or _UNQUOTED.match(text)]
        yield from ((rank, each[1].strip(" ,.:"), index) for each in found if each)
        if in_glossary and (entry := _GLOSSARY_ENTRY.match(text)):
            yield 1, entry[1], index
        for label in labels_in(text):
            if label.quoted or label.introduced:
                yield from ((1, term, index) for term in label.terms)


def _key(term: str) -> tuple[str, ...]:
    """Return a term's words, the same in any case and in the plural."""
    return tuple(_singular(word) for word in _WORD.findall(term))


def _singular(word: str) -> str:
    word = word.casefold()
    return f"{word[:-3]}y" if word.endswith("ies") else word.removesuffix("s") or word


@per_document
def _terms(document: Document) -> Mapping[tuple[str, ...], str]:
    return {_key(term): term for term in definitions_in(document)}


def terms_in(document: Document, text: str) -> list[str]:
    """Return the document's defined terms that a text uses, in order. The longest match wins."""
    terms, words = _terms(document), _WORD.findall(text)
    keys = [_singular(word) for word in words]
    found, at = [], 0
    while at < len(words):
        lengths = range(min(_LONGEST_TERM, len(words) - at), 0, -1)
        length = next((n for n in lengths if tuple(keys[at : at + n]) in terms), 0)
        term = terms.get(tuple(keys[at : at + length]))
        # "services" is an ordinary word where the contract defines "Services".
        if term and (not words[at][0].islower() or term[0].islower()):
            found.append(term)
            at += length - 1
        at += 1
    return list(dict.fromkeys(found))


def terms_used(document: Document, quote: Evidence) -> tuple[Reference, ...]:
    """Return the definitions that a quote depends on, less the parties' names and the like.

    A short definition is followed on to the terms that it rests on, which come last.
    """
    definitions, used = definitions_in(document), list[str]()
    waiting = terms_in(document, quote.quote)
    while waiting and len(used) < _MOST_USED:
        term = waiting.pop(0)
        if term in used or not matters(document, term) or overlap(definitions[term], quote):
            continue
        used.append(term)
        text = definitions[term].quote
        if len(text) <= _SHORT_DEFINITION and re.search(_MEANS, text):
            waiting += terms_in(document, text)
    return tuple(Reference(kind="definition", name=n, evidence=definitions[n]) for n in used)


def matters(document: Document, term: str) -> bool:
    """Whether a reader could need a term's definition, as nobody needs that of "Agreement"."""
    names = {_key(name) for party in parties_of(document) for name in party.names}
    return not (_key(term) in names or " ".join(_key(term)) in _OBVIOUS or is_role(term))
