"""A sentence by which one document of a dossier ends or replaces the whole of another."""

import re

from paraph.reviews.contract.outline import (
    per_document,
    sentence_at,
    texts_of,
    title_of,
    unnumbered,
)
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence

_ENDS = re.compile(
    r"(?i)\b(?:(?:supersed|replac|terminat|restat)es|cancels|rescinds|revokes"
    r"|(?:hereby|agree to) (?:terminate|cancel|rescind|revoke))(?:,? (?:and \w+|in \w+ entirety))*"
    r",? (?:the |that certain )?(?P<name>[^;]{1,100})"
)
_IS_ENDED = re.compile(
    r"(?i)\b(?:is|are|stands|shall be) (?:hereby |now )?"
    r"(?:superseded|replaced|terminated|cancell?ed|rescinded|revoked|(?:null and )?void)\b"
)
_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|unless|when|where|until|once|after|event|extent|conflict\w*|inconsisten\w+|not"
    r"|nothing|upon|case|before|whether)\b"
)
_LEAD = re.compile(r"(?i)^(?:.{0,80}?(?:,| that) (?=the ))?(?:the )?")
_EARLIER = (
    r"(?:original|prior|previous|existing) (?:agreement|contract)\b"
    r"|(?-i:Agreement)(?: in its entirety)?[ .]*$"
)


def ending_of(document: Document, source: Document) -> Evidence | None:
    """Return the sentence of `source` that ends `document`, which it names by its title."""
    if source is document or not document.passages:
        return None
    title = title_of(texts_of(document)[0].strip("#* "))
    named = re.compile(rf"(?i){re.escape(title)}\b|{_EARLIER}" if title else f"(?i){_EARLIER}")
    return next((sentence for name, sentence in _endings(source) if named.match(name)), None)


@per_document
def _endings(document: Document) -> tuple[tuple[str, Evidence], ...]:
    """Return each sentence that ends something at once, after the words that say what it ends."""
    found = []
    for index, text in enumerate(texts_of(document)):
        names = [each["name"] for each in _ENDS.finditer(text)]
        if passive := _IS_ENDED.search(text):
            names.append(_LEAD.sub("", unnumbered(text[: passive.start()])))
        if names and not _CONDITIONAL.search(text):
            found += [(name, sentence_at(document, index)) for name in names]
    return tuple(found)
