"""The files in a zip. Nothing is written to disk, so a name is only ever a label."""

import io
import lzma
import stat
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from paraph.reviews.documents import limits
from paraph.reviews.documents.containers import ZIP_ERRORS
from paraph.reviews.documents.extraction import Unreadable
from paraph.reviews.documents.parcels.entries import LINK, Budget, Entry, unread

_CLUTTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def files_in_zip(data: bytes, budget: Budget) -> Iterator[Entry]:
    """Yield the files in the order of their names, as a folder's are read."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS:
        raise Unreadable("is a damaged zip file; download it again.") from None
    named = [(_name_of(each), each) for each in archive.filelist]
    files = [(name, each) for name, each in named if each.file_size or not name.endswith("/")]
    wanted = [each for name, each in files if not _is_clutter(name)]
    # No more is unpacked than a file claims to hold, so the claims bound the real size.
    budget.spend(size=sum(each.file_size for each in wanted), parts=len(files), files=len(wanted))
    for name, each in sorted(files, key=lambda pair: pair[0].split("/")):
        if _is_clutter(name):
            yield Entry(name, reason="is clutter that an operating system or an editor left.")
        else:
            yield _unpacked(archive, each, name)


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> Entry:
    if info.flag_bits & _ENCRYPTED:
        return unread(name, "is locked with the zip's password; unpack it and review the files.")
    if stat.S_ISLNK(info.external_attr >> 16):
        return unread(name, LINK)
    if info.file_size > limits.FILE_BYTES:
        megabytes = limits.FILE_BYTES // limits.MEGABYTE
        return unread(name, f"is too large, over the limit of {megabytes} MB; split it.")
    try:
        with archive.open(info) as file:
            # Reading to the end checks the checksum, which a false size then fails.
            return Entry(name, file.read(info.file_size + 1))
    except NotImplementedError:
        return unread(name, "is compressed by a rare method; unpack the zip and review the files.")
    except (*ZIP_ERRORS, lzma.LZMAError):
        return unread(name, "is damaged in the zip; download the zip again.")


def _name_of(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _is_clutter(name: str) -> bool:
    steps = name.lower().split("/")
    return steps[-1].startswith(("._", "~$", ".~lock.")) or not _CLUTTER.isdisjoint(steps)
