"""Go through past reviews, or the register, with another playbook, for as long as time allows."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from paraph.accounts.types import AUDITOR, User
from paraph.engine.engine import Engine
from paraph.errors import InvalidInput, NotFound, ParaphError, Unavailable
from paraph.gates.history import read_history
from paraph.gates.visibility import VisibleRuns
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.library import queries
from paraph.reviews.library.trials.rereading import Rereading
from paraph.reviews.library.trials.types import PlaybookTrial, TriedContract, TriedFinding, Verdict
from paraph.reviews.library.trials.waivers import with_its_waiver
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.register.finding import restricted_user
from paraph.reviews.register.types import RegisterEntry
from paraph.reviews.reviewer_selection import weights_in_use
from paraph.reviews.reviewers import BuiltinReviewer, CheckedReviewer
from paraph.reviews.state import WORKFLOW, Review
from paraph.reviews.workflow.pinned import playbook_of
from paraph.state.sign_offs import Actor

if TYPE_CHECKING:
    from paraph.app import Paraph

_AT_A_TIME = 100
_SEES_ALL = User(name="", roles=frozenset([AUDITOR]))
_ONLY_YOURS = (
    "This covers only what you may see: what you submitted, and what had a gate for one of your "
    "roles. With the role reviewer or auditor it would cover everything."
)


class _Candidate(NamedTuple):
    after: str
    """The place from which to go on once this one is done."""
    thread_id: str | None
    """None if it is plainly not to be tried."""
    entry: RegisterEntry | None = None


@dataclass(frozen=True)
class Trying:
    app: "Paraph"
    engine: Engine
    actor: Actor
    playbook: Playbook
    under: str

    def on_reviews(self, after: str | None, seconds: float | None) -> PlaybookTrial:
        """Try it on reviews, newest first, less what-ifs and those cancelled or erased."""
        database, tenant = self.engine.database, self.app.tenant
        view = VisibleRuns(database, tenant, self._restricted or _SEES_ALL)

        def candidates(after: str | None) -> Iterator[_Candidate]:
            while found := view.runs(workflow=WORKFLOW, after=after, limit=_AT_A_TIME):
                for run in found:
                    real = not run.forked_from and run.status not in ("cancelled", "erased")
                    yield _Candidate(run.thread_id, run.thread_id if real else None)
                after = found[-1].thread_id

        count = partial(queries.count_runs, workflow=WORKFLOW)
        total = None if self._restricted else database.run(tenant, count, snapshot=True)
        return self._through("reviews", candidates(after), total, seconds, bool(after))

    def on_register(self, after: str | None, seconds: float | None) -> PlaybookTrial:
        """Try it on the register's current contracts, newest first."""
        find = partial(self.app.register.find, actor=self.actor)

        # The register gives a place only for each page, so ours adds the last entry that is done.
        def candidates(page: str, done: str) -> Iterator[_Candidate]:
            while True:
                found = find(after=page or None, limit=_AT_A_TIME)
                threads = [each.thread_id for each in found.entries]
                for entry in found.entries[threads.index(done) + 1 if done in threads else 0 :]:
                    wanted = entry.thread_id if self.under in entry.playbooks else None
                    yield _Candidate(f"{page}:{entry.thread_id}", wanted, entry)
                if found.next is None:
                    return
                page = found.next

        page, _, done = (after or "").partition(":")
        return self._through(
            "register", candidates(page, done), find(limit=1).total, seconds, bool(after)
        )

    def _through(
        self,
        of: Literal["reviews", "register"],
        candidates: Iterator[_Candidate],
        total: int | None,
        seconds: float | None,
        resumed: bool,
    ) -> PlaybookTrial:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise InvalidInput("The seconds must be a number, from 0 up.")
        deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        contracts, checked, looked_at = list[TriedContract](), 0, 0
        last = stopped = None
        for candidate in candidates:
            if last is not None and time.monotonic() >= deadline:
                stopped = last
                break
            looked_at, last = looked_at + 1, candidate.after
            if candidate.thread_id and (
                tried := self._safely(candidate.thread_id, candidate.entry)
            ):
                checked += 1
                contracts += [tried] if tried.findings or tried.problem else []
        notes = [_ONLY_YOURS] if self._restricted else []
        if not (checked or stopped or resumed):
            notes.append(
                f"Nothing here was reviewed under {self.under!r}, so this shows nothing. "
                "To take what was reviewed under another playbook, name that one."
            )
        return PlaybookTrial(
            playbook=self.playbook.name,
            digest=self.playbook.digest,
            under=self.under,
            of=of,
            contracts=tuple(contracts),
            checked=checked,
            looked_at=looked_at,
            total=total,
            next=stopped,
            notes=tuple(notes),
        )

    @cached_property
    def _restricted(self) -> User | None:
        return self.engine.database.run(self.app.tenant, lambda tx: restricted_user(tx, self.actor))

    @cached_property
    def _reviewer(self) -> CheckedReviewer:
        settings = self.engine.settings.review
        builtin = BuiltinReviewer(weights_in_use(self.engine, self.app.tenant, self.playbook))
        return CheckedReviewer(builtin, None if settings.entailment == "none" else settings)

    def _safely(self, thread_id: str, entry: RegisterEntry | None) -> TriedContract | None:
        """One contract that cannot be read must neither stop the rest nor count as a pass."""
        try:
            return self._contract(thread_id, entry)
        except Unavailable:
            raise
        except ParaphError as error:
            name = entry.title if entry else thread_id
            return TriedContract(
                thread_id=thread_id, name=name, verdict="needs_reading", problem=str(error)
            )

    def _contract(self, thread_id: str, entry: RegisterEntry | None) -> TriedContract | None:
        """Return None if the review was not under the playbook."""
        state, read = self.app.get(thread_id).state, partial(self.app.attachment, thread_id)
        if not isinstance(state, Review):
            raise NotFound("Its review can no longer be read. It may just have been erased.")
        if all(each.name != self.under for each in state.playbook.parts or [state.playbook]):
            return None
        review = state.as_decided(read_history(self.engine.database, self.app.tenant, thread_id))
        if not review.findings.value:
            raise NotFound("Its review has no findings yet. Try again once it has.")
        parts = parts_of(review, playbook_of(review.playbook, read))
        (part,) = (each for each in parts if each.playbook.name == self.under)
        rereading = Rereading(part, self.playbook, self._reviewer, read)
        findings = rereading.findings()
        if entry:
            reported = (f for f in findings if f.changed or f.fails or f.needs_reading)
            findings = [with_its_waiver(f, entry, rereading) for f in reported]
        else:
            findings = [each for each in findings if each.changed]
        findings.sort(key=lambda each: (not each.newly_fails, not each.changed))
        name = entry.title if entry else review.name
        return TriedContract(
            thread_id=thread_id, name=name, verdict=_verdict(findings), findings=tuple(findings)
        )


def _verdict(findings: Sequence[TriedFinding]) -> Verdict:
    if any(each.newly_fails for each in findings):
        return "newly_fails"
    if any(each.needs_reading for each in findings):
        return "needs_reading"
    return "changed" if any(each.changed for each in findings) else "still_fails"
