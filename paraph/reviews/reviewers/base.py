"""What the review workflow asks of any reviewer."""

from collections.abc import Sequence
from typing import Protocol

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment
from paraph.reviews.playbooks import Requirement
from paraph.state.drafts import Objection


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
