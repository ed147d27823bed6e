"""Exact checks: readings that code makes, where a model could only guess at a number or a name.

A check decides only on wording that it can settle. Anything else is `unknown`, with the reason.
"""

from collections.abc import Sequence

from paraph.reviews.contract.in_force import without_answers
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Doubt, outcome_of
from paraph.reviews.playbooks.checks.figures import check_figures
from paraph.reviews.playbooks.checks.laws import check_law
from paraph.reviews.playbooks.checks.phrases import check_phrases
from paraph.reviews.playbooks.checks.subject import Subject
from paraph.reviews.playbooks.checks.terms import assessed
from paraph.reviews.playbooks.checks.whose import parties_meant
from paraph.reviews.playbooks.quantities.reading import plain, quantities_in
from paraph.reviews.playbooks.schema import Check, Fallback, Requirement

_OTHER_WORDS = Doubt(
    check="wording",
    reason="The check found none of the words that it looks for, but the document may use others.",
)


def check_requirement(
    document: Document,
    requirement: Requirement,
    *,
    party: str | None = None,
    others: Sequence[Document] = (),
) -> Assessment:
    """Read a requirement that has a `check`. The result takes the place of any reviewer's.

    `party` is the side that we are, and `others` are the dossier's other documents.
    """
    check, forbidden = requirement.check, requirement.position == "forbidden"
    assert check
    parties = parties_meant(document, requirement, party)
    found = _check(document, Subject(check, requirement.statement, parties, forbidden), others)
    passes = outcome_of(found.reading, requirement.position) == "met"
    unseen = found.reading == "absent" and not check.phrase
    return found.doubted(_OTHER_WORDS) if passes and unseen else found


def check_fallback(
    document: Document,
    requirement: Requirement,
    fallback: Fallback,
    *,
    party: str | None,
    others: Sequence[Document],
) -> Assessment:
    """Apply a fallback's check. The requirement says what it is about, and whom it binds."""
    check = fallback.check
    assert check
    # A bound of 12% takes its period from the fallback's own words before the requirement's.
    said = quantities_in(plain(fallback.summary))
    if rate := next((each.unit for each in said if each.kind == "percentage"), ""):
        bounds = {"at_least": check.at_least, "at_most": check.at_most}
        update = {side: f"{each} a {rate}" for side, each in bounds.items() if each.endswith("%")}
        check = check.model_copy(update=update)
    parties = parties_meant(document, requirement, party)
    return _check(document, Subject(check, requirement.statement, parties, strict=True), others)


def check_exactly(document: Document, check: Check) -> Assessment:
    """Apply a check that belongs to no requirement, and so means no party in particular."""
    return _check(document, Subject(check), ())


def _check(document: Document, subject: Subject, others: Sequence[Document]) -> Assessment:
    check, document = subject.check, without_answers(document)
    if check.phrase:
        found = check_phrases(document, check.phrase, forbidden=subject.forbidden)
    elif check.governing_law:
        found = check_law(document, subject, others)
    else:
        found = check_figures(document, subject, others)
    if found.reading == "absent" and (document.partly_unread or not document.passages):
        return assessed("unknown", "not found, but some of the document has no text. Run OCR first")
    return found
