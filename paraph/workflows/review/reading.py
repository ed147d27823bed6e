"""The review's generator and critic. Each goes through the documents in order, in one step.

A step for each document would store the growing findings once for each. A model's calls are in the
ledger, so a step that is cut short loses none of them.
"""

import asyncio
from collections.abc import Sequence

from paraph.playbooks import Requirement
from paraph.state.drafts import Draft, Objection
from paraph.state.findings import Assessment, Finding
from paraph.state.reviews import Review
from paraph.workflows.review.findings import account_of, assessment_in, combined, finding_for
from paraph.workflows.review.pinned import document_of, playbook_of
from paraph.workflows.review.revising import carried_over
from paraph.workflows.review.staffing import reviewer_of


async def draft_findings(review: Review, draft: Draft[list[Finding]]) -> list[Finding]:
    """Assess every requirement at first, and after that only what was objected to."""
    reviewer = await asyncio.to_thread(reviewer_of, review)
    requirements = (await asyncio.to_thread(playbook_of, review.playbook)).requirements
    earlier = {finding.requirement: finding for finding in draft.value or ()}
    objections = [each for each in draft.objections if reviewer.redrafts or each.by != "critic"]
    unsettled = [r for r in requirements if not (r.id in earlier and earlier[r.id].corrected_from)]
    assessments: dict[str, list[Assessment]] = {requirement.id: [] for requirement in unsettled}
    lengths = []
    for index, pointer in enumerate(review.documents):
        document = await asyncio.to_thread(document_of, pointer)
        lengths.append(len(document.text))
        raised = _raised_against(review, pointer.name, objections)
        disputed = {objection.about for objection in raised}
        asked = [r for r in unsettled if r.id not in earlier or disputed & {None, r.id}]
        answers = await reviewer.read(document, asked, raised) if asked else []
        fresh = {each.id: answer for each, answer in zip(asked, answers, strict=True)}
        for name, so_far in assessments.items():
            so_far.append(fresh.get(name) or _assessment_of(earlier[name], index))
    return [
        _finding(review, each, assessments[each.id], lengths)
        if each.id in assessments
        else earlier[each.id]
        for each in requirements
    ]


async def challenge_findings(review: Review, findings: list[Finding]) -> list[Objection]:
    reviewer = await asyncio.to_thread(reviewer_of, review)
    playbook = await asyncio.to_thread(playbook_of, review.playbook)
    requirements = {requirement.id: requirement for requirement in playbook.requirements}
    unsettled = [finding for finding in findings if not finding.corrected_from]
    objections = []
    for index, pointer in enumerate(review.documents if unsettled else ()):
        document = await asyncio.to_thread(document_of, pointer)
        assessed = [(requirements[f.requirement], _assessment_of(f, index)) for f in unsettled]
        prefix = _prefix(pointer.name) if review.dossier else ""
        objections += [
            objection.model_copy(update={"message": prefix + objection.message})
            for objection in await reviewer.criticise(document, assessed)
        ]
    return objections


def _finding(
    review: Review, requirement: Requirement, assessments: list[Assessment], lengths: list[int]
) -> Finding:
    if review.dossier:
        pairs = zip(review.documents, assessments, strict=True)
        accounts = tuple(account_of(pointer.name, assessment) for pointer, assessment in pairs)
        fresh = finding_for(requirement, combined(accounts, lengths), accounts=accounts)
    else:
        fresh = finding_for(requirement, assessments[0])
    return carried_over(review, requirement, fresh)


def _assessment_of(finding: Finding, index: int) -> Assessment:
    return assessment_in(finding.accounts[index]) if finding.accounts else finding


def _raised_against(review: Review, name: str, objections: Sequence[Objection]) -> list[Objection]:
    """A critic's objection is to one document. Any other is to them all."""
    return [
        objection
        for objection in objections
        if not review.dossier
        or objection.by != "critic"
        or objection.message.startswith(_prefix(name))
    ]


def _prefix(name: str) -> str:
    return f"In {name}: "
