"""Small contracts, and an assessment of one that is read in its context."""

from paraph.reviews.documents.reading import from_text
from paraph.reviews.findings import Assessment
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.workflow.context import in_context

PREAMBLE = (
    "HAULAGE AGREEMENT\n\nThis agreement is made between Kestrel Freight Limited, of Hull "
    '(the "Supplier"), and Marlow Foods, Inc., an Ohio corporation (the "Client").'
)


def contract(*clauses, preamble=PREAMBLE, name="haulage.txt"):
    numbered = (f"{number}. {clause}" for number, clause in enumerate(clauses, 1))
    return from_text("\n\n".join(filter(None, [preamble, *numbered])), name)


def index_of(document, words):
    return next(n for n, p in enumerate(document.passages) if words in document.quote(p).quote)


def quote_of(document, words):
    return document.quote(document.passages[index_of(document, words)])


def read(documents, words, statement, *, party=None, reading="stated", **more):
    """Read in context an assessment that quotes the passages which first hold these words."""
    documents = documents if isinstance(documents, list) else [documents]
    words = [words] if isinstance(words, str) else words
    index = next(n for n, each in enumerate(documents) if words[0] in each.text)
    fields = {"id": "r", "title": "R", "position": "required", "severity": "high"} | more
    evidence = tuple(quote_of(documents[index], each) for each in words)
    assessment = Assessment(reading=reading, confidence=0.9, rationale="So.", evidence=evidence)
    requirement = Requirement(statement=statement, **fields)
    return in_context(documents, index, requirement, assessment, party)


def verdict(assessment):
    """Return "clean", "absent", or the checks that doubt it."""
    if assessment.reading == "absent":
        return "absent"
    return " ".join(sorted({doubt.check for doubt in assessment.doubts})) or "clean"
