"""Find the options that were not chosen, with the later lines that belong to them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

from paraph.reviews.documents.answers import CROSSES, is_statement
from paraph.reviews.documents.forms.boxes import CHOOSE
from paraph.reviews.documents.forms.labels import unticked_labels
from paraph.reviews.documents.forms.lines import ANNOUNCES, BAR, REACH, Found, Line
from paraph.reviews.documents.passages import MARKER, SENTENCE_END, is_heading

_LONGEST_INSTRUCTION = 200
_TICK_TO_REFUSE = re.compile(
    r"(?i)\b(?:not|cannot|unable|never|exclu[ds]\w*|exceptions?|opt.?outs?|objects?|decline\w*|refuse\w*"
    r"|reject\w*|disable\w*|prohibit\w*|remove\w*|deleted|waive\w*|gaps|out of scope)\b"
)
_TICK_FOR_A_PURPOSE = re.compile(
    r"(?i)(?:please )?(?:tick|check|mark) .{0,40}\b(?:to|that|which|if) "
)
_TO_CHOOSE = re.compile(
    r"(?i)\b(?:appl[iy]|agree|accept|includ|select|cho[oi]|order|confirm|consent|allow|permit|add\b)"
)
_INSTRUCTS = re.compile(r"(?i)\b(?:tick|check|select|mark|indicate)\b|:\s*$")
_BRACKETED_INSTRUCTION = re.compile(rf"\((?i:please )?{CHOOSE}(?: that apply| box| only)?\)")
_OPTS_OUT = re.compile(r"(?i)\bopt(?:s|ed|ing)?.?out\b|\b(?:objects? to|prohibits?|forbids?)\b")
_APPLIES_IF_EMPTY = re.compile(
    r"(?i)\bunless\b[^.]{0,40}\b(?:tick|check)|\b(?:not |un-?)(?:ticked|checked)\b"
)
_NAMES_A_GROUP = re.compile(
    r"(?i)\b(?:package|option|addendum|plan|tier|module|terms|schedule|add-on|bundle|edition)\b"
)
_TO_FILL_IN = re.compile(r"(?i)\W*other\b[^:.]{0,30}:$")
_DELETE_ONE = re.compile(
    r"(?i)\b(?:delete|strike(?: out| through)?|cross out|circle) "
    r"(?:as (?:appl|appr|nec|req)|whichever|one(?! \w)\b|(?:if|where) (?:not |in)appl)"
)
_ALTERNATIVES = re.compile(r"(?<!\band)(?<!\d)[\w*\]] ?/ ?[\w*\[]|\] ?(?:or |OR )?\[|^\W{0,6}\[|\*")
_DRAFTERS_OPTION = re.compile(r"(?i)\[(?:option|alternative|alt\.?) ?\w?\b")


def unticked_in(line: Line) -> list[Found]:
    """Return the options of one line that are not ticked, with offsets into the line."""
    text, boxes = line.text, line.boxes
    cells = line.cells()
    spans = {(cell.start, cell.end) for cell in cells}
    if len(boxes) == 1 and boxes[0].start == 0:  # A box that opens a row stands for all of it.
        return list(unticked_labels(text, 0, len(text), boxes))
    if any((box.start, box.end) in spans for box in boxes):
        # Boxes and their labels are in cells of their own, so the bars say nothing.
        return list(unticked_labels(text.replace(BAR, " " * len(BAR)), 0, len(text), boxes))
    starts = [box.start for box in boxes]
    found: list[Found] = []
    for cell in cells:
        inside = boxes[bisect_left(starts, cell.start) : bisect_left(starts, cell.end)]
        found += unticked_labels(text, cell.start, cell.end, inside)
    return found


def options_at(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield what the boxes of a line that is no Yes or No question leave out or put in doubt."""
    line = lines[index]
    if not line.boxes:
        if line.text[0] in CROSSES:  # A cross may choose an option or refuse it.
            yield line.whole("unclear")
        return
    if _is_ticked_to_refuse(lines, index):
        yield line.whole("unclear")
        return
    options = unticked_in(line)
    for start, end, state in options:
        if _APPLIES_IF_EMPTY.search(line.text, start, end):
            state = "unclear"
        elif state == "unticked" and _OPTS_OUT.search(line.text, start, end):
            state = "unanswered"  # Not to opt out of something may be to allow it.
        elif state == "unticked" and (cut := _end_of_own_cell(lines, index)):
            yield line.part(cut, end, "unanswered")
            end = cut
        yield line.part(start, end, state)
    yield from _instruction(lines, index)
    if options and all(each.state == "unticked" for each in options):
        # The chosen words complete a sentence, which a check can read only without their box.
        inside = (box for box in line.boxes if box.ticked and box.start > 0)
        yield from (line.part(box.start, box.end, "answer") for box in inside)
    yield from _unticked_columns(lines, index)
    if any(each.end == len(line.text) for each in options) and not _TO_FILL_IN.match(line.text):
        yield from _nested_boxes(lines, index)
        yield from brought_in(lines, index, certain=line.text.endswith(":"))


def _end_of_own_cell(lines: Sequence[Line], index: int) -> int | None:
    """A box surely takes its whole row only in a table whose other rows open with one too."""

    def opens_row(line: Line) -> bool:
        return len(line.boxes) == 1 and line.boxes[0].start == 0 and line.is_row

    if not opens_row(lines[index]) or sum(map(opens_row, lines[max(index - 1, 0) : index + 2])) > 1:
        return None
    return lines[index].text.index(BAR)


def _instruction(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield a "(tick one)" before the boxes, which a check would take for part of the term."""
    for line in lines[max(index - 1, 0) : index + 1]:
        if found := _BRACKETED_INSTRUCTION.search(line.text):
            yield line.part(*found.span(), "answer")


def _is_ticked_to_refuse(lines: Sequence[Line], index: int) -> bool:
    """Whether the instruction over boxes may turn them round, as "Tick to exclude" does."""
    line = lines[index]
    stem = line.text[: line.boxes[0].start]
    above = (each.text for each in reversed(lines[max(index - REACH, 0) : index]) if not each.boxes)
    instruction = stem if stem.rstrip().endswith(":") else next(above, "")
    if len(instruction) >= _LONGEST_INSTRUCTION:
        return False
    if not _TICK_TO_REFUSE.search(instruction):
        return bool(_TICK_FOR_A_PURPOSE.match(instruction)) and not _TO_CHOOSE.search(instruction)
    return bool(_INSTRUCTS.search(instruction)) or is_heading(instruction)


def _unticked_columns(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield the cells under an empty box, where a table compares options column by column."""
    header = lines[index]
    count = len(header.boxes)
    if count < 2 or not count <= len(header.cells()) <= count + 1:
        return
    for line in lines[index + 1 : index + 1 + REACH]:
        cells = line.cells()
        if line.boxes or len(cells) != count + 1:
            return
        for box, cell in zip(header.boxes, cells[1:], strict=True):
            if not box.ticked:
                yield line.part(cell.start, cell.end, "unclear")


def _nested_boxes(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield the ticked lines that may be choices within an unticked one. Text has no indents."""
    parent = lines[index]
    if not _heads_a_group(parent):
        return
    later = lines[index + 1 : index + 1 + REACH]
    for line in takewhile(lambda each: each.boxes and not _heads_a_group(each), later):
        is_subordinate = parent.text.endswith(":") or is_statement(line.text) or line.is_item
        if is_subordinate and any(box.ticked for box in line.boxes):
            yield line.whole("unclear")


def _heads_a_group(line: Line) -> bool:
    is_name = len(line.text) < 80 and not is_statement(line.text)
    return line.text.endswith(":") or (is_name and bool(_NAMES_A_GROUP.search(line.text)))


def brought_in(lines: Sequence[Line], index: int, certain: bool) -> Iterator[Found]:
    """Yield the lines without boxes that an option or a question brings in.

    If it is `certain` to bring something in, the next line and the items after that are left out.
    Where an option ends is seldom certain, so any other line is only put in doubt.
    """
    opening = lines[index].text
    later = list(takewhile(lambda each: not each.boxes, lines[index + 1 : index + 1 + REACH]))
    if not later:
        return
    announces = certain or bool(ANNOUNCES.search(opening))
    is_open = announces or not SENTENCE_END.search(opening[-5:])
    ends_a_list = index > 0 and bool(lines[index - 1].boxes) and not announces
    sure = [later[0], *takewhile(lambda each: each.is_item, later[1:])] if certain else []
    yield from (line.whole("unanswered") for line in sure)
    for position, line in enumerate(later[len(sure) :], len(sure)):
        if not _opens_a_clause(line):
            belongs = is_open or line.is_item
        elif announces and _counts_from_one(later[: position + 1]):
            belongs = True
        else:  # An option's own text may open with a number or a title.
            is_next_section = line.text.endswith(":") or (ends_a_list and is_heading(line.text))
            belongs = is_open and position == 0 and not is_next_section
        if not belongs:
            return
        yield line.whole("unclear")


def _opens_a_clause(line: Line) -> bool:
    is_numbered = bool(MARKER.match(line.text)) and not line.is_item
    return is_numbered or is_heading(line.text[:200])


def _counts_from_one(lines: Sequence[Line]) -> bool:
    """Whether lines are numbered 1, 2, 3 or A, B, C, as a list of their own is."""
    labels = [re.split(r"[.)] ", line.text[:5])[0] for line in lines]
    return all(label in (str(at + 1), chr(ord("A") + at)) for at, label in enumerate(labels))


def alternatives_at(lines: Sequence[Line], index: int) -> Iterator[Found]:
    """Yield alternatives of which one was to be deleted, where they are all still there."""
    line = lines[index]
    if _DRAFTERS_OPTION.match(line.text):
        yield line.whole("unclear")
    if _DELETE_ONE.search(line.text):
        for near in lines[max(index - REACH, 0) : index + REACH]:
            if _ALTERNATIVES.search(near.text):
                yield near.whole("unclear")
        yield line.whole("unclear")
