"""A document as reviewers get it."""

from typing import Literal

from paraph.errors import InvalidInput
from paraph.reviews.findings import Evidence, Frozen

__stored_as__ = "paraph.state.documents"

Format = Literal["pdf", "docx", "html", "markdown", "text"]


class Passage(Frozen):
    """A sentence or list item: the unit that reviewers cite."""

    start: int
    end: int
    page: int | None = None
    clause: str | None = None


class Document(Frozen):
    """A file's text. Passages are in order, do not overlap, and index into `text`."""

    name: str
    sha256: str
    """Of the original file's bytes."""
    format: Format
    text: str
    passages: tuple[Passage, ...]
    warnings: tuple[str, ...] = ()
    unread_pages: tuple[int, ...] = ()
    """Pages that hold something but no text. While there are any, nothing counts as absent."""
    unread_objects: int = 0
    """The same for large pictures and embedded files in a DOCX, which has no fixed pages."""

    @property
    def partly_unread(self) -> bool:
        return bool(self.unread_pages or self.unread_objects)

    def quote(self, passage: Passage) -> Evidence:
        """Cite a passage. Quotes are only ever sliced here, so that none can be invented."""
        return Evidence(
            quote=self.text[passage.start : passage.end],
            start=passage.start,
            end=passage.end,
            page=passage.page,
            clause=passage.clause,
        )

    def excerpt(self, start: int, end: int) -> Evidence:
        """Cite any stretch of the text, under the page and clause that it starts in."""
        if not 0 <= start < end <= len(self.text):
            raise InvalidInput(f"{self.name} has no text from {start} to {end}. Select it again.")
        span = {"start": start, "end": end}
        within = next((each for each in self.passages if each.end > start), Passage(start=0, end=0))
        return self.quote(within.model_copy(update=span))
