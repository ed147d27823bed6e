"""Find tick boxes and radio buttons, and tell whether each is marked."""

import math
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np
from scipy import ndimage

from paraph.reviews.documents.ocr.ink import EIGHT_WAYS
from paraph.reviews.documents.ocr.marks.sheet import (
    InkedSheet,
    Mask,
    body,
    grown,
    moved,
    share_within,
    spread,
    window,
)
from paraph.reviews.documents.ocr.words import SURE, Box, Word

_SMALLEST, _LARGEST = 0.62, 2.6
"""A box's side, in heights of a capital letter."""


@dataclass(frozen=True)
class TickBox:
    frame: Box
    blots: tuple[int, ...]
    """The frame's blot first, then those of the mark in it."""
    round: bool
    ticked: bool
    sure: bool
    look: Literal["empty", "marked", "solid", "knocked out"]
    """A knocked-out box is solid with a white tick, as browsers draw it."""


def find_boxes(sheet: InkedSheet, words: list[Word]) -> list[TickBox]:
    unit = sheet.unit
    short, long = np.minimum(sheet.widths, sheet.heights), np.maximum(sheet.widths, sheet.heights)
    sure = [w for w in words if w.confidence >= SURE and sum(map(str.isalnum, w.text)) > 1]
    spelled = sheet.centred_in(map(body, sure))
    # The first and last letters stay suspect, since OCR may join a box to its label.
    inner = sheet.centred_in(grown(body(word), -1.2 * unit, 0) for word in sure)
    sized = np.flatnonzero((short >= _SMALLEST * unit) & (long <= 7 * unit) & ~inner).tolist()
    found, others = [], []
    for blot in sized:
        large = long[blot] > 1.5 * unit
        if not (sheet.is_apart(blot, 0.12 * unit) or large):
            continue
        alone = sheet.is_apart(blot, (0.3 if spelled[blot] else 0.2) * unit)
        if box := _square(sheet, blot, strictly=not alone) or (alone and _circle(sheet, blot)):
            found.append(box)
        elif alone or (large and not spelled[blot]):
            others.append(blot)
    rings = {box.frame.width: box for box in found if box.round and box.look == "empty"}
    for blot in others:
        matches = (_ring_under_pen(sheet, blot, ring.frame) for ring in rings.values())
        if box := next(filter(None, matches), None):
            found.append(box)
    boxes = [box for box in found if _is_control(sheet, box, found)]
    taken = {blot for box in found for blot in box.blots}
    unread = ~sheet.centred_in(body(word) for word in words if word.confidence >= SURE)
    for blot in others:
        if unread[blot] and blot not in taken and _is_nearly_square(sheet, blot):
            boxes.append(replace(_judge(sheet, blot, sheet.box(blot)), sure=False))
    return boxes


def _is_nearly_square(sheet: InkedSheet, blot: int) -> bool:
    """A box with a broken side or very round corners must not vanish, or its option is a term."""
    box, mask = sheet.box(blot), sheet.mask(blot)
    is_sized = 0.8 <= box.height / sheet.unit <= _LARGEST and abs(box.width - box.height) <= 2
    return is_sized and _sides(mask) >= 0.8 and _walls(mask)[-1] < 0.17 * box.height


def _square(sheet: InkedSheet, blot: int, strictly: bool) -> TickBox | None:
    """Look for four straight sides in a blot, which may also hold a pen mark that runs outside."""
    mask, outer, least = sheet.mask(blot), sheet.box(blot), _SMALLEST * sheet.unit
    across, down = spread(mask, 1, 0), spread(mask, 0, 1)
    rows = _bands(across.sum(axis=1) >= 0.85 * least, mask.sum(axis=1))
    columns = _bands(down.sum(axis=0) >= 0.85 * least, mask.sum(axis=0))
    frames = [
        Box(left, top, right, bottom)
        for top, bottom in _spans(rows, least)
        for left, right in _spans(columns, least)
        if 0.8 <= (right - left) / (bottom - top) <= 1.3 and bottom - top <= _LARGEST * sheet.unit
    ]
    fits = [(_sides(mask[window(frame)]), frame.width * frame.height, frame) for frame in frames]
    fit, _, frame = max(fits, default=(0, 0, outer))
    if fit < (0.97 if strictly else 0.9) or not _has_corners(mask[window(frame)]):
        return None
    if strictly and (
        abs(frame.width / frame.height - 1) > 0.12
        or _walls(mask[window(frame)])[1] > 0.14 * frame.height
    ):
        return None
    if strictly and frame.height < 0.92 * sheet.unit:
        return None  # A blurred small letter is nearly square.
    if strictly and 0 < min(outer.width - frame.width, outer.height - frame.height) <= 6:
        return None  # A square fits within the thick stroke of a bold O.
    return _judge(sheet, blot, moved(frame, outer.left, outer.top))


def _bands(long_enough: Mask, counts: np.ndarray) -> list[tuple[int, int]]:
    """The stretches of rows that could be a side, each trimmed to its fullest rows."""
    edges = np.flatnonzero(np.diff(long_enough, prepend=False, append=False)).tolist()
    bands = []
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        full = np.flatnonzero(counts[start:stop] >= 0.7 * counts[start:stop].max()) + start
        bands.append((int(full[0]), int(full[-1]) + 1))
    return bands[:6]


def _spans(bands: list[tuple[int, int]], least: float) -> list[tuple[int, int]]:
    pairs = [*bands, *((a[0], b[1]) for a, b in combinations(bands, 2))]
    return [(start, stop) for start, stop in pairs if stop - start >= least]


def _sides(mask: Mask) -> float:
    """How much of its worst side a frame has. The corners are left out, as they may be rounded."""
    depth, corner = max(round(0.08 * len(mask)), 2), max(round(0.1 * len(mask)), 1)
    sides = (mask, mask[::-1], mask.T, mask.T[::-1])
    return min(float(side[:depth, corner:-corner].any(axis=0).mean()) for side in sides)


def _has_corners(mask: Mask) -> bool:
    """Whether all four corners are square or only slightly rounded, unlike those of a D or a B."""
    # A browser's box is rounder, but unlike a narrow O it is as wide as it is tall.
    is_even = abs(mask.shape[0] - mask.shape[1]) <= 1
    reach = max(math.ceil(0.09 * len(mask)) if is_even else round(0.09 * len(mask)), 2)
    return all(mask[::y, ::x][:reach, :reach].any() for y in (1, -1) for x in (1, -1))


def _walls(ink: Mask) -> list[float]:
    """The thickness of each of a frame's four sides, the thinnest first."""
    middle = slice(len(ink) // 3, -len(ink) // 3)
    sides = (ink[middle], ink[middle, ::-1], ink.T[middle], ink.T[middle, ::-1])
    begun = (np.logical_or.accumulate(side, axis=1) for side in sides)
    runs = (
        np.logical_and.accumulate(s | ~b, axis=1) & b for s, b in zip(sides, begun, strict=True)
    )
    return sorted(float(np.median(run.sum(axis=1))) for run in runs)


def radii(height: int, width: int) -> np.ndarray:
    """Each pixel's distance from the middle of a box, where 1 is the circle that fills it."""
    y, x = (np.linspace(1 / n - 1, 1 - 1 / n, n) for n in (height, width))
    return np.hypot(y[:, None], x)


def _circle(sheet: InkedSheet, blot: int) -> TickBox | None:
    frame, mask = sheet.box(blot), sheet.mask(blot)
    if abs(frame.width - frame.height) > 0.07 * frame.height + 1:
        return None
    if not 0.85 <= frame.height / sheet.unit <= _LARGEST:
        return None
    if mask[radii(*mask.shape) > 1.04 + 2 / frame.height].any() or _rim(mask) < 0.95:
        return None
    if _is_copyright_sign(sheet.ink[window(frame)] & ~mask):
        return None
    if _walls(mask)[-1] > 0.17 * frame.height and not mask[radii(*mask.shape) < 0.35].any():
        return None  # This is a bold letter O.
    return _judge(sheet, blot, frame, round=True)


def _is_copyright_sign(inside: Mask) -> bool:
    """Whether the ink in a ring goes round an empty middle, as no dot, tick or cross does."""
    distances = radii(*inside.shape)
    y, x = (np.argwhere(inside & (distances < 0.8)) - np.array(inside.shape) / 2).T
    directions = np.unique((np.arctan2(y, x) * 6 / np.pi).astype(int))
    return len(directions) >= 8 and not inside[distances < 0.1].any()


def _rim(mask: Mask) -> float:
    """How much of the circle that fills a box is inked."""
    turns = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    y, x = (
        (n - 1) / 2 + (n / 2 - 1) * f(turns)
        for n, f in zip(mask.shape, (np.sin, np.cos), strict=True)
    )
    return float(spread(mask, 1, 1)[y.round().astype(int), x.round().astype(int)].mean())


def _ring_under_pen(sheet: InkedSheet, blot: int, like: Box) -> TickBox | None:
    """Look in a blot for a ring of the same size as an empty one."""
    outer, side = sheet.box(blot), like.width
    if min(outer.width, outer.height) < side - 1 or max(outer.width, outer.height) < side:
        return None
    if outer.height < 1.15 * sheet.unit and outer.width > 1.5 * side:
        return None  # These are letters that run together.
    if outer.height < 1.12 * sheet.unit and _walls(sheet.mask(blot))[-1] > 0.17 * side:
        return None  # This is a bold letter.
    mask = spread(np.pad(sheet.mask(blot), 1), 1, 1)
    height, width = mask.shape[0] - side + 1, mask.shape[1] - side + 1
    turns = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    ys, xs = (((side - 1) / 2 + (side / 2 - 1) * f(turns)).round() for f in (np.sin, np.cos))
    hits = np.zeros((height, width), int)
    for y, x in zip(ys.astype(int), xs.astype(int), strict=True):
        hits += mask[y : y + height, x : x + width]
    if hits.max() < len(turns):
        return None
    y, x = np.argwhere(hits == len(turns)).mean(axis=0).round().astype(int).tolist()
    left, top = max(outer.left + x - 1, 0), max(outer.top + y - 1, 0)
    frame = Box(left, top, left + side, top + side)
    own = sheet.mask(blot, frame)
    if own.sum() < 0.5 * sheet.mask(blot).sum() or _is_copyright_sign(
        sheet.ink[window(frame)] & ~own
    ):
        return None
    return _judge(sheet, blot, frame, round=True)


def _judge(sheet: InkedSheet, blot: int, frame: Box, round: bool = False) -> TickBox:
    ink = sheet.ink[window(frame)]
    side, depths = min(ink.shape), _walls(ink)
    # A printed box may have a shadow on two sides.
    inset = int(min(depths[-1], depths[0] + 0.12 * side, 0.2 * side) + 2)
    inside = np.zeros(ink.shape, bool)
    inside[inset:-inset, inset:-inset] = True
    if round:
        inside = radii(*ink.shape) < 1 - 2 * inset / side
    area = max(int(inside.sum()), 1)
    pieces, _ = ndimage.label(ink & inside, EIGHT_WAYS)
    largest = int(np.bincount(pieces.ravel())[1:].max(initial=0)) / area
    own = sheet.mask(blot)
    outside = (own.sum() - sheet.mask(blot, grown(frame, 2, 2)).sum()) / side**2
    blots = (blot, *sheet.blots_in(grown(frame, -2, -2)))
    share = (ink & inside).sum() / area
    if share > 0.9:
        # A box that is scribbled over may be chosen, or a choice that was taken back.
        return TickBox(frame, blots, round, True, outside < 0.04, "solid")
    _, gaps = ndimage.label(~ink & inside)
    if depths[1] > 0.17 * side and share > 0.35 and gaps <= 2 and outside < 0.02:
        return TickBox(frame, blots, round, True, True, "knocked out")
    if largest > 0.075:
        return TickBox(frame, blots, round, True, share < 0.75 or outside < 0.04, "marked")
    grey = sheet.grey[window(frame)][inside]
    faint = (grey < np.median(grey) - 30).mean() if grey.size else 0
    if largest > 0.04 or outside > 0.04 or faint > 0.1:
        return TickBox(frame, blots, round, outside > 0.04 or faint > 0.1, False, "marked")
    return TickBox(frame, blots, round, False, True, "empty")


def _is_control(sheet: InkedSheet, box: TickBox, found: list[TickBox]) -> bool:
    """Tell a control from a bullet, a letter O or a sign such as ©, by the others of its group."""
    unit, frame = sheet.unit, box.frame
    if any(each is not box and share_within(frame, each.frame) > 0.9 for each in found):
        return False  # It is the dot in a radio button.
    group = [
        each
        for each in found
        if each is not box
        and each.round == box.round
        and abs(each.frame.height - frame.height) <= 0.15 * frame.height + 1
        and min(abs(each.frame.left - frame.left), abs(each.frame.top - frame.top)) < 0.5 * unit
        and abs(each.frame.top - frame.top) < 20 * unit
    ]
    has_empty = any(each.look == "empty" for each in group)
    if not box.round:
        if box.look == "solid":
            return has_empty
        if box.look == "empty":
            return frame.height >= 0.75 * unit or any(each.ticked for each in group)
        is_clear = (
            box.look == "knocked out" or _walls(sheet.ink[window(frame)])[0] < 0.17 * frame.height
        )
        return has_empty or (
            is_clear and frame.height >= 0.88 * unit and sheet.is_apart(box.blots[0], 0.2 * unit)
        )
    if box.look != "empty":
        return has_empty or (frame.height > 1.1 * unit and _has_dot(sheet, box))
    return any(each.ticked for each in group) or (has_empty and frame.height > 1.08 * unit)


def _has_dot(sheet: InkedSheet, box: TickBox) -> bool:
    ink = sheet.ink[window(box.frame)]
    return box.look == "marked" and bool(ink[radii(*ink.shape) < 0.35].all())
