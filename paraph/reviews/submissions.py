"""Read what is submitted into the documents of one review, or of several."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.documents.characters import safe_name
from paraph.reviews.documents.parcels.parcel import File, Parcel, without_cover_notes
from paraph.reviews.documents.reading import find_documents, load_file, read_contents
from paraph.reviews.documents.types import Document

Upload = tuple[str, bytes]
"""A file's name and content."""


class DocumentRefused(InvalidInput):
    """One document cannot be reviewed. The rest of a batch can go on."""


@dataclass(frozen=True)
class Submission:
    """What one review reads."""

    files: Sequence[File]
    dossier: str | None = None
    parcels: Sequence[bytes] = ()
    """The e-mails and zip files that the files came in. They are kept with the review."""

    @property
    def documents(self) -> list[Document]:
        return [document for _, document in self.files]


def read_one(file: Path | str | bytes, name: str | None) -> Submission:
    """Read a file for one review. A parcel of several documents is a dossier."""
    with _refusing():
        contents = _contents(file, name)
        if not isinstance(contents, Parcel):
            return Submission([contents])
        files = contents.together()
    return Submission(files, contents.name if len(files) > 1 else None, [contents.original])


def read_each(file: Path | str | bytes, name: str | None) -> list[tuple[str, Submission | str]]:
    """Return each review that a file makes, by name. A part that was not read gives the reason."""
    with _refusing():
        parcel = _contents(file, name)
        if not isinstance(parcel, Parcel):
            return [(name_of(file, name), Submission([parcel]))]
        reviews = parcel.one_by_one()
    found: list[tuple[str, Submission | str]] = []
    for files in reviews:
        label = parcel.path_of(files[0][1].name)
        dossier = None
        if len(files) > 1:
            dossier = label if len(reviews) > 1 else parcel.name
        found.append((label, Submission(files, dossier, [parcel.original])))
    paths = ((parcel.path_of(each.name), each.reason) for each in parcel.unread)
    return found + [(path, f"{path} {reason}") for path, reason in paths]


def read_dossier(
    given: Path | str | Iterable[Path | str | Upload], name: str | None, *, noun: str = "dossier"
) -> Submission:
    """Read a dossier's files. All must be read, as any could undo a finding.

    A part of a parcel cannot be taken out and mended, so one that is unread only blocks `absent`.
    """
    folder, sources = _sources([given] if isinstance(given, Path | str) else given)
    if not sources:
        raise NotFound(f"The {noun} has no documents. Name its files, or another folder.")
    files: dict[str, File] = {}
    parcels, faults = [], []
    for label, source in sources:
        try:
            contents = _contents(source, label)
            if not isinstance(contents, Parcel):
                found = [contents]
            elif len(sources) == 1:
                found, folder = contents.together(), contents.name
            else:
                found = contents.together_under_its_name()
        except (InvalidInput, NotFound) as error:
            faults.append(str(error))
            continue
        parcels += [contents.original] if isinstance(contents, Parcel) else []
        for original, document in found:
            if document.name in files:
                faults.append(f"Two documents are named {document.name}; rename one.")
            files[document.name] = original, document
    if faults:
        more = f" {len(faults) - 3} more cannot be read." if len(faults) > 3 else ""
        raise InvalidInput(f"The {noun} was not reviewed. {' '.join(faults[:3])}{more}")
    title = safe_name((name or "").strip() or folder or noun)
    return Submission(without_cover_notes(list(files.values())), title, parcels)


def name_of(file: Path | str | bytes, name: str | None) -> str:
    return name or ("document" if isinstance(file, bytes) else Path(file).name)


def _contents(file: Path | str | bytes, name: str | None) -> File | Parcel:
    original = file if isinstance(file, bytes) else load_file(Path(file))
    contents = read_contents(original, name_of(file, name))
    return contents if isinstance(contents, Parcel) else (original, contents)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        raise DocumentRefused(str(error)) from None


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
