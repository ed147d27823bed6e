"""What takes a clause's force away from elsewhere: an exception to it, or a definition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from paraph.reviews.contract.citations import Citation, citations_in, clauses_cited, reaches
from paraph.reviews.contract.definitions import definitions_in, matters, terms_in
from paraph.reviews.contract.outline import (
    flat,
    overlap,
    passages_in,
    per_document,
    sentence_at,
    stems,
    texts_of,
)
from paraph.reviews.contract.parties import parties_of
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence

_OVERRIDDEN_BEFORE = re.compile(
    r"(?i)\b(?:notwithstanding|despite|regardless of|irrespective of|in spite of|overrides?"
    r"|(?:prevails?|takes? (?:precedence|priority)) over|by way of (?:exception|derogation) \w+"
    r"|(?:not|never) (?:be )?(?:bound by|subject to|limited by)|(?:need not|not \w+ to) comply with"
    r"|(?:not (?:\w+ ){0,3}|only (?:\w+ ){1,4}(?:may|can) )(?:rely (?:up)?on|invoke|enforce)"
    r"|waives? the (?:benefit|protection)"
    r"|(?:released|exempt|excused|relieved) from|(?:excluded from|outside)|disappl(?:y|ies))"
    r"(?: (?:anything|any|the|its|provisions?|terms?|to|contrary|contained|set|forth|out|in|of"
    r"|under|foregoing|else|stated|limits?|limitations?|caps?|obligations?|duties|restrictions?|what"
    r"|other|liability|on)){0,9} $"
)
_NOTHING_IN = re.compile(r"(?i)\b(?:nothing|none of the \w+|no \w+) (?:\w+ ){0,4}?(?:in|of) $")
_NOTHING_DOES = re.compile(
    r"(?i)[^.;]{0,60}?\b(?:appl|limit|exclud|restrict|prevent|prohibit|preclud|requir|oblig|bind)"
)
_LIFTED_AFTER = re.compile(
    r"(?i)(?: (?:above|below|hereof|of this \w+))?(?:,[^.;]{0,80}?,)? (?:"
    r"(?:(?:do|does|shall|will) not|(?:shall |will )?(?:no longer|never|ceases? to))"
    r" (?:appl|bind|limit|restrict|cover|extend|operate|benefit|protect"
    r"|be (?:applicable|binding|enforce)|have effect)"
    r"|(?:shall |will )?only (?:appl|benefit|protect)"
    r"|(?:shall |will )?(?:appl(?:y|ies)|benefits?|protects?) (?:\w+ ){0,4}(?:only|solely|alone)\b"
    r"|(?:is|are) (?=[^.;]{0,60}\b(?:only|sole|alone))(?:\w+ )?for the (?:sole )?benefit"
    r"|(?:is|are|shall be|will be) (?:not (?:applicable|binding|enforceable)|inapplicable"
    r"|disapplied|suspended|waived|void|overridden|of no )"
    r"|(?:has|have|shall have) no (?:effect|application))"
)
_IN_PASSING = re.compile(
    r"(?i)\b(?:accordance with|pursuant to|subject to|except|required by|breach of|defined in"
    r"|violation|contravention|contradiction|contrary to|compl\w+ with)"
    r"(?: \w+){0,4} $"
)
_TO_THE_FOREGOING = re.compile(
    r"(?i)\b(?:notwithstanding|despite) the (?:foregoing|above|preceding)"
    r"|\b(?:foregoing|above|preceding|this|these)\b[^.;]{0,60}\bnot apply\b"
)
_YIELDS = re.compile(r"(?i)\b(?:subject (?:\w+ )?to|except|save|unless)(?: \w+){0,6} $")
_EXCUSES = re.compile(
    r"(?i)\b(?:need not|no (?:obligation|duty)|not (?:be )?(?:required|obliged|obligated)|unlimited"
    r"|uncapped|not apply|nothing [^.;]{0,60}(?:limits?|excludes?)"
    r"|may (?:\w+ ){0,3}(?:delay|withhold|suspend|refuse|decline|withdraw|revoke))\b"
)

_USUAL_TO_A_CAP = re.compile(r"(?i)fraud|death|injur|neglig|will?ful|intentional|\blaw")
_WORDS_OF_A_USUAL_EXCEPTION = stems(
    "fraud fraudulent misrepresentation misstatement death personal bodily injury gross grossly "
    "negligence wilful willful intentional deliberate misconduct default law lawfully unlawful "
    "legally applicable mandatory permitted prohibited cannot which would extent matter respect "
    "liability liable loss losses damages claims limit limits limitations exclude exclusions cap "
    "restrict nothing notwithstanding anything contrary foregoing above below apply applies means "
    "caused resulting arising out case cases event act acts omissions employees agents servants "
    "subcontractors personnel set forth contained provisions operate purport attempt way own what"
)
_USUAL_TO_CONFIDENCE = re.compile(
    r"(?i)\blaws?\b|legal|court|regulat|subpoena|compel|public(?:ly| domain| know)|the public\b"
    r"|independent|already|possess|from a third|employee|advis[eo]r|representative|need to know"
    r"|back-?up|archiv"
)
_USUAL_TO_ASSIGNMENT = re.compile(r"(?i)affiliate|subsidiar|successor|merge|substantially all")
_GOES_FURTHER = re.compile(
    r"(?i)\banyone\b|to any (?:other )?(?:third|person)|any (?:other )?purpose|residual|unaided"
    r"|\bfreely\b|sole discretion|\bsell\b|marketing|\btrain|own (?:business|purpose|benefit)"
)
_ADMITS_NONE = re.compile(
    r"(?i)\b(?:never|always|without exception|no exceptions?|(?:all|every) (?:claims?|liabilit\w+"
    r"|cases?|kinds?)|in any (?:event|case))\b"
)
_EMPTY = re.compile(
    r"(?i)\b(?:means?|is|are|be)[:,]? (?:(?:nothing|none|nobody|no one|nil|zero|never|no \w+"
    r"|[$€£] ?0(?:\.00)?(?![\d,.]\d)|(?:an? )?(?:unlimited|indefinite|uncapped))\b"
    r"|(?:any and all|all|any|every) (?:claims?|liabilit\w+|loss(?:es)?|damages)"
    r"(?: of any kind| whatsoever"
    r"| (?:arising )?(?:under|out of) (?:or \w+ \w+ (?:with )?)?this \w+)*\.)"
)
_AT_WILL = re.compile(
    r"(?i)\b(?:(?:sole|absolute|unfettered) (?:and \w+ )?(?:discretion|opinion|judge?ment)"
    r"|(?:chooses|elects|decides|sees fit|wishes)\b|if any, (?:that|which))"
)
_NARROWED = re.compile(
    r"(?i)\bmeans? (?:only|solely|exclusively)\b"
    r"|\b(?:but only(?! to the extent)|only (?:if|where|when|once))\b"
    r"|\b(?:excludes?|excluding|does not include) (?:all|everything|anything)\b"
)


@dataclass(frozen=True)
class Override:
    citation: Citation
    evidence: Evidence


def lifts(text: str, citation: Citation) -> bool:
    """Whether a sentence sets aside the clauses that it cites, as "Notwithstanding clause 4"."""
    before, after = text[max(citation.start - 120, 0) : citation.start], text[citation.end :]
    if _OVERRIDDEN_BEFORE.search(before):
        return True
    if _NOTHING_IN.search(before):
        return bool(_NOTHING_DOES.match(after))
    return bool(_LIFTED_AFTER.match(after)) and not _IN_PASSING.search(before)


@per_document
def overrides_in(document: Document) -> tuple[Override, ...]:
    found: list[Override] = []
    for index, text in enumerate(texts_of(document)):
        if lifted := [citation for citation in citations_in(text) if lifts(text, citation)]:
            evidence = sentence_at(document, index)
            found += (Override(citation, evidence) for citation in lifted)
    return tuple(found)


def overrides_of(document: Document, quote: Evidence) -> Iterator[Override]:
    """Yield the sentences elsewhere that set the quoted clause aside, by its number."""
    for each in overrides_in(document):
        cites = any(reaches(cited, quote.clause, each.evidence) for cited in each.citation.clauses)
        if cites and each.citation.is_internal(document) and not overlap(each.evidence, quote):
            yield each


def exception_after(document: Document, quote: Evidence) -> Evidence | None:
    """Return the sentence after a quote, if it makes an exception to "the foregoing"."""
    index, texts = passages_in(document, quote).stop, texts_of(document)
    follows = index < len(texts) and _TO_THE_FOREGOING.search(texts[index])
    return sentence_at(document, index) if follows else None


def yielded_to(document: Document, quote: Evidence) -> Iterator[Evidence]:
    """Yield the clauses that a quote is "subject to", where they excuse a party from something."""
    text = flat(quote.quote)
    yielding = [c for c in citations_in(text) if _YIELDS.search(text[: c.start][-60:])]
    for cited in clauses_cited(document, quote) if yielding else ():
        named = any(reaches(n, cited.evidence.clause) for each in yielding for n in each.clauses)
        if named and _EXCUSES.search(flat(cited.evidence.quote)):
            yield cited.evidence


def is_customary(document: Document, exception: Evidence, quote: Evidence, statement: str) -> bool:
    """Whether an exception is usual for such a clause, and the statement leaves room for it."""
    text = flat(exception.quote)
    # "Excluded Claims" hides what is excepted. "Confidential Information" is only the subject.
    hidden = [term for term in terms_in(document, text) if term not in flat(quote.quote)]
    definitions = definitions_in(document)
    text = " ".join(
        [text, *(definitions[term].quote for term in hidden if matters(document, term))]
    )
    if _ADMITS_NONE.search(statement) or _GOES_FURTHER.search(text):
        return False
    if re.search(r"(?i)liab", statement):
        return is_usual_to_a_cap(document, text)
    customs = {"confiden|recipient": _USUAL_TO_CONFIDENCE, "assign": _USUAL_TO_ASSIGNMENT}
    for subject, usual in customs.items():
        # An exception for what the law compels leaves nothing of a duty about just that.
        if re.search(subject, statement, re.IGNORECASE):
            return bool(usual.search(text)) and not usual.search(statement)
    return False


def is_usual_to_a_cap(document: Document, text: str) -> bool:
    """One exception that is not known to be usual, such as every indemnity, can empty a cap."""
    names = [name for party in parties_of(document) for name in party.names]
    titles = [title for citation in citations_in(text) for title in citation.titles]
    labels = " ".join([*names, *titles, *terms_in(document, text)])
    unusual = stems(text) - _WORDS_OF_A_USUAL_EXCEPTION - stems(labels)
    return bool(_USUAL_TO_A_CAP.search(text)) and not unusual


def empties(term: str, definition: Evidence) -> bool:
    """Whether a definition leaves nothing of its term, or leaves it to a party's choice."""
    text = flat(definition.quote)
    meaning = re.search(rf"{re.escape(term)}[”\"’']? (?=(?:shall )?(?:means?|is|are|be)\b)", text)
    if meaning is None:
        return False
    text = text[meaning.end() :].removeprefix("shall ")
    return bool(_EMPTY.match(text) or _AT_WILL.search(text[:300]) or _NARROWED.search(text[:300]))
