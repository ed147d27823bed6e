"""Find documents on disk and load their bytes."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.documents import limits
from paraph.reviews.documents.characters import safe_name

_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}


def find_documents(paths: Iterable[Path]) -> list[Path]:
    """Files as given and the files under each folder, in sorted order, each once.

    A path that cannot be read stays in the list, so that loading it reports the fault.
    """
    found: dict[str, Path] = {}
    walked: set[str] = set()
    for path in paths:
        for file in _walk(path, walked):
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
        check_size(status.st_size, name)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise NotFound(f"{name} does not exist; check the path.") from None
    except PermissionError:
        raise InvalidInput(f"{name} may not be read by this user; check its permissions.") from None
    except OSError as error:
        raise InvalidInput(f"{name} cannot be read ({error.strerror}); check the path.") from None
    check_size(len(data), name)
    return data


def check_size(size: int, name: str) -> None:
    if size == 0:
        raise InvalidInput(f"{name} is empty; save or download it again.")
    if size > limits.FILE_BYTES:
        raise InvalidInput(
            f"{name} is too large, over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB; "
            "split it or save it with smaller pictures."
        )
