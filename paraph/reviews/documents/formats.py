"""Tell a file's format by its content, and hand its bytes or its text to that format's reader."""

import re
from collections.abc import Callable

from paraph.reviews.documents import limits
from paraph.reviews.documents.characters import visible
from paraph.reviews.documents.charsets import decoded
from paraph.reviews.documents.containers import OLE_START, PICTURE, ZIP_STARTS, ole_kind, zip_kind
from paraph.reviews.documents.extraction import (
    ARCHIVE,
    CONVERT,
    LOCKED,
    Extraction,
    Unreadable,
)
from paraph.reviews.documents.web_archive import is_web_archive, read_web_archive

_SLIDES = "is a PowerPoint file or other slides; save it as PDF first."
_OTHER_ZIPS = {
    "xlsb": "is a binary Excel workbook (XLSB); save it as XLSX first.",
    "ods": "is an OpenDocument spreadsheet (ODS); save it as XLSX first.",
    "slides": _SLIDES,
    "apple": "is an Apple Pages, Numbers or Keynote file; export it as DOCX, XLSX or PDF first.",
    "ebook": "is an e-book; convert it to DOCX or PDF first.",
    "xps": "is an XPS file; print it to PDF first.",
    "encrypted": LOCKED,
    "archive": ARCHIVE,
    "damaged": "is a damaged DOCX, XLSX, ODT or zip file; download it again, or save a fresh copy.",
}
_OTHER_OLE_FILES = {
    "xls": "is an old Excel workbook (XLS); save it as XLSX first.",
    "slides": _SLIDES,
    "msg": "is an Outlook message; save the contract in it as DOCX or PDF first.",
    "encrypted": LOCKED,
    "other": f"is an old Office file of a kind that is not read; {CONVERT}",
    "damaged": f"is a damaged old Word .doc or other Office file; download it again, or {CONVERT}",
}
# These are matched without the zero bytes of UTF-16, and after any byte-order mark.
_RTF = re.compile(rb"[\s\xef\xbb\xbf\xff\xfe]*\{\s*\\rtf", re.IGNORECASE)
_FLAT_OPEN_DOCUMENT = re.compile(
    rb"[^<]{0,9}(?:<[?!][^<>]*>\s*){0,9}<\w+:document\s[^<>]*xmlns:office:1\.0"
)
_OTHER_FORMATS = {
    rb"\xffWPC": f"is a WordPerfect file; {CONVERT}",
    rb"%!PS": "is a PostScript file; convert it to PDF first.",
    rb"....ftyp(?:hei|hev|mif1|msf1|avif)": (
        "is a HEIC or AVIF photo; export it as JPEG or PDF first. An iPhone takes JPEG photos "
        "under Settings, Camera, Formats, Most Compatible."
    ),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY": ARCHIVE,
    rb"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)*?(?i:MIME-Version): 1\.0": (
        "is an email or a web archive; save the contract in it as DOCX or PDF first."
    ),
}
_HTML_START = re.compile(
    r"\s*(?:<(?:!doctype\s+html|html|head|body|meta|title|style)\b|<(?:\?xml|!--|document>).*?<html)",
    re.IGNORECASE | re.DOTALL,
)
_WORD_XML = re.compile(
    r"(?:\s|<\?[^>]*>|<!(?:--.*?--|DOCTYPE[^>]*)>)*+<(?:\w+:)?(?:wordDocument|package|document)\s"
    r"[^>]*(?:/word/2003/wordml|/2006/xmlPackage|/wordprocessingml/)",
    re.DOTALL,
)
_CSV_SIGN = re.compile(r'\A"?sep=|[,;] ?"?(?:yes|no|x)"?(?:[,;]|$)', re.IGNORECASE | re.MULTILINE)
# Prose has a space after its commas, except in a figure such as 1,000.
_BETWEEN_CELLS = re.compile(r'["\t|]|;(?! )|(?<!\d),(?! )|,(?! |\d{3}\b)')
_HTML_TAG = re.compile(
    r"</(?:p|div|td|li|h[1-6]|pre|body|[ou]l|form|label|select|span|font|del|ins|s|strike|sup|b|i"
    r"|strong|em)>|<(?:p|br ?/?|td)>|<input\s+\w+=",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(
    r"^#{1,6} +\w|\*\*\w[^*\n]*\*\*|~~\w[^~\n]*~~|\w\]\((?:http|#|/)|^\|? ?:?-{3,}:? ?\|",
    re.MULTILINE,
)


def extract(data: bytes, suffix: str) -> tuple[str, Extraction]:
    """Tell the format by content, and read it. `suffix` only tells like formats apart."""
    if data.startswith(ZIP_STARTS):
        return _from_zip(data)
    if data.startswith(OLE_START):
        return _from_ole(data)
    # Mail gateways and servers put junk before the header, and PDF viewers allow it.
    if data.startswith(b"%PDF-") or (b"%PDF-" in data[:1024] and b"endobj" in data):
        from paraph.reviews.documents.pdf.reader import read_pdf

        return "pdf", read_pdf(data)
    if PICTURE.match(data):
        from paraph.reviews.documents.ocr.pictures import read_picture_file

        return "image", read_picture_file(data)
    head = data[:16384].replace(b"\0", b"")
    if _RTF.match(head):
        from paraph.reviews.documents.rtf.reader import read_rtf

        return "rtf", read_rtf(data)
    if _FLAT_OPEN_DOCUMENT.match(head):
        from paraph.reviews.documents.odt.reader import read_odt

        return "odt", read_odt(data)
    if is_web_archive(data, suffix):
        return "html", read_web_archive(data)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data[:16384], re.DOTALL):
            raise Unreadable(refusal)
    return _from_text(data, suffix)


def _from_zip(data: bytes) -> tuple[str, Extraction]:
    kind = zip_kind(data)
    if kind == "docx":
        from paraph.reviews.documents.docx.reader import read_docx

        return "docx", read_docx(data)
    if kind == "odt":
        from paraph.reviews.documents.odt.reader import read_odt

        return "odt", read_odt(data)
    if kind == "xlsx":
        from paraph.reviews.documents.xlsx.reader import read_xlsx

        return "xlsx", read_xlsx(data)
    raise Unreadable(_OTHER_ZIPS[kind])


def _from_ole(data: bytes) -> tuple[str, Extraction]:
    kind = ole_kind(data)
    if kind == "doc":
        from paraph.reviews.documents.doc.reader import read_doc

        return "doc", read_doc(data)
    raise Unreadable(_OTHER_OLE_FILES[kind])


def _from_text(data: bytes, suffix: str) -> tuple[str, Extraction]:
    text, warnings = decoded(data)
    if _WORD_XML.match(text[:10_000]):
        from paraph.reviews.documents.docx.flat import read_flat_word

        extraction = read_flat_word(text)
        extraction.warnings += warnings
        return "docx", extraction
    is_delimited = _is_delimited(text, suffix)
    format_ = "text" if is_delimited else _text_format(text, suffix)
    # Refuse before parsing if the text would be too long even without its indents and markup.
    if format_ != "html" and len(text) > 2 * limits.CHARACTERS:
        raise Unreadable(limits.TOO_LONG)
    read: Callable[[str], Extraction]
    if format_ == "html":
        from paraph.reviews.documents.html import read_html as read
    elif format_ == "markdown":
        from paraph.reviews.documents.markdown import read_markdown as read
    elif is_delimited:
        from paraph.reviews.documents.plain.delimited import read_delimited as read
    else:
        from paraph.reviews.documents.plain.reader import read_text as read
    extraction = read(text)
    extraction.warnings += warnings
    return format_, extraction


def _is_delimited(text: str, suffix: str) -> bool:
    if _HTML_START.match(text[:100_000]):
        return False
    if suffix in (".csv", ".tsv") and _BETWEEN_CELLS.search(text):
        return True
    if not _CSV_SIGN.search(text[:2000]):
        return False
    from paraph.reviews.documents.plain.delimited import looks_delimited

    return looks_delimited(text)


def _text_format(text: str, suffix: str) -> str:
    head = visible(text[:100_000]).lstrip()
    if _HTML_START.match(head):
        return "html"
    if head.startswith("<?xml"):
        raise Unreadable(f"is an XML file; {CONVERT}")
    if suffix in (".md", ".markdown"):
        return "markdown"
    marks = len(_MARKDOWN.findall(head))
    html_claimed, tag_first = suffix in (".htm", ".html"), head.startswith("<")
    if not marks and (tag_first or html_claimed) and _HTML_TAG.search(head):
        return "html"
    if marks > 1 or (marks and (suffix != ".txt" or head.startswith("# "))):
        return "html" if tag_first and html_claimed else "markdown"
    return "text"
