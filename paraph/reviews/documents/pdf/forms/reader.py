"""Look for the signs of a form in a PDF, and read it where there are any.

Most contracts have none, so the code that reads forms is only imported on need.
"""

import logging
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.pdf.artwork import Artwork
from paraph.reviews.documents.pdf.drawing import Shape
from paraph.reviews.documents.pdf.forms.blanks import fill_blanks
from paraph.reviews.documents.pdf.forms.lines import Lines
from paraph.reviews.documents.pdf.fragments import Fragment, PageText

if TYPE_CHECKING:
    from paraph.reviews.documents.pdf.forms.fields import Field, FieldReader

_log = logging.getLogger("paraph.documents")

_BOX_OR_TICK = re.compile("[√⊠⌧□▢○◉●◯◻☐-☒✅✓-✘❌-❒⬜🗴-🗹]")
_ANSWER_HEADING = re.compile("Answer|ANSWER|Response|RESPONSE|Reply|[Cc]ompliant|Disagree")
_LAST_WORDS = {"X", "x", "×", "■", "[X]", "[x]", "]", "Y", "N", "N/A", "n/a", "NA"}
_LAST_WORDS |= {"Yes", "YES", "yes", "No", "NO", "applicable", "Applicable", "Partial", "Partially"}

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

    def take_fields(self, page: pypdfium2.PdfPage, index: int, widgets: set[int]) -> None:
        """Note a page's fields, and remove those whose appearance is not to be read as text.

        `widgets` are their positions among the page's annotations.
        """
        self._fields, self.hidden, self._number = [], [], index + 1
        if not widgets:
            return
        fields = self._read_fields(index)
        if fields.keys() != widgets:
            self.misgivings.append(Misgiving(_DAMAGED, page=self._number))
            return
        # OCR may replace the text of a page that is mostly a picture, and must then see the fields.
        is_scan = Artwork(page).may_be_scan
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
        if self._fields or any(map(_may_be_a_mark, drawn)) or may_hold_answers(text.fragments):
            from paraph.reviews.documents.pdf.forms.filling import FilledPage

            filled = FilledPage(page, self._number, text, drawn, self._fields)
            self.misgivings += filled.misgivings
            return filled.text
        lines = Lines(text.fragments)
        fill_blanks(lines)
        return text._replace(fragments=lines.fragments)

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


def _may_be_a_mark(shape: Shape) -> bool:
    """Whether a shape is as small as a box or one of its sides, or may draw several boxes."""
    left, bottom, right, top = shape.box
    if 4 < max(right - left, top - bottom) < 50:
        return top - bottom > 3  # A short level line alone is an underline.
    return shape.is_path and 8 < pdfium.FPDFPath_CountSegments(shape.handle) < 2000


def may_hold_answers(fragments: Iterable[Fragment]) -> bool:
    return any(
        (not text.isascii() and _BOX_OR_TICK.search(text))
        or text.rpartition(" ")[2] in _LAST_WORDS
        or text.startswith(("X ", "Yes", "No,", "No.", "No;"))
        or (len(text) < 60 and _ANSWER_HEADING.search(text))
        for text in (fragment.text for fragment in fragments)
    )


def with_tables(pages: list[PageText]) -> tuple[list[PageText], list[Misgiving]]:
    """Make each table of marks or answers one fragment, and join each other box to its label."""
    numbers = [at for at, page in enumerate(pages, 1) if may_hold_answers(page.fragments)]
    if not numbers:
        return pages, []
    from paraph.reviews.documents.pdf.forms.tables import gather_tables

    return gather_tables(pages, numbers)
