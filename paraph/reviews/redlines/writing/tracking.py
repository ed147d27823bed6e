"""Have a capped child process write tracked changes, because the file is not to be trusted."""

import base64
import json
from collections.abc import Sequence
from dataclasses import astuple
from datetime import datetime
from typing import Any

from paraph.reviews.documents import capped
from paraph.reviews.documents.containers import ZIP_STARTS
from paraph.reviews.documents.launching import command
from paraph.reviews.documents.reasons import tracked_changes_warning
from paraph.reviews.documents.types import Document
from paraph.reviews.redlines.writing.types import (
    CannotPlace,
    CannotTrack,
    TextChange,
    checked_author,
    checked_changes,
    in_utc,
)

_WRITER = command("paraph.reviews.redlines.writing.writer")
_TRACKED = tracked_changes_warning().partition(";")[0]


def with_tracked_changes(
    original: bytes,
    document: Document,
    changes: Sequence[TextChange],
    *,
    author: str,
    at: datetime,
) -> bytes:
    """Return the DOCX `original`, which was read as `document`, with the changes tracked in it.

    Raises CannotPlace for a change that cannot be written safely, and CannotTrack for a file that
    takes none. The same arguments give the same bytes. A template or a file with macros stays
    one, so its name must keep its ending.
    """
    request = {
        "changes": [astuple(change) for change in checked_changes(document.text, changes)],
        "author": checked_author(author),
        "at": in_utc(at).isoformat(),
    }
    result = _run(original, document, request)
    if "index" in result:
        raise CannotPlace(result["reason"], result["index"])
    return base64.b64decode(result["file"])


def why_not_tracked(original: bytes, document: Document) -> str | None:
    """Say why a file needs a list of changes, or return None if it takes tracked changes."""
    try:
        _run(original, document, {})
    except CannotTrack as refusal:
        return str(refusal)
    return None


def earlier_authors(original: bytes, document: Document) -> list[str]:
    """Return the names on the tracked changes that a file has, if it can take more."""
    if not any(each.startswith(_TRACKED) for each in document.warnings):
        return []
    try:
        return list(_run(original, document, {})["authors"])
    except CannotTrack:
        return []


def _run(original: bytes, document: Document, request: dict[str, Any]) -> dict[str, Any]:
    if document.format != "docx" or not original.startswith(ZIP_STARTS):
        raise CannotTrack(
            f"{document.name} is not a DOCX file, so it cannot take tracked changes. "
            "Send a list of changes, or ask for it as DOCX."
        )
    line = json.dumps({"text": document.text, **request}).encode()
    result = capped.run(_WRITER, line + b"\n" + original, document.name)
    if "untrackable" in result:
        raise CannotTrack(f"{document.name} {result['untrackable']}")
    return result
