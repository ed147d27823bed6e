"""A review of a new version: what it takes over from the earlier one, and how the two differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from paraph.playbooks import Playbook, Requirement
from paraph.runtime import threads
from paraph.runtime.context import read_attachment
from paraph.runtime.engine import Engine
from paraph.state.documents import Document
from paraph.state.findings import Assessment, Evidence, Finding
from paraph.state.reviews import Review
from paraph.state.revisions import Comparison, EarlierCorrection, Revises
from paraph.workflows.review.changes import Version, Versions
from paraph.workflows.review.findings import finding_for
from paraph.workflows.review.pinned import Reader, document_of, playbook_of


@dataclass(frozen=True)
class Earlier:
    thread_id: str
    review: Review
    read: Reader

    @classmethod
    def find(cls, engine: Engine, tenant: str, thread_id: str) -> Self | None:
        """None if the thread holds no review, as once it is erased."""
        run = threads.look(engine, tenant, thread_id)
        if not isinstance(run.state, Review):
            return None
        review = run.state.as_shown(run.gates)
        row = engine.database.run(tenant, lambda tx: threads.require(tx, thread_id))
        return cls(thread_id, review, partial(read_attachment, engine.database, row))

    @property
    def playbook(self) -> Playbook:
        return playbook_of(self.review.playbook, self.read)

    def revised_by(
        self, documents: Sequence[Document], playbook: Playbook, *, dossier: bool
    ) -> Revises:
        pairs = self._paired(documents, dossier)
        changes = {
            pair.new.document.name if pair.new else None: list(pair.changes()) for pair in pairs
        }
        # Another playbook, or another version of it, may mean something else by an id.
        asked = {(each.id, each.statement) for each in playbook.requirements}
        shared = {r.id for r in self.playbook.requirements if (r.id, r.statement) in asked}
        findings = [each for each in self.review.ranked if each.requirement in shared]
        files = {each.sha256 for each in documents}
        same_files = files == {each.sha256 for each in self.review.documents}
        unread = any(document.partly_unread for document in documents)
        same = same_files or not (unread or any(changes.values()))
        return Revises(
            thread_id=self.thread_id,
            outcomes={finding.requirement: finding.outcome for finding in findings},
            corrections={
                finding.requirement: _moved(finding, pairs, same=same, unread=unread)
                for finding in findings
                if finding.corrected_from and finding.reading != "unknown"
            },
            new_text={
                name: tuple((each.after.start, each.after.end) for each in found if each.after)
                for name, found in changes.items()
                if name is not None
            },
        )

    def compared_with(self, review: Review, read: Reader) -> Comparison:
        documents = [document_of(pointer, read) for pointer in review.documents]
        pairs = self._paired(documents, review.dossier is not None)
        corrected = review.revises.corrections if review.revises else {}
        return Comparison(
            name=self.review.name,
            changes=tuple(change for pair in pairs for change in pair.changes()),
            reasons={
                finding.requirement: finding.rationale
                for finding in self.review.ranked
                if finding.corrected_from and not finding.carried_from and finding.id in corrected
            },
        )

    def _paired(self, documents: Sequence[Document], dossier: bool) -> list[Versions]:
        """By name, and then the only one that is left on each side, as a renamed file."""
        review = self.review
        old = {
            each.name: Version(document_of(each, self.read), review.dossier and each.name)
            for each in review.documents
        }
        new = {each.name: Version(each, each.name if dossier else None) for each in documents}
        gone, come = old.keys() - new.keys(), new.keys() - old.keys()
        if len(gone) == len(come) == 1:
            old[come.pop()] = old.pop(gone.pop())
        return [Versions(old.get(name), new.get(name)) for name in new | old]


def carried_over(review: Review, requirement: Requirement, fresh: Finding) -> Finding:
    """A person's earlier reading, unless the reviewer points at text that they never saw."""
    revises = review.revises
    earlier = revises.corrections.get(requirement.id) if revises else None
    if not (revises and earlier and earlier.intact):
        return fresh
    for quote in (*fresh.evidence, *(q for account in fresh.accounts for q in account.evidence)):
        spans = revises.new_text.get(quote.document or review.documents[0].name, ())
        if any(start < quote.end and quote.start < end for start, end in spans):
            return fresh
    assessment = Assessment(
        reading=earlier.reading,
        confidence=1,
        rationale=f"Carried over from thread {revises.thread_id}, as its evidence is unchanged.",
        evidence=earlier.evidence,
    )
    return finding_for(
        requirement,
        assessment,
        corrected_from=fresh.reading,
        carried_from=revises.thread_id,
        set_aside=earlier.set_aside,
        accounts=fresh.accounts,
    )


def _moved(
    finding: Finding, pairs: Sequence[Versions], *, same: bool, unread: bool
) -> EarlierCorrection:
    by_label = {pair.old.label: pair for pair in pairs if pair.old}

    def found(quotes: Sequence[Evidence]) -> tuple[Evidence, ...] | None:
        places = [by_label[quote.document].unchanged(quote) for quote in quotes]
        if not all(places):
            return None
        return tuple(dict.fromkeys(quote for place in places for quote in place or ()))

    evidence, set_aside = found(finding.evidence), found(finding.set_aside)
    # With no quote to go by, or an absence beside unread pages, only the same text will do.
    checkable = finding.evidence or (finding.set_aside and not unread)
    if evidence is None or set_aside is None or not (checkable or same):
        return EarlierCorrection(reading=finding.reading, intact=False)
    return EarlierCorrection(
        reading=finding.reading, intact=True, evidence=evidence, set_aside=set_aside
    )
