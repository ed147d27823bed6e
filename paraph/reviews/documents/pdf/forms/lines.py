"""Take a line apart into its words, and put a box or a field's value in its place in one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.pdf.drawing import around, centre, holds
from paraph.reviews.documents.pdf.fragments import Fragment, turn

BLANK = re.compile(r"_{2,}|\.{4,}|…{2,}")
"""A line to write on."""
_NARROW = frozenset(" iljtf.,;:'’()[]I!/-")


class Area(NamedTuple):
    """A rectangle in the coordinates of fragments, in which y grows downward."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def on_page(cls, bounds: Sequence[float], angle: int) -> "Area":
        """Convert two opposite corners from the page's own coordinates."""
        return cls(*around([turn(bounds[0], bounds[1], angle), turn(bounds[2], bounds[3], angle)]))

    @classmethod
    def of(cls, words: Fragment) -> "Area":
        """From the baseline to the height of a capital."""
        return cls(words.left, words.y - 0.7 * words.size, words.right, words.y)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return centre(self)

    def holds(self, x: float, y: float) -> bool:
        return holds(self, x, y)

    def meets(self, other: "Area") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def grown(self, by: float) -> "Area":
        return Area(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Area") -> "Area":
        return Area(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def distance(one: Fragment | Area, other: Fragment | Area) -> float:
    """The clear space between two things from left to right. It is negative if they overlap."""
    return max(one.left - other.right, other.left - one.right)


def words_of(fragment: Fragment) -> list[Fragment]:
    texts = fragment.text.split(" ")
    gaps: Sequence[tuple[float, float]] = fragment.gaps
    if len(gaps) != len(texts) - 1:
        edges = _letter_edges(fragment)
        gaps = [(edges[at], edges[at + 1]) for at, c in enumerate(fragment.text) if c == " "]
    lefts = [fragment.left, *(end for _, end in gaps)]
    rights = [*(start for start, _ in gaps), fragment.right]
    return [
        replace(fragment, text=text, left=left, right=right, gaps=())
        for text, left, right in zip(texts, lefts, rights, strict=True)
    ]


def cut(word: Fragment, pattern: re.Pattern[str]) -> list[Fragment]:
    """Cut a word before and after each match, as in "☐Yes" and "$____/month"."""
    places = {at for match in pattern.finditer(word.text) for at in match.span()}
    if not places - {0, len(word.text)}:
        return [word]
    edges = _letter_edges(word)
    return [
        replace(word, text=word.text[start:end], left=edges[start], right=edges[end])
        for start, end in pairwise(sorted({0, len(word.text), *places}))
    ]


def _letter_edges(fragment: Fragment) -> list[float]:
    """Estimate where each letter starts, and where the last one ends."""
    widths = (0.5 if c in _NARROW else 1.6 if c > "\u2400" else 1 for c in fragment.text)
    sums = list(accumulate(widths, initial=0.0))
    unit = (fragment.right - fragment.left) / (sums[-1] or 1)
    return [fragment.left + unit * each for each in sums]


def phrase(words: Sequence[Fragment]) -> Fragment:
    """Join words or fragments from left to right. Closing punctuation stays with its word."""
    text, gaps = words[0].text, words[0].gaps
    for before, word in pairwise(words):
        if word.text[0] not in ".,;:%" and before.text[-1] not in "$£€":
            text, gaps = f"{text} ", (*gaps, (before.right, word.left))
        text, gaps = text + word.text, gaps + word.gaps
    main = max(words, key=lambda word: len(word.text))
    right = max(word.right for word in words)
    return replace(main, text=text, left=words[0].left, right=right, gaps=gaps)


class Lines:
    """A page's fragments, while its boxes and values are being put among them."""

    def __init__(self, fragments: Iterable[Fragment]) -> None:
        self.fragments = list(fragments)

    def level_with(self, area: Area) -> list[Fragment]:
        """The fragments that share some of an area's height."""
        return [f for f in self.fragments if f.y > area.top and f.y - 0.7 * f.size < area.bottom]

    def words_in(self, area: Area) -> list[Fragment]:
        near = (f for f in self.level_with(area) if distance(f, area) < 0)
        return [word for f in near for word in words_of(f) if area.holds(*Area.of(word).centre)]

    def remove(self, unwanted: Sequence[Fragment]) -> None:
        """Take words out, and split the fragments that held them."""
        levels = {word.y for word in unwanted}
        for fragment in [f for f in self.fragments if f.y in levels]:
            runs: list[list[Fragment]] = [[]]
            for word in words_of(fragment):
                if word in unwanted:
                    runs.append([])
                else:
                    runs[-1].append(word)
            if len(runs) > 1:
                self._replace(fragment, runs)

    def split_words(self, area: Area, pattern: re.Pattern[str]) -> None:
        """Make each match in the area a fragment of its own."""
        for fragment in self.level_with(area):
            if distance(fragment, area) >= 0 or not pattern.search(fragment.text):
                continue
            runs: list[list[Fragment]] = [[]]
            for word in words_of(fragment):
                for piece in cut(word, pattern) if distance(word, area) < 0 else [word]:
                    if distance(piece, area) < 0 and pattern.fullmatch(piece.text):
                        runs += [[piece], []]
                    else:
                        runs[-1].append(piece)
            self._replace(fragment, runs)

    def clear_blanks(self, area: Area) -> Area:
        """Take away the line that a value is written on. Return the area that both took up."""
        self.split_words(area, BLANK)
        for fragment in self.level_with(area):
            if distance(fragment, area) < 0 and BLANK.fullmatch(fragment.text):
                self.fragments.remove(fragment)
                left, right = min(area.left, fragment.left), max(area.right, fragment.right)
                area = area._replace(left=left, right=right)
        return area

    def put(self, text: str, area: Area, *, runs_on: bool = False) -> Fragment:
        """Put text on the line that it is level with. If it `runs_on`, it joins near words."""
        x, y = area.centre
        for fragment in self.level_with(area):
            if fragment.left < x < fragment.right:
                words = words_of(fragment)
                before = [word for word in words if word.left + word.right < 2 * x]
                self._replace(fragment, [before, words[len(before) :]])
        if area.height > 30 and runs_on:
            area = self._at_label(area)
            y = area.centre[1]
        size = min(max(area.height, 6), 11)
        placed = Fragment(text, area.left, area.right, y + 0.35 * size, size, 0)
        if near := min(self.fragments, key=lambda f: _remoteness(f, area), default=None):
            off_centre = abs(Area.of(near).centre[1] - y)
            reach = 0.8 if runs_on and distance(near, area) < 1.2 * near.size else 0.45
            level = off_centre < reach * near.size + max(area.height - near.size, 0) / 2
            baseline = near.y if level else y + 0.35 * near.size
            placed = Fragment(text, area.left, area.right, baseline, near.size, near.order)
        if runs_on:
            touching = [
                f for f in self.fragments if f.y == placed.y and distance(f, placed) < 1.2 * f.size
            ]
            for fragment in touching:
                self.fragments.remove(fragment)
            placed = phrase(sorted([*touching, placed], key=lambda f: f.left + f.right))
        self.fragments.append(placed)
        return placed

    def _at_label(self, area: Area) -> Area:
        """Narrow a tall field to the line of the nearest words on its left, or to its top."""
        labels = [f for f in self.level_with(area) if f.right <= area.left + 1]
        label = max(labels, key=lambda f: (round(f.right / 40), -f.y), default=None)
        top = Area.of(label).top - 3 if label else area.top
        return area._replace(top=top, bottom=top + 14)

    def write(self, value: str, area: Area) -> None:
        """Put a field's value in its sentence, or line by line in a tall field."""
        texts = [text for text in map(clean, value.splitlines()) if text]
        if area.height < 30 or (len(texts) == 1 and len(value) < 40):
            self.put(" ".join(texts), self.clear_blanks(area), runs_on=True)
            return
        pitch = min(area.height / len(texts), 14)
        if pitch < 8:  # Lines as close as this would be taken for one.
            texts, pitch = [" ".join(texts)], 14
        for at, text in enumerate(texts):
            top = area.top + at * pitch
            self.put(text, area._replace(top=top, bottom=top + pitch))

    def _replace(self, fragment: Fragment, runs: list[list[Fragment]]) -> None:
        at = self.fragments.index(fragment)
        self.fragments[at : at + 1] = [phrase(run) for run in runs if run]


def _remoteness(fragment: Fragment, area: Area) -> float:
    """Being on the same line counts for far more than being near along it."""
    off_centre = abs(fragment.y - 0.35 * fragment.size - (area.top + area.bottom) / 2)
    return off_centre + max(distance(fragment, area), 0) / 30
