"""Read each part of an unpacked parcel in a process of its own, so that a crash costs one part."""

import hashlib
import time
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from paraph.errors import InvalidInput
from paraph.reviews.documents import capped, limits
from paraph.reviews.documents.launching import command
from paraph.reviews.documents.parcels.detection import INLINE_PICTURE
from paraph.reviews.documents.parcels.entries import Entry
from paraph.reviews.documents.parcels.notes import (
    COVER_NOTE,
    cover_note_in,
    overruling_in,
    speaks_of_terms,
)
from paraph.reviews.documents.types import Document, ParcelRef, Unsure

_JOBS = command("paraph.reviews.documents.parcels.jobs")
_FEW_WORDS = 30
"""A picture with fewer may be a logo."""
_CUT_OFF = "It may be incomplete, as the e-mail is cut off. Nothing counts as absent."


@dataclass(frozen=True)
class Part:
    """One part of an e-mail or a zip file: a document, or else the reason why it is none."""

    name: str
    """Its path inside the parcel. No two parts share one."""
    document: Document | None = None
    original: bytes = field(default=b"", repr=False)
    """The document's file."""
    reason: str = ""
    """Why it is no document, in words that follow its name."""
    may_hold_terms: bool = False
    """It could not be read, and a person has to look at it."""
    goes_with: tuple[str, ...] = ()
    """For an e-mail's own text, the documents that were attached to it."""


def read_entries(
    found: Sequence[dict[str, Any]], parcel: ParcelRef, progress: capped.Progress | None
) -> list[Part]:
    """Read what `unpacking.listing` found. Raises InvalidInput if that passes a limit."""
    entries = [
        replace(Entry(**each), name=each["name"] or parcel.name, data=b64decode(each["data"]))
        for each in found
    ]
    parts, wasted, characters = [], 0.0, 0
    for entry in entries:
        began = time.monotonic()
        parts.append(part := _read(entry, parcel, progress))
        # Each part has the whole time limit, so many that hang would add up to hours.
        wasted += 0 if part.document else time.monotonic() - began
        characters += len(part.document.text) if part.document else 0
        if wasted > 3 * limits.SECONDS:
            raise InvalidInput(
                f"{parcel.name} has too many parts that cannot be read in time, such as "
                f"{part.name}; save the documents from it and review those."
            )
        if characters > limits.PARCEL_CHARACTERS:
            raise InvalidInput(
                f"{parcel.name} holds too much text, over the limit of "
                f"{limits.PARCEL_CHARACTERS:,} characters; split it."
            )
    return _with_doubts(_with_messages_placed(entries, parts))


def _read(entry: Entry, parcel: ParcelRef, progress: capped.Progress | None) -> Part:
    if entry.reason:
        return Part(entry.name, reason=entry.reason, may_hold_terms=entry.may_hold_terms)

    def run(job: str) -> dict[str, Any]:
        suffix = PurePosixPath(entry.name).suffix.lower()[:16]
        within = progress and (lambda place: progress(f"{place} in {entry.name}"))
        return capped.run([*_JOBS, job, suffix], entry.data, entry.name, within)

    try:
        fields = run("message" if entry.is_message else "file")
    except InvalidInput as refusal:
        reason = str(refusal).removeprefix(f"{entry.name} ")
        part, words = Part(entry.name, reason=reason, may_hold_terms=True), []
    else:
        if entry.cut_off:
            fields["warnings"].append(_CUT_OFF)
            fields["unread_objects"] += 1
        sha256 = hashlib.sha256(entry.data).hexdigest()
        document = Document(name=entry.name, sha256=sha256, parcel=parcel, **fields)
        part, words = Part(entry.name, document, entry.data), document.text.split(None, _FEW_WORDS)
    text = " ".join(words)
    if INLINE_PICTURE.match(entry.data) and len(words) < _FEW_WORDS and not speaks_of_terms(text):
        with suppress(InvalidInput):  # It then keeps the verdict that it has.
            if run("picture")["decoration"]:
                says = f"that says only “{text}”" if text else "without text."
                return Part(entry.name, reason=f"is a logo or another picture {says}")
    return part


def _with_messages_placed(entries: Sequence[Entry], parts: Sequence[Part]) -> list[Part]:
    """Leave out the cover notes, and tie each other message to its attachments."""
    pairs = list(zip(entries, parts, strict=True))
    notes = {
        part.name: note
        for entry, part in pairs
        if entry.is_message and part.document and (note := cover_note_in(part.document)) is not None
    }
    if not any(part.may_hold_terms or part.document for part in parts if part.name not in notes):
        # There are only short messages. Those that forward no other are then the documents.
        worded = [entry for entry in entries if notes.get(entry.name)]
        for entry in worded:
            if not any(_is_in(each, entry) for each in worded if each is not entry):
                del notes[entry.name]
    files = {part.name for entry, part in pairs if part.document and not entry.is_message}
    placed = []
    for entry, part in pairs:
        if part.name in notes:
            note = notes[part.name]
            reason = COVER_NOTE.format(note) if note else "has no text of its own."
            placed.append(Part(part.name, reason=reason))
        elif entry.is_message and part.document:
            inside = (each.copy_of or each.name for each in entries if _is_in(each, entry))
            attached = tuple(name for name in dict.fromkeys(inside) if name in files)
            placed.append(replace(part, goes_with=attached))
        else:
            placed.append(part)
    return placed


def _with_doubts(parts: list[Part]) -> list[Part]:
    """Put an attachment in doubt as a whole where its e-mail seems to overrule some of it."""
    doubts: dict[str, list[Unsure]] = {}
    for message in parts:
        if message.document and message.goes_with and (words := overruling_in(message.document)):
            reason = f"The e-mail that it came with may change it: “{words}” Check what stands."
            for name in message.goes_with:
                doubts.setdefault(name, []).append(Unsure(start=0, end=0, reason=reason))
    for index, part in enumerate(parts):
        if part.document and (added := doubts.get(part.name)):
            update = {
                "unsure": (*added, *part.document.unsure),
                "warnings": (*part.document.warnings, *(each.reason for each in added)),
            }
            parts[index] = replace(part, document=part.document.model_copy(update=update))
    return parts


def _is_in(entry: Entry, message: Entry) -> bool:
    return entry.name.startswith(message.folder)
