"""Join each box that is in no table to its label, so that the layout keeps the two together."""

from dataclasses import replace
from itertools import groupby, pairwise

from paraph.reviews.documents.answers import CROSSES, TICKS, is_mark
from paraph.reviews.documents.pdf.forms.cells import BOX, Rules
from paraph.reviews.documents.pdf.forms.lines import phrase, words_of
from paraph.reviews.documents.pdf.forms.rows import divide
from paraph.reviews.documents.pdf.fragments import Fragment
from paraph.reviews.documents.pdf.layout import Row, level_rows

_REACH = 5
"""The furthest that a box stands from its label, in font sizes."""


def with_labels(rows: list[Row], rules: Rules) -> list[Fragment] | None:
    """Return the page's fragments, or None if it has no boxes."""
    pieces = [piece for row in rows for piece in row]
    if not any(BOX.search(piece.text) or _is_box(piece) for piece in pieces):
        return None
    pieces = [part for piece in pieces for part in _box_and_label(piece)]
    boxes = sorted((p for p in pieces if _is_box(p)), key=lambda p: p.left)
    raised: dict[int, Fragment] = {}
    for _, column in groupby(boxes, key=lambda box: round(box.left / 3)):
        raised |= _at_first_lines(sorted(column, key=lambda box: box.y), pieces, rules)
    rows = level_rows(raised.get(id(piece), piece) for piece in pieces)
    return [fragment for row in rows for fragment in _joined(row)]


def _is_box(piece: Fragment) -> bool:
    """A lone X is a tick, but a bullet is not."""
    text = piece.text
    return is_mark(text) and (bool(BOX.match(text)) or text in f"{TICKS}{CROSSES}xX")


def _box_and_label(piece: Fragment) -> list[Fragment]:
    if not BOX.match(piece.text) or len(words := words_of(piece)) < 2:
        return [piece]
    return [words[0], phrase(words[1:])]


def _at_first_lines(
    boxes: list[Fragment], pieces: list[Fragment], rules: Rules
) -> dict[int, Fragment]:
    """Raise boxes that are centred beside labels of several lines. The keys are their ids."""
    size, edge = boxes[0].size, boxes[0].right
    beside = [p for p in pieces if -1 < p.left - edge < _REACH * size and not _is_box(p)]
    nearest = min(beside, key=lambda p: abs(p.y - boxes[0].y), default=None)
    if nearest is None or abs(nearest.y - boxes[0].y) > size:
        return {}
    lines = sorted((p for p in beside if abs(p.left - nearest.left) < 1.5), key=lambda p: p.y)
    boxes = [box for box in boxes if any(abs(line.y - box.y) < size for line in lines)]
    raised = {}
    for row in divide(lines, [(box.y, box.y) for box in boxes], rules):
        first, middle = row.lines[0], (row.lines[0].y + row.lines[-1].y) / 2
        for box in boxes:
            if row.answers == 1 and abs(box.y - middle) < 0.4 * size:
                raised[id(box)] = replace(box, y=first.y, order=first.order)
    return raised


def _joined(row: Row) -> Row:
    """A box goes with the nearer of its neighbours, and with both if it is in a sentence."""
    gaps = [(b.left - a.right) / b.size for a, b in pairwise(row)]
    joins = set()
    for at, piece in enumerate(row):
        sides = [(gaps[each], each) for each in (at, at - 1) if 0 <= each < len(gaps)]
        if _is_box(piece) and sides:
            nearest = min(sides)[0]
            joins |= {each for gap, each in sides if gap < 1.3 or gap == nearest < _REACH}
    runs = [row[:1]]
    for at, piece in enumerate(row[1:]):
        if at not in joins:
            runs.append([])
        runs[-1].append(piece)
    return [phrase(run) for run in runs]
