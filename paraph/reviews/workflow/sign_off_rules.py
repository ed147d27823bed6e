"""The review's validation, and its rules for signing."""

from collections.abc import Iterator

from paraph.reviews.deals.parts import Part, parts_of
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import FAILURES, Finding
from paraph.reviews.positions import why_no_such_fallback
from paraph.reviews.state import Review
from paraph.reviews.workflow.findings import finding_for, first_few, not_applicable
from paraph.reviews.workflow.pinned import document_of, playbook_of
from paraph.state.drafts import Objection
from paraph.state.sign_offs import Action

Documents = dict[str | None, Document]
"""Documents by the name that evidence gives, which is None outside a dossier."""
_STRAY = "it is listed twice, or is not in the playbook"


def validate_findings(review: Review, findings: list[Finding]) -> list[Objection]:
    documents = {p.name if review.dossier else None: document_of(p) for p in review.documents}
    parts = parts_of(review, playbook_of(review.playbook))
    known = {name for part in parts for name in part.own_ids}
    problems = [(each.id, _STRAY) for each in findings if each.id not in known]
    for part in parts:
        found = _problems(documents, part, part.own_findings(findings))
        problems += [(part.id_of(name), problem) for name, problem in found]
    return [Objection(about=requirement, message=problem) for requirement, problem in problems]


def reason_to_refuse(review: Review, action: Action, comment: str) -> str | None:
    """Apply the gate's own rules to the findings, as the decision's edits would leave them."""
    if problems := validate_findings(review, review.findings.value or []):
        first = problems[0]
        return f"The finding for '{first.about}' cannot be signed: {first.message}. Correct it."
    if action != "approve":
        return None
    if conflicts := [f for f in review.with_outcome("not_assessed") if f.conflict]:
        return (
            f"It cannot be approved while its documents conflict ({_listed(conflicts)}). "
            f"Give each the reading that prevails, or reject the {review.noun}."
        )
    if unassessed := review.with_outcome("not_assessed"):
        return (
            f"It cannot be approved while findings are not assessed ({_listed(unassessed)}). "
            f"Give each a reading first, or reject the {review.noun}."
        )
    if disputed := [f for f in review.ranked if review.revises and review.revises.disputes(f)]:
        return (
            f"It cannot be approved while findings pass against a person's earlier reading "
            f"({_listed(disputed)}). Give each a reading first, or reject the {review.noun}."
        )
    if (failed := review.with_outcome(*FAILURES)) and not comment.strip():
        return (
            f"Approving over breached or missing requirements ({_listed(failed)}) needs a comment. "
            f"Say why they are acceptable, or reject the {review.noun}."
        )
    if (partial := [f for f in review.ranked if f.unassessed_in]) and not comment.strip():
        return (
            f"Approving what was not assessed in every document ({_listed(partial)}) needs a "
            f"comment. Say that you have read those documents, or reject the {review.noun}."
        )
    return None


def acceptable_findings(review: Review) -> dict[str, bool]:
    """Return the findings that have a reading to accept, each with whether it is in doubt."""
    judged = (f for f in review.ranked if f.outcome not in ("not_assessed", "not_applicable"))
    return {finding.id: review.in_doubt(finding) for finding in judged}


def _problems(
    documents: Documents, part: Part, findings: list[Finding]
) -> Iterator[tuple[str, str]]:
    requirements = {requirement.id: requirement for requirement in part.playbook.requirements}
    own = {name: each for name, each in documents.items() if each.name in part.documents}
    facts = part.facts
    for finding in findings:
        name = finding.requirement
        if (requirement := requirements.pop(name, None)) is None:
            yield name, _STRAY
            continue
        if inapplicable := not_applicable(requirement, facts):
            if finding != inapplicable:
                yield name, "the facts make it not applicable"
            continue
        derived = finding_for(requirement, finding)
        if (finding.outcome, finding.severity) != (derived.outcome, derived.severity):
            yield name, f"the playbook makes it {derived.outcome}, of {derived.severity} severity"
        if fault := why_no_such_fallback(requirement, finding, facts):
            yield name, fault
        if not _quotes_are_exact(documents, finding):
            yield name, "a quote is not the document's text at that place"
        if [each.document for each in finding.accounts] != [each for each in own if each]:
            yield name, "it does not give one account of each document of a dossier"
        if finding.corrected_from:
            continue  # a person may have read what we could not, such as a scanned page
        if finding.reading in ("stated", "contradicted") and not finding.evidence:
            yield name, f"it reads {finding.reading} without evidence"
        if finding.reading == "absent" and any(each.partly_unread for each in own.values()):
            yield name, "it reads absent although some pages could not be read"
        if finding.conflict and finding.reading != "unknown":
            yield name, "the documents conflict, and no person has said which prevails"
    for name in requirements:
        yield name, "it is missing"


def _quotes_are_exact(documents: Documents, finding: Finding) -> bool:
    assessments = (finding, *finding.accounts)
    quotes = (quote for each in assessments for quote in (*each.evidence, *each.related_quotes))
    return all(
        (document := documents.get(each.document))
        and document.text[each.start : each.end] == each.quote
        for each in (*quotes, *finding.set_aside)
    )


def _listed(findings: list[Finding]) -> str:
    return first_few([finding.requirement for finding in findings], 5)
