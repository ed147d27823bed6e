"""Which amendments, in a dossier or further on in one file, bear on a quote."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from paraph.reviews.contract.amendments import (
    Amendment,
    amending_from,
    amendments_in,
    new_terms_in,
    renumberings_in,
)
from paraph.reviews.contract.citations import (
    Citation,
    citations_in,
    headings_over,
    outer_clauses,
    passages_of,
    reaches,
)
from paraph.reviews.contract.definitions import terms_in
from paraph.reviews.contract.names import QUOTED
from paraph.reviews.contract.outline import (
    flat,
    overlap,
    passage_at,
    per_document,
    stems,
    texts_of,
    title_of,
)
from paraph.reviews.contract.overrides import overrides_in
from paraph.reviews.contract.parties import parties_of
from paraph.reviews.contract.superseded import ending_of
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence

Effect = Literal["deletes", "changes", "may change", "withdraws"]
"""An amendment "withdraws" the old wording that it repeats."""

_OF_AMENDING = stems(
    "amendment amended deleted removed replaced restated modified varied superseded suspended "
    "waived entirety entire whole following follows read effective date effect original existing "
    "terms provisions set out forth agree longer apply headed entitled force further first second "
    "last sentence words new added schedule exhibit services master item withdrawn struck third "
    "fourth fifth sixth seventh eighth ninth tenth one two three four five six seven eight nine "
    "ten every except"
)
_QUOTED_WORDS = rf"(?<!\()(?<!\(the ){QUOTED}"
"""Words in quotation marks, unless they are a name that is given in brackets."""
_GENERIC = stems("original existing main principal master underlying base contract terms")


@dataclass(frozen=True)
class Touch:
    effect: Effect
    evidence: Evidence
    """The amendment. It names its document if that is not the quote's."""


def amendments_to(documents: Sequence[Document], index: int, quote: Evidence) -> list[Touch]:
    """Return the amendments that bear on a quote of one document, whatever the documents' order."""
    document, found = documents[index], dict[Evidence, Effect]()
    for source in documents:
        # A deletion is not certain if the amendment that makes it has itself been ended.
        ended = any(ending_of(source, other) for other in documents)
        for said, evidence in _touches(documents, source, document, quote):
            effect: Effect = "may change" if ended and said == "deletes" else said
            named = evidence.model_copy(update={"document": source.name})
            found.setdefault(evidence if source is document else named, effect)
    return [Touch(effect, evidence) for evidence, effect in found.items()]


def _touches(
    documents: Sequence[Document], source: Document, document: Document, quote: Evidence
) -> Iterator[tuple[Effect, Evidence]]:
    for amendment in amendments_in(source):
        if source is document and amendment.evidence.start < quote.end:
            if overlap(amendment.evidence, quote) and not amendment.rewords:
                yield "withdraws", amendment.evidence
        elif effect := _effect(documents, source, amendment, document, quote):
            yield effect, amendment.evidence
    if not in_amendment(document, passage_at(document, quote.start)):
        yield from (("may change", each) for each in _on_its_subject(source, document, quote))
    if source is document:
        return
    if ending := ending_of(document, source):
        yield "may change", ending
    # An order form overrides the main terms without calling itself an amendment.
    for each in overrides_in(source):
        cites = any(reaches(clause, quote.clause) for clause in each.citation.clauses)
        own = not each.citation.of and any(passages_of(source, n) for n in each.citation.clauses)
        if cites and not own and _is_about(documents, source, each.citation, document):
            yield "changes", each.evidence


def _effect(
    documents: Sequence[Document],
    source: Document,
    amendment: Amendment,
    document: Document,
    quote: Evidence,
) -> Effect | None:
    at = passage_at(document, quote.start)
    if amendment.terms:
        used = {term.casefold() for term in terms_in(document, quote.quote)}
        named = any(t.casefold() in used or t in flat(quote.quote) for t in amendment.terms)
        return "changes" if named else None
    if amendment.schedules:
        places = (quote.clause or "").partition(" of ")[2], *texts_of(document)[:2]
        if any(
            place.title().startswith(s.title()) for s in amendment.schedules for place in places
        ):
            return "changes"
        return "may change" if any(s in quote.quote for s in amendment.schedules) else None
    cited = [c for c in amendment.citations if _is_about(documents, source, c, document)]
    if amendment.citations and not cited:
        return None
    headed = _names_heading(amendment, headings_over(document, at))
    if effect := _by_number(documents, source, amendment, cited, document, quote):
        titled = any(each.titles for each in cited)
        return "changes" if effect == "deletes" and titled and not headed else effect
    if headed:
        return "may change" if cited else "changes"
    if _is_tied(documents, amendment) or (source is document and in_amendment(document, at)):
        return None
    quoted = re.findall(_QUOTED_WORDS, flat(amendment.evidence.quote))
    if any(words in flat(quote.quote) for words in quoted):
        return "changes"
    return "may change" if _may_touch(source, amendment, document, quote) else None


def _by_number(
    documents: Sequence[Document],
    source: Document,
    amendment: Amendment,
    cited: Sequence[Citation],
    document: Document,
    quote: Evidence,
) -> Effect | None:
    numbers = [clause for citation in cited for clause in citation.clauses]
    if in_amendment(document, passage_at(document, quote.start)):
        # An amendment's own numbers are not the agreement's. Its new wording has the old number.
        if any(_names(each, document) for each in cited if each.of and "mendment" in each.of):
            return "changes" if any(reaches(n, quote.clause) for n in numbers) else None
        setting_out = (each for each in amendments_in(document) if overlap(each.evidence, quote))
        about = [*citations_in(flat(quote.quote)), *(c for a in setting_out for c in a.citations)]
        own = [number for citation in about for number in citation.clauses]
        related = any(reaches(a, b) or reaches(b, a) for a in numbers for b in own)
        return "may change" if related else None
    if quote.clause is None:
        return None
    moved = _renumbered(documents, source, amendment)
    if any(reaches(number, quote.clause) for number in numbers):
        rivals = [
            other
            for other in documents
            if amending_from(other) != 0
            and any(_is_about(documents, source, each, other) for each in cited)
            and any(passages_of(other, number) for number in numbers)
        ]
        if moved is not None or len(rivals) > 1:
            return "may change"
        known = all(each.of is None or _names(each, document) or _generic(each) for each in cited)
        return "deletes" if amendment.deletes and known else "changes"
    # It cites an item that the quote holds, or one that was not told apart in the text.
    for number in numbers:
        if reaches(outer_clauses(quote.clause)[0], number):
            run = passages_of(document, number)
            if not run or document.passages[run[0]].start < quote.end:
                return "changes"
    if moved is not None:
        shifted = [*moved, *(near for number in numbers for near in _neighbours(number))]
        return "may change" if any(reaches(each, quote.clause) for each in shifted) else None
    return None


def in_amendment(document: Document, index: int) -> bool:
    start = amending_from(document)
    return start is not None and index >= start


def _renumbered(
    documents: Sequence[Document], source: Document, amendment: Amendment
) -> list[str] | None:
    """Return the numbers that an earlier renumbering names, or None if there was none."""
    texts = [
        texts_of(other)[at]
        for other in documents
        for at in renumberings_in(other)
        if in_amendment(other, at) and (other is not source or at < amendment.index)
    ]
    named = [n for text in texts for citation in citations_in(text) for n in citation.clauses]
    return named if texts else None


def _neighbours(number: str) -> list[str]:
    stem, dot, last = number.split("(")[0].rpartition(".")
    return [f"{stem}{dot}{int(last) + step}" for step in (-1, 1)] if last.isdigit() else []


@per_document
def _title(document: Document) -> frozenset[str]:
    """Return the words of a document's title, less those of any agreement that it is "to"."""
    opening = zip(texts_of(document)[:4], document.passages, strict=False)
    titles = [text for text, passage in opening if passage.clause is None and title_of(text[:80])]
    return _title_words(re.split(r"(?i) to ", " ".join(titles))[0])


def _title_words(title: str) -> frozenset[str]:
    return stems(title) | {*re.findall(r"\d+", title)}


def _generic(citation: Citation) -> bool:
    return citation.of is not None and stems(citation.of) <= _GENERIC


def _names(citation: Citation, document: Document) -> bool:
    words = _title_words(citation.of or "")
    initials = (
        "".join(word[0] for word in texts_of(document)[0].split()) if document.passages else ""
    )
    return bool(words) and (words <= _title(document) or citation.of == initials.upper())


def _is_about(
    documents: Sequence[Document], source: Document, citation: Citation, document: Document
) -> bool:
    """Whether a citation in `source` could mean a clause of `document`."""
    amending = amending_from(source) is not None
    if citation.of is None:
        return True
    if _names(citation, document) or _generic(citation):
        return True
    # New wording in an amendment belongs to the agreement that it amends.
    if any(_names(citation, other) for other in documents):
        return amending_from(document) == 0 and "mendment" not in citation.of
    lawlike = re.search(r"(?i)statute|\b(?:act|code|regulation|gdpr|clauses|sccs?)\b", citation.of)
    return not lawlike and (amending or source is not document)


def _names_heading(amendment: Amendment, headings: Sequence[str]) -> bool:
    titles = [title for citation in amendment.citations for title in citation.titles]
    words = stems(" ".join(titles) if amendment.citations else amendment.subject)
    named = words - _OF_AMENDING
    return any(
        stems(heading) and (stems(heading) <= words or (named and named <= stems(heading)))
        for heading in headings
    )


def _is_tied(documents: Sequence[Document], amendment: Amendment) -> bool:
    """Whether every clause that it cites was found in some document that is not an amendment."""
    numbers = [n.split("(")[0] for citation in amendment.citations for n in citation.clauses]
    originals = [each for each in documents if amending_from(each) != 0]
    return bool(numbers) and all(any(passages_of(d, n) for d in originals) for n in numbers)


def _idle_words(source: Document, document: Document) -> frozenset[str]:
    """Return the words that do not show which clause an amendment is about."""
    parties = (*parties_of(source), *parties_of(document))
    return _OF_AMENDING | _title(document) | stems(" ".join(n for p in parties for n in p.names))


def _on_its_subject(source: Document, document: Document, quote: Evidence) -> Iterator[Evidence]:
    """Yield an amendment's new terms that are largely made of the quote's words."""
    headings = headings_over(document, passage_at(document, quote.start))
    quoted, idle = stems(" ".join([quote.quote, *headings])), _idle_words(source, document)
    for term in new_terms_in(source):
        words = stems(term.quote) - idle
        if len(words & quoted) >= max(2, len(words) / 3):
            yield term


def _may_touch(source: Document, amendment: Amendment, document: Document, quote: Evidence) -> bool:
    """Go by shared words. An amendment with none of its own, as "Clause 9 is deleted", may."""
    words = stems(amendment.evidence.quote) - _idle_words(source, document)
    if not words:
        # "The Agreement is amended as follows:" only leads up to the amendments.
        leads_up = re.search(
            r"(?i)follow|below|here|this amendment|:$", flat(amendment.evidence.quote)
        )
        return bool(amendment.citations) or not leads_up
    headings = headings_over(document, passage_at(document, quote.start))
    shared = words & stems(quote.quote)
    return len(shared) > (len(words) > 10) or bool(words & stems(" ".join(headings)))
