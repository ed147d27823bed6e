"""Find the options of a form that were not chosen, and the questions that were answered No.

This works on the final text, so that it holds for every format. The words stay in the text, as
they do on the page.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paraph.reviews.documents.answers import (
    CROSSES,
    EMPTY_MARK,
    FILLED_MARK,
    Answer,
    is_mark,
    together,
    word_answer,
    written_answer,
)
from paraph.reviews.documents.boxes import Box, BoxStyle, Found, options_in
from paraph.reviews.documents.passages import MARKER, SENTENCE_END, is_heading

_PARAGRAPH = re.compile(r"[^\n]+")
_CELL = re.compile(r"(?:^|(?<= \| ))(?:(?! \| ).)+")
_LABELLED = re.compile(r"(?P<heading>[^:]{1,80}): (?P<value>.+)")
_LABELLED_ANSWER = re.compile(
    r"(?i)(?:(?P<label>[.?] (?:answer|response|a):)|[:…]|\.{3}| [-–—]) ?(?P<answer>[^:…]{2,})$"
)
_QUESTION = re.compile(r"(?<![^.?!]) ?[^.?!]+(?:\.\w[^.?!]*){0,5}\?")
_LONGEST_LABEL = 400
_STATES: dict[Answer | None, str] = {"no": "no", "blank": "unanswered", "unclear": "unclear"}
_ANSWER_LABEL = re.compile(r"(?i)(?:\w+ )?(?:answer|response|reply|a)\d*[:.] ?")
_TURNS_ANSWER = re.compile(
    r"(?i)except|deviat|waive|exclu|object|gap|opt.?out|declin|reject|\bnot\b"
)
_ANNOUNCES = re.compile(r"(?i)\b(?:following|below|follows)\b")
_YES_OR_NO = re.compile(r"(?i)[ |]{0,3}\b(?:yes|no)\b ?")
_REACH = 20
"""How many paragraphs after an empty box may still belong to its option."""


@dataclass(frozen=True)
class _Paragraph:
    start: int
    text: str
    boxes: list[Box]

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def unchosen_in(text: str) -> list[Found]:
    """Return the stretches of the text that a form does not, or may not, make terms."""
    style = BoxStyle(text)
    paragraphs = [
        _Paragraph(each.start(), each[0], style.boxes_in(each[0]))
        for each in _PARAGRAPH.finditer(text)
    ]
    found: list[Found] = []
    for index in range(len(paragraphs)):
        found += _unchosen_at(paragraphs, index)
    if not style.has_a_tick:
        # The form may not be filled in yet, or its boxes may be mere bullets.
        found = [f._replace(state="unanswered") if f.state == "unticked" else f for f in found]
    return sorted({each for each in found if text[each.start : each.end].strip()})


def _unchosen_at(paragraphs: list[_Paragraph], index: int) -> Iterator[Found]:
    paragraph = paragraphs[index]
    own = _answer_in(paragraph)
    answer = own or _answer_under(paragraphs, index)
    if own in ("yes", "no"):
        yield from (
            Found(paragraph.start + a, paragraph.start + b, "answer")
            for a, b in _bare_answers(paragraph)
        )
    if not answer:
        yield from _questions_answered_in_line(paragraph)
    if answer in _STATES:
        yield Found(paragraph.start, paragraph.end, _STATES[answer])
        if paragraph.text.split(" | ")[0].endswith(":") or _ANNOUNCES.search(paragraph.text):
            yield from _continuation(paragraphs, index, certain=False)
    if not paragraph.boxes:
        if paragraph.text[0] in CROSSES:
            yield Found(paragraph.start, paragraph.end, "unclear")
        return
    options = list(_options(paragraph))
    yield from (Found(paragraph.start + a, paragraph.start + b, state) for a, b, state in options)
    if not own and any(each.end == len(paragraph.text) for each in options):
        yield from _continuation(paragraphs, index, certain=paragraph.text.endswith(":"))


def _options(paragraph: _Paragraph) -> Iterator[Found]:
    """A row with one box is one option. In any other row, an option ends with its cell."""
    text, boxes = paragraph.text, paragraph.boxes
    if len(boxes) == 1 and (boxes[0].start == 0 or text[boxes[0].start - 3 :] == f" | {text[-1]}"):
        yield from options_in(text, 0, len(text), boxes)
        return
    cells = list(_CELL.finditer(text))
    alone = [any((b.start, b.end) == cell.span() for b in boxes) for cell in cells]
    if any(alone):  # Boxes and their labels are in cells of their own, so the bars say nothing.
        yield from options_in(text.replace("|", " "), 0, len(text), boxes)
        return
    for cell in cells:
        if inside := [box for box in boxes if cell.start() <= box.start < cell.end()]:
            yield from options_in(text, *cell.span(), inside)


def _answer_in(paragraph: _Paragraph) -> Answer | None:
    """Read the answer that a paragraph gives to its own question."""
    text = paragraph.text
    if ticked := _ticked_answer(text, paragraph.boxes):
        return ticked
    if " | " in text:
        cells = text.split(" | ")
        answers = [_cell_answer(cell) for cell in cells]
        if not _LABELLED.fullmatch(cells[0]):
            answers[0] = None
        return together(answers)
    labelled = _LABELLED_ANSWER.search(text) if len(text) < _LONGEST_LABEL else None
    if labelled and labelled["label"]:
        return written_answer(labelled["answer"])
    return word_answer(labelled["answer"]) if labelled and labelled.start() > 20 else None


def _questions_answered_in_line(paragraph: _Paragraph) -> Iterator[Found]:
    """Only the question is denied. What follows its "No" is the writer's own statement."""
    for found in _QUESTION.finditer(paragraph.text) if "? " in paragraph.text else ():
        answer = written_answer(paragraph.text[found.end() + 1 : found.end() + 300])
        if answer in _STATES:
            yield Found(
                paragraph.start + found.start(), paragraph.start + found.end(), _STATES[answer]
            )


def _bare_answers(paragraph: _Paragraph) -> Iterator[tuple[int, int]]:
    text = paragraph.text
    for cell in list(_CELL.finditer(text))[1:]:
        value = cell[0].rpartition(": ")[2]
        if is_mark(value) or word_answer(value):
            yield cell.start() - len(" | "), cell.end()
    for box in paragraph.boxes:
        if after := _YES_OR_NO.match(text, box.end):
            yield box.start, after.end()
        elif before := re.search(rf"{_YES_OR_NO.pattern}$", text[: box.start][-6:]):
            yield box.start - len(before[0]), box.end


def _cell_answer(cell: str) -> Answer | None:
    labelled = _LABELLED.fullmatch(cell)
    if not labelled:
        return "unclear" if cell[:1] in CROSSES and len(cell) < 3 else written_answer(cell)
    heading, value = labelled["heading"], labelled["value"]
    if EMPTY_MARK.fullmatch(value):
        return "blank"
    named, answer = word_answer(heading), written_answer(value)
    if named == "no":
        return "unclear" if answer == "no" else "no"
    if FILLED_MARK.fullmatch(value):
        # A cross under "Yes" chooses it, but under "Compliant" it may be the opposite of a tick.
        denies = value[0] in CROSSES and heading.lower() not in ("yes", "y")
        return (
            "unclear" if denies or (not named and _TURNS_ANSWER.search(heading)) else named or "yes"
        )
    if answer and _TURNS_ANSWER.search(heading):
        return "yes" if answer == "no" else "unclear"
    return answer or (named if heading.lower() == "yes" else None)


def _ticked_answer(text: str, boxes: list[Box]) -> Answer | None:
    """Read boxes that are labelled Yes and No, whether the labels follow or precede them."""
    if not boxes:
        return None
    edges = [0, *(at for box in boxes for at in (box.start, box.end)), len(text)]
    between = [text[a:b].strip(" |/,;") for a, b in zip(edges[::2], edges[1::2], strict=True)]
    if any(piece.endswith(":") and " | " in text for piece in between[:-1]) and len(boxes) == 1:
        return None
    after = [_label(piece.split(" | ")[0]) for piece in between[1:]]
    before = [word_answer(between[0].rpartition(" ")[2]), *map(word_answer, between[1:-1])]
    labels = after if after[0] and after[-1] else before
    if not (labels[0] and {"yes", "no"} & set(labels)) or (len(boxes) > 1 and not labels[1]):
        return None
    chosen = [label or "unclear" for label, box in zip(labels, boxes, strict=True) if box.ticked]
    if len(boxes) == 1 and not chosen and labels[0] == "no":
        return "unclear"
    return together(chosen) or "blank"


def _label(text: str) -> Answer | None:
    """Read a box's label, which may go on with an instruction, as in "No If so, explain"."""
    return written_answer(text) or (
        word_answer(text[:3]) if re.match(r"(?:Yes|No) [A-Z]", text) else None
    )


def _answer_under(paragraphs: list[_Paragraph], index: int) -> Answer | None:
    """Read an answer that stands on the lines under its question."""
    question, lines = paragraphs[index], []
    for line in paragraphs[index + 1 : index + 5]:
        bare = line.text
        for box in reversed(line.boxes):
            bare = f"{bare[: box.start]}|{bare[box.end :]}"
        labels = [label.strip() for label in bare.split("|") if label.strip(" /")]
        if not (line.boxes and labels and all(map(_label, labels[:2]))):
            break
        lines.append(line)
    if lines:
        if question.boxes and _ticked_answer(question.text, question.boxes):
            return None
        joined = " ".join(line.text for line in lines)
        offsets = [sum(len(x.text) + 1 for x in lines[:at]) for at in range(len(lines))]
        boxes = [
            box.moved(by) for line, by in zip(lines, offsets, strict=True) for box in line.boxes
        ]
        return _ticked_answer(joined, boxes)
    if index + 1 == len(paragraphs):
        return None
    reply = paragraphs[index + 1].text
    if label := _ANSWER_LABEL.match(reply):
        return written_answer(reply[label.end() :])
    if "?" in question.text[-200:]:
        return written_answer(reply)
    return word_answer(reply) if reply.lower().rstrip(".") in ("yes", "no", "n/a") else None


def _continuation(paragraphs: list[_Paragraph], index: int, certain: bool) -> Iterator[Found]:
    """Yield the paragraphs that an option brings in. Where they end is seldom certain."""
    option, later = paragraphs[index], paragraphs[index + 1 : index + 1 + _REACH]
    open_ended = not SENTENCE_END.search(option.text[-5:]) or _ANNOUNCES.search(option.text)
    for distance, (before, paragraph) in enumerate(pairwise([option, *later])):
        marker = MARKER.match(paragraph.text)
        item = (
            bool(marker and (marker["bracketed"] or marker["bullet"]))
            or paragraph.text[0].islower()
        )
        if paragraph.boxes and not (certain and before.text.endswith(":") and not distance):
            return
        if paragraph.boxes:
            certain = False  # It is the next option, or a choice within this one.
        if certain and (item or not distance):
            yield Found(paragraph.start, paragraph.end, "unanswered")
            continue
        certain = False
        moves_on = (marker and not item) or is_heading(paragraph.text[:200])
        first_of_option = open_ended and not distance and not paragraph.text.endswith(":")
        if paragraph.boxes or not (open_ended or item) or (moves_on and not first_of_option):
            return
        yield Found(paragraph.start, paragraph.end, "unclear")
