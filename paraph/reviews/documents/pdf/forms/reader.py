"""Read the fields, boxes and loose ticks of a PDF's pages into their lines."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.answers import is_mark, word_answer
from paraph.reviews.documents.extraction import TICKED, UNTICKED, Misgiving
from paraph.reviews.documents.pdf.artwork import Artwork
from paraph.reviews.documents.pdf.drawing import Shape
from paraph.reviews.documents.pdf.forms.blanks import fill_blanks
from paraph.reviews.documents.pdf.forms.boxes import BOX_CHARACTER, Box, BoxFinder
from paraph.reviews.documents.pdf.forms.cells import may_hold_answers
from paraph.reviews.documents.pdf.forms.lines import Area, Lines, distance
from paraph.reviews.documents.pdf.forms.shapes import Shapes
from paraph.reviews.documents.pdf.fragments import Fragment, PageText

if TYPE_CHECKING:
    from paraph.reviews.documents.pdf.forms.fields import Field, FieldReader

_log = logging.getLogger("paraph.documents")

_DISAGREES = (
    "The box beside these words was saved as both ticked and not ticked, so viewers may differ. "
    "Check it on the page."
)
_UNKNOWN_SIGN = "Something is drawn in this row, and it may not be a tick. Check it on the page."
_LIST_ON_SCAN = (
    "A list field lies on a picture here, and its choice may be missing. Check the page."
)
_DAMAGED = "The form fields on this page are damaged, and may be misread. Check them on the page."


class Form:
    """Call `take_fields` before a page's annotations are flattened, and `read` after that."""

    def __init__(self, data: bytes) -> None:
        self.misgivings: list[Misgiving] = []
        self.hidden: list[str] = []
        """The values of the page's fields that do not show."""
        self._data = data
        self._reader: FieldReader | None = None
        self._fields: list[Field] = []
        self._number = 0

    def take_fields(self, page: pypdfium2.PdfPage, index: int) -> None:
        """Note a page's fields, and remove those whose appearance is not to be read as text."""
        self._fields, self.hidden, self._number = [], [], index + 1
        widgets = _widget_positions(page)
        if not widgets:
            return
        fields = self._read_fields(index)
        if fields.keys() != widgets:
            self.misgivings.append(Misgiving(_DAMAGED, page=self._number))
            return
        # OCR may replace the text of a page that is mostly a picture, and must then see the fields.
        is_scan = Artwork(page).covered > 0.3
        for position, field in sorted(fields.items(), reverse=True):
            if is_scan and field.kind != "unseen" and not field.is_list:
                fields[position] = replace(
                    field, drawn=True, redrawn=field.redrawn or not field.drawn
                )
            elif not field.drawn:
                pdfium.FPDFPage_RemoveAnnot(page, position)
                if is_scan and field.is_list:
                    self.misgivings.append(Misgiving(_LIST_ON_SCAN, page=self._number))
        self.hidden = [field.value for field in fields.values() if field.kind == "unseen"]
        self._fields = [field for field in fields.values() if field.kind != "unseen"]

    def read(self, page: pypdfium2.PdfPage, text: PageText, drawn: list[Shape]) -> PageText:

        areas = [Area.on_page(f.bounds, text.angle) for f in self._fields if f.kind == "text"]
        shapes, lines = Shapes(drawn, text.angle, areas), Lines(text.fragments)
        self._put_values(lines, text.angle)
        fill_blanks(lines)
        fields = [
            Box(Area.on_page(field.bounds, text.angle), field.ticked, _DISAGREES * field.unsure)
            for field in self._fields
            if field.kind == "box"
        ]
        has_characters = any(BOX_CHARACTER.search(fragment.text) for fragment in text.fragments)
        if fields or shapes.small or has_characters:
            self._put_boxes(BoxFinder(page, text.angle, shapes, lines), fields, lines)
        rules = (*shapes.level, *shapes.upright)
        rules = rules if rules and may_hold_answers(lines.fragments) else ()
        return text._replace(fragments=lines.fragments, rules=rules)

    def _read_fields(self, index: int) -> dict[int, "Field"]:
        from paraph.reviews.documents.pdf.forms.fields import FieldReader  # pypdf is slow to load.

        try:
            self._reader = self._reader or FieldReader(self._data)
            return self._reader.on_page(index)
        except MemoryError:
            raise
        except Exception:  # pypdf raises errors of many kinds for a damaged file.
            _log.debug("The fields of page %d could not be read.", index + 1, exc_info=True)
            return {}

    def _put_values(self, lines: Lines, angle: int) -> None:
        """All are taken out first, so that each is then lined up with the printed words alone."""
        fields = [(f, Area.on_page(f.bounds, angle)) for f in self._fields if f.kind == "text"]
        taken = [(area, *field.take(area, lines)) for field, area in fields]
        for area, value, _ in taken:
            if value:
                lines.write(value, area)
        for area, _, reason in taken:
            if reason:
                self._doubt(reason, area, lines)

    def _put_boxes(self, finder: BoxFinder, fields: list[Box], lines: Lines) -> None:
        boxes = finder.boxes(fields)
        signs = list(finder.loose_signs())
        for box in boxes:
            lines.put(TICKED if box.ticked else UNTICKED, box.area)
        for box in boxes:
            if box.doubt:
                self._doubt(box.doubt, box.area, lines)
        for sign, area in signs:
            if sign in ("✓", "✗"):
                blank = lines.clear_blanks(area)
                lines.put(sign if blank == area else TICKED, blank)
            elif _is_under_an_answer(area, lines):
                lines.put(sign or "✓", area)
                if not sign:
                    self._doubt(_UNKNOWN_SIGN, area, lines)

    def _doubt(self, reason: str, area: Area, lines: Lines) -> None:
        texts = [fragment.text for fragment in _option_beside(area, lines)] or [""]
        self.misgivings += [Misgiving(reason, text, self._number) for text in texts]


def _widget_positions(page: pypdfium2.PdfPage) -> set[int]:
    positions = set()
    for position in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, position)
        if pdfium.FPDFAnnot_GetSubtype(annotation) == pdfium.FPDF_ANNOT_WIDGET:
            positions.add(position)
        pdfium.FPDFPage_CloseAnnot(annotation)
    return positions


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
