"""Tell a cover note from an e-mail that may hold terms.

The signs are broad, as a needless document costs less than a missed term. They are English, so a
cover note is also quoted whole in the parcel's account.
"""

import re

from paraph.reviews.documents.extraction import PARAGRAPH_BREAK
from paraph.reviews.documents.types import Document

COVER_NOTE = "is a cover note: “{}”"

_LONGEST_NOTE = 700
_LONGEST_WITH_NOTICES = 6_000
_ADDRESSING = re.compile(r"(?:From|To|Cc|Date): ")
_CITATION = re.compile(
    r"\b(?:[ck]l[aá]us\w{1,4}|sections?|art(?:[ií][ck]\w{2,4})?|para(?:graphs?)?|ziffer)\.? ?\d"
    r"|[§☐☒]",
    re.IGNORECASE,
)
_TERMS = re.compile(
    r"\b(?:clauses?|provisions?|shall|must|(?:may|will|do|does|can|could|would|is|are) ?(?:not|n.t)"
    r"(?! hesitate)|won.t|can.t|no longer|appl(?:y|ies)|agree[sd]?|accept(?:s|ed)?|undertak\w+"
    r"|waive\w*|amend(?:s|ed)?|replac\w+|delet\w+|struck|strike|remov\w+|chang(?:e|es|ed)|void"
    r"|supersed\w+|overrid\w+|prevail\w*|disregard\w*|ignore|withdr[ae]w\w*|exclu[ds]\w+|extend\w*"
    r"|notwithstanding|except\w*|unless|instead|subject to|provided that|condition(?:al)?"
    r"|understanding|liab\w+|indemn\w+|terminat\w+|govern(?:s|ed|ing)|warrant\w*|guarantee\w*"
    r"|entitled|right to|free to|allowed|permitted|(?:you|we|they|party) may|renew\w*|penalt\w+"
    r"|payable|capped|hours|days|weeks|months|years|net \d+|per ?cent|usd|eur|gbp)\b"
    r"|\d ?[%€]|[$€£¥] ?\d",
    re.IGNORECASE,
)
# The notice that a firm's mail server adds is known by what it says to a wrong recipient.
_MISDIRECTED = re.compile(
    r"intended (?:solely|only|exclusively|recipient|addressee|for the)|in error|by mistake", re.I
)
_NOTICE_START = re.compile(
    r"\b(?:this|the) (?:e-?mail|message|communication|transmission)|intended recipient", re.I
)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?]) ")


def cover_note_in(message: Document) -> str | None:
    """Return the subject and the note, or None if the message may hold terms."""
    text = message.text
    if len(text) > _LONGEST_WITH_NOTICES or message.partly_unread or _CITATION.search(text):
        return None
    paragraphs = text.split(PARAGRAPH_BREAK)
    while paragraphs and _ADDRESSING.match(paragraphs[0]):
        del paragraphs[0]
    if paragraphs and paragraphs[0].startswith("Subject: "):
        paragraphs[0] = f"{paragraphs[0].rstrip('.')}."
    note = " ".join(filter(None, map(_without_notice, paragraphs)))
    return None if len(note) > _LONGEST_NOTE or _TERMS.search(note) else note


def _without_notice(paragraph: str) -> str:
    if not _MISDIRECTED.search(paragraph):
        return paragraph
    sentences = _SENTENCE_BREAK.split(paragraph)
    starts = (index for index, each in enumerate(sentences) if _NOTICE_START.search(each))
    return " ".join(sentences[: next(starts, len(sentences))])
