"""Put ☒ or ☐ where a page shows a tick box, however the box and its mark were drawn."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2

from paraph.reviews.documents.answers import CROSSES, EMPTY_BOXES, FILLED_MARK, TICKS, is_mark
from paraph.reviews.documents.pdf.forms.closeups import CloseUp, Inside
from paraph.reviews.documents.pdf.forms.lines import Area, Lines, cut, distance, words_of
from paraph.reviews.documents.pdf.forms.shapes import LARGEST, LARGEST_MARK, SMALLEST, Shapes
from paraph.reviews.documents.pdf.fragments import Fragment, turn

BOX_CHARACTER = re.compile(f"[{EMPTY_BOXES}○◯]")
_OVERLAID = re.compile(f"(?<=[{EMPTY_BOXES}○◯])[xX{TICKS}{CROSSES}](?![^\\W\\d])")
"""A mark that PDFium joined to the box before it, since the two overlap."""
UNCLEAR = "It is hard to tell whether the box beside these words is ticked. Check it on the page."
_WRITING = 10
"""The height, in points, of a mark that is written on a rule."""
_MOST_SHAPES = 1500
"""A page with more small drawings than this is a map, a chart or text drawn as outlines."""


class Box(NamedTuple):
    area: Area
    ticked: bool
    doubt: str = ""


class _Frame(NamedTuple):
    area: Area
    inside: Inside
    round: bool
    type_size: float
    labelled: bool
    """Words stand close beside it."""


class BoxFinder:
    """Finds the boxes of one page, and takes the characters that made them out of its lines."""

    def __init__(self, page: pypdfium2.PdfPage, angle: int, shapes: Shapes, lines: Lines) -> None:
        self._page, self._angle, self._shapes, self._lines = page, angle, shapes, lines
        self._small = shapes.small if len(shapes.small) <= _MOST_SHAPES else []
        self._taken: list[Area] = []

    def boxes(self, fields: list[Box]) -> list[Box]:
        found = [self._over_field(box) for box in fields]
        found += self._drawn()
        found += self._characters()
        found += self._blanks()
        return found

    def loose_signs(self) -> Iterator[tuple[str | None, Area]]:
        """Yield each drawing that is in no box and on no word, with its sign if it has one."""
        for area in _clusters([area for area in self._small if self._is_free(area)]):
            if not SMALLEST - 1 <= max(area.width, area.height) <= LARGEST_MARK:
                continue
            beside = self._lines.level_with(area.grown(area.height))
            under = self._lines.words_in(area)
            if not beside or any(is_mark(w.text) or any(map(str.isalnum, w.text)) for w in under):
                continue
            close_up = self._close_up(area)
            if (sign := close_up.sign()) or close_up.inside() is not Inside.EMPTY:
                yield sign, area

    def _over_field(self, box: Box) -> Box:
        """A field may lie on a printed box, and people tick fields with a pen tool too."""
        drawn = self._shapes_on(box.area)
        self._taken.append(box.area)
        self._lines.split_words(box.area, BOX_CHARACTER)
        held = self._lines.words_in(box.area.grown(1))
        marks = [word for word in held if is_mark(word.text) or len(word.text) == 1]
        self._lines.remove(marks)
        if box.ticked or not (drawn or marks):
            return box
        if any(FILLED_MARK.fullmatch(word.text) for word in marks):
            return box._replace(ticked=True)
        close_up = self._close_up(box.area)
        framed = close_up.find_frame()
        inside = close_up.inside()
        if marks and not framed and inside is not Inside.MARKED:
            return box
        judged = self._judged(box.area, inside)
        return judged._replace(doubt=box.doubt or judged.doubt)

    def _drawn(self) -> list[Box]:
        frames: list[_Frame] = []
        for area in sorted(self._small, key=lambda area: -area.width * area.height):
            repeated = any(frame.area.holds(*area.centre) for frame in frames)
            if not repeated and (frame := self._frame(area)):
                frames.append(frame)
        boxes = []
        for frame in frames:
            alike = [other for other in frames if _are_alike(frame, other)]
            if _is_box(frame, {other.inside for other in alike}):
                self._taken.append(frame.area)
                self._lines.remove(self._lines.words_in(frame.area))
                boxes.append(self._judged(frame.area, frame.inside))
        return boxes

    def _frame(self, area: Area) -> _Frame | None:
        short, long = sorted((area.width, area.height))
        if short < SMALLEST or long > LARGEST or long > 1.9 * short or not self._is_free(area):
            return None
        beside = self._lines.level_with(area.grown(area.height))
        if not beside or self._shapes.is_cell(area) or self._is_letter(area):
            return None
        if self._is_highlight(area):
            return None
        close_up = self._close_up(area)
        if not close_up.find_frame():
            return None
        inside = close_up.inside()
        # A number in a circle is no box, but a tick in an unknown font may read as any letter.
        held = "".join(word.text for word in self._lines.words_in(area) if not is_mark(word.text))
        if held and (len(held) > 1 or inside is not Inside.MARKED):
            return None
        label = min(beside, key=lambda fragment: abs(distance(fragment, area)))
        labelled = distance(label, area) < 3 * label.size
        return _Frame(area, inside, close_up.round, label.size, labelled)

    def _is_highlight(self, area: Area) -> bool:
        """Whether an area lies behind a part of a word."""
        near = (f for f in self._lines.level_with(area.grown(-2)) if distance(f, area) < 0)
        return any(
            len(word.text) > 3
            and min(word.right, area.right) - max(word.left, area.left) > 0.7 * area.width
            for fragment in near
            for word in words_of(fragment)
        )

    def _is_letter(self, area: Area) -> bool:
        """Whether other drawings stand close beside this one, as the letters of a logo do."""
        reach = area._replace(left=area.left - area.width / 4, right=area.right + area.width / 4)
        return any(other.meets(reach) and not other.meets(area) for other in self._small)

    def _characters(self) -> Iterator[Box]:
        """Empty box characters with a mark laid over them, as signing services do."""
        holders = [f for f in self._lines.fragments if BOX_CHARACTER.search(f.text)]
        if not holders:
            return
        pieces = (p for f in holders for word in words_of(f) for p in cut(word, BOX_CHARACTER))
        textpage = self._page.get_textpage()
        areas = [self._ink_of(p, textpage) for p in pieces if BOX_CHARACTER.fullmatch(p.text)]
        textpage.close()
        for area in areas:
            near = area.grown(area.width / 4)
            self._lines.split_words(area, _OVERLAID)
            typed = any(FILLED_MARK.fullmatch(word.text) for word in self._lines.words_in(near))
            if typed or self._shapes_on(area):
                close_up = self._close_up(area)
                close_up.find_frame()
                inside = Inside.MARKED if typed else close_up.inside()
                self._lines.split_words(area, BOX_CHARACTER)
                self._lines.remove([w for w in self._lines.words_in(near) if is_mark(w.text)])
                self._taken.append(area)
                yield self._judged(area, inside)

    def _blanks(self) -> list[Box]:
        """Short rules, each before an option, where one at least has a mark written on it."""
        blanks: list[Box] = []
        for rule in self._shapes.level:
            area = rule._replace(top=rule.top - _WRITING)
            if _WRITING <= rule.width <= LARGEST_MARK and self._starts_option(area):
                held = self._lines.words_in(area)
                if all(FILLED_MARK.fullmatch(word.text) for word in held):
                    blanks.append(Box(area, bool(held) or self._shapes_on(area)))
        ticked = {round(blank.area.left) for blank in blanks if blank.ticked}
        blanks = [blank for blank in blanks if round(blank.area.left) in ticked]
        if all(blank.ticked for blank in blanks):
            return []
        for blank in blanks:
            self._taken.append(blank.area)
            self._lines.remove(self._lines.words_in(blank.area))
        return blanks

    def _starts_option(self, area: Area) -> bool:
        """Whether an area is free, is no table's cell, and stands just before a line."""
        if not self._is_free(area) or any(s.meets(area.grown(2)) for s in self._shapes.upright):
            return False
        level = self._lines.level_with(area._replace(top=area.centre[1]))
        words = [word for line in level for word in words_of(line) if not is_mark(word.text)]
        first = min(words, key=lambda word: word.left, default=None)
        return first is not None and -1 < first.left - area.right < 3 * first.size

    def _ink_of(self, box: Fragment, textpage: pypdfium2.PdfTextPage) -> Area:
        """The outline of a box character's ink, which differs from font to font."""
        rough = Area.of(box)
        index = textpage.get_index(*turn(*rough.centre, self._angle), 1, 1)
        if index is None:
            return rough
        ink = Area.on_page(textpage.get_charbox(index), self._angle)
        # The character at that place may instead be a letter of a watermark.
        fits = all(0.4 < side / box.size < 1.3 for side in (ink.width, ink.height))
        return ink if fits else rough

    def _judged(self, area: Area, inside: Inside) -> Box:
        if inside is Inside.EMPTY:
            # A ring round the box, or a tick that missed it, may still choose the option.
            near = area.grown(area.width / 4)
            missed = any(
                each.meets(near) and each.height < LARGEST_MARK for each in self._shapes.annotations
            )
            missed = missed or any(
                each.meets(area) and not (area.holds(*each.centre) or each.holds(*area.centre))
                for each in self._small
            )
            return Box(area, False, UNCLEAR if missed else "")
        return Box(area, inside is not Inside.UNCLEAR, UNCLEAR if inside is Inside.UNCLEAR else "")

    def _shapes_on(self, area: Area) -> bool:
        near = area.grown(area.width / 4)
        return any(each.meets(near) for each in (*self._small, *self._shapes.annotations))

    def _is_free(self, area: Area) -> bool:
        return not any(area.meets(taken) for taken in self._taken)

    def _close_up(self, area: Area) -> CloseUp:
        return CloseUp(self._page, area, self._angle)


def _are_alike(one: _Frame, other: _Frame) -> bool:
    return one.round == other.round and abs(one.area.width / other.area.width - 1) < 0.25


def _is_box(frame: _Frame, alike: set[Inside]) -> bool:
    """Tell a box from a bullet or an icon, by its size and by the others of its shape."""
    # A bullet is under half the type's size, or two thirds if round. An icon is larger than type.
    size = frame.area.height / frame.type_size
    if frame.inside is Inside.MARKED:
        return size > 0.5 and (Inside.EMPTY in alike or size < (1.9 if frame.labelled else 1.3))
    if frame.inside is Inside.EMPTY:
        some_ticked = bool(alike & {Inside.MARKED, Inside.PATTERNED})
        return size > (0.5 if some_ticked or not frame.round else 0.65)
    if frame.inside is Inside.UNCLEAR:
        return size > 0.5 and (not frame.round or bool(alike & {Inside.EMPTY, Inside.MARKED}))
    return Inside.EMPTY in alike and size > (0.65 if frame.round else 0.5)


def _clusters(areas: list[Area]) -> list[Area]:
    """Join the drawings that touch, such as the two strokes of a cross."""
    clusters: list[Area] = []
    for area in areas:
        for other in [each for each in clusters if each.grown(0.5).meets(area)]:
            clusters.remove(other)
            area = area.joined(other)
        clusters.append(area)
    return clusters
