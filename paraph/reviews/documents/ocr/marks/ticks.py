"""Find a tick or a cross that stands by itself, as in a table's cell or on a blank."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    grown,
    share_within,
    shared_height,
    shared_width,
)
from paraph.reviews.documents.ocr.words import SURE, Box, Word

TICK, CROSS = "✓", "X"
_READ_AS = ("x", "xx", "><", "vv", "va")
"""What Tesseract may surely read a tick or a cross as, apart from any one character."""


@dataclass(frozen=True)
class Tick:
    box: Box
    blot: int
    sign: str
    sure: bool


def find_ticks(sheet: InkedSheet, words: list[Word], taken: set[int]) -> list[Tick]:
    unit = sheet.unit
    sure = [word for word in words if word.confidence >= SURE]
    spelled = sheet.centred_in(
        body(w) for w in sure if w.text[1:] and w.text.lower() not in _READ_AS
    )
    read_as_cross = sheet.centred_in(body(w) for w in words if w.text.lower() in ("x", "xx"))
    is_answer = sheet.centred_in(_answer_columns(sure, sheet))
    is_answer &= ~sheet.centred_in(body(w) for w in sure if w.text.isdigit() or w.text in "YNaAI")
    short, long = np.minimum(sheet.widths, sheet.heights), np.maximum(sheet.widths, sheet.heights)
    sized = (short >= 0.45 * unit) & (long <= 4 * unit) & (long <= 2.5 * short) & ~spelled
    found = []
    for blot in np.flatnonzero(sized).tolist():
        if blot in taken or not sheet.is_apart(blot, 0.55 * unit):
            continue
        if sign := sign_of(sheet.mask(blot)) or CROSS * bool(read_as_cross[blot]):
            found.append(Tick(sheet.box(blot), blot, sign, True))
        elif is_answer[blot] and sheet.is_apart(blot, unit):
            found.append(Tick(sheet.box(blot), blot, CROSS, False))
    return found


def _answer_columns(words: list[Word], sheet: InkedSheet) -> list[Box]:
    """The space under a Yes and a No that stand side by side, down to the next line of prose."""
    unit, columns = sheet.unit, []
    for yes, no in product(
        *([w for w in words if w.text.lower() == a][:20] for a in ("yes", "no"))
    ):
        if shared_height(yes.box, no.box) > 0 and -shared_width(yes.box, no.box) < 20 * unit:
            for heading in (grown(yes.box, 1.5 * unit, 0), grown(no.box, 1.5 * unit, 0)):
                column = heading._replace(top=heading.bottom, bottom=len(sheet.ink))
                ends = [
                    w.box.top
                    for w in words
                    if len(w.text) > 3 and share_within(w.box, column) > 0.7
                ]
                columns.append(column._replace(bottom=min([column.bottom, *ends])))
    return columns


def with_headings_mended(words: list[Word]) -> list[Word]:
    """A speck or the stub of a rule before a column's Yes or No is read as a quotation mark."""
    return [
        replace(word, text=word.text[1:], glyphs=word.glyphs[1:])
        if word.text[:1] in "‘“'\"" and word.text[1:].lower() in ("yes", "no")
        else word
        for word in words
    ]


def sign_of(mask: Mask) -> str:
    """Return TICK or CROSS if a blot has that shape, and else nothing."""
    if min(mask.shape) < 5:
        return ""
    return TICK * _is_tick(mask) or CROSS * _is_cross(mask)


def _is_cross(mask: Mask) -> bool:
    """Whether the ink lies along two lines that join opposite corners."""
    points = np.argwhere(mask) / (np.array(mask.shape) - 1) - 0.5
    distances = []
    for corner in ((1, 1), (1, -1)):
        along = points @ corner
        start, end = points[along < along.min() + 0.1], points[along > along.max() - 0.1]
        if along.min() > -0.55 or along.max() < 0.55:
            return False
        way = end.mean(axis=0) - start.mean(axis=0)
        normal = np.array([way[1], -way[0]]) / np.hypot(*way)
        distances.append(abs((points - start.mean(axis=0)) @ normal))
    one, other = distances
    if (abs(points[:, 1]) < 0.06)[abs(points[:, 0]) > 0.4].any():
        return False  # A cross is open at the top and at the bottom, unlike an A.
    reaches_middle = (np.maximum(one, other) < 0.08).any()
    return bool(reaches_middle and (np.minimum(one, other) < 0.17).mean() > 0.9)


def _is_tick(mask: Mask) -> bool:
    """Whether the ink is one stroke that falls a little and then rises further."""
    height, width = mask.shape
    runs = (mask[1:] & ~mask[:-1]).sum(axis=0) + mask[0]
    if (runs > 1).mean() > 0.2 or mask.mean() > 0.45:
        return False
    lows = height - mask[::-1].argmax(axis=0)
    turn = int(np.flatnonzero(lows == height).mean())
    tops = mask.argmax(axis=0)
    left, right = tops[: turn + 1].min(), tops[turn:].min()
    rises = lows[-max(width // 8, 1) :].mean() < 0.5 * height
    falls = lows[0] < 0.92 * height
    return bool(0.08 < turn / width < 0.55 and left - right > 0.2 * height and rises and falls)
