"""Sort a page's annotations into comments, changes to its text, and drawings on it."""

import html
import re
from collections.abc import Iterator
from ctypes import POINTER, c_uint, c_ushort, cast, create_string_buffer
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import Point
from paraph.reviews.documents.pdf.drawing import Box, around
from paraph.reviews.documents.pdf.forms.reader import Form

_TYPED = {pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_STAMP}
_DRAWN = _TYPED | {
    pdfium.FPDF_ANNOT_WIDGET,
    pdfium.FPDF_ANNOT_LINE,
    pdfium.FPDF_ANNOT_SQUARE,
    pdfium.FPDF_ANNOT_CIRCLE,
    pdfium.FPDF_ANNOT_POLYGON,
    pdfium.FPDF_ANNOT_POLYLINE,
    pdfium.FPDF_ANNOT_INK,
}
_COMMENTS = {pdfium.FPDF_ANNOT_TEXT, pdfium.FPDF_ANNOT_HIGHLIGHT}
_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_TAG, _BREAK_TAG = re.compile("<[^<>]*>"), re.compile("</p>|<br ?/>")


class Note(NamedTuple):
    """An annotation's box, in the page's own coordinates, and the text that it holds."""

    box: Box
    text: str = ""
    is_stamp: bool = False
    has_appearance: bool = True


@dataclass
class Markup:
    typed: list[Note] = field(default_factory=list)
    carets: list[Note] = field(default_factory=list)
    strikes: list[Note] = field(default_factory=list)
    lines: list[list[Point]] = field(default_factory=list)
    """Lines that have no appearance, and so are not among the page's objects."""
    has_redactions: bool = False
    has_comments: bool = False
    form: Any = None
    """The form XObject, last on the page, that draws the fields and the other annotations."""


def load_page(
    pdf: pypdfium2.PdfDocument, index: int, form: Form
) -> tuple[pypdfium2.PdfPage, Markup]:
    """Return the page with its fields and drawn annotations made part of it, and its markup."""
    page, markup = pdf[index], Markup()
    kinds = [pdfium.FPDFAnnot_GetSubtype(annotation) for annotation in _annotations(page)]
    widgets = {at for at, kind in enumerate(kinds) if kind == pdfium.FPDF_ANNOT_WIDGET}
    form.take_fields(page, index, widgets)
    drawn, unwanted, lacks_appearance = False, [], False
    for position, annotation in enumerate(_annotations(page)):
        if annotation and _sort(annotation, markup):
            drawn = True
            lacks_appearance |= not pdfium.FPDFAnnot_HasKey(annotation, b"AP")
        else:
            unwanted.append(position)
    for position in reversed(unwanted):
        pdfium.FPDFPage_RemoveAnnot(page, position)
    if not drawn:
        return page, markup
    if lacks_appearance:
        page.render(scale=8 / max(*page.get_size(), 1))  # PDFium makes appearances as it draws.
    return _flattened(pdf, index, page, markup), markup


def _annotations(page: pypdfium2.PdfPage) -> Iterator[Any]:
    """Yield a handle for each position. It is null for a damaged one, and is closed after use."""
    for position in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, position)
        yield annotation
        pdfium.FPDFPage_CloseAnnot(annotation)


def _flattened(
    pdf: pypdfium2.PdfDocument, index: int, page: pypdfium2.PdfPage, markup: Markup
) -> pypdfium2.PdfPage:
    """Flattening loses the fonts and size that a page inherits, so only its new form is taken."""
    # With the form environment, a rendering of the page would show each field twice.
    environment, pdf.formenv = pdf.formenv, None
    try:
        original = pdf[index]
    finally:
        pdf.formenv = environment
    bounds = page.get_bbox()
    page.set_mediabox(*bounds)
    page.set_cropbox(*bounds)
    done = pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY) == pdfium.FLATTEN_SUCCESS
    page.close()
    flat = pdf[index]
    count = pdfium.FPDFPage_CountObjects(flat)
    form = pdfium.FPDFPage_GetObject(flat, count - 1)
    is_new = done and count > pdfium.FPDFPage_CountObjects(original)
    if is_new and pdfium.FPDFPage_RemoveObject(flat, form):
        pdfium.FPDFPage_InsertObject(original, form)
        markup.form = form
    flat.close()
    return original


def _sort(annotation: Any, markup: Markup) -> bool:
    """Note what an annotation means, and return whether it is to be drawn on the page."""
    kind = pdfium.FPDFAnnot_GetSubtype(annotation)
    if kind == pdfium.FPDF_ANNOT_LINK or pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return False
    text, appears = _contents(annotation), bool(pdfium.FPDFAnnot_HasKey(annotation, b"AP"))
    if kind in _TYPED:
        markup.typed.append(Note(_rect(annotation), text, kind == pdfium.FPDF_ANNOT_STAMP, appears))
    elif kind == pdfium.FPDF_ANNOT_CARET:
        markup.carets.append(Note(_rect(annotation), text))
    elif kind in (pdfium.FPDF_ANNOT_STRIKEOUT, pdfium.FPDF_ANNOT_REDACT):
        markup.strikes += [Note(box, text) for box in _quads(annotation)]
        markup.has_redactions |= kind == pdfium.FPDF_ANNOT_REDACT
    elif kind in (pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_POLYLINE) and not appears:
        markup.lines.append(_vertices(annotation))
    is_read = kind in (*_TYPED, pdfium.FPDF_ANNOT_CARET, pdfium.FPDF_ANNOT_WIDGET)
    markup.has_comments |= kind in _COMMENTS or (bool(text) and not is_read)
    return kind in _DRAWN or (kind == pdfium.FPDF_ANNOT_HIGHLIGHT and _is_black(annotation))


def _is_black(annotation: Any) -> bool:
    """People black out words with a highlighter. PDFium gives a colour only with no appearance."""
    pdfium.FPDFAnnot_SetAP(annotation, pdfium.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
    red, green, blue, alpha = (c_uint() for _ in "rgba")
    known = pdfium.FPDFAnnot_HasKey(annotation, b"C") and pdfium.FPDFAnnot_GetColor(
        annotation, pdfium.FPDFANNOT_COLORTYPE_Color, red, green, blue, alpha
    )
    return bool(known) and max(red.value, green.value, blue.value) < 40


def _contents(annotation: Any) -> str:
    """An annotation holds its text plain, or as XHTML, or both."""
    if plain := clean(_string(annotation, b"Contents")):
        return plain
    rich = _BREAK_TAG.sub(" ", _string(annotation, b"RC"))
    return clean(html.unescape(_TAG.sub("", rich)))


def _string(annotation: Any, key: bytes) -> str:
    length = pdfium.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = create_string_buffer(length)
    pdfium.FPDFAnnot_GetStringValue(annotation, key, cast(buffer, POINTER(c_ushort)), length)
    return buffer.raw.decode("utf-16-le", "ignore")


def _rect(annotation: Any) -> Box:
    rect = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    return around([(rect.left, rect.bottom), (rect.right, rect.top)])


def _quads(annotation: Any) -> list[Box]:
    """A box for each line that an annotation marks. Its rectangle takes in more than those."""
    boxes, quad = [], pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        if pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return boxes or [_rect(annotation)]


def _vertices(annotation: Any) -> list[Point]:
    start, end = pdfium.FS_POINTF(), pdfium.FS_POINTF()
    if pdfium.FPDFAnnot_GetLine(annotation, start, end):
        return [(start.x, start.y), (end.x, end.y)]
    points = (pdfium.FS_POINTF * pdfium.FPDFAnnot_GetVertices(annotation, None, 0))()
    pdfium.FPDFAnnot_GetVertices(annotation, points, len(points))
    return [(point.x, point.y) for point in points]
