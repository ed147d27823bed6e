"""Write a table of any format as paragraphs, so that a mark keeps its column's heading."""

import re
from collections.abc import Sequence

from paraph.reviews.documents.answers import (
    ANSWER_HEADING,
    ASKERS_HEADING,
    EMPTY_MARK,
    FILLED_MARK,
    NOTE_HEADING,
    REQUIREMENT_HEADING,
    REVERSING_HEADING,
    VERDICT_HEADING,
    describes,
    is_claim,
    is_mark,
    is_short,
    is_statement,
    word_answer,
    written_answer,
)
from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.flow import join_cells
from paraph.reviews.documents.passages import is_heading

Cell = list[str]
"""A cell's paragraphs. An empty cell has none."""
Headings = dict[int, str]
"""Headings by the index of their column."""

_LONGEST_HEADING = 80
_LONGEST_QUESTION = 1500
_ROWS_ABOVE, _ROWS_BELOW = 9, 29
"""How many rows are looked at to tell whether a row is a header."""
_NOTHING = ("", "-", "–", "—")
_BULLETS = "•●■▪*○"


def table_paragraphs(rows: Sequence[Sequence[Cell]]) -> list[str]:
    """Each cell must stand at its column's index, so a merged cell is followed by empty ones."""
    grid = _Grid([[" ".join(cell).strip() for cell in row] for row in rows])
    lists_options = grid.lists_options()
    headings: Headings = {}
    paragraphs = []
    for index, (row, texts) in enumerate(zip(rows, grid.rows, strict=True)):
        if fresh := grid.headings_in(index, headings):
            headings = fresh
            paragraphs += join_cells(row)
        elif lists_options and len(headings) < 2 and any(texts[1:]):
            paragraphs += _option(row, texts[0])
        else:
            paragraphs += (
                _answered(texts, headings) or _with_remark(texts, grid.header) or join_cells(row)
            )
    return paragraphs


class _Grid:
    """A table's texts. Few files mark their header rows, so these are told by what they hold."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows
        self.header = max(rows[:_ROWS_ABOVE], key=_width, default=[])
        """The first of the widest rows at the top, which is the header if there is one."""
        self._marked = {at for row in rows for at, text in enumerate(row) if is_mark(text)}

    def lists_options(self) -> bool:
        """Whether the first column holds the ticks for the options beside it."""
        first = [row[0] for row in self.rows if row]
        are_boxes = any(is_mark(text) and text not in _BULLETS for text in first)
        return self._marked == {0} and (are_boxes or {"●", "○"} <= set(first))

    def headings_in(self, index: int, current: Headings) -> Headings:
        """Return the headings of the columns of marks or answers, if this row is their header."""
        if any(map(is_mark, self.rows[index])):
            return {}
        named = _possible_headings(self.rows[index])
        answers = {at: answer for at, text in named.items() if (answer := word_answer(text))}
        over_marks = {at: text for at, text in named.items() if at in answers or at in self._marked}
        if {"yes", "no"} <= set(answers.values()) and self._heads_yes_and_no(index, set(answers)):
            return over_marks
        may_replace = len(current) > 1 and not answers and current.keys() <= named.keys()
        if (may_replace or not current) and self._heads_marks(index, named):
            return over_marks
        if current or not self._may_be_first_header(index, named):
            return {}
        return {at: text for at, text in named.items() if self._heads_answers(index, at, named)}

    def _heads_yes_and_no(self, index: int, columns: set[int]) -> bool:
        """Tell a header's Yes and No from a row that gives two answers, as its neighbours do."""
        neighbours = [*self._above(index)[-1:], *self.rows[index + 1 : index + 2]]
        answered = any(
            all(at < len(row) and word_answer(row[at]) for at in columns) for row in neighbours
        )
        return not answered and not any(text.endswith("?") for text in self.rows[index])

    def _heads_marks(self, index: int, named: Headings) -> bool:
        if not (self._marked and self._marked <= named.keys()):
            return False
        if len(self._marked) > 1:
            return True
        # A cover page's "Term | Two years" is no header of a ticked box further down.
        below = self._below(index, min(self._marked))
        is_first = all(_width(row) < _width(self.rows[index]) for row in self._above(index))
        return is_first and sum(map(is_mark, below)) > len(below) / 2

    def _may_be_first_header(self, index: int, named: Headings) -> bool:
        """Only a title and rows such as "Vendor | Acme" may come before a table's header."""
        gives_answer = any(text.lower() in ("yes", "no") for text in named.values())
        is_first = all(_width(row) <= 2 for row in self._above(index))
        return is_first and len(named) > 1 and not gives_answer

    def _heads_answers(self, index: int, column: int, named: Headings) -> bool:
        heading = named[column]
        if ANSWER_HEADING.fullmatch(heading):
            return True
        others = (text for at, text in named.items() if at != column)
        if VERDICT_HEADING.fullmatch(heading) and any(map(REQUIREMENT_HEADING.search, others)):
            return True
        # Two columns are more often a cover page, whose first row is no header.
        if len(named) == 2 and not REVERSING_HEADING.search(heading):
            return False
        below = self._below(index, column)
        return bool(below) and all(map(word_answer, below))

    def _above(self, index: int) -> list[list[str]]:
        return self.rows[max(index - _ROWS_ABOVE, 0) : index]

    def _below(self, index: int, column: int) -> list[str]:
        rows = self.rows[index + 1 : index + 1 + _ROWS_BELOW]
        return [row[column] for row in rows if column < len(row) and row[column] not in _NOTHING]


def _width(row: list[str]) -> int:
    return sum(map(bool, row))


def _possible_headings(row: list[str]) -> Headings:
    named = {
        at: text.rstrip(": ")
        for at, text in enumerate(row)
        if text not in _NOTHING and len(text) <= _LONGEST_HEADING
    }
    # A first "No." stands over the rows' numbers, unless a "Yes" follows it.
    first = next((at for at, text in enumerate(row) if text), 0)
    is_no = named.get(first, "").lower() in ("no", "no.")
    if is_no and not word_answer(named.get(first + 1, "")):
        del named[first]
    return named


def _option(row: Sequence[Cell], mark: str) -> list[str]:
    if mark and not is_mark(mark):
        return join_cells(row)
    first, *rest = join_cells(row[1:])
    # A cross that is not a letter may mean "no", where its neighbours are ticks.
    box = {"x": TICKED, "X": TICKED, "●": TICKED, "○": UNTICKED, "": UNTICKED}.get(mark, mark)
    return [f"{box} {first}", *rest]


def _answered(cells: list[str], headings: Headings) -> list[str]:
    """Write a row that has marks or answers as one paragraph. Return nothing for any other."""
    cells = [*cells, *[""] * (max(headings, default=0) + 1 - len(cells))]
    question = [text for at, text in enumerate(cells) if text and at not in headings]
    if not question or sum(map(len, question)) > _LONGEST_QUESTION:
        return []
    if not headings:
        on_the_right = any(is_mark(text) or written_answer(text) for text in question[1:])
        on_the_left = word_answer(question[0]) and any(map(is_statement, question[1:]))
        return [_joined(question)] if on_the_right or on_the_left else []
    given = {at for at in headings if cells[at] not in _NOTHING}
    if not given and _is_section_title(question[-1]):
        return []
    filled = {at for at in given if not EMPTY_MARK.fullmatch(cells[at])}
    is_unanswered = all(ASKERS_HEADING.fullmatch(headings[at]) for at in filled)
    written = []
    for at, text in enumerate(cells):
        if at not in headings or (at in filled and _speaks_for_itself(text, headings, question)):
            written.append(text)
        elif at in filled:
            written.append(f"{headings[at]}: {text}")
        elif is_unanswered:
            written.append(f"{headings[at]}: {UNTICKED}")
    return [_joined(written)]


def _with_remark(cells: list[str], header: list[str]) -> list[str]:
    """Keep a long promise with the few words beside it, and show where a response is missing."""
    claim = next((at for at, text in enumerate(cells) if is_claim(text)), None)
    if claim is None or sum(map(len, cells)) > _LONGEST_QUESTION:
        return []
    remarks = [text for text in cells[claim + 1 :] if text]
    if remarks:
        return [_joined(cells)] if all(map(is_short, remarks)) else []
    if claim >= len(header) or not REQUIREMENT_HEADING.search(header[claim]):
        return []
    others = (text for text in header[claim + 1 :] if text and not NOTE_HEADING.fullmatch(text))
    asked = [text for text in others if not describes(text)]
    if not asked or any(map(is_claim, header)):
        return []
    return [_joined([*cells, f"{asked[0]}: –"])]


def _speaks_for_itself(answer: str, headings: Headings, question: list[str]) -> bool:
    """Whether an answer is clear without its heading.

    Free text beside a statement is not, as it would read as more of that statement.
    """
    heading, *others = headings.values()
    if others or not ANSWER_HEADING.fullmatch(heading) or FILLED_MARK.fullmatch(answer):
        return False
    has_boxes = UNTICKED in answer or TICKED in answer
    return has_boxes or bool(written_answer(answer)) or not any(map(is_statement, question))


def _is_section_title(text: str) -> bool:
    is_title = is_heading(text) or len(text.split()) < 4
    has_a_figure = re.search(r"\D\d", text[3:])
    return is_title and "?" not in text and not has_a_figure


def _joined(cells: list[str]) -> str:
    return " | ".join(join_cells([text] for text in cells if text))
