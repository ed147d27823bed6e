"""How each of a review's deviations stands. The sign-off and every view go by this."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial

from paraph.accounts.queries import users
from paraph.accounts.types import same_person
from paraph.gates.types import Gate
from paraph.reviews.cases.queries import matters_of
from paraph.reviews.deviations import queries
from paraph.reviews.deviations.queries import Asked
from paraph.reviews.deviations.referrals import Former, Referrer
from paraph.reviews.deviations.types import LIFE, TO_ASK, Condition, Deviation, Referral
from paraph.reviews.findings import Finding
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.positions import approver_of, standing_of
from paraph.reviews.state import Review
from paraph.reviews.workflow.pinned import playbook_of
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Decision
from paraph.storage.database import Transaction


@dataclass(frozen=True)
class _Round:
    run: RunRow
    asked: list[Asked]
    replaced: list[Finding]


class Standings:
    """The deviations of `review`, whose findings may be as a decision's edits would leave them.

    `decision` is the one that closed its sign-off. Dates are then judged as on that day, and
    nothing that an approver says after an approval changes what it rested on.
    """

    def __init__(
        self, tx: Transaction, run: RunRow, review: Review, decision: Decision | None = None
    ) -> None:
        self._tx, self._run, self._review = tx, run, review
        self._is_decided = decision is not None
        self._approved_at = decision.at if decision and decision.action == "approve" else None
        self._today = (decision.at if decision else runs.now(tx)).date()
        self.found = list(self._find())
        """Each deviation, worst first, with what its approver would be shown."""

    @classmethod
    def at(cls, tx: Transaction, gate: Gate) -> "Standings":
        """For what a sign-off shows."""
        run, review = runs.require(tx, gate.thread_id), Review.model_validate(gate.shows)
        return cls(tx, run, review, gate.votes[-1] if gate.status == "decided" else None)

    @property
    def deviations(self) -> list[Deviation]:
        return [deviation for deviation, _ in self.found]

    def to_ask(self, again: frozenset[str] = frozenset()) -> dict[str, Referral]:
        """Return the referrals to start, by thread id. `again` names refused requirements."""
        wanted = {}
        for deviation, referral in self.found:
            asked_again = deviation.status == "refused" and deviation.requirement in again
            if referral and (asked_again or deviation.status in TO_ASK):
                before = self._last_decision(deviation.requirement)
                wanted[queries.free_id(self._tx, referral)] = referral.model_copy(
                    update={"before": before}
                )
        return wanted

    def moot(self) -> list[str]:
        """Return the threads in which an approver is asked what no longer needs an answer."""
        needed = {deviation.thread_id for deviation in self.deviations}
        pending = (each.run.thread_id for each in self._asked if each.is_pending)
        return [thread_id for thread_id in pending if thread_id not in needed]

    def _last_decision(self, requirement: str) -> str:
        """Tell it whatever the words were, or another quote would hide a refusal."""
        for number, each in enumerate(self._rounds):
            for asked in reversed(each.asked):
                if asked.gate and asked.outcome and asked.referral.finding.id == requirement:
                    vote = asked.gate.votes[-1]
                    verb = "accepted" if asked.outcome == "approve" else "refused"
                    said = f"On {vote.at.date()}, {vote.actor} {verb} a {asked.referral.kind} here"
                    # An earlier version's comments stay there, so that erasing it removes them.
                    return (
                        f"{said}, in an earlier version." if number else f"{said}: {vote.comment}"
                    )
        return ""

    def _find(self) -> Iterator[tuple[Deviation, Referral | None]]:
        run, review = self._run, self._review
        read = partial(queries.pinned, self._tx, run)
        if not (queries.is_enforced(run) and queries.has_approvers(read(review.playbook.sha256))):
            return
        requirements = {each.id: each for each in playbook_of(review.playbook, read).requirements}
        referrer = Referrer(run.thread_id, review, read, [it.referral for it in self._asked])
        for finding in review.ranked:
            requirement = requirements[finding.id]
            if not standing_of(requirement, finding).acceptable:
                yield _not_acceptable(requirement), None
            elif approver_of(requirement, None):
                formerly = list(self._formerly(finding))
                for referral in referrer.referrals(requirement, finding, formerly):
                    yield self._standing(referral), referral

    def _formerly(self, finding: Finding) -> Iterator[Former]:
        """Yield what people have replaced or refused, back to where a correction was first made.

        It comes from the log, since an edit can say whatever it likes in the finding itself. What
        the reviewer has drafted anew is left out, unless an approver had refused it.
        """
        for number, each in enumerate(self._rounds):
            replaced = [was for was in each.replaced if was.id == finding.id]
            if number == 0:
                replaced += [was for was in self._shown if was.id == finding.id and was != finding]
            refused = [it.referral for it in each.asked if it.outcome == "reject"]
            for referral in refused:
                if referral.kind == "deviation" and referral.finding.id == finding.id:
                    yield Former(referral.finding, refused=True, is_here=number == 0)
            yield from (Former(was, is_here=number == 0) for was in replaced)
            first = replaced[0] if replaced else finding
            if not first.carried_from:
                return

    def _standing(self, referral: Referral) -> Deviation:
        finding = referral.finding
        fields = {"requirement": finding.id, "title": referral.title, "kind": referral.kind}
        unasked = Deviation.model_validate(
            fields | {"fallback": finding.fallback, "role": referral.role, "status": "not_asked"}
        )
        found = unasked
        for number, each in enumerate(self._rounds):
            if same := [it for it in each.asked if it.referral.key == referral.key]:
                found = self._as_left_by(same[-1], unasked)
                if number:
                    found = self._carried(found, referral, number) or unasked
                break
        if found.status == "accepted" and (refusal := _refusal_since(found, referral, self._asked)):
            return self._as_left_by(refusal, unasked)
        if found.status in ("accepted", "refused"):
            return found
        return found.model_copy(update={"warning": self._why_in_vain(referral.role)})

    def _carried(self, earlier: Deviation, referral: Referral, number: int) -> Deviation | None:
        """Only an acceptance carries. In a new round, the approver may think again."""
        home = self._rounds[number]
        if earlier.status not in ("accepted", "expired"):
            return None
        if _refusal_since(earlier, referral, home.asked):
            return None
        carried: dict[str, object] = {"carried_from": home.run.thread_id}
        # A waiver whose case was ended is over, whatever its last day was to be.
        since = [each.run.thread_id for each in self._rounds[1 : number + 1]]
        for case in matters_of(self._tx, since) if earlier.until else ():
            if (case.requirement, case.outcome) == (earlier.requirement, "ended"):
                ended = case.decisions[-1].at
                if not (self._approved_at and ended > self._approved_at):
                    carried |= {"status": "expired", "until": ended.date()}
        return earlier.model_copy(update=carried)

    def _as_left_by(self, asked: Asked, unasked: Deviation) -> Deviation:
        gate = asked.gate
        known: dict[str, object] = {"thread_id": asked.run.thread_id, "gate_id": gate and gate.id}
        if not (gate and asked.outcome):
            status = "waiting" if asked.is_pending else "withdrawn"
            return unasked.model_copy(update=known | {"status": status})
        vote = gate.votes[-1]
        known |= {"by": vote.actor, "why": vote.comment.strip(), "at": vote.at, "status": "refused"}
        if asked.outcome == "approve":
            said = gate.shows["until"]
            until = None if said in (None, LIFE) else date.fromisoformat(said)
            own = {"requirement": unasked.requirement}
            known |= {
                "status": "expired" if until and until < self._today else "accepted",
                "until": until,
                "conditions": tuple(Condition(**each | own) for each in gate.shows["conditions"]),
            }
        return unasked.model_copy(update=known)

    def _why_in_vain(self, role: str) -> str:
        if self._run.forked_from:
            return "A what-if asks nobody, and accepts nothing."
        if self._is_decided:
            return ""
        everyone = users.everyone(self._tx)
        holders = [user.name for user in everyone if user.has(role)]
        if not everyone:
            return f"No user holds the role {role}. Until there are users, any name may act in it."
        grant = "An administrator can grant it with `paraph users`."
        if not holders:
            return f"No active user holds the role {role}. {grant}"
        others = (u for u in everyone if not (u.disabled or u.name in holders))
        if all(same_person(name, self._run.submitter) for name in holders) and any(others):
            return f"Only the submitter holds the role {role}, and cannot accept it. {grant}"
        return ""

    @cached_property
    def _shown(self) -> list[Finding]:
        """The findings at the open sign-off, which a decision may be about to replace."""
        gate = queries.sign_off_of(self._tx, self._run)
        return Review.model_validate(gate.shows).ranked if gate and gate.status == "open" else []

    @property
    def _asked(self) -> list[Asked]:
        return self._rounds[0].asked

    @cached_property
    def _rounds(self) -> list[_Round]:
        tx = self._tx
        return [
            _Round(
                run,
                queries.asked_in(tx, run, self._approved_at),
                queries.findings_replaced(tx, run),
            )
            for run in queries.rounds(tx, self._run)
        ]


def _refusal_since(accepted: Deviation, referral: Referral, asked: list[Asked]) -> Asked | None:
    """The approver's last word stands. Going back to the quote that they accepted is no use."""
    for each in reversed(asked):
        if each.run.thread_id == accepted.thread_id:
            break
        if each.outcome == "reject" and _level(each.referral) == _level(referral):
            return each
    return None


def _level(referral: Referral) -> tuple[object, ...]:
    return referral.kind, referral.finding.id, referral.finding.fallback


def _not_acceptable(requirement: Requirement) -> Deviation:
    return Deviation(
        requirement=requirement.id,
        title=requirement.title,
        kind="deviation",
        fallback=None,
        role=None,
        status="not_acceptable",
    )
