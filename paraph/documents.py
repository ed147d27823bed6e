"""The released import path of `paraph.reviews.documents`."""

from paraph.reviews.documents import (
    Document,
    Passage,
    find_documents,
    from_text,
    read_bytes,
    read_file,
)

__all__ = ["Document", "Passage", "find_documents", "from_text", "read_bytes", "read_file"]
