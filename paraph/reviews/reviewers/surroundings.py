"""Doubts from what stands around a quote, which a model that sees only the quote cannot raise."""

import re
from collections.abc import Iterator

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Doubt
from paraph.reviews.playbooks.checks.sentences import sentences_of
from paraph.reviews.reviewers.base import cite, passages_under, quotes, text_of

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
    if assessment.reading not in ("stated", "contradicted") or not assessment.evidence:
        return
    first = assessment.evidence[0]
    sentence = next((each for each in sentences_of(document) if each.quote.end > first.start), None)
    if first.unticked or (sentence and sentence.option):
        reason = "The quote seems to be in an option that is not ticked. Check that it was agreed."
        yield Doubt(check="unticked", reason=reason)
    for index in passages_under(document, first)[-1:]:
        following = index + 1
        if following < len(document.passages) and _TAKES_BACK.search(text_of(document, following)):
            reason = f"The next passage may take the quote back: {cite(document, following)}."
            yield Doubt(check="exception", reason=reason, evidence=quotes(document, [following]))
