"""From a file to a Document, with the parsing done in a process of its own."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from paraph.errors import InvalidInput
from paraph.reviews.documents import limits
from paraph.reviews.documents.characters import safe_name
from paraph.reviews.documents.files import check_size, load_file

# The child imports this package too, and pydantic would double the time that it takes to start.
if TYPE_CHECKING:
    from paraph.reviews.documents.types import Document

_log = logging.getLogger(__name__)

# -P: a file in the current folder must not stand in for a library.
_PARSER = (sys.executable, "-P", "-m", "paraph.reviews.documents.parser")


def read_file(path: Path) -> Document:
    """Read a PDF, DOCX, HTML, Markdown or text file. Raises NotFound or InvalidInput."""
    return read_bytes(load_file(path), path.name)


def read_bytes(data: bytes, name: str) -> Document:
    """Read a file's bytes, telling the format by content. Raises InvalidInput."""
    from paraph.reviews.documents.types import Document

    name = safe_name(name)
    check_size(len(data), name)
    try:
        child = subprocess.run(
            [*_PARSER, Path(name).suffix.lower()[:16]],
            input=data,
            capture_output=True,
            timeout=limits.SECONDS,
            env={**os.environ, "PYTHONPATH": _import_path()},
            check=True,
        )
        parsed = json.loads(child.stdout)
    except subprocess.TimeoutExpired:
        raise InvalidInput(
            f"{name} was not read within {limits.SECONDS} seconds; split it or save a fresh copy."
        ) from None
    except (subprocess.CalledProcessError, ValueError) as error:
        _log.debug("The reader failed on %s: %s", name, getattr(error, "stderr", error))
        raise InvalidInput(
            f"{name} crashed its reader and may be damaged; open it and save a fresh copy."
        ) from None
    if "refusal" in parsed:
        raise InvalidInput(f"{name} {parsed['refusal']}")
    return Document(name=name, sha256=hashlib.sha256(data).hexdigest(), **parsed)


def _import_path() -> str:
    """A PYTHONPATH on which the child finds Paraph and its libraries where this process did."""
    return os.pathsep.join([*filter(None, map(str, sys.path)), str(Path(__file__).parents[2])])


def from_text(text: str, name: str) -> Document:
    """Split text into passages without changing it, so that offsets into it hold."""
    from paraph.reviews.documents.clauses import cite
    from paraph.reviews.documents.passages import split
    from paraph.reviews.documents.types import Document, Passage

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
