"""Tell a scanned page from one that is blank, or has only a logo or a signature."""

from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.pdf.fragments import PageText

Box = tuple[float, float, float, float]

_FEW_LETTERS = 60
"""A heading or a stamp adds fewer letters than this to a scanned page."""
_INK = bytes(int(grey < 200) for grey in range(256))
_MARKED = bytes(int(grey < 245) for grey in range(256))


def is_unread(page: pypdfium2.PdfPage, text: PageText) -> bool:
    """Whether the page shows words that are not in its text. This alters the loaded page."""
    if text.is_garbled():
        return True
    inner = [f for f in text.fragments if 0.1 < (f.y - text.top) / text.height < 0.9]
    letters = sum(len(fragment.text) for fragment in inner)
    bounds = page.get_bbox()
    pictures = _pictures(page, bounds)
    covered = sum(map(_area, pictures)) / max(_area(bounds), 1)
    if covered < 0.08:
        # Letters can also be drawn as outlines.
        return letters < _FEW_LETTERS and _has_outlines(page) and _printed_lines(page) >= 2
    # Text over a picture is a cover's title, a letterhead's content or what OCR found.
    over = sum(
        len(fragment.text)
        for fragment in inner
        if not text.upright or any(box[1] <= -fragment.y <= box[3] for box in pictures)
    )
    if covered > 0.3 and letters < _FEW_LETTERS and over < 15:
        return _is_marked(page)
    return over < 200 and _printed_lines(page) >= (5 if letters >= _FEW_LETTERS else 3)


def _area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def _pictures(page: pypdfium2.PdfPage, bounds: Box) -> list[Box]:
    boxes = []
    for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        box, form = image.get_bounds(), image.container
        while form is not None:
            box, form = form.get_matrix().on_rect(*box), form.container
        left, bottom = map(max, box[:2], bounds[:2])
        right, top = map(min, box[2:], bounds[2:])
        boxes.append((left, bottom, right, top))
    return boxes


def _has_outlines(page: pypdfium2.PdfPage) -> bool:
    paths = page.get_objects([pdfium.FPDF_PAGEOBJ_PATH])
    return bool(sum(pdfium.FPDFPath_CountSegments(path.raw) for path in paths) > 500)


def _pixels(page: pypdfium2.PdfPage) -> list[bytes]:
    """Render the page without its real text, as rows of grey pixels."""
    for text in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        pdfium.FPDFTextObj_SetTextRenderMode(text.raw, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
    bitmap = page.render(scale=900 / max(*page.get_size(), 1), grayscale=True, draw_annots=False)
    data = bytes(bitmap.buffer)
    return [data[at : at + bitmap.width] for at in range(0, len(data), bitmap.stride)]


def _is_marked(page: pypdfium2.PdfPage) -> bool:
    """Whether the page has more ink than the few specks on a scan of a blank sheet."""
    return sum(row.translate(_MARKED).count(1) for row in _pixels(page)) > 100


def _printed_lines(page: pypdfium2.PdfPage) -> int:
    """Count lines of print: thin bands of pixel rows that go from paper to ink many times."""
    rows = _pixels(page)
    letterhead = len(rows) // 7
    busy = (row.translate(_INK).count(b"\0\1") >= 20 for row in rows[letterhead : -len(rows) // 12])
    return sum(is_busy and 3 <= len(list(band)) <= 24 for is_busy, band in groupby(busy))
