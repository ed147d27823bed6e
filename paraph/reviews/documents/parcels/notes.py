"""Tell a cover note from an e-mail that may hold terms.

The signs are broad, as a needless document costs less than a missed term. They can still miss one,
so a cover note is also quoted whole in the parcel's account.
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
    r"|entitled|right to|free to|allowed|permitted|(?-i:may)|rather than|renew\w*|penalt\w+"
    r"|payable|capped|hours|days|weeks|months|years|net \d+|per ?cent|usd|eur|gbp)\b"
    r"|\d ?[%€]|[$€£¥] ?\d",
    re.IGNORECASE,
)
# What a cover note talks about: its attachments, what to do with them, and courtesies.
_COVERING = re.compile(
    r"\b(?:attach|enclos|here(?:with| is| are|.s)|please|kindly|thank|regard|hop(?:e|ing)|sorry"
    r"|apolog|let (?:me|us) know|question|hesitate|forward|review|sign|sen[dt]|cop(?:y|ies)|draft"
    r"|as (?:discussed|promised|requested)|(?:nice|good|great|pleasure|happy|glad) |get back"
    r"|in touch|reach out|call\b|registered|ci-joint|anbei|adjunt|allegat|bijlage)",
    re.IGNORECASE,
)
_FEWEST_IN_STATEMENT = 4
"""Of words in lower case. Names, titles and addresses have fewer."""
_OVERRULING = re.compile(
    r"\b(?:disregard\w*|ignore (?:the|that|what|any)|waive[sd]?|struck|strike|crossed out|void"
    r"|supersed\w+|overrid\w+|no longer|on (?:the )?(?:understanding|condition|basis that)"
    r"|(?:not|cannot|\w{1,7}n.t) (?:be )?(?:appl|bind|bound|accept|agree|honou?r)\w*)\b",
    re.IGNORECASE,
)
# The review itself ties such a sentence to its clause, and doubts only what rests on that.
_AMENDING = re.compile(r"(?:does|shall|will) not apply|(?:is|are) (?:waived|superseded|void)")
_LONGEST_QUOTE = 300
# The notice that a firm's mail server adds is known by what it says to a wrong recipient.
_MISDIRECTED = re.compile(
    r"intended (?:solely|only|exclusively|recipient|addressee|for the)|in error|by mistake", re.I
)
_NOTICE_START = re.compile(
    r"\b(?:this|the) (?:e-?mail|message|communication|transmission)|intended recipient", re.I
)
_BANNER = re.compile(
    r"\b(?:originated|was sent|came) from outside|\bdo not (?:click|reply to this|share this e)",
    re.I,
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
    kept = list(filter(None, map(_without_notice, paragraphs)))
    note = " ".join(kept)
    sentences = (each for paragraph in kept for each in _SENTENCE_BREAK.split(paragraph))
    if len(note) > _LONGEST_NOTE or _TERMS.search(note) or any(map(_is_statement, sentences)):
        return None
    return note


def _is_statement(sentence: str) -> bool:
    """Whether a sentence says something of its own, which any playbook might ask about."""
    words = sum(word.rstrip(".,;:!?").isalpha() and word.islower() for word in sentence.split())
    is_subject = sentence.startswith("Subject: ")
    return words >= _FEWEST_IN_STATEMENT and not (is_subject or _COVERING.search(sentence))


def speaks_of_terms(text: str) -> bool:
    return bool(_CITATION.search(text) or _TERMS.search(text))


def overruling_in(message: Document) -> str | None:
    """Return a sentence that may take something away from an attachment, without saying what."""
    for paragraph in message.text.split(PARAGRAPH_BREAK):
        for sentence in _SENTENCE_BREAK.split(_without_notice(paragraph)):
            is_placed = _CITATION.search(sentence) and _AMENDING.search(sentence)
            if not is_placed and (found := _OVERRULING.search(sentence)):
                start = max(found.end() - _LONGEST_QUOTE // 2, 0)
                return sentence[start : start + _LONGEST_QUOTE]
    return None


def _without_notice(paragraph: str) -> str:
    sentences = [each for each in _SENTENCE_BREAK.split(paragraph) if not _BANNER.search(each)]
    if not _MISDIRECTED.search(paragraph):
        return " ".join(sentences)
    starts = (index for index, each in enumerate(sentences) if _NOTICE_START.search(each))
    return " ".join(sentences[: next(starts, len(sentences))])
