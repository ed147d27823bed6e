"""Put a page's fragments in reading order: down each column, and cell by cell in a table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from paraph.reviews.documents.passages import ONLY_MARKERS
from paraph.reviews.documents.pdf.fragments import Fragment

Row = list[Fragment]
Block = list[Fragment]
"""Lines that are read from top to bottom, one fragment to a line."""

_GUTTER = 6
"""The least clear space between two columns, in points."""
_DEEPEST = 8


class Table(Fragment):
    """A whole table whose cells are already in order. Each line of its text is a paragraph."""


def rows_of(fragments: Iterable[Fragment]) -> list[Row]:
    return [_attach(row) for row in level_rows(fragments)]


def level_rows(fragments: Iterable[Fragment]) -> list[Row]:
    """Fragments that share a baseline, from the top down and each from the left."""
    rows: list[Row] = []
    for fragment in sorted(fragments, key=lambda f: f.y):
        if rows and fragment.y - rows[-1][0].y < 0.5 * max(fragment.size, rows[-1][0].size):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=lambda f: f.left) for row in rows]


def as_line(row: Row) -> Fragment:
    main = max(row, key=lambda f: len(f.text))
    pieces, gaps = [row[0].text], row[0].gaps
    for before, fragment in pairwise(row):
        touching = abs(fragment.left - before.right) < 0.1 * main.size
        pieces.append(fragment.text if touching else f" {fragment.text}")
        gaps += fragment.gaps if touching else ((before.right, fragment.left), *fragment.gaps)
    right = max(f.right for f in row)
    return replace(main, text="".join(pieces), left=row[0].left, right=right, gaps=gaps)


def is_drawn_twice(last: Fragment, fragment: Fragment) -> bool:
    return fragment.text == last.text and fragment.left - last.left < 0.2 * last.size


def _attach(row: Row) -> Row:
    """Keep a hanging number with its text, and drop text that is drawn twice to look bold."""
    attached = row[:1]
    for fragment in row[1:]:
        last = attached[-1]
        gap = fragment.left - last.right
        if is_drawn_twice(last, fragment):
            continue
        if len(last.text) < 16 and gap < 6 * fragment.size and ONLY_MARKERS.fullmatch(last.text):
            attached[-1] = replace(as_line([last, fragment]), order=fragment.order)
        else:
            attached.append(fragment)
    return attached


def blocks_of(rows: list[Row], depth: int = 0) -> list[Block]:
    if not rows:
        return []
    found = _best_columns(rows) if depth < _DEEPEST else None
    if found is None:
        return [[as_line(row) for row in rows]]
    start, stop, columns = found
    parts = [rows[:start], *map(rows_of, columns), rows[stop:]]
    return [block for part in parts for block in blocks_of(part, depth + 1)]


def _best_columns(rows: list[Row]) -> tuple[int, int, list[list[Fragment]]] | None:
    """The stretch of rows with the most text on both sides of a clear strip, and its parts."""
    margin = min(row[0].left for row in rows)
    edges = Counter(int(f.left) for row in rows for f in row if f.left > margin + 40)
    best, most = None, 0
    for edge, _ in edges.most_common(30):
        for start, stop in _clear_stretches(rows, edge):
            fragments = [f for row in rows[start:stop] for f in row]
            left = [f for f in fragments if f.left < edge]
            right = [f for f in fragments if f.left >= edge]
            weight = min(sum(len(f.text) for f in side) for side in (left, right))
            if weight > most and (columns := _as_columns(left, right)):
                best, most = (start, stop, columns), weight
    return best


def _clear_stretches(rows: list[Row], edge: int) -> Iterator[tuple[int, int]]:
    def is_clear(index: int) -> bool:
        return not any(f.left < edge and f.right > edge - _GUTTER for f in rows[index])

    for clear, group in groupby(range(len(rows)), is_clear):
        indices = list(group)
        on_right = [index for index in indices if rows[index][-1].left >= edge]
        if not clear or not on_right:
            continue
        stop = on_right[-1] + 1
        right = [f for index in on_right for f in rows[index] if f.left >= edge]
        while stop <= indices[-1] and _goes_on(rows[stop - 1][0], rows[stop][0], right):
            stop += 1
        if stop - indices[0] > 1:
            yield indices[0], stop


def _goes_on(above: Fragment, line: Fragment, right: list[Fragment]) -> bool:
    """Whether a line below the end of the right column still belongs to the left one.

    After a gap it is read after both columns, unless the file draws it before the right one.
    """
    if line.y - above.y < 2 * line.size:
        return True
    return above.order < line.order < right[0].order and _is_prose(right)


def _as_columns(left: list[Fragment], right: list[Fragment]) -> list[list[Fragment]] | None:
    """The parts in reading order, or None where the rows are to be read across."""
    lefts, rights = [f.y for f in left], [f.y for f in right]
    if min(rights) > max(lefts) + 2 or max(rights) < min(lefts) - 2:
        return None  # One side lies above the other, as a date does above an address.
    if _are_labelled_values(left, right):
        return None
    edge = min(f.left for f in right)
    drawn = sorted(left + right, key=lambda f: f.order)
    runs = [list(run) for _, run in groupby(drawn, lambda f: f.left >= edge)]
    heights = [max(f.y for f in run) - min(f.y for f in run) for run in runs]
    tall = [run for run, height in zip(runs, heights, strict=True) if height > run[0].size]
    if len(runs) == 2 and tall and min(len(left), len(right)) > 1:
        return [left, right]
    if _is_prose(left) and _is_prose(right) and (len(tall) < len(runs) / 3 or not _are_cells(runs)):
        return [left, right]
    # Where the file goes back up the page to draw the next cell, it shows where cells end.
    # A cell of one line that is centred beside one of two is only half a line higher or lower.
    if tall and any(b[0].y < a[-1].y - 0.4 * a[-1].size for a, b in pairwise(runs)):
        if _are_cells(runs):
            return runs
        cells = [cell for run in runs for cell in _cells(run)]
        return sorted(
            cells, key=lambda cell: cell[0].y + (cell[0].size / 2 if cell[0].left >= edge else 0)
        )
    return None


def _are_labelled_values(left: list[Fragment], right: list[Fragment]) -> bool:
    """A filled-in form draws its values after all of its labels, as if they were a column."""
    labels = [f for f in left if f.text.endswith(":")]
    values = [f for f in right if ":" not in f.text]
    paired = sum(any(abs(f.y - value.y) < 0.5 * f.size for f in labels) for value in values)
    return paired > 1 and 2 * paired >= len(right)


def _are_cells(runs: list[list[Fragment]]) -> bool:
    """Whether the runs go down the page side by side, as a table's rows do."""
    descend = all(a[0].y < b[0].y for a, b in zip(runs, runs[2:], strict=False))
    return descend and all(b[0].y < a[-1].y + 4 * a[-1].size for a, b in pairwise(runs))


def _cells(run: list[Fragment]) -> list[list[Fragment]]:
    cells = [run[:1]]
    for above, fragment in pairwise(run):
        if not -fragment.size < fragment.y - above.y < 2 * fragment.size:
            cells.append([])
        cells[-1].append(fragment)
    return cells


def _is_prose(side: list[Fragment]) -> bool:
    """Whether the lines are long and some carry on a sentence, unlike the labels of a form."""
    lines = [as_line(row).text for row in rows_of(side)]
    carried = sum(line[0].islower() for line in lines)
    long_lines = len(lines) > 1 and median(map(len, lines)) >= 20
    return long_lines and (carried >= len(lines) / 5 or len(lines) > 15)
