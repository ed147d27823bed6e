"""Web archives: MHTML from browsers, Word and Confluence, and Safari's .webarchive."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from paraph.reviews.documents import limits
from paraph.reviews.documents.charsets import decoded
from paraph.reviews.documents.extraction import Extraction, Unreadable
from paraph.reviews.documents.parcels.detection import tidied

if TYPE_CHECKING:
    from email.message import Message

# Every text file is tested for being an archive, so libraries are imported where they are used.
_HEAD = 65536
_PLIST = re.compile(rb"bplist00|<\?xml[^>]{0,100}>\s*<!DOCTYPE plist")
_HEADER = re.compile(rb"[\w-]{1,60}:")
_PAGES = ("text/html", "application/xhtml+xml")
_AGAIN = "open it in a browser and print it to PDF, or save it again."
_DAMAGED = f"is a damaged web archive; {_AGAIN}"
_NO_PAGE = f"is a web archive with no web page in it; {_AGAIN}"
_CUT_SHORT = "The web archive is cut short, so nothing counts as absent. Save it again."


def is_web_archive(data: bytes, suffix: str = "") -> bool:
    """Whether a file is a saved page. Unlike an e-mail, it is from nobody and to nobody."""
    if _PLIST.match(data):
        return b"WebMainResource" in data
    head = tidied(data[:_HEAD])
    if not _HEADER.match(head):
        return False
    from email.parser import BytesHeaderParser

    headers = BytesHeaderParser().parsebytes(head)
    if "Snapshot-Content-Location" in headers:
        return True
    # Browsers write "From: <Saved by Blink>", in the user's language.
    is_sent = "@" in str(headers["From"]) or any(n in headers for n in ("To", "Cc", "Received"))
    if is_sent and suffix != ".mht":
        return False
    return headers.get_content_type() in ("multipart/related", *_PAGES)


def read_web_archive(data: bytes) -> Extraction:
    """Read the page with the style sheets, frames and pictures that were saved with it."""
    return _read_safari(data) if _PLIST.match(data) else _read_mime(tidied(data))


def _read_mime(data: bytes) -> Extraction:
    from email import message_from_bytes
    from email.errors import CloseBoundaryNotFoundDefect

    from paraph.reviews.documents.mime_parts import content_of

    try:
        archive = message_from_bytes(data)
        parts = [part for part in archive.walk() if not part.is_multipart()]
    except RecursionError:
        raise Unreadable(_DAMAGED) from None
    if archive.get_content_maintype() == "multipart" and not archive.is_multipart():
        raise Unreadable(_DAMAGED)
    pages = [part for part in parts if part.get_content_type() in _PAGES]
    if not pages:
        raise Unreadable(_NO_PAGE)
    start = f"cid:{str(archive.get_param('start')).strip('<>')}"
    root = next((page for page in pages if start in _names(page)), pages[0])
    files = [(_names(part), content_of(part), part.get_content_charset()) for part in parts]
    extraction = _read(files, parts.index(root))
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in archive.defects):
        extraction.warnings.append(_CUT_SHORT)
        extraction.unread_objects += 1
    return extraction


def _names(part: "Message") -> list[str]:
    location = re.sub(r"[\r\n]\s*", "", str(part.get("Content-Location", "")))
    return [location, f"cid:{str(part.get('Content-ID', '')).strip().strip('<>')}"]


_File = tuple[list[str], bytes, str | None]
"""A part's names, of which the first is its URL, its content and its declared charset."""


def _read_safari(data: bytes) -> Extraction:
    import plistlib

    try:
        archive = plistlib.loads(data)
        if archive["WebMainResource"].get("WebResourceMIMEType", _PAGES[0]) not in _PAGES:
            raise Unreadable(_NO_PAGE)
        files = list(_resources(archive, set()))
    except (Unreadable, MemoryError):
        raise
    except Exception:  # plistlib lets its XML parser's errors through, and any value may be amiss.
        raise Unreadable(_DAMAGED) from None
    return _read(files, 0)


def _resources(archive: dict[str, Any], seen: set[int]) -> Iterator[_File]:
    seen.add(id(archive))  # A binary property list can refer to one frame any number of times.
    for each in (archive["WebMainResource"], *archive.get("WebSubresources", ())):
        url, charset = each.get("WebResourceURL", ""), each.get("WebResourceTextEncodingName", "")
        yield [str(url)], b"" + each["WebResourceData"], str(charset)
    for frame in archive.get("WebSubframeArchives", ()):
        if id(frame) not in seen:
            yield from _resources(frame, seen)


def _read(files: list[_File], root: int) -> Extraction:
    from paraph.reviews.documents.html.parts import Parts, address
    from paraph.reviews.documents.html.reader import read_page

    if len(files) > limits.WEB_PARTS:
        raise Unreadable(
            f"is a web archive of more than {limits.WEB_PARTS:,} parts; print the page to PDF."
        )
    (base, *_), page, charset = files[root]
    contents, charsets = {}, {}
    for names, content, label in reversed(files):
        for name in filter(None, names):
            contents[address(name, base)] = content
            charsets[address(name, base)] = label or ""
    text, warnings = decoded(page, charset)
    extraction = read_page(text, Parts(contents, charsets, base))
    extraction.warnings += warnings
    return extraction
