"""Words that a PDF holds and does not show: white on white, or unpainted."""

from ctypes import c_uint
from functools import cached_property

import pypdfium2
import pypdfium2.raw as pdfium


class HiddenWords:
    def __init__(self, page: pypdfium2.PdfPage, textpage: pypdfium2.PdfTextPage) -> None:
        self._page, self._text = page, textpage
        self._colour = [c_uint() for _ in "rgba"]

    def hides(self, first: int, last: int) -> bool:
        """Whether the word between these character indices cannot be seen."""
        text = self._text.raw
        mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text, first))
        if not pdfium.FPDFText_GetFillColor(text, first, *self._colour):
            return False
        red, green, blue, alpha = (channel.value for channel in self._colour)
        filled = mode == pdfium.FPDF_TEXTRENDERMODE_FILL
        if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and alpha == 0):
            return not self._has_picture  # OCR lays its text unpainted over the scan.
        return filled and min(red, green, blue) >= 250 and self._is_on_white(first, last)

    @cached_property
    def _has_picture(self) -> bool:
        return any(True for _ in self._page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))

    @cached_property
    def _bitmap(self) -> pypdfium2.PdfBitmap:
        return self._page.render(scale=900 / max(*self._page.get_size(), 1), grayscale=True)

    def _is_on_white(self, first: int, last: int) -> bool:
        """Whether the rendered page is white around a word. White letters on a dark bar show."""
        bitmap = self._bitmap
        to_bitmap = bitmap.get_posconv(self._page).to_bitmap
        left, bottom, _, _ = self._text.get_charbox(first, loose=True)
        _, _, right, top = self._text.get_charbox(last, loose=True)
        (x0, y0), (x1, y1) = to_bitmap(left, bottom), to_bitmap(right, top)
        columns = range(max(min(x0, x1), 0), min(max(x0, x1), bitmap.width))
        rows = range(max(min(y0, y1), 0), min(max(y0, y1), bitmap.height))
        pixels = [bitmap.buffer[y * bitmap.stride + x] for y in rows for x in columns]
        return sum(grey < 235 for grey in pixels) <= len(pixels) / 3
