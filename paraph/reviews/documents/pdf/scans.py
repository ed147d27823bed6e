"""Read by OCR what a PDF page shows and its text lacks: a scan, a pasted clause, a bad font."""

import hashlib
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents import child, limits
from paraph.reviews.documents.extraction import Misgiving, RecognisedLine, Unreadable
from paraph.reviews.documents.ocr.account import Account
from paraph.reviews.documents.ocr.language import has_gibberish, has_sentence
from paraph.reviews.documents.pdf.artwork import Area, Artwork, around
from paraph.reviews.documents.pdf.fragments import Fragment, PageText, turn
from paraph.reviews.documents.pdf.page import read_fragments

if TYPE_CHECKING:
    from PIL.Image import Image

    from paraph.reviews.documents.ocr.placing import Sheet

DAMAGED = "it is damaged; save a fresh copy"
_OLD_LAYER = (
    "This text is what another program recognised in a scan, and it could not be checked against "
    "the picture. Compare it with the page."
)
_FEW_LETTERS = 60
"""A heading or a stamp adds fewer letters than this to a scanned page."""
_SENTENCE, _LONG_LINE = 22, 75
"""The strokes that a row of pixels crosses in a short sentence, and in a line of a dozen words."""
_WORD = re.compile(r"[^\W\d_]{3,}")


class Scans:
    """Reads a document's pages in order, and keeps the account of what OCR did."""

    def __init__(self, pdf: pypdfium2.PdfDocument) -> None:
        self.account = Account()
        self._pdf = pdf
        self._counted = False
        self._furniture: dict[bytes, Sheet] = {}
        """A letterhead is read once, however many pages have it."""

    def complete(self, page: pypdfium2.PdfPage, number: int, text: PageText) -> PageText:
        """Return the page's text with what OCR adds to it, or in place of it."""
        art = Artwork(page)
        inner = [f for f in text.fragments if 0.1 < (f.y - text.top) / text.height < 0.9]
        letters = sum(len(fragment.text) for fragment in inner)
        if text.is_garbled():
            return self._in_place_of(_emptied(text), self._read_whole(art, number), number)
        if art.covered > 0.3 and (layer := art.text_layer()) and _shows_print(art, art.areas):
            return self._read_again(page, art, number, text, layer)
        is_large = art.covered > 0.3 and letters < _FEW_LETTERS
        if is_large and (letters < 15 or _shows_print(art, art.areas)):
            return self._read_scan(art, number, text)
        if text.unmapped > 20 or has_gibberish(fragment.text for fragment in text.fragments):
            sheet = self._read_whole(art, number)
            if sheet.unread and text.unmapped <= 20 and sheet.foreign:
                return text
            if sheet.unread or _adds_words(sheet, text):
                return self._in_place_of(text, sheet, number)
        for band in art.bands():
            text = self._with_band(art, band, number, text)
        return text

    def _read_scan(self, art: Artwork, number: int, text: PageText) -> PageText:
        self._refuse_too_many(number)
        return self._in_place_of(text, self._read_whole(art, number), number)

    def _read_again(
        self, page: pypdfium2.PdfPage, art: Artwork, number: int, text: PageText, layer: list[Any]
    ) -> PageText:
        """Another program's layer may be plausible yet wrong, and it shows no tick or strike."""
        self._refuse_too_many(number)
        sheet = self._read_whole(art, number)
        if sheet.lines:
            return self._in_place_of(text, sheet, number)
        if not sheet.unread:
            return text
        for handle in layer:
            pdfium.FPDFTextObj_SetTextRenderMode(handle, pdfium.FPDF_TEXTRENDERMODE_STROKE)
        text = read_fragments(page)
        self.account.unread[number] = sheet.unread
        self.account.misgivings.append(Misgiving(_OLD_LAYER, page=number))
        return text

    def _read_whole(self, art: Artwork, number: int) -> "Sheet":
        scale = art.reading_scale()
        return self._read(art.render(scale), scale, number, least_words=0)

    def _read(self, image: "Image", scale: float, number: int, least_words: int) -> "Sheet":
        from paraph.reviews.documents.ocr.placing import read_sheet

        place = f"page {number} of {len(self._pdf)}"
        return read_sheet(image, place, number, least_words, 1 / scale)

    def _in_place_of(self, text: PageText, sheet: "Sheet", number: int) -> PageText:
        self.account.take(number, sheet)
        return sheet.text if sheet.lines else text

    def _with_band(self, art: Artwork, band: list[Area], number: int, text: PageText) -> PageText:
        """Add the print in a band of pictures to the page's own text, where it stands."""
        area, rows = around(band), art.strokes(band)
        # At the very edge of the page, only a long line is worth reading.
        busy = [
            down
            for down, strokes in rows
            if strokes >= (_SENTENCE if 0.07 < down < 0.93 else _LONG_LINE)
        ]
        if len(busy) < 3:
            return text
        at_edge = area.top < 0.06 or area.bottom > 0.94
        furniture = at_edge and not any(1 / 7 < down < 6 / 7 for down in busy)
        if furniture and max(strokes for _, strokes in rows) < 2 * _SENTENCE:
            return text
        scale = art.reading_scale()
        image = art.render_band(scale, band)
        key = hashlib.sha256(image.tobytes()).digest() if furniture else b""
        sheet = self._furniture.get(key) or self._read(image, scale, number, 7 if furniture else 4)
        if furniture:
            self._furniture[key] = sheet
            if sheet.illegible or not (sheet.unread or has_sentence(x.text for x in sheet.lines)):
                return text
        lines = [replace(line, page=number, corners=_within(area, line)) for line in sheet.lines]
        placed = _placed(sheet.text.fragments, lines, art, text)
        # Real text that lies over the same words in the picture is exact, and is kept instead.
        fresh = [at for at, new in enumerate(placed) if not _is_among(new, text.fragments)]
        self.account.take(number, sheet._replace(lines=[lines[at] for at in fresh]))
        return text._replace(fragments=text.fragments + [placed[at] for at in fresh])

    def _refuse_too_many(self, number: int) -> None:
        """Count ahead at the first scanned page, so that the refusal comes at once."""
        if self._counted or len(self._pdf) - number < limits.SCANNED_PAGES:
            return
        self._counted, scanned = True, 1
        for index in range(number, len(self._pdf)):
            page = self._pdf[index]
            art = Artwork(page)
            if art.covered > 0.3:
                scanned += page.get_textpage().count_chars() < 200 or bool(art.text_layer())
            page.close()
            if scanned > limits.SCANNED_PAGES:
                raise Unreadable(child.TOO_MANY_SCANS.format(limits.SCANNED_PAGES))


def _emptied(text: PageText) -> PageText:
    return text._replace(fragments=[], slanted="")


def _shows_print(art: Artwork, band: list[Area]) -> bool:
    return sum(strokes >= _SENTENCE / 2 for _, strokes in art.strokes(band)) >= 3


def _adds_words(sheet: "Sheet", text: PageText) -> bool:
    """Whether OCR is sure of words that the page's text lacks, so that the text must be wrong."""
    known = "".join(f.text for f in text.fragments).replace(" ", "").lower() + text.slanted.lower()
    sure = {
        word.lower()
        for line in sheet.lines
        for at, token in enumerate(line.text.split())
        if at not in line.doubtful
        for word in _WORD.findall(token)
    }
    return sum(word not in known for word in sure) >= max(4, len(sure) / 30)


def _within(area: Area, line: RecognisedLine) -> tuple[tuple[float, float], ...]:
    width, height = area.right - area.left, area.bottom - area.top
    return tuple(
        (round(area.left + x * width, 4), round(area.top + y * height, 4)) for x, y in line.corners
    )


def _placed(
    fragments: list[Fragment], lines: list[RecognisedLine], art: Artwork, text: PageText
) -> list[Fragment]:
    """Move a picture's fragments, as one, to where the picture stands among the page's text."""
    corners = [turn(*art.on_page(*each), text.angle) for line in lines for each in line.corners]
    if not corners:
        return []
    across = min(x for x, _ in corners) - min(f.left for f in fragments)
    down = min(y for _, y in corners) - min(f.y - 0.8 * f.size for f in fragments)
    sizes = sorted(fragment.size for fragment in text.fragments)
    body = sizes[len(sizes) // 2] if sizes else 0
    placed = []
    for each in fragments:
        y = each.y + down
        order = max((f.order for f in text.fragments if f.y < y), default=0)
        # A picture is seldom pasted at its true size, and smaller print would pass for a footnote.
        size = body if 0.6 * body < each.size < 1.2 * body else each.size
        left, right = each.left + across, each.right + across
        placed.append(replace(each, left=left, right=right, y=y, size=size, order=order))
    return placed


def _is_among(new: Fragment, fragments: list[Fragment]) -> bool:
    beside = (f for f in fragments if abs(f.y - new.y) < 0.4 * new.size)
    shared = sum(max(min(f.right, new.right) - max(f.left, new.left), 0) for f in beside)
    return shared > 0.8 * (new.right - new.left)
