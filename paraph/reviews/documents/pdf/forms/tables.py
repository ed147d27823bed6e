"""Find tables of marks and answers by where a page's words stand, and write them row by row.

Other tables are left to the layout. This runs before the margins are lifted off, because a header
that is repeated on each page, or a lone X near a page's foot, would be taken for running text.
"""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from statistics import median

from paraph.reviews.documents.answers import is_mark, word_answer
from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.passages import OPEN_ENDED
from paraph.reviews.documents.pdf.forms.anchors import BULLETS, Anchors, crosses
from paraph.reviews.documents.pdf.forms.cells import (
    BOX,
    Rules,
    heads_answers,
    is_answer,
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
from paraph.reviews.documents.pdf.layout import Table
from paraph.reviews.documents.tables import table_paragraphs

_MOST_PIECES = 3000
_NO_MARK = "Answers such as Yes and No stand here, but no mark was found. Check the page."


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


def gather_tables(
    pages: list[PageText], numbers: list[int]
) -> tuple[list[PageText], list[Misgiving]]:
    """Make each such table on these pages one fragment, and join each other box to its label."""
    tables: list[_Found] = []
    finders = {}
    for number in numbers:
        if len((page := pages[number - 1]).fragments) < _MOST_PIECES:
            finders[number] = _TableFinder(page, number, tables[-1] if tables else None)
            finders[number].skip_running_header(pages[number - 2])
            tables += finders[number].find()
    pages, misgivings = list(pages), []
    for number, finder in finders.items():
        pages[number - 1] = finder.page_text()
        misgivings += finder.misgivings
    for table in tables:
        if table.rows and table.page < len(pages):
            rest = table.rows[-1].rest_on(pages[table.page].fragments)
            misgivings += [Misgiving(WHICH_ROW, line.text, table.page + 1) for line in rest]
        doubted = (row for row in table.rows if row.doubt)
        misgivings += [Misgiving(row.doubt, row.wording(), table.page) for row in doubted]
    return pages, misgivings


class _TableFinder:
    def __init__(self, page: PageText, number: int, last: _Found | None) -> None:
        self._page, self._number = page, number
        self._rules = Rules(page.rules)
        self._rows = pieces_of(page, self._rules)
        self._anchors = Anchors(self._rows, self._rules)
        self._last = last if last and last.page == number - 1 else None
        self._tables: list[_Found] = []
        self.misgivings: list[Misgiving] = []

    def find(self) -> list[_Found]:
        anchors = self._anchors
        for index, row in enumerate(self._rows):
            if index < anchors.floor:
                continue
            anchor = next((p for p in row if anchors.is_anchor(index, p) or self._goes_on(p)), None)
            if anchor and (table := self._table_at(index, anchor)):
                self._tables.append(table)
                self._last = table
                lowest = max(piece.y for piece in table.pieces)
                anchors.floor = sum(min(p.y for p in each) <= lowest for each in self._rows)
            elif anchor and is_mark(anchor.text) and anchor.text not in BULLETS:
                self._doubt_beside(index, anchor)
        for index in range(len(self._rows)):
            self._doubt_unmarked(index)
        return self._tables

    def _goes_on(self, piece: Fragment) -> bool:
        """Whether a mark stands under the last table's heading for marks."""
        columns = self._last.columns[1:] if self._last and is_mark(piece.text) else []
        return any(
            c.heading and c.takes_answers and c.left <= piece.left < c.right for c in columns
        )

    def skip_running_header(self, before: PageText) -> None:
        """A line that also heads the page before is no part of a table that goes on here."""
        for row, below in pairwise(self._rows[:3] if self._last else []):
            first = row[0]
            recurs = any(f.text == first.text and abs(f.y - first.y) < 2 for f in before.fragments)
            if not recurs or below[0].y - first.y < 1.8 * first.size or len(row) > 2:
                break
            if self._rules.walls(first) or any(is_mark(p.text) or is_answer(p) for p in row):
                break
            self._anchors.floor += 1

    def _doubt_unmarked(self, index: int) -> None:
        """A table whose marks are missing or were not seen must not read as plain statements."""
        row = self._rows[index]
        answers = {
            word_answer(p.text): p for p in row if p.text[-1] != ":" and not BOX.search(p.text)
        }
        answers.pop(None, None)
        if len(answers) < 2 or "yes" not in answers or any(is_mark(p.text) for p in row):
            return
        zone = reduce(Area.joined, map(Area.of, answers.values()))
        stop, asks = index + 1, len(row[0].text) > 45 or row[0].text.endswith("?")
        while not asks and stop < len(self._rows):
            if crosses(self._rows[stop], zone, True) or self._anchors.is_gap(stop - 1):
                break
            stop += 1
        taken = self._taken()
        pieces = [p for each in self._rows[index:stop] for p in each]
        if all(_is_free(piece, taken) for piece in pieces):
            worded = (piece.text for piece in pieces if len(piece.text) > 12)
            self.misgivings += [Misgiving(_NO_MARK, text, self._number) for text in worded]

    def _taken(self) -> Lines:
        return Lines(piece for table in self._tables for piece in table.pieces)

    def _doubt_beside(self, index: int, mark: Fragment) -> None:
        near = (p for row in self._rows[max(index - 1, 0) : index + 2] for p in row)
        self.misgivings += [
            Misgiving(WHICH_COLUMN, piece.text, self._number)
            for piece in near
            if abs(piece.y - mark.y) < mark.size and len(piece.text) > 3
        ]

    def page_text(self) -> PageText:
        taken = self._taken()
        rest = [kept for row in self._rows if (kept := [p for p in row if _is_free(p, taken)])]
        fragments = with_labels(rest, self._rules)
        if fragments is None and not self._tables:
            return self._page
        tables = [table.as_fragment() for table in self._tables if table.rows]
        plain = [piece for row in rest for piece in row] if fragments is None else fragments
        return self._page._replace(fragments=[*plain, *tables])

    def _carried(self, anchor: Fragment) -> tuple[list[Heading], Area] | None:
        """The headings of the last table, if this may be the rest of it."""
        last = self._last
        if last is None or not last.headings:
            return None
        if any(is_mark(p.text) for c in last.columns for p in c.body) != is_mark(anchor.text):
            return None
        named = [c for c in last.columns if c.takes_answers]
        lefts = [min([c.left, *(piece.left for piece in c.body)]) for c in named]
        zone = Area(min(lefts), 0, max(column.right for column in named), 0)
        reach = 8 * anchor.size * (anchor.text not in BULLETS)
        return (
            (last.headings, zone.joined(Area.of(anchor)))
            if distance(zone, anchor) < reach
            else None
        )

    def _table_at(self, index: int, anchor: Fragment) -> _Found | None:
        marked = is_mark(anchor.text)
        header, carried = self._anchors.yes_no_header(index, anchor) if marked else None, None
        if header is None:
            header, carried = self._anchors.other_header(index, anchor), self._carried(anchor)
            if header and carried and len(self._rows[header[0]]) < min(len(carried[0]), 3):
                header = None  # It is the page's running header, or a part of a question.
        headings, zone, own = [], Area.of(anchor), range(self._anchors.floor, self._anchors.floor)
        if header:
            zone, own = header[1], self._anchors.header_rows(*header, index)
            headings = [(p, self._anchors.width(p)) for at in own for p in self._rows[at]]
        elif carried:
            headings, zone = carried
        start, stop = self._stretch(index, anchor, zone, own.stop, headings)
        body = [piece for row in self._rows[start:stop] for piece in row]
        columns = columns_of(headings, body, self._rules)
        shows_header = bool(own) and start == own.stop
        is_list = columns[0].holds_answers and self._anchors.is_tick_in_cell(anchor)
        rows = self._trimmed(grid_of(columns, self._rules), shows_header, bool(headings) or is_list)
        if not rows or (not headings and anchor.text in BULLETS):
            return None
        pieces = [piece for row in rows for cell in row.cells for piece in cell]
        pieces += [piece for piece, _ in headings] * shows_header
        table = _Found(self._number, headings, columns, rows, shows_header, pieces)
        self._join_split_row(table)
        if (
            marked
            and not is_list
            and (not headings or (not header and start - self._anchors.floor > 12))
        ):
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
            if is_header or crosses(row, zone, marked) or any(_spans(p, headings) for p in row):
                return False
            return not ruled or bool(self._rules.walls(row[0]))

        start, stop = index, index + 1
        while start > floor and belongs(start - 1) and not self._anchors.is_gap(start - 1):
            if self._has_words_over(start - 1, start, zone):
                break
            start -= 1
        while stop < len(self._rows) and belongs(stop) and not self._anchors.is_gap(stop - 1):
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
        apart = abs(row[0].y - other[0].y) > 1.8 * row[0].size
        return words and apart and not self._rules.link(other[0], row[0])

    def _trimmed(self, rows: list[GridRow], shows_header: bool, headed: bool) -> list[GridRow]:
        """Drop what stands before and after the table, but keep its unanswered questions."""
        answered = [at for at, row in enumerate(rows) if row.answered]
        if not answered:
            return []

        def is_inside(row: GridRow, other: GridRow) -> bool:
            one, two = sorted((row.question[0], other.question[0]), key=lambda line: line.y)
            aligned = abs(one.left - two.left) < 1.5
            asks = row.question[-1].text.endswith("?") or (
                self._is_new_page() and row.question[0] is one
            )
            return headed and (self._rules.link(one, two) or (aligned and asks))

        start, stop = 0 if shows_header else answered[0], answered[-1] + 1
        while start and is_inside(rows[start - 1], rows[start]):
            start -= 1
        while stop < len(rows) and is_inside(rows[stop], rows[stop - 1]):
            stop += 1
        return rows[start:stop]

    def _is_new_page(self) -> bool:
        """Whether the last table was on the page before, and so may go on at the top of this."""
        return bool(self._last and self._last.rows and self._last.page < self._number)

    def _join_split_row(self, table: _Found) -> None:
        """Give the end of a question that runs over a page break back to its row."""
        first, last = table.rows[0], self._last
        if last is None or not self._is_new_page():
            return
        begun = last.rows[-1]
        if not (OPEN_ENDED.search(begun.question[-1].text) or first.wording()[0].islower()):
            first.doubt = first.doubt if first.answered else WHICH_ROW
            return
        if (first.answered and begun.answered) or len(last.columns) != len(table.columns):
            first.doubt = begun.doubt = WHICH_ROW
            return
        for cell, rest in zip(begun.cells, table.rows.pop(0).cells, strict=True):
            cell += rest


def _is_free(piece: Fragment, taken: Lines) -> bool:
    x, y = Area.of(piece).centre
    return not any(f.left <= x <= f.right for f in taken.level_with(Area(x, y - 1, x, y + 1)))


def _doubt_unheaded(table: _Found) -> None:
    """One column of boxes needs no heading, since each box is for the words beside it."""
    columns = [column for column in table.columns if column.holds_answers]
    boxes = all(BOX.fullmatch(piece.text) for column in columns for piece in column.body)
    if table.headings or len(columns) > 1 or not boxes:
        for row in table.rows:
            row.doubt = WHICH_COLUMN if row.answered else row.doubt


def _spans(piece: Fragment, headings: list[Heading]) -> bool:
    """Whether a piece lies under the headings of two columns, as a section's title does."""
    over = [area for _, area in headings if distance(piece, area) < -0.5 * piece.size]
    return bool(over) and max(area.left for area in over) >= min(area.right for area in over)
