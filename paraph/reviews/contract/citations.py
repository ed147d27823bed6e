"""References to other clauses: how they are written, and which passages they lead to."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from paraph.reviews.contract.outline import (
    excerpt,
    flat,
    overlap,
    per_document,
    texts_of,
    title_of,
    unnumbered,
)
from paraph.reviews.documents.clauses import spell
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence, Reference

_NUMBER = r"(?:\d{1,3}(?:\.\d{1,3}){0,4}[A-Z]?|[IVX]{1,6})(?![\w%])(?: ?\(\w{1,4}\)){0,3}"
_TITLE = r" ?[(\[][“\"]?[A-Z][^()\[\]]{3,80}[)\]]"
_NOUN = r"(?i:\b(?:sub-?)?(?:sections?|clauses?|articles?|paragraphs?|paras?\.?|sec\.|cl\.) |§§? ?)"
_JOIN = r"(?:,? (?i:and/or|and|or|to|through|&) |, | ?[–-] ?)"
_UNIT = r"(?! (?:\w+ )?(?:hour|day|week|month|year)s?\b)"
_CITATION = re.compile(
    rf"{_NOUN}{_NUMBER}(?:{_TITLE})?"
    rf"(?:{_JOIN}(?:{_NOUN})?(?:{_NUMBER}{_UNIT}|\([a-z]\))(?:{_TITLE})?){{0,12}}"
)
_PART = re.compile(rf"(?P<join>{_JOIN})?(?:{_NOUN})?(?P<n>{_NUMBER}|\([a-z]\))(?P<t>{_TITLE})?")
SCHEDULE = r"(?i:schedule|annex|annexure|appendix|exhibit|attachment) (?:\d\d?|[IVX]{1,4}|[A-Z])\b"
_OF = re.compile(
    rf",? (?i:of|in|to) (?:(?P<schedule>{SCHEDULE})|(?P<this>(?i:this|these)) "
    r"|(?i:the |that certain |said )?"
    r"(?P<other>[A-Z][\w’'/-]*(?: (?:of |and |& )?[A-Z][\w’'/-]*){0,7}))"
)
_STATUTE_BEFORE = re.compile(r"(?:U\.?S\.?C\.?|C\.?F\.?R\.?|Code|Act|GDPR|Regulations?),? $")
_STATUTE_AFTER = re.compile(r" (?:UK )?GDPR\b")
_ROMAN = {spell(number, "I"): str(number) for number in range(1, 40)}


@dataclass(frozen=True)
class Citation:
    """One mention of clauses in a flat text, such as "Sections 4.1 to 4.3 of the Lease"."""

    start: int
    end: int
    noun: str
    clauses: tuple[str, ...]
    """Each as `Passage.clause` spells it, with Arabic numbers."""
    titles: tuple[str, ...]
    """The headings that are given in brackets."""
    of: str | None
    """The other instrument that it names, if any."""

    def is_internal(self, document: Document) -> bool:
        """Whether it cites the document that it stands in, and not a statute or the like."""
        if self.of is None or self.of.casefold() in ("agreement", "contract", "terms"):
            return True
        opening = (title_of(text) or "" for text in texts_of(document)[:3])
        return any(self.of.casefold() in title.casefold() for title in opening)


def citations_in(text: str) -> Iterator[Citation]:
    for found in _CITATION.finditer(text):
        start, end = found.span()
        clauses, titles = _listed(found[0])
        of = None
        if named := _OF.match(text, end):
            of = named["other"]
            end = end if named["this"] else named.end()
            if named["schedule"]:
                kind, label = named["schedule"].split()
                clauses = [f"{clause} of {kind.title()} {label}" for clause in clauses]
        if _STATUTE_BEFORE.search(text[max(start - 15, 0) : start]) or _STATUTE_AFTER.match(
            text, end
        ):
            of = "a statute"
        word = re.match(r"[A-Za-z-]+", found[0])
        noun = word[0].capitalize().removesuffix("s") if word else "Section"
        yield Citation(start, end, noun, tuple(clauses), tuple(titles), of)


def _listed(text: str) -> tuple[list[str], list[str]]:
    clauses: list[str] = []
    titles = []
    for part in _PART.finditer(text):
        number = arabic(part["n"].replace(" ", ""))
        if number.startswith("(") and clauses:
            number = clauses[-1].rpartition("(")[0] + number
        if clauses and (part["join"] or "").strip(" ,").lower() in ("to", "through", "-", "–"):
            clauses += _between(clauses[-1], number)
        clauses.append(number)
        if part["t"]:
            titles.append(part["t"].strip(' ()[]“”"'))
    return clauses, titles


def _between(first: str, last: str) -> list[str]:
    (stem, dot, low), (other, _, high) = first.rpartition("."), last.rpartition(".")
    if stem != other or not (low.isdigit() and high.isdigit()):
        return []
    return [f"{stem}{dot}{number}" for number in range(int(low) + 1, int(high))]


def arabic(clause: str) -> str:
    """Spell a clause's number in one way, since "Article IV" holds "Section 4.01" and "4.1"."""
    number, of, schedule = clause.partition(" of ")
    head, bracket, items = number.partition("(")
    parts = [_ROMAN.get(part, part.lstrip("0") or part) for part in head.split(".")]
    return ".".join(parts).removesuffix(".0") + bracket + items.lower() + of + schedule


def outer_clauses(clause: str) -> list[str]:
    """Return a clause and those that hold it, innermost first: 4.2(a), 4.2 and 4."""
    number, of, schedule = arabic(clause).partition(" of ")
    cuts = [at for at, character in enumerate(number) if at and character in ".("]
    return [number[:cut] + of + schedule for cut in (len(number), *reversed(cuts))]


@per_document
def _runs(document: Document) -> Mapping[str, list[range]]:
    """Return each clause's runs of passages. It has several where the numbering starts again."""
    runs: dict[str, list[range]] = {}
    for index, passage in enumerate(document.passages):
        for clause in outer_clauses(passage.clause) if passage.clause else ():
            found = runs.setdefault(clause, [])
            if found and found[-1].stop == index:
                found[-1] = range(found[-1].start, index + 1)
            else:
                found.append(range(index, index + 1))
    return runs


def passages_of(document: Document, clause: str) -> range | None:
    """Return a clause's passages. An entry in the table of contents is passed over."""
    texts, runs = texts_of(document), _runs(document).get(clause, [])
    worded = (run for run in runs if any(_is_prose(texts[at]) for at in run))
    return next(worded, runs[0] if runs else None)


def _is_prose(text: str) -> bool:
    return not title_of(text.rstrip(". 0123456789")) and len(unnumbered(text).split()) > 2


def headings_over(document: Document, index: int) -> list[str]:
    """Return the headings of the clauses that hold a passage, innermost first."""
    texts, clause = texts_of(document), document.passages[index].clause
    if clause is None:
        earlier = (title_of(texts[at]) for at in range(index, max(index - 12, -1), -1))
        return [title for title in earlier if title][:1]
    found = []
    for outer in outer_clauses(clause):
        first = next(run for run in _runs(document)[outer] if index in run).start
        opening = texts[first] if unnumbered(texts[first]) else " ".join(texts[first : first + 2])
        if title := title_of(opening) or title_of(re.split(r":| [–—-] ", opening)[0]):
            found.append(title)
    return found


def clauses_cited(document: Document, quote: Evidence) -> tuple[Reference, ...]:
    """Return the document's other clauses that a quote refers to by number."""
    found: dict[str, Reference] = {}
    for citation in citations_in(flat(quote.quote)):
        for clause in citation.clauses if citation.is_internal(document) else ():
            if run := _nearest(document, clause, quote):
                evidence = excerpt(document, run[0], run[-1])
                whole = document.passages[run[0]].start, document.passages[run[-1]].end
                if not (overlap(evidence, quote) or whole[0] <= quote.start < whole[1]):
                    name = f"{citation.noun} {clause}"
                    found.setdefault(clause, Reference(kind="clause", name=name, evidence=evidence))
    return tuple(found.values())


def _nearest(document: Document, clause: str, quote: Evidence) -> range | None:
    """Find a cited clause. In a schedule, a bare number is first looked for in that schedule."""
    schedule = (quote.clause or "").partition(" of ")[2]
    local = passages_of(document, f"{clause} of {schedule}") if schedule else None
    return local or passages_of(document, clause) or passages_of(document, clause.split("(")[0])


def reaches(cited: str, clause: str | None, source: Evidence | None = None) -> bool:
    """Whether a cited number takes in a passage's clause. `source` is the passage that cites."""
    if clause is None:
        return False
    schedule = ((source and source.clause) or "").partition(" of ")[2]
    spellings = {cited, f"{cited} of {schedule}"} if schedule else {cited}
    return bool(spellings & {*outer_clauses(clause)})
