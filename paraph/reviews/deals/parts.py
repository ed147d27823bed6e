"""The parts of a review: each playbook, with the documents that are held to it.

An ordinary review has one part, so code that goes by parts serves both it and a deal.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from paraph.reviews.deals.combining import Combined, id_in_deal
from paraph.reviews.findings import Finding
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.revisions import Revises
from paraph.reviews.state import Review
from paraph.reviews.state_parts import PlaybookRef
from paraph.state.drafts import Draft, Objection

BY_REQUIREMENT = ("outcomes", "corrections", "overruled", "policy_changes", "fallbacks")
"""The fields of a `Revision` whose keys are requirements."""
LISTS_OF_REQUIREMENTS = ("left_out", "same_text_for")


@dataclass(frozen=True)
class Part:
    playbook: Playbook
    """The playbook as it was written, with its own ids."""
    whole: Review
    """The review that this is a part of."""

    @property
    def documents(self) -> tuple[str, ...]:
        """The names of the documents in which its requirements are read."""
        name, whole = self.playbook.name, self.whole
        return tuple(d.name for d in whole.documents if name in d.playbooks or not whole.is_deal)

    def id_of(self, own_id: str) -> str:
        """Return the id of the finding for one of the playbook's requirements."""
        return id_in_deal(self.playbook.name, own_id) if self.whole.is_deal else own_id

    @cached_property
    def own_ids(self) -> dict[str, str]:
        """The playbook's own id for each of its findings."""
        return {self.id_of(each.id): each.id for each in self.playbook.requirements}

    @property
    def facts(self) -> dict[str, str]:
        """The facts that were given, by the playbook's own names for them."""
        given = ((f.id, self.whole.facts.get(self.id_of(f.id))) for f in self.playbook.facts)
        return {name: value for name, value in given if value is not None}

    @property
    def party(self) -> str | None:
        """What its documents call the side that we are."""
        own = (each.party for each in self.whole.documents if each.name in self.documents)
        return next(filter(None, own), None) if self.whole.is_deal else self.whole.party

    @cached_property
    def review(self) -> Review:
        """The part as a review of its own: its documents, facts, party, weights and findings.

        Its ids are the playbook's own. A quote may still name another document of the deal.
        """
        whole = self.whole
        own = {"findings": self.own_draft(whole.findings), "precedent": self._own(whole.precedent)}
        return self.pinned.model_copy(update=own) if whole.is_deal else whole

    @cached_property
    def pinned(self) -> Review:
        """The same without its findings, which the nodes that draft and criticise cannot see."""
        whole, names = self.whole, self.documents
        if not whole.is_deal:
            return whole
        index = [each.name for each in whole.playbook.parts].index(self.playbook.name)
        documents = tuple(each for each in whole.documents if each.name in names)
        pointer = whole.playbook.parts[index].model_dump(exclude={"prefix"})
        return whole.model_copy(
            update={
                "documents": documents,
                "playbook": PlaybookRef(**pointer, party=self.party),
                "facts": self.facts,
                "revises": whole.revises and self._own_revision(whole.revises),
                "reviewer": whole.reviewer.for_part(index),
            }
        )

    def own_draft(self, draft: Draft[list[Finding]]) -> Draft[list[Finding]]:
        """Keep the part's findings, and the objections to them or to the whole review."""
        own = self.own_ids
        objections = [each for each in draft.objections if each.about is None or each.about in own]
        update = {
            "value": draft.value and self.own_findings(draft.value),
            "objections": _about(objections, own.__getitem__),
        }
        return draft.model_copy(update=update)

    def own_findings(self, findings: Iterable[Finding]) -> list[Finding]:
        """Pick out the part's findings, and give them the playbook's own ids."""
        own = self.own_ids
        return _renamed((each for each in findings if each.id in own), own.__getitem__)

    def findings_in_whole(self, own: Iterable[Finding]) -> list[Finding]:
        return _renamed(own, self.id_of)

    def objections_in_whole(self, own: Iterable[Objection]) -> list[Objection]:
        return _about(own, self.id_of)

    def _own(self, by_id: Mapping[str, Any]) -> dict[str, Any]:
        return {self.own_ids[name]: each for name, each in by_id.items() if name in self.own_ids}

    def _own_revision(self, revises: Revises) -> Revises:
        own: dict[str, Any] = {name: self._own(getattr(revises, name)) for name in BY_REQUIREMENT}
        for name in LISTS_OF_REQUIREMENTS:
            own[name] = tuple(self._own(dict.fromkeys(getattr(revises, name))))
        return revises.model_copy(update=own)


def parts_of(review: Review, playbook: Playbook) -> list[Part]:
    """Return a part for each playbook. `playbook` is the one that the review is pinned to."""
    originals = playbook.originals if isinstance(playbook, Combined) else (playbook,)
    return [Part(each, review) for each in originals]


def part_by_finding(review: Review, playbook: Playbook) -> dict[str, Part]:
    return {name: part for part in parts_of(review, playbook) for name in part.own_ids}


def _renamed(findings: Iterable[Finding], rename: Callable[[str], str]) -> list[Finding]:
    return [each.model_copy(update={"requirement": rename(each.id)}) for each in findings]


def _about(objections: Iterable[Objection], rename: Callable[[str], str]) -> list[Objection]:
    return [o.model_copy(update={"about": o.about and rename(o.about)}) for o in objections]
