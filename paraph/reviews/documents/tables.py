"""Write a table of any format as paragraphs, so that a mark keeps its column's heading."""

import re
from collections.abc import Sequence

from paraph.reviews.documents.answers import (
    EMPTY_MARK,
    FILLED_MARK,
    is_mark,
    word_answer,
    written_answer,
)
from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.flow import join_cells
from paraph.reviews.documents.passages import is_heading

Cell = list[str]
"""A cell's paragraphs. An empty cell has none."""
Headings = dict[int, str]
"""The headings of the columns that hold marks or answers, by index."""

_LONGEST_HEADING = 80
_LONGEST_QUESTION = 1500
_NOTHING = ("", "-", "–", "—")
_ANSWER_HEADING = re.compile(
    r"(?i)(?:\w+(?:['’]s)? )?(?:answers?|responses?|reply)\b.{0,20}"
    r"|\W*y(?:es)? ?(?:/|or) ?no?\b.{0,12}"
)


def table_paragraphs(rows: Sequence[Sequence[Cell]]) -> list[str]:
    """Each cell must stand at its column's index, so a merged cell is followed by empty ones."""
    texts = [[" ".join(cell).strip() for cell in row] for row in rows]
    marked = {at for row in texts for at, text in enumerate(row) if is_mark(text)}
    ticked_first = _is_ticked_first(texts, marked)
    headings: Headings = {}
    paragraphs = []
    for index, (row, cells) in enumerate(zip(rows, texts, strict=True)):
        if fresh := _headings_in(texts, index, marked, headings):
            headings = fresh
            paragraphs += join_cells(row)
        elif ticked_first and len(headings) < 2 and any(cells[1:]):
            paragraphs += _option(row, cells[0])
        else:
            paragraphs += _answered(cells, headings) or join_cells(row)
    return paragraphs


def _is_ticked_first(texts: list[list[str]], marked: set[int]) -> bool:
    """Whether the first column holds the ticks for the options beside it. Bullets are not ticks."""
    first = [row[0] for row in texts if row]
    return marked == {0} and any(is_mark(text) and text not in "•●■▪*○" for text in first)


def _option(row: Sequence[Cell], mark: str) -> list[str]:
    if mark and not is_mark(mark):
        return join_cells(row)
    first, *rest = join_cells(row[1:])
    # A cross that is not a letter may mean "no", where its neighbours are ticks.
    box = TICKED if mark in ("x", "X") else mark or UNTICKED
    return [f"{box} {first}", *rest]


def _headings_in(texts: list[list[str]], index: int, marked: set[int], now: Headings) -> Headings:
    """Return the headings of the marked columns, if this row is their header."""
    row = texts[index]
    named = {
        at: text.rstrip(": ")
        for at, text in enumerate(row)
        if text not in _NOTHING and len(text) <= _LONGEST_HEADING and not _is_numbering(at, row)
    }
    if any(map(is_mark, row)):
        return {}
    answers = {at: answer for at, text in named.items() if (answer := word_answer(text))}
    if {"yes", "no"} <= set(answers.values()) and _are_for_marks(texts, index, set(answers)):
        return {at: text for at, text in named.items() if at in answers or at in marked}
    if now and (len(now) < 2 or answers or not now.keys() <= named.keys()):
        return {}
    if marked and marked <= named.keys() and (len(marked) > 1 or _only_marks(texts, index, marked)):
        return {at: text for at, text in named.items() if at in marked or at in answers}
    if (
        now
        or any(text.lower() in ("yes", "no") for text in named.values())
        or len(named) < 2
        or any(sum(map(bool, r)) > 2 for r in texts[:index][-9:])
    ):
        return {}
    return {at: text for at, text in named.items() if _heads_answers(texts, index, at, len(named))}


def _is_numbering(column: int, row: list[str]) -> bool:
    """Whether a heading is the "No." over the rows' numbers, which comes before any other."""
    first = not any(row[:column])
    return (
        first
        and row[column].lower() in ("no", "no.")
        and not any(map(word_answer, row[column + 1 :][:1]))
    )


def _below(texts: list[list[str]], index: int, column: int) -> list[str]:
    rows = texts[index + 1 : index + 30]
    return [row[column] for row in rows if column < len(row) and row[column] not in _NOTHING]


def _are_for_marks(texts: list[list[str]], index: int, columns: set[int]) -> bool:
    """Tell a header's Yes and No from a row that gives two answers, as its neighbours do."""
    near = (row for row in texts[max(index - 1, 0) : index + 2] if row is not texts[index])
    return not any(
        all(at < len(row) and word_answer(row[at]) for at in columns) for row in near
    ) and not any(text.endswith("?") for text in texts[index])


def _only_marks(texts: list[list[str]], index: int, columns: set[int]) -> bool:
    """A cover page's "Term | Two years" is no header of a ticked box further down."""
    below = [text for column in columns for text in _below(texts, index, column)]
    first = not any(
        sum(map(bool, row)) >= sum(map(bool, texts[index])) for row in texts[:index][-9:]
    )
    return first and bool(below) and sum(map(is_mark, below)) > len(below) / 2


def _heads_answers(texts: list[list[str]], index: int, column: int, width: int) -> bool:
    if _ANSWER_HEADING.fullmatch(texts[index][column]):
        return True
    below = _below(texts, index, column)
    return width > 2 and bool(below) and all(map(word_answer, below))


def _answered(cells: list[str], headings: Headings) -> list[str]:
    """Write a row that has marks or answers as one paragraph. Return nothing for any other."""
    cells = [*cells, *[""] * (max(headings, default=0) + 1 - len(cells))]
    question = [text for at, text in enumerate(cells) if text and at not in headings]
    given = {at for at in headings if cells[at] not in _NOTHING}
    if not question or sum(map(len, question)) > _LONGEST_QUESTION:
        return []
    if not headings:
        answered = any(is_mark(text) or written_answer(text) for text in question[1:])
        return [_joined(question)] if answered else []
    if not given and _is_section_title(question):
        return []
    ticked = {at for at in given if not EMPTY_MARK.fullmatch(cells[at])}
    written = []
    for at, text in enumerate(cells):
        if at not in headings:
            written.append(text)
        elif not ticked:
            written.append(f"{headings[at]}: {UNTICKED}")
        elif at in ticked:
            plain = _ANSWER_HEADING.fullmatch(headings[at]) and not FILLED_MARK.fullmatch(text)
            written.append(text if plain and len(headings) == 1 else f"{headings[at]}: {text}")
    return [_joined(written)]


def _is_section_title(cells: list[str]) -> bool:
    text = cells[-1]
    is_title = is_heading(text) or len(text.split()) < 4
    return is_title and "?" not in text and not re.search(r"\D\d", text[3:])


def _joined(cells: list[str]) -> str:
    return " | ".join(join_cells([text] for text in cells if text))
