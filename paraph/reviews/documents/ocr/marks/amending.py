"""Amend Tesseract's words by the marks on the page.

Tesseract garbles the words beside a box, a rule or a strike. So those marks are rubbed out, and
the lines that they were on are read again.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from paraph.reviews.documents.extraction import TICKED, UNTICKED, Misgiving
from paraph.reviews.documents.ocr.marks.blanks import find_typed_boxes, with_brackets_mended
from paraph.reviews.documents.ocr.marks.boxes import find_boxes
from paraph.reviews.documents.ocr.marks.erasing import Reader, read_again
from paraph.reviews.documents.ocr.marks.lines import Line, about, lines_of
from paraph.reviews.documents.ocr.marks.pen import pen_misgivings
from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    capital_height,
    grown,
    ink_of,
    share_within,
    shared_height,
    shared_width,
    touches,
)
from paraph.reviews.documents.ocr.marks.smudges import smudge_misgivings
from paraph.reviews.documents.ocr.marks.strikes import Strike, find_strikes, level_strokes
from paraph.reviews.documents.ocr.marks.strokes import Stroke, find_strokes
from paraph.reviews.documents.ocr.marks.ticks import find_ticks, with_headings_mended
from paraph.reviews.documents.ocr.words import SURE, Box, Word

UNCLEAR_BOX = "It is not clear whether a box beside these words is ticked. Look at the page."
UNCLEAR_STRIKE = (
    "A line runs through some of these words, and may strike them out. Look at the page."
)
REPLACED = "Words here are struck out, and others are written above them. Look at the page."


class Amended(NamedTuple):
    words: list[Word]
    misgivings: list[Misgiving]
    struck: list[str]
    """The first of the words that were left out, for a warning to quote."""
    struck_places: list[Box]


def apply_marks(image: Image.Image, words: list[Word], read: Reader) -> Amended:
    """Amend the words of an upright grey picture. `read` runs OCR on a part of it."""
    grey, unit = np.asarray(image), capital_height(words)
    original = ink_of(grey)
    strokes = level_strokes(original, words, unit)
    ink, rules, walls = _without_rules(original, strokes, unit)
    sheet = InkedSheet(grey, ink, unit)

    boxes = find_boxes(sheet, words)
    typed = find_typed_boxes(sheet, strokes, words)
    boxes += [each for each in typed if not any(touches(each.frame, b.frame) for b in boxes)]
    taken = {blot for box in boxes for blot in box.blots}
    ticks = find_ticks(sheet, words, taken)
    taken |= {tick.blot for tick in ticks}
    signs = [(box.frame, TICKED if box.ticked else UNTICKED) for box in boxes]
    signs += [(tick.box, tick.sign) for tick in ticks]
    strikes = find_strikes(sheet, strokes, rules, words, taken)
    cancelled = [strike for strike in strikes if strike.struck]
    struck_places = [strike.box for strike in cancelled]

    explained = np.zeros(len(sheet.edges), bool)
    explained[list(taken)] = True
    places = [place for place, _ in signs] + struck_places
    places += _misread_by_rules(sheet, words, [rule.box for rule in rules], walls, explained)
    words, struck = read_again(sheet, original, words, places, explained, cancelled, read)
    replaced = [grown(place, 3, 3) for place, _ in signs]
    words = [w for w in words if not any(share_within(body(w), box) > 0.6 for box in replaced)]
    words = with_brackets_mended(closed_up(words, struck_places))
    if ticks:
        words = with_headings_mended(words)

    explained |= sheet.centred_in(grown(strike.box, 0.3 * unit, 0) for strike in strikes)
    misgivings = pen_misgivings(sheet, words, explained, [rule.box for rule in rules])
    unsure = [box.frame for box in boxes if not box.sure] + [t.box for t in ticks if not t.sure]
    lines = lines_of(words, unit)
    misgivings += _unclear(lines, unsure, strikes, unit)
    misgivings += smudge_misgivings(sheet, lines, replaced + struck_places)
    for place, sign in signs:
        words.append(_as_word(sign, place, words, walls, unit))
    return Amended(words, list(dict.fromkeys(misgivings)), struck, struck_places)


def _without_rules(
    ink: Mask, strokes: list[Stroke], unit: float
) -> tuple[Mask, list[Stroke], list[Box]]:
    """Return the ink without its rules and underlines, the level ones, and the upright ones."""
    rules = [
        each
        for each in strokes
        if each.box.width > 2.8 * unit and each.is_ruled and each.struck_width < each.box.width / 4
    ]
    level = [rule.box for rule in rules]
    walls = [
        each
        for each in find_strokes(ink.T, unit, 1.6 * unit)
        if _is_wall(_turned(each.box), level, unit) and each.is_ruled
    ]
    ink = ink.copy()
    for rule in rules:
        rule.erase(ink)
    for wall in walls:
        wall.erase(ink.T)
    return ink, rules, [_turned(wall.box) for wall in walls]


def _unclear(
    lines: list[Line], marks: list[Box], strikes: list[Strike], unit: float
) -> Iterator[Misgiving]:
    for mark in marks:
        row = [line for line in lines if shared_height(line.box, mark) > 0]
        yield from about(UNCLEAR_BOX, row) or [Misgiving(UNCLEAR_BOX)]
    for strike in strikes:
        if not strike.sure:
            row = [ln for ln in lines if touches(grown(strike.box, unit, -0.1 * unit), ln.box)]
            yield from about(UNCLEAR_STRIKE, row) or [Misgiving(UNCLEAR_STRIKE)]
        near = [line for line in lines if touches(grown(strike.box, unit, 0.9 * unit), line.box)]
        if any(not ln.is_prose and _is_inserted(ln.box, strike.box, lines, unit) for ln in near):
            yield from about(REPLACED, near)


def _turned(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _is_wall(box: Box, rules: list[Box], unit: float) -> bool:
    """Whether an upright line is a table's or a border's, and not the side of a box or a letter."""
    reach = grown(box, 0.3 * unit, 0.3 * unit)
    return box.height > 4 * unit or sum(touches(reach, rule) for rule in rules) >= 2


def _is_inserted(box: Box, struck: Box, lines: list[Line], unit: float) -> bool:
    """Whether a short line stands over a strike, rather than at the margin as a paragraph's end."""
    at_margin = sum(abs(line.box.left - box.left) < 0.3 * unit for line in lines) > 1
    return box.bottom < struck.top + 0.4 * unit and not at_margin


def _misread_by_rules(
    sheet: InkedSheet, words: list[Word], rules: list[Box], walls: list[Box], explained: Mask
) -> list[Box]:
    """The print in a table or on an underline that Tesseract dropped, or joined to a rule."""
    unit = sheet.unit
    if not (rules or walls):
        return []
    sure = [body(word) for word in words if word.confidence >= SURE]
    letters = (
        (sheet.heights > 0.5 * unit) & (sheet.heights < 1.7 * unit) & (sheet.widths > 0.3 * unit)
    )
    missed = np.flatnonzero(letters & ~explained & ~sheet.centred_in(sure)).tolist()
    places = [sheet.box(blot) for blot in missed]
    places += [body(w) for w in words if any(touches(grown(w.box, 2, 0), wall) for wall in walls)]
    return [
        box
        for box in places
        if sum(shared_height(box, wall) > 0 for wall in walls) >= 2
        or any(touches(grown(box, 0, 0.4 * unit), rule) for rule in rules)
    ]


def closed_up(words: list[Word], struck: list[Box]) -> list[Word]:
    """Stretch the word after a strike back over it, or layout would take the gap for a table's."""
    words = sorted(words, key=lambda word: word.box.left)
    for box in struck:
        row = [at for at, w in enumerate(words) if shared_height(body(w), box) > 0.3 * box.height]
        after = [at for at in row if -0.3 < (words[at].box.left - box.right) / words[at].size < 1]
        if after:
            word = words[after[0]]
            words[after[0]] = replace(word, box=word.box._replace(left=box.left))
    return words


def _as_word(sign: str, place: Box, words: list[Word], walls: list[Box], unit: float) -> Word:
    """Put a mark on the line of the nearest word in its row, and a box right before its label."""
    row = [
        w for w in words if shared_height(body(w), place) > 0.4 * min(body(w).height, place.height)
    ]
    if not row:
        line = max((word.line for word in words), default=0) + 1
        baseline = (place.top + place.bottom + unit) / 2
        return Word(sign, place, line, 100, baseline, 1.3 * unit)
    nearest = max(row, key=lambda word: shared_width(word.box, place))
    gap = Box(place.right, place.top, nearest.box.left, place.bottom)
    is_label = 0 < gap.width < 5 * unit and nearest.text not in (TICKED, UNTICKED)
    if sign in (TICKED, UNTICKED) and is_label and not any(touches(gap, wall) for wall in walls):
        place = place._replace(right=max(nearest.box.left - round(0.4 * unit), place.right))
    return Word(sign, place, nearest.line, 100, nearest.baseline, nearest.size)
