"""Open a PDF, read each of its pages, and account for what was left out."""

import re
import zlib
from collections.abc import Iterator

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import (
    LOCKED,
    STRUCK,
    Extraction,
    Omissions,
    Unreadable,
)
from paraph.reviews.documents.ocr.account import name_pages
from paraph.reviews.documents.pdf.annotations import load_page
from paraph.reviews.documents.pdf.artwork import Artwork
from paraph.reviews.documents.pdf.drawing import Drawing
from paraph.reviews.documents.pdf.forms.reader import Form, with_tables
from paraph.reviews.documents.pdf.fragments import PageText
from paraph.reviews.documents.pdf.margins import split_off_margins
from paraph.reviews.documents.pdf.page import Changes, read_page
from paraph.reviews.documents.pdf.paragraphs import paragraphs_of
from paraph.reviews.documents.pdf.scans import DAMAGED, Scans

_BLANK = PageText([], "", 0, 1, True, 0)
_LONGEST_STAMPS = 200
"""In characters."""
_KEPT_BYTES = 4 * limits.MEGABYTE


def read_pdf(data: bytes) -> Extraction:
    pages, changes, marked_up = [], [], []
    has_layers = _may_have_layers(data)
    with _open(data) as pdf:
        scans, form = Scans(pdf), Form(data)
        unread = scans.account.unread
        for opened, index in _page_by_page(data, len(pdf)):
            try:
                page, markup = load_page(opened, index, form)
                marked_up += [index + 1] * markup.has_comments
                drawing = Drawing(page, markup.form, has_layers)
                text, changed = read_page(page, index + 1, markup, drawing, form)
                art, own = Artwork(page, drawing), text
                text = scans.complete(art, index + 1, own, markup, changed)
                changed.riders = [rider.moved(own, text) for rider in changed.riders]
                page.close()
            except pypdfium2.PdfiumError:
                text, unread[index + 1], changed = _BLANK, DAMAGED, Changes()
            pages.append(text)
            changes.append(changed)
        attachments = pdf.count_attachments()

    pages, unclear = with_tables(pages)
    split_pages = split_off_margins(pages)
    body_length = sum(len(f.text) for s in split_pages for row in s.body for f in row)
    # A scan is not made readable by the stamp that a signing service puts on each page.
    if len(unread) == len(pages) and body_length < _LONGEST_STAMPS:
        raise Unreadable(scans.account.refusal())
    warnings = []
    if marked_up:
        warnings.append(
            f"{name_pages(marked_up)}: comments or markup were not applied "
            "and do not count as terms."
        )
    if attachments:
        warnings.append("Files attached to the PDF were not read; save them and review them too.")
    paragraphs = paragraphs_of(split_pages, set(unread), [page.riders for page in changes])
    extraction = Extraction(paragraphs, warnings + _warnings(changes), pages=len(pages))
    extraction.misgivings += [each for page in changes for each in page.misgivings]
    extraction.misgivings += form.misgivings + unclear
    return scans.account.write(extraction)


def _page_by_page(data: bytes, count: int) -> Iterator[tuple[pypdfium2.PdfDocument, int]]:
    """PDFium keeps each page's pictures until the file is closed, so a large one is reopened."""
    step = max(count * _KEPT_BYTES // len(data), 1)
    for first in range(0, count, step):
        with _open(data) as pdf:
            yield from ((pdf, index) for index in range(first, min(first + step, count)))


def _may_have_layers(data: bytes) -> bool:
    """PDFium does not say, and knowing that there are none spares most files any rendering."""
    room = limits.UNPACKED_BYTES
    for found in re.finditer(rb"/ObjStm\b(?:[^>]{0,400}>>\s{0,9}stream\r?\n)?", data):
        unpacker = zlib.decompressobj()
        stop = data.find(b"endstream", found.end())
        try:
            objects = unpacker.decompress(memoryview(data)[found.end() : stop], room)
        except zlib.error:
            return True  # The stream is encrypted, or is packed in another way.
        room -= len(objects)
        if b"/OCProperties" in objects or not unpacker.eof or room <= 0:
            return True
    return b"/OCProperties" in data


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise Unreadable(LOCKED) from None
        raise Unreadable("is a damaged PDF; download it again or save a fresh copy.") from None
    if len(pdf) > limits.PAGES:
        raise Unreadable(f"has {len(pdf):,} pages, over the limit of {limits.PAGES:,}; split it.")
    if pdf.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
        raise Unreadable("is a dynamic XFA form; print it to a new PDF from Adobe Reader first.")
    if pdf.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
        pdf.init_forms()  # Draws the fields that were saved with a value and no appearance.
    return pdf


def _warnings(changes: list[Changes]) -> list[str]:
    omissions, struck = Omissions(), []
    for number, page in enumerate(changes, 1):
        for kind, text in page.omitted:
            omissions.add(kind, text)
        struck += [number] * any(kind == STRUCK for kind, _ in page.omitted)
    warnings = omissions.warnings()
    if struck:
        warnings.append(
            f"{name_pages(struck)}: changes are marked. Any inserted words count as terms, "
            "so check that the changes were agreed."
        )
    return warnings
