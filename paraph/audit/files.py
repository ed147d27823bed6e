"""Files that appear whole or not at all, under names that are safe anywhere."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO


@contextmanager
def writing(path: Path, *, replace: bool, mode: int = 0o600) -> Iterator[BinaryIO]:
    """Without `replace`, a file that is already there stays, however many processes race."""
    unfinished = path.parent / f".{secrets.token_hex(8)}.partial"
    try:
        with open(unfinished, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if replace:
            unfinished.replace(path)
        else:
            with suppress(FileExistsError):
                path.hardlink_to(unfinished)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def safe_name(text: str) -> str:
    """Return a file name from the end of the text, with its suffix. Two texts can give the same."""
    return re.sub(r"[^\w.-]+", "_", text)[-50:].strip("._-") or "unnamed"
