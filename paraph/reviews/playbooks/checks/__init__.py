"""Exact checks: readings that code makes, where a model could only guess at a number or a name."""

from collections.abc import Sequence

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment
from paraph.reviews.first_release import checks as first_release
from paraph.reviews.playbooks.schema import Check, Requirement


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
    assert requirement.check
    return check_exactly(document, requirement.check)


def check_exactly(document: Document, check: Check) -> Assessment:
    """Apply a check that belongs to no requirement, and so means no party in particular."""
    found = first_release.check_exactly(document, check)
    return found.model_copy(update={"exact": True, "confidence": float(found.reading != "unknown")})
