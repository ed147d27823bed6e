"""Read by OCR what a PDF page shows and its text lacks: a scan, a pasted clause, a bad font."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents import child, limits
from paraph.reviews.documents.extraction import Misgiving, RecognisedLine, Unreadable
from paraph.reviews.documents.locating import letters_of
from paraph.reviews.documents.ocr.account import Account
from paraph.reviews.documents.ocr.language import has_sentence
from paraph.reviews.documents.pdf.annotations import Markup
from paraph.reviews.documents.pdf.artwork import Artwork, Region, enclosing
from paraph.reviews.documents.pdf.drawing import Box, around
from paraph.reviews.documents.pdf.fragments import Fragment, PageText, turn
from paraph.reviews.documents.pdf.garbling import broken_words, may_be_garbled
from paraph.reviews.documents.pdf.page import STRIKES_PICTURE, Changes, read_fragments

if TYPE_CHECKING:
    from PIL.Image import Image

    from paraph.reviews.documents.ocr.placing import Sheet

DAMAGED = "it is damaged; save a fresh copy"
_OLD_LAYER = (
    "This text is what another program recognised in a scan, and it could not be checked against "
    "the picture. Compare it with the page."
)
_STRUCK = "Struck words on this page carry a note, which may replace them. Check the page."
_BROKEN = "The font of this page seems to give wrong letters, as in “{}”. Check the page."
_IN_SENTENCE = "A small picture stands among these words, and was not read. Check the page."
_FEW_LETTERS = 60
"""A heading or a stamp adds fewer letters than this to a scanned page."""
_SENTENCE, _LONG_LINE = 22, 75
"""The strokes that a row of pixels crosses in a short sentence, and in a line of a dozen words."""
_MOST_PICTURES = 500
"""A page with more is a drawing in pieces, and looking beside each would be slow."""
_WORD = re.compile(r"[^\W\d_]{3,}")


class Scans:
    """Reads a document's pages in order, and keeps the account of what OCR did."""

    def __init__(self, pdf: pypdfium2.PdfDocument) -> None:
        self.account = Account()
        self._pdf = pdf
        self._counted = False
        self._furniture: dict[bytes, Sheet] = {}
        """A letterhead is read once, however many pages have it."""
        self._logos: set[Region] = set()
        self._strikes: list[Region] = []
        """What annotations strike out on the page that is being read."""

    def complete(
        self, art: Artwork, number: int, text: PageText, markup: Markup, changes: Changes
    ) -> PageText:
        """Return the page's text with what OCR adds to it, or in place of it."""
        self._strikes = [art.region(note.box) for note in markup.strikes]
        layer = art.text_layer() if art.may_be_scan else []
        sheet = self._anew(art, number, text, bool(layer), changes)
        if sheet is None:
            for band in art.bands():
                text = self._with_band(art, band, number, text)
            lines = _lines_with_unread_pictures(art, text)
            changes.misgivings += [Misgiving(_IN_SENTENCE, line.text, number) for line in lines]
            return text
        self.account.take(number, sheet)
        if sheet.lines or (not sheet.unread and sheet.struck):
            _forget_text(changes, sheet)
            changes.misgivings = [m for m in changes.misgivings if m.reason != STRIKES_PICTURE]
            if any(note.text for note in markup.strikes):
                changes.misgivings.append(Misgiving(_STRUCK, page=number))
            return sheet.text
        if layer and sheet.unread:
            for handle in layer:
                pdfium.FPDFTextObj_SetTextRenderMode(handle, pdfium.FPDF_TEXTRENDERMODE_STROKE)
            changes.omitted = []
            changes.misgivings.append(Misgiving(_OLD_LAYER, page=number))
            return read_fragments(art.page)
        return text._replace(fragments=[], slanted="") if text.is_garbled() else text

    def _anew(
        self, art: Artwork, number: int, text: PageText, has_layer: bool, changes: Changes
    ) -> "Sheet | None":
        """Read the whole page by OCR, if its own text is missing or cannot be trusted.

        Another program's layer may be plausible yet wrong, and it shows no tick or strike.
        """
        inner = [f for f in text.fragments if 0.1 < (f.y - text.top) / text.height < 0.9]
        letters = sum(len(fragment.text) for fragment in inner)
        lacks_text = art.may_be_scan and (has_layer or letters < _FEW_LETTERS)
        if lacks_text and (letters < 15 or _shows_print(art, art.areas)):
            self._refuse_too_many(number)
            return self._read_whole(art, number)
        is_drawn = art.has_outlines and not letters and _shows_print(art, art.areas, _LONG_LINE)
        if is_drawn or text.is_garbled():
            return self._read_whole(art, number)
        if may_be_garbled(text):
            sheet = self._read_whole(art, number)
            is_right = sheet.foreign if sheet.unread else not _adds_words(sheet, text)
            return None if is_right else sheet
        if broken := broken_words(text):
            sheet = self._read_whole(art, number)
            if _mends(sheet, broken):
                return sheet
            if sheet.unread:
                changes.misgivings.append(Misgiving(_BROKEN.format(min(broken)), page=number))
        return None

    def _read_whole(self, art: Artwork, number: int) -> "Sheet":
        scale = art.reading_scale()
        return self._read(art.render(scale), scale, number, least_words=0)

    def _read(self, image: "Image", scale: float, number: int, least_words: int) -> "Sheet":
        from paraph.reviews.documents.ocr.placing import read_sheet

        place = f"page {number} of {len(self._pdf)}"
        strikes = [] if least_words else self._strikes  # Their places are on the whole page.
        return read_sheet(image, place, number, least_words, 1 / scale, strikes)

    def _with_band(self, art: Artwork, band: list[Region], number: int, text: PageText) -> PageText:
        """Add the print in a band of pictures to the page's own text, where it stands."""
        area, rows = enclosing(band), art.strokes(band)
        # At the very edge of the page, only a long line is worth reading.
        busy = [
            down
            for down, strokes in rows
            if strokes >= (_SENTENCE if 0.07 < down < 0.93 else _LONG_LINE)
        ]
        in_sentence = len(band) <= 3 and any(_is_in_sentence(art, each, text) for each in band)
        if not in_sentence and (len(busy) < 3 or self._is_letterhead(area, rows, number, text)):
            return text
        at_edge = area.top < 0.06 or area.bottom > 0.94
        in_body = any(1 / 6 < down < 6 / 7 for down in busy)
        furniture = at_edge and not (in_body or in_sentence)
        if furniture and max(strokes for _, strokes in rows) < 2 * _SENTENCE:
            return text
        if furniture and area.share > 0.5:  # It is printed stationery, and most of it is blank.
            area = area._replace(top=max(min(busy) - 0.03, 0), bottom=min(max(busy) + 0.03, 1))
            band = [area]
        scale = art.reading_scale()
        image = art.render_band(scale, band)
        key = hashlib.sha256(image.tobytes()).digest() if furniture else b""
        # The nearer print is to a letterhead's place, the more of it there must be.
        least_words = 3 if in_body else 5 + 2 * furniture
        least_words = 1 if in_sentence else least_words
        sheet = self._furniture.get(key) or self._read(image, scale, number, least_words)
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

    def _is_letterhead(
        self, area: Region, rows: list[tuple[float, int]], number: int, text: PageText
    ) -> bool:
        """Whether a picture is surely stationery, so that an ordinary contract needs no OCR."""
        printed = [down for down, strokes in rows if strokes >= _SENTENCE]
        if area.share > 0.8:
            return not any(0.1 < down < 0.9 for down in printed)
        if max(strokes for _, strokes in rows) >= _LONG_LINE:
            return False
        # No clause stands above the title, and a logo is taller than one line of print.
        prose = (f.y - text.top for f in text.fragments if len(f.text) > 60)
        is_above = area.bottom < min(0.2, min(prose, default=0) / text.height)
        if number == 1 and is_above and area.bottom - area.top > 0.035:
            self._logos.add(area)
        return area in self._logos

    def _refuse_too_many(self, number: int) -> None:
        """Count ahead at the first scanned page, so that the refusal comes at once."""
        if self._counted or len(self._pdf) - number < limits.SCANNED_PAGES:
            return
        self._counted, scanned = True, 1
        for index in range(number, len(self._pdf)):
            page = self._pdf[index]
            art = Artwork(page)
            if art.may_be_scan:
                scanned += page.get_textpage().count_chars() < 200 or bool(art.text_layer())
            page.close()
            if scanned > limits.SCANNED_PAGES:
                raise Unreadable(child.TOO_MANY_SCANS.format(limits.SCANNED_PAGES))


def _forget_text(changes: Changes, sheet: "Sheet") -> None:
    """OCR has read the page as it shows, with any riders, so its own text no longer matters."""
    read = letters_of("".join(line.text for line in sheet.lines))
    changes.omitted = []
    changes.riders = [rider for rider in changes.riders if letters_of(rider.text) not in read]


def _shows_print(art: Artwork, band: list[Region], least: int = _SENTENCE // 2) -> bool:
    return sum(strokes >= least for _, strokes in art.strokes(band)) >= 3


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


def _mends(sheet: "Sheet", broken: set[str]) -> bool:
    """Whether OCR sees letters in the place of the signs in most of these words."""
    seen = " ".join(line.text for line in sheet.lines)
    around_signs = ("[a-z]{1,3}".join(re.split("[^a-z]", word[1:])) for word in broken)
    mended = sum(bool(re.search(pattern, seen)) for pattern in around_signs)
    return 2 * mended > len(broken) and 2 * sum(word in seen for word in broken) < len(broken)


def _is_in_sentence(art: Artwork, area: Region, text: PageText) -> bool:
    """Whether a picture has the shape of a word or two, and carries on a line of words."""
    left, top, right, bottom = box = _among_text(art, area, text)
    return right - left > 1.8 * (bottom - top) and bool(_lines_beside(box, text))


def _lines_with_unread_pictures(art: Artwork, text: PageText) -> Iterator[Fragment]:
    """Yield the words beside a picture that gave none. It could be a "not", or a figure."""
    for area in art.areas[:_MOST_PICTURES]:
        left, top, right, bottom = box = _among_text(art, area, text)
        middle = (left + right) / 2
        level = (f for f in text.fragments if top < f.y - 0.3 * f.size < bottom)
        if any(each.left < middle < each.right for each in level):
            continue
        for line in _lines_beside(box, text):
            # A square picture that opens a line is a bullet, and one after a colon is a signature.
            follows = line.right < middle and line.text[-1].isalnum()
            if follows or (line.text[0].islower() and right - left > 1.1 * (bottom - top)):
                yield line


def _among_text(art: Artwork, area: Region, text: PageText) -> Box:
    """A picture's edges in the coordinates of the page's fragments."""
    corners = (area.left, area.top), (area.right, area.bottom)
    return around([turn(*art.on_page(*each), text.angle) for each in corners])


def _lines_beside(box: Box, text: PageText) -> list[Fragment]:
    """The runs of words that end or begin at a picture of about their own height."""
    left, top, right, bottom = box
    return [
        line
        for line in text.fragments
        if top < line.y - 0.3 * line.size < bottom
        and 0.6 < (bottom - top) / line.size < 2.2
        and min(abs(left - line.right), abs(line.left - right)) < 2 * line.size
        and len(_WORD.findall(line.text)) >= 3
    ]


def _within(area: Region, line: RecognisedLine) -> tuple[tuple[float, float], ...]:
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
        gaps = tuple((start + across, end + across) for start, end in each.gaps)
        placed.append(Fragment(each.text, left, right, y, size, order, gaps))
    return placed


def _is_among(new: Fragment, fragments: list[Fragment]) -> bool:
    beside = (f for f in fragments if abs(f.y - new.y) < 0.4 * new.size)
    shared = sum(max(min(f.right, new.right) - max(f.left, new.left), 0) for f in beside)
    return shared > 0.8 * (new.right - new.left)
