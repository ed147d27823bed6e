"""The review of an earlier version: what a new one takes over from it, and how the two differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from paraph.engine import control
from paraph.engine.context import read_attachment
from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow
from paraph.reviews.changes import TextDiff, TextVersion
from paraph.reviews.contract.sides import SIDES, party_among, party_in, takes_a_side
from paraph.reviews.deviations.bargain import Bargains
from paraph.reviews.deviations.queries import withdraw_pending
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import FAILURES, Evidence, Finding, Outcome, Reading
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.positions import has_positions
from paraph.reviews.revisions import Comparison, EarlierCorrection, PolicyChange, Revision
from paraph.reviews.rounds.answers import round_of
from paraph.reviews.rounds.matching import matched
from paraph.reviews.rounds.sent import Sent
from paraph.reviews.state import SIGN_OFF, Review
from paraph.reviews.workflow.pinned import Reader, document_of, playbook_of, same_meaning
from paraph.runs.events.threads import VersionSubmitted
from paraph.runs.queries import events, runs
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


@dataclass(frozen=True)
class Earlier:
    thread_id: str
    review: Review
    read: Reader
    forked_from: str | None
    decisions: int
    """How many decisions the thread had when it was read. A later one may bring a correction."""
    outdated: frozenset[str] = frozenset()
    """The corrections that the first release carried into it across a change of meaning."""

    @classmethod
    def find(cls, engine: Engine, tenant: str, thread_id: str) -> Self | None:
        """Read a thread's review. Return None if it holds none, as after an erasure."""
        row = engine.database.run(tenant, lambda tx: runs.require(tx, thread_id))
        run = control.look(engine, tenant, thread_id)
        if not isinstance(run.state, Review):
            return None
        rows = engine.database.run(tenant, lambda tx: gates.of_run(tx, row.id), snapshot=True)
        review = _with_corrections(run.state, corrections_at(rows))
        read = partial(read_attachment, engine.database, row)
        found = cls(thread_id, review, read, run.forked_from, len(run.decisions))
        carried = {each.id for each in review.ranked if each.carried_from}
        if not (carried and review.revises) or isinstance(review.revises, Revision):
            return found
        before = cls.find(engine, tenant, review.revises.thread_id)
        changes = before._shared_with(found.playbook, None) if before else {}
        return replace(found, outdated=frozenset(n for n in carried if changes.get(n) == "meaning"))

    @property
    def playbook(self) -> Playbook:
        return playbook_of(self.review.playbook, self.read)

    def party_in(self, documents: Sequence[Document]) -> str | None:
        """Return the side that we were, as a new version names it. The name may have changed."""
        if (party := self.review.party) is None:
            return None
        earlier = [document_of(each, self.read) for each in self.review.documents]
        both = [*earlier, *documents]
        names = [party_in(both, index, party) or party for index in range(len(earlier), len(both))]
        return next(filter(None, (party_among(documents, name) for name in names)), names[0])

    def revised_by(
        self, documents: Sequence[Document], playbook: Playbook, party: str | None, *, dossier: bool
    ) -> Revision:
        pairs = self._paired(documents, dossier)
        changes = {
            pair.new.document.name if pair.new else None: list(pair.changes()) for pair in pairs
        }
        shared = self._shared_with(playbook, party)
        was = self.party_in(documents)
        if was and party and was.casefold() != party.casefold():
            # A person who read it for one side has said nothing about the other.
            shared = dict.fromkeys(shared, "meaning")
        findings = [each for each in self.review.ranked if each.requirement in shared]
        files = {each.sha256 for each in documents}
        same_files = files == {each.sha256 for each in self.review.documents}
        unread = any(document.partly_unread for document in documents)
        unsure = any(each.reason for document in documents for each in document.unsure)
        same = same_files or not (unread or unsure or any(changes.values()))
        removed = {pair.old.label for pair in pairs if pair.old and not pair.new}
        corrections = {}
        is_unchanged = _SameBargain(playbook, pairs)
        for finding in findings:
            corrected = finding.corrected_from and finding.reading != "unknown"
            if corrected and shared[finding.id] != "meaning":
                moved = _moved(finding, pairs, same=same, unread=unread)
                if moved.intact and not (same or is_unchanged(finding, moved)):
                    moved = EarlierCorrection(reading=finding.reading, intact=False)
                fallback = self._kept_fallback(finding, playbook) if moved.intact else None
                corrections[finding.id] = moved.model_copy(update={"fallback": fallback})
            elif reading := finding.reading if corrected else self._still_lapsed(finding):
                corrections[finding.id] = EarlierCorrection(reading=reading, intact=False)
        return Revision(
            thread_id=self.thread_id,
            outcomes={finding.id: self._last_judged(finding) for finding in findings},
            corrections=corrections,
            new_text={
                name: tuple((each.after.start, each.after.end) for each in found if each.after)
                for name, found in changes.items()
                if name is not None
            },
            overruled={
                each.id: reading
                for each in findings
                if each.id in corrections and (reading := self._overruled(each))
            },
            policy_changes={
                each.id: change
                for each in findings
                if (change := shared[each.id] or self._earlier_policy_change(each))
            },
            same_text=same,
            fallbacks={f.id: n for f in findings if (n := self._kept_fallback(f, playbook))},
            left_out=tuple(each.id for each in findings if self._rested_on(each, removed)),
        )

    def sent(self, engine: Engine, tenant: str) -> Sent:
        """Return our released changes, with older ones to any file that has not come back yet."""
        own, revises = Sent.of(engine, tenant, self.thread_id), self.review.revises
        before = self.find(engine, tenant, revises.thread_id) if revises else None
        if before is None:
            return own
        now = {each.sha256: each.name for each in self.review.documents}
        kept = {e.name: now[e.sha256] for e in before.review.documents if e.sha256 in now}
        return own.after(before.sent(engine, tenant), kept) if kept else own

    def compared_with(self, review: Review, read: Reader, sent: Sent) -> Comparison:
        documents = [document_of(pointer, read) for pointer in review.documents]
        pairs = self._paired(documents, review.dossier is not None)
        corrected = review.revises.corrections if review.revises else {}
        titles = {each.id: each.title for each in self.playbook.requirements}
        return Comparison(
            name=self.review.name,
            changes=tuple(change for pair in pairs for change in pair.changes()),
            documents=tuple(filter(None, (pair.document_change() for pair in pairs))),
            round=round_of(pairs, sent, titles=titles, read_earlier=self.read, read=read),
            reasons={
                finding.requirement: finding.rationale
                for finding in self.review.ranked
                if finding.corrected_from and not finding.carried_from and finding.id in corrected
            },
        )

    def _shared_with(self, playbook: Playbook, party: str | None) -> dict[str, PolicyChange | None]:
        """Return the requirements that both playbooks have, and how each has changed."""
        earlier, shared = self.playbook, dict[str, PolicyChange | None]()
        before = {each.id: each for each in earlier.requirements}
        for new in playbook.requirements:
            old = before.get(new.id)
            # An unrelated playbook may use the same id for another subject.
            if old is None or (playbook.name != earlier.name and old.statement != new.statement):
                continue
            turned = _whose(old, self.review.party) != _whose(new, party)
            if new.id in self.outdated or turned or not same_meaning(old, new):
                shared[new.id] = "meaning"
            else:
                shared[new.id] = None if old.position == new.position else "position"
        return shared

    def _kept_fallback(self, finding: Finding, later: Playbook) -> int | None:
        """Return the fallback that a person found met, unless the playbook has changed it."""
        if (number := finding.fallback) is None:
            return None
        before, now = (
            next(r for r in each.requirements if r.id == finding.id).all_fallbacks
            for each in (self.playbook, later)
        )
        return number if before[number - 1 : number] == now[number - 1 : number] else None

    def _still_lapsed(self, finding: Finding) -> Reading | None:
        """Return a person's reading of a still older version, if nobody has replaced it.

        It is handed on, or submitting one more version would be a way around that person.
        """
        revises = self.review.revises
        if revises is None or (revises.redefined(finding.id) and finding.reading != "unknown"):
            return None
        correction = revises.corrections.get(finding.id)
        return correction.reading if correction and correction.reading != finding.reading else None

    def _overruled(self, finding: Finding) -> Reading | None:
        if finding.corrected_from not in (None, "unknown", finding.reading):
            return finding.corrected_from
        if finding.corrected_from and not finding.carried_from:
            return None
        revises = self.review.revises
        if isinstance(revises, Revision):
            return revises.overruled.get(finding.id)
        return finding.reading if revises and revises.disputes(finding) else None

    def _last_judged(self, finding: Finding) -> Outcome:
        """Return the last outcome. A failure stands through versions where nobody judged it."""
        revises = self.review.revises
        if revises and revises.progress(finding) == "unassessed":
            return revises.outcomes[finding.id]
        return finding.outcome

    def _rested_on(self, finding: Finding, removed: set[str | None]) -> bool:
        """Whether it quoted a removed document, now or in a version where nobody judged it."""
        revises = self.review.revises
        left_before = isinstance(revises, Revision) and finding.id in revises.left_out
        if left_before and finding.reading == "unknown":
            return True
        agreeing = (each for each in finding.accounts if each.reading == finding.reading)
        quotes = (*finding.evidence, *(quote for each in agreeing for quote in each.evidence))
        return any(quote.document in removed for quote in quotes)

    def _earlier_policy_change(self, finding: Finding) -> PolicyChange | None:
        """Hand on an older change of policy, with the outcome that was reached before it."""
        revises = self.review.revises
        if isinstance(revises, Revision) and finding.reading == "unknown":
            return revises.policy_changes.get(finding.id)
        return None

    def _paired(self, documents: Sequence[Document], dossier: bool) -> list[TextDiff]:
        """Pair documents by content. Those that were removed come last."""
        review = self.review
        old = {
            each.name: TextVersion(document_of(each, self.read), review.dossier and each.name)
            for each in review.documents
        }
        names = matched([each.document for each in old.values()], documents)
        pairs = [
            TextDiff(
                old.pop(names[each.name]) if each.name in names else None,
                TextVersion(each, each.name if dossier else None),
            )
            for each in documents
        ]
        return pairs + [TextDiff(each, None) for each in old.values()]


def _whose(requirement: Requirement, party: str | None) -> tuple[str, bool]:
    """Return whom a requirement means, and whether that rests on a side that was named."""
    whose = requirement.whose.casefold() if takes_a_side(requirement, party) else ""
    return whose, whose in SIDES and party is not None


class EarlierVersionChanged(Exception):
    """Someone decided on the earlier version after it was read, so it must be read again."""


def note_newer(tx: Transaction, earlier: Earlier, newer: str, actor: Actor | None) -> None:
    """Note a newer version in the earlier thread's log, in the transaction that creates it.

    So neither exists without the other. The lock keeps out decisions and erasure until then.
    """
    run = runs.require(tx, earlier.thread_id, lock=True)
    if run.status == "erased":
        raise InvalidInput(
            f"Thread '{run.thread_id}' has just been erased. Review this version by itself."
        )
    if sum(len(row.gate.decisions) for row in gates.of_run(tx, run.id)) != earlier.decisions:
        raise EarlierVersionChanged
    events.append(tx, run.id, VersionSubmitted(newer, actor))
    withdraw_pending(tx, run, actor, f"A newer version is in thread '{newer}'.")


def corrections_at(rows: Iterable[GateRow]) -> list[Finding]:
    """Return the corrected findings at a review's latest sign-off.

    A correction is on the gate from the moment that it is made. It reaches the state only when the
    gate has closed and the run has gone on.
    """
    shown = [row.gate for row in rows if row.gate.node == SIGN_OFF]
    if not shown or shown[-1].status == "superseded":
        return []
    return [each for each in Review.model_validate(shown[-1].shows).ranked if each.corrected_from]


def _with_corrections(review: Review, corrections: Iterable[Finding]) -> Review:
    findings = {each.id: each for each in (*(review.findings.value or ()), *corrections)}
    draft = review.findings.model_copy(update={"value": list(findings.values())})
    return review.model_copy(update={"findings": draft})


def _moved(
    finding: Finding, pairs: Sequence[TextDiff], *, same: bool, unread: bool
) -> EarlierCorrection:
    by_label = {pair.old.label: pair for pair in pairs if pair.old}

    def found(quotes: Sequence[Evidence]) -> tuple[Evidence, ...] | None:
        places = [by_label[quote.document].unchanged(quote) for quote in quotes]
        if not all(places):
            return None
        return tuple(dict.fromkeys(quote for place in places for quote in place or ()))

    evidence, set_aside = found(finding.evidence), found(finding.set_aside)
    # With no quote to go by, or an absence beside unread pages, only the same text will do.
    checkable = finding.evidence or (finding.set_aside and not unread)
    if evidence is None or set_aside is None or not (checkable or same):
        return EarlierCorrection(reading=finding.reading, intact=False)
    if not (same or _same_key_terms((*finding.evidence, *finding.set_aside), pairs)):
        return EarlierCorrection(reading=finding.reading, intact=False)
    return EarlierCorrection(
        reading=finding.reading, intact=True, evidence=evidence, set_aside=set_aside
    )


class _SameBargain:
    """A reading that spares the approver, or picks a junior one, rests on all that theirs would."""

    def __init__(self, playbook: Playbook, pairs: Sequence[TextDiff]) -> None:
        self._requirements = {each.id: each for each in playbook.requirements}
        self._old = Bargains([pair.old for pair in pairs if pair.old])
        self._new = Bargains([pair.new for pair in pairs if pair.new])

    def __call__(self, finding: Finding, moved: EarlierCorrection) -> bool:
        requirement = self._requirements[finding.id]
        is_worst = finding.outcome in FAILURES and not finding.fallback
        if is_worst or not has_positions(requirement):
            return True
        before = self._old.words(requirement, (*finding.evidence, *finding.set_aside))
        return before == self._new.words(requirement, (*moved.evidence, *moved.set_aside))


def _same_key_terms(quotes: Sequence[Evidence], pairs: Sequence[TextDiff]) -> bool:
    """Whether what the quotes name has kept its value, on whichever document's cover page."""

    def values(texts: Iterable[TextVersion | None]) -> set[str]:
        clauses = [each.quote for each in quotes]
        entries = (text.key(each) for text in texts if text for each in text.key_terms(clauses))
        return {"".join(each) for each in entries}

    return values(pair.old for pair in pairs) == values(pair.new for pair in pairs)
