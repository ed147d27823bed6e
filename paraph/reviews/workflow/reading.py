"""The review's generator and critic. Each goes through the documents in order, in one step.

A step for each document would store the growing findings once for each. A model's calls are in the
ledger, so a step that is cut short loses none of them.
"""

import asyncio
from collections.abc import Sequence

from paraph.nodes import attachment
from paraph.reviews.contract.in_force import in_force
from paraph.reviews.deals.amending import with_doubts_from
from paraph.reviews.deals.parts import Part, parts_of
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Finding
from paraph.reviews.first_release.checks import check_exactly as first_release_check
from paraph.reviews.playbooks.checks import check_requirement
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers import Reviewer
from paraph.reviews.state import Review
from paraph.reviews.workflow.fallbacks import with_fallback
from paraph.reviews.workflow.findings import (
    account_of,
    assessment_in,
    carried_over,
    dossier_finding,
    finding_for,
    needs_a_reviewer,
    not_applicable,
)
from paraph.reviews.workflow.pinned import Reader, document_of, playbook_of, reviewer_of
from paraph.reviews.workflow.seen import as_seen
from paraph.state.drafts import Draft, Objection


async def draft_findings(review: Review, draft: Draft[list[Finding]]) -> list[Finding]:
    """Assess every requirement at first, and after that only what was objected to."""
    findings = []
    for part in await _parts(review):
        pointers = [each for each in review.documents if each.name not in part.documents]
        others = [await asyncio.to_thread(document_of, pointer) for pointer in pointers]
        own = part.own_draft(draft) if review.is_deal else draft
        reviewer = await asyncio.to_thread(reviewer_of, part.pinned)
        drafted = await _drafted(part.pinned, reviewer, part.playbook.requirements, own, others)
        findings += part.findings_in_whole(drafted)
    return findings


async def challenge_findings(review: Review, findings: list[Finding]) -> list[Objection]:
    objections = []
    for part in await _parts(review):
        reviewer = await asyncio.to_thread(reviewer_of, part.pinned)
        own = part.own_findings(findings)
        raised = await _challenged(part.pinned, reviewer, part.playbook.requirements, own)
        objections += part.objections_in_whole(raised)
    return objections


async def read_once(
    review: Review,
    reviewer: Reviewer,
    requirements: Sequence[Requirement],
    others: Sequence[Document],
    read: Reader,
) -> tuple[list[Finding], list[Objection]]:
    """Draft and criticise as the nodes do, outside any run, with the reviewer that is given."""
    findings = await _drafted(review, reviewer, requirements, Draft(), others, read)
    return findings, await _challenged(review, reviewer, requirements, findings, read)


async def _parts(review: Review) -> list[Part]:
    return parts_of(review, await asyncio.to_thread(playbook_of, review.playbook))


async def _drafted(
    review: Review,
    reviewer: Reviewer,
    requirements: Sequence[Requirement],
    draft: Draft[list[Finding]],
    others: Sequence[Document],
    read: Reader = attachment,
) -> list[Finding]:
    """Draft one playbook's findings. `others` are a deal's documents that are not held to it."""
    earlier = {finding.requirement: finding for finding in draft.value or ()}
    objections = [each for each in draft.objections if reviewer.redrafts or each.by != "critic"]
    settled = {name: finding for name, finding in earlier.items() if finding.corrected_from}
    settled |= {r.id: finding for r in requirements if (finding := not_applicable(r, review.facts))}
    unsettled = [requirement for requirement in requirements if requirement.id not in settled]
    assessments: dict[str, list[Assessment]] = {requirement.id: [] for requirement in unsettled}
    documents = [await asyncio.to_thread(document_of, each, read) for each in review.documents]
    terms = [await asyncio.to_thread(in_force, document) for document in documents]
    for index, pointer in enumerate(review.documents):
        raised = _raised_against(review, pointer.name, objections)
        disputed = {objection.about for objection in raised}
        asked = [r for r in unsettled if r.id not in earlier or disputed & {None, r.id}]
        fresh = await _assessed(review, reviewer, terms[index], terms, asked, raised)
        if not review.of_first_release:
            fresh = await asyncio.to_thread(
                _in_context, review, documents, others, index, asked, fresh
            )
        for name, so_far in assessments.items():
            so_far.append(fresh.get(name) or _assessment_of(earlier[name], index))
    return [
        settled.get(each.id) or _finding(review, each, assessments[each.id], documents, others)
        for each in requirements
    ]


async def _challenged(
    review: Review,
    reviewer: Reviewer,
    asked: Sequence[Requirement],
    findings: list[Finding],
    read: Reader = attachment,
) -> list[Objection]:
    requirements = {requirement.id: requirement for requirement in asked}
    unsettled = [
        finding
        for finding in findings
        if needs_a_reviewer(requirements[finding.requirement], review.facts)
        and not finding.corrected_from
    ]
    objections = []
    for index, pointer in enumerate(review.documents if unsettled else ()):
        assessed = [(requirements[f.requirement], _assessment_of(f, index)) for f in unsettled]
        assessed = [pair for pair in assessed if not pair[1].clause_does_not_count]
        if not assessed:
            continue
        document = await asyncio.to_thread(document_of, pointer, read)
        terms = await asyncio.to_thread(in_force, document)
        prefix = _prefix(pointer.name) if review.dossier else ""
        objections += [
            objection.model_copy(update={"message": prefix + objection.message})
            for objection in await reviewer.criticise(terms, assessed)
        ]
    return objections


async def _assessed(
    review: Review,
    reviewer: Reviewer,
    document: Document,
    documents: Sequence[Document],
    requirements: Sequence[Requirement],
    objections: Sequence[Objection],
) -> dict[str, Assessment]:
    """Return an assessment by requirement. An exact check takes the reviewer's place."""
    found = await asyncio.to_thread(_checked, review, document, documents, requirements)
    if asked := [each for each in requirements if not each.check]:
        answers = await reviewer.read(document, asked, objections)
        found |= {each.id: answer for each, answer in zip(asked, answers, strict=True)}
    return found


def _checked(
    review: Review,
    document: Document,
    documents: Sequence[Document],
    requirements: Sequence[Requirement],
) -> dict[str, Assessment]:
    """Run the exact checks. A review that the first release began keeps that release's checks."""
    if review.of_first_release:
        return {r.id: first_release_check(document, r.check) for r in requirements if r.check}
    checked = [each for each in requirements if each.check]
    others = [each for each in documents if each is not document]
    return {
        each.id: check_requirement(
            document, each, party=review.party_in(document.name), others=others
        )
        for each in checked
    }


def _in_context(
    review: Review,
    documents: Sequence[Document],
    others: Sequence[Document],
    index: int,
    requirements: Sequence[Requirement],
    fresh: dict[str, Assessment],
) -> dict[str, Assessment]:
    by_chat = review.reviewer.generator is not None
    party = review.party_in(documents[index].name)
    seen = {
        each.id: as_seen(documents, index, each, fresh[each.id], party, by_chat=by_chat)
        for each in requirements
    }
    return {name: with_doubts_from(others, documents, index, each) for name, each in seen.items()}


def _finding(
    review: Review,
    requirement: Requirement,
    assessments: list[Assessment],
    documents: Sequence[Document],
    others: Sequence[Document],
) -> Finding:
    if review.dossier:
        pairs = zip(review.documents, assessments, strict=True)
        accounts = tuple(account_of(pointer.name, assessment) for pointer, assessment in pairs)
        if review.combines_documents:
            fresh = dossier_finding(requirement, accounts, [len(each.text) for each in documents])
        else:
            fresh = finding_for(requirement, accounts[0], accounts=accounts)
    else:
        fresh = finding_for(requirement, assessments[0])
    fresh = with_fallback(review, requirement, fresh, documents, others)
    return carried_over(review, requirement, fresh, documents)


def _assessment_of(finding: Finding, index: int) -> Assessment:
    return assessment_in(finding.accounts[index]) if finding.accounts else finding


def _raised_against(review: Review, name: str, objections: Sequence[Objection]) -> list[Objection]:
    """Select the objections to one document. A critic's is to one, and any other to them all."""
    return [
        objection
        for objection in objections
        if not review.dossier
        or objection.by != "critic"
        or objection.message.startswith(_prefix(name))
    ]


def _prefix(name: str) -> str:
    return f"In {name}: "
