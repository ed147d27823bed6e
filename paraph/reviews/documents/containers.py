"""Tell a picture by its start, and what a zip or an OLE file holds, as many formats use those."""

import io
import re
import struct
import zipfile
import zlib
from typing import Literal

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import LOCKED, OverLimit, Unreadable

ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
OLE_START = b"\xd0\xcf\x11\xe0"
PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP|BM.{12}[\x0c(48@l|]\0\0\0",
    re.DOTALL,
)

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError)
OLE_ERRORS = (OSError, ValueError, IndexError, OverflowError, RecursionError, struct.error)

ZipKind = Literal[
    "docx",
    "xlsx",
    "xlsb",
    "odt",
    "ods",
    "slides",
    "apple",
    "ebook",
    "xps",
    "encrypted",
    "archive",
    "damaged",
]
OleKind = Literal["doc", "xls", "slides", "msg", "encrypted", "other", "damaged"]

# The first entry that a zip has settles its kind.
_ZIP_ENTRIES: dict[str, ZipKind] = {
    "word/document.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "xl/workbook.bin": "xlsb",
    "ppt/presentation.xml": "slides",
    "index/document.iwa": "apple",
    "meta-inf/container.xml": "ebook",
    "fixeddocumentsequence.fdseq": "xps",
    "fixeddocseq.fdseq": "xps",
    # Word may give its main part another name, which the package's relationships then hold.
    "_rels/.rels": "docx",
}
_OPEN_DOCUMENTS: dict[bytes, ZipKind] = {
    b"spreadsheet": "ods",
    b"presentation": "slides",
    b"graphics": "slides",
}
_OLE_STREAMS: dict[str, OleKind] = {
    "EncryptedPackage": "encrypted",
    "\tDRMContent": "encrypted",
    "__properties_version1.0": "msg",
    "WordDocument": "doc",
    "Workbook": "xls",
    "Book": "xls",
    "PowerPoint Document": "slides",
}


def zip_kind(data: bytes) -> ZipKind:
    """Tell a document that is stored as a zip from a plain archive, by its entries' names."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = {each.filename.replace("\\", "/").lower(): each for each in archive.filelist}
            if "content.xml" in entries and "mimetype" in entries:
                return _open_document_kind(archive, entries["mimetype"])
    except ZIP_ERRORS:
        return "damaged"
    if "encrypted-package" in entries and "mimetype" in entries:
        return "encrypted"
    if "content.xml" in entries and "meta-inf/manifest.xml" in entries:
        return "odt"
    return next((kind for name, kind in _ZIP_ENTRIES.items() if name in entries), "archive")


def _open_document_kind(archive: zipfile.ZipFile, mimetype: zipfile.ZipInfo) -> ZipKind:
    if mimetype.flag_bits & 1:
        return "archive"  # OpenDocument never uses the zip format's own passwords.
    with archive.open(mimetype) as entry:
        declared = entry.read(100)
    return next((kind for word, kind in _OPEN_DOCUMENTS.items() if word in declared), "odt")


def open_package(data: bytes) -> zipfile.ZipFile:
    """Open a zipped document, after checking that a library may unpack all of it."""
    package = zipfile.ZipFile(io.BytesIO(data))
    if any(entry.flag_bits & 1 for entry in package.filelist):
        raise Unreadable(LOCKED)
    if sum(entry.file_size for entry in package.filelist) > limits.UNPACKED_BYTES:
        raise OverLimit(limits.too_large(limits.UNPACKED_BYTES))
    return package


def ole_kind(data: bytes) -> OleKind:
    """Tell an old Office file by its top streams. Those of an attachment in it do not count."""
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            return next((kind for name, kind in _OLE_STREAMS.items() if file.exists(name)), "other")
    except OLE_ERRORS:
        return "encrypted" if "EncryptedPackage".encode("utf-16-le") in data else "damaged"
