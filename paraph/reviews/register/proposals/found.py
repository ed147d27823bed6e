"""The terms that have been found in one document so far."""

import re
from dataclasses import replace
from typing import Any

from paraph.reviews.contract.in_force import in_force
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.reviews.playbooks.checks.sentences import Sentence, sentences_of
from paraph.reviews.playbooks.checks.terms import UNTICKED
from paraph.reviews.register.terms import QuotedTerm
from paraph.state.text import one_line

_LONGEST_SENTENCE = 3000
"""In characters. Longer stretches are tables or text without stops, and are slow to search."""


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


class TermsFound:
    def __init__(self, document: Document) -> None:
        self.document, self.in_force = document, in_force(document)
        self.sentences = [
            replace(each, own=each.own.strip("| "))  # Markdown puts a bar at each end of a row.
            for each in sentences_of(self.in_force)
            if len(each.own) <= _LONGEST_SENTENCE
            and each.unticked_at(each.own, len(each.own)) != UNTICKED
        ]
        self.terms: dict[str, QuotedTerm[Any]] = {}
        self.remarks: dict[str, str] = {}

    def quote(self, source: Sentence | Evidence) -> Evidence:
        """Return the text itself, with any boxes that were blanked out for reading."""
        quote = source.quote if isinstance(source, Sentence) else source
        text = self.document.text[quote.start : quote.end]
        return quote.model_copy(update={"quote": text, "document": self.document.name})

    def give(
        self, name: str, value: object, *sources: Sentence | Evidence, working: str = ""
    ) -> None:
        """Propose a value. If the document has given another already, the first stays, in doubt."""
        quotes = tuple(dict.fromkeys(map(self.quote, sources)))
        first = self.terms.setdefault(
            name, QuotedTerm(value=value, evidence=quotes, working=working)
        )
        if first.value != value:
            self.remark(name, f"Another passage gives {one_line(str(value), 120)}", quotes[0])

    def remark(self, name: str, words: str, source: Sentence | Evidence) -> None:
        """Keep the first remark on a term, with its passage. `words` has no full stop."""
        quote = self.quote(source)
        self.remarks.setdefault(name, f"{words} ({quote.citation}): “{one_line(quote.quote, 400)}”")
