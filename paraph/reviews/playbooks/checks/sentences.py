"""A document as the checks read it: whole sentences, with their lead-ins and tick boxes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from paraph.reviews.contract.outline import (
    LONGEST_EXCERPT,
    excerpt,
    lead_ins,
    per_document,
    texts_of,
    title_of,
    unnumbered,
    within,
)
from paraph.reviews.documents.passages import ITEM_END, MARKER, SENTENCE_END
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.reviews.playbooks.checks.terms import MAYBE_UNTICKED, UNTICKED
from paraph.reviews.playbooks.quantities.reading import plain

_BOX = re.compile(r"(?P<empty>\[[ _]{0,3}\]|\( \)|[☐□▢◻❏❑])|\[ ?[xX✓✔] ?\]|\( [xX] \)|[☑☒✅⊠]")
_LONGEST_LEAD_IN = 600
_OPTION_REACH = 20
"""How many sentences after an empty box may still belong to its option."""


@dataclass(frozen=True)
class Sentence:
    index: int
    """That of its first passage."""
    quote: Evidence
    lead_in: str
    """The words that open its list, with a space after them."""
    own: str
    opens_paragraph: bool
    option: str = ""
    """The caveat that an empty box in an earlier sentence lays on this one."""

    @property
    def text(self) -> str:
        return self.lead_in + self.own

    def unticked_at(self, text: str, offset: int) -> str:
        """Return a caveat if a place in the sentence's text is in an option that is not ticked."""
        boxes = list(_BOX.finditer(text))
        earlier = [box for box in boxes if box.start() < offset]
        if boxes and not text[boxes[-1].end() :].strip(" .|"):
            # Where a box ends the line, the boxes may stand after their options.
            return MAYBE_UNTICKED if any(box["empty"] for box in boxes) else ""
        if earlier:
            return UNTICKED if earlier[-1]["empty"] else ""
        return self.option


@per_document
def sentences_of(document: Document) -> Sequence[Sentence]:
    texts = texts_of(document)
    sentences: list[Sentence] = []
    option: Sentence | None = None
    reach = 0
    for first, last in _runs(document):
        quote = excerpt(document, first, last)
        before = document.text[document.passages[first - 1].end : quote.start] if first else "\n"
        opening = [unnumbered(texts[at]) for at in lead_ins(document, first)]
        if not opening and first and texts[first - 1].endswith(":"):
            opening = [unnumbered(texts[first - 1])]
        lead_in = plain(" ".join(opening))[-_LONGEST_LEAD_IN:]
        # A box that stands alone on its line has no letters, so it is in no passage.
        alone = "".join(box[0] + " " for box in _BOX.finditer(before))
        own = alone + _without_number(plain(quote.quote))
        sentence = Sentence(first, quote, lead_in and f"{lead_in} ", own, "\n" in before)
        reach += 1
        caveat = _option_over(sentence, option, reach) if option else ""
        sentences.append(replace(sentence, option=caveat))
        if boxes := list(_BOX.finditer(own)):
            option, reach = (sentence if boxes[-1]["empty"] else None), 0
        elif not caveat:
            option = None
    return sentences


def _without_number(text: str) -> str:
    """Drop a clause's number, but not the figure that opens a form's answer, as in "24 hours"."""
    rest = unnumbered(text)
    return (
        text
        if re.match(r"\d+(?:\.\d+)? (?:[a-z%]|(?:Business |Day|Hour|Month|Year))", text)
        else rest
    )


def _runs(document: Document) -> Iterator[tuple[int, int]]:
    """Join the passages of one statement, as in "the lesser of (a) this and (b) that"."""
    texts, passages, first = texts_of(document), document.passages, 0
    for index, text in enumerate(texts):
        following = texts[index + 1] if index + 1 < len(texts) else ""
        closed = (ITEM_END.search(text[-12:]) and ", " not in text[-6:]) or SENTENCE_END.search(
            text[-5:]
        )
        marker = MARKER.match(following)
        continues = following[:1].islower() or bool(marker and marker["bracketed"])
        fits = following and passages[index + 1].end - passages[first].start < LONGEST_EXCERPT
        if closed or not (continues and fits) or title_of(text):
            yield first, index
            first = index + 1


def _option_over(sentence: Sentence, option: Sentence, distance: int) -> str:
    """Say whether a sentence belongs to the unticked option that was opened before it."""
    open_ended = not SENTENCE_END.search(option.own[-5:])
    if option.own.endswith(":") and (distance == 1 or option.own[-40:] in sentence.lead_in):
        return UNTICKED
    if not sentence.opens_paragraph and distance == 1:
        return UNTICKED
    clause, opened_in = sentence.quote.clause, option.quote.clause
    moved_on = clause and opened_in and not within(clause, opened_in)
    if distance > _OPTION_REACH or (moved_on and (distance > 1 or not open_ended)):
        return ""
    announces = re.search(r"(?i)\b(?:following|below|follows)\b", option.own)
    return MAYBE_UNTICKED if open_ended or announces or not sentence.opens_paragraph else ""


def following(sentences: Sequence[Sentence], position: int) -> Sequence[Sentence]:
    """Return the next sentence, and the few after it that are in the same paragraph."""
    ahead = sentences[position + 1 : position + 5]
    ends = (at for at, each in enumerate(ahead) if at and each.opens_paragraph)
    return ahead[: next(ends, len(ahead))]
