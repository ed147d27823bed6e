"""What the workflow asks of any reviewer, and how reviewers point a person to passages."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Evidence
from paraph.reviews.playbooks.schema import Requirement
from paraph.state.drafts import Objection

NO_TEXT = "The document has no text to read."
PARTLY_UNREAD = (
    "Not found in the text that could be read, but some pages have no text. "
    "Run OCR on the file first, or read those pages yourself."
)
_OPENING_CHARACTERS = 70


class Reviewer(Protocol):
    """A generator and its critic."""

    @property
    def identity(self) -> str:
        """A name, and a hash of whatever decides its answers."""

    @property
    def redrafts(self) -> bool:
        """Whether drafting again after an objection helps. If not, disputes go to the person."""

    async def read(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection] = (),
    ) -> list[Assessment]:
        """Return one assessment for each requirement, in order.

        `stated` and `contradicted` always come with evidence. An objection is `about` a
        requirement's id, or None for all of them.
        """

    async def criticise(
        self, document: Document, assessed: Sequence[tuple[Requirement, Assessment]]
    ) -> list[Objection]:
        """Return reasons to doubt the assessments, each `about` a requirement's id."""


def quotes(document: Document, indexes: Iterable[int]) -> tuple[Evidence, ...]:
    return tuple(document.quote(document.passages[index]) for index in dict.fromkeys(indexes))


def passages_under(document: Document, quote: Evidence) -> list[int]:
    passages = enumerate(document.passages)
    return [i for i, each in passages if each.start < quote.end and quote.start < each.end]


def text_of(document: Document, index: int) -> str:
    """Return a passage's words on one line."""
    return " ".join(document.quote(document.passages[index]).quote.split())


def place(document: Document, index: int) -> str:
    passage = document.passages[index]
    if passage.clause:
        return f"clause {passage.clause}"
    return f"a passage on page {passage.page}" if passage.page else "a passage"


def cite(document: Document, index: int) -> str:
    """Return the place and opening words of a passage, which may not be among the quotes."""
    text = text_of(document, index)
    if len(text) > _OPENING_CHARACTERS:
        text = text[:_OPENING_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return f"{place(document, index)} (“{text}”)"
