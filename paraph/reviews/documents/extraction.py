"""What every format's reader hands back, or raises."""

from dataclasses import dataclass, field

PARAGRAPH_BREAK = "\n\n"
PAGE_BREAK = "\f"

LOCKED = "is locked with a password; save a copy without one."
ARCHIVE = "is an archive; unpack it and review the files in it."
CONVERT = "save it as DOCX or PDF first."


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
