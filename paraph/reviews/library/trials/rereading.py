"""One review's findings under another playbook.

A reading is kept wherever the requirement asks what it asked before. The rest are read by the exact
checks and the built-in reviewer, whatever model the review had, so no text leaves the machine.
"""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

from paraph.gates.history import deciders
from paraph.reviews.deals.parts import Part
from paraph.reviews.documents.types import Document
from paraph.reviews.doubts import doubts_about
from paraph.reviews.findings import FAILURES, Finding, outcome_of
from paraph.reviews.library.trials.types import Basis, TriedFinding
from paraph.reviews.playbooks.schema import Fallback, Playbook, Requirement
from paraph.reviews.positions import fallbacks_for, has_positions, standing_of
from paraph.reviews.reviewers import Reviewer
from paraph.reviews.state import Review
from paraph.reviews.state_parts import METHOD, ReviewerRef
from paraph.reviews.workflow.fallbacks import with_fallback
from paraph.reviews.workflow.findings import not_applicable
from paraph.reviews.workflow.pinned import Reader, document_of, same_meaning
from paraph.reviews.workflow.reading import read_once


@dataclass(frozen=True)
class Rereading:
    part: Part
    """Of the review as it was decided."""
    playbook: Playbook
    reviewer: Reviewer
    read: Reader

    def findings(self) -> list[TriedFinding]:
        """Return a result for every requirement of either playbook."""
        applying = [r for r in self.playbook.requirements if not not_applicable(r, self._facts)]
        fresh = self._read([each for each in applying if self._needs_reading(each)])
        kept = {each.id for each in self.playbook.requirements}
        removed = [
            TriedFinding(
                requirement=name,
                title=self._asked[name].title,
                before=finding.outcome,
                after=None,
                fallback_before=finding.fallback,
                changed=True,
                basis="removed",
            )
            for name, finding in self._found.items()
            if name not in kept
        ]
        return [*(self._tried(r, fresh.get(r.id)) for r in self.playbook.requirements), *removed]

    def asks_the_same(self, requirement: Requirement) -> bool:
        old = self._asked.get(requirement.id)
        same_party = old and old.whose.casefold() == requirement.whose.casefold()
        return bool(old and same_party and same_meaning(old, requirement))

    @cached_property
    def _asked(self) -> dict[str, Requirement]:
        return {each.id: each for each in self.part.playbook.requirements}

    @cached_property
    def _found(self) -> dict[str, Finding]:
        return {each.id: each for each in self.part.review.findings.value or ()}

    @cached_property
    def _facts(self) -> dict[str, str]:
        """An answer to another question must not excuse a requirement."""
        questions = {(each.id, each.question) for each in self.part.playbook.facts}
        given = ((fact, self.part.review.facts.get(fact.id)) for fact in self.playbook.facts)
        return {f.id: v for f, v in given if v in f.values and (f.id, f.question) in questions}

    @cached_property
    def _documents(self) -> Sequence[Document]:
        return [document_of(each, self.read) for each in self.part.review.documents]

    @cached_property
    def _anew(self) -> Review:
        """The review as if it began today with the built-in reviewer, and carried nothing over."""
        reviewer = ReviewerRef(identity=self.reviewer.identity, method=METHOD)
        update = {"facts": self._facts, "revises": None, "reviewer": reviewer}
        return self.part.review.model_copy(update=update)

    @cached_property
    def _accepted(self) -> set[str | None]:
        """The requirements whose doubtful passes a signer accepted."""
        signed = self.part.whole.sign_off
        votes = deciders(signed) if signed else ()
        return {self.part.own_ids.get(name) for vote in votes for name in vote.accepted}

    def _standing_reading(self, requirement: Requirement) -> Finding | None:
        found = self._found.get(requirement.id)
        was_read = found and found.outcome != "not_applicable"
        return found if was_read and self.asks_the_same(requirement) else None

    def _needs_reading(self, requirement: Requirement) -> bool:
        """Most doubts are raised only against a pass, so a reading that comes to pass needs one."""
        if (kept := self._standing_reading(requirement)) is None:
            return True
        passes = outcome_of(kept.reading, requirement.position) == "met"
        turned = requirement.position != self._asked[requirement.id].position
        return passes and turned and not kept.corrected_from

    def _read(self, requirements: Sequence[Requirement]) -> dict[str, Finding]:
        """Return fresh findings, with the critic's objections among their doubts."""
        if not requirements:
            return {}
        own = self.part.documents
        others = [document_of(d, self.read) for d in self.part.whole.documents if d.name not in own]
        work = read_once(self._anew, self.reviewer, requirements, others, self.read)
        with ThreadPoolExecutor(1) as thread:  # The caller's own may have a running loop.
            findings, objections = thread.submit(asyncio.run, work).result()
        return {each.id: each.doubted(*doubts_about(each, objections)) for each in findings}

    def _tried(self, requirement: Requirement, fresh: Finding | None) -> TriedFinding:
        old, asked = self._found.get(requirement.id), self._asked.get(requirement.id)
        finding, basis, doubts = self._finding(requirement, fresh)
        finding = finding.model_copy(update={"fallback": self._fallback(requirement, finding)})
        in_doubt = finding.outcome == "met" and bool(doubts)
        now = standing_of(requirement, finding)
        then = standing_of(asked, old) if old and asked else None
        fails = finding.outcome in FAILURES
        differs = (
            (old is None or then is None)
            or old.outcome != finding.outcome
            or (then.number, then.role, then.acceptable) != (now.number, now.role, now.acceptable)
        )
        failed = then is not None and then.level in ("fallback", "none")
        worse = then is not None and (
            (then.level, now.level) == ("fallback", "none") or then.acceptable > now.acceptable
        )
        return TriedFinding(
            requirement=requirement.id,
            title=requirement.title,
            before=old.outcome if old else None,
            after=finding.outcome,
            in_doubt=in_doubt,
            fallback_before=old.fallback if old else None,
            fallback=finding.fallback,
            changed=differs or (fresh is not None and (in_doubt or finding.reading == "unknown")),
            newly_fails=fails and (worse or not failed),
            basis=basis,
            rationale=finding.rationale,
            evidence=finding.evidence[:1],
            doubts=tuple(dict.fromkeys(doubts)),
            standing=now.described() if fails and has_positions(requirement) else "",
        )

    def _finding(
        self, requirement: Requirement, fresh: Finding | None
    ) -> tuple[Finding, Basis, list[str]]:
        """Return the finding, what it rests on, and the doubts about it."""
        if excused := not_applicable(requirement, self._facts):
            return excused, "facts", []
        if (kept := self._standing_reading(requirement)) is None:
            assert fresh is not None
            doubts = [*fresh.caveats, *_overruling(self._found.get(requirement.id), fresh)]
            return fresh, "check" if requirement.check else "reviewer", doubts
        doubts = [each.reason for each in doubts_about(kept, self.part.review.findings.objections)]
        if fresh:
            doubts += fresh.caveats
            if fresh.outcome in FAILURES:
                doubts.append(f"Read again for this position, it is {fresh.reading}.")
        elif requirement.id in self._accepted:
            doubts = []
        outcome = outcome_of(kept.reading, requirement.position)
        basis: Basis = "signed" if self.part.review.sign_off else "unsigned"
        finding = kept.model_copy(update={"outcome": outcome, "severity": requirement.severity})
        return finding, "corrected" if kept.corrected_from else basis, doubts

    def _fallback(self, requirement: Requirement, finding: Finding) -> int | None:
        """Keep the fallback that it met, wherever that now stands, unless a better one is met."""
        if finding.outcome not in FAILURES:
            return None
        kept, offered = self._standing_reading(requirement), fallbacks_for(requirement, self._facts)
        numbers, known = [], []
        if kept and kept.outcome in FAILURES:
            asked = self._asked[requirement.id]
            known = [_terms(each) for _, each in fallbacks_for(asked, self.part.review.facts)]
            met = standing_of(asked, kept).fallback
            numbers = [n for n, each in offered if met and _terms(each) == _terms(met)]
        if [_terms(each) for _, each in offered] not in (known, []):
            unplaced = finding.model_copy(update={"fallback": None})
            found = with_fallback(self._anew, requirement, unplaced, self._documents).fallback
            numbers += [found] if found else []
        return min(numbers, default=None)


def _terms(fallback: Fallback) -> tuple[object, ...]:
    return fallback.statement, fallback.wording, fallback.check


def _overruling(old: Finding | None, fresh: Finding) -> list[str]:
    """A rewording must not let the reviewer pass, alone, what a person or a model had failed."""
    if old is None or fresh.reading in (old.reading, "unknown") or old.reading == "unknown":
        return []
    if old.corrected_from:
        return [f"A person read it as {old.reading} under the requirement's earlier wording."]
    if old.outcome in FAILURES and not fresh.exact:
        return [f"The review read it as {old.reading} under the requirement's earlier wording."]
    return []
