"""Find tables of marks and answers by where a page's words stand, and write them row by row.

Other tables are left to the layout. This runs before the margins are lifted off, because a header
that is repeated on each page, or a lone X near a page's foot, would be taken for running text.
"""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from paraph.reviews.documents.answers import TICKS, is_mark
from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.passages import OPEN_ENDED
from paraph.reviews.documents.pdf.forms.cells import (
    BOX,
    Rules,
    heads_answers,
    is_answer,
    may_hold_answers,
    pieces_of,
    yes_no_headings,
)
from paraph.reviews.documents.pdf.forms.grids import (
    WHICH_COLUMN,
    WHICH_ROW,
    Column,
    GridRow,
    Heading,
    cell_text,
    columns_of,
    grid_of,
)
from paraph.reviews.documents.pdf.forms.lines import Area, Lines, distance
from paraph.reviews.documents.pdf.forms.options import with_labels
from paraph.reviews.documents.pdf.fragments import Fragment, PageText
from paraph.reviews.documents.pdf.layout import Row, Table
from paraph.reviews.documents.tables import table_paragraphs

_LONGEST_HEADING = 45
_FURTHEST_HEADER = 40
"""How many lines may stand between a header and the first answer under it."""
_MOST_PIECES = 3000
_BULLETS = "•●■▪○*"


@dataclass
class _Found:
    page: int
    headings: list[Heading]
    columns: list[Column]
    rows: list[GridRow]
    shows_header: bool
    pieces: list[Fragment]

    def as_fragment(self) -> Table:
        header = [[cell_text(column.heading) for column in self.columns]] if self.headings else []
        body = [[cell_text(cell) for cell in row.cells] for row in self.rows]
        texts = table_paragraphs(header + body)
        if not self.shows_header and texts[: len(own := table_paragraphs(header))] == own:
            texts = texts[len(own) :]
        first = min(self.pieces, key=lambda piece: piece.y)
        size = median(piece.size for piece in self.pieces)
        left, right = min(p.left for p in self.pieces), max(p.right for p in self.pieces)
        return Table("\n".join(texts), left, right, first.y, size, first.order)


def with_tables(pages: list[PageText]) -> tuple[list[PageText], list[Misgiving]]:
    """Make each such table one fragment, and join each other box to its label."""
    tables: list[_Found] = []
    finders = {}
    for number, page in enumerate(pages, 1):
        if len(page.fragments) < _MOST_PIECES and may_hold_answers(page.fragments):
            finders[number] = _TableFinder(page, number, tables[-1] if tables else None)
            tables += finders[number].find()
    pages = list(pages)
    for number, finder in finders.items():
        pages[number - 1] = finder.page_text()
    doubted = [(t.page, row) for t in tables for row in t.rows if row.doubt]
    return pages, [
        Misgiving(row.doubt, " ".join(line.text for line in row.question), page)
        for page, row in doubted
    ]


class _TableFinder:
    def __init__(self, page: PageText, number: int, last: _Found | None) -> None:
        self._page, self._number = page, number
        self._rules = Rules(page.rules)
        self._rows = pieces_of(page, self._rules)
        self._last = last if last and last.page == number - 1 else None
        self._tables: list[_Found] = []
        self._floor = 0
        """The first row that no table has taken."""

    def find(self) -> list[_Found]:
        for index, row in enumerate(self._rows):
            anchor = next(
                (p for p in row if index >= self._floor and self._answers(index, p)), None
            )
            if anchor and (table := self._table_at(index, anchor)):
                self._tables.append(table)
                self._last = table
                lowest = max(piece.y for piece in table.pieces)
                self._floor = sum(min(p.y for p in row) <= lowest for row in self._rows)
        return self._tables

    def page_text(self) -> PageText:
        taken = Lines(piece for table in self._tables for piece in table.pieces)

        def is_free(piece: Fragment) -> bool:
            x, y = Area.of(piece).centre
            return not any(
                f.left <= x <= f.right for f in taken.level_with(Area(x, y - 1, x, y + 1))
            )

        rest = [kept for row in self._rows if (kept := list(filter(is_free, row)))]
        fragments = with_labels(rest, self._rules)
        if fragments is None and not self._tables:
            return self._page
        tables = [table.as_fragment() for table in self._tables if table.rows]
        plain = [piece for row in rest for piece in row] if fragments is None else fragments
        return self._page._replace(fragments=[*plain, *tables])

    def _answers(self, index: int, piece: Fragment) -> bool:
        """Whether a piece is a mark or an answer that stands in a cell of its own."""
        row = self._rows[index]
        if is_mark(piece.text):
            return bool(self._yes_no_header(index, piece)) or self._stands_alone(index, piece)
        if piece in yes_no_headings(row) and not self._is_under_heading(index, piece):
            return False
        if is_answer(piece) or self._is_under_heading(index, piece):
            # A word such as "Partially" may head a column of marks, and is then no answer.
            below = (p for each in self._rows[index + 1 : index + 12] for p in each)
            marks = (p for p in below if is_mark(p.text) and p.text not in "•*")
            heads = any(distance(p, piece) < 10 * p.size for p in marks) and not BOX.search(piece.text)
            return not heads and self._stands_alone(index, piece)
        return False

    def _stands_alone(self, index: int, piece: Fragment) -> bool:
        """Whether words stand to the left of a piece, and no label to its right."""
        near = [p for row in self._rows[max(index - 1, 0) : index + 2] for p in row]
        near = [p for p in near if abs(p.y - piece.y) < 1.5 * piece.size and not is_mark(p.text)]
        reach = 4 if piece.text in _BULLETS else 2.5
        labels = [p for p in near if 0 <= p.left - piece.right < reach * piece.size]
        if is_mark(piece.text) and any(not self._rules.divide(piece, p) for p in labels):
            return False
        if _is_justified(self._rows[index], piece) and not self._rules.cell(piece):
            return False
        if piece is self._rows[index][0] and self._is_tick_in_first_cell(piece):
            return True
        return any(p.right <= piece.left and len(p.text) > 3 and not is_answer(p) for p in near)

    def _is_tick_in_first_cell(self, piece: Fragment) -> bool:
        """The empty cells above and below such a tick are options that were not chosen."""
        return (
            piece.text in f"xX{TICKS}"
            and not BOX.match(piece.text)
            and bool(self._rules.cell(piece))
        )

    def _is_under_heading(self, index: int, piece: Fragment) -> bool:
        """Whether a piece is the first one under a heading such as "Answer"."""
        for row in reversed(self._rows[max(index - 8, self._floor) : index]):
            over = [p for p in row if distance(self._width(p), self._width(piece)) < 0]
            if over:
                return len(over) == 1 and over[0] is not row[0] and heads_answers(over[0])
        return False

    def _width(self, piece: Fragment) -> Area:
        return self._rules.cell(piece) or Area.of(piece)

    def _above(self, index: int) -> range:
        return range(index - 1, max(index - _FURTHEST_HEADER, self._floor) - 1, -1)

    def _yes_no_header(self, index: int, mark: Fragment) -> tuple[int, Area] | None:
        """The nearest row of headings such as Yes and No above a mark, and their joint width."""
        crossed = 0
        for at in self._above(index):
            if headings := yes_no_headings(self._rows[at]):
                zone = self._width(headings[0]).joined(self._width(headings[-1]))
                reach = (headings[1].left - headings[0].left) * (mark.text not in _BULLETS)
                return (at, zone.joined(Area.of(mark))) if distance(zone, mark) < reach else None
            crossed += _crosses(self._rows[at], Area.of(mark), True)
            if crossed > 3:
                break
        return None

    def _other_header(self, index: int, anchor: Fragment) -> tuple[int, Area] | None:
        for at in self._above(index):
            row = self._rows[at]
            if _crosses(row, Area.of(anchor), is_mark(anchor.text)) or self._is_gap(at):
                break
            reach = 0 if self._rules.cell(anchor) else 3 * anchor.size
            near = [p for p in row if distance(self._width(p), anchor) < reach]
            near = [p for p in near if p.right > anchor.left and (len(row) > 1 or _is_short(p))]
            heading = min(near, key=lambda p: distance(p, anchor), default=None)
            if not (heading and _is_short(heading) and heading.text[0].isalpha()):
                continue
            if is_mark(anchor.text) or heads_answers(heading) or self._is_top(at):
                return at, Area.of(heading).joined(Area.of(anchor))
        return None

    def _is_top(self, index: int) -> bool:
        """Whether a row has the looks of a header: three or more short cells, none an answer."""
        row = self._rows[index]
        return len(row) > 2 and all(_is_short(p) and not is_answer(p) for p in row[1:])

    def _is_gap(self, index: int) -> bool:
        """Whether a row stands too far above the next for both to be in one table."""
        above, below = self._rows[index][0], self._rows[index + 1][0]
        return below.y - above.y > 4.5 * above.size and not self._rules.link(above, below)

    def _header_rows(self, index: int, zone: Area, limit: int) -> range:
        """A heading may wrap, so that its lines stand above and below those of its neighbours."""

        def carries_on(at: int, beside: int) -> bool:
            row, pieces = self._rows[at], self._rows[index]
            if abs(_y(row) - _y(self._rows[beside])) > 1.45 * row[0].size:
                return False
            if at > index and (
                row[0].right < zone.left and abs(_y(row) - _y(pieces)) > row[0].size
            ):
                return False
            upper, lower = sorted((row[-1], self._rows[beside][-1]), key=lambda p: p.y)
            spans = any(sum(distance(p, other) < 0 for other in pieces) > 1 for p in row)
            ruled = self._rules.between(upper, lower) is not None
            inside = row[-1].right > zone.left or abs(_y(row) - _y(pieces)) < row[0].size
            return inside and all(map(_is_short, row)) and not (spans or ruled)

        start, stop = index, index + 1
        while start > max(self._floor, index - 4) and carries_on(start - 1, start):
            start -= 1
        while stop < min(limit, index + 5) and carries_on(stop, stop - 1):
            stop += 1
        return range(start, stop)

    def _carried(self, anchor: Fragment) -> tuple[list[Heading], Area] | None:
        """The headings of the last table, if this may be the rest of it."""
        last = self._last
        if last is None or not last.headings:
            return None
        if any(is_mark(p.text) for c in last.columns for p in c.body) != is_mark(anchor.text):
            return None
        named = [
            c for c in last.columns if c.holds_answers or (c.heading and not c.body)
        ]
        lefts = [min([c.left, *(piece.left for piece in c.body)]) for c in named]
        zone = Area(min(lefts), 0, max(column.right for column in named), 0)
        reach = 8 * anchor.size * (anchor.text not in _BULLETS)
        return (
            (last.headings, zone.joined(Area.of(anchor)))
            if distance(zone, anchor) < reach
            else None
        )

    def _table_at(self, index: int, anchor: Fragment) -> _Found | None:
        marked = is_mark(anchor.text)
        header, carried = self._yes_no_header(index, anchor) if marked else None, None
        if header is None:
            header, carried = self._other_header(index, anchor), self._carried(anchor)
            if header and carried and len(self._rows[header[0]]) < min(len(carried[0]), 3):
                header = None  # It is the page's running header, or a part of a question.
        headings, zone, own = [], Area.of(anchor), range(self._floor, self._floor)
        if header:
            zone, own = header[1], self._header_rows(*header, index)
            headings = [(p, self._width(p)) for at in own for p in self._rows[at]]
        elif carried:
            headings, zone = carried
        start, stop = self._stretch(index, anchor, zone, own.stop, headings)
        body = [piece for row in self._rows[start:stop] for piece in row]
        columns = columns_of(headings, body, self._rules)
        shows_header = bool(own) and start == own.stop
        is_list = columns[0].holds_answers and self._is_tick_in_first_cell(anchor)
        rows = self._trimmed(grid_of(columns, self._rules), shows_header, bool(headings) or is_list)
        if not rows or (not headings and anchor.text in _BULLETS):
            return None
        pieces = [piece for row in rows for cell in row.cells for piece in cell]
        pieces += [piece for piece, _ in headings] * shows_header
        table = _Found(self._number, headings, columns, rows, shows_header, pieces)
        self._join_split_row(table)
        if marked and not is_list and (not headings or (not header and start - self._floor > 12)):
            _doubt_unheaded(table)
        return table

    def _stretch(
        self, index: int, anchor: Fragment, zone: Area, floor: int, headings: list[Heading]
    ) -> tuple[int, int]:
        """The rows round this one in which nothing runs across the column of answers."""
        marked, ruled = is_mark(anchor.text), self._rules.cell(anchor)

        def belongs(at: int) -> bool:
            row = self._rows[at]
            is_header = yes_no_headings(row) if marked else any(map(heads_answers, row[1:]))
            if is_header or _crosses(row, zone, marked) or any(_spans(p, headings) for p in row):
                return False
            return not ruled or bool(self._rules.walls(row[0]))

        start, stop = index, index + 1
        while start > floor and belongs(start - 1) and not self._is_gap(start - 1):
            if self._has_words_over(start - 1, start, zone):
                break
            start -= 1
        while stop < len(self._rows) and belongs(stop) and not self._is_gap(stop - 1):
            if self._has_words_over(stop, stop - 1, zone) and (
                marked or len(self._rows[stop]) == 1
            ):
                break
            stop += 1
        return start, stop

    def _has_words_over(self, index: int, beside: int, zone: Area) -> bool:
        """Whether a row is set apart and has words in the answers' column, as a header does."""
        row, other = self._rows[index], self._rows[beside]
        words = any(distance(p, zone) < 0 and not (is_mark(p.text) or is_answer(p)) for p in row)
        apart = abs(_y(row) - _y(other)) > 1.8 * row[0].size
        return words and apart and not self._rules.link(other[0], row[0])

    def _trimmed(self, rows: list[GridRow], shows_header: bool, headed: bool) -> list[GridRow]:
        """Drop what stands before and after the table, but keep its unanswered questions."""
        answered = [at for at, row in enumerate(rows) if row.answered]
        if not answered:
            return []

        def is_inside(row: GridRow, other: GridRow) -> bool:
            one, two = sorted((row.question[0], other.question[0]), key=lambda line: line.y)
            aligned = abs(one.left - two.left) < 1.5
            asks = row.question[-1].text.endswith("?") or self._carries_on(row)
            return headed and (self._rules.link(one, two) or (aligned and asks))

        start, stop = 0 if shows_header else answered[0], answered[-1] + 1
        while start and is_inside(rows[start - 1], rows[start]):
            start -= 1
        while stop < len(rows) and is_inside(rows[stop], rows[stop - 1]):
            stop += 1
        return rows[start:stop]

    def _carries_on(self, row: GridRow) -> bool:
        """Whether a row's question is the end of the last one on the page before."""
        last = self._last
        if not (last and last.rows) or last.page == self._number:
            return False
        unfinished = OPEN_ENDED.search(last.rows[-1].question[-1].text)
        return bool(unfinished) or row.question[0].text[0].islower()

    def _join_split_row(self, table: _Found) -> None:
        """Give the end of a question that runs over a page break back to its row."""
        first, last = table.rows[0], self._last
        if last is None or not self._carries_on(first):
            return
        begun = last.rows[-1]
        if (first.answered and begun.answered) or len(last.columns) != len(table.columns):
            first.doubt = begun.doubt = WHICH_ROW
            return
        for cell, rest in zip(begun.cells, table.rows.pop(0).cells, strict=True):
            cell += rest


def _doubt_unheaded(table: _Found) -> None:
    """One column of boxes needs no heading, since each box is for the words beside it."""
    columns = [column for column in table.columns if column.holds_answers]
    boxes = all(BOX.fullmatch(piece.text) for column in columns for piece in column.body)
    if table.headings or len(columns) > 1 or not boxes:
        for row in table.rows:
            row.doubt = WHICH_COLUMN if row.answered else row.doubt


def _crosses(row: Row, zone: Area, marked: bool) -> bool:
    """Whether a line of text runs into the column of answers. Only written answers may be long."""
    return any(
        distance(piece, zone) < 0
        and not is_mark(piece.text)
        and (
            piece.left < zone.left - 4 * piece.size
            or (marked and piece.right > zone.right + 6 * piece.size)
        )
        for piece in row
    )


def _spans(piece: Fragment, headings: list[Heading]) -> bool:
    """Whether a piece lies under the headings of two columns, as a section's title does."""
    over = [area for _, area in headings if distance(piece, area) < -0.5 * piece.size]
    return bool(over) and max(area.left for area in over) >= min(area.right for area in over)


def _is_justified(row: Row, piece: Fragment) -> bool:
    """Whether a word only seems to stand alone because its line is stretched."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    even = len(gaps) > 2 and max(gaps) - min(gaps) < 0.2 * piece.size
    return even and not is_mark(piece.text)


def _is_short(piece: Fragment) -> bool:
    return len(piece.text) <= _LONGEST_HEADING and not is_mark(piece.text)


def _y(row: Row) -> float:
    return row[0].y
