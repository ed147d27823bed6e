"""The counterparty, the governing law and the cap on liability."""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.contract import parties_of, passage_at
from paraph.reviews.contract.definitions import definitions_in, terms_in
from paraph.reviews.contract.key_terms import key_terms_in
from paraph.reviews.contract.outline import excerpt, overlap
from paraph.reviews.contract.parties import UNNAMED
from paraph.reviews.contract.sides import parties_described, party_in, party_named
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.reviews.playbooks.checks.laws import laws_chosen
from paraph.reviews.playbooks.checks.sentences import Sentence
from paraph.reviews.register.proposals.found import TermsFound

_AND_WALES = re.compile(r"England\s+(?:and|&)\s+Wales")
_LIABLE = re.compile(r"(?i)\bliab(?:le|ilit(?:y|ies))\b(?! insurance)")
_LIMIT = re.compile(
    r"(?i)\b(?P<negative>exceeds?|in excess of|(?:be )?(?:more|greater) than)\b"
    r"|(?<!not )(?<!not be )\b(?:limited|capped)"
    r"(?: in (?:the )?(?:aggregate|total|amount))? (?:to|at)\b"
)
_NEGATION = re.compile(r"(?i)\b(?:not|no|neither|nor|never)\b")
_NO_CAP = re.compile(r"(?i)\b(?:insurance|coverage|policy|per occurrence|until|unless and)\b")
_AN_AMOUNT = re.compile(
    r"(?i)[$€£]|\b(?:USD|EUR|GBP|dollars?|euros?|pounds?|fees?|amounts?|sums?|charges|price|paid"
    r"|payments?|cap)\b"
)
_CAP_LABEL = re.compile(
    r"(?i)^[\"“]?(?:(?:general |liability )cap(?: amount)?|(?:cap|limit(?:ation)?) o[nf] liability)"
    r"[\"”]?(?: ?[:|]| means) ?(?!see |as )(?=\S)"
)
_EXCEPTION = re.compile(r"(?i)\b(?:except|other than|excluding|subject to|save)\b")
_ONE_KIND = re.compile(
    r"(?i) (?:for|in respect of|under|relating to) (?:\w+ ){0,4}?"
    r"(?:data|confidential|indemni|service credit|property)"
)
_A_TIME = re.compile(r"(?i)[\w() -]{1,25}? (?:hours?|days?)\b")
_A_NAME = re.compile(r"(?:the|its)(?: [A-Z][\w-]*){1,6}")
_LONGEST_CAP = 300


def read_counterparty(
    found: TermsFound, documents: Sequence[Document], index: int, party: str | None
) -> None:
    """Propose the one party that we are not. Without our side, that would be a guess."""
    parties = [each for each in parties_of(found.document) if each != UNNAMED]
    we = party_named(parties, party_in(documents, index, party) or "")
    others = [each.company for each in parties if each != we]
    if we and len(others) == 1 and (company := others[0]):
        words = r"\s+".join(map(re.escape, company.split()))
        if named := re.search(words, found.document.text):
            first, last = (
                passage_at(found.document, at) for at in (named.start(), named.end() - 1)
            )
            passages = found.document.passages
            found.give(
                "counterparty",
                company,
                found.document.excerpt(passages[first].start, passages[last].end),
            )
            return
    if parties:
        found.remarks["counterparty"] = f"The parties are {parties_described([found.document])}."


def read_law(found: TermsFound) -> None:
    for chosen in laws_chosen(found.in_force):
        with_wales = chosen.text == "England" and _AND_WALES.search(chosen.quote.quote)
        found.give(
            "governing_law", "England and Wales" if with_wales else chosen.text, chosen.quote
        )
        if chosen.caveat:
            found.remark("governing_law", "The choice may be qualified", chosen.quote)


def read_cap(found: TermsFound) -> None:
    """A bar on indirect loss is no cap. A form's own entry comes before the clause that uses it."""
    for sentence in found.sentences:
        if label := _CAP_LABEL.match(sentence.own):
            _give_cap(found, sentence, sentence.own[label.end() :])
    for sentence in found.sentences:
        text = sentence.text
        liable = _LIABLE.search(text)
        limit = liable and _LIMIT.search(text, liable.end())
        if not (liable and limit) or _NO_CAP.search(text[: limit.end()]):
            continue
        if _ONE_KIND.match(text, liable.end()):
            found.remark("cap", "One kind of claim may have a limit of its own", sentence)
        elif not limit["negative"] or _NEGATION.search(text, 0, limit.start()):
            _give_cap(found, sentence, text[limit.end() :])


def _give_cap(found: TermsFound, sentence: Sentence, words: str) -> None:
    words = words.strip(" .,:;")
    if _A_TIME.match(words) or not _AN_AMOUNT.search(words[:120]):
        return
    if len(words) > _LONGEST_CAP:
        words = words[:_LONGEST_CAP].rpartition(" ")[0] + " …"
    found.give("cap", words, sentence, *_amounts_named(found.document, sentence, words))
    if _EXCEPTION.search(sentence.text):
        found.remark("cap", "Some liability may be outside the cap", sentence)


def _amounts_named(document: Document, sentence: Sentence, words: str) -> Iterator[Evidence]:
    """A cap that is only a name, as "the Cap Amount" is, may be any sum, or be left blank."""
    if not _A_NAME.fullmatch(words):
        return
    for entry in key_terms_in(document, words):
        yield excerpt(document, entry.passages[0], entry.passages[-1])
    for term in terms_in(document, words):
        if not overlap(definition := definitions_in(document)[term], sentence.quote):
            yield definition
