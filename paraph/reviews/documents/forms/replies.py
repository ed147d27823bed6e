"""Read the answer that a line is given: by its boxes, in its row, at its end or under it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from paraph.reviews.documents.answers import (
    ANSWER_HEADING,
    ASKERS_HEADING,
    CHOICE_HEADING,
    CROSSES,
    EMPTY_MARK,
    FILLED_MARK,
    REVERSING_HEADING,
    VERDICT_HEADING,
    Answer,
    is_statement,
    together,
    word_answer,
    written_answer,
)
from paraph.reviews.documents.forms.boxes import Box
from paraph.reviews.documents.forms.lines import BAR, Line, RowCell

LONGEST_QUESTION = 600
_SHORTEST_QUESTION = 20
"""A line with less before its colon is a field, such as "Security class: None"."""
_MOST_CHOICES = 4
_LABEL = re.compile(r"(?P<label>[^:|.]{1,40})(?:: ?| \| )|(?P<short>A\d*)[.:] ?")
_LABEL_AT_END = re.compile(r"[.?] (?P<label>[^:.?]{1,40}): ?(?P<answer>[^:]+)$")
_ANSWER_AT_END = re.compile(
    r"(?:[:…]|\.{3}| [-–—]|(?<=[a-z)])\.(?= )) ?(?P<answer>[^:….]{1,40})\.?$"
    r"| (?P<bracketed>\[[^\[\]]{2,40}\])\.?$"
)
_BARE_REPLIES = ("yes", "no", "n/a", "true", "false")
_FOLLOW_UP = re.compile(r"(?i)(?:yes|no) (?:if|please|comments?|explain|details?)\b")
_BEFORE_A_SENTENCE = re.compile(r"(?:Yes|No|YES|NO) [A-Z\d]")


def answer_in(line: Line) -> Answer | None:
    """Read the answer that a line gives to its own question."""
    if ticked := _ticked_answer(line.text, line.boxes):
        return ticked
    if line.is_row:
        return together(cell_answers(line.cells()))
    return _answer_at_end(line.text) if len(line.text) < LONGEST_QUESTION else None


def cell_answers(cells: list[RowCell]) -> list[Answer | None]:
    """Read each cell of a row."""
    has_statement = any(is_statement(cell.text) for cell in cells if not cell.heading)
    answers = [_cell_answer(cell, has_statement) for cell in cells]
    # A first cell is a label, as in "Excluded | Travel", unless it is a bare Yes, No or N/A.
    first = cells[0]
    is_bare = len(first.text) <= 3 and any(cell.text.count(" ") > 1 for cell in cells)
    if not (first.heading or is_bare):
        answers[0] = None
    return answers


def _cell_answer(cell: RowCell, has_statement: bool) -> Answer | None:
    if cell.heading:
        answer = _answer_under_heading(cell.heading, cell.value)
        if answer == "yes" and has_statement and _is_on_a_scale(cell):
            return "unclear"
        is_free_text = not answer and has_statement and _asks_for_answer(cell.heading)
        return "unclear" if is_free_text else answer
    if 0 < len(cell.text) < 3 and cell.text[0] in CROSSES:
        return "unclear"
    if has_statement and cell.text.lower() == "none":
        return "unclear"  # It may be of something else, such as a service credit.
    return written_answer(cell.text)


def _is_on_a_scale(cell: RowCell) -> bool:
    """Whether a mark is under a heading such as "Rarely", which does not plainly accept."""
    heading = cell.heading
    accepts = word_answer(heading) or _asks_for_answer(heading) or CHOICE_HEADING.fullmatch(heading)
    return bool(FILLED_MARK.fullmatch(cell.value)) and not accepts


def _answer_under_heading(heading: str, value: str) -> Answer | None:
    if ASKERS_HEADING.fullmatch(heading):
        return None
    if EMPTY_MARK.fullmatch(value):
        return "blank"
    column, answer = word_answer(heading), written_answer(value)
    if column == "no":
        return "unclear" if answer == "no" else "no"
    if FILLED_MARK.fullmatch(value):
        return _mark_under(heading, value)
    if answer and REVERSING_HEADING.search(heading):
        return "yes" if answer == "no" else "unclear"
    return answer or ("yes" if heading.lower() == "yes" else None)


def _mark_under(heading: str, mark: str) -> Answer:
    # A cross under "Yes" chooses it, but under "Compliant" it may be the opposite of a tick.
    may_deny = mark[0] in CROSSES and heading.lower() not in ("yes", "y")
    is_score = re.match(r"\d\d?(?:$| ?[-–=:(])", heading)
    if may_deny or is_score or REVERSING_HEADING.search(heading):
        return "unclear"
    return word_answer(heading) or "yes"


def _asks_for_answer(label: str) -> bool:
    return bool(ANSWER_HEADING.fullmatch(label) or VERDICT_HEADING.fullmatch(label))


def _answer_at_end(text: str) -> Answer | None:
    labelled = _LABEL_AT_END.search(text)
    if labelled and (labelled["label"] == "A" or _asks_for_answer(labelled["label"])):
        return _labelled_answer(labelled["label"], labelled["answer"], text[: labelled.start() + 1])
    ending = _ANSWER_AT_END.search(text, max(len(text) - 50, _SHORTEST_QUESTION))
    return word_answer(ending["answer"] or ending["bracketed"]) if ending else None


def _labelled_answer(label: str, value: str, question: str) -> Answer | None:
    """Only a person can tell whether free text, such as "On our roadmap", accepts a statement."""
    is_free_text = ANSWER_HEADING.fullmatch(label) and is_statement(question)
    return written_answer(value) or ("unclear" if is_free_text else None)


def _ticked_answer(text: str, boxes: list[Box]) -> Answer | None:
    """Read boxes that are labelled Yes and No, whether the labels follow or precede them."""
    if not boxes:
        return None
    pieces = [piece.strip(" |/,;") for piece in _around(text, boxes)]
    if len(boxes) == 1 and BAR in text and pieces[0].endswith(":"):
        return None  # The box is under a column's heading, which is read with its row.
    after = [_box_label(piece.split(BAR)[0]) for piece in pieces[1:]]
    before = [word_answer(pieces[0].rpartition(" ")[2]), *map(word_answer, pieces[1:-1])]
    labels = after if after[0] and (after[-1] or not before[0]) else before
    if not (all(labels[:2]) and {"yes", "no"} & set(labels)):
        return None
    chosen = [label or "unclear" for label, box in zip(labels, boxes, strict=True) if box.ticked]
    if labels == ["no"] and not chosen:
        return "unclear"
    return together(chosen) or "blank"


def _around(text: str, boxes: list[Box]) -> list[str]:
    """Return the text before the first box, and after each."""
    starts, ends = [0, *(box.end for box in boxes)], [*(box.start for box in boxes), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _box_label(text: str) -> Answer | None:
    """Read a box's label, which a sentence may follow, as in "No If so, explain"."""
    is_followed = _BEFORE_A_SENTENCE.match(text)
    return written_answer(text) or (word_answer(text[:3]) if is_followed else None)


def answer_under(lines: Sequence[Line], index: int) -> Answer | None:
    """Read an answer that stands on the lines under its question."""
    question, later = lines[index].text, lines[index + 1 : index + 1 + _MOST_CHOICES]
    if not later:
        return None
    asks = "?" in question[-200:]
    if choices := list(takewhile(lambda line: _holds_choices(line, asks), later)):
        return _ticked_answer(*_as_one_line(choices))
    reply = later[0].text
    if found := _LABEL.match(reply):
        label, value = found["short"] or found["label"], reply[found.end() :]
        if found["short"] or label == "A" or _asks_for_answer(label):
            return (
                answer_in(later[0]) if later[0].boxes else _labelled_answer(label, value, question)
            )
    if asks:
        return written_answer(reply)
    return word_answer(reply) if reply.lower().rstrip(".") in _BARE_REPLIES else None


def _holds_choices(line: Line, after_question: bool) -> bool:
    """Whether a line is only boxes for Yes and No, and has no question of its own after them."""
    if not line.boxes:
        return False
    pieces = (piece.strip(" |/") for piece in _around(line.text, line.boxes))
    labels = [piece.split(BAR)[0] for piece in pieces if piece][:2]
    read = _box_label if after_question else written_answer
    return bool(labels) and all(read(label) or _FOLLOW_UP.match(label) for label in labels)


def _as_one_line(lines: list[Line]) -> tuple[str, list[Box]]:
    text, boxes = "", []
    for line in lines:
        boxes += [Box(len(text) + box.start, len(text) + box.end, box.ticked) for box in line.boxes]
        text += f"{line.text} "
    return text, boxes
