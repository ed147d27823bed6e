"""What the review workflow asks of any reviewer."""

from collections.abc import Sequence
from typing import Protocol

from paraph.playbooks import Requirement
from paraph.state.documents import Document
from paraph.state.drafts import Objection
from paraph.state.findings import Assessment


class Reviewer(Protocol):
    """A generator and its critic. Both are called from several threads at once."""

    @property
    def identity(self) -> str:
        """A name, and a hash of whatever decides its answers."""

    @property
    def redrafts(self) -> bool:
        """Whether drafting again after an objection helps. If not, disputes go to the person."""

    def assess(
        self, document: Document, requirement: Requirement, objections: Sequence[Objection] = ()
    ) -> Assessment:
        """Read the document. `stated` and `contradicted` always come with evidence."""

    def challenge(
        self, document: Document, requirement: Requirement, assessment: Assessment
    ) -> list[Objection]:
        """Reasons to doubt an assessment, each `about` the requirement's id."""
