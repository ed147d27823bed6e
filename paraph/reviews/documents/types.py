"""A document as reviewers get it."""

from typing import Literal

from paraph.errors import InvalidInput
from paraph.reviews.documents.extraction import Point
from paraph.reviews.findings import Evidence, Frozen, unless_empty

__stored_as__ = "paraph.state.documents"

Format = Literal[
    "pdf", "docx", "html", "markdown", "text", "image", "rtf", "odt", "xlsx", "doc", "email", "zip"
]


class Passage(Frozen):
    """A sentence or list item: the unit that reviewers cite."""

    start: int
    end: int
    page: int | None = None
    clause: str | None = None


class Stretch(Frozen):
    """A part of a document's text, by its offsets."""

    start: int
    end: int

    def overlaps(self, other: "Stretch | Passage | Evidence") -> bool:
        return self.start < other.end and other.start < self.end


class Recognised(Stretch):
    """Words of one line that OCR read from a picture."""

    page: int | None = None
    corners: tuple[Point, ...] = ()
    """Where they are on the page as the file shows it, in shares of its width and height.

    The origin is the page's top left. The corners go clockwise from the top of the first letter.
    """


class Unsure(Stretch):
    """Text that may not be what a person sees. An empty stretch is about the whole document."""

    reason: str = ""
    """Whole sentences for the person who signs. A word that OCR was unsure of has none."""


class Unchosen(Stretch):
    """Words on a form that are not terms, or may not be."""

    state: Literal["unticked", "unanswered", "unclear", "no", "answer"]
    """`unticked` is an option whose box is empty, and `unanswered` most likely one. `unclear` may
    be either chosen or not, and `no` is a question or statement that is answered No.
    `answer` is the bare Yes or No itself, which is not among the words that it answers."""

    @property
    def left_out(self) -> bool:
        """Whether reviewers read the document without these words."""
        return self.state in ("unticked", "unanswered")


class ParcelRef(Frozen):
    """The e-mail or zip file that a document came in."""

    name: str
    sha256: str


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
    """The same for large pictures and embedded files in a format with no fixed pages."""
    unread_explained: bool = unless_empty(False)
    """Whether OCR was tried on what is unread, and the warnings say what else can be done."""
    pages: int = unless_empty(0)
    """How many a PDF or a picture has. Documents that earlier releases stored do not say."""
    recognised: tuple[Recognised, ...] = unless_empty(())
    unsure: tuple[Unsure, ...] = unless_empty(())
    unchosen: tuple[Unchosen, ...] = unless_empty(())
    parcel: ParcelRef | None = unless_empty(None)

    @property
    def partly_unread(self) -> bool:
        return bool(self.unread_pages or self.unread_objects)

    @property
    def last_page(self) -> int:
        """The last page that is known, or 0 in a format with no fixed pages."""
        read = (passage.page or 0 for passage in self.passages[-1:])
        return max(self.pages, *read, *self.unread_pages, 0)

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
