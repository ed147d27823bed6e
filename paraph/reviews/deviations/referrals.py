"""What an approver must decide about a finding, and what their decision then holds for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from paraph.reviews.changes import TextVersion
from paraph.reviews.deviations.bargain import Bargains
from paraph.reviews.deviations.types import Kind, Overruled, Referral
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import FAILURES, Assessment, Evidence, Finding, outcome_of
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.positions import approver_of, fallback_in_words, standing_of
from paraph.reviews.state import Review
from paraph.reviews.workflow.context import in_context
from paraph.reviews.workflow.findings import named
from paraph.reviews.workflow.pinned import Reader, document_of, meaning_of
from paraph.state.codec import canonical, digest


class Former(NamedTuple):
    """A finding as it once stood."""

    finding: Finding
    refused: bool = False
    """An approver refused it."""
    is_here: bool = True
    """It was read in this version of the contract."""


@dataclass
class Referrer:
    thread_id: str
    review: Review
    read: Reader
    asked: Sequence[Referral]
    """Those that this review has made already."""

    def referrals(
        self, requirement: Requirement, finding: Finding, formerly: Sequence[Former]
    ) -> Iterator[Referral]:
        """Yield the finding's deviation, if it is one, and then any correction to confirm."""
        standing = standing_of(requirement, finding)
        if standing.level == "unknown" or not standing.acceptable:
            return
        worse = _worst_overruled(requirement, finding, formerly)
        refer = partial(self._referral, requirement, finding, formerly, worse)
        if standing.role:
            yield refer("deviation", standing.role)
        role = worse and approver_of(requirement, worse.finding.fallback)
        if not (worse and role) or role == standing.role:
            return
        # Only a person can tell that a fallback without a check is met, so saying so contradicts
        # nobody, and that fallback's own approver is the judge of it.
        is_judged = standing.role and standing.fallback and not standing.fallback.check
        if worse.refused or not is_judged:
            yield refer("correction", role)

    def _referral(
        self,
        requirement: Requirement,
        finding: Finding,
        formerly: Sequence[Former],
        worse: Former | None,
        kind: Kind,
        role: str,
    ) -> Referral:
        review, standing = self.review, standing_of(requirement, finding)
        overruled = None
        if worse:
            was = worse.finding
            # A review keeps no text of an earlier version, which may be erased by itself.
            quotes = was.evidence if worse.is_here else ()
            overruled = Overruled(reading=was.reading, fallback=was.fallback, evidence=quotes)
        # Working out a key means reading the contract, which is slow for a whole queue.
        same = (it for it in self.asked if (it.kind, it.role, it.finding) == (kind, role, finding))
        known = next((it.key for it in same if it.overruled == overruled), None)
        shown = {*finding.evidence, *(overruled.evidence if overruled else ())}
        dropped = (it for each in formerly if each.is_here for it in each.finding.evidence)
        numbers = range(1, len(requirement.all_fallbacks) + 1)
        return Referral(
            key=known or self._key(requirement, finding, worse, kind, role),
            kind=kind,
            role=role,
            review=self.thread_id,
            name=review.name,
            documents=review.documents,
            party=review.party,
            facts=review.facts,
            title=requirement.title,
            position=requirement.position,
            statement=requirement.statement,
            guidance=requirement.guidance,
            fallbacks=tuple(fallback_in_words(requirement, number) for number in numbers),
            standing=standing.described(),
            finding=finding,
            doubts=tuple(review.doubts_about(finding)),
            overruled=overruled,
            # An edit in raw JSON need not mark itself as a correction.
            by_a_person=bool(finding.corrected_from or any(not it.refused for it in formerly)),
            other_passages=tuple(it for it in dict.fromkeys(dropped) if it not in shown),
        )

    def _key(
        self,
        requirement: Requirement,
        finding: Finding,
        worse: Former | None,
        kind: Kind,
        role: str,
    ) -> str:
        review, fallback = self.review, standing_of(requirement, finding).fallback
        policy = [requirement.id, meaning_of(requirement), requirement.position, requirement.whose]
        level = [finding.reading, fallback and fallback.model_dump(exclude_defaults=True), role]
        case: list[object] = [review.facts, review.party, self._words(requirement, finding)]
        if worse and kind == "correction":
            was = worse.finding
            case.append([was.reading, *(each.quote.split() for each in was.evidence)])
        return digest(canonical([kind, policy, level, case]))[:32]

    def _words(self, requirement: Requirement, finding: Finding) -> list[str]:
        """Return the clauses that the finding rests on, and all that may bear on them."""
        meeting = [each.evidence for each in finding.references if each.kind == "fallback"]
        quotes = [*finding.evidence, *meeting]
        if not quotes and (finding.reading != "absent" or finding.fallback):
            # Something in the text fails, and nobody has said what.
            return sorted(digest(canonical(each.keys)) for each in self._texts)
        quotes = quotes or [*finding.set_aside, *(each.evidence for each in finding.references)]
        return self._bargains.words(requirement, quotes, list(self._context(requirement, quotes)))

    def _context(self, requirement: Requirement, quotes: Sequence[Evidence]) -> Iterator[Evidence]:
        documents = [each.document for each in self._texts]
        for index, text in enumerate(self._texts):
            if own := named(None, [each for each in quotes if each.document == text.label]):
                alone = Assessment(reading="contradicted", confidence=1, rationale="", evidence=own)
                for each in in_context(documents, index, requirement, alone, None).references:
                    name = each.evidence.document or text.document.name
                    yield each.evidence.model_copy(update={"document": name})

    @cached_property
    def _bargains(self) -> Bargains:
        return Bargains(self._texts)

    @cached_property
    def _texts(self) -> list[TextVersion]:
        documents: list[Document] = [document_of(each, self.read) for each in self.review.documents]
        return [TextVersion(d, d.name if self.review.dossier else None) for d in documents]


def contract_of(referral: Referral, read: Reader) -> list[bytes]:
    """The files and their texts go with a referral, so that its approver can read them."""
    return [read(it) for each in referral.documents for it in (each.sha256, each.text_sha256)]


def _worst_overruled(
    requirement: Requirement, finding: Finding, formerly: Sequence[Former]
) -> Former | None:
    """Return the worst failure that the finding has replaced, if that was worse than it is."""
    failures = [each for each in formerly if each.finding.outcome in FAILURES]
    if not failures and (reading := finding.corrected_from):
        # The correction came from an earlier version, where the reviewer may have read otherwise.
        outcome = outcome_of(reading, requirement.position)
        was = {"reading": reading, "outcome": outcome, "fallback": None, "evidence": ()}
        failures = [Former(finding.model_copy(update=was))]
    worse = [each for each in failures if _badness(each.finding) > _badness(finding)]
    return max(worse, key=lambda each: (each.refused, _badness(each.finding)), default=None)


def _badness(finding: Finding) -> float:
    return (finding.fallback or inf) if finding.outcome in FAILURES else 0
