"""What other passages add to a sentence: a defined figure, a cited one, or an exception."""

import re
from collections.abc import Callable, Iterator, Sequence

from paraph.reviews.contract import clauses_cited, definitions_in
from paraph.reviews.contract.definitions import terms_in
from paraph.reviews.contract.outline import overlap, per_document, unnumbered
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Reference
from paraph.reviews.playbooks.checks.hedges import CONDITION, EXCEPTION, LIFTS, NEGATION, hedge_in
from paraph.reviews.playbooks.checks.sentences import Sentence, sentences_of
from paraph.reviews.playbooks.quantities.reading import plain
from paraph.reviews.playbooks.quantities.types import Quantity

Reader = Callable[[str], list[Quantity]]

_MEANS = re.compile(r"(?i)\b(?:means?|is|are|shall be|refers to)\b:? |[:|] ")
_POINTER = re.compile(
    r"(?i)\bthe (?:\w+ )?(?:period|time(?: limit|frame)?|deadline|amount|sum|limit|cap|rate)s?"
    r" (?:\w+ ){0,3}?(?:in|under|at) (?:clause|section|paragraph|article) [\d.]*\d(?:\(\w{1,4}\))*"
)
_OPENING = 60
"""A definition is that of a figure if one starts within this many characters of its meaning."""


def spelt_out(
    sentence: Sentence, documents: Sequence[Document], read: Reader
) -> tuple[str, tuple[Reference, ...]]:
    """Return the sentence with those figures written into it, and the passages that give them.

    The sentence is from the first of the documents. Where several define a term, all count.
    """
    text, references = sentence.text, []
    meanings: dict[str, list[str]] = {}
    for reference in definitions_for(sentence, documents):
        if meaning := _figure_meant(reference, read):
            meanings.setdefault(reference.name, []).append(meaning)
            references.append(reference)
    for term, given in meanings.items():
        if used := re.search(rf"(?:\b[Tt]he )?\b{re.escape(plain(term))}\b", text):
            text = f"{text[: used.start()]}{' and '.join(given)} ({term}){text[used.end() :]}"
    pointer = _POINTER.search(text)
    for reference in clauses_cited(documents[0], sentence.quote) if pointer else ():
        cited = plain(reference.evidence.quote)
        figures = read(cited)
        clear = len(figures) == 1 and not hedge_in(cited, NEGATION, EXCEPTION, CONDITION)
        if pointer and clear and pointer[0].endswith(f" {reference.name.split()[-1]}"):
            text = text[: pointer.start()] + figures[0].text + text[pointer.end() :]
            references.append(reference)
    return text, tuple(references)


def lifted_elsewhere(document: Document, sentence: Sentence) -> str:
    """Return a caveat if another passage says that the sentence's clause does not always apply."""
    for place, cited in _lifted(document):
        if overlap(cited.evidence, sentence.quote):
            return f"the passage at {place} limits where {cited.name} applies"
    return ""


@per_document
def _lifted(document: Document) -> list[tuple[str, Reference]]:
    return [
        (sentence.quote.place, cited)
        for sentence in sentences_of(document)
        if LIFTS.search(sentence.own)
        for cited in clauses_cited(document, sentence.quote)
    ]


def definitions_for(sentence: Sentence, documents: Sequence[Document]) -> Iterator[Reference]:
    for document in documents:
        for term in terms_in(document, sentence.text):
            evidence = definitions_in(document)[term]
            if document is not documents[0]:
                evidence = evidence.model_copy(update={"document": document.name})
            elif overlap(evidence, sentence.quote):
                continue
            yield Reference(kind="definition", name=term, evidence=evidence)


def meaning_of(definition: Reference) -> str:
    """Return what follows "means" in a definition, or "" if it is not of that form."""
    after = unnumbered(plain(definition.evidence.quote)).partition(plain(definition.name))[2]
    means = _MEANS.search(after[:20])
    return after[means.end() :].rstrip(".; ") if means and ")" not in after[:3] else ""


def _figure_meant(definition: Reference, read: Reader) -> str:
    if meaning := meaning_of(definition):
        opens = any(each.start < _OPENING and not each.recurring for each in read(meaning))
        return meaning if opens else ""
    # The other form is `thirty days (the "Notice Period")`.
    text = plain(definition.evidence.quote)
    label = re.compile(rf" \((?:the |an? )?[“\"']?{re.escape(plain(definition.name))}")
    return next((each.text for each in read(text) if label.match(text, each.end)), "")
