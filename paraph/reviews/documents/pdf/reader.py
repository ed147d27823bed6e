"""Open a PDF, read each of its pages, and account for what was left out."""

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import (
    HIDDEN,
    LOCKED,
    Extraction,
    Omissions,
    Unreadable,
)
from paraph.reviews.documents.ocr.account import name_pages
from paraph.reviews.documents.pdf.fragments import PageText, read_fragments
from paraph.reviews.documents.pdf.margins import split_off_margins
from paraph.reviews.documents.pdf.paragraphs import paragraphs_of
from paraph.reviews.documents.pdf.scans import DAMAGED, Scans

_MARKUP = {
    pdfium.FPDF_ANNOT_TEXT,
    pdfium.FPDF_ANNOT_FREETEXT,
    pdfium.FPDF_ANNOT_HIGHLIGHT,
    pdfium.FPDF_ANNOT_STRIKEOUT,
    pdfium.FPDF_ANNOT_CARET,
}
_BLANK = PageText([], "", 0, 1, True, 0)


def read_pdf(data: bytes) -> Extraction:
    pages, marked_up = [], []
    with _open(data) as pdf:
        scans = Scans(pdf)
        unread = scans.account.unread
        for index in range(len(pdf)):
            try:
                page, has_markup = _load_page(pdf, index)
                text = scans.complete(page, index + 1, read_fragments(page))
                page.close()
            except pypdfium2.PdfiumError:
                text, unread[index + 1], has_markup = _BLANK, DAMAGED, False
            pages.append(text)
            marked_up += [index + 1] * has_markup
        attachments = pdf.count_attachments()

    split_pages = split_off_margins(pages)
    body_length = sum(len(f.text) for s in split_pages for row in s.body for f in row)
    # A scan is not made readable by the stamp that a signing service puts on each page.
    if len(unread) == len(pages) and body_length < 200:
        raise Unreadable(scans.account.refusal())
    warnings = []
    if marked_up:
        warnings.append(
            f"{name_pages(marked_up)}: comments or markup were not applied "
            "and do not count as terms."
        )
    if attachments:
        warnings.append("Files attached to the PDF were not read; save them and review them too.")
    omissions = Omissions()
    omissions.add(HIDDEN, " ".join(page.hidden for page in pages))
    warnings += omissions.warnings()
    return scans.account.write(
        Extraction(paragraphs_of(split_pages, set(unread)), warnings, pages=len(pages))
    )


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


def _load_page(pdf: pypdfium2.PdfDocument, index: int) -> tuple[pypdfium2.PdfPage, bool]:
    """The page with its filled-in fields made part of it, and whether it has comments."""
    page = pdf[index]
    kinds = set()
    for position in reversed(range(pdfium.FPDFPage_GetAnnotCount(page))):
        annotation = pdfium.FPDFPage_GetAnnot(page, position)
        kinds.add(kind := pdfium.FPDFAnnot_GetSubtype(annotation))
        pdfium.FPDFPage_CloseAnnot(annotation)
        if kind in _MARKUP:
            pdfium.FPDFPage_RemoveAnnot(page, position)
    if pdfium.FPDF_ANNOT_WIDGET in kinds:
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
        page.close()
        page = pdf[index]
    return page, bool(kinds & _MARKUP)
