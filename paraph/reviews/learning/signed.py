"""Signed reviews as labelled documents."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from uuid import UUID

from paraph.reviews.contract.in_force import in_force
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Finding
from paraph.reviews.learning import queries
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewers.labelled import Label, Labelled
from paraph.reviews.reviewers.precedent import meaning_of
from paraph.reviews.state import SIGN_OFF, WORKFLOW, Review
from paraph.reviews.workflow.pinned import check_digest, document_of, playbook_of
from paraph.runs.queries import attachments
from paraph.storage.database import Database, Transaction

MOST_DOCUMENTS = 500
"""This limit bounds the time and memory of a fit."""


class Signed(NamedTuple):
    run_id: UUID
    example: Labelled


def signed_documents(database: Database, tenant: str, playbook: Playbook) -> list[Signed]:
    """Return signed documents, latest first. Of a text signed twice, the later decision counts."""
    found: dict[str, Signed] = {}
    for gate_id in database.run(tenant, lambda tx: queries.signed(tx, WORKFLOW, SIGN_OFF)):
        # Each gate gets a transaction, since the server ends one that idles through a long read.
        read = partial(_signed_at, gate_id, playbook)
        for each in database.run(tenant, read, snapshot=True):
            found.setdefault(each.example.document.text, each)
        if len(found) >= MOST_DOCUMENTS:
            break
    return list(found.values())[:MOST_DOCUMENTS]


def _signed_at(gate_id: str, playbook: Playbook, tx: Transaction) -> list[Signed]:
    row = queries.unerased_gate(tx, gate_id)
    if row is None:
        return []
    pinned = row.gate.shows["playbook"]
    if all(each["name"] != playbook.name for each in pinned.get("parts") or [pinned]):
        return []

    def read(sha256: str) -> bytes:
        content = attachments.read(tx, row.run_id, sha256)
        assert content is not None
        return content

    review = Review.model_validate(row.gate.shows)
    parts = parts_of(review, playbook_of(review.playbook, read))
    (part,) = (each for each in parts if each.playbook.name == playbook.name)
    meant = set(map(_question, part.playbook.requirements))
    unchanged = {each.id for each in playbook.requirements if _question(each) in meant}
    decisions = [vote for vote in row.gate.votes if vote.action == row.gate.outcome]
    vouched = (each for each in review.findings.value or () if review.vouching_for(each, decisions))
    findings = [each for each in part.own_findings(vouched) if each.id in unchanged]
    signed = []
    for pointer in part.review.documents:
        document = in_force(document_of(pointer, read))
        labels = {
            requirement: label
            for requirement, label in _labels(findings, pointer.name if review.dossier else None)
            if not _rests_on_the_form(document, label)
        }
        # A person may have signed what is on a page that we could not read.
        if labels and document.passages and not document.partly_unread:
            signed.append(Signed(row.run_id, Labelled(document, labels)))
    return signed


def _rests_on_the_form(document: Document, label: Label) -> bool:
    """A clause that is answered No would teach that its words say the opposite of what they do."""
    return label.reading == "contradicted" and any(
        each.start < end and start < each.end
        for each in document.unchosen
        if each.state in ("no", "unclear")
        for start, end in label.evidence
    )


def _question(requirement: Requirement) -> tuple[str, str, str]:
    return requirement.id, meaning_of(requirement), check_digest(requirement)


def _labels(findings: list[Finding], name: str | None) -> Iterator[tuple[str, Label]]:
    """Yield labels. In a dossier, a signature vouches for the quoted documents, or for silence."""
    for finding in findings:
        if finding.outcome in ("not_assessed", "not_applicable"):
            continue
        spans = tuple((each.start, each.end) for each in finding.evidence if each.document == name)
        if finding.reading == "absent":
            yield finding.requirement, Label(reading="absent")
        elif spans or name is None:
            yield finding.requirement, Label(reading=finding.reading, evidence=spans)
