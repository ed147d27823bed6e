"""Tell a file's format by its content, and hand it to that format's reader."""

import re
from typing import Literal

from paraph.reviews.documents import limits
from paraph.reviews.documents.characters import document_text, visible
from paraph.reviews.documents.extraction import ARCHIVE, CONVERT, LOCKED, Extraction, Unreadable

_PICTURE = "is a picture; run OCR on it to make a PDF with text first."
_OTHER_FORMATS = {
    rb"\s*\{\\rtf": f"is an RTF file; {CONVERT}",
    rb"\xffWPC": f"is a WordPerfect file; {CONVERT}",
    rb"%!PS": "is a PostScript file; convert it to PDF first.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyphei": _PICTURE,
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|PK\x05\x06": ARCHIVE,
    rb"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)*?(?i:MIME-Version): 1\.0": (
        "is an email or a web archive; save the contract in it as DOCX or PDF first."
    ),
}
_HTML_START = re.compile(
    r"\s*(?:<(?:!doctype\s+html|html|head|body|meta|title|style)\b|<(?:\?xml|!--|document>).*?<html)",
    re.IGNORECASE | re.DOTALL,
)
_HTML_BLOCK = re.compile(r"</(?:p|div|td|li|h[1-6]|pre|body)>|<(?:p|br ?/?)>", re.IGNORECASE)
_MARKDOWN = re.compile(
    r"^#{1,6} +\w|\*\*\w[^*\n]*\*\*|~~\w[^~\n]*~~|\w\]\((?:http|#|/)|^\|? ?:?-{3,}:? ?\|",
    re.MULTILINE,
)


def extract(
    data: bytes, suffix: str
) -> tuple[Literal["pdf", "docx", "html", "markdown", "text"], Extraction]:
    """Return the format and the content. `suffix` only decides between plain and marked-up text."""
    if data.startswith(b"PK\x03\x04"):
        from paraph.reviews.documents.docx.reader import read_docx

        return "docx", read_docx(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable(LOCKED)
        raise Unreadable(f"is an old Word .doc or another old Office file; {CONVERT}")
    # Mail gateways and servers put junk before the header, and PDF viewers allow it.
    if data.startswith(b"%PDF-") or (b"%PDF-" in data[:1024] and b"endobj" in data):
        from paraph.reviews.documents.pdf.reader import read_pdf

        return "pdf", read_pdf(data)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data[:16384], re.DOTALL):
            raise Unreadable(refusal)

    text, warnings = document_text(data)
    format_ = _text_format(text, suffix)
    # Refuse before parsing if the text would be too long even without its indents and markup.
    if format_ != "html" and len(text) > 2 * limits.CHARACTERS:
        raise Unreadable(limits.TOO_LONG)
    if format_ == "html":
        from paraph.reviews.documents.html import read_html as read
    elif format_ == "markdown":
        from paraph.reviews.documents.markdown import read_markdown as read
    else:
        from paraph.reviews.documents.text import read_text as read
    extraction = read(text)
    extraction.warnings += warnings
    return format_, extraction


def _text_format(text: str, suffix: str) -> Literal["html", "markdown", "text"]:
    head = visible(text[:100_000]).lstrip()
    if _HTML_START.match(head):
        return "html"
    if head.startswith("<?xml"):
        raise Unreadable(f"is an XML file; {CONVERT}")
    if suffix in (".md", ".markdown"):
        return "markdown"
    marks = len(_MARKDOWN.findall(head))
    if (
        not marks
        and (head.startswith("<") or suffix in (".htm", ".html"))
        and _HTML_BLOCK.search(head)
    ):
        return "html"
    if marks > 1 or (marks and (suffix != ".txt" or head.startswith("# "))):
        return "html" if head.startswith("<") and suffix in (".htm", ".html") else "markdown"
    return "text"
