"""Doubts about the text itself: where its reader was unsure, and where OCR may have misread it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from paraph.reviews.contract.outline import (
    excerpt,
    lead_ins,
    overlap,
    passage_at,
    passages_in,
    per_document,
    sentence_at,
)
from paraph.reviews.documents.types import Document, Unsure
from paraph.reviews.findings import Assessment, Doubt, Evidence
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.workflow.forms import quote_of

_MOST_SHOWN = 3
_NEAR = 600
"""An option within this many characters of a quote may be an alternative to it."""
_DECISIVE = (
    "no not nor never none neither nothing cannot without unless except only "
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million billion percent hour hours day days week weeks month months year "
    "years unlimited may shall"
)
_COMMON = (
    "a an and any as at be by do for from has have in is it its of on or our that the then this "
    "to with your"
)
_ALIKE = 0.8
_ALIKE_IF_DOUBTED = 0.55
_LIKENESS_BY_LENGTH = {2: 0.5, 3: 0.65, 4: 0.75}
"""One wrong letter is a larger share of a short word."""
_WORD = re.compile(r"\S+")
_BEFORE_NEGATION = re.compile(r"(?i)\b(?:shall|will|may|must|can|should|does|do|is|are) $")
_UNIT_AFTER = re.compile(
    r"(?i)\W{0,2} ?(?:(?:business |calendar |working )?(?:hour|day|week|month|year)|%)"
)
# OCR is sometimes sure of a word that no writer could have meant.
_IMPOSSIBLE = re.compile(
    r"\b(?i:shall|will|may|must|should|does|is|are) "
    r"(?P<negation>n[o0]?[lfi1]|n[0ce]t|[mrhu]ot|nat|n ot|no t)\b"
    r"(?! \d| of| amount)"
    r"|\b(?P<joined>(?i:shall|will|may|must|does|is|are)not)\b"
    # A figure has a stray sign or letter in it, or a gap. A speck is often read as a point.
    r"|(?<![^\s(])(?P<figure>\d{0,3}[^\s\d(),/<>≤≥–-]\d{1,3}|\d{1,3}[^\s\d)+-]|\d{1,2} \d{1,2})"
    r"(?=\)? (?:business |calendar |working )?(?:hour|day|week|month|year))"
)


def with_misreadings(
    document: Document, requirement: Requirement, assessment: Assessment
) -> Assessment:
    """Add the doubts about the words that an assessment rests on, and say if OCR read them."""
    if not (document.unsure or document.recognised):
        return assessment
    if assessment.reading == "absent":
        doubts = [*_unsure(document, document.unsure), *_maybe_missed(document, requirement)]
        subject, recognised = "Some of the text", bool(document.recognised)
    else:
        doubts = doubts_about_text(document, list(_relied_on(document, assessment)))
        subject = "The quote"
        recognised = any(_is_recognised(document, quote) for quote in assessment.evidence)
    if recognised:
        rationale = f"{assessment.rationale} {subject} was recognised from a picture (OCR)."
        assessment = assessment.model_copy(update={"rationale": rationale, "recognised": True})
    return assessment.doubted(*doubts)


def doubts_about_text(document: Document, quotes: Sequence[Evidence]) -> list[Doubt]:
    """Return the reasons to think that the page does not say what these quotes do."""
    near = [each for each in document.unsure if _touches(document, each, quotes)]
    return [*_unsure(document, near), *_misread(document, quotes, near)]


def _is_recognised(document: Document, quote: Evidence) -> bool:
    return any(line.overlaps(quote) for line in document.recognised)


def _relied_on(document: Document, assessment: Assessment) -> Iterator[Evidence]:
    """Yield the quotes as whole sentences, with their lead-ins and what they refer to."""
    for quote in assessment.evidence:
        yield quote
        for index in passages_in(document, quote):
            yield sentence_at(document, index)
            yield from (excerpt(document, at, at) for at in lead_ins(document, index))
    yield from (each.evidence for each in assessment.references if not each.evidence.document)


def _touches(document: Document, unsure: Unsure, quotes: Sequence[Evidence]) -> bool:
    """Whether a stretch covers the document, a quote, or an option that could replace one."""
    if unsure.start == unsure.end or any(map(unsure.overlaps, quotes)):
        return True
    is_near = any(q.start - _NEAR < unsure.end and unsure.start < q.end + _NEAR for q in quotes)
    return bool(unsure.reason) and is_near and any(map(unsure.overlaps, document.unchosen))


def _unsure(document: Document, stretches: Sequence[Unsure]) -> Iterator[Doubt]:
    """Yield one doubt for each reason that the file's reader gave."""
    by_reason: dict[str, list[Unsure]] = {}
    for each in stretches:
        if each.reason:
            by_reason.setdefault(each.reason, []).append(each)
    for reason, places in list(by_reason.items())[:_MOST_SHOWN]:
        quotes = [quote_of(document, each) for each in places[:_MOST_SHOWN] if each.end]
        yield Doubt(check="file", reason=reason, evidence=tuple(quotes))


def _misread(
    document: Document, quotes: Sequence[Evidence], near: Sequence[Unsure]
) -> Iterator[Doubt]:
    """Yield a doubt if OCR was unsure of a word that decides, or of much of a quote."""
    words = [each for each in near if not each.reason]
    suspects = [document.text[each.start : each.end] for each in words if _decides(document, each)]
    for quote in quotes:
        if _is_recognised(document, quote):
            suspects += [each[each.lastgroup or 0] for each in _IMPOSSIBLE.finditer(quote.quote)]
    if suspects:
        listed = ", ".join(f"“{word}”" for word in list(dict.fromkeys(suspects))[:5])
        reason = (
            f"OCR may have misread a figure or a negation: {listed}. Check it against the page."
        )
        yield Doubt(check="ocr", reason=reason)
    elif any(overlap(quote, bad) for quote in quotes for bad in _badly_read(document)):
        reason = "OCR was unsure of much of this passage. Check it against the page."
        yield Doubt(check="ocr", reason=reason)


def _decides(document: Document, unsure: Unsure) -> bool:
    """Whether a doubtful word is, or could have been, a figure or a negation."""
    text, word = document.text, document.text[unsure.start : unsure.end].lower()
    passage = document.passages[passage_at(document, unsure.start)]
    if _UNIT_AFTER.match(text, unsure.end):
        return True
    if word in ("yes", "y") and any(map(unsure.overlaps, document.unchosen)):
        return True
    if any(map(str.isdigit, word)):
        # A clause's own number is not one of its figures.
        return not (passage.clause and unsure.start <= passage.start + 1 and len(word) < 8)
    if word in _COMMON.split():
        return False
    before = text[max(unsure.start - 12, 0) : unsure.start]
    if word.endswith(("n't", "n’t", "not")) or (len(word) <= 4 and _BEFORE_NEGATION.search(before)):
        return True
    return any(
        get_close_matches(part, _DECISIVE.split(), 1, _LIKENESS_BY_LENGTH.get(len(part), _ALIKE))
        for part in word.replace("rn", "m").split("-")
    )


@per_document
def _badly_read(document: Document) -> list[Evidence]:
    """Return the passages of some length in which OCR doubted over a quarter of the words."""
    starts = [each.start for each in document.unsure if not each.reason]
    found = []
    for passage in document.passages if starts else ():
        doubted = bisect_left(starts, passage.end) - bisect_left(starts, passage.start)
        length = len(document.text[passage.start : passage.end].split())
        if doubted > 2 and length >= 6 and doubted > length / 4:
            found.append(document.quote(passage))
    return found


def _maybe_missed(document: Document, requirement: Requirement) -> Iterator[Doubt]:
    """Yield reasons to think that an absent term is there, in words that OCR got wrong."""
    if not document.recognised:
        return
    if badly := _badly_read(document):
        reason = "OCR was unsure of much of a passage, which could hold this. Check the page."
        yield Doubt(check="ocr", reason=reason, evidence=tuple(badly[:_MOST_SHOWN]))
    check = requirement.check
    phrases = [*(check.phrase or check.about)] if check else []
    for phrase in (each.strip(" *").lower() for listed in phrases for each in listed.split("|")):
        if near := _nearly(document, phrase):
            reason = f"“{near.quote}” may be “{phrase}”, misread by OCR. Check it against the page."
            yield Doubt(check="ocr", reason=reason, evidence=(near,))


def _nearly(document: Document, phrase: str) -> Evidence | None:
    """Find recognised words that are a few letters away from a phrase."""
    matcher, length = SequenceMatcher(b=phrase, autojunk=False), len(phrase.split())
    if len(phrase) < 5:
        return None
    words = [
        word
        for line in document.recognised
        for word in _WORD.finditer(document.text, line.start, line.end)
    ]
    doubted = {each.start for each in document.unsure if not each.reason}
    for at, first in enumerate(words):
        # OCR can also split a word or join two.
        for last in words[at + max(length - 2, 0) : at + length + 1]:
            text = document.text[first.start() : last.end()].lower().strip(".,;:()")
            matcher.set_seq1(text)
            is_doubted = first.start() in doubted and last.start() in doubted
            least = _ALIKE_IF_DOUBTED if is_doubted and len(phrase) > 9 else _ALIKE
            is_like = matcher.real_quick_ratio() > least and matcher.quick_ratio() > least
            if is_like and phrase not in text and text not in phrase and matcher.ratio() > least:
                return document.excerpt(first.start(), last.end())
    return None
