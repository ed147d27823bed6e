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
from paraph.reviews.playbooks.schema import Check, Requirement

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
