"""Lay the pieces of a table's lines out in columns and rows."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from paraph.reviews.documents.answers import is_mark
from paraph.reviews.documents.flow import Joint, TextLine, paragraphs
from paraph.reviews.documents.pdf.forms.cells import BOX, Rules, heads_answers, is_answer, is_number
from paraph.reviews.documents.pdf.forms.lines import Area, distance, phrase
from paraph.reviews.documents.pdf.forms.rows import Level, TableRow, divide
from paraph.reviews.documents.pdf.fragments import Fragment
from paraph.reviews.documents.pdf.layout import Table, level_rows
from paraph.reviews.documents.tables import Cell

Heading = tuple[Fragment, Area]
"""A line of a column's heading, and the width of its cell if that is ruled."""

WHICH_COLUMN = "It is not clear which heading the mark in this row is under. Check it on the page."
WHICH_ROW = "It is not clear which row a mark or an answer here is in. Check it on the page."


@dataclass
class Column:
    left: float
    right: float
    heading: list[Fragment] = field(default_factory=list)
    body: list[Fragment] = field(default_factory=list)
    strays: list[Fragment] = field(default_factory=list)
    """Marks and answers that may belong under another heading."""

    @property
    def holds_answers(self) -> bool:
        if self.body and any(map(heads_answers, self.heading)):
            return True
        return sum(is_mark(p.text) or is_answer(p) for p in self.body) > 0.3 * len(self.body)

    @property
    def takes_answers(self) -> bool:
        """A column may be empty on one page and have marks on the next."""
        return self.holds_answers or not self.body


@dataclass
class GridRow:
    cells: list[list[Fragment]]
    question: list[Fragment]
    answered: bool
    doubt: str

    def wording(self) -> str:
        return " ".join(line.text for line in self.question)

    def rest_on(self, next_page: list[Fragment]) -> list[Fragment]:
        """The lines at the top of the next page that seem to finish this row's question."""
        last = self.question[-1]
        rest: list[Fragment] = []
        for at, row in enumerate(level_rows(f for f in next_page if not isinstance(f, Table))):
            line = next((piece for piece in row if abs(piece.left - last.left) < 1.5), None)
            if rest and (line is None or line.y - rest[-1].y > 1.5 * line.size):
                break
            if line and (rest or (at < 3 and line.text[0].islower() and line.y < last.y)):
                rest.append(line)
        return rest


def cell_text(pieces: list[Fragment]) -> Cell:
    return paragraphs([TextLine(piece.text, Joint.WRAPPED) for piece in pieces])


def columns_of(headings: list[Heading], body: list[Fragment], rules: Rules) -> list[Column]:
    """Pieces that overlap from left to right, or that share a ruled cell, are in one column."""
    placed = [(area.grown(-0.5), piece, True) for piece, area in headings]
    placed += [(rules.cell(piece) or Area.of(piece), piece, False) for piece in body]
    columns: list[Column] = []
    for area, piece, is_heading in sorted(placed, key=lambda each: each[0]):
        if not columns or area.left > columns[-1].right:
            columns.append(Column(area.left, area.right))
        columns[-1].right = max(columns[-1].right, area.right)
        (columns[-1].heading if is_heading else columns[-1].body).append(piece)
    columns[:1] = _with_numbers_apart(columns[0])
    for column in [each for each in columns if each.holds_answers and not each.heading]:
        _move_under_a_heading(column, columns)
    for column in columns:
        headed, marks = level_rows(column.heading), [p for p in column.body if is_mark(p.text)]
        if marks and (any(len(row) > 1 for row in headed) or _are_scattered(marks, rules)):
            column.strays += marks
        column.heading = [phrase(row) for row in headed]
        column.body = [phrase(row) for row in level_rows(column.body)]
    return columns


def _with_numbers_apart(column: Column) -> list[Column]:
    """A section's title joins the column of the rows' numbers to that of the questions."""
    lefts = Counter(round(piece.left) for piece in column.body if not is_number(piece))
    if not lefts:
        return [column]
    edge = max((left for left in lefts if lefts[left] >= max(lefts.values()) / 2), default=0)
    numbers = [piece for piece in column.body if is_number(piece) and piece.right < edge]
    if not numbers:
        return [column]
    headings = [piece for piece in column.heading if piece.right < edge]
    column.body = [piece for piece in column.body if piece not in numbers]
    column.heading = [piece for piece in column.heading if piece not in headings]
    return [Column(column.left, edge, headings, numbers), replace(column, left=edge)]


def _are_scattered(marks: list[Fragment], rules: Rules) -> bool:
    """Marks that are not one above another may be in columns whose headings ran together."""
    middles = [(mark.left + mark.right) / 2 for mark in marks]
    return max(middles) - min(middles) > 1.3 * marks[0].size and not rules.cell(marks[0])


def _move_under_a_heading(column: Column, columns: list[Column]) -> None:
    """Marks may be at the left of their cells while the headings are centred."""
    at, span = columns.index(column), Area(column.left, 0, column.right, 0)
    beside = [*columns[max(at - 1, 0) : at], *columns[at + 1 : at + 2]]
    free = [each for each in beside if each.heading and (each.holds_answers or not each.body)]
    gaps = [(distance(span, Area(each.left, 0, each.right, 0)), each) for each in free]
    gaps.sort(key=lambda each: each[0])
    marks = [piece for piece in column.body if is_mark(piece.text)]
    if gaps and (len(gaps) == 1 or gaps[0][0] < 0.4 * gaps[1][0]):
        gaps[0][1].body += column.body
        gaps[0][1].strays += marks if gaps[0][0] > 4 * column.body[0].size else []
        columns.remove(column)
    elif any(each.heading for each in columns):
        column.strays += marks


def grid_of(columns: list[Column], rules: Rules) -> list[GridRow]:
    """Return nothing unless there are both questions and answers."""
    answers = [column for column in columns if column.holds_answers]
    texts = [column for column in columns if column.body and not column.holds_answers]
    if not (answers and texts):
        return []
    before = [column for column in texts if column.left < answers[0].left]
    worded = [c for c in before if any(len(piece.text) > 8 for piece in c.body)] or texts
    key = max(worded, key=lambda column: sum(len(piece.text) for piece in column.body))
    rows = divide(key.body, _levels(answers, rules), rules)
    cells = [_by_row(column, rows, rules, column is key) for column in columns]
    strays = [piece.y for column in columns for piece in column.strays]
    grid = []
    for at, row in enumerate(rows):
        doubt = WHICH_ROW if row.unsure else ""
        if any(row.top <= y < row.bottom for y in strays):
            doubt = WHICH_COLUMN
        grid.append(GridRow([column[at] for column in cells], row.lines, row.answers > 0, doubt))
    return grid


def _levels(answers: list[Column], rules: Rules) -> list[Level]:
    """Answers that are side by side are one row's."""
    spans = sorted((c[0].y, c[-1].y, c[0].size) for each in answers for c in _chunks(each, rules))
    levels: list[Level] = []
    for top, bottom, size in spans:
        if levels and top < levels[-1][1] + 0.7 * size:
            levels[-1] = levels[-1][0], max(bottom, levels[-1][1])
        else:
            levels.append((top, bottom))
    return levels


def _chunks(column: Column, rules: Rules) -> list[list[Fragment]]:
    """Group a column's lines that plainly belong to one cell."""
    chunks = [column.body[:1]] if column.body else []
    for above, piece in pairwise(column.body):
        close = piece.y - above.y < 1.5 * piece.size and rules.between(above, piece) is None
        if is_answer(piece) and len(BOX.findall(piece.text)) == 1:
            # "☐ Yes" above "☒ No" is one answer, and the next "Yes" starts another.
            labels = {BOX.sub("", each.text) for each in chunks[-1]}
            close = piece.y - above.y < 2.2 * piece.size and BOX.sub("", piece.text) not in labels
        elif is_mark(piece.text) or is_answer(piece) or is_mark(above.text) or is_number(above):
            close = False
        if close:
            chunks[-1].append(piece)
        else:
            chunks.append([piece])
    return chunks


def _by_row(
    column: Column, rows: list[TableRow], rules: Rules, is_key: bool
) -> list[list[Fragment]]:
    if is_key:
        return [row.lines for row in rows]
    cells: list[list[Fragment]] = [[] for _ in rows]
    for chunk in _chunks(column, rules):
        reach = 0.5 * chunk[0].size
        beside = [
            at
            for at, row in enumerate(rows)
            if row.lines[0].y < chunk[-1].y + reach and chunk[0].y - reach < row.lines[-1].y
        ]
        for piece in chunk:
            within = next(at for at, row in enumerate(rows) if piece.y < row.bottom)
            cells[beside[0] if len(beside) == 1 else within].append(piece)
    return cells
