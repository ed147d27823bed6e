"""Turn recognised words into a page's fragments, so that they are laid out as a PDF's text is."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import Misgiving, RecognisedLine
from paraph.reviews.documents.ocr import ink
from paraph.reviews.documents.ocr.annotated import Place, without_struck
from paraph.reviews.documents.ocr.recognition import FOREIGN, ILLEGIBLE, Recognition, recognise
from paraph.reviews.documents.ocr.words import SURE, Box, Word
from paraph.reviews.documents.pdf.fragments import Fragment, PageText

_BODY_SIZE = 11
"""A picture has no reliable size, so its usual type is taken to have this many points."""
_EM = 1.08
"""A font's size against the height from its descenders to its ascenders."""

_Run = tuple[float, list[Word], float]
"""Words that stand together, after their y and before their size."""


class Sheet(NamedTuple):
    """What was read from a picture, without the picture. Each fragment has one of the lines."""

    text: PageText
    lines: list[RecognisedLine]
    misgivings: list[Misgiving]
    struck: list[str]
    unread: str

    @property
    def illegible(self) -> bool:
        return self.unread in (ILLEGIBLE, FOREIGN)

    @property
    def foreign(self) -> bool:
        return self.unread == FOREIGN


def read_sheet(
    image: Image.Image,
    place: str,
    page: int,
    least_words: int,
    points: float | None = None,
    strikes: Sequence[Place] = (),
) -> Sheet:
    """Read a grey picture. `points` is the size of its pixels, if that is known."""
    found = recognise(image, place, least_words)
    if strikes and found.words:
        found = without_struck(found, strikes)
    return Sheet(*page_text(found, page, points), found.misgivings, found.struck, found.unread)


def page_text(
    recognition: Recognition, page: int | None, points: float | None = None
) -> tuple[PageText, list[RecognisedLine]]:
    """Return the fragments, and a line for each. `points` is the size of an original pixel."""
    upright = recognition.upright
    lines = _lines(recognition.words)
    if not lines:
        return PageText([], "", 0, 1, True, 0), []
    usual = median(word.size for line in lines for word in line)
    unit = points / upright.scale if points else _BODY_SIZE / (usual * _EM)
    ruled = ink.rules(upright.image)
    placed = []
    for line, y in zip(lines, _levels(lines, upright.image.width / 2), strict=True):
        size = _size(line, usual) * _EM
        placed += [(y, run, size) for run in _runs(line, size, ruled)]
    fragments, recognised = [], []
    for order, (y, run, size) in enumerate(_by_cell(_across_then_down(placed), ruled)):
        pieces = [(piece, word) for word in run for piece in clean(word.text).split()]
        text = " ".join(piece for piece, _ in pieces)
        left, right = run[0].box.left, max(word.box.right for word in run)
        gaps = tuple((a.box.right * unit, b.box.left * unit) for a, b in pairwise(run))
        place = left * unit, right * unit, y * unit, size * unit
        fragments.append(Fragment(text, *place, order, gaps if len(run) == len(pieces) else ()))
        first, last = run[0].baseline, run[-1].baseline
        above, below = 0.8 * size, 0.25 * size
        outline = (
            (left, first - above),
            (right, last - above),
            (right, last + below),
            (left, first + below),
        )
        corners = tuple(upright.to_original(*corner) for corner in outline)
        doubtful = tuple(at for at, (_, word) in enumerate(pieces) if word.confidence < SURE)
        recognised.append(RecognisedLine(text, page, _rounded(corners), doubtful))
    rules = tuple(
        (left * unit, top * unit, right * unit, bottom * unit) for left, top, right, bottom in ruled
    )
    width, height = (side * unit for side in upright.image.size)
    return PageText(fragments, "", 0, height, True, 0, width=width, rules=rules), recognised


def _rounded(corners: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    return tuple((round(min(max(x, 0), 1), 4), round(min(max(y, 0), 1), 4)) for x, y in corners)


def _lines(words: list[Word]) -> list[list[Word]]:
    ordered = sorted((w for w in words if clean(w.text)), key=lambda w: (w.line, w.box.left))
    return [list(line) for _, line in groupby(ordered, lambda word: word.line)]


def _levels(lines: list[list[Word]], middle: float) -> list[float]:
    """Each line's y at the middle of the page. In a photo the lines fan out with perspective."""
    ends = [(_middle(ln[0]), ln[0].baseline, _middle(ln[-1]), ln[-1].baseline) for ln in lines]
    slopes = [(y0, (y1 - y0) / (x1 - x0)) for x0, y0, x1, y1 in ends if x1 - x0 > middle / 2]
    levels = []
    for x0, y0, x1, y1 in ends:
        near = sorted(slopes, key=lambda each: abs(each[0] - y0))[:5]
        slope = float(np.median([each[1] for each in near])) if near else 0
        levels.append((y0 + y1) / 2 + slope * (middle - (x0 + x1) / 2))
    return levels


def _middle(word: Word) -> float:
    return (word.box.left + word.box.right) / 2


def _size(line: list[Word], usual: float) -> float:
    """Tesseract's measure wavers, most on short lines, and a change of size ends a paragraph."""
    size = median(word.size for word in line)
    least = 0.83 if len(line) > 3 else 0.6
    return usual if least < size / usual < 1.3 else size


def _runs(line: list[Word], size: float, rules: list[Box]) -> list[list[Word]]:
    """Split a line at the gaps between cells, which are wider than those of justified text."""
    gaps = [b.box.left - a.box.right for a, b in pairwise(line)]
    widest = max(1.1 * size, min(1.6 * median(gaps), 2 * size) if len(gaps) > 3 else 0)
    runs = [line[:1]]
    for gap, word in zip(gaps, line[1:], strict=True):
        is_ruled = any(_middle(runs[-1][-1]) < x < _middle(word) for x in _walls(word, rules))
        if gap > widest or is_ruled:
            runs.append([])
        runs[-1].append(word)
    return runs


def _across_then_down(
    placed: list[_Run],
) -> list[_Run]:
    """Tesseract reads a table down its columns, which would part a label from its value."""
    rows: list[list[_Run]] = []
    for entry in sorted(placed, key=lambda entry: entry[0]):
        if not rows or entry[0] - rows[-1][0][0] > 0.5 * entry[2]:
            rows.append([])
        rows[-1].append(entry)
    return [entry for row in rows for entry in sorted(row, key=lambda e: e[1][0].box.left)]


def _walls(word: Word, rules: list[Box]) -> list[int]:
    """The x of each upright rule at a word's height."""
    return [
        rule.left for rule in rules if not rule.width and rule.top < word.baseline < rule.bottom
    ]


def _by_cell(runs: list[_Run], rules: list[Box]) -> list[_Run]:
    """In a ruled table, finish each cell before the next, as a word processor draws them."""

    def row_and_column(run: _Run) -> tuple[int, int] | None:
        word = run[1][0]
        above = [r for r in rules if r.top < word.baseline and r.left < _middle(word) < r.right]
        walls = _walls(word, rules)
        if not (above and walls):
            return None
        return max(rule.top for rule in above), sum(x < _middle(word) for x in walls)

    ordered: list[_Run] = []
    placed = [(row_and_column(run), run) for run in runs]
    for _, row in groupby(placed, lambda each: each[0] and each[0][0]):
        ordered += [run for _, run in sorted(row, key=lambda each: each[0] or (0, 0))]
    return ordered
