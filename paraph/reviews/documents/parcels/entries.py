"""What unpacking finds in a parcel, before any of it is read as a document."""

from dataclasses import dataclass

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import OverLimit

LINK = "is only a link to a file that is kept elsewhere; download the file and review it too."


@dataclass(frozen=True)
class Entry:
    name: str
    data: bytes = b""
    reason: str = ""
    """Why it is no document, in words that follow its name."""
    may_hold_terms: bool = False
    is_message: bool = False
    """It stands for an e-mail's own text, and `data` is the whole message."""
    folder: str = ""
    """For a message, what the names of its attachments start with."""
    cut_off: bool = False
    copy_of: str = ""
    """The name of an earlier part with the same bytes."""


def unread(name: str, reason: str) -> Entry:
    """A part that could not be read, and that a person has to look at."""
    return Entry(name, reason=reason, may_hold_terms=True)


class Budget:
    """What is left of the limits, which hold for a parcel and all the parcels inside it."""

    def __init__(self) -> None:
        self._bytes, self._parts, self._files = limits.PARCEL_BYTES, limits.PARTS, limits.FILES

    def spend(self, *, size: int = 0, parts: int = 0, files: int = 0) -> None:
        self._bytes -= size
        self._parts -= parts
        self._files -= files
        if self._bytes < 0:
            raise OverLimit(limits.too_large(limits.PARCEL_BYTES))
        if self._files < 0:
            raise OverLimit(f"holds too many files, over the limit of {limits.FILES}; split it.")
        if self._parts < 0:
            raise OverLimit(f"has too many parts, over the limit of {limits.PARTS:,}; split it.")


def check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise OverLimit(
            f"has e-mails or zip files nested more than {limits.NESTING} deep; "
            "save the documents from it and review those."
        )
