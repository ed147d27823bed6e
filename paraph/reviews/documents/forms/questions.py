"""Find the words that an answer denies or leaves open, and the answers themselves."""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.documents.answers import (
    CHOICE_HEADING,
    Answer,
    is_mark,
    is_statement,
    word_answer,
    written_answer,
)
from paraph.reviews.documents.forms.lines import ANNOUNCES, BAR, REACH, Found, Line, RowCell, State
from paraph.reviews.documents.forms.options import brought_in, unticked_in
from paraph.reviews.documents.forms.replies import LONGEST_QUESTION, cell_answers

_STATES: dict[Answer, State] = {"no": "no", "blank": "unanswered", "unclear": "unclear"}
_SENTENCE_END = re.compile(r"[.?!][\"”’)]?(?= |$)| \|(?= )")
_YES_OR_NO_QUESTION = re.compile(
    r"(?i)\W*(?:(?P<label>(?:Q|Question) ?[\d.]{0,9}[:)]?) |[\d.]{0,9}\w?[.)]? )?(?:[^,]{1,80}, )??"
    r"(?P<verb>do|does|did|is|are|will|would|shall|can|could|may|must|has|have)\b"
)
_REFERS_BACK = re.compile(
    r"(?i)\b(?:agreed?|accept(?:ed|able)?|comply|confirm(?:ed)?|this|these|that|above|foregoing)"
    r"(?: (?:requirement|clause|term|statement|control|condition)s?)?\?"
)
_GUIDANCE = re.compile(
    r"(?i)\(.*\)$|if (?:yes|no|not|so)\b"
    r"|(?:guidance|notes?|priority|weight|mandatory|reference|evidence|category)(?::| \|) "
)
_ANSWER_LABEL = re.compile(r"^(?:A\d*[.:]|Answer:|Response:) ")
_REFERENCE = re.compile(r"(?:[A-Z&]{1,6}[-. ]?){1,2}\d[\d.-]*[a-z]?")
_WORD_AFTER_BOX = re.compile(r"(?i)[ |]{0,3}\b(?:yes|no)\b ?")
_WORD_BEFORE_BOX = re.compile(rf"{_WORD_AFTER_BOX.pattern}$")


def is_header(lines: Sequence[Line], index: int) -> bool:
    """Whether a row's Yes and No are headings, which the rows under it then repeat."""
    if not lines[index].is_row:
        return False
    own = {cell.text for cell in lines[index].cells() if word_answer(cell.text)}
    below = lines[index + 1 : index + 4] if own else ()
    return any(cell.heading in own for line in below for cell in line.cells())


def answered(lines: Sequence[Line], index: int, answer: Answer) -> Iterator[Found]:
    """Yield what an answer does to its question, and to the lines that the question is about."""
    line = lines[index]
    if answer == "yes":
        # Without its first verb and its question mark, the question reads as the promise it is.
        for start, end in _questions(line.text):
            if asked := _YES_OR_NO_QUESTION.match(line.text, start, end):
                yield line.part(*asked.span("verb"), "answer")
                yield line.part(end - 1, end, "answer")
                if asked["label"]:
                    yield line.part(*asked.span("label"), "answer")
        return
    yield from _denied(line, _STATES[answer])
    yield from _asked_above(lines, index)
    if line.text.split(BAR)[0].endswith(":") or ANNOUNCES.search(line.text):
        yield from brought_in(lines, index, certain=False)


def _denied(line: Line, state: State) -> Iterator[Found]:
    """A No denies its question. A remark after it is the writer's own statement."""
    cells = line.cells()
    answers = cell_answers(cells)
    is_choice = len(line.boxes) == 1 and any(CHOICE_HEADING.fullmatch(c.heading) for c in cells)
    if state == "unanswered" and is_choice:
        state = "unticked"
    if state == "no" and "no" in answers:
        at = answers.index("no")
        is_asked = any(cell.text.endswith("?") or is_statement(cell.text) for cell in cells[:at])
        if is_asked and (at + 1 < len(cells) or not _is_bare(cells[at])):
            yield line.part(0, cells[at].start - len(BAR), "no")
            yield line.part(cells[at].start, len(line.text), "unclear")
            return
    yield line.whole(state)


def _is_bare(cell: RowCell) -> bool:
    return is_mark(cell.value) or bool(word_answer(cell.value))


def _asked_above(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield the earlier lines that an answer may be meant for, where its own is not the whole."""
    line, above = lines[index], lines[max(index - REACH, 0) : index][::-1]
    if line.is_item:
        items = next((at for at, each in enumerate(above) if not each.is_item), 0)
        if above[items:] and above[items].text.endswith((":", "?")) and not line.boxes:
            yield from (each.whole("unclear") for each in above[: items + 1] if not each.is_row)
    elif _is_about_the_line_above(line):
        for each in above:
            yield each.whole("unclear")
            if not (each.is_item or _GUIDANCE.match(each.text)):
                return


def _is_about_the_line_above(line: Line) -> bool:
    asked = line.text.partition("?")[0] + "?"
    is_short = asked.count(" ") < 10 and ". " not in asked[6:]
    return bool(_GUIDANCE.match(line.text) or (is_short and _REFERS_BACK.search(asked)))


def questions_in(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Read the questions of a line that has no answer as a whole, as running text has none.

    Only a question is denied. What follows its "No" is the writer's own statement.
    """
    line = lines[index]
    for start, end in _questions(line.text):
        answer = written_answer(_ANSWER_LABEL.sub("", line.text[end + 1 : end + 300]))
        if answer is None and _YES_OR_NO_QUESTION.match(line.text, start, end):
            yield line.part(start, end, "unclear")  # A question promises nothing by itself.
        elif answer in _STATES:
            yield line.part(start, end, _STATES[answer])
            if _REFERS_BACK.search(line.text, start, end):
                yield line.part(max(start - LONGEST_QUESTION, 0), start, "unclear")
                yield from _asked_above(lines, index)


def _questions(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _SENTENCE_END.finditer(text) if "?" in text else ():
        if text.endswith(("e.g", "i.e", "etc"), 0, stop.start()) and stop[0][0] == ".":
            continue
        if stop[0][0] == "?":
            yield start, stop.start() + 1
        start = stop.end()


def answer_marks(line: Line) -> Iterator[Found]:
    """Yield a line's bare Yes or No, with its boxes and its row's reference, such as "IR-2"."""
    cells = line.cells()
    for cell in cells if line.is_row else ():
        if not _is_bare(cell):
            continue
        is_the_term = is_mark(cell.value) and cell.heading and not _says_only_yes(cell.heading)
        if is_the_term:  # The heading is what was chosen, as in "24 hours: X".
            yield line.part(cell.start + len(cell.heading), cell.end, "answer")
        elif cell.start:
            yield line.part(cell.start - len(BAR), cell.end, "answer")
        elif cell.heading or len(cell.text) <= 3:
            yield line.part(0, cell.end + len(BAR), "answer")
    if line.is_row and _REFERENCE.fullmatch(cells[0].text):
        yield line.part(0, cells[1].start, "answer")
    for box in line.boxes:
        if before := _WORD_BEFORE_BOX.search(line.text, max(box.start - 7, 0), box.start):
            yield line.part(before.start(), box.end, "answer")
        if after := _WORD_AFTER_BOX.match(line.text, box.end):
            yield line.part(box.start, after.end(), "answer")


def _says_only_yes(heading: str) -> bool:
    return bool(word_answer(heading) or CHOICE_HEADING.fullmatch(heading))


def other_answers(line: Line) -> Iterator[Found]:
    """Yield the answers whose boxes are empty. A question after the last of them is not its own."""
    last = line.boxes[-1]
    word = _WORD_AFTER_BOX.match(line.text, last.end)
    question_follows = word and len(line.boxes) > 1 and line.text[word.end() :][:1].isupper()
    for start, end, state in unticked_in(line):
        if not (word and question_follows and start >= last.start):
            yield line.part(start, end, state)
        elif start == last.start:
            yield line.part(start, word.end(), "unticked")
