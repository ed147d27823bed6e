"""Read a picture: a file of its own, or one inside a document."""

from paraph.reviews.documents import child, limits
from paraph.reviews.documents.extraction import PAGE_BREAK, Extraction, Unreadable
from paraph.reviews.documents.ocr.account import Account
from paraph.reviews.documents.ocr.frames import Frames
from paraph.reviews.documents.ocr.placing import read_sheet
from paraph.reviews.documents.ocr.recognition import IN_DOCUMENT
from paraph.reviews.documents.pdf.forms.reader import with_tables
from paraph.reviews.documents.pdf.margins import split_off_margins
from paraph.reviews.documents.pdf.paragraphs import paragraphs_of

_RECOGNISED = "Text in a picture was recognised by OCR, and may have mistakes."


def read_picture_file(data: bytes) -> Extraction:
    """Read a scan or a photo as a document with pages. Raises Unreadable."""
    frames = Frames(data)
    paragraphs, account = _read(frames, whole_pages=True)
    if account.unread and not account.lines:
        raise Unreadable(account.refusal())
    return account.write(Extraction(paragraphs, pages=len(frames)))


def read_picture(data: bytes) -> Extraction:
    """Read a picture inside a document, for `Extraction.absorb`.

    A logo, a photo or a signature gives nothing. Print that cannot be read, and a picture that
    cannot be decoded, count as an unread object.
    """
    try:
        frames = Frames(data)
        paragraphs, account = _read(frames, whole_pages=False)
    except Unreadable as refusal:
        if str(refusal) == child.TOO_MANY_SCANS.format(limits.SCANNED_PAGES):
            raise
        warning = f"A picture was not read, so nothing counts as absent. It {refusal}"
        return Extraction([], [warning], unread_objects=1)
    warnings = [
        f"A picture could not be read, so nothing counts as absent: {cause}."
        for cause in dict.fromkeys(account.unread.values())
    ]
    warnings += [_RECOGNISED] * bool(account.lines)
    warnings += account.omissions.warnings()
    return Extraction(
        [str(text).replace(PAGE_BREAK, "") for text in paragraphs],
        warnings,
        unread_objects=min(len(account.unread), 1),
        recognised=account.lines,
        misgivings=account.misgivings,
    )


def _read(frames: Frames, whole_pages: bool) -> tuple[list[str], Account]:
    if len(frames) > limits.SCANNED_PAGES:
        raise Unreadable(child.TOO_MANY_SCANS.format(limits.SCANNED_PAGES))
    pages, account = [], Account()
    for number in range(1, len(frames) + 1):
        place = f"page {number} of {len(frames)}" if whole_pages else "a picture"
        sheet = read_sheet(
            frames.page(number - 1), place, number, 0 if whole_pages else IN_DOCUMENT
        )
        pages.append(sheet.text)
        account.take(number, sheet)
    pages, unclear = with_tables(pages)
    account.misgivings += unclear
    return paragraphs_of(split_off_margins(pages), set(account.unread)), account
