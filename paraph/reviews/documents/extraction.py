"""What every format's reader hands back, or raises."""

from collections.abc import Sequence
from dataclasses import dataclass, field

PARAGRAPH_BREAK = "\n\n"
PAGE_BREAK = "\f"


class Unreadable(Exception):
    """The rest of a sentence that starts with the file's name: the cause, then the next step."""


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


def name_pages(pages: Sequence[int]) -> str:
    """'Page 3', or 'Pages 1, 4-6'."""
    runs: list[list[int]] = []
    for page in pages:
        if runs and page == runs[-1][-1] + 1:
            runs[-1].append(page)
        else:
            runs.append([page])
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"Page{'s' if len(pages) > 1 else ''} {listed}"
