"""What a submitter says beside the files: the playbook, the facts and any earlier version."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from paraph.errors import InvalidInput
from paraph.playbooks import Playbook, load_playbook
from paraph.state.documents import Document
from paraph.workflows.review.revising import Earlier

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
        policy = playbook if isinstance(playbook, Playbook) else load_playbook(playbook)
        return cls(policy, dict(facts or {}), earlier, force)

    def fields(self, documents: Sequence[Document], *, dossier: bool) -> dict[str, Any]:
        """Of the review's state."""
        earlier = self.earlier
        return {
            "facts": self.facts,
            "revises": earlier and earlier.revised_by(documents, self.playbook, dossier=dossier),
        }


def _earlier(app: "Paraph", thread_id: str) -> Earlier:
    earlier = Earlier.find(app._engine, app.tenant, thread_id)
    if earlier is None:
        raise InvalidInput(
            f"Thread '{thread_id}' holds no review, or has been erased. "
            "Name the earlier version's thread, or review this one by itself."
        )
    if not earlier.review.ranked:
        raise InvalidInput(
            f"Thread '{thread_id}' has no findings to compare with. "
            "Let its review finish, or review this version by itself."
        )
    return earlier
