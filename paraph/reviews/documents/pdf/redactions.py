"""Find the black bars that stand where words were taken out."""

import re

from paraph.reviews.documents.extraction import COVERED, HIDDEN
from paraph.reviews.documents.pdf.drawing import Box, Shape, centre, holds
from paraph.reviews.documents.pdf.rendering import Rendering
from paraph.reviews.documents.pdf.words import Word, turn_box

REDACTED = "Words on this page are blacked out, so its terms may be incomplete."

_DARK = 60
_BLOCKS = re.compile("█{2}")
_EXEMPTION = re.compile(r"(?i:\W*redacted\W*)|(?:\(\w\))+,?")
"""What is commonly printed on a bar."""
_MOST_BARS = 200


def is_redacted(words: list[Word], shapes: list[Shape], angle: int, rendering: Rendering) -> bool:
    if _BLOCKS.search("".join([word.text for word in words if not word.omitted])):
        return True
    dark = [s for s in shapes if not s.is_path or max((s.fill or s.stroke or (255,))[:3]) < _DARK]
    boxes = (turn_box(s.box, angle) for s in dark if s.fill or s.pen_width > 5 or not s.is_path)
    bars = [box for box in boxes if box[3] - box[1] > 5 and box[2] - box[0] > 8][:_MOST_BARS]
    if not bars:
        return False
    words = [word for word in words if word.angle == angle]
    shown = [word for word in words if not word.omitted and not _EXEMPTION.fullmatch(word.text)]
    gone = [word for word in words if word.omitted in (COVERED, HIDDEN)]
    # A bar that carries words is a heading, and so are the other cells in its row.
    headings = {round(bar[1]) for bar in bars if any(holds(bar, *centre(w.core)) for w in shown)}
    for bar in bars:
        hides = any(holds(bar, *centre(word.core)) for word in gone)
        if round(bar[1]) not in headings and (hides or _stands_in_text(bar, shown)):
            inner = bar[0] + 2, bar[1] + 2, bar[2] - 2, bar[3] - 2
            if rendering.greys(turn_box(inner, angle))[1] < _DARK:
                return True
    return False


def _stands_in_text(bar: Box, words: list[Word]) -> bool:
    """Whether a bar is as tall as type and beside a word, or fills lines between other lines."""
    left, top, right, bottom = bar
    if right - left < 1.5 * (bottom - top):
        return False
    above = below = False
    for word in words:
        if bottom - top < 0.7 * word.size:
            continue
        gap = max(left - word.right, word.left - right)
        if top < word.y - 0.3 * word.size < bottom < top + 2 * word.size and gap < 4 * word.size:
            return True
        above |= gap < 0 and 0 < top - word.y < 3 * word.size
        below |= gap < 0 and 0 < word.y - bottom < 4 * word.size
        if gap < 0 and 0 < top - word.y < 2 * word.size and bottom - top < 2 * word.size:
            return True
    return above and below
