"""The files of a redline: their own DOCX with tracked changes, or else a list of the changes."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import PurePosixPath

from paraph.reviews.redlines.composing import ChoiceRefused, Edit
from paraph.reviews.redlines.types import RedlineFile
from paraph.reviews.redlines.writing import (
    CannotPlace,
    TextChange,
    list_of_changes,
    why_not_tracked,
    with_tracked_changes,
)
from paraph.state.codec import digest

_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|]')
_LONGEST_STEM = 150
"""In bytes, since file systems allow 255 and a draft's name is longer."""


def file_for(
    edits: Sequence[Edit],
    original: bytes,
    *,
    as_list: bool,
    author: str,
    at: datetime,
    taken: Collection[str],
) -> tuple[RedlineFile, bytes]:
    """Write one document's edits. The file gets a name that is not among `taken`."""
    document = edits[0].document
    changes = [TextChange(each.start, each.end, each.text, each.comment) for each in edits]
    wanted = document.format == "docx" and not as_list
    obstacle = why_not_tracked(original, document) if wanted else None
    tracked = wanted and not obstacle
    try:
        if tracked:
            content = with_tracked_changes(original, document, changes, author=author, at=at)
        else:
            content = list_of_changes(document, changes, author=author, at=at)
    except CannotPlace as error:
        fault = str(error)
        if tracked:
            fault += f" Or send the changes to {document.name} as a list."
        raise ChoiceRefused({edits[error.index].requirements[0]: fault}) from None
    file = RedlineFile(
        name=_name(document.name, tracked, taken),
        sha256=digest(content),
        size=len(content),
        document=document.name,
        kind="tracked" if tracked else "list",
        why_a_list=obstacle or "",
    )
    return file, content


def stem_of(name: str) -> str:
    """Return a document's name, without its ending or that of any e-mail that it came in."""
    stem = _UNFIT_FOR_A_NAME.sub("_", PurePosixPath(name).stem)
    return stem.encode()[:_LONGEST_STEM].decode(errors="ignore").strip(" .") or "document"


def _name(document: str, tracked: bool, taken: Collection[str]) -> str:
    # Word refuses to open a file with macros, or a template, under another ending.
    ending = PurePosixPath(document).suffix.lower()
    ending = ending if tracked and ending in (".docm", ".dotx", ".dotm") else ".docx"
    kind, used = "redline" if tracked else "list of changes", {each.casefold() for each in taken}
    numbers = ["", *(f" {number}" for number in range(2, len(used) + 2))]
    names = (f"{stem_of(document)} ({kind}{number}){ending}" for number in numbers)
    return next(name for name in names if name.casefold() not in used)
