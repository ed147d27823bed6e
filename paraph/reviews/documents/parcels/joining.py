"""A parcel as one Document, for a caller that asks for one."""

import hashlib
from typing import TypeVar

from paraph.reviews.documents.containers import ZIP_STARTS
from paraph.reviews.documents.extraction import PARAGRAPH_BREAK
from paraph.reviews.documents.parcels.parcel import Parcel
from paraph.reviews.documents.types import Document, Passage, Recognised, Unchosen, Unsure

Placed = TypeVar("Placed", Passage, Recognised, Unchosen, Unsure)


def joined(parcel: Parcel) -> Document:
    """Return its only document, or else one text that has each document under its name."""
    documents = [document for _, document in parcel.files]
    if len(documents) < 2:
        return parcel.together()[0][1]
    pieces, at = [], 0
    passages: list[Passage] = []
    recognised: list[Recognised] = []
    unsure: list[Unsure] = []
    unchosen: list[Unchosen] = []
    for document in documents:
        heading = f"Document: {document.name}"
        passages.append(Passage(start=at, end=at + len(heading)))
        at += len(heading) + len(PARAGRAPH_BREAK)
        passages += (_moved(each, at) for each in document.passages)
        recognised += (_moved(each, at) for each in document.recognised)
        unchosen += (_moved(each, at) for each in document.unchosen)
        unsure += (_moved(each, at) if each.end else each for each in document.unsure)
        at += len(document.text) + len(PARAGRAPH_BREAK)
        pieces += [heading, document.text]
    unread = (each.unread_objects + len(each.unread_pages) for each in documents)
    return Document(
        name=parcel.name,
        sha256=hashlib.sha256(parcel.original).hexdigest(),
        format="zip" if parcel.original.startswith(ZIP_STARTS) else "email",
        text=PARAGRAPH_BREAK.join(pieces),
        passages=tuple(passages),
        warnings=(
            f"{parcel.name} holds {len(documents)} documents. The text has each under its name.",
            *(f"{each.name}: {warning}" for each in documents for warning in each.warnings),
            *parcel.account(),
        ),
        unread_objects=sum(unread) + len(parcel.unread),
        recognised=tuple(recognised),
        unsure=tuple(unsure),
        unchosen=tuple(unchosen),
    )


def _moved(placed: Placed, by: int) -> Placed:
    return placed.model_copy(update={"start": placed.start + by, "end": placed.end + by})
