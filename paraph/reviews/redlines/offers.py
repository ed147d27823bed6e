"""What a review offers for a redline: each finding's wordings, its place and its default."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from paraph.errors import InvalidInput
from paraph.reviews.contract.outline import flat, per_document, stems
from paraph.reviews.deals.parts import part_by_finding
from paraph.reviews.documents.passages import MARKER, split
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import FAILURES, Evidence, Finding, Frozen, Outcome
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.positions import fallback_in_words, fallbacks_for, standing_of
from paraph.reviews.redlines.placing import Span, last_term, name_of, sentence_around
from paraph.reviews.redlines.types import Choice, Use
from paraph.reviews.state import Review
from paraph.state.text import one_line

_BRACKETED = re.compile(r"\[([^\[\]]{0,300})\]")
_MEANT_AS_IT_IS = re.compile(
    r"(?i)reserved|not used|sic|x|(?:intentionally )?(?:omitted|deleted|left blank)"
)
_JOINT = re.compile(r"(?:[\s.,;:]|\b(?:and/or|and|or)\b){1,8}$")
"""What ties an item of a list to the next."""
_TERM = re.compile(r"\b(?:[Tt]he|[Tt]his|[Ee]ach|[Aa]ny|[Aa]ll) ([A-Z][a-z]+(?: [A-Z][a-z]+){0,3})")


class Wording(Frozen, use_attribute_docstrings=True):
    """One of the playbook's wordings."""

    fallback: int | None
    """Its number, or None for the suggested wording."""
    text: str
    """Empty for a fallback that the playbook only describes."""
    placeholders: tuple[str, ...]
    about: str
    """What the fallback is, and who may accept it. This is never sent."""
    strange_terms: tuple[str, ...] = ()
    """Its capitalised terms, such as Supplier, that the document never uses."""

    @property
    def use(self) -> str:
        """Its name on the form and in the command."""
        return f"fallback-{self.fallback}" if self.fallback else "suggested"


class Offer(Frozen, use_attribute_docstrings=True):
    """What can be sent about one finding."""

    requirement: str
    title: str
    outcome: Outcome
    guidance: str
    standing: str
    """Which of the playbook's positions the contract meets."""
    accepted: bool
    """Whether its deviation was accepted."""
    wordings: tuple[Wording, ...]
    quotes: tuple[Evidence, ...]
    """The whole sentences that the finding quotes. The first is the one to replace."""
    default: Choice


@dataclass(frozen=True)
class Reviewed:
    """A review with what it is pinned to."""

    thread_id: str
    review: Review
    playbook: Playbook
    documents: Mapping[str, Document]
    accepted: Collection[str] = ()
    """The requirements whose deviations were accepted."""
    remarks: Sequence[str] = ()
    """What colleagues have written on the review."""
    people: Collection[str] = ()

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        return {each.id: each for each in self.playbook.requirements}

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """By requirement, worst first."""
        return {finding.id: self._offer(finding) for finding in self.review.ranked}

    def offer(self, requirement: str) -> Offer:
        if requirement not in self.offers:
            failed = [name for name, each in self.offers.items() if each.outcome in FAILURES]
            raise InvalidInput(
                f"The review has no finding '{one_line(requirement, 80)}'. "
                f"Name one such as {', '.join((failed or list(self.offers))[:8])}."
            )
        return self.offers[requirement]

    def document(self, name: str) -> Document:
        if name not in self.documents:
            raise InvalidInput(
                f"The review has no document '{one_line(name, 80)}'. "
                f"Name one of {', '.join(self.documents)}."
            )
        return self.documents[name]

    def end_of_terms(self, name: str) -> str:
        """Return the clause, or the words, after which a new clause goes by default."""
        return self._ends_of_terms[name]

    def quoted_in(self, requirement: str, name: str) -> list[Span]:
        quotes = self.offers[requirement].quotes
        return [(each.start, each.end) for each in quotes if each.document == name]

    @cached_property
    def _ends_of_terms(self) -> dict[str, str]:
        return {name: name_of(each, last_term(each)) for name, each in self.documents.items()}

    @cached_property
    def _homes(self) -> dict[str, str]:
        """The document for each missing clause: the longest that is held to its playbook."""

        def weight(name: str) -> tuple[bool, int]:
            document = self.documents[name]
            return document.format not in ("email", "xlsx"), len(document.text)

        parts = part_by_finding(self.review, self.playbook)
        return {name: max(part.documents, key=weight) for name, part in parts.items()}

    def _offer(self, finding: Finding) -> Offer:
        requirement = self.requirements[finding.id]
        quotes = tuple(dict.fromkeys(map(self._sentence, finding.evidence)))
        if finding.corrected_from and len({(it.document, it.clause) for it in quotes}) == 1:
            quotes = _nearest_first(quotes, requirement)
        use: Use = "nothing"
        if finding.outcome in FAILURES and finding.id not in self.accepted:
            if requirement.suggested_wording:
                use = "suggested"
            elif requirement.comment:
                use = "comment"
        # The quotes of a finding that was not assessed are only the likeliest passages.
        quoted = quotes[0] if quotes and finding.reading != "unknown" else None
        home = quoted.document if quoted and quoted.document else self._homes[finding.id]
        document = self.documents[home]
        wordings = [
            _wording(number, each.wording, fallback_in_words(requirement, number), document)
            for number, each in fallbacks_for(requirement, self.review.facts)
        ]
        if requirement.suggested_wording:
            wordings.insert(0, _wording(None, requirement.suggested_wording, "", document))
        default = Choice(
            requirement=finding.id,
            use=use,
            document=home,
            replace=flat(quoted.quote) if quoted else None,
            after=None if quoted else self.end_of_terms(home),
            comment=requirement.comment,
        )
        return Offer(
            requirement=finding.id,
            title=requirement.title,
            outcome=finding.outcome,
            guidance=requirement.guidance,
            standing=standing_of(requirement, finding).described() if finding.fallback else "",
            accepted=finding.id in self.accepted,
            wordings=tuple(wordings),
            quotes=quotes,
            default=default,
        )

    def _sentence(self, quote: Evidence) -> Evidence:
        document = self.documents[quote.document or next(iter(self.documents))]
        whole = document.excerpt(*sentence_around(document, quote.start, quote.end))
        return whole.model_copy(update={"document": document.name})


def _nearest_first(quotes: Sequence[Evidence], requirement: Requirement) -> tuple[Evidence, ...]:
    """A person cites a whole clause, whose first sentence is often about something else."""
    wordings = (each.wording for each in requirement.all_fallbacks)
    asked = (requirement.title, requirement.statement, requirement.suggested_wording, *wordings)
    subject = stems(" ".join((*asked, *requirement.examples)))

    def likeness(quote: Evidence) -> float:
        own = stems(quote.quote)
        return len(own & subject) / sqrt(len(own) or 1)

    return tuple(sorted(quotes, key=likeness, reverse=True))


def _wording(number: int | None, text: str, about: str, document: Document) -> Wording:
    return Wording(
        fallback=number,
        text=text,
        placeholders=placeholders_in(text),
        about=about,
        strange_terms=strange_terms(text, document),
    )


def strange_terms(wording: str, document: Document) -> tuple[str, ...]:
    """Return the terms, such as "the Supplier", that a wording has and the document has not."""
    terms = dict.fromkeys(_TERM.findall(wording))
    return tuple(each for each in terms if not _has_term(document, each))


def _has_term(document: Document, term: str) -> bool:
    return any(each in _flat_text(document) for each in (term, term.upper()))


@per_document
def _flat_text(document: Document) -> str:
    return flat(document.text)


def caution_about_list(old: str, new: str = "") -> str:
    """A finding is often about one item, and a change to its sentence takes the others with it."""
    passages, kept = (flat(old[start:end]) for start, end in split(old)), flat(new).casefold()
    lost = [
        marker
        for passage in passages
        if (marker := MARKER.match(passage))
        and _JOINT.sub("", passage[marker.end() :]).strip().casefold() not in kept
    ]
    if len(lost) < 2:
        return ""
    which = "" if lost[0]["bullet"] else f", from {lost[0][0]} to {lost[-1][0]}"
    return (
        f"Replacing these words strikes out {len(lost)} items of a list{which}. "
        "If only one is at fault, replace or delete that item's words alone."
    )


def caution_about_default(offer: Offer) -> str:
    return caution_about_list(offer.quotes[0].quote) if offer.default.replace else ""


def placeholders_in(text: str) -> tuple[str, ...]:
    """Return what stands in square brackets, less such words as [Reserved]."""
    found = (flat(each) for each in _BRACKETED.findall(text))
    return tuple(dict.fromkeys(each for each in found if not _MEANT_AS_IT_IS.fullmatch(each)))


def filled(text: str, values: Mapping[str, str]) -> str:
    given = {flat(name).strip("[]").casefold(): value.strip() for name, value in values.items()}
    return _BRACKETED.sub(lambda found: given.get(flat(found[1]).casefold()) or found[0], text)
