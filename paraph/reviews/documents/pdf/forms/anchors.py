"""Find the marks and answers that show where a table is, and the header above them."""

from itertools import pairwise

from paraph.reviews.documents.answers import TICKS, is_mark
from paraph.reviews.documents.pdf.forms.cells import (
    BOX,
    Rules,
    heads_answers,
    is_answer,
    yes_no_headings,
)
from paraph.reviews.documents.pdf.forms.lines import Area, distance
from paraph.reviews.documents.pdf.fragments import Fragment
from paraph.reviews.documents.pdf.layout import Row

_LONGEST_HEADING = 45
_FURTHEST_HEADER = 40
"""How many lines may stand between a header and the first answer under it."""
BULLETS = "•●■▪○*"


class Anchors:
    """An anchor is a mark or an answer in a cell of its own. A header is a row and a width."""

    def __init__(self, rows: list[Row], rules: Rules) -> None:
        self._rows, self._rules = rows, rules
        self.floor = 0
        """The first row that no table has taken."""

    def is_anchor(self, index: int, piece: Fragment) -> bool:
        """Whether a piece is a mark or an answer that stands in a cell of its own."""
        row = self._rows[index]
        if is_mark(piece.text):
            return bool(self.yes_no_header(index, piece)) or self._stands_alone(index, piece)
        if piece in yes_no_headings(row) and not self._is_under_heading(index, piece):
            return False
        if is_answer(piece) or self._is_under_heading(index, piece):
            # A word such as "Partially" may head a column of marks, and is then no answer.
            below = (p for each in self._rows[index + 1 : index + 12] for p in each)
            marks = (p for p in below if is_mark(p.text) and p.text not in "•*")
            heads = any(distance(p, piece) < 10 * p.size for p in marks) and not BOX.search(
                piece.text
            )
            return not heads and self._stands_alone(index, piece)
        return False

    def _stands_alone(self, index: int, piece: Fragment) -> bool:
        """Whether words stand to the left of a piece, and no label to its right."""
        near = [p for row in self._rows[max(index - 1, 0) : index + 2] for p in row]
        near = [p for p in near if abs(p.y - piece.y) < 1.5 * piece.size and not is_mark(p.text)]
        reach = 4 if piece.text in BULLETS else 2.5
        labels = [p for p in near if 0 <= p.left - piece.right < reach * piece.size]
        if is_mark(piece.text) and any(not self._rules.divide(piece, p) for p in labels):
            return False
        if _is_justified(self._rows[index], piece) and not self._rules.cell(piece):
            return False
        if piece is self._rows[index][0] and self.is_tick_in_cell(piece):
            return True
        return any(p.right <= piece.left and len(p.text) > 3 and not is_answer(p) for p in near)

    def is_tick_in_cell(self, piece: Fragment) -> bool:
        """The empty cells above and below such a tick are options that were not chosen."""
        return (
            piece.text in f"xX{TICKS}"
            and not BOX.match(piece.text)
            and bool(self._rules.cell(piece))
        )

    def _is_under_heading(self, index: int, piece: Fragment) -> bool:
        """Whether a piece is the first one under a heading such as "Answer"."""
        for row in reversed(self._rows[max(index - 8, self.floor) : index]):
            over = [p for p in row if distance(self.width(p), self.width(piece)) < 0]
            if over:
                return len(over) == 1 and over[0] is not row[0] and heads_answers(over[0])
        return False

    def width(self, piece: Fragment) -> Area:
        return self._rules.cell(piece) or Area.of(piece)

    def _above(self, index: int) -> range:
        return range(index - 1, max(index - _FURTHEST_HEADER, self.floor) - 1, -1)

    def yes_no_header(self, index: int, mark: Fragment) -> tuple[int, Area] | None:
        """The nearest row of headings such as Yes and No above a mark, and their joint width."""
        crossed = 0
        for at in self._above(index):
            if headings := yes_no_headings(self._rows[at]):
                zone = self.width(headings[0]).joined(self.width(headings[-1]))
                is_bullet = mark.text in BULLETS and mark is self._rows[index][0]
                reach = 0 if is_bullet else headings[1].left - headings[0].left
                return (at, zone.joined(Area.of(mark))) if distance(zone, mark) < reach else None
            crossed += crosses(self._rows[at], Area.of(mark), True)
            if crossed > 3:
                break
        return None

    def other_header(self, index: int, anchor: Fragment) -> tuple[int, Area] | None:
        for at in self._above(index):
            row = self._rows[at]
            if crosses(row, Area.of(anchor), is_mark(anchor.text)) or self.is_gap(at):
                break
            reach = 0 if self._rules.cell(anchor) else 3 * anchor.size
            near = [p for p in row if distance(self.width(p), anchor) < reach]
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

    def is_gap(self, index: int) -> bool:
        """Whether a row stands too far above the next for both to be in one table."""
        above, below = self._rows[index][0], self._rows[index + 1][0]
        return below.y - above.y > 4.5 * above.size and not self._rules.link(above, below)

    def header_rows(self, index: int, zone: Area, limit: int) -> range:
        """A heading may wrap, so that its lines stand above and below those of its neighbours."""

        def carries_on(at: int, beside: int) -> bool:
            row, pieces = self._rows[at], self._rows[index]
            pitch = 2.2 if self._rules.link(row[-1], self._rows[beside][-1]) else 1.45
            if abs(_y(row) - _y(self._rows[beside])) > pitch * row[0].size:
                return False
            if at > index and (
                row[0].right < zone.left and abs(_y(row) - _y(pieces)) > row[0].size
            ):
                return False
            upper, lower = sorted((row[-1], self._rows[beside][-1]), key=lambda p: p.y)
            spans = any(sum(distance(p, other) < 0 for other in pieces) > 1 for p in row)
            ruled = self._rules.between(upper, lower) is not None
            staggered = abs(_y(row) - _y(self._rows[beside])) < 0.8 * row[0].size
            inside = row[-1].right > zone.left or staggered
            return inside and all(map(_is_short, row)) and not (spans or ruled)

        start, stop = index, index + 1
        while start > max(self.floor, index - 8) and carries_on(start - 1, start):
            start -= 1
        while stop < min(limit, index + 9) and carries_on(stop, stop - 1):
            stop += 1
        return range(start, stop)


def crosses(row: Row, zone: Area, marked: bool) -> bool:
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


def _is_justified(row: Row, piece: Fragment) -> bool:
    """Whether a word only seems to stand alone because its line is stretched."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    even = len(gaps) > 2 and max(gaps) - min(gaps) < 0.2 * piece.size
    return even and not is_mark(piece.text)


def _is_short(piece: Fragment) -> bool:
    return len(piece.text) <= _LONGEST_HEADING and not is_mark(piece.text)


def _y(row: Row) -> float:
    return row[0].y
