"""A reviewer's assessment, made into what a person who looks at the file would accept."""

from collections.abc import Sequence

from paraph.reviews.contract.in_force import in_force, requoted
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.workflow.context import in_context
from paraph.reviews.workflow.forms import with_the_form
from paraph.reviews.workflow.misreadings import with_misreadings


def as_seen(
    documents: Sequence[Document],
    index: int,
    requirement: Requirement,
    assessment: Assessment,
    party: str | None = None,
    *,
    by_chat: bool = False,
) -> Assessment:
    """Complete an assessment of `in_force(documents[index])`.

    A document that an earlier release stored has no unchosen, unsure or recognised stretches, so
    only its context applies, and its review replays as it ran.
    """
    document, terms = documents[index], [in_force(each) for each in documents]
    found = requoted(documents, index, in_context(terms, index, requirement, assessment, party))
    found = with_the_form(document, requirement, found, by_chat=by_chat)
    return with_misreadings(document, requirement, found)
