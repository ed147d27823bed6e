"""What a submitter says beside the files: the playbook, the facts and any earlier version."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from paraph.errors import InvalidInput
from paraph.reviews.documents.types import Document
from paraph.reviews.earlier import Earlier
from paraph.reviews.intake import DocumentRefused
from paraph.reviews.playbooks import Playbook, Requirement
from paraph.reviews.playbooks.facts import validate_facts
from paraph.reviews.playbooks.kinds import why_unsuited
from paraph.reviews.playbooks.shelf import find_playbook
from paraph.reviews.workflow.findings import needs_a_reviewer

if TYPE_CHECKING:
    from paraph.app import Paraph


@dataclass(frozen=True)
class Case:
    playbook: Playbook
    facts: dict[str, str]
    earlier: Earlier | None
    force: bool

    @classmethod
    def of(
        cls,
        app: "Paraph",
        playbook: Playbook | str | None,
        facts: Mapping[str, str] | None,
        revises: str | None,
        force: bool = False,
    ) -> Self:
        earlier = None if revises is None else _earlier(app, revises)
        if playbook is None:
            playbook = earlier.playbook if earlier else "nda"
        policy = find_playbook(playbook, app.settings.home, app.tenant)
        known = earlier.review.facts if earlier else {}
        inherited = {f.id: known[f.id] for f in policy.facts if known.get(f.id) in f.values}
        return cls(policy, inherited | validate_facts(policy, facts or {}), earlier, force)

    def read_again(self, app: "Paraph") -> Self:
        """With the earlier version as it stands now."""
        return replace(self, earlier=self.earlier and _earlier(app, self.earlier.thread_id))

    @property
    def for_the_reviewer(self) -> list[Requirement]:
        return [each for each in self.playbook.requirements if needs_a_reviewer(each, self.facts)]

    def fields(self, documents: Sequence[Document], *, dossier: bool) -> dict[str, Any]:
        """Of the review's state. Raises if the documents do not suit the playbook."""
        earlier, misfit = self.earlier, self._misfit(documents)
        if misfit and not self.force:
            raise DocumentRefused(f"{misfit} To review it regardless, force it (--force).")
        return {
            "facts": self.facts,
            "forced": misfit,
            "revises": earlier and earlier.revised_by(documents, self.playbook, dossier=dossier),
        }

    def _misfit(self, documents: Sequence[Document]) -> str | None:
        """An annex may be a mere list of prices, so one document that suits will do for all."""
        if all(why_unsuited(document, self.playbook) for document in documents):
            return why_unsuited(documents[0], self.playbook)
        return None


def _earlier(app: "Paraph", thread_id: str) -> Earlier:
    earlier = Earlier.find(app._engine, app.tenant, thread_id)
    if earlier is None:
        raise InvalidInput(
            f"Thread '{thread_id}' holds no review, or has been erased. "
            "Name the earlier version's thread, or review this one by itself."
        )
    if source := app.get(thread_id).forked_from:  # its corrections would be carried over
        raise InvalidInput(f"Thread '{thread_id}' is a what-if. Name its source, '{source}'.")
    if not earlier.review.ranked:
        raise InvalidInput(
            f"Thread '{thread_id}' has no findings to compare with. "
            "Let its review finish, or review this version by itself."
        )
    return earlier
