"""What people read of a review in an audit pack."""

from collections.abc import Iterator
from typing import Any

import yaml
from pydantic import ValidationError

from paraph.audit.files import safe_name
from paraph.audit.readable import as_json, templates
from paraph.gates.history import deciders
from paraph.hooks.export import Cell, ExportedThread, PackPart
from paraph.reviews import phrases
from paraph.reviews.attribution import Attributions
from paraph.reviews.deals.parts import part_by_finding, parts_of
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.state import SIGN_OFF, Review
from paraph.reviews.workflow.pinned import document_of, playbook_of
from paraph.reviews.workflow.report import report_html
from paraph.runs.types import RunSummary

_MACROS: Any = templates(__package__, ".").get_template("packing.html").module


def pack_part(thread: ExportedThread) -> PackPart:
    run, read = thread.history.run, thread.attachments.__getitem__
    try:
        review = Review.model_validate(thread.state).as_decided(thread.history)
    except ValidationError:  # It was erased, or is of a user's own workflow with this name.
        return PackPart()
    playbook, outcome = playbook_of(review.playbook, read), thread.history.summary(SIGN_OFF)
    people = Attributions.as_decided(review, thread.history)
    files: dict[str, str | bytes] = {}
    for part in parts_of(review, playbook):
        path = f"playbooks/{part.playbook.name}.yaml" if review.is_deal else "playbook.yaml"
        policy = part.playbook.model_dump(mode="json", exclude_defaults=True)
        files[path] = yaml.safe_dump(policy, allow_unicode=True, sort_keys=False)
    files["reviewer.json"] = as_json(review.reviewer)
    if review.sign_off:
        notice = _report_notice(run, review, outcome)
        files["report.html"] = report_html(
            run.thread_id, review, playbook, thread.history.events, notice
        )
    names = [f"{n}-{safe_name(each.name)}" for n, each in enumerate(review.documents, 1)]
    for name, document in zip(names, review.documents, strict=True):
        files[f"documents/{name}"] = read(document.sha256)
        files[f"text/{name}.txt"] = document_of(document, read).text
    return PackPart(
        title=review.name,
        outcome=outcome,
        details=_MACROS.details(review, names, outcome, people),
        body="" if review.sign_off else _MACROS.unsigned_findings(review, people, phrases),
        files=files,
        findings=list(_findings(run, people, playbook, outcome)),
    )


def _report_notice(run: RunSummary, review: Review, outcome: str) -> str:
    """A signed report, read alone, must not pass for that of a run which went to its end."""
    if review.report is None:
        return f"{outcome}. The record shows no release of this report."
    return "" if run.status == "done" else f"{outcome}."


def _findings(
    run: RunSummary, people: Attributions, playbook: Playbook, outcome: str
) -> Iterator[dict[str, Cell]]:
    review = people.review
    requirements = {requirement.id: requirement for requirement in playbook.requirements}
    signed, unsigned = review.sign_off, "what-if" if run.forked_from else "unsigned"
    parts = part_by_finding(review, playbook)
    for finding in review.ranked:
        requirement, part = requirements[finding.requirement], parts[finding.id]
        attribution = people.by_requirement[finding.id]
        yield {
            "Document": f"{review.name}: {', '.join(part.documents)}"
            if review.is_deal
            else review.name,
            "Playbook": f"{part.playbook.name} {part.playbook.version}",
            "Requirement": part.own_ids[finding.id],
            "Statement": requirement.statement,
            "Policy": requirement.position,
            "Severity": finding.severity,
            "Reading": finding.reading,
            "Outcome": finding.outcome,
            "Confidence": None if review.is_exact(finding) else round(finding.confidence, 3),
            "Corrected from": finding.corrected_from,
            "Rationale": finding.rationale,
            "Evidence": "\n\n".join(evidence.quote for evidence in finding.evidence),
            "Where": "\n".join(evidence.citation for evidence in finding.evidence),
            "Sign-off": signed.action if signed else unsigned,
            "Signed by": ", ".join(each.actor for each in deciders(signed)) if signed else None,
            "Decisions": outcome,
            "In doubt": "yes" if review.in_doubt(finding) else "no",
            "Doubts": "\n".join(doubt.reason for doubt in review.doubts_about(finding)),
            "Corrected by": ", ".join(attribution.corrected_by),
            "Accepted by": ", ".join(attribution.accepted_by),
            "Approved over the doubt by": ", ".join(attribution.approved_over_doubt_by),
        }
