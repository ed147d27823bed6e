"""Tell a change that their file marks from one that it does not.

An edit is untracked if it is still there once their tracked changes are rejected.
"""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from paraph.errors import InvalidInput
from paraph.reviews.changes import TextVersion
from paraph.reviews.documents import capped
from paraph.reviews.documents.containers import ZIP_STARTS
from paraph.reviews.documents.extraction import PARAGRAPH_BREAK, STRUCK
from paraph.reviews.documents.launching import command
from paraph.reviews.documents.reasons import tracked_changes_warning
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.reviews.redlines.types import without_round
from paraph.reviews.rounds.alignment import Alignment, Link, Passages, key_of
from paraph.reviews.rounds.types import Comment, Tracking
from paraph.reviews.workflow.pinned import Reader

_MARKS = command("paraph.reviews.rounds.marks")
_WITH_TRACKING = ("docx", "doc", "odt", "rtf")
_TRACKED = tracked_changes_warning().partition(";")[0]
_ANY_MARK = "The document has "
"""How the readers' warnings of tracked changes and of comments begin."""


@dataclass(frozen=True)
class Returned:
    """Their version as it reads, and as it would read with tracked changes rejected."""

    text: TextVersion
    without_theirs: Passages | None = None
    """None if it cannot be told what is tracked. `note` then says why."""
    without_any: Passages | None = None
    """With ours rejected too, if they are still in the file."""
    comments: tuple[Comment, ...] = ()
    note: str | None = None
    without_our_older: Passages | None = None
    """With only those of our earlier rounds rejected, if it still has any."""

    @classmethod
    def read(
        cls,
        text: TextVersion,
        read: Reader,
        earlier: Document,
        read_earlier: Reader,
        authors: Collection[str],
    ) -> Self:
        """`authors` are the names that our own tracked changes and comments bore."""
        document, name = text.document, text.document.name
        if document.format not in _WITH_TRACKING:
            note = (
                f"{name} is in a format without tracked changes. It cannot be told which edits "
                "they tracked, or whether wording that stands in it was still to be accepted."
            )
            return cls(text, note=note)
        if not any(each.startswith(_ANY_MARK) for each in document.warnings):
            return cls(text, text, text)
        original = read(document.sha256)
        if document.format != "docx" or not original.startswith(ZIP_STARTS):
            if not any(each.startswith(_TRACKED) for each in document.warnings):
                return cls(text, text, text)
            note = f"{name} has tracked changes, but only a DOCX shows which they are."
            return cls(text, note=f"{note} Save it as DOCX and review that.")
        older = read_earlier(earlier.sha256) if earlier.format == "docx" else b""
        ours = {"authors": sorted(authors), "names": sorted(map(without_round, authors))}
        request = json.dumps({"size": len(original), **ours}).encode()
        job = request + b"\n" + original + (older if older.startswith(ZIP_STARTS) else b"")
        try:
            found = capped.run(_MARKS, job, name)
        except InvalidInput as error:
            return cls(text, note=f"It cannot be told which edits are tracked. {error}")

        def version(fields: dict[str, Any] | None) -> Passages:
            return Passages(Document(name=name, sha256="", **fields), None) if fields else text

        comments = tuple(_comment(text, **each) for each in found["comments"])
        theirs, every, our_older = (found[f"without_{of}"] for of in ("theirs", "any", "our_older"))
        return cls(
            text, version(theirs), version(every), comments, None, our_older and version(our_older)
        )

    @property
    def may_hide_marks(self) -> bool:
        """Whether it shows changes, as a print of a redline does, that cannot be told apart."""
        warnings = self.text.document.warnings
        marked = any(each.startswith((_TRACKED, STRUCK)) or "Critic" in each for each in warnings)
        return marked and self.without_any is None

    @cached_property
    def their_marks(self) -> Alignment | None:
        return Alignment(self.without_theirs, self.text) if self.without_theirs else None

    @cached_property
    def all_marks(self) -> Alignment | None:
        return Alignment(self.without_any, self.text) if self.without_any else None

    @cached_property
    def our_older_marks(self) -> Alignment | None:
        return Alignment(self.without_our_older, self.text) if self.without_our_older else None


class Tracker:
    """Which differences between an earlier text and the returned one are marked."""

    def __init__(self, earlier: Passages, returned: Returned) -> None:
        self._marks = marks = returned.their_marks
        self.silent = marks and Alignment(earlier, marks.old)

    def tracking(self, links: Collection[Link]) -> Tracking:
        if self._marks is None:
            return "unknown"
        is_silent = self._marks.old is self._marks.new or any(map(self.unmarked, links))
        return "untracked" if is_silent else "tracked"

    def unmarked(self, link: Link) -> list[Link]:
        """Return the links of `silent` that have a part in a link to the returned text."""
        if not (self._marks and self.silent):
            return []
        baseline = [old for each in links_of(self._marks.of_new, link.new) for old in each.old]
        found = (*links_of(self.silent.of_old, link.old), *links_of(self.silent.of_new, baseline))
        return [each for each in dict.fromkeys(found) if each.changed]

    def is_partly_marked(self, link: Link) -> bool:
        marks = links_of(self._marks.of_new, link.new) if self._marks else []
        return any(each.changed for each in marks)


def links_of(by_index: dict[int, Link], indices: Iterable[int]) -> list[Link]:
    return list(dict.fromkeys(by_index[index] for index in indices if index in by_index))


def _comment(version: Passages, author: str, text: str, paragraph: str) -> Comment:
    name = version.document.name
    return Comment(document=name, author=author, text=text, about=_found(version, paragraph))


def _found(version: Passages, paragraph: str) -> Evidence | None:
    """Find a paragraph by its words. The reader may have put a number before them."""
    document, text = version.document, version.document.text
    for words in (paragraph, paragraph[:60], paragraph[-60:]):
        if key_of(words) and text.count(words) == 1:
            at = text.index(words)
            start = len(text[:at]) - len(text[:at].rpartition(PARAGRAPH_BREAK)[2])
            end = at + len(text[at:].partition(PARAGRAPH_BREAK)[0])
            return document.excerpt(start, end).model_copy(update={"document": version.label})
    return None
