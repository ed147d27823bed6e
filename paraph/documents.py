"""The released import path of `paraph.reviews.documents`."""

from paraph.reviews.documents.parcels.parts import Part
from paraph.reviews.documents.reading import (
    find_documents,
    from_text,
    read_bytes,
    read_file,
    read_parts,
)
from paraph.reviews.documents.types import Document, Passage

__all__ = [
    "Document",
    "Part",
    "Passage",
    "find_documents",
    "from_text",
    "read_bytes",
    "read_file",
    "read_parts",
]
