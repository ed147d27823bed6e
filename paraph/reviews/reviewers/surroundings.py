"""Doubts from what stands around a quote, which a model that sees only the quote cannot raise."""

import re
from collections.abc import Iterator

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import ANSWERS, Assessment, Doubt
from paraph.reviews.playbooks.checks.sentences import sentences_of
from paraph.reviews.reviewers.base import cite, passages_under, quotes, text_of
from paraph.reviews.reviewers.features import features_of

_HEADING_WORDS = 6

# "This does not apply to backups" only narrows a term, as nearly every contract does somewhere.
_TAKES_BACK = re.compile(
    r"\b(this|that|these|those|foregoing|preceding|above) "
    r"(dut(y|ies)|obligations?|requirements?|restrictions?|limit\w*|rights?|sentence|promise)\b"
    r"[^.;]{0,40}\b(not apply(?! to| in| where| with)|waived|lapses?"
    r"|not binding|optional|no effect)"
    r"|^(however|but|nevertheless)\b[^.;]{0,60}\b(need not|no (duty|obligation)"
    r"|not (required|obliged|bound)) (to )?(do so|comply)",
    re.IGNORECASE,
)


def doubts_around(document: Document, assessment: Assessment) -> Iterator[Doubt]:
    if assessment.reading not in ANSWERS or not assessment.evidence:
        return
    first = assessment.evidence[0]
    sentence = next((each for each in sentences_of(document) if each.quote.end > first.start), None)
    if first.unticked or (sentence and sentence.option):
        reason = "The quote seems to be in an option that is not ticked. Check that it was agreed."
        yield Doubt(check="unticked", reason=reason)
    quoted = [index for quote in assessment.evidence for index in passages_under(document, quote)]
    if quoted and all(_is_only_a_heading(document, index) for index in quoted):
        reason = "The quote is only a heading. Check that a clause says it."
        yield Doubt(check="heading", reason=reason)
    for index in passages_under(document, first)[-1:]:
        following = index + 1
        if following < len(document.passages) and _TAKES_BACK.search(text_of(document, following)):
            reason = f"The next passage may take the quote back: {cite(document, following)}."
            yield Doubt(check="exception", reason=reason, evidence=quotes(document, [following]))


def _is_only_a_heading(document: Document, index: int) -> bool:
    """A short sentence in capitals, a list's item and a form's "Law: Ohio" all say something."""
    text = text_of(document, index)
    if text.endswith((".", ";")) or ":" in text or "|" in text:
        return False
    if features_of(document).lead_ins[index] is not None:
        return False
    return len(text.lstrip("# ").split()) <= _HEADING_WORDS
