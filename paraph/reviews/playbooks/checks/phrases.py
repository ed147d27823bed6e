"""The check of a phrase: whether the text says it, denies it, or leaves that open."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from paraph.reviews.contract import passage_at
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Evidence, Reading
from paraph.reviews.playbooks.checks.hedges import (
    CONDITION,
    EXCEPTION,
    NEGATION,
    blanked,
    hedge_in,
    taken_back,
    without_idioms,
    words,
)
from paraph.reviews.playbooks.checks.sentences import Sentence, following, sentences_of
from paraph.reviews.playbooks.checks.terms import UNTICKED, assessed, either
from paraph.reviews.playbooks.patterns import pattern_of
from paraph.reviews.playbooks.quantities.reading import plain

_OPENS_STATEMENT = (
    r"(?:we|you|your|it|its|they|there|our|this|nothing|none"
    r"|the \w+ (?:is|are|shall|will|may|can))\b"
)
_BREAK = re.compile(
    r"[;!?]|\b(?:but|because|so|although|whereas)\b"
    rf"|(?:[,:]| -| —|\band|\bas) (?={_OPENS_STATEMENT})",
    re.IGNORECASE,
)
_DENIES = re.compile(
    r"(?:\b(?:no|none|not|never|cannot|nor|neither)|n['’]t|\b(?:nothing|none(?: of \w+ \w+)?"
    r"|no \w+) (?:is|are|can be))"
    r"(?: (?:an?|any|be|ever|entirely|completely|totally|truly|wholly|of|your|such thing as|offers?"
    r"|provides?|promises?|guarantees?|gives?|claims?|says?|means?|considered|that|to|or))*"
    r" [\"“‘'*_]*$",
    re.IGNORECASE,
)
_HEARSAY = words(
    r"myths?|untrue|false|wrong|lies?|misleading|nonsense|so-called|supposed\w*|alleged\w*|ignore"
    r"|forget|disregard|den(?:y|ies)|doubt|disclaims?|beware|avoid|hardly|scarcely|rarely|seldom"
    r"|zero|far from|anything but|free (?:of|from)|unlike|others?|elsewhere|competitors?|critics"
    r"|some|they say|who says|(?:said|told|heard|think|thought)|little|non"
)
_TURNS = words(r"but|yet|until|unlike|like|better|as \w+ as|than|why|except|unless|only|just")
_ON_INVESTING = words(r"(?:when(?:ever)?|if)(?= (?:you )?(?:invest|trade|trading|buy|lend))")
_CONTRADICTS = words(r"not (?:here|with us|true|really|so)|(?:not|\w+n['’]t)(?=[.!]|$)|in theory")
_AFFIRMS = words(r"(?:is|are|do|does|can|will)(?=[.!,]|$)|until now|not any ?more|ours")


@dataclass(frozen=True)
class _Use:
    words: str
    reading: Reading
    quote: Evidence
    caveat: str = ""


def check_phrases(document: Document, phrases: Sequence[str], *, forbidden: bool) -> Assessment:
    """One plain use states a forbidden phrase. A required one must not be denied anywhere."""
    uses = list(_uses(document, pattern_of(*phrases), forbidden))
    if not uses:
        return assessed("absent", f"the text does not hold {either(phrases)}")
    uses = [use for use in uses if use.caveat != UNTICKED] or uses
    said, denied, unsure = (
        [use for use in uses if use.reading == reading]
        for reading in ("stated", "contradicted", "unknown")
    )
    if said and (forbidden or not denied):
        more = f", and it is found {len(said)} times in all" if len(said) > 1 else ""
        return assessed("stated", f"the text holds “{said[0].words}”{more}", _quotes(said))
    if said:
        cause = f"the text both says and denies “{said[0].words}”. Which counts is yours to say"
        return assessed("unknown", cause, _quotes([denied[0], *said]))
    if unsure:
        cause = f"the text holds “{unsure[0].words}”, but {unsure[0].caveat}. It is yours to say"
        return assessed("unknown", cause, _quotes(unsure))
    cause = f"the text holds “{denied[0].words}” only to deny it"
    return assessed("contradicted", cause, _quotes(denied))


def _quotes(uses: Sequence[_Use]) -> list[Evidence]:
    return [use.quote for use in uses]


def _uses(document: Document, pattern: re.Pattern[str], forbidden: bool) -> Iterator[_Use]:
    sentences = sentences_of(document)
    positions: list[int] = []
    for position, sentence in enumerate(sentences):
        positions += [position - 1] * (sentence.index - len(positions)) + [position]
    seen: dict[int, int] = {}
    for found in pattern.finditer(document.text) if sentences else ():
        first, last = (
            positions[min(passage_at(document, offset), len(positions) - 1)]
            for offset in (found.start(), found.end() - 1)
        )
        sentence, said = sentences[first], plain(found[0])
        seen[first] = seen.get(first, -1) + 1
        # A phrase may run over a line that was taken for the end of a sentence.
        text = " ".join([sentence.text, *(each.own for each in sentences[first + 1 : last + 1])])
        quote = sentence.quote
        if found.end() > quote.end:
            quote = document.excerpt(quote.start, max(found.end(), sentences[last].quote.end))
        inside = next(
            islice(pattern.finditer(text, len(sentence.lead_in)), seen[first], None), None
        )
        if inside is None:
            yield _Use(said, "unknown", quote, "its sentence could not be read")
            continue
        later = [each.own for each in following(sentences, last)]
        reading, caveat = _read(sentence, inside, later, forbidden)
        yield _Use(said, reading, quote, caveat)


def _read(
    sentence: Sentence, found: re.Match[str], later: Sequence[str], forbidden: bool
) -> tuple[Reading, str]:
    if option := sentence.unticked_at(found.string, found.start()):
        return "unknown", option
    text = without_idioms(found.string)
    earlier, rest = text[: found.start()], text[found.end() :]
    breaks = [each.end() for each in _BREAK.finditer(text) if each.end() <= found.start()]
    before = earlier[max(breaks, default=0) :]
    after = re.split(r"[,:(]| (?:and|if|when|with(?:out)?) ", _BREAK.split(rest)[0])[0]
    asks = "it is in a question" if "?" in rest else ""
    if denial := _DENIES.search(before[-120:]):
        # A denial passes a forbidden phrase, so it must be the whole of what the sentence does.
        around = f"{before[: len(before) - len(denial[0])]} {after}"
        caveat = (
            asks
            or hedge_in(around, NEGATION)
            or hedge_in(f"{earlier} {rest}", _HEARSAY, _TURNS, CONDITION, EXCEPTION)
            or taken_back(later)
            or hedge_in(" ".join((rest, *later[:1])), _AFFIRMS)
        )
        return ("unknown", caveat) if caveat else ("contradicted", "")
    caveat = hedge_in(f"{before} {after}", NEGATION)
    if not forbidden:
        caveat = (
            caveat
            or asks
            or hedge_in(f"{earlier} {rest}", _HEARSAY)
            or hedge_in(blanked(_ON_INVESTING, f"{earlier} {rest}"), CONDITION, EXCEPTION)
            or hedge_in(" ".join((rest, *later[:1])), _CONTRADICTS)
            or taken_back(later[:1])
        )
    return ("unknown", caveat) if caveat else ("stated", "")
