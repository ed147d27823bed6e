"""Propose the register's values from a contract's own words, for a person to confirm.

A value is proposed only with its quote. Where the words leave it open, there is no value, and a
remark says where to look.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from paraph.reviews.contract.amended import amendments_to
from paraph.reviews.documents.types import Document
from paraph.reviews.register.proposals import clauses, duration
from paraph.reviews.register.proposals.found import TermsFound
from paraph.reviews.register.terms import ContractTerms, QuotedTerm
from paraph.reviews.workflow.misreadings import doubts_about_text

_DURATION = ("signed_on", "effective", "expires", "renewal", "notice_period", "notice_by")


def propose(documents: Sequence[Document], party: str | None = None) -> ContractTerms:
    """Read the terms of a contract's documents. `party` is the side that we are.

    Each quote names its document.
    """
    read = [TermsFound(document) for document in documents]
    for index, found in enumerate(read):
        duration.read(found)
        clauses.read_counterparty(found, documents, index, party)
        clauses.read_law(found)
        clauses.read_cap(found)
    # One document gives all the dates, or an annex's start could be joined to another's term.
    main = max(read, key=lambda each: sum(name in each.terms for name in _DURATION[2:]))
    ranked = [main, *(each for each in read if each is not main)]
    terms: dict[str, QuotedTerm[Any]] = {}
    remarks: dict[str, str] = {}
    for name in (each for each in ContractTerms.model_fields if each != "remarks"):
        sources = [main] if name in _DURATION else ranked
        source = next((each for each in sources if name in each.terms), None)
        said = [
            each.remarks[name] for each in ([source] if source else ranked) if name in each.remarks
        ]
        said = said[:1] + list(_others(name, source, ranked))
        if source:
            terms[name] = source.terms[name]
            said += _cautions(documents, read.index(source), terms[name])
        if said:
            remarks[name] = " ".join(dict.fromkeys(said))
    return ContractTerms.model_validate(
        {**{n: dict(t) for n, t in terms.items()}, "remarks": remarks}
    )


def _others(name: str, source: TermsFound | None, read: Sequence[TermsFound]) -> Iterator[str]:
    """Say where another document gives another value."""
    chosen = source.terms[name].value if source else None
    for term in (each.terms[name] for each in read if name in each.terms):
        if term.value != chosen:
            yield f"{term.evidence[0].citation} gives {term.value}."


def _cautions(documents: Sequence[Document], index: int, term: QuotedTerm[Any]) -> Iterator[str]:
    quotes = [each.model_copy(update={"document": None}) for each in term.evidence]
    for quote in quotes:
        for touch in amendments_to(documents, index, quote):
            yield f"An amendment ({touch.evidence.citation}) may change this."
    yield from (doubt.reason for doubt in doubts_about_text(documents[index], quotes))
