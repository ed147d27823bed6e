"""Read an old Word .doc by converting it to DOCX with LibreOffice, where that is installed."""

import io
import os
import shutil
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import olefile

from paraph.reviews.documents import limits
from paraph.reviews.documents.containers import OLE_ERRORS
from paraph.reviews.documents.doc import converter
from paraph.reviews.documents.docx.reader import read_docx
from paraph.reviews.documents.extraction import CONVERT, LOCKED, Extraction, Misgiving, Unreadable

_NOT_INSTALLED = (
    f"is an old Word .doc, which is read only where LibreOffice Writer is installed; "
    f"install it, or {CONVERT}"
)
_FAILED = (
    "is an old Word .doc that LibreOffice could not convert. It may be damaged, or LibreOffice may "
    f"lack its Writer part; open the file in Word and {CONVERT}"
)
_LOST_TABLE = (
    "The file's last table is damaged, so its cells may have run together. "
    "Check it in the original, or review a DOCX or PDF copy."
)
_HEADER = struct.Struct("<2xH6xH12xI48xI")
"""The version, the flags, where the text starts, and how many characters its body has."""
_FIRST_WORD_97_VERSION = 106
_ENCRYPTED = 0x0100
_SHARE_OF_TIME = 0.75
"""The rest of the parser's time is for reading the result."""


def read_doc(data: bytes) -> Extraction:
    stream = _main_stream(data)
    import_filter = _import_filter(stream)
    if (program := find_libreoffice()) is None:
        raise Unreadable(_NOT_INSTALLED)
    extraction = read_docx(_converted(data, program, import_filter))
    if _ends_in_table(stream):
        extraction.warnings.append(_LOST_TABLE)
        extraction.misgivings.append(Misgiving(_LOST_TABLE))
    return extraction


def find_libreoffice() -> str | None:
    """Look on the PATH, and then where the installers for macOS and Windows put it."""
    places = ["soffice", "libreoffice"]
    for home in ("/", os.environ.get("HOME", "/")):
        places.append(str(Path(home, "Applications/LibreOffice.app/Contents/MacOS/soffice")))
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)"):
        if programs := os.environ.get(variable):
            places.append(str(Path(programs, "LibreOffice", "program", "soffice.exe")))
    return next(filter(None, map(shutil.which, places)), None)


def _main_stream(data: bytes) -> bytes:
    with suppress(*OLE_ERRORS), olefile.OleFileIO(io.BytesIO(data)) as file:
        stream: bytes = file.openstream("WordDocument").read()
        if len(stream) >= _HEADER.size:
            return stream
    raise Unreadable(f"is a damaged old Word .doc; download it again, or {CONVERT}")


def _import_filter(stream: bytes) -> str:
    """Name the filter. Left to guess, LibreOffice reads a damaged file as plain text."""
    version, flags, _, _ = _HEADER.unpack_from(stream)
    if flags & _ENCRYPTED:
        raise Unreadable(LOCKED)
    return "MS Word 97" if version >= _FIRST_WORD_97_VERSION else "MS Word 95"


def _ends_in_table(stream: bytes) -> bool:
    """LibreOffice can save a last table with no paragraph after it, and then reads it as text."""
    _, _, start, characters = _HEADER.unpack_from(stream)
    return stream.endswith("\a\a".encode("utf-16-le"), 0, start + 2 * characters)


def _converted(data: bytes, program: str, import_filter: str) -> bytes:
    seconds = limits.SECONDS * _SHARE_OF_TIME
    arguments = [program, import_filter, str(len(data)), str(seconds)]
    # In a session of its own, the converter outlives a killed parser and clears up after it.
    with subprocess.Popen(
        [sys.executable, "-P", converter.__file__, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as child:
        assert child.stdin and child.stdout
        with suppress(BrokenPipeError):  # The exit status tells of the failure.
            child.stdin.write(data)
            child.stdin.flush()
        docx: bytes = child.stdout.read()
        status = child.wait()
    if status == converter.TIMED_OUT:
        raise Unreadable(f"was not converted by LibreOffice within {seconds:g} seconds; {CONVERT}")
    if status or not docx:
        raise Unreadable(_FAILED)
    return docx
