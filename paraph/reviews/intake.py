"""Reads what is submitted, and gives each document of a dossier a name of its own."""

import os
from collections.abc import Iterable
from pathlib import Path

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.documents import find_documents, read_bytes
from paraph.reviews.documents.characters import safe_name
from paraph.reviews.documents.files import load_file
from paraph.reviews.documents.types import Document
from paraph.reviews.state import DocumentRef, Review

Upload = tuple[str, bytes]
"""A file's name and content."""
File = tuple[bytes, Document]


class DocumentRefused(InvalidInput):
    """One document cannot be reviewed. The rest of a batch can go on."""


def read_one(file: Path | str | bytes, name: str | None) -> File:
    name = name or ("document" if isinstance(file, bytes) else Path(file).name)
    try:
        original = file if isinstance(file, bytes) else load_file(Path(file))
        return original, read_bytes(original, name)
    except InvalidInput as error:
        raise DocumentRefused(str(error)) from None


def read_dossier(
    given: Path | str | Iterable[Path | str | Upload], name: str | None
) -> tuple[str, list[File]]:
    """Return the dossier's name and files. All must be read, as any could undo a finding."""
    folder, sources = _sources([given] if isinstance(given, Path | str) else given)
    if not sources:
        raise NotFound("The dossier has no documents. Name its files, or another folder.")
    files: dict[str, File] = {}
    faults = []
    for label, source in sources:
        try:
            original, document = read_one(source, label)
        except (InvalidInput, NotFound) as error:
            faults.append(str(error))
            continue
        if document.name in files:
            faults.append(f"Two documents are named {document.name}; rename one.")
        files[document.name] = original, document
    if faults:
        more = f" {len(faults) - 3} more cannot be read." if len(faults) > 3 else ""
        raise InvalidInput(f"The dossier was not reviewed. {' '.join(faults[:3])}{more}")
    return safe_name((name or "").strip() or folder or "dossier"), list(files.values())


def _sources(given: Iterable[Path | str | Upload]) -> tuple[str, list[tuple[str, Path | bytes]]]:
    """Return the name of the folder that holds all the files, and each one's path from there."""
    found: list[Path | Upload] = []
    for each in given:
        if isinstance(each, tuple):
            found.append(each)
        else:
            paths = find_documents([Path(each)])  # a link keeps its own name
            found += (Path(os.path.normpath(path.absolute())) for path in paths)
    folders = [each.parent for each in found if isinstance(each, Path)]
    root = Path(os.path.commonpath(folders) if folders else "")
    return root.name, [
        (each.relative_to(root).as_posix(), each) if isinstance(each, Path) else each
        for each in dict.fromkeys(found)
    ]


def pointer_to(review: Review, name: str | None) -> DocumentRef:
    if name is None and len(review.documents) == 1:
        return review.documents[0]
    for pointer in review.documents:
        if pointer.name == name:
            return pointer
    names = ", ".join(pointer.name for pointer in review.documents)
    if name is None:
        raise InvalidInput(f"{review.name} has several documents. Name one of {names}.")
    raise NotFound(f"The review has no document {name!r}. Name one of {names}.")
