"""Read lines again without their marks, since Tesseract garbles the words beside one."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PIL import Image

from paraph.reviews.documents.ocr.marks.sheet import (
    Grey,
    InkedSheet,
    Mask,
    body,
    grown,
    hull,
    moved,
    share_within,
    spread,
    touches,
    window,
)
from paraph.reviews.documents.ocr.marks.strikes import Strike
from paraph.reviews.documents.ocr.words import SURE, Box, Word

Reader = Callable[[Image.Image], list[Word]]

_QUOTED_STRIKES = 3
"""Struck text is only quoted in a warning, so the first few strikes are enough to read."""


def read_again(
    sheet: InkedSheet,
    original: Mask,
    words: list[Word],
    places: list[Box],
    marks: Mask,
    strikes: list[Strike],
    read: Reader,
) -> tuple[list[Word], list[str]]:
    """Return the words with the rows of these places read again, and the start of the struck text.

    `original` is the ink with its rules, and `marks` tells for each blot whether to rub it out.
    """
    if not places:
        return words, []
    unit = sheet.unit
    rows = np.zeros(len(sheet.ink), bool)
    for place in places:
        rows[window(place)[0]] = True
    again = {
        w.line for w in words if rows[window(grown(body(w), 0, -0.3 * body(w).height))[0]].any()
    }
    kept = [word for word in words if word.line not in again]
    old = [word for word in words if word.line in again]
    bands = [grown(place, sheet.ink.shape[1], 0.5 * unit) for place in places]
    shown = sheet.centred_in([*bands, *(grown(body(word), 4, 4) for word in old)])
    shown &= ~marks & ~sheet.centred_in(grown(body(word), 2, 2) for word in kept)
    letters = [sheet.box(blot) for blot in np.flatnonzero(shown & ~sheet.specks).tolist()]
    if not letters:
        return words, []
    shown &= sheet.centred_in(grown(box, 0.4 * unit, 0.4 * unit) for box in letters)
    area = grown(hull(letters), unit, unit)
    ink = np.zeros_like(sheet.ink)
    ink[window(area)] = np.append(False, shown)[sheet.labels[window(area)]]

    strips = []
    for strike in sorted(strikes, key=lambda each: (each.stroke.box.top // unit, each.box.left))[
        :_QUOTED_STRIKES
    ]:
        strike.stroke.erase(ink)
        strips.append(_picture(sheet, original, ink, grown(strike.box, 2, 0.15 * unit)))
    for strike in strikes:
        _rub_out(sheet, ink, strike)
    page = _picture(sheet, original, ink, area)
    found = read(_stacked([page, *strips], round(unit)))

    first = max((word.line for word in words), default=0) + 1
    new = [_moved(word, area, first) for word in found if word.baseline < len(page)]
    new = [part for word in new for part in _mended(word, old)]
    struck = [word.text for word in found if word.baseline >= len(page)]
    # White print on a dark band, for one, is lost in the second reading.
    gone = [grown(sheet.box(blot), 3, 3) for blot in np.flatnonzero(marks).tolist()]
    gone += [body(word) for word in new] + [strike.box for strike in strikes]
    lost = [
        word
        for word in old
        if word.confidence >= SURE
        and any(map(str.isalnum, word.text))
        and not any(touches(body(word), box) for box in gone)
    ]
    if strikes and not any(map(str.isalnum, "".join(struck))):
        struck = ["(illegible)"]
    return kept + new + lost, struck


def _rub_out(sheet: InkedSheet, ink: Mask, strike: Strike) -> None:
    """Remove the struck letters, and the ends of the line that stick out beyond them."""
    around = grown(strike.box, 0.45 * sheet.unit, 0.4 * sheet.unit)
    on_line = np.unique(sheet.labels[strike.stroke.ys, strike.stroke.xs])
    for blot in (on_line[on_line > 0] - 1).tolist():
        box = sheet.box(blot)
        left = strike.box.left if box.left < around.left else around.left
        right = strike.box.right if box.right > around.right else around.right
        part = around._replace(left=left, right=right)
        ink[window(part)] &= ~sheet.mask(blot, part)
    ink[window(strike.box)] = False
    dots = np.append(False, sheet.specks)[
        sheet.labels[window(above := grown(strike.box, 0, 0.3 * sheet.unit))]
    ]
    ink[window(above)] &= ~dots


def _picture(sheet: InkedSheet, original: Mask, ink: Mask, area: Box) -> Grey:
    """This ink with its grey fringe, but without the fringe of what was rubbed out."""
    ink, removed = ink[window(area)], original[window(area)] & ~ink[window(area)]
    visible = ink | (spread(ink, 2, 2) & ~spread(removed, 1, 1))
    return np.where(visible, sheet.grey[window(area)], np.uint8(255))


def _stacked(parts: list[Grey], gap: int) -> Image.Image:
    width = max(part.shape[1] for part in parts) + 2 * gap
    picture = Image.new("L", (width, sum(len(part) + gap for part in parts)), 255)
    top = 0
    for part in parts:
        picture.paste(Image.fromarray(part), (gap if top else 0, top))
        top += len(part) + gap
    return picture


def _moved(word: Word, area: Box, lines: int) -> Word:
    box, *glyphs = (moved(each, area.left, area.top) for each in (word.box, *word.glyphs))
    baseline = word.baseline + area.top
    return replace(word, box=box, glyphs=tuple(glyphs), baseline=baseline, line=word.line + lines)


def _mended(word: Word, old: list[Word]) -> list[Word]:
    """The gaps that are left make Tesseract miss narrow spaces, and see underscores or dashes."""
    before = sorted(
        (w for w in old if share_within(body(w), grown(word.box, 6, 6)) > 0.6),
        key=lambda w: w.box.left,
    )
    if "".join(each.text for each in before) == word.text:
        return (
            [word]
            if len(before) == 1
            else [replace(w, line=word.line, baseline=word.baseline) for w in before]
        )
    text = word.text.strip("_")
    if "_" in word.text:
        text = text.strip("_—")
    return [word if text == word.text else replace(word, text=text, glyphs=())] if text else []
