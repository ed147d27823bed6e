"""Find the words that each empty box in a line stands for. They may precede or follow it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from paraph.reviews.documents.forms.boxes import LONGEST_NUMBERING, NUMBERING, Box
from paraph.reviews.documents.forms.lines import Found
from paraph.reviews.documents.passages import OPEN_ENDED

_SENTENCE_BREAK = re.compile(r"[.;!?][\"”’)]?(?= +[A-Z“(]|\s*$)")
_WORD = re.compile(r"[\w$€£%][\w$€£%,.'’-]*(?<![,.])")
_FOR_EVERY_OPTION = re.compile(
    r"(?i)\W*(?:otherwise|in (?:either|any|each|both|all) (?:case|event)|whichever|regardless"
    r"|if (?:not|no (?:box|option)|neither|left|(?:this|the) box is (?:not|left)))"
)
_NEGATION = ("not", "never")
_SHORT = 6
"""An option of up to this many words may be followed by the rest of a shared sentence."""
_TITLE = re.compile(r"\W*(?:[xX]\W+)?(?:\(?[\w.]{1,6}[.)] )?(?:[\w&/-]+ ){0,2}[\w-]+\.(?= )")
"""An option's number and title, whose full stop does not end its sentence."""


def unticked_labels(text: str, start: int, end: int, boxes: list[Box]) -> Iterator[Found]:
    """Yield the options between `start` and `end` that are not ticked."""
    if all(box.ticked for box in boxes):
        return
    stem, tail = text[start : boxes[0].start], text[boxes[-1].end : end]
    first = _words(text[boxes[0].end : boxes[1].start]) if boxes[1:] else []
    if len(stem) <= LONGEST_NUMBERING and NUMBERING.fullmatch(stem) and _WORD.search(tail):
        yield from _labels_after(text, end, boxes, in_sentence=False)
    elif not _WORD.search(tail) or _echoes(_words(stem), first):
        yield from _labels_before(text, start, boxes)
    elif _leads_in(stem.rstrip()) or _are_opposites(first, _words(tail)):
        yield from _labels_after(text, end, boxes, in_sentence=True)
    else:
        yield Found(start, end, "unclear")  # The labels could be on either side of their boxes.


def _leads_in(stem: str) -> bool:
    """Whether the words before the first box introduce the options, and so are not one."""
    ends = (":", "?", ".", ")", "within", "than")
    return stem.endswith(ends) or bool(OPEN_ENDED.search(stem[-20:]))


def _labels_after(text: str, end: int, boxes: list[Box], in_sentence: bool) -> Iterator[Found]:
    for box, following in pairwise(boxes):
        if not box.ticked:
            yield from _option(text, box.start, following.start)
    last = boxes[-1]
    if last.ticked:
        return
    sibling = text[boxes[-2].end : last.start] if boxes[1:] else ""
    words = _words(sibling)
    if not words or _SENTENCE_BREAK.search(sibling) or (len(words) > _SHORT and not in_sentence):
        yield from _option(text, last.start, end, sure=not in_sentence or bool(words))
        return
    # The sentence goes on after its last option, so that is taken to be as long as its sibling.
    stop = _SENTENCE_BREAK.search(text, last.end, end)
    rest = list(_WORD.finditer(text, last.end, stop.start() if stop else end))
    if length := _length_like(words, [word[0].lower() for word in rest]):
        yield Found(last.start, rest[length - 1].end(), "unticked")
    else:
        yield Found(last.start, end, "unclear")


def _labels_before(text: str, start: int, boxes: list[Box]) -> Iterator[Found]:
    for earlier, box in pairwise(boxes):
        if not box.ticked:
            yield Found(earlier.end, box.end, "unticked")
    first = boxes[0]
    if first.ticked:
        return
    if len(boxes) == 1:
        several = _first_sentence_end(text, start, first.start) < first.start - 4
        yield Found(start, first.end, "unanswered" if several else "unticked")
        return
    # The first option has the start of the sentence before it, so its sibling gives its length.
    opening = max(start, *(text.rfind(sign, start, first.start - 2) + 1 for sign in ":?"))
    sibling = _words(text[first.end : boxes[1].start])
    stem = list(_WORD.finditer(text, opening, first.start))
    words = [word[0].lower() for word in stem]
    if len(words) <= len(sibling) + 2 or len(sibling) > _SHORT:
        yield Found(opening, first.end, "unticked")
    elif _echoes(words, sibling):
        length = len(sibling) + (words[-1] in _NEGATION) - (sibling[-1] in _NEGATION)
        yield Found(stem[-max(length, 1)].start(), first.end, "unticked")
    else:
        yield Found(start, boxes[-1].end, "unclear")


def _option(text: str, start: int, end: int, sure: bool = True) -> Iterator[Found]:
    """An option's first sentence is surely its own. A later one may apply to every option."""
    middle = _first_sentence_end(text, start, end)
    yield Found(start, middle, "unticked" if sure else "unanswered")
    if middle < end and not _FOR_EVERY_OPTION.match(text, middle, end):
        yield Found(middle, end, "unanswered")


def _first_sentence_end(text: str, start: int, end: int) -> int:
    title = _TITLE.match(text, start, end)
    stop = _SENTENCE_BREAK.search(text, title.end() if title else start, end)
    return stop.end() if stop else end


def _words(text: str) -> list[str]:
    words = [word.lower() for word in _WORD.findall(text)]
    return words[:-1] if words[-1:] == ["or"] else words


def _echoes(stem: list[str], option: list[str]) -> bool:
    """Whether the words before the first box are an option too, as in "24 hours ☐ 72 hours ☒"."""
    if not (stem and option):
        return False
    figures = stem[-1][-1].isdigit() and option[-1][-1].isdigit()
    units = len(stem) > 1 and len(option) > 1 and stem[-2].isdigit() and option[-2].isdigit()
    ends = (stem[-1:], stem[-2:])
    opposed = any(_are_opposites(end, option) and len(option) <= 2 for end in ends)
    return stem[-1] == option[-1] or stem[-1] == "yes" or figures or units or opposed


def _are_opposites(one: list[str], other: list[str]) -> bool:
    """Whether the options open as "may" and "may not" do."""
    negated = [len(words) > 1 and words[1] in _NEGATION for words in (one, other)]
    return bool(one and other) and one[0] == other[0] and negated[0] != negated[1]


def _length_like(sibling: list[str], rest: list[str]) -> int:
    """Return how many words of `rest` are an option like its sibling, or 0 if that is unclear."""
    if _are_opposites(sibling, rest) and len(sibling) <= 2:
        return 1 if len(sibling) == 2 else 2
    if sibling[-1] in rest[: len(sibling) + 2]:
        return rest.index(sibling[-1]) + 1
    if len(rest) <= len(sibling) + 2:
        return len(rest)
    return 2 if len(sibling) == 2 and sibling[0].isdigit() and rest[0].isdigit() else 0
