"""What every format's reader hands back or raises, and its account of what it left out."""

from dataclasses import dataclass, field, replace

from paraph.reviews.documents.characters import clean

Point = tuple[float, float]

PAGED = ("pdf", "image")
"""The formats that have fixed pages, which can be cited and shown."""
TICKED, UNTICKED = "☒", "☐"
"""Every reader writes a tick box or a radio button as one of these, where it stands."""

PARAGRAPH_BREAK = "\n\n"
PAGE_BREAK = "\f"

LOCKED = "is locked with a password; save a copy without one."
ARCHIVE = "is an archive; unpack it and review the files in it."
CONVERT = "save it as DOCX or PDF first."

HIDDEN = "Hidden text"
STRUCK = "Struck-out text"
COVERED = "Covered text"
_SAMPLE = 80


class Unreadable(Exception):
    """A file is refused. The message follows its name, and gives the cause and the next step."""


class OverLimit(Unreadable):
    """A limit is passed. This refuses the whole file, even from a file deep inside it."""


@dataclass(frozen=True)
class RecognisedLine:
    """Words of one line that OCR read. They are found again in the final text by their letters."""

    text: str
    page: int | None = None
    corners: tuple[Point, ...] = ()
    doubtful: tuple[int, ...] = ()
    """The indices, in `text.split()`, of the words that OCR was unsure of."""


@dataclass(frozen=True)
class Misgiving:
    """A sign that some words may not be what a person sees. A finding on them is in doubt."""

    reason: str
    """Whole sentences for the person who signs."""
    text: str = ""
    """The words as they were read. With none it is about the page, or else the whole document."""
    page: int | None = None


@dataclass
class Extraction:
    """A document's paragraphs in reading order, each on one line and already cleaned."""

    paragraphs: list[str]
    """In a PDF, PAGE_BREAK stands just before the first word of each page after the first."""
    warnings: list[str] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
    unread_objects: int = 0
    pages: int = 0
    recognised: list[RecognisedLine] = field(default_factory=list)
    misgivings: list[Misgiving] = field(default_factory=list)

    def absorb(self, part: "Extraction") -> list[str]:
        """Take over the account of a picture or an imported file, and return its paragraphs."""
        self.warnings += [each for each in part.warnings if each not in self.warnings]
        self.unread_objects += part.unread_objects + len(part.unread_pages)
        self.recognised += [replace(each, page=None, corners=()) for each in part.recognised]
        self.misgivings += [replace(each, page=None) for each in part.misgivings]
        return [type(text)(text.replace(PAGE_BREAK, "")) for text in part.paragraphs]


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
