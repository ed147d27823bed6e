"""Who decided and edited what in a run, for pages, commands, reports, packs and precedent alike.

It is made from the gates and the log. A `SignOff` in a run's state is not enough: it is missing
until the run moves on, it outlives a send-back, and it lists the votes that lost with the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from paraph import wording
from paraph.gates.kinds import KINDS
from paraph.gates.queries import gates
from paraph.gates.types import Gate
from paraph.runs.queries import events, runs
from paraph.runs.types import Event, RunSummary
from paraph.state.sign_offs import Decision, SignOff
from paraph.storage.database import Database, Transaction

VoidReason = Literal["later_edit", "beyond_role", "withdrawn", "superseded", "expired"]

_VOID_NOTES: dict[VoidReason, str] = {
    "later_edit": "Voided by a later edit",
    "beyond_role": "Voided: their own edit put the gate beyond their role",
    "withdrawn": "Voided: the gate was withdrawn",
    "superseded": "Voided: the gate was superseded",
    "expired": "Voided: the gate expired",
}


@dataclass(frozen=True)
class Vote:
    """One person's decision, and whether it still stands."""

    decision: Decision
    void: VoidReason | None

    @property
    def note(self) -> str | None:
        """Why the vote does not stand, in words."""
        return _VOID_NOTES[self.void] if self.void else None


def votes_at(gate: Gate) -> list[Vote]:
    """Every decision that was made at the gate, in order."""
    return [Vote(decision, _void_reason(gate, decision)) for decision in gate.decisions]


def _void_reason(gate: Gate, decision: Decision) -> VoidReason | None:
    if decision.action == "edit":
        return None
    if decision.revision < gate.revision:
        # A revision is made by the edit that is recorded at it. The exception is an edit that its
        # author may not sign, after which the gate moves on by itself.
        edited = {each.revision for each in gate.decisions if each.edits}
        if decision.edits and decision.revision + 1 not in edited:
            return "beyond_role"
        return "later_edit"
    return gate.status if gate.status in ("withdrawn", "superseded", "expired") else None


def result_of(gate: Gate) -> SignOff | None:
    """Return how a decided gate ended, or None. A superseded gate's outcome does not count."""
    if gate.status != "decided" or gate.outcome is None:
        return None
    return SignOff(gate_id=gate.id, action=gate.outcome, decisions=gate.votes)


def deciders(result: SignOff) -> list[Decision]:
    """The decisions that gave the outcome, without the approvals that it overruled."""
    return [each for each in result.decisions if each.action == result.action]


def names(decisions: Sequence[Decision]) -> str:
    return wording.names(each.actor for each in decisions)


def outcome_in_words(result: SignOff) -> str:
    """Return words such as "approved by ann and bob"."""
    return f"{wording.past(result.action)} by {names(deciders(result))}"


def in_words(result: SignOff) -> str:
    """Return words such as "rejected by bob (earlier approved by ann)"."""
    words = outcome_in_words(result)
    # Any vote but an approval closes the gate, so only approvals can be overruled.
    if overruled := [each for each in result.decisions if each.action != result.action]:
        words += f" (earlier approved by {names(overruled)})"
    return words


@dataclass(frozen=True)
class DecisionHistory:
    """All that people have decided in one run."""

    run: RunSummary
    gates: Sequence[Gate]
    """The run's gates, open and closed, oldest first."""
    events: Sequence[Event]

    @property
    def votes(self) -> list[Vote]:
        """Every vote in the run, gate by gate."""
        return [vote for gate in self.gates for vote in votes_at(gate)]

    def counts(self, vote: Vote) -> bool:
        """Whether the vote stands. No vote does in a what-if."""
        return vote.void is None and vote.decision.action != "edit" and not self.run.forked_from

    def signature(self, node: str) -> SignOff | None:
        """The approval or rejection that stands at this node. A send-back signs nothing."""
        results = [result for gate in self._approvals(node) if (result := result_of(gate))]
        if self.run.forked_from or not results or results[-1].action == "revise":
            return None
        return results[-1]

    def summary(self, node: str) -> str:
        """What was decided at this node and what became of the run, as a sentence with no stop.

        Such as "Sent back by ann, then cancelled by sam". It is empty until something happens.
        """
        told = ", then ".join(self._course(node))
        if told and self.run.forked_from:
            return f"In a what-if, which signs nothing: {told}"
        return told[:1].upper() + told[1:]

    def _approvals(self, node: str) -> list[Gate]:
        return [gate for gate in self.gates if gate.node == node and KINDS[gate.kind].signs]

    def _course(self, node: str) -> Iterator[str]:
        told = False
        for gate in self._approvals(node):
            if words := _gate_in_words(gate):
                told = True
                yield words
            elif told and gate.status == "open":
                yield "waiting for a new decision"
        if self.run.status == "cancelled":
            yield self._cancellation()
        elif told and self.run.status == "failed":
            yield "the run failed"

    def _cancellation(self) -> str:
        for event in self.events:
            if event.kind == "run.cancelled" and (actor := (event.content or {}).get("actor")):
                return f"cancelled by {actor['name']}"
        return "cancelled"


def _gate_in_words(gate: Gate) -> str | None:
    """Return None if the gate has no vote on what it last showed."""
    if result := result_of(gate):
        return in_words(result)
    if not gate.votes:
        return "expired with no decision" if gate.status == "expired" else None
    if gate.outcome:
        former = SignOff(gate_id=gate.id, action=gate.outcome, decisions=gate.votes)
        return f"a superseded gate was {in_words(former)}"
    approvals = f"{len(gate.votes)} of {gate.quorum} approvals, from {names(gate.votes)}"
    if gate.status == "open":
        return f"waiting with {approvals}"
    return f"{gate.status} with only {approvals}"


@dataclass(frozen=True)
class Edit:
    """What one decision replaced at a gate."""

    actor: str
    at: datetime
    revision: int
    """The revision that the edit made."""
    before: dict[str, Any]
    after: dict[str, Any]


def read_history(database: Database, tenant: str, thread_id: str) -> DecisionHistory:
    """Return who decided what in the thread, as one snapshot saw it."""

    def read(tx: Transaction) -> DecisionHistory:
        run = runs.require(tx, thread_id)
        every = [row.gate for row in gates.of_run(tx, run.id)]
        return DecisionHistory(run.summary(), every, events.of_run(tx, run.id))

    return database.run(tenant, read, snapshot=True)


def edits_at(history: DecisionHistory, gate_id: str) -> list[Edit]:
    """Return the edits that were made at the gate, oldest first."""
    return [
        Edit(said["actor"]["name"], event.at, said["revision"], said["before"], said["edits"])
        for event in history.events
        if event.kind == "decision" and (said := event.content)
        if said["gate"] == gate_id and said["edits"]
    ]
