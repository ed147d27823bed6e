"""Find the best of a requirement's fallbacks that a failing contract meets.

A fallback can send a deviation to a less senior approver. So only an exact check or the fallback's
very wording finds one, and only without any doubt. For the rest, a person says.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from paraph.reviews.contract.citations import citations_in, outer_clauses, reaches
from paraph.reviews.contract.in_force import in_force
from paraph.reviews.contract.outline import overlap, title_of, unnumbered
from paraph.reviews.deals.amending import unread_among, with_doubts_from
from paraph.reviews.documents.passages import SENTENCE_END
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import FAILURES, Assessment, Evidence, Finding, Reference, unknown
from paraph.reviews.playbooks.checks import check_fallback
from paraph.reviews.playbooks.checks.hedges import CONDITION, EXCEPTION, NEGATION, taken_back, words
from paraph.reviews.playbooks.checks.indirect import lifted_elsewhere
from paraph.reviews.playbooks.checks.sentences import Sentence, sentences_of
from paraph.reviews.playbooks.schema import Fallback, Requirement
from paraph.reviews.positions import fallbacks_for
from paraph.reviews.revisions import Revision
from paraph.reviews.state import Review
from paraph.reviews.workflow.findings import named
from paraph.reviews.workflow.seen import as_seen

_ABSENT = Assessment(reading="absent", confidence=1, rationale="")
# A bracket counts as a word, so that "[30] days", which is still open, is not "30 days".
_WORD = re.compile(r"[\w%$€£]+|[\[?]")
_POINTS_AHEAD = words(
    r"(?:next|following) (?:\w+ )?(?:sentence|paragraph|clause|section|term|word|provision)\w*"
    r"|what follows"
)
_POINTS_AT_A_FIGURE = words(
    r"(?:th(?:e|at|is|ese|ose)|such|said) (?:\w+ )?"
    r"(?:sum|amount|figure|limit|cap|period|deadline|rate|percentage)s?(?! of\b)"
)


def with_fallback(
    review: Review,
    requirement: Requirement,
    finding: Finding,
    documents: Sequence[Document],
    others: Sequence[Document] = (),
) -> Finding:
    """`others` are a deal's documents that are not held to the requirement, but may amend it."""
    if finding.outcome not in FAILURES or not requirement.fallbacks:
        return finding
    references = [each for each in finding.references if each.kind != "fallback"]
    met, unread = None, any(each.partly_unread for each in documents) or unread_among(others)
    for number, fallback in () if unread else fallbacks_for(requirement, review.facts):
        quotes = _FallbackSearch(review, requirement, number, fallback).quotes(documents, others)
        # A clause that fails the requirement and is no part of the fallback may fail that too.
        if quotes and _all_among(finding.evidence, quotes):
            fresh = (each for each in quotes if each not in finding.evidence)
            name, met = f"fallback {number}", number
            references += [Reference(kind="fallback", name=name, evidence=each) for each in fresh]
            break
    return finding.model_copy(update={"fallback": met, "references": tuple(references)})


@dataclass(frozen=True)
class _FallbackSearch:
    review: Review
    requirement: Requirement
    number: int
    fallback: Fallback

    def quotes(self, documents: Sequence[Document], others: Sequence[Document]) -> list[Evidence]:
        """Return the passages that meet the fallback, or none if any document leaves that open."""
        # A fallback says what is acceptable, even where the requirement names what is forbidden.
        update = {"position": "required", "check": self.fallback.check}
        wanted = self.requirement.model_copy(update=update)
        terms = [in_force(each) for each in documents]
        quotes: list[Evidence] = []
        for index, document in enumerate(terms):
            party = self.review.party_in(document.name)
            found = self._by_wording(document)
            if self.fallback.check:
                rest = [each for each in terms if each is not document]
                checked = check_fallback(document, wanted, self.fallback, party=party, others=rest)
                # Our own wording needs no check, but another clause on its subject does.
                is_ours = found.reading == "stated" and _all_among(checked.evidence, found.evidence)
                found = found if is_ours and checked.reading != "contradicted" else checked
            seen = as_seen(documents, index, wanted, found, party)
            seen = with_doubts_from(others, documents, index, seen)
            if seen.doubts or seen.reading not in ("stated", "absent"):
                return []
            if any(_is_revisited(document, each, seen.evidence) for each in seen.evidence):
                return []
            quotes += named(document.name if self.review.dossier else None, seen.evidence)
        return quotes

    def _by_wording(self, document: Document) -> Assessment:
        """Find the wording as whole sentences, with nothing around them that could undo them."""
        sentences, quotes = sentences_of(document), []
        for first, last in _places_of(self.fallback.wording, sentences):
            quote = document.excerpt(sentences[first].quote.start, sentences[last].quote.end)
            rest = _rest_of_paragraph(sentences, last)
            if (
                _is_introduced(sentences, first)
                or taken_back(each.own for each in (*rest, *sentences[last + 1 : last + 2]))
                or lifted_elsewhere(document, sentences[first])
                or (rest and not self._was_put_before(document, quote, rest))
            ):
                return unknown("", (quote,))
            quotes.append(quote)
        if not quotes:
            return _ABSENT
        return Assessment(reading="stated", confidence=1, rationale="", evidence=tuple(quotes))

    def _was_put_before(
        self, document: Document, quote: Evidence, rest: Sequence[Sentence]
    ) -> bool:
        """Whether the wording came into a paragraph whose rest has stayed as we had read it.

        That is how a redline of one sentence comes back accepted.
        """
        revises = self.review.revises
        if not isinstance(revises, Revision):
            return False
        spans = revises.new_text.get(document.name, ())

        def is_new(each: Evidence) -> bool:
            return any(start < each.end and each.start < end for start, end in spans)

        came = is_new(quote) or revises.fallbacks.get(self.requirement.id) == self.number
        return came and not any(is_new(each.quote) for each in rest)


def _is_revisited(document: Document, quote: Evidence, quotes: Sequence[Evidence]) -> bool:
    """Whether "that sum" comes up again, in the next sentence or in one that cites the clause.

    No check can tell what such a sentence does to the figure.
    """
    sentences = [it for it in sentences_of(document) if not _all_among([it.quote], quotes)]
    after = [it for it in sentences if it.quote.start >= quote.end and not title_of(it.own)][:1]
    top = outer_clauses(quote.clause)[-1] if quote.clause else None
    for sentence in (each for each in sentences if _POINTS_AT_A_FIGURE.search(each.own)):
        if sentence in after and (top is None or reaches(top, sentence.quote.clause)):
            return True
        cited = (number for each in citations_in(sentence.own) for number in each.clauses)
        if any(reaches(number, quote.clause, sentence.quote) for number in cited):
            return True
    return False


def _places_of(wording: str, sentences: Sequence[Sentence]) -> Iterator[tuple[int, int]]:
    """Yield the first and last of each run of sentences that is the wording, word for word."""
    wanted = _words(unnumbered(wording))
    if not wanted or "[" in wanted:  # Only a check or a person can judge what fills a blank.
        return
    for first, sentence in enumerate(sentences):
        heading, _, after = sentence.own.partition(": ")
        for opening in (sentence.own, after) if _is_heading(heading) else (sentence.own,):
            found, last = _words(opening), first
            while found and found == wanted[: len(found)] != wanted and last + 1 < len(sentences):
                last += 1
                found += _words(sentences[last].own)
            if found == wanted and not sentences[last].own.endswith((":", ",", ";")):
                yield first, last


def _is_introduced(sentences: Sequence[Sentence], position: int) -> bool:
    """Whether earlier words lead into a sentence, as "If the Customer buys Premium:" does."""
    lead_in = sentences[position].lead_in
    if lead_in and not _is_heading(lead_in):
        return True
    before = sentences[position - 1].own if position else "."
    is_closed = SENTENCE_END.search(before[-5:]) or _is_heading(before) or before.isupper()
    return not is_closed or bool(_POINTS_AHEAD.search(before))


def _is_heading(text: str) -> bool:
    return bool(title_of(text)) and not any(
        each.search(text) for each in (NEGATION, CONDITION, EXCEPTION)
    )


def _rest_of_paragraph(sentences: Sequence[Sentence], position: int) -> list[Sentence]:
    return list(takewhile(lambda each: not each.opens_paragraph, sentences[position + 1 :]))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _all_among(quotes: Sequence[Evidence], among: Sequence[Evidence]) -> bool:
    return all(any(q.document == e.document and overlap(q, e) for e in among) for q in quotes)
