"""The review's generator, validation and critic, and its rules for signing."""

from collections.abc import Iterator

from paraph.playbooks import Playbook, Requirement
from paraph.state.documents import Document
from paraph.state.drafts import Draft, Objection
from paraph.state.findings import Assessment, Finding, outcome_of
from paraph.state.reviews import Review
from paraph.state.runs import Action
from paraph.workflows.review.pinned import document_of, playbook_of, reviewer_of


def finding_for(requirement: Requirement, assessment: Assessment) -> Finding:
    """Reviewers give the reading. The outcome is policy, and only ever derived here."""
    return Finding(
        **{name: getattr(assessment, name) for name in Assessment.model_fields},
        requirement=requirement.id,
        outcome=outcome_of(assessment.reading, requirement.position),
        severity=requirement.severity,
    )


def draft_findings(review: Review, draft: Draft[list[Finding]]) -> list[Finding]:
    """Assess every requirement at first, and after that only those objected to."""
    document, reviewer = document_of(review.document), reviewer_of(review.reviewer)
    earlier = {finding.requirement: finding for finding in draft.value or ()}

    def drafted(requirement: Requirement) -> Finding:
        objections = [
            objection
            for objection in draft.objections
            if objection.about in (None, requirement.id)
            and (reviewer.redrafts or objection.by != "critic")
        ]
        last = earlier.get(requirement.id)
        if last and (last.corrected_from or not objections):
            return last
        return finding_for(requirement, reviewer.assess(document, requirement, objections))

    return [drafted(requirement) for requirement in playbook_of(review.playbook).requirements]


def validate_findings(review: Review, findings: list[Finding]) -> list[Objection]:
    document, playbook = document_of(review.document), playbook_of(review.playbook)
    return [
        Objection(about=requirement, message=problem)
        for requirement, problem in _problems(document, playbook, findings)
    ]


def challenge_findings(review: Review, findings: list[Finding]) -> list[Objection]:
    document, reviewer = document_of(review.document), reviewer_of(review.reviewer)
    requirements = {each.id: each for each in playbook_of(review.playbook).requirements}
    return [
        objection
        for finding in findings
        if not finding.corrected_from
        for objection in reviewer.challenge(document, requirements[finding.requirement], finding)
    ]


def reason_to_refuse(review: Review, action: Action, comment: str) -> str | None:
    """The gate's own rules. They see the findings as the decision's edits would leave them."""
    if problems := validate_findings(review, review.findings.value or []):
        first = problems[0]
        return f"The finding for '{first.about}' cannot be signed: {first.message}. Correct it."
    if action != "approve":
        return None
    if unassessed := review.with_outcome("not_assessed"):
        return (
            f"It cannot be approved while findings are not assessed ({_listed(unassessed)}). "
            "Give each a reading first, or reject the document."
        )
    if (failed := review.with_outcome("breached", "missing")) and not comment.strip():
        return (
            f"Approving over breached or missing requirements ({_listed(failed)}) needs a comment. "
            "Say why they are acceptable, or reject the document."
        )
    return None


def _problems(
    document: Document, playbook: Playbook, findings: list[Finding]
) -> Iterator[tuple[str, str]]:
    requirements = {requirement.id: requirement for requirement in playbook.requirements}
    for finding in findings:
        name = finding.requirement
        if (requirement := requirements.pop(name, None)) is None:
            yield name, "it is listed twice, or is not in the playbook"
            continue
        derived = finding_for(requirement, finding)
        if (finding.outcome, finding.severity) != (derived.outcome, derived.severity):
            yield name, f"the playbook makes it {derived.outcome}, of {derived.severity} severity"
        if any(document.text[each.start : each.end] != each.quote for each in finding.evidence):
            yield name, "a quote is not the document's text at that place"
        if finding.corrected_from:
            continue  # a person may have read what we could not, such as a scanned page
        if finding.reading in ("stated", "contradicted") and not finding.evidence:
            yield name, f"it reads {finding.reading} without evidence"
        if finding.reading == "absent" and document.unread_pages:
            yield name, "it reads absent although some pages could not be read"
    for name in requirements:
        yield name, "it is missing"


def _listed(findings: list[Finding], most: int = 5) -> str:
    names = ", ".join(finding.requirement for finding in findings[:most])
    return names + (f" and {len(findings) - most} more" if len(findings) > most else "")
