"""A change to a document's text, the refusals to write one, and the checks on the arguments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise

from paraph.errors import InvalidInput
from paraph.reviews.documents.characters import clean, visible
from paraph.reviews.documents.extraction import PARAGRAPH_BREAK

LONGEST_WORDING = 50_000
MOST_CHANGES = 1_000


@dataclass(frozen=True)
class TextChange:
    """Put `text` in the place of `Document.text[start:end]`.

    If `start` equals `end`, it is a new paragraph after the one that holds that offset. An empty
    `text` is a deletion, and None leaves the words alone and only comments on them.
    """

    start: int
    end: int
    text: str | None
    comment: str = ""


class CannotPlace(InvalidInput):
    """One change cannot be written safely. `index` is its place among those given, from 0."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message, index)
        self.index = index

    def __str__(self) -> str:
        return str(self.args[0])


class CannotTrack(InvalidInput):
    """The file takes no tracked changes at all. A list of changes can be sent in its place."""


def refusal(index: int, reason: str) -> CannotPlace:
    """`reason` follows the words "This change"."""
    return CannotPlace(f"This change {reason}", index)


def paragraph_around(text: str, offset: int) -> tuple[int, int]:
    """The span of the paragraph that holds an offset. A break belongs to the paragraph before."""
    end = text.find(PARAGRAPH_BREAK, max(offset - 1, 0))
    end = len(text) if end < 0 else end
    start = text.rfind(PARAGRAPH_BREAK, 0, end)
    return (0 if start < 0 else start + len(PARAGRAPH_BREAK)), end


def checked_changes(text: str, changes: Sequence[TextChange]) -> list[TextChange]:
    """Return the changes with wording that XML can hold. Raise CannotPlace for a faulty one."""
    if len(changes) > MOST_CHANGES:
        raise InvalidInput(f"There are more than {MOST_CHANGES:,} changes, the limit. Send fewer.")
    checked = [_checked(text, change, index) for index, change in enumerate(changes)]
    # A comment alone alters no words, so it clashes with nothing.
    spans = sorted(
        (*reach(text, change), index)
        for index, change in enumerate(checked)
        if change.text is not None
    )
    for (_, end, first), (start, _, second) in pairwise(spans):
        if start < end:
            raise refusal(max(first, second), "overlaps another. Make one change of the two.")
    return checked


def checked_author(author: str) -> str:
    if not (name := clean(author)):
        raise InvalidInput(
            "The changes have no author. Give the name that the other side will see."
        )
    return name[:255]


def in_utc(at: datetime) -> datetime:
    if at.utcoffset() is None:
        raise InvalidInput("The time of the changes has no time zone. Give it one.")
    return at.astimezone(UTC)


def reach(text: str, change: TextChange) -> tuple[int, int]:
    """The span that a change alters. For a new paragraph, that is the point where it goes."""
    if change.start < change.end:
        return change.start, change.end
    _, end = paragraph_around(text, change.start)
    return end, end


def _checked(text: str, change: TextChange, index: int) -> TextChange:
    if not 0 <= change.start <= change.end <= len(text):
        raise refusal(index, "lies outside the document's text. Select its words again.")
    if max(len(change.text or ""), len(change.comment)) > LONGEST_WORDING:
        raise refusal(index, f"is longer than {LONGEST_WORDING:,} characters. Shorten it.")
    wording = None if change.text is None else _plain(change.text)
    comment = _plain(change.comment).strip()
    if change.start == change.end and wording is not None:
        wording = wording.strip() or None
    if wording is None and not comment:
        raise refusal(index, "has no wording and no comment. Give it one, or leave it out.")
    return replace(change, text=wording, comment=comment)


def _plain(wording: str) -> str:
    """Visible characters only, with one newline between lines and two between paragraphs."""
    lines = [visible(line) for line in wording.splitlines()]
    if len(lines) < 2:
        return "".join(lines)
    return re.sub("\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()
