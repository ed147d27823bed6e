"""Words that take from one party a right or a protection which a clause gives to them all."""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.contract.definitions import terms_used
from paraph.reviews.contract.mentions import mentions_in
from paraph.reviews.contract.outline import flat, passages_in, per_document, texts_of
from paraph.reviews.contract.overrides import is_usual_to_a_cap
from paraph.reviews.contract.parties import parties_of
from paraph.reviews.contract.stances import Kind
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Doubt, Evidence

_EXCEPTION = re.compile(
    r"(?i)(?<=.{20})\b(?:but(?! not limited)|only if|except|save|provided that)\b"
    r"|\b(?:if|where|when) (?:it|that party) is\b"
    r"|\b(?:if|where|when)(?= (?:\w+ ){1,4}(?:is|acts as) the (?:recipient|\w+ing party))"
)
_DENIAL = re.compile(
    r"(?i)\bnot (?:apply|extend|(?:be )?available) (?:to|for)\b|\bno such\b"
    r"|^(?=.{0,200}\b(?:only|alone|solely)\b).{0,80}\b(?:this|these|that|such|foregoing) "
    r"(?:right|exception|protection|limit|cap|clause|section)"
)
_LIFTS_A_CAP = re.compile(
    r"(?i)\bliab\w+[^.;]{0,80}\b(?:(?:is|be|remains?) (?:unlimited|uncapped|not (?:limit|capp)ed"
    r"(?! to))|without (?:any )?(?:limit|cap)\b|in full\b)|\b(?:unlimited|uncapped) liab"
    r"|\bno (?:limit|cap) (?:(?:on|to) [^.;]{0,40}\bliab|(?:shall |will )?appl)"
    r"|\bnothing\b[^.;]{0,80}\b(?:limit|cap|exclude)s?\b[^.;]{0,60}\bliab"
    r"|\b(?:limit|limitation|cap)s?\b[^.;]{0,60}\bnot (?:apply to|protect|benefit)\b"
)
_EXCEPT = re.compile(r"(?i)\b(?:except|save|other than|excluding|apart from)\b[^,;]{0,80}")


def carve_out(
    document: Document, quote: Evidence, kind: Kind, holders: Sequence[str], meant: Sequence[str]
) -> Doubt | None:
    """Doubt what the quote gives to `holders`, if other words may keep it from a party meant."""
    if kind in ("duty", "ban"):
        return None
    found = list(_beside(document, quote)) if len(holders) == len(parties_of(document)) else []
    if kind == "protection":
        protected = {*holders} & {*meant}
        found += (each for each in _uncapped(document, quote) if each[0] in protected)
    if not found:
        return None
    name, passage = found[0]
    reason = f"An exception singles out {name}. Check that this holds for both sides."
    return Doubt(check="party", reason=reason, evidence=(passage,) if passage else ())


def _singled_out(document: Document, text: str, since: int = 0) -> str | None:
    mentions = mentions_in(document, text)
    named = {m.parties[0] for m in mentions if len(m.parties) == 1 and m.start >= since}
    return named.pop() if len(named) == 1 else None


def _beside(document: Document, quote: Evidence) -> Iterator[tuple[str, Evidence | None]]:
    """Yield the party that an exception names, in the quote or in the sentence after it."""
    own, texts = passages_in(document, quote), texts_of(document)
    for index in own:
        exception = _EXCEPTION.search(texts[index])
        if exception and (name := _singled_out(document, texts[index], exception.end())):
            yield name, None
    following = texts[own.stop] if own.stop < len(texts) else ""
    if _DENIAL.search(following) and (name := _singled_out(document, following)):
        yield name, document.quote(document.passages[own.stop])


def _uncapped(document: Document, quote: Evidence) -> Iterator[tuple[str, Evidence]]:
    """Yield each party whose liability alone is left unlimited, beyond the customary cases."""
    excepted = " ".join(_EXCEPT.findall(flat(quote.quote)))
    definitions = [each.evidence for each in terms_used(document, quote) if each.name in excepted]
    for passage in (*definitions, *_lifting_a_cap(document)):
        text = flat(passage.quote)
        name = _singled_out(document, text)
        if name and passage != quote and not is_usual_to_a_cap(document, text):
            yield name, passage


@per_document
def _lifting_a_cap(document: Document) -> tuple[Evidence, ...]:
    pairs = zip(document.passages, texts_of(document), strict=True)
    return tuple(document.quote(passage) for passage, text in pairs if _LIFTS_A_CAP.search(text))
