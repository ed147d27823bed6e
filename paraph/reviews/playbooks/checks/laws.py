"""The check of the governing law."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Reference
from paraph.reviews.playbooks.checks.hedges import (
    CONDITION,
    EXCEPTION,
    LIFTS,
    NEGATION,
    SCOPE,
    blanked,
    hedge_in,
    no_promise_in,
    taken_back,
    without_idioms,
    words,
)
from paraph.reviews.playbooks.checks.indirect import definitions_for, lifted_elsewhere, meaning_of
from paraph.reviews.playbooks.checks.places import laws_named, place_named, same_place
from paraph.reviews.playbooks.checks.sentences import Sentence, following, sentences_of
from paraph.reviews.playbooks.checks.subject import Subject
from paraph.reviews.playbooks.checks.terms import UNTICKED, Term, assess_terms, assessed, either
from paraph.reviews.playbooks.checks.vocabulary import doubt_about_law
from paraph.reviews.playbooks.schema import Check

_LAW = words(r"laws?")
_CHOOSES = re.compile(
    r"\b(?:govern(?:s|ed|ing)?|construed|interpreted|interpretation|controlled by)\b"
    r"|\b(?:agreement|contract|terms)\b.{0,40}\b(?:subject to|(?:made"
    r"|entered into) under)\b.{0,30}\blaw|\blaws?\b.{0,60}\b(?:appl(?:y|ies)|applied|controls?"
    r"|prevails?)(?: to (?:this|these|any|all|it)\b| exclusively|[.,;]|$)|\b(?:decided|determined"
    r"|resolved|settled|adjudicated|heard|tried|enforced) (?:\w+ )?(?:under|by|in accordance with"
    r"|according to|pursuant to)\b.{0,30}\blaw|\b(?:choose|chosen?|select|(?:shall|will"
    r"|must) apply)\b.{0,30}\blaw|\b(?:proper|applicable) law\b.{0,30}\b(?:is|be)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?i)[“\"]?(?:(?:governing|applicable|choice of|proper) )?laws?[”\"]?(?: (?:and|&) \w+)?"
    r"(?: of this \w+)?(?: ?[:|.-]| is| shall be| means|$) ?"
)
_WHOLE = words(
    r"agreement|contract|terms|disputes?|claims?|matters|questions|rights|it|they|this|these|hereof"
    r"|hereunder|addendum|amendment|relationship|validity|parties|law|laws|nda|dpa|baa|order"
)
_PART = words(
    r"(?:prior|previous|earlier|original|escrow|arbitration|separate|other) (?:agreement|clause"
    r"|contract)s?|^(?:this |the )?(?:section|clause|article|schedule|annex|exhibit"
    r"|standard contractual)|^(?:the )?\w+['’]s|^(?:all |any )?(?:tort|non-contractual)"
    r"|claims? (?:brought |made )?by (?!either|a party|any)\w+"
)
_GOVERNED = re.compile(r"(?i)\b(?:is|are|be) (?:\w+ly )?(?:governed|construed|interpreted)\b")
_NO_EXCEPTION = r"(?!\bexcept|\bunless|\bprovided|\bif\b|\bbut\b)"
_BOILERPLATE = words(
    r"(?:without|regardless|irrespective|excluding|exclusive of|except(?:ing)?|other than|not|save)"
    rf"\b(?:{_NO_EXCEPTION}[^.;]){{0,120}}?\b(?:conflicts?|choice|convention|CISG|princip\w+)\b"
    rf"(?:{_NO_EXCEPTION}[^.;,()])*(?:\(other than sections? 5-140[^()]*\))?"
    r"(?:, to the extent (?:that )?(?:such|those) (?:principles|rules)[^.;,]*)?"
    r"|(?:U\.?N\.?|United Nations|Vienna) Convention[^.;]{0,120}?(?:not apply|excluded)"
    r"|(?:as if|applicable to|as (?:they |such laws )?appl\w+ to)[^.;,]*"
    r"|subject to(?=(?:, and [^.;,]{0,40},)?[^.;,]{0,60}\b(?:laws?|jurisdiction)\b)"
    r"|without (?:regard|reference) to [^.;,]{0,80}other jurisdictions?"
    r"|was(?= negotiated| made)|without exception|(?:governed|construed) (?:only|solely)"
)
# Federal law prevails in every state, so an exception for it takes nothing from the choice.
_FEDERAL_LAW = words(
    r"except (?:to the extent|where|as|with respect to (?:issues|matters)) (?:governed|pre-?empted)"
    r" by (?:the )?(?:(?:U\.S\.|United States|federal) (?:(?:Trademark|Arbitration) Act|laws?)"
    r"|Lanham Act|Bankruptcy Code|ERISA|(?:copyright|patent) laws of the United States)"
    r"(?: of \d{4})?(?: \([^()]{0,80}\))?(?:, as amended| or other federal law)?(?=[,.;]|$)"
)
_NEXT_STATEMENT = re.compile(
    r"(?i)(?:[,;]| and)(?: and)? +(?=(?:the|each|both|any|all|venue)\b[^,;]{0,120}"
    r"\b(?:courts?|jurisdiction|venue|jury)\b|(?:is|may|shall|will)\b)"
    r"| and,? (?=(?:disputes|in the event of)\b[^;]{0,120}\b(?:arbitration|venue|courts?)\b)"
)
_ON_PROCEDURE = re.compile(r"(?i)convention|CISG|injunct|equitable")
_OPEN_CHOICE = words(
    r"may(?! arise| be based)|elect\w*|option|until|reject\w*|(?:before|after) the \w+ date"
    r"|or (?:such|another|(?:of )?the (?:laws? of|state|country|\w+['’]s (?:state|country|home)))"
)
_BY_A_LAW_OF = re.compile(r"(?i)\bgoverned by the (?:\w+ )?laws? of (?:\w+ ?){1,5}")


def check_law(document: Document, subject: Subject, others: Sequence[Document]) -> Assessment:
    sentences = sentences_of(document)
    clauses = [at for at in range(len(sentences)) if _speaks_of_law(sentences, at)]
    terms = [term for at in clauses for term in _terms(sentences, at, subject, (document, *others))]
    if terms:
        return assess_terms(terms, "governing law", either(subject.check.governing_law))
    if clauses:
        quotes = [sentences[at].quote for at in clauses]
        return assessed("unknown", "no place could be read from these passages on law", quotes)
    return assessed("absent", "no passage chooses a governing law")


def laws_chosen(document: Document) -> list[Term]:
    """Return each choice of law, whatever the place. Those that need no caveat come first."""
    sentences, subject = sentences_of(document), Subject(Check(governing_law=("any place",)))
    clauses = (at for at in range(len(sentences)) if _speaks_of_law(sentences, at))
    terms = (term for at in clauses for term in _terms(sentences, at, subject, (document,)))
    return sorted((term for term in terms if not term.aside), key=lambda term: bool(term.caveat))


def _speaks_of_law(sentences: Sequence[Sentence], position: int) -> bool:
    text = sentences[position].own
    if _answer(sentences, position):
        return True
    return bool(_LAW.search(text) and _CHOOSES.search(sentences[position].text))


def _answer(sentences: Sequence[Sentence], position: int) -> str:
    """Return what a form gives after the label "Governing law", on its line or on the next."""
    text = sentences[position].own
    if label := _LABEL.match(text):
        return text[label.end() :]
    labelled = position and _LABEL.fullmatch(sentences[position - 1].own)
    return text if labelled and (place_named(text) or _LAW.search(text)) else ""


def _terms(
    sentences: Sequence[Sentence],
    position: int,
    subject: Subject,
    documents: Sequence[Document],
) -> Iterator[Term]:
    sentence, allowed = sentences[position], subject.check.governing_law
    text, references = _with_defined_places(sentence, documents)
    answer = place_named(_answer(sentences, position))
    # A name alone under the heading may be only the next heading, as in a table of contents.
    is_bare = not (
        _LABEL.match(text) or re.search(r"(?i)\b(?:state|commonwealth|province) of", text)
    )
    if answer and is_bare and not any(same_place(answer, each) for each in allowed):
        return
    later = [each.own for each in following(sentences, position)]
    for place in [answer] if answer else laws_named(text):
        option = sentence.unticked_at(text, text.find(place))
        choice = _choice_in(text, place)
        caveat = option or _caveat(choice, place) or taken_back(_on_law(later))
        caveat = caveat or _unnamed_law(later) or lifted_elsewhere(documents[0], sentence)
        listed = any(same_place(place, each) for each in allowed)
        doubt = (
            doubt_about_law(documents[0], choice, place) if listed != subject.forbidden else None
        )
        term = Term(place, listed, sentence.quote, caveat, aside=option == UNTICKED)
        yield replace(term, doubts=(doubt,) if doubt else (), references=references)


def _with_defined_places(
    sentence: Sentence, documents: Sequence[Document]
) -> tuple[str, tuple[Reference, ...]]:
    """Write the place into "the laws of the Governing State", where a definition gives it."""
    text, references = sentence.text, []
    for definition in definitions_for(sentence, documents):
        used = re.search(rf"(?i:laws? of) (?:the )?{re.escape(definition.name)}\b", sentence.text)
        if used and (place := place_named(meaning_of(definition))):
            text = (
                text.replace(used[0], f"laws of {place}")
                if used[0] in text
                else f"{text} laws of {place}"
            )
            references.append(definition)
    return text, tuple(references)


def _on_law(later: Sequence[str]) -> list[str]:
    """Keep what could qualify a choice of law. What follows one is usually about courts."""
    return [
        text
        for text in later
        if (_LAW.search(text) or LIFTS.search(text)) and not _ON_PROCEDURE.search(text)
    ]


def _unnamed_law(later: Sequence[str]) -> str:
    """Return a caveat if what follows chooses a second law, such as "the law of its choice"."""
    return hedge_in(" ".join(text for text in later if not laws_named(text)), _BY_A_LAW_OF)


def _choice_in(text: str, place: str) -> str:
    """Return the words that make the choice, without boilerplate or what follows about courts."""
    bare = blanked(_BOILERPLATE, blanked(_FEDERAL_LAW, text))
    # "Not governed by Texas law or its conflict rules" only looks like boilerplate.
    text = without_idioms(bare if place in bare else text)
    at = max(text.find(place), 0)
    if (other := _NEXT_STATEMENT.search(text, at)) and not _LAW.search(text, other.end()):
        return text[: other.start()]
    return text


def _caveat(text: str, place: str) -> str:
    governed = _GOVERNED.search(text)
    what = text[: governed.start()] if governed else ""
    if what and (_PART.search(what) or not _WHOLE.search(what)):
        return "that may be the law of something other than the whole agreement"
    hedge = hedge_in(text, NEGATION, CONDITION, EXCEPTION, SCOPE, _OPEN_CHOICE)
    return hedge or no_promise_in(text.partition(place)[0])
