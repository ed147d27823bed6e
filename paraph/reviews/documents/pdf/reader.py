"""Open a PDF, and turn its pages into paragraphs that run on across columns and pages."""

from collections import Counter
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import (
    HIDDEN,
    LOCKED,
    PAGE_BREAK,
    Aside,
    Extraction,
    Omissions,
    Unreadable,
)
from paraph.reviews.documents.flow import Joint, TextLine, group_lines, join, words_in
from paraph.reviews.documents.passages import ITEM_END, SENTENCE_END, is_heading
from paraph.reviews.documents.pdf.fragments import Fragment, PageText, read_fragments
from paraph.reviews.documents.pdf.layout import Block, blocks_of
from paraph.reviews.documents.pdf.margins import SplitPage, split_off_margins
from paraph.reviews.documents.pdf.scans import is_unread

_MARKUP = {
    pdfium.FPDF_ANNOT_TEXT,
    pdfium.FPDF_ANNOT_FREETEXT,
    pdfium.FPDF_ANNOT_HIGHLIGHT,
    pdfium.FPDF_ANNOT_STRIKEOUT,
    pdfium.FPDF_ANNOT_CARET,
}
_BLANK = PageText([], "", 0, 1, True, 0)


def read_pdf(data: bytes) -> Extraction:
    pages, unread, marked_up = [], [], []
    with _open(data) as pdf:
        for index in range(len(pdf)):
            try:
                page, has_markup = _load_page(pdf, index)
                text = read_fragments(page)
                missed = is_unread(page, text)
                page.close()
            except pypdfium2.PdfiumError:
                text, missed, has_markup = _BLANK, True, False
            pages.append(_BLANK if text.is_garbled() else text)
            unread += [index + 1] * missed
            marked_up += [index + 1] * has_markup
        attachments = pdf.count_attachments()

    split_pages = split_off_margins(pages)
    body_length = sum(len(f.text) for s in split_pages for row in s.body for f in row)
    # A scan is not made readable by the stamp that a signing service puts on each page.
    if len(unread) == len(pages) and body_length < 200:
        raise Unreadable("has no readable text, only scanned pages; run OCR on it first.")
    warnings = []
    if unread:
        warnings.append(
            f"{_name_pages(unread)} could not be read (scanned, or without usable text), so "
            "nothing counts as absent; run OCR on the file first."
        )
    if marked_up:
        warnings.append(
            f"{_name_pages(marked_up)}: comments or markup were not applied "
            "and do not count as terms."
        )
    if attachments:
        warnings.append("Files attached to the PDF were not read; save them and review them too.")
    omissions = Omissions()
    omissions.add(HIDDEN, " ".join(page.hidden for page in pages))
    warnings += omissions.warnings()
    return Extraction(_paragraphs(split_pages, set(unread)), warnings, unread)


def _name_pages(pages: list[int]) -> str:
    """'Page 3', or 'Pages 1, 4-6'."""
    runs: list[list[int]] = []
    for page in pages:
        if runs and page == runs[-1][-1] + 1:
            runs[-1].append(page)
        else:
            runs.append([page])
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"Page{'s' if len(pages) > 1 else ''} {listed}"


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


def _paragraphs(split_pages: list[SplitPage], unread: set[int]) -> list[str]:
    lines = _lines(split_pages, unread)
    vocabulary = words_in(line.text for line in lines)
    # Each paragraph with its first and last page.
    placed = [(g[0].page, g[-1].page, join(g, vocabulary)) for g in group_lines(lines)]
    # A page's footer goes before the paragraph that runs over its end, to stay on its page.
    ranked = [((first, 1 if first == last else 3), last, text) for first, last, text in placed]
    for number, split_page in enumerate(split_pages, 1):
        ranked += [((number, 0), number, Aside(text)) for text in split_page.above]
        ranked += [((number, 2), number, Aside(text)) for text in split_page.below]
    paragraphs, page = [], 1
    for (first, _), last, text in sorted(ranked, key=lambda entry: entry[0]):
        paragraphs.append(type(text)(PAGE_BREAK * (first - page) + text))
        page = max(page, last)
    return paragraphs


def _lines(split_pages: list[SplitPage], unread: set[int]) -> list[TextLine]:
    pages = [blocks_of(split_page.body) for split_page in split_pages]
    usual_pitch = _pitch([block for blocks in pages for block in blocks]) or 1.2
    lines: list[TextLine] = []
    before: Fragment | None = None
    before_margin = 0.0
    for number, blocks in enumerate(pages, 1):
        for block in blocks:
            pitch = _pitch([block]) or usual_pitch
            margin = sorted(line.right for line in block)[len(block) * 9 // 10]
            for index, line in enumerate(block):
                if before is None:
                    joint = Joint.SEPARATE
                elif index:
                    joint = _joint(before, line, margin, pitch)
                else:
                    joint = _joint_across(before, line, before_margin)
                lines.append(TextLine(line.text, joint, number))
                before, before_margin = line, margin
        if number in unread:
            before = None  # No quote may run across a page that was not read.
    return lines


def _pitch(blocks: list[Block]) -> float | None:
    """The usual distance between lines inside a sentence, in font sizes."""
    pitches = Counter(
        round((below.y - above.y) / below.size, 1)
        for block in blocks
        for above, below in pairwise(block)
        if below.text[0].islower() and not ITEM_END.search(above.text[-10:])
    )
    return pitches.most_common(1)[0][0] if pitches else None


def _joint(before: Fragment, line: Fragment, margin: float, pitch: float) -> Joint:
    spaced_out = line.y - before.y > 1.25 * pitch * max(line.size, before.size)
    if spaced_out or _differ_in_size(before, line):
        return Joint.APART
    return Joint.WRAPPED if _is_full(before, line, margin) else Joint.NEXT_LINE


def _joint_across(before: Fragment, line: Fragment, margin: float) -> Joint:
    """How the first line of a column or page joins the last line of the one before."""
    closed = SENTENCE_END.search(before.text[-5:]) or ITEM_END.search(before.text[-10:])
    ended = closed or is_heading(line.text[:200])
    prose = len(before.text) > 30 and not is_heading(before.text[:200])
    runs_on = prose and not ended and not _differ_in_size(before, line)
    return Joint.WRAPPED if runs_on and _is_full(before, line, margin) else Joint.APART


def _differ_in_size(one: Fragment, other: Fragment) -> bool:
    return abs(one.size - other.size) > 0.15 * one.size


def _is_full(before: Fragment, line: Fragment, margin: float) -> bool:
    """Whether the next line's first word would not have fitted."""
    word = (len(line.text.partition(" ")[0]) + 2) * 0.6 * line.size
    return before.right + word > margin - 0.05 * (margin - before.left) and len(before.text) > 20
