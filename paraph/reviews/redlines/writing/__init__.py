"""Write changes into a DOCX as tracked changes, or as a list of changes for any other file."""

from paraph.reviews.redlines.writing.differences import stretches
from paraph.reviews.redlines.writing.listing import list_of_changes
from paraph.reviews.redlines.writing.tracking import (
    earlier_authors,
    why_not_tracked,
    with_tracked_changes,
)
from paraph.reviews.redlines.writing.types import CannotPlace, CannotTrack, TextChange

__all__ = [
    "CannotPlace",
    "CannotTrack",
    "TextChange",
    "earlier_authors",
    "list_of_changes",
    "stretches",
    "why_not_tracked",
    "with_tracked_changes",
]
