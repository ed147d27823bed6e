"""Find the boxes that a typist makes: a pair of square brackets, or a short blank before a line."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from paraph.reviews.documents.ocr.marks.boxes import TickBox
from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    grown,
    hull,
    share_within,
    shared_height,
    touches,
    window,
)
from paraph.reviews.documents.ocr.marks.strokes import Stroke
from paraph.reviews.documents.ocr.marks.ticks import sign_of
from paraph.reviews.documents.ocr.words import SURE, Box, Word


def find_typed_boxes(sheet: InkedSheet, strokes: list[Stroke], words: list[Word]) -> list[TickBox]:
    """An empty one is a box only beside a marked one, since it may else be a gap in a template."""
    found = []
    for frames in (_brackets(sheet), _blanks(sheet, strokes, words)):
        boxes = [box for frame, inside in frames if (box := _judged(sheet, frame, inside, words))]
        for box in boxes:
            group = [each for each in boxes if _are_in_line(box.frame, each.frame, sheet.unit)]
            if {each.ticked for each in group} == {True, False}:
                found.append(box)
    return found


def with_brackets_mended(words: list[Word]) -> list[Word]:
    """Tesseract often takes one side of "[ ]" for a brace, which would hide that it is a box."""
    mended = list(words)
    order = sorted(range(len(words)), key=lambda at: (words[at].line, words[at].box.left))
    for a, b in pairwise(order):
        if words[a].line == words[b].line and words[a].text + words[b].text in (
            "{]",
            "[}",
            "(]",
            "[)",
            "{}",
        ):
            mended[a], mended[b] = replace(words[a], text="["), replace(words[b], text="]")
    return [replace(w, text="[]") if w.text in ("{]", "[}", "(]", "[)") else w for w in mended]


def _are_in_line(a: Box, b: Box, unit: float) -> bool:
    in_column = abs(a.left - b.left) < 0.5 * unit and abs(a.top - b.top) < 20 * unit
    return abs(a.width - b.width) < 1.5 * unit and (
        in_column or abs(a.bottom - b.bottom) < 0.5 * unit
    )


def _brackets(sheet: InkedSheet) -> list[tuple[Box, Box]]:
    """Each pair's outline and the space inside it."""
    unit = sheet.unit
    narrow = (sheet.heights > 1.05 * unit) & (sheet.heights < 1.8 * unit)
    narrow &= (sheet.widths > 0.12 * sheet.heights) & (sheet.widths < 0.4 * sheet.heights)
    blots = np.flatnonzero(narrow).tolist()
    opening = [sheet.box(n) for n in blots if _is_bracket(sheet.mask(n))]
    closing = [sheet.box(n) for n in blots if _is_bracket(sheet.mask(n)[:, ::-1])]
    pairs = [
        (hull([a, b]), Box(a.right, a.top, b.left, a.bottom))
        for a in opening
        for b in closing
        if 0 < b.left - a.right < 2 * unit and shared_height(a, b) > 0.8 * a.height
    ]
    # A pen mark joins the brackets into one blot, which is known by its place under another pair.
    for frame, inside in pairs[:]:
        left, right = sheet.edges[:, 0], sheet.edges[:, 2]
        near = (abs(left - frame.left) < 0.6 * unit) | (abs(right - frame.right) < 0.6 * unit)
        for blot in np.flatnonzero(near & ~narrow & (sheet.heights >= frame.height - 1)).tolist():
            if (top := _side_in(sheet, blot, frame)) is not None:
                moved = frame._replace(top=top, bottom=top + frame.height)
                if not any(touches(moved, other) for other, _ in pairs):
                    pairs.append((moved, inside._replace(top=moved.top, bottom=moved.bottom)))
    return pairs


def _is_bracket(mask: Mask) -> bool:
    """Whether a blot is a "[": a straight back, with an arm at each end and none between."""
    half, end = (mask.shape[1] + 1) // 2, max(len(mask) // 8, 2)
    arm = mask[:, -2:].sum(axis=1) > 0
    straight = mask[:, :half].any(axis=1).mean() > 0.95 and mask[:, :3].any(axis=1).mean() > 0.88
    return bool(
        straight and arm[:end].any() and arm[-end:].any() and not arm[2 * end : -2 * end].any()
    )


def _side_in(sheet: InkedSheet, blot: int, like: Box) -> int | None:
    """The top of two upright lines that stand where the sides of `like` do, in this blot's rows."""
    rows = sheet.box(blot)
    ink = sheet.ink[window(Box(like.left - 3, rows.top, like.right + 3, rows.bottom))]
    both = ink[:, :8].any(axis=1) & ink[:, -8:].any(axis=1)
    edges = np.flatnonzero(np.diff(both, prepend=False, append=False)).tolist()
    for start, stop in list(pairwise(edges))[::2]:
        if 0.92 < (stop - start) / like.height < 1.3:
            return int(rows.top + start)
    return None


def _blanks(sheet: InkedSheet, strokes: list[Stroke], words: list[Word]) -> list[tuple[Box, Box]]:
    """Each short blank that stands before a label, and the space above it."""
    unit, found = sheet.unit, []
    sure = [w for w in words if w.confidence >= SURE and sum(map(str.isalpha, w.text)) > 1]
    for stroke in strokes:
        line = stroke.box
        if not (
            1.2 * unit < line.width < 7 * unit and stroke.bare.mean() > 0.6 and stroke.is_ruled
        ):
            continue
        frame = Box(
            line.left,
            max(line.top - round(1.2 * unit), 0),
            line.right,
            line.bottom + stroke.thickness,
        )
        row = [word for word in sure if -0.15 < (line.top - word.baseline) / unit < 0.45]
        labels = [
            w.text
            for w in row
            if -unit < w.box.right - line.right and w.box.left - line.right < 3 * unit
        ]
        opens_line = all(word.box.left >= line.left for word in row)
        if labels and (opens_line or not {"Yes", "No", "YES", "NO"}.isdisjoint(labels)):
            found.append((frame, frame._replace(bottom=line.top - stroke.thickness)))
    return found


def _judged(sheet: InkedSheet, frame: Box, inside: Box, words: list[Word]) -> TickBox | None:
    """Return None if it holds a word or a figure, as "[1]" and a filled-in blank do."""
    blots = sheet.blots_in(grown(inside, -1, -0.25 * sheet.unit))
    if not blots:
        return TickBox(frame, tuple(sheet.blots_in(frame)), False, False, True, "empty")
    mark = max(blots, key=lambda blot: int(sheet.heights[blot]))
    joined = share_within(frame, grown(sheet.box(mark), 2, frame.height)) > 0.5
    sure = len(blots) == 1 and bool(sign_of(sheet.mask(mark)))
    read = [
        w.text
        for w in words
        if w.confidence >= SURE and share_within(body(w), grown(frame, 9, 9)) > 0.7
    ]
    if not sure and any(text.strip("[]_xXvV/") for text in read):
        return None
    return TickBox(
        frame,
        tuple(sheet.blots_in(frame)),
        False,
        True,
        sure or (joined and len(blots) == 1),
        "marked",
    )
