"""How assessments become a finding: of one document, of a dossier, or of a new version."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import (
    Account,
    Assessment,
    Evidence,
    Finding,
    Reading,
    outcome_of,
    unknown,
    with_related_quotes,
)
from paraph.reviews.playbooks.schema import Requirement, why_not_applicable
from paraph.reviews.positions import why_no_such_fallback
from paraph.reviews.revisions import EarlierCorrection, Revises, Revision
from paraph.reviews.state import Review
from paraph.reviews.workflow.context import in_context

_WITHHELD = (
    "The reviewer reads it as {}, which would pass. A person overruled the reviewer on this in an "
    "earlier version, so the reading is yours to give."
)


def finding_for(requirement: Requirement, assessment: Assessment, **more: Any) -> Finding:
    """Make a finding. Reviewers give the reading; the outcome is policy, and derived only here."""
    return Finding(
        **_fields(assessment),
        **more,
        requirement=requirement.id,
        outcome=outcome_of(assessment.reading, requirement.position),
        severity=requirement.severity,
    )


def not_applicable(requirement: Requirement, facts: Mapping[str, str]) -> Finding | None:
    """Return the finding if a requirement does not apply. Nobody reads the document for it."""
    if (reason := why_not_applicable(requirement, facts)) is None:
        return None
    unread = finding_for(requirement, unknown(reason))
    return unread.model_copy(update={"outcome": "not_applicable"})


def needs_a_reviewer(requirement: Requirement, facts: Mapping[str, str]) -> bool:
    return not (requirement.check or why_not_applicable(requirement, facts))


def account_of(name: str, assessment: Assessment) -> Account:
    return Account(**_fields(assessment) | _renamed(assessment, None, name), document=name)


def assessment_in(account: Account) -> Assessment:
    """Return an account as the reviewer gave it, without the document's name."""
    return Assessment(**_fields(account) | _renamed(account, account.document, None))


def _renamed(assessment: Assessment, old: str | None, new: str | None) -> dict[str, Any]:
    """Rename the document in an assessment's quotes. Those of other documents keep their names."""

    def moved(quote: Evidence) -> Evidence:
        return named(new, [quote])[0] if quote.document == old else quote

    return {"evidence": named(new, assessment.evidence), **with_related_quotes(assessment, moved)}


def named(name: str | None, quotes: Sequence[Evidence]) -> tuple[Evidence, ...]:
    return tuple(quote.model_copy(update={"document": name}) for quote in quotes)


def dossier_finding(
    requirement: Requirement, accounts: Sequence[Account], lengths: Sequence[int]
) -> Finding:
    """Where silence passes, a pass rests on the silent documents too, and takes their doubts."""
    finding = finding_for(requirement, combined(accounts, lengths), accounts=accounts)
    if finding.outcome != "met":
        return finding
    passing = (each for each in accounts if outcome_of(each.reading, requirement.position) == "met")
    return finding.doubted(*(doubt for account in passing for doubt in account.doubts))


def combined(accounts: Sequence[Account], lengths: Sequence[int]) -> Assessment:
    """Combine a dossier's accounts. One document is enough to state it, but all must lack it."""
    ranked = sorted(accounts, key=lambda account: -account.confidence)
    stated, contradicted, unassessed = (
        [account for account in ranked if account.reading == reading]
        for reading in ("stated", "contradicted", "unknown")
    )
    if stated and contradicted:
        # Which prevails turns on dates, signatures and precedence clauses, so a person says.
        rationale = (
            f"The documents conflict. It is stated in {_listed(stated)}, and contradicted in "
            f"{_listed(contradicted)}. Which of them prevails is yours to say."
        )
        both = [*stated, *contradicted]
        return unknown(rationale, leading_quotes(both)).model_copy(update=_context_of(both))
    if speaking := stated or contradicted:
        best, *others = speaking
        also = f" It is also {best.reading} in {_listed(others)}." if others else ""
        return Assessment(
            reading=best.reading,
            confidence=best.confidence,
            rationale=f"{best.document}: {best.rationale}{also}",
            evidence=best.evidence + leading_quotes(others),
            seen=best.seen,
            exact=best.exact,
            **_context_of(speaking),
        )
    if unassessed:
        rationale = f"Not assessed in {_listed(unassessed)}. {unassessed[0].rationale}"
        lacking = [account for account in accounts if account.reading == "absent"]
        context = _context_of([*unassessed, *lacking])
        return unknown(rationale, leading_quotes(unassessed)).model_copy(update=context)
    seen = sum(each.seen * length for each, length in zip(accounts, lengths, strict=True))
    doubtful = ranked[-1]
    rationale = f"Found in no document. Least surely, {doubtful.document}: {doubtful.rationale}"
    # A clause that was deleted, or is the other side's, says more than the others' silence.
    if explained := next((account for account in accounts if account.references), None):
        rationale = f"{explained.document}: {explained.rationale} No other document has it."
    return Assessment(
        reading="absent",
        confidence=doubtful.confidence,
        rationale=rationale,
        seen=min(seen / sum(lengths), 1) if any(lengths) else 1,
        exact=all(account.exact for account in accounts),
        **_context_of(accounts),
    )


def _context_of(accounts: Sequence[Account]) -> dict[str, Any]:
    """Gather the doubts, references and parties of the accounts that a finding rests on."""
    return {"recognised": any(account.recognised for account in accounts)} | {
        name: tuple(dict.fromkeys(each for account in accounts for each in getattr(account, name)))
        for name in ("doubts", "references", "parties")
    }


def leading_quotes(accounts: Sequence[Account]) -> tuple[Evidence, ...]:
    return tuple(quote for account in accounts for quote in account.evidence[:1])


def _fields(assessment: Assessment) -> dict[str, Any]:
    return {name: getattr(assessment, name) for name in Assessment.model_fields}


def first_few(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _listed(accounts: Sequence[Account]) -> str:
    return first_few([account.document for account in accounts], 3)


def carried_over(
    review: Review, requirement: Requirement, fresh: Finding, documents: Sequence[Document]
) -> Finding:
    """Use a person's earlier reading, unless the reviewer quotes text that they never saw.

    Where that reading lapses, the reviewer that it overruled cannot pass the requirement alone.
    """
    revises = review.revises
    earlier = revises.corrections.get(requirement.id) if revises else None
    if not (revises and earlier):
        return fresh
    relied_on = [fresh, *fresh.accounts, *_in_new_context(review, requirement, earlier, documents)]
    if not earlier.intact or _quotes_new_text(review, revises, relied_on):
        # A review of the first release must replay as it ran. Its gate refuses the pass instead.
        if isinstance(revises, Revision) and revises.disputes(fresh):
            withheld = unknown(_WITHHELD.format(fresh.reading), fresh.evidence, seen=fresh.seen)
            return finding_for(requirement, withheld, accounts=fresh.accounts)
        return fresh
    assessment = Assessment(
        reading=earlier.reading,
        confidence=1,
        rationale=f"Carried over from thread {revises.thread_id}, as its evidence is unchanged.",
        evidence=earlier.evidence,
    )
    carried = finding_for(
        requirement,
        assessment,
        fallback=earlier.fallback,
        corrected_from=fresh.reading,
        carried_from=revises.thread_id,
        set_aside=earlier.set_aside,
        accounts=fresh.accounts,
    )
    # Other facts or another position can take the fallback away, and leave the reading.
    lapsed = why_no_such_fallback(requirement, carried, review.facts)
    return carried.model_copy(update={"fallback": None}) if lapsed else carried


def withheld_reading(finding: Finding) -> Reading | None:
    """Return the reviewer's reading, if the finding is unknown only because it was withheld."""
    readings: tuple[Reading, ...] = get_args(Reading)
    withheld = (each for each in readings if finding.rationale == _WITHHELD.format(each))
    return next(withheld, None) if finding.reading == "unknown" else None


def _in_new_context(
    review: Review,
    requirement: Requirement,
    earlier: EarlierCorrection,
    documents: Sequence[Document],
) -> Iterator[Account]:
    """Yield what the new version makes of a person's quotes, which the reviewer may not share."""
    for index, document in enumerate(() if review.of_first_release else documents):
        if own := [each for each in earlier.evidence if each.document in (None, document.name)]:
            theirs = Assessment(
                reading=earlier.reading, confidence=1, rationale="", evidence=named(None, own)
            )
            yield account_of(document.name, in_context(documents, index, requirement, theirs, None))


def _quotes_new_text(review: Review, revises: Revises, assessments: Sequence[Assessment]) -> bool:
    """A new amendment, exception or definition changes a clause whose own words are the same."""
    return any(
        start < quote.end and quote.start < end
        for assessment in assessments
        for quote in (*assessment.evidence, *assessment.related_quotes)
        for start, end in revises.new_text.get(quote.document or review.documents[0].name, ())
    )
