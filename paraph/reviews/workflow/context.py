"""An assessment read with the rest of the contract: its parties, definitions and amendments.

Nothing here turns a failure into a pass. It adds references and doubts, and fails a pass whose
clause is the other side's or has been deleted.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from paraph.reviews.contract import clauses_cited, passage_at, terms_used
from paraph.reviews.contract.amended import Touch, amendments_to, in_amendment
from paraph.reviews.contract.overrides import (
    empties,
    exception_after,
    is_customary,
    overrides_of,
    yielded_to,
)
from paraph.reviews.contract.sides import party_in
from paraph.reviews.contract.whose import for_the_party, kind_of, parties_in
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Doubt, Evidence, Reference, outcome_of
from paraph.reviews.playbooks.schema import Requirement

MOST_SHOWN = 4
"""Of each kind of reference. More would bury the quote."""


def in_context(
    documents: Sequence[Document],
    index: int,
    requirement: Requirement,
    assessment: Assessment,
    party: str | None,
) -> Assessment:
    """Read the assessment of `documents[index]` in its context. `party` is the side that we are."""
    if not assessment.evidence:
        return assessment
    document = documents[index]
    if assessment.reading == "unknown" and len(assessment.evidence) > 1:
        # These quotes are only guesses, and the context of them all would bury the likeliest.
        first = assessment.model_copy(update={"evidence": assessment.evidence[:1]})
        read = in_context(documents, index, requirement, first, party)
        return read.model_copy(update={"evidence": assessment.evidence})
    held = for_the_party(document, requirement, assessment, party_in(documents, index, party))
    parties = parties_in(document, held.evidence or assessment.evidence, kind_of(requirement))
    held = held.model_copy(update={"parties": parties})
    if not held.evidence:
        return held
    held = _with_amendments(documents, index, requirement, _with_references(document, held))
    if outcome_of(held.reading, requirement.position) != "met":
        return held
    overridden = islice(_overridden(document, requirement, held), MOST_SHOWN)
    return held.doubted(*overridden, *_emptied(document, held))


def _with_references(document: Document, assessment: Assessment) -> Assessment:
    quotes = assessment.evidence
    terms = [each for quote in quotes for each in terms_used(document, quote)]
    clauses = [each for quote in quotes for each in clauses_cited(document, quote)]
    exceptions = [
        Reference(kind="clause", name=each.place, evidence=each)
        for quote in quotes
        for each in (*_exceptions_to(document, quote), exception_after(document, quote))
        if each
    ]
    # An exception can hide its reach in a defined term, such as "Excluded Claims".
    terms += [
        each for other in exceptions[:MOST_SHOWN] for each in terms_used(document, other.evidence)
    ]
    # A term that the contract uses everywhere tells least about this clause.
    terms.sort(key=lambda each: document.text.count(each.name) > 25)
    return _referring(_referring(assessment, terms), [*exceptions, *clauses])


def _referring(assessment: Assessment, references: Sequence[Reference]) -> Assessment:
    shown = {each.evidence for each in assessment.references}
    fresh: dict[Evidence, Reference] = {}
    for each in references:
        if each.evidence not in shown and not _is_quoted(each.evidence, assessment):
            fresh.setdefault(each.evidence, each)
    kept = (*assessment.references, *list(fresh.values())[:MOST_SHOWN])
    return assessment.model_copy(update={"references": kept})


def _is_quoted(evidence: Evidence, assessment: Assessment) -> bool:
    return evidence.document is None and any(
        each.start <= evidence.start and evidence.end <= each.end for each in assessment.evidence
    )


def _exceptions_to(document: Document, quote: Evidence) -> list[Evidence]:
    """Return what overrides a quote. An amendment that does so is reported as an amendment."""
    found = [
        *(each.evidence for each in overrides_of(document, quote)),
        *yielded_to(document, quote),
    ]
    distinct = dict.fromkeys(found)
    return [
        each for each in distinct if not in_amendment(document, passage_at(document, each.start))
    ]


def _overridden(
    document: Document, requirement: Requirement, assessment: Assessment
) -> Iterator[Doubt]:
    doubted = {each for doubt in assessment.doubts for each in doubt.evidence}
    found: dict[str, list[Evidence]] = {}
    for quote in assessment.evidence:
        for each in _exceptions_to(document, quote):
            if not (each in doubted or is_customary(document, each, quote, requirement.statement)):
                doubted.add(each)
                reason = (
                    f"The passage at {each.place} lifts or overrides the quote from {quote.place}. "
                    "Check what is left of it."
                )
                found.setdefault(reason, []).append(each)
    for reason, passages in found.items():
        yield Doubt(check="override", reason=reason, evidence=tuple(passages[:MOST_SHOWN]))


def _emptied(document: Document, assessment: Assessment) -> Iterator[Doubt]:
    used = [each for quote in assessment.evidence for each in terms_used(document, quote)]
    for each in used:
        if empties(each.name, each.evidence):
            reason = f"The definition of “{each.name}” may leave little of this. Read it."
            yield Doubt(check="definition", reason=reason, evidence=(each.evidence,))


def _with_amendments(
    documents: Sequence[Document], index: int, requirement: Requirement, assessment: Assessment
) -> Assessment:
    direct = {quote: amendments_to(documents, index, quote) for quote in assessment.evidence}
    relied_on = [each.evidence for each in assessment.references if each.evidence.document is None]
    indirect = {quote: amendments_to(documents, index, quote) for quote in relied_on}
    found: dict[Evidence, Doubt] = {}
    for quote, touches in (*direct.items(), *indirect.items()):
        for touch in touches:
            if quote in direct or touch.effect != "may change":
                found.setdefault(touch.evidence, doubt_from(touch, quote))
    references = [
        Reference(kind="amendment", name=evidence.citation, evidence=evidence) for evidence in found
    ]
    if assessment.reading == "unknown":
        return _referring(assessment, references)
    amended = _referring(assessment, references).doubted(*list(found.values())[:MOST_SHOWN])
    effects = [{touch.effect for touch in touches} for touches in direct.values()]
    relied = requirement.position == "required" and assessment.reading == "stated"
    if not (relied and all(each == {"deletes"} for each in effects)):
        return amended
    quote, deletion = assessment.evidence[0], references[0].evidence
    gone = Reference(kind="clause", name=quote.place, evidence=quote)
    return amended.model_copy(
        update={
            "reading": "absent",
            "rationale": f"It was stated at {quote.place}, which {deletion.citation} deletes.",
            "evidence": (),
            "references": (gone, *references),
            "doubts": tuple(found.values())[:MOST_SHOWN],
            "parties": (),
        }
    )


def doubt_from(touch: Touch, quote: Evidence) -> Doubt:
    reason = (
        f"An amendment ({touch.evidence.citation}) {touch.effect} the passage at {quote.place}. "
        "Check which wording is in force."
    )
    if touch.effect == "withdraws":
        reason = "The quote is part of an amendment, and may be wording that it takes away."
    return Doubt(check="amendment", reason=reason, evidence=(touch.evidence,))
