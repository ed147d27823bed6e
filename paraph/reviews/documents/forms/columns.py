"""Doubt a promise whose row has a cell that is neither a Yes nor known to be no answer at all.

Refusals are too many to list: "Roadmap", "NS", "Red", "Nein". So the harmless is listed instead.
"""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.documents.answers import (
    ANSWER_HEADING,
    ASKERS_HEADING,
    EMPTY_MARK,
    FIRST_PERSON,
    NOTE_HEADING,
    REQUIREMENT_HEADING,
    TICKS,
    VERDICT_HEADING,
    describes,
    is_claim,
    is_mark,
    is_qualified,
    is_short,
    is_statement,
    word_answer,
)
from paraph.reviews.documents.extraction import UNTICKED
from paraph.reviews.documents.forms.lines import BAR, REACH, Found, Line, RowCell
from paraph.reviews.documents.forms.replies import answer_in

_PRICE_OR_REFERENCE = re.compile(
    r"(?:[$€£]|[A-Z]{3} )[\d,.]+.{0,20}|(?!0+ ?%)[\d.]+ ?% \D{1,30}"
    r"|(?i:(?:clause|section|article|schedule|annex|§) ?\w[\w.()]*)"
    r"|\d+\.\d[\d.]*|\d{1,3}(?:,\d{3})+"
)
_NAME = re.compile(r"[A-Za-z-]+")
_LONGEST_HEADING = 80
_MOST_COLUMNS = 100


def unread_cells(lines: Sequence[Line]) -> Iterator[Found]:
    """Yield the rows that may hold a refusal, and the headings and cells that surely do not."""
    header: Line | None = None
    last = 0
    for index, line in enumerate(lines):
        if not 0 < line.text.count(BAR) < _MOST_COLUMNS:
            continue
        # A cell of several paragraphs interrupts the rows, but only a table's first is its header.
        if index - last > 1 and (_may_be_header(line) or index - last > REACH):
            header = None
        last = index
        if _may_be_header(line) and not (header and _lists_requirements(header)):
            header = line if _lists_requirements(line) or header is None else header
            continue
        yield from _row(line, header)


def _may_be_header(line: Line) -> bool:
    texts = line.text.split(BAR)
    is_term = (is_claim(text) or len(text) > _LONGEST_HEADING for text in texts)
    return not (line.boxes or any(is_term))


def _lists_requirements(header: Line) -> bool:
    return any(REQUIREMENT_HEADING.search(text) for text in header.text.split(BAR))


def _row(line: Line, header: Line | None) -> Iterator[Found]:
    cells = line.cells()
    claim = next((cell for cell in cells if _is_asked(cell.text)), None)
    answer = answer_in(line) if claim else None
    if claim is None or answer not in ("yes", None):
        return
    names = header.text.split(BAR) if header else []
    is_matrix = bool(header and _lists_requirements(header))
    describing = []
    if not answer and _compares_offers(cells, claim, names):
        yield line.part(claim.start, claim.end, "unclear")
    for at, cell in enumerate(cells):
        headings = _headings_over(cell, at, len(cells), names)
        if cell is claim:
            continue
        if headings and all(map(describes, headings)) and cell.text != "0":  # None was ordered.
            describing.append(cell)
            continue
        if cell.start < claim.start:
            # Under "Purpose | Description", the first column only names the second.
            is_asked = is_matrix and bool(headings) and "description" not in names[-1].lower()
            in_doubt = not answer and _may_refuse_from_the_left(cell, is_asked)
        elif answer:
            in_doubt = _qualifies_a_yes(cell)
        else:
            in_doubt = _may_refuse(cell, claim.text, is_matrix)
        if in_doubt:
            yield line.whole("unclear")
    if header and answer and all(map(_is_known, names)):
        # A check would take the headings, and an owner's name, for words that narrow the promise.
        yield header.whole("answer")
        for cell in describing:
            if cell.start > claim.start and _NAME.fullmatch(cell.text):
                yield line.part(cell.start - len(BAR), cell.end, "answer")


def _compares_offers(cells: list[RowCell], claim: RowCell, names: list[str]) -> bool:
    """Whether a promise is in one of several columns with names such as "Silver" and "Gold"."""
    if len(names) != len(cells):
        return False
    offers = [c for c, name in zip(cells[1:], names[1:], strict=True) if not _is_known(name)]
    return len(offers) > 1 and claim in offers


def _qualifies_a_yes(cell: RowCell) -> bool:
    is_the_answer = word_answer(cell.value) or EMPTY_MARK.search(cell.text)
    return not is_the_answer and is_qualified(cell.value)


def _is_asked(text: str) -> bool:
    return text.endswith("?") or is_claim(text)


def _is_known(heading: str) -> bool:
    patterns = (ANSWER_HEADING, VERDICT_HEADING, NOTE_HEADING)
    is_answer = word_answer(heading) or any(each.fullmatch(heading) for each in patterns)
    return bool(is_answer or describes(heading))


def _headings_over(cell: RowCell, column: int, count: int, names: list[str]) -> list[str]:
    """Return the headings that a cell may stand under. The text has no empty cells to count."""
    if cell.heading in names or ASKERS_HEADING.fullmatch(cell.heading):
        return [cell.heading]
    return names[column : column + len(names) - count + 1] if count <= len(names) else []


def _may_refuse_from_the_left(cell: RowCell, under_heading: bool) -> bool:
    """Words to the left are a label, as on a cover page, unless a header says otherwise."""
    if is_mark(cell.text) or any(map(str.isdigit, cell.text)):
        return False
    is_sign = not any(map(str.isalpha, cell.text))
    return under_heading or is_sign or word_answer(cell.text) in ("no", "unclear")


def _may_refuse(cell: RowCell, claim: str, is_matrix: bool) -> bool:
    if _PRICE_OR_REFERENCE.fullmatch(cell.text) or cell.text in (*TICKS, UNTICKED):
        return False
    if is_matrix:
        return True
    if not is_statement(claim) and cell.text != "0":  # It may be a label, and this its value.
        return is_short(cell.text) and not any(map(str.isdigit, cell.text))
    return is_short(cell.text) or bool(FIRST_PERSON.search(cell.text))
