"""The text that we asked for: the earlier version with our changes made."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from paraph.reviews.changes import TextVersion
from paraph.reviews.documents.extraction import PARAGRAPH_BREAK
from paraph.reviews.documents.reading import from_text
from paraph.reviews.documents.types import Stretch
from paraph.reviews.redlines.types import Proposal


@dataclass(frozen=True, order=True)
class Edit:
    """A proposal as a replacement of text. Two requirements can share one."""

    start: int
    end: int
    text: str

    @classmethod
    def of(cls, proposal: Proposal, text: str) -> Self:
        if proposal.start < proposal.end:
            return cls(proposal.start, proposal.end, proposal.text or "")
        end = text.find(PARAGRAPH_BREAK, proposal.start)
        end = len(text) if end < 0 else end
        return cls(end, end, f"{PARAGRAPH_BREAK}{proposal.text}")

    @property
    def inserts(self) -> bool:
        return self.start == self.end

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end


def passages_between(version: TextVersion, start: int, end: int) -> list[int]:
    span, passages = Stretch(start=start, end=end), enumerate(version.document.passages)
    return [i for i, each in passages if start < end and span.overlaps(each) and version.keys[i]]


def edited(text: str, edits: Iterable[Edit], start: int, end: int) -> str:
    """Return a stretch of a text with edits made, which are in order and lie within it."""
    pieces = []
    for edit in edits:
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join([*pieces, text[start:end]])


class Asked:
    def __init__(self, earlier: TextVersion, edits: Iterable[Edit]) -> None:
        self.earlier = self.version = earlier
        # New paragraphs at one place stay in the order in which they were proposed.
        self.edits = sorted(edits, key=lambda edit: (edit.start, edit.end))
        if self.edits:
            document = earlier.document
            asked = from_text(edited(document.text, self.edits, 0, len(document.text)), "")
            kept = {"name": document.name, "format": document.format}
            self.version = TextVersion(asked.model_copy(update=kept), earlier.label)

    def before(self, edit: Edit) -> list[int]:
        """Return the earlier version's passages that an edit touches."""
        return passages_between(self.earlier, edit.start, edit.end)

    def span(self, edit: Edit) -> tuple[int, int]:
        """Return where the edit is in our text, with the rest of the sentences that it touches."""
        start = edit.start + _growth(self.edits[: self.edits.index(edit)])
        end = start + len(edit.text)
        if not (touched := self.before(edit)):
            return start, end
        whole = self.earlier.quote(touched)
        first = whole.start + _growth(each for each in self.edits if each.end <= whole.start)
        last = whole.end + _growth(each for each in self.edits if each.start < whole.end)
        return min(start, first), max(end, last)

    def after(self, edit: Edit) -> list[int]:
        """Return the passages that an edit gives. There are none if it deletes whole sentences."""
        return passages_between(self.version, *self.span(edit))


def _growth(edits: Iterable[Edit]) -> int:
    return sum(len(edit.text) - (edit.end - edit.start) for edit in edits)
