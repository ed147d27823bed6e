"""Put the values of a flattened form in their sentences.

Such a form has no fields left. Its values are drawn after its printed words, seldom quite on their
line, and over a row of underscores or in a gap.
"""

from bisect import bisect_left
from itertools import pairwise

from paraph.reviews.documents.extraction import TICKED
from paraph.reviews.documents.pdf.forms.lines import BLANK, Area, Lines, cut, distance, words_of
from paraph.reviews.documents.pdf.fragments import Fragment

_LONGEST_VALUE = 80
_MOST_FRAGMENTS = 3000
_BRACKETS = frozenset("[]()")
_TICKS = frozenset("xX✓✔✗✘√")


def fill_blanks(lines: Lines) -> None:
    if len(lines.fragments) > _MOST_FRAGMENTS:
        return
    ordered = sorted(lines.fragments, key=lambda fragment: fragment.y)
    heights = [fragment.y for fragment in ordered]
    found: dict[Area, list[Fragment]] = {}
    for value in ordered:
        start = bisect_left(heights, value.y - 0.5 * value.size)
        stop = bisect_left(heights, value.y + 0.85 * max(value.size, 11))
        if stop - start > 1 and len(value.text) <= _LONGEST_VALUE and not BLANK.search(value.text):
            near = [f for f in ordered[start:stop] if f is not value]
            if (
                area := _blank_under(value, near)
                or _brackets(value, near)
                or _gap_round(value, near)
            ):
                found.setdefault(area, []).append(value)
    placed = {id(value) for values in found.values() for value in values}
    lines.fragments = [fragment for fragment in lines.fragments if id(fragment) not in placed]
    for area, values in found.items():
        text = " ".join(value.text for value in sorted(values, key=lambda value: value.left))
        is_tick = text in _TICKS and area.width < 50
        if is_tick:
            lines.remove([word for word in lines.words_in(area) if word.text in _BRACKETS])
        lines.put(TICKED if is_tick else text, lines.clear_blanks(area), runs_on=True)


def _blank_under(value: Fragment, near: list[Fragment]) -> Area | None:
    for line in near:
        if distance(line, value) < 0 and BLANK.search(line.text):
            for piece in (piece for word in words_of(line) for piece in cut(word, BLANK)):
                if BLANK.fullmatch(piece.text) and distance(piece, value) < -0.3 * value.size:
                    return Area.of(piece)
    return None


def _brackets(tick: Fragment, near: list[Fragment]) -> Area | None:
    """The empty brackets that a tick is laid over."""
    words = [word for line in near for word in words_of(line)] if tick.text in _TICKS else []
    for one, other in pairwise(words):
        area = Area.of(one).joined(Area.of(other))
        if one.text + other.text in ("[]", "()") and area.holds(*Area.of(tick).centre):
            return area
    return None


def _gap_round(value: Fragment, near: list[Fragment]) -> Area | None:
    """The gap in a sentence that a value was drawn into afterwards."""
    if value.text in _TICKS or value.text.lower() in ("yes", "no", "n/a", "☐", "☒"):
        return None
    before = max(
        (f for f in near if f.right <= value.left + 1), key=lambda f: f.right, default=None
    )
    if before is None or before.order > value.order or value.left - before.right > 4 * before.size:
        return None
    level = (f for f in near if abs(f.y - before.y) < 0.5 and f.left >= value.right - 1)
    after = min(level, key=lambda fragment: fragment.left, default=None)
    if after is None or not before.order < after.order < value.order or after.text[0].isupper():
        return None
    if after.order - before.order > len(before.text) + 5:
        return None  # Other text was drawn between the two, so they are in different cells.
    return Area.of(before)._replace(left=before.right + 1, right=after.left - 1)
