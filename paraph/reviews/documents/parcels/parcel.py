"""A parcel that has been read: its documents together or one by one, each time with its account."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from paraph.errors import InvalidInput
from paraph.reviews.documents.parcels.notes import COVER_NOTE, cover_note_in
from paraph.reviews.documents.parcels.parts import Part
from paraph.reviews.documents.types import Document

File = tuple[bytes, Document]
"""A file's bytes, and the document that was read from them."""

UNREAD = "Not read, and it may hold terms"
"""Opens the warning about such a part, which is on the parcel's first document."""
_MOST_NAMED = 20


@dataclass(frozen=True)
class Parcel:
    name: str
    original: bytes = field(repr=False)
    parts: tuple[Part, ...]

    @property
    def files(self) -> list[File]:
        """Its documents, without the account."""
        return [(each.original, each.document) for each in self.parts if each.document]

    @property
    def unread(self) -> list[Part]:
        return [each for each in self.parts if each.may_hold_terms]

    def together(self) -> list[File]:
        """Return all its documents. While a part that may hold terms is unread, none is absent."""
        if not (files := self.files):
            reasons = " ".join(f"{e.name} {e.reason}" for e in (self.unread or self.parts)[:3])
            more = f" {len(self.unread) - 3} more cannot be read." if len(self.unread) > 3 else ""
            raise InvalidInput(f"{self.name} holds no document that can be read. {reasons}{more}")
        count = f", which holds {len(files)} documents" if len(files) > 1 else ""
        return _accounted(files, self._origin(count), self.account(), len(self.unread))

    def together_under_its_name(self) -> list[File]:
        """The same, for a dossier of several files, where two parcels may use one name."""
        return [
            (original, document.model_copy(update={"name": self.path_of(document.name)}))
            for original, document in self.together()
        ]

    def path_of(self, name: str) -> str:
        return self.name if self._is_only(name) else f"{self.name}/{name}"

    def one_by_one(self) -> list[list[File]]:
        """Return the files of each review. An e-mail's own terms go with each attachment."""
        heads = [each for each in self.parts if each.document and not each.goes_with]
        if len(heads) < 2:
            return [self.together()]
        reviews, account = [], self.account()
        for head in heads:
            parts = [head, *(each for each in self.parts if head.name in each.goes_with)]
            files = [(each.original, each.document) for each in parts if each.document]
            others = _listed([each.name for each in heads if each is not head])
            origin = self._origin(f", and is reviewed apart from {others}")
            reviews.append(_accounted(files, origin, account, 0))
        return reviews

    def account(self) -> list[str]:
        """Name every part that is no document, with the reason."""
        by_reason: dict[tuple[bool, str], list[str]] = {}
        for part in sorted(self.parts, key=lambda each: not each.may_hold_terms):
            if not part.document:
                by_reason.setdefault((part.may_hold_terms, part.reason), []).append(part.name)
        lines = []
        for (unread, reason), (first, *rest) in by_reason.items():
            verdict = UNREAD if unread else "Left out"
            # Only what is harmless is cut short.
            others = ", ".join(rest) if unread else _listed(rest)
            same = f" The same goes for {others}." if rest else ""
            lines.append(f"{verdict}: {first} {reason}{same}")
        return lines

    def parts_json(self) -> list[dict[str, Any]]:
        return [
            {
                "name": each.name,
                "format": each.document and each.document.format,
                "reason": each.reason or None,
                "may_hold_terms": each.may_hold_terms,
            }
            for each in self.parts
        ]

    def _origin(self, more: str) -> list[str]:
        return [] if self._is_only(self.files[0][1].name) else [f"It came in {self.name}{more}."]

    def _is_only(self, name: str) -> bool:
        """Whether a part is the parcel itself, as an e-mail with no attachments is."""
        return name == self.name and any(each.original == self.original for each in self.parts)


def without_cover_notes(files: Sequence[File]) -> list[File]:
    """Leave out of a dossier each e-mail that has no attachments and holds no terms."""
    notes = {
        document.name: note
        for _, document in files
        if document.format == "email" and (note := cover_note_in(document)) is not None
    }
    kept = [file for file in files if file[1].name not in notes]
    if not (notes and kept):
        return list(files)
    account = [f"Left out: {name} {COVER_NOTE.format(note)}" for name, note in notes.items()]
    account += [f"{d.name}: {each}" for _, d in files if d.name in notes for each in d.warnings]
    return _accounted(kept, [], account, 0)


def _accounted(
    files: Sequence[File], origin: list[str], account: list[str], unread: int
) -> list[File]:
    """Put the account on the first document, which is enough to block `absent` in a dossier."""
    (original, first), *rest = files
    update = {
        "warnings": (*first.warnings, *origin, *account),
        "unread_objects": first.unread_objects + unread,
    }
    return [(original, first.model_copy(update=update)), *rest]


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
