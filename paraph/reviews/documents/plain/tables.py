"""Find the tables in typed text: those ruled with bars, and those with marks under headings.

Other text that is lined up in columns reads well enough as lines, and is left alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paraph.reviews.documents.answers import EMPTY_MARK, FILLED_MARK, is_mark, word_answer
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import UNTICKED, Misgiving
from paraph.reviews.documents.passages import SENTENCE_END

_BAR = re.compile("[|│┃║]")
_RULE = re.compile(r"[-=_+|:~\s\u2500-\u257f]*")
_CELL = re.compile(r"\S+(?: \S+)*")
_MARK = f"(?:{EMPTY_MARK.pattern}|{FILLED_MARK.pattern})"
_ON_BLANK = re.compile("_{1,6} ?([xX✓✔]) ?_{1,6}|_{2,8}")
_SET_APART = re.compile(
    rf"(?:  |\t)(?:{_MARK}|_{{1,6}} ?[xX✓✔] ?_{{1,6}}|(?i:yes|no))(?=  |\t| ?$)"
)
_YES_NO = re.compile(r"\s{0,9}yes no\b", re.IGNORECASE)
_MARK_AT_END = re.compile(r"(?:   |\t)[xX✓✔✗✘]$")
_HEADER_REACH = 12
_LONGEST_HEADER = 1000
_MOST_COLUMNS = 40
_LONGEST_ROW = 8
_INDENT = 10
"""The first column starts within this many characters of the margin."""
NO_COLUMN = (
    "A mark here does not stand clearly under one heading of its table. "
    "Check its column in the original."
)


@dataclass
class TextTable:
    start: int
    end: int
    rows: list[list[str]]
    misgivings: list[Misgiving] = field(default_factory=list)


class _Piece(NamedTuple):
    text: str
    left: int
    right: int


def tables_in(lines: Sequence[str]) -> Iterator[TextTable]:
    at = floor = ruled = 0
    while at < len(lines):
        table = None
        if at >= ruled and _BAR.search(lines[at]):
            ruled = at
            while ruled < len(lines) and (_BAR.search(lines[ruled]) or _is_rule(lines[ruled])):
                ruled += 1
            table = _ruled(lines, at, ruled)
        if not table and (_is_answered(lines[at]) or _YES_NO.match(lines[at])):
            table = _aligned(lines, at, floor)
        if table:
            yield table
            floor = table.end
        at = max(at + 1, floor)


def stray_marks(lines: Sequence[str]) -> Iterator[Misgiving]:
    """A cross at the far end of a line answers something, though no heading was found for it."""
    for line in lines:
        if _MARK_AT_END.search(line.rstrip()[-4:]) and len(line.split()) > 3:
            yield Misgiving(NO_COLUMN, clean(line))


def _is_answered(line: str, marks_first: bool = False) -> bool:
    """A mark that opens a line is a bullet, unless it is far in or its table has marks first."""
    text = line.lstrip()
    if _SET_APART.search(text):
        return True
    may_open = marks_first or len(line[: len(line) - len(text)].expandtabs()) >= _INDENT
    return may_open and not text.startswith(("*", "•")) and bool(_SET_APART.match(f"  {text}"))


def _has_marks_first(header: str) -> bool:
    """The word No may also head the rows' numbers, so the next heading must be an answer too."""
    pieces = _pieces(header)[:2]
    return pieces[0].left < _INDENT and all(word_answer(piece.text) for piece in pieces)


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and re.search("[-=_~─━═]{2}", line))


def _ruled(lines: Sequence[str], start: int, end: int) -> TextTable | None:
    bands: list[list[str]] = [[]]
    for line in lines[start:end]:
        if not _is_rule(line):
            bands[-1].append(line)
        elif bands[-1]:
            bands.append([])
    body = [line for band in bands for line in band]
    if len(body) < 2:
        return None
    fullest = max(body, key=lambda line: len(_BAR.findall(line)))
    bars = [bar.start() for bar in _BAR.finditer(fullest)]
    bands = [band for band in bands if band]
    grids = [[_between_bars(line, bars) for line in band] for band in bands]
    above = start > 0 and _is_rule(lines[start - 1])
    has_rules = above or len(body) < end - start
    if not (has_rules or any(_has_answer(cells) for grid in grids for cells in grid)):
        return None
    rows = [row for grid in grids for row in _unwrapped(grid, one_row=len(bands) > 2)]
    filled = [any(column) for column in zip(*rows, strict=True)]
    rows = [[text for text, keep in zip(row, filled, strict=True) if keep] for row in rows]
    if sum(filled) < 2:  # A frame round a notice, whose lines wrap as any others do.
        rows = [[" ".join(text for row in rows for text in row if text)]]
    return TextTable(start - above, end, rows)


def _between_bars(line: str, bars: list[int]) -> list[str]:
    """A row with merged cells has fewer bars, and each cell goes by the bar on its left."""
    cells = list(map(clean, _BAR.split(line)))
    own = [bar.start() for bar in _BAR.finditer(line)]
    if len(own) == len(bars) or not set(own) <= set(bars):
        return cells + [""] * (len(bars) - len(own))
    placed = dict(zip(own, cells[1:], strict=True))
    return [cells[0], *(placed.get(bar, "") for bar in bars)]


def _unwrapped(lines: list[list[str]], one_row: bool = False) -> list[list[str]]:
    """Join the lines of each row. `one_row` says that rules seem to part the rows."""
    rows: list[list[str]] = []
    for cells in lines:
        if rows and _continues(rows[-1], cells, one_row):
            rows[-1] = [f"{a} {b}".strip() for a, b in zip(rows[-1], cells, strict=True)]
        elif any(cells):
            rows.append(cells)
    return rows


def _continues(row: list[str], cells: list[str], one_row: bool) -> bool:
    if _has_answer(row) and _has_answer(cells):
        return False
    first = next((at for at, text in enumerate(row) if text), 0)
    words = [(at, text) for at, text in enumerate(cells) if text and not is_mark(text)]
    if not words:
        return not _has_answer(row)
    at, text = words[0]
    if word_answer(text) or sum(bool(word_answer(each)) for each in row) > 1:
        return False
    unfinished = bool(row[at]) and not SENTENCE_END.search(row[at][-5:])
    if text[0].islower() and text[1:2] not in (".", ")"):
        return unfinished or one_row
    if at > first and row[at] and len(row[first]) < 8:  # The row's number stands on its first line.
        return True
    complete = sum(map(bool, cells)) >= sum(map(bool, row)) > 1
    if one_row:
        return unfinished and not (complete and len(row[at]) < 15)
    return (
        unfinished
        and len(row[at]) > 25
        and row[at].rpartition(" ")[2].islower()
        and not complete
        and text.endswith(("?", "."))
    )


def _has_answer(cells: list[str]) -> bool:
    return any(is_mark(text) or word_answer(text) for text in cells[1:] if text)


def _aligned(lines: Sequence[str], marked: int, floor: int) -> TextTable | None:
    """Read the table that has an answer, or its Yes and No headings, on this line."""
    for start in range(marked, max(marked - _HEADER_REACH, floor - 1), -1):
        if len(lines[start]) < _LONGEST_HEADER and _is_header(_pieces(lines[start])):
            break
    else:
        return None
    tabbed = lines[start].count("\t")
    body = _body(lines, start)
    end = body[-1] + 1 if body else start
    if not any(_is_answered(lines[at], _has_marks_first(lines[start])) for at in body):
        return None
    table = TextTable(start, end, [])
    # A spreadsheet puts one tab between cells. A typist presses the key until the columns line up.
    one_each = "\t\t" not in lines[start].strip() and "  " not in lines[start].strip()
    if tabbed and one_each and all(lines[at].rstrip().count("\t") <= tabbed for at in body):
        split = [list(map(clean, lines[at].split("\t"))) for at in (start, *body)]
        grid = [(cells + [""] * tabbed)[: tabbed + 1] for cells in split]
    else:
        size = min((8, 4), key=lambda size: len(_placed(lines, start, body, size)[1]))
        grid, table.misgivings = _placed(lines, start, body, size)
    table.rows = [grid[0], *_unwrapped(grid[1:])]
    return table


def _pieces(line: str, tab: int = 8) -> list[_Piece]:
    pieces = []
    right = end = 0
    for cell in _CELL.finditer(line):
        offset = right % tab
        left = right - offset + len((" " * offset + line[end : cell.start()]).expandtabs(tab))
        right, end = left + len(cell[0]), cell.end()
        words = list(re.finditer(rf"{_MARK}(?!\S)|\S+", cell[0]))
        # Short headings and boxes may be only one space apart: "Yes No N/A".
        apart = len(words) > 1 and all(is_mark(w[0]) for w in words)
        apart |= len(words) > 1 and all(word_answer(w[0]) for w in words)
        for word in words if apart else ():
            pieces.append(_Piece(word[0], left + word.start(), left + word.end()))
        if blank := _ON_BLANK.fullmatch(cell[0]):
            pieces.append(_Piece(blank[1] or UNTICKED, left, right))
        elif not apart:
            pieces.append(_Piece(cell[0], left, right))
    return pieces


def _is_header(pieces: list[_Piece]) -> bool:
    texts = [piece.text for piece in pieces]
    if not 2 <= len(texts) <= _MOST_COLUMNS:
        return False
    if any(is_mark(text) or len(text) > 40 or _is_rule(text) for text in texts):
        return False
    answers = [word_answer(text) for text in texts]
    if {"yes", "no"} <= set(answers):
        return True
    return (
        not any(answers[1:])
        and all(_is_title(text) for text in texts[1:])
        and texts[0][-1] not in "?."
    )


def _is_title(text: str) -> bool:
    return text[0].isupper() and len(text.split()) < 5 and not text.endswith((".", ":", "_"))


def _body(lines: Sequence[str], start: int) -> list[int]:
    """The lines under a header, as far as the last answer and the rest of its row."""
    header, marks_first = _pieces(lines[start]), _has_marks_first(lines[start])
    body: list[int] = []
    answered = idle = 0
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if _BAR.search(line) or idle > _LONGEST_ROW:
            break
        if not line.strip() or _is_rule(line):
            idle += 1
            continue
        if marks_first and not _is_answered(line, True) and not line[0].isspace():
            break
        if _ends_table(line, header, after_gap=answered > 0 and not lines[at - 1].strip()):
            break
        has_answer = _is_answered(line, marks_first)
        body.append(at)
        idle = 0 if has_answer else idle + 1
        follows = answered == len(body) - 1 > 0 and body[-2] == at - 1
        if has_answer or follows or line.rstrip().endswith("?"):
            answered = len(body)
    return body[:answered]


def _ends_table(line: str, header: list[_Piece], after_gap: bool) -> bool:
    """Whether a line is the next table's header, or is prose that runs across the columns."""
    pieces = _pieces(line)
    if _is_header(pieces):
        is_shifted = any(all(abs(p.left - h.left) > 2 for h in header) for p in pieces[1:])
        return {"yes", "no"} <= {word_answer(p.text) for p in pieces} or (after_gap and is_shifted)
    return (
        len(pieces) == 1
        and pieces[0].left < min(_INDENT, header[-1].left)
        and _INDENT < header[-1].left < pieces[0].right
    )


def _placed(
    lines: Sequence[str], start: int, body: list[int], tab: int
) -> tuple[list[list[str]], list[Misgiving]]:
    """Put each piece of each line under the heading that is nearest to it."""
    header = _pieces(lines[start], tab)
    rows = [_pieces(lines[at], tab) for at in body]
    if all(word_answer(piece.text) for piece in header[:2]) or any(
        row[0].right < header[0].left for row in rows if row
    ):
        header.insert(0, _Piece("", 0, 0))
    marks_first = _has_marks_first(lines[start])
    if marks_first and word_answer(header[-1].text):
        header.append(_Piece("", header[-1].right + 2, header[-1].right + 2))
    grid, misgivings = [[clean(piece.text) for piece in header]], []
    for row in rows:
        cells, unsure = [""] * len(header), False
        for piece in row:
            column = max(at for at, h in enumerate(header) if at == 0 or h.left <= piece.left + 2)
            is_answer = is_mark(piece.text) or piece.text.lower() in ("yes", "no")
            if is_answer and (marks_first or piece is not row[0] or piece.left >= _INDENT):
                gaps = sorted((_gap(piece, h), at) for at, h in enumerate(header) if at and h.text)
                gap, column = gaps[0]
                is_between = len(gaps) > 1 and 2 * gap >= gaps[1][0]
                unsure |= gap > 4 or (gap > 0 and is_between) or bool(cells[column])
            cells[column] = clean(f"{cells[column]} {piece.text}")
        grid.append(cells)
        if unsure:
            misgivings.append(Misgiving(NO_COLUMN, max(cells, key=len)))
    return grid, misgivings


def _gap(mark: _Piece, heading: _Piece) -> int:
    return max(heading.left - mark.right + 1, mark.left - heading.right + 1, 0)
