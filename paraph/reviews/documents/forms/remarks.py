"""Doubt a promise that has a sign, a choice or a remark beside it which is not read as a Yes."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from paraph.reviews.documents.answers import (
    CROSSES,
    FIRST_PERSON,
    NOTE_HEADING,
    REQUIREMENT_HEADING,
    VERDICT_HEADING,
    is_claim,
    is_mark,
    is_qualified,
    is_short,
    word_answer,
    written_answer,
)
from paraph.reviews.documents.forms.boxes import CHOOSE
from paraph.reviews.documents.forms.lines import BAR, REACH, Found, Line

_STRANGE_MARK = re.compile(
    rf"[{CROSSES.replace('×', '')}⛔⚠❓❔➖⭕⚪👎🚫🚧🛑⏳🔜🔴🟠-🟫◐-◕]"
    r"|(?:^(?:• )?|(?<=[.:] ))(?:\[[-–+?~/oONn]\]|<[ xX]>|\{[ xX]\})(?= [A-Z]|$)"
    r"|^_{2,12} (?=[A-Z][a-z]+ .{0,60}\b(?:shall|will|may|must) )|\.{3} ?\[ ?\]$"
)
_ASKS_FOR_A_CHOICE = re.compile(rf"(?:^|[(:.,] ?|(?i:please) ){CHOOSE}(?! of)")
_STATES_A_CHOICE = re.compile(
    r"(?i)(?:\w+ )?(?:(?:option|alternative) (?:chosen|selected)|selection|choice"
    r"|(?:chosen|selected|applicable|agreed) (?:option|alternative))(?::| \|) "
)
_CROSSED = re.compile(r"[xX] [A-Z][a-z]+ .{0,60}\b(?:shall|will|may|must) ")
_NOT_ORDERED = re.compile(
    r"(?i)(?:\w+ )?(?:not (?:included|selected|ordered|offered|agreed)|out of scope"
    r"|optional (?:extras|add-ons))\b[^.]*$"
)
_ALTERNATIVE = re.compile(r"(?i)\W*(?:option|alternative) \w\b")
_LABELLED = re.compile(r"(?P<label>[A-Z][^:.|]{1,30}): (?P<words>.+)")
_FIELD = re.compile(r"(?:• )?[A-Z][^:.|\d]{1,30}: ")
_TAIL = re.compile(
    r"(?<=[a-z)]\.) (?:[-–—>→=]{1,2} (?P<set_off>[A-Za-z][^.]{1,40})\.?"
    r"|\((?P<aside>[A-Za-z ,-]{2,40})\)"
    r"|(?P<labelled>[A-Z][^:.]{1,30}: .{1,200})|(?P<bare>[A-Z][a-z]+(?: [a-z]+){0,2}|[A-Z]{2,12}))$"
)
_WORD = re.compile(r"\w\w+")
_ACCEPTANCE = re.compile(
    r"(?i)\b(?:accept|agree(?:[ds]?\b|ment ?[:|])|compl[iy]|confirm|appl(?:y|ies)\b)"
)
_REPLY_TITLE = re.compile(r"(?i)(?:\w+(?:['’]s)? )?(?:answer|response|reply|(?<= )position)")
_BIDDER = re.compile(r"(?i)vendor|supplier|bidder|provider|contractor|comments?|remarks?")
_COUNTERS = re.compile(
    r"We (?:(?:can ?not|can['’]t|are unable to|do not) (?:commit|agree|comply|meet)"
    r"|propose|reject|decline|disagree)"
)
_LONGEST_ITEM = 400
_LONGEST_LABEL = 16
_NEIGHBOURS = 6
"""How many lines away a like remark shows that a list is being answered."""


class _Remark(NamedTuple):
    """What follows a sentence."""

    place: str
    """The group of `_TAIL` that it is in, or "under" for the next line."""
    label: str
    words: str


def remarks_at(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield what is in doubt because of a line that has no answer of its own."""
    line = lines[index]
    if _STRANGE_MARK.search(line.text) and not line.boxes:
        yield line.whole("unclear")
    if len(line.text) > _LONGEST_ITEM * 3:
        return
    if _CROSSED.match(line.text):
        near = lines[max(index - 1, 0) : index + 2]
        yield from (each.whole("unclear") for each in near if _is_sentence(each.text))
    if is_short(line.text):
        yield from _choice_without_boxes(lines, index)
    may_promise = is_claim(line.text) or ". " in line.text
    if may_promise and (_has_unread_boxes(lines, index) or _has_unread_remark(lines, index)):
        yield line.whole("unclear")


def _choice_without_boxes(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield the items of a choice that is made by a letter, by a circle or by an unknown mark."""
    line, later = lines[index], lines[index + 1 : index + 1 + REACH]
    if _ASKS_FOR_A_CHOICE.search(line.text) and not any(each.boxes for each in [line, *later[:3]]):
        items = takewhile(lambda each: is_claim(each.text) or each.is_item, later)
        yield from (each.whole("unclear") for each in items)
    if _NOT_ORDERED.match(line.text):
        items = takewhile(lambda each: each.is_item and not each.boxes, later)
        yield from (each.whole("unclear") for each in items)
    if _STATES_A_CHOICE.match(line.text) and not line.boxes:
        near = lines[max(index - REACH, 0) : index + REACH]
        lettered = (
            e for e in near if _ALTERNATIVE.match(e.text) or re.match(r"\(?\w[.)] ", e.text)
        )
        yield from (each.whole("unclear") for each in lettered)


def _has_unread_boxes(lines: Sequence[Line], index: int) -> bool:
    """Whether a sentence is followed by boxes that have no question of their own."""
    line, later = lines[index], lines[index + 1 : index + 4]
    if line.boxes:
        stem, rest = line.text[: line.boxes[0].start].rstrip(), line.text[line.boxes[0].start :]
        is_open = any(not box.ticked for box in line.boxes) and any(map(str.isalpha, rest))
        return is_open and _is_sentence(stem) and is_short(rest)
    if line.is_row or not _is_sentence(line.text):
        return False
    near = (each.text for each in lines[max(index - 1, 0) : index + 2])
    if any(is_mark(text) and not set(text) & set("*•●■▪○") for text in near):
        return True
    boxed = list(takewhile(_is_bare_choice, later))
    return any(not box.ticked for each in boxed for box in each.boxes)


def _is_bare_choice(line: Line) -> bool:
    """Whether a line is boxes whose labels mean nothing alone, as "☐ Standard ☒ Custom" is."""
    if not line.boxes or len(line.text) > _LONGEST_ITEM:
        return False
    if line.boxes[0].start and (line.is_row or ":" in line.text):
        return bool(_ACCEPTANCE.match(line.text)) and line.boxes[0].start < _LONGEST_LABEL
    words = len(_WORD.findall(line.text)) / len(line.boxes)
    return words <= 1.5 or (words <= 5 and bool(_ACCEPTANCE.search(line.text)))


def _has_unread_remark(lines: Sequence[Line], index: int) -> bool:
    """A few words after a sentence may be a title, so there must be a sign that they answer it."""
    if _is_replied_to(lines, index):
        return True
    remark = _remark_on(lines, index)
    if not remark or written_answer(remark.words) == "yes":
        return False
    if _answers_by_itself(remark, lines[index].text):
        return True
    near = range(max(index - _NEIGHBOURS, 0), min(index + _NEIGHBOURS + 1, len(lines)))
    others = (_remark_on(lines, at) for at in near if at != index)
    alike = [each for each in others if each and each[:2] == remark[:2]]
    # A label that recurs with other words is a speaker's. With the same words it is a footer.
    speaks = remark.label and any(each != remark and is_short(each.words) for each in alike)
    return bool(speaks) or any(word_answer(each.words) for each in alike)


def _is_replied_to(lines: Sequence[Line], index: int) -> bool:
    """Whether the next line is plainly a reply, or the title of one, and that is not a Yes."""
    reply, after, *_ = [*(each.text for each in lines[index + 1 : index + 3]), "", ""]
    title, _, words = reply.replace(BAR, ": ", 1).partition(":")
    if _REPLY_TITLE.fullmatch(title):
        return written_answer(words.strip() or after) != "yes"
    return bool(_COUNTERS.match(reply))


def _answers_by_itself(remark: _Remark, sentence: str) -> bool:
    place, label, words = remark
    if label:  # Most labels are a cover page's next field, as in "Credit rating: N/A".
        if VERDICT_HEADING.fullmatch(label) or (" " in label and NOTE_HEADING.fullmatch(label)):
            return True
        is_a_speaker = _BIDDER.fullmatch(label) or f" {label} " in sentence.partition(". ")[0]
        replies = written_answer(words) or is_qualified(words) or FIRST_PERSON.match(words)
        return bool(is_a_speaker and replies)
    if place == "under":
        return bool(word_answer(words))
    if place == "bare":
        return bool(word_answer(words)) or not (words.istitle() or words.isupper())
    return True


def _remark_on(lines: Sequence[Line], index: int) -> _Remark | None:
    line = lines[index]
    if line.is_row or len(line.text) > _LONGEST_ITEM:
        return None
    later = lines[index + 1] if index + 1 < len(lines) else None
    tail = _TAIL.search(line.text)
    if tail and tail.lastgroup and _is_sentence(line.text[: tail.start()]):
        place, words = tail.lastgroup, tail[tail.lastgroup]
        # A page may end a few words into a sentence.
        if place == "bare" and later and not later.text[0].isupper() and not later.is_item:
            return None
    elif later and not (later.boxes or later.is_row) and _is_sentence(line.text):
        place, words = "under", later.text.removeprefix("• ")
    else:
        return None
    if labelled := _LABELLED.fullmatch(words):
        label, words = labelled.groups()
        is_next_field = _FIELD.match(line.text) and not REQUIREMENT_HEADING.match(line.text)
        is_term = is_next_field or (_is_sentence(words) and not FIRST_PERSON.match(words))
        return None if is_term and not NOTE_HEADING.fullmatch(label) else _Remark("", label, words)
    is_reply = is_short(words) and not words[0].isdigit() and not words.endswith(":")
    return _Remark(place, "", words) if is_reply else None


def _is_sentence(text: str) -> bool:
    return text.endswith(".") and is_claim(text)
