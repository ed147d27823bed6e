"""Deviations, waivers and conditions as lines of plain text."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence

from paraph.gates.types import Gate
from paraph.reviews.deviations.types import LIFE, Condition, Consent, Deviation, Referral, term
from paraph.reviews.findings import Evidence, outcome_of
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.positions import approver_of
from paraph.reviews.state import Review


def referral_lines(gate: Gate) -> Iterator[str]:
    """Yield all that the approver needs in order to decide."""
    referral = Referral.model_validate(gate.shows["referral"])
    finding = referral.finding
    yield gate.title
    yield f"Preferred position ({referral.position}): {referral.statement}"
    if referral.guidance:
        yield f"Guidance: {referral.guidance}"
    yield from (f"Fallback {n}: {each}" for n, each in enumerate(referral.fallbacks, 1))
    if referral.facts:
        yield f"Facts: {', '.join(f'{name}={said}' for name, said in referral.facts.items())}"
    yield ""
    yield f"{referral.reading()}: {finding.rationale}"
    yield referral.standing
    yield from _quoted(finding.evidence)
    for reference in finding.references:
        yield from _quoted([reference.evidence], f"{reference.name}, ")
    for doubt in referral.doubts:
        yield f"In doubt: {doubt.reason}"
        yield from _quoted(doubt.evidence)
    if referral.overruled:
        yield referral.overruled.described()
        yield from _quoted(referral.overruled.evidence)
    yield from _quoted(referral.other_passages, "Quoted before, ")
    if referral.before:
        yield referral.before
    if referral.asked_by:
        yield f"Asked by {referral.asked_by}" + (f": {referral.note}" if referral.note else ".")
    if gate.outcome == "approve" and not gate.forked_from and (until := gate.shows["until"]):
        yield f"Accepted {term(None if until == LIFE else until)}."
    yield from (f"Condition: {Condition(**each).described()}" for each in gate.shows["conditions"])
    read = f"paraph deviations read {shlex.quote(gate.thread_id)}"
    for each in referral.documents:
        which = f" --document {shlex.quote(each.name)}" if len(referral.documents) > 1 else ""
        yield f"The contract: {read}{which}"
    yield ""


def standing_lines(deviations: Sequence[Deviation]) -> Iterator[str]:
    for each in deviations:
        gate = f" Its gate is {each.gate_id}." if each.status == "waiting" and each.gate_id else ""
        yield f"Deviation {each.requirement}: {each.subject}. {each.standing()}{gate}"
        yield from (f"On condition: {condition.described()}" for condition in each.conditions)


def unconfirmed_passes(
    review: Review, requirements: Mapping[str, Requirement], referred: Iterable[Consent | Deviation]
) -> list[str]:
    """Tell of each pass on an officer's word alone, where they could not have waived a failure."""
    with_approver, told = {each.requirement for each in referred}, []
    for finding in review.with_outcome("met"):
        requirement, was = requirements[finding.id], finding.corrected_from
        if not was or finding.id in with_approver or outcome_of(was, requirement.position) == "met":
            continue
        read = f"{requirement.title}: a person read it as met, and the reviewer did not."
        if not requirement.waivable:
            told.append(f"{read} Nobody may waive it, and no approver has confirmed that reading.")
        elif role := approver_of(requirement, None):
            told.append(f"{read} Its approver, the role {role}, has not confirmed that reading.")
    return told


def _quoted(quotes: Sequence[Evidence], lead: str = "") -> Iterator[str]:
    return (f"{lead}{each.citation}: “{each.quote}”" for each in quotes)
