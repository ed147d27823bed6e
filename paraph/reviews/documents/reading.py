"""Find and load files, and parse each into a Document in a process of its own."""

import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.documents import capped, limits
from paraph.reviews.documents.characters import safe_name
from paraph.reviews.documents.clauses import cite
from paraph.reviews.documents.launching import command
from paraph.reviews.documents.parcels.joining import joined
from paraph.reviews.documents.parcels.parcel import Parcel
from paraph.reviews.documents.parcels.parts import Part, read_entries
from paraph.reviews.documents.passages import split
from paraph.reviews.documents.types import Document, ParcelRef, Passage

_PARSER = command("paraph.reviews.documents.parser")

AnyPath = str | bytes | os.PathLike[str] | os.PathLike[bytes]

_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}


def read_file(path: AnyPath, *, progress: capped.Progress | None = None) -> Document:
    """Read a document from a file. Raises NotFound or InvalidInput."""
    path = Path(os.fsdecode(path))
    return read_bytes(load_file(path), path.name, progress=progress)


def read_bytes(data: bytes, name: str, *, progress: capped.Progress | None = None) -> Document:
    """Read a file's bytes, telling the format by content. Raises InvalidInput.

    `progress` is called with a place, such as 'page 3 of 40', when OCR starts on it. Without it,
    the place is logged.

    An e-mail or a zip file gives its only document, or else one text with each document under its
    name. The warnings account for its other parts, and `read_parts` gives them all separately.
    """
    contents = read_contents(data, name, progress)
    return contents if isinstance(contents, Document) else joined(contents)


def read_parts(
    file: str | os.PathLike[str] | bytes,
    name: str | None = None,
    *,
    progress: capped.Progress | None = None,
) -> list[Part]:
    """List every part of an e-mail or a zip file, given its path or its bytes.

    Any other file is its own only part. Raises NotFound or InvalidInput.
    """
    data = file if isinstance(file, bytes) else load_file(Path(file))
    name = name or ("document" if isinstance(file, bytes) else Path(file).name)
    contents = read_contents(data, name, progress)
    if isinstance(contents, Document):
        return [Part(contents.name, contents, data)]
    return list(contents.parts)


def read_contents(
    data: bytes, name: str, progress: capped.Progress | None = None
) -> Document | Parcel:
    name = safe_name(name)
    _check_size(len(data), name)
    parsed = capped.run([*_PARSER, Path(name).suffix.lower()[:16]], data, name, progress)
    sha256 = hashlib.sha256(data).hexdigest()
    if "entries" in parsed:
        parts = read_entries(parsed["entries"], ParcelRef(name=name, sha256=sha256), progress)
        return Parcel(name, data, tuple(parts))
    return Document(name=name, sha256=sha256, **parsed)


def from_text(text: str, name: str) -> Document:
    """Split text into passages without changing it, so that offsets into it hold."""
    spans = split(text)
    return Document(
        name=safe_name(name),
        sha256=hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest(),
        format="text",
        text=text,
        passages=tuple(
            Passage(start=start, end=end, clause=clause)
            for (start, end), clause in zip(spans, cite(text, spans), strict=True)
        ),
    )


def find_documents(paths: Iterable[AnyPath]) -> list[Path]:
    """Files as given and the files under each folder, in sorted order, each once.

    A path that cannot be read stays in the list, so that loading it reports the fault.
    """
    found: dict[str, Path] = {}
    walked: set[str] = set()
    for path in paths:
        for file in _walk(Path(os.fsdecode(path)), walked):
            found.setdefault(os.path.normpath(file), file)
    return list(found.values())


def _walk(path: Path, walked: set[str]) -> Iterator[Path]:
    try:
        entries = sorted(path.iterdir())
    except (OSError, ValueError):
        yield path
        return
    # Walk each folder once, or a link back to a parent folder would loop for ever.
    if (folder := os.path.realpath(path)) in walked:
        return
    walked.add(folder)
    for entry in entries:
        if not entry.name.startswith((".", "~$")) and entry.name.lower() not in _CLUTTER:
            yield from _walk(entry, walked)


def load_file(path: Path) -> bytes:
    """A file's bytes. Its kind and size are checked before any are read."""
    name = safe_name(str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            if not os.access(path, os.R_OK | os.X_OK):
                raise PermissionError
            raise InvalidInput(f"{name} is a folder; name a file in it.")
        if not stat.S_ISREG(status.st_mode):
            raise InvalidInput(f"{name} is a pipe or device; save the document to a file first.")
        _check_size(status.st_size, name)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise NotFound(f"{name} does not exist; check the path.") from None
    except PermissionError:
        raise InvalidInput(f"{name} may not be read by this user; check its permissions.") from None
    except OSError as error:
        raise InvalidInput(f"{name} cannot be read ({error.strerror}); check the path.") from None
    _check_size(len(data), name)
    return data


def _check_size(size: int, name: str) -> None:
    if size == 0:
        raise InvalidInput(f"{name} is empty; save or download it again.")
    if size > limits.FILE_BYTES:
        raise InvalidInput(
            f"{name} is too large, over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB; "
            "split it or save it with smaller pictures."
        )
