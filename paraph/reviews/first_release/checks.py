"""The first release's exact checks. Do not change them: its reviews must replay as they ran."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Evidence, Reading
from paraph.reviews.playbooks.patterns import Duration, pattern_of, period_of, periods_in
from paraph.reviews.playbooks.schema import Check

_MAX_QUOTES = 3
_FOUND = 0.95
"""The confidence in a term. It is read exactly, but its clause is chosen by wording."""
_NOT_FOUND = 0.6
"""The confidence in an absence is low enough to be flagged: the document may use other words."""

# How a clause words its choice of law.
_CHOOSES = re.compile(
    r"\b(govern(s|ed|ing)?|construed|interpreted|interpretation|controlled by the laws?)\b"
    r"|\b(agreement|contract|terms)\b.{0,40}\bsubject to\b.{0,30}\blaw"
    r"|\blaws?\b.{0,50}\b(shall apply|will apply|applies)( to (this|these)\b|\.)",
    re.IGNORECASE,
)
_LAW = re.compile(r"\blaws?\b", re.IGNORECASE)
# "A company organised under the laws of Delaware" chooses nothing.
_NOT_A_CHOICE = re.compile(
    r"\b(organi[sz]ed|incorporated|existing|registered|established|formed|conflicts?|choice"
    r"|compl(y|iance))\b[^,;()]{0,25}$",
    re.IGNORECASE,
)
_TITLE = (
    r"(?:(?:federal |people['’]?s )?(?:state|commonwealth|province|republic|kingdom|canton)s? of )"
)
_OF_PLACE = re.compile(
    r"(?: ?\([^()]{0,200}\))?(?: and \w+)?,? "
    r"(?:of|(?:in force|in effect|applicable|prevailing) in|in(?= the state of)) "
    rf"(?:the )?(?P<title>{_TITLE})?(?:the )?(?P<place>.*)",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-ZÀ-Þ][\w’']+(?: [A-ZÀ-Þ][\w’']+){0,2}")
_BY = re.compile(r"\b(by|with|under) (the )?(\w+ ){1,2}$", re.IGNORECASE)
_NAME_BEFORE = re.compile(rf"(?:{_NAME.pattern}) $")
# These words are never a place, even when a heading or a defined term gives them capitals.
_COMMON = re.compile(
    r"(?i)\b(the|a|an|any|all|such|that|this|said|other|by|with|under|to|of|in|on|and|or|as|is|are"
    r"|shall|will|which|without|applicable|governing|governed|chosen|state|country|jurisdiction"
    r"|territory|federal|internal|substantive|domestic|local|common|excluding|except|regardless"
    r"|export|securities|tax|environmental|those|another|general|obligations"
    r"|union|member|data|protection|privacy|contract|patent|party|company|customer|agreement)\b"
)
_FEDERATIONS = ("united states", "canada", "australia")
_ADJECTIVES = {
    "american": "united states",
    "australian": "australia",
    "austrian": "austria",
    "belgian": "belgium",
    "brazilian": "brazil",
    "canadian": "canada",
    "chinese": "china",
    "danish": "denmark",
    "dutch": "netherlands",
    "english": "england",
    "finnish": "finland",
    "french": "france",
    "german": "germany",
    "indian": "india",
    "irish": "ireland",
    "israeli": "israel",
    "italian": "italy",
    "japanese": "japan",
    "norwegian": "norway",
    "polish": "poland",
    "portuguese": "portugal",
    "scots": "scotland",
    "scottish": "scotland",
    "spanish": "spain",
    "swedish": "sweden",
    "swiss": "switzerland",
    "england and wales": "england",
    "england & wales": "england",
    "united states of america": "united states",
    "prc": "china",
    "usa": "united states",
}


@dataclass(frozen=True)
class _Term:
    """A period or a law that the document names, and whether policy allows it."""

    text: str
    allowed: bool | None
    quote: Evidence


def check_exactly(document: Document, check: Check) -> Assessment:
    """The reading of a requirement that has a `check`. It takes the place of any reviewer's.

    It is `stated` if the phrase is there, or the period or law is an allowed one, and
    `contradicted` if that is not allowed. Where terms disagree it is `unknown`. Nothing is `absent`
    from a document that was not read in full. The same document always gives the same reading.
    """
    if check.phrase:
        assessment = _phrase(document, check.phrase)
    elif check.governing_law:
        assessment = _law(document, check.governing_law)
    else:
        assessment = _period(document, check)
    if assessment.reading == "absent" and (document.partly_unread or not document.passages):
        return _assess(
            "unknown", 0, "not found, but some of the document has no text. Run OCR first"
        )
    if assessment.evidence and all(quote.unticked for quote in assessment.evidence):
        return _assess(
            "unknown", 0, "found only in options that are not ticked", assessment.evidence
        )
    return assessment


def _phrase(document: Document, phrases: Sequence[str]) -> Assessment:
    if not (found := list(pattern_of(*phrases).finditer(document.text))):
        return _assess("absent", 1, f"the text does not hold {_either(phrases)}")
    quotes = []
    for match in found[:_MAX_QUOTES]:
        around = [p for p in document.passages if p.start < match.end() and match.start() < p.end]
        start = min([match.start(), *(passage.start for passage in around)])
        end = max([match.end(), *(passage.end for passage in around)])
        quotes.append(document.excerpt(start, end))
    more = f", and it is found {len(found)} times in all" if len(found) > 1 else ""
    return _assess("stated", 1, f"the text holds “{' '.join(found[0][0].split())}”{more}", quotes)


def _law(document: Document, allowed: Sequence[str]) -> Assessment:
    clauses = [
        q for q in map(document.quote, document.passages) if _speaks_of_governing_law(q.quote)
    ]
    terms = [
        _Term(place, any(_same_place(place, listed) for listed in allowed), clause)
        for clause in clauses
        for place in _laws_chosen(clause.quote)
    ]
    if terms:
        return _assess_terms(terms, "governing law", _either(allowed))
    if clauses:
        return _assess("unknown", 0, "no place could be read from these passages on law", clauses)
    return _assess("absent", _NOT_FOUND, "no passage chooses a governing law")


def _period(document: Document, check: Check) -> Assessment:
    subject = [pattern_of(words) for words in check.about]
    quotes = [document.quote(passage) for passage in document.passages]
    about = [
        index
        for index, text in enumerate(_with_lead_ins(quotes))
        if all(words.search(text) for words in subject)
    ]
    terms = [
        _Term(period.text, _within(period, check), quotes[index])
        for index in about
        for period in periods_in(quotes[index].quote)
    ]
    bounds = {"at least": check.at_least, "at most": check.at_most}
    wanted = " and ".join(f"{side} {bound}" for side, bound in bounds.items() if bound)
    if terms:
        return _assess_terms(terms, "period", wanted)
    if about:
        # The period may be in the next sentence or on a cover page, or be only "promptly".
        cause = f"these passages are on the subject but give no period. It should be {wanted}"
        return _assess("unknown", 0, cause, [quotes[index] for index in about])
    topics = " together with ".join(_either([words]) for words in check.about)
    return _assess("absent", _NOT_FOUND, f"no passage holds {topics}")


def _with_lead_ins(quotes: Sequence[Evidence]) -> Iterator[str]:
    """Each passage's text; for a list item, after the words that open the list."""
    lead_in = ""
    for quote in quotes:
        yield f"{lead_in} {quote.quote}"
        if quote.quote.endswith((":", ".")):
            lead_in = quote.quote[-500:] if quote.quote.endswith(":") else ""


def _within(period: Duration, check: Check) -> bool | None:
    faults = {
        period.exceeds(period_of(check.at_most)) if check.at_most else False,
        period_of(check.at_least).exceeds(period) if check.at_least else False,
    }
    return False if True in faults else None if None in faults else True


def _assess_terms(terms: Sequence[_Term], noun: str, wanted: str) -> Assessment:
    # Put the terms that fail first, so that the few quotes shown include them.
    terms = sorted(terms, key=lambda term: bool(term.allowed))
    names = list(dict.fromkeys(f"“{term.text}”" for term in terms))
    given = f"the {noun} is given as {' and '.join(names[:5])}"
    quotes = [term.quote for term in terms]
    verdicts = {term.allowed for term in terms}
    if verdicts == {True}:
        return _assess("stated", _FOUND, f"{given}, and the playbook asks for {wanted}", quotes)
    if verdicts == {False}:
        return _assess(
            "contradicted", _FOUND, f"{given}, but the playbook asks for {wanted}", quotes
        )
    doubt = "Which one counts" if len(names) > 1 else "Whether that is met"
    cause = f"{given}, and the playbook asks for {wanted}. {doubt} is yours to say"
    return _assess("unknown", 0, cause, quotes)


def _either(phrases: Sequence[str]) -> str:
    return " or ".join(f"“{each.strip()}”" for phrase in phrases for each in phrase.split("|"))


def _assess(
    reading: Reading, confidence: float, cause: str, quotes: Sequence[Evidence] = ()
) -> Assessment:
    return Assessment(
        reading=reading,
        confidence=confidence,
        rationale=f"Exact check: {cause}.",
        evidence=tuple(dict.fromkeys(quotes))[:_MAX_QUOTES],
    )


def _speaks_of_governing_law(text: str) -> bool:
    return bool(_LAW.search(text) and _CHOOSES.search(text))


def _laws_chosen(text: str) -> list[str]:
    """The places whose law a passage chooses. Those of courts and addresses do not count."""
    text = " ".join(text.split())
    places = []
    for law in _LAW.finditer(text) if _speaks_of_governing_law(text) else ():
        before = text[max(0, law.start() - 80) : law.start()]
        if _NOT_A_CHOICE.search(before):
            continue
        if of := _OF_PLACE.match(text[law.end() : law.end() + 320]):
            name = _NAME.match(of["place"])
            places.append(_COMMON.split(name[0])[0].strip() if name else "")
        elif name := _NAME_BEFORE.search(before):
            # "Export Control Laws" is a defined term, but "governed by Delaware Law" is a choice.
            if not law[0].islower() and not _BY.search(before):
                continue
            places.append(_COMMON.split(name[0].rstrip().removesuffix(" State"))[-1].strip())
    places = [place for place in dict.fromkeys(places) if place]
    # A state's law is often chosen together with the federal law that applies there.
    return [place for place in places if _canonical(place) not in _FEDERATIONS] or places


def _same_place(chosen: str, listed: str) -> bool:
    """Compare places: "English" is "England and Wales", but "New Mexico" is not "Mexico"."""
    ours, theirs = _canonical(chosen), _canonical(listed)
    # Only the capitals are read, so "District of Columbia" arrives as "District".
    return ours == theirs or theirs.startswith((f"{ours} of ", f"{ours} and ", f"{ours}, "))


def _canonical(place: str) -> str:
    place = re.sub(rf"^(the )?{_TITLE}?(the )?| (state|law|usa)$", "", place.casefold())
    return _ADJECTIVES.get(place, place)
