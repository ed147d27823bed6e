"""A reviewer's assessment, made into what a person who looks at the file would accept."""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.contract.in_force import in_force, requoted
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import ANSWERS, Assessment, Doubt
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.workflow.context import in_context
from paraph.reviews.workflow.forms import doubts_about_choice, with_the_form
from paraph.reviews.workflow.misreadings import doubts_about_text, with_misreadings

# Stored reviews replay the reviewers' advice to run OCR, so it is replaced here and not at source.
_OLD_ADVICE = re.compile(r"some (?:pages have|of the document has) no text\. Run OCR[^.]*\.")
_ADVICE = "some of the document could not be read, by OCR or otherwise. The warnings say why."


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
    if document.unread_explained:
        found = found.model_copy(update={"rationale": _OLD_ADVICE.sub(_ADVICE, found.rationale)})
    if found.reading in ANSWERS:
        found = found.doubted(*_doubts_about_references(documents, document, found))
    found = with_the_form(document, requirement, found, by_chat=by_chat)
    return with_misreadings(document, requirement, found)


def _doubts_about_references(
    documents: Sequence[Document], own: Document, assessment: Assessment
) -> Iterator[Doubt]:
    """What a quote refers to may be in another document of the dossier, such as a scanned form."""
    by_name = {each.name: each for each in documents}
    for quote in (each.evidence for each in assessment.references):
        source = by_name[quote.document] if quote.document else own
        yield from doubts_about_choice(source, quote)
        if source is not own:
            for doubt in doubts_about_text(source, [quote]):
                yield doubt.model_copy(update={"evidence": (quote,)})
