"""Read the files inside a Word document: imported sections and embedded objects."""

import io
import posixpath
import struct

from paraph.reviews.documents import limits
from paraph.reviews.documents.containers import OLE_ERRORS, OLE_START
from paraph.reviews.documents.docx.package import Package
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import Extraction, Misgiving, OverLimit, Unreadable

_EMBEDDED = (
    "These words come from a file that is embedded in the document. The page may show only its "
    "icon or a part of it, so check that they are among the terms."
)
_NEXT_STEP = "open it in Word, move their text into the document itself, and save a copy."
_SUFFIXES = {".txt": ".txt", ".mht": ".mht", ".mhtml": ".mht"}


def imported_section(chunk: Element, package: Package) -> Extraction:
    """Read a w:altChunk, which Word merges into the text when it opens the document."""
    if (name := package.target(chunk)) is None:
        return unread("An imported section", "is missing from the file.")
    suffix = _SUFFIXES.get(posixpath.splitext(name)[1], ".html")
    return _read(package.data(name), suffix, package, "An imported section")


def embedded_file(holder: Element, package: Package) -> Extraction:
    if (name := package.target(holder)) is None:
        return unread("An embedded or linked file", "is not stored where it can be read.")
    data = package.data(name)
    if data.startswith(OLE_START):
        data = _unwrapped(data)
    part = _read(data, ".txt", package, "An embedded file")
    if text := " ".join(part.paragraphs):
        part.misgivings.append(Misgiving(_EMBEDDED, text))
        part.warnings.append("An embedded file was read where it stands; the page may show less.")
    return part


def unread(what: str, cause: str) -> Extraction:
    return Extraction(
        [], [f"{what} was not read, so nothing counts as absent. It {cause}"], unread_objects=1
    )


def _ole_stream(data: bytes, *names: str) -> bytes | None:
    """The first of these streams that an OLE file has."""
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            return next((file.openstream(name).read() for name in names if file.exists(name)), None)
    except OLE_ERRORS:
        return None


def _unwrapped(data: bytes) -> bytes:
    """Take a file out of the OLE wrapper that Word puts around it."""
    if inner := _ole_stream(data, "Package", "package_stream"):
        return inner
    if (inner := _ole_stream(data, "CONTENTS")) and inner.startswith(b"%PDF-"):
        return inner
    if native := _ole_stream(data, "\x01Ole10Native"):
        try:
            # A label and a path come first, then a temporary path and the file, each with a size.
            at = native.index(0, native.index(0, 6) + 1) + 5
            at += 4 + struct.unpack_from("<I", native, at)[0]
            [size] = struct.unpack_from("<I", native, at)
        except (ValueError, struct.error):
            return data
        if 0 < size <= len(native) - at - 4:
            return native[at + 4 : at + 4 + size]
    return data


def _read(data: bytes, suffix: str, package: Package, what: str) -> Extraction:
    from paraph.reviews.documents.formats import extract  # It is what chose this reader.

    spending = package.spending
    if spending.depth >= limits.IMPORT_DEPTH:
        raise OverLimit(
            f"has files inside files more than {limits.IMPORT_DEPTH} deep; {_NEXT_STEP}"
        )
    if spending.files >= limits.IMPORTED_FILES:
        raise OverLimit(f"has more than {limits.IMPORTED_FILES:,} files inside it; {_NEXT_STEP}")
    spending.files += 1
    spending.depth += 1
    try:
        return extract(data, suffix)[1]
    except OverLimit:
        raise
    except Unreadable as refusal:
        return unread(what, str(refusal))
    finally:
        spending.depth -= 1
