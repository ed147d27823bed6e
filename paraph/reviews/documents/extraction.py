"""What every format's reader hands back or raises, and its account of what it left out."""

from dataclasses import dataclass, field

from paraph.reviews.documents.characters import clean

PARAGRAPH_BREAK = "\n\n"
PAGE_BREAK = "\f"

LOCKED = "is locked with a password; save a copy without one."
ARCHIVE = "is an archive; unpack it and review the files in it."
CONVERT = "save it as DOCX or PDF first."

HIDDEN = "Hidden text"
STRUCK = "Struck-out text"
_SAMPLE = 80


class Unreadable(Exception):
    """A file is refused. The message follows its name, and gives the cause and the next step."""


@dataclass
class Extraction:
    """A document's paragraphs in reading order, each on one line and already cleaned."""

    paragraphs: list[str]
    """In a PDF, PAGE_BREAK stands just before the first word of each page after the first."""
    warnings: list[str] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
    unread_objects: int = 0


class Aside(str):
    """A paragraph that stands outside the clauses: a header, a footer or a footnote."""


class Omissions:
    """Text that is in a file but is not among its terms, and the warnings that say so."""

    def __init__(self) -> None:
        self._pieces: dict[str, list[str]] = {}

    def add(self, kind: str, text: str) -> None:
        self._pieces.setdefault(kind, []).append(text)

    def warnings(self) -> list[str]:
        """Return a warning for each kind. It quotes the text's start, so a person can find it."""
        warnings = []
        for kind, pieces in self._pieces.items():
            text = clean(" ".join(pieces))
            if any(map(str.isalnum, text)):
                sample = text if len(text) <= _SAMPLE else text[:_SAMPLE] + "…"
                warnings.append(f"{kind} was left out and does not count as terms: “{sample}”")
        return warnings


def integer(text: str | None, default: int) -> int:
    """Read an attribute as a number. Return `default` if it is missing or is not one."""
    try:
        return int((text or "")[:10])
    except ValueError:
        return default
