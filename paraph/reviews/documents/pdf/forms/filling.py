"""Put a page's field values, boxes and loose ticks in their places among its words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pypdfium2

from paraph.reviews.documents.answers import is_mark, word_answer
from paraph.reviews.documents.extraction import TICKED, UNTICKED, Misgiving
from paraph.reviews.documents.pdf.drawing import Shape
from paraph.reviews.documents.pdf.forms.blanks import fill_blanks
from paraph.reviews.documents.pdf.forms.boxes import Box, BoxFinder
from paraph.reviews.documents.pdf.forms.lines import Area, Lines, distance
from paraph.reviews.documents.pdf.forms.shapes import Shapes
from paraph.reviews.documents.pdf.fragments import Fragment, PageText

if TYPE_CHECKING:
    from paraph.reviews.documents.pdf.forms.fields import Field

_DISAGREES = (
    "The box beside these words was saved as both ticked and not ticked, so viewers may differ. "
    "Check it on the page."
)
_UNKNOWN_SIGN = "Something is drawn in this row, and it may not be a tick. Check it on the page."


class FilledPage:
    def __init__(
        self,
        page: pypdfium2.PdfPage,
        number: int,
        text: PageText,
        drawn: Sequence[Shape],
        fields: Sequence["Field"],
    ) -> None:
        self.misgivings: list[Misgiving] = []
        self._number, self._lines = number, Lines(text.fragments)
        placed = [(field, Area.on_page(field.bounds, text.angle)) for field in fields]
        values = [(field, area) for field, area in placed if field.kind == "text"]
        boxes = [Box(a, f.ticked, _DISAGREES * f.unsure) for f, a in placed if f.kind == "box"]
        shapes = Shapes(drawn, text.angle, [area for _, area in values])
        self._put_values(values)
        fill_blanks(self._lines)
        self._put_boxes(BoxFinder(page, text.angle, shapes, self._lines), boxes)
        rules = (*shapes.level, *shapes.upright)
        self.text = text._replace(fragments=self._lines.fragments, rules=rules)

    def _put_values(self, fields: list[tuple["Field", Area]]) -> None:
        """All are taken out first, so that each is then lined up with the printed words alone."""
        taken = [(area, *field.take(area, self._lines)) for field, area in fields]
        for area, value, _ in taken:
            if value:
                self._lines.write(value, area)
        for area, _, reason in taken:
            if reason:
                self._doubt(reason, area)

    def _put_boxes(self, finder: BoxFinder, fields: list[Box]) -> None:
        lines, boxes = self._lines, finder.boxes(fields)
        signs = list(finder.loose_signs())
        for box in boxes:
            lines.put(TICKED if box.ticked else UNTICKED, box.area)
        for box in boxes:
            if box.doubt:
                self._doubt(box.doubt, box.area)
        for sign, area in signs:
            if sign in ("✓", "✗"):
                blank = lines.clear_blanks(area)
                lines.put(sign if blank == area else TICKED, blank)
            elif _is_under_an_answer(area, lines):
                lines.put(sign or "✓", area)
                if not sign:
                    self._doubt(_UNKNOWN_SIGN, area)

    def _doubt(self, reason: str, area: Area) -> None:
        texts = [fragment.text for fragment in _option_beside(area, self._lines)] or [""]
        self.misgivings += [Misgiving(reason, text, self._number) for text in texts]


def _is_under_an_answer(area: Area, lines: Lines) -> bool:
    """Whether the nearest words above an area are a heading such as "Yes"."""
    above = [
        f
        for f in lines.fragments
        if f.y < area.top and distance(f, area) < 0 and not is_mark(f.text)
    ]
    heading = max(above, key=lambda fragment: fragment.y, default=None)
    return heading is not None and all(map(word_answer, heading.text.split()))


def _option_beside(area: Area, lines: Lines) -> list[Fragment]:
    """The words that are level with a box or a field, and the lines that carry them on."""
    worded = [f for f in lines.fragments if any(map(str.isalnum, f.text)) and not is_mark(f.text)]
    option = Lines(worded).level_with(area) or Lines(worded).level_with(area.grown(area.height))
    if not option:
        return []
    boxes = Lines(f for f in lines.fragments if f.text[0] in (TICKED, UNTICKED))
    last = max(option, key=lambda fragment: len(fragment.text))
    for line in sorted(worded, key=lambda fragment: fragment.y):
        if 0.5 * last.size < line.y - last.y < 1.5 * last.size and distance(line, last) < 0:
            if boxes.level_with(Area.of(line)):
                break
            option.append(last := line)
    # "Yes" alone would put every other row of the page in doubt.
    telling = [fragment for fragment in option if not word_answer(fragment.text)]
    return telling or option
