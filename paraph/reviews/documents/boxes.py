"""Find the tick boxes in a line of text, and the words that each empty one stands for."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from paraph.reviews.documents.answers import CROSSES, EMPTY_BOXES, TICKS
from paraph.reviews.documents.passages import OPEN_ENDED

_MARK = rf"[{TICKS}{CROSSES}xX*]"
_SURE_TICK = rf"[☑☒✅⊠⌧🗹🗷◉⦿🔘]|\[ ?{_MARK} ?\]|\( {_MARK} \)"
_CHOOSE = r"(?i:\b(?:select|choose|check|tick|mark|initial) (?:only )?(?:one|all|the app))"
_RADIO_BUTTONS = re.compile(
    rf"[◉⦿🔘]|[○◯●] ?Yes\W{{1,5}}No\b|\bYes ?[○◯●]\W{{1,3}}No\b"
    r"|[:?](?=[^\n]{0,80}○)(?=[^\n]{0,80}●)(?: [○●] [^\n○●:]{1,25}){2,4}(?:\n|$)"
    rf"|{_CHOOSE}[^○]{{0,300}}○"
)
_SENTENCE_BREAK = re.compile(r"[.;!?][\"”’)]?(?= +[A-Z“(]|\s*$)")
_WORD = re.compile(r"[\w$€£%][\w$€£%,.'’-]*(?<![,.])")
_NUMBERED = re.compile(r"\W*(?:\(?\w{1,4}[.)]|[\d.]+)?\W*")
_NEGATION = ("not", "never")
_SHORT = 6
"""An option of up to this many words may be followed by the rest of a shared sentence."""


class Box(NamedTuple):
    start: int
    end: int
    ticked: bool

    def moved(self, by: int) -> "Box":
        return Box(self.start + by, self.end + by, self.ticked)


class Found(NamedTuple):
    """The fields of an `Unchosen`."""

    start: int
    end: int
    state: str


class BoxStyle:
    """The signs that one document uses as boxes.

    Contracts also use "[ ]" as a blank to fill in, "(x)" as an item's label, and squares and
    circles as bullets. Such a sign is a box only where the document shows that it is.
    """

    def __init__(self, text: str) -> None:
        ticked, empty = [_SURE_TICK], ["☐", r"^\[[ _]{1,3}\](?= [A-Z\d“])"]
        if re.search(_SURE_TICK, text) or re.search(_CHOOSE, text):
            empty += [rf"[{EMPTY_BOXES}]", r"\[[ _]{0,3}\]"]
        if re.search(r"^\( ?\) [A-Z\d]|\( ?\) ?(?:Yes|No)\b", text, re.MULTILINE):
            ticked.append(rf"\((?:{_MARK}|[•●o])\)")
            empty.append(r"\( ?\)")
        if re.search(rf"(?<!\w)_{{1,8}} ?{_MARK} ?_{{1,8}} ", text):
            ticked.append(rf"(?<!\w)_{{1,8}} ?{_MARK} ?_{{1,8}}")
            empty.append(r"(?<!\w)_{2,12}(?= \w)")
        if "☐" in text:
            ticked.append("[✓✔]")
        # What follows could be bullets, so it is no proof that the form was filled in.
        self.has_a_tick = bool(re.search("|".join(ticked), text))
        if _RADIO_BUTTONS.search(text):
            ticked.append("[●⚫]")
            empty.append("[○◯⚪]")
        if re.search("[☐□]", text) and "■" in text:
            ticked.append("■")
            empty.append("□")
        self._box = re.compile(f"(?P<ticked>{'|'.join(ticked)})|{'|'.join(empty)}")

    def boxes_in(self, line: str) -> list[Box]:
        boxes = [Box(*each.span(), bool(each["ticked"])) for each in self._box.finditer(line)]
        if any(box.ticked for box in boxes) or re.search(r"\bYes\b", line):
            return boxes
        return [box for box in boxes if not _is_a_blank(line, box)]


def _is_a_blank(line: str, box: Box) -> bool:
    """Brackets inside a sentence, with no tick beside them, wait for a date or a name."""
    if line[box.start] not in "[(_":
        return False
    before, after = line[: box.start], line[box.end :]
    opens = before.endswith("| ") or (len(before) < 30 and _NUMBERED.fullmatch(before))
    return not (re.match(r" [\w“{]", after) if opens and after else not after)


def options_in(text: str, start: int, end: int, boxes: list[Box]) -> Iterator[Found]:
    """Yield the options between `start` and `end` that are not ticked."""
    if all(box.ticked for box in boxes):
        return
    stem, tail = text[start : boxes[0].start], text[boxes[-1].end : end]
    if _NUMBERED.fullmatch(stem[:30]) and len(stem) <= 30 and _WORD.search(tail):
        yield from _labels_after(text, end, boxes, in_sentence=False)
        return
    first = text[boxes[0].end : boxes[1].start] if boxes[1:] else ""
    if not _WORD.search(tail) or _echoes(_words(stem), _words(first)):
        yield from _labels_before(text, start, boxes)
        return
    opens = stem.rstrip().endswith((":", "?", ".", ")", "within", "than")) or OPEN_ENDED.search(
        stem.rstrip()[-20:]
    )
    if not (opens or _are_opposites(_words(first), _words(tail))):
        yield Found(start, end, "unclear")  # The labels could be on either side of their boxes.
        return
    yield from _labels_after(text, end, boxes, in_sentence=True)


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
        several = len(_SENTENCE_BREAK.findall(text, start + 30, first.start)) > 1
        yield Found(start, first.end, "unanswered" if several else "unticked")
        return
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
    stop = _SENTENCE_BREAK.search(text, min(start + 30, end), end)
    middle = stop.end() if stop else end
    yield Found(start, middle, "unticked" if sure else "unanswered")
    if middle < end:
        yield Found(middle, end, "unanswered")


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
        return 3 - len(sibling)
    if sibling[-1] in rest[: len(sibling) + 2]:
        return rest.index(sibling[-1]) + 1
    if len(rest) <= len(sibling) + 2:
        return len(rest)
    return 2 if len(sibling) == 2 and sibling[0].isdigit() and rest[0].isdigit() else 0
