"""Recording a person's decision. Every front end comes through here."""

import hashlib
from dataclasses import dataclass, replace
from functools import partial

from paraph.accounts.types import folded
from paraph.engine.engine import Engine
from paraph.engine.validation import DecisionRequest, ValidatedDecision, vet
from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.gates import authority
from paraph.gates.authority import Terms
from paraph.gates.closing import close_gates, still_open
from paraph.gates.queries import gates, queue
from paraph.gates.queries.gates import GateRow, require_gate
from paraph.gates.types import Gate
from paraph.runs import failpoints
from paraph.runs.events.gates import DecisionMade, GateDecided, GateTermsChanged
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import to_json, untagged
from paraph.state.sign_offs import PAST_TENSE, Decision
from paraph.storage.database import Transaction


@dataclass(frozen=True)
class _Seen:
    run: RunRow
    row: GateRow


def decide(engine: Engine, tenant: str, gate_id: str, ballot: DecisionRequest) -> Gate:
    """The workflow's own checks run before the lock is taken, and again if the gate has moved."""

    embedded = engine.settings.database_url is None

    def look(tx: Transaction) -> _Seen:
        row = require_gate(tx, gate_id)
        run = runs.find(tx, row.run_id)
        assert run is not None
        if not _already_cast(row, ballot):  # before the workflow's checks tell them anything
            authority.check_decision(tx, row, ballot.actor, ballot.action, embedded=embedded)
        return _Seen(run, row)

    while True:
        seen = engine.database.run(tenant, look, snapshot=True)
        if _already_cast(seen.row, ballot):
            return seen.row.gate
        vetted = vet(engine, seen.run, seen.row, ballot)
        if gate := engine.database.run(
            tenant, partial(_record, seen.row, ballot, vetted, embedded)
        ):
            failpoints.reach("decision.after_commit")
            return gate


def _already_cast(row: GateRow, ballot: DecisionRequest) -> bool:
    """True for the same decision again. Raises for one that the gate cannot take."""
    gate = row.gate
    if ballot.digest in row.requests:
        return True
    if gate.status == "decided":
        deciders = [vote for vote in gate.votes if vote.action == gate.outcome]
        raise Conflict(f"Gate {gate.id} was already {_told(deciders)}. That decision stands.")
    if gate.status != "open":
        raise Conflict(
            f"Gate {gate.id} was {gate.status} and takes no decision. "
            f"`paraph show` tells where thread '{gate.thread_id}' stands."
        )
    if ballot.action not in gate.actions:
        raise InvalidInput(
            f"Gate {gate.id} cannot take the decision {ballot.action!r}. "
            f"Choose from {', '.join(gate.actions)}."
        )
    if ballot.revision not in (None, gate.revision):
        edits = [d for d in gate.decisions if d.edits and d.revision > (ballot.revision or 0)]
        changes = "; ".join(f"{d.actor} changed {', '.join(d.edits)}" for d in edits)
        raise Conflict(
            f"Gate {gate.id} is at revision {gate.revision}, not {ballot.revision}"
            f"{f': {changes}' if changes else ''}. Look at it again before you decide."
        )
    return False


def _told(decisions: list[Decision]) -> str:
    last = decisions[-1]
    names = " and ".join(decision.actor for decision in decisions)
    return f"{PAST_TENSE[last.action]} by {names} at {last.at:%Y-%m-%d %H:%M:%S %Z}"


def _record(
    seen: GateRow,
    ballot: DecisionRequest,
    vetted: ValidatedDecision,
    embedded: bool,
    tx: Transaction,
) -> Gate | None:
    """None if an edit or a redaction came between the vetting and the lock."""
    run = runs.find(tx, seen.run_id, lock=True)
    assert run is not None
    rows, row = gates.of_run(tx, run.id), require_gate(tx, seen.gate.id)
    gate, revision, votes = row.gate, row.gate.revision, row.gate.votes
    if _already_cast(row, ballot):
        return gate
    if (revision, row.stored_shows) != (seen.gate.revision, seen.stored_shows):
        return None
    own = authority.check_decision(tx, row, ballot.actor, ballot.action, embedded=embedded)
    rerouted, counts = None, True
    if vetted.edits:
        _refuse_rival_edit(rows, row, vetted)
        edited = sorted({*row.edited, *vetted.edits})
        gates.edit(tx, gate.id, vetted.shows, edited, vetted.title, vetted.risk)
        revision, votes = revision + 1, ()
        if rerouted := _on_new_terms(row, vetted.terms):
            counts = _still_entitled(tx, rerouted, ballot, embedded)
    approvers = {folded(vote.actor) for vote in votes if vote.action == "approve"}
    if ballot.action == "approve" and folded(ballot.actor.name) in approvers:
        raise Conflict(
            f"{ballot.actor.name} has already approved gate {gate.id}. "
            "It needs the approval of someone else."
        )
    content = {"comment": ballot.comment, "edits": vetted.edits, "answer": vetted.answer}
    content["own_submission"] = own
    stored = to_json(content | {"request": ballot.digest})
    at = gates.insert_decision(tx, row, ballot.action, ballot.actor, revision, stored)
    events.append(
        tx,
        run.id,
        DecisionMade(
            gate=gate.id,
            action=ballot.action,
            actor=ballot.actor,
            revision=revision,
            at=at,
            title=vetted.title if vetted.edits else gate.title,
            stored=hashlib.sha256(stored).hexdigest(),
            signed=hashlib.sha256(vetted.shows).hexdigest(),
            before={name: gate.shows.get(name) for name in vetted.edits},
            **untagged(content),
        ),
    )
    if rerouted:
        # A decision counts only on the current revision, so one more voids that of the editor.
        _change_terms(tx, rerouted, revision if counts else revision + 1)
    quorum = (rerouted or row).gate.quorum
    if counts and (ballot.action != "approve" or len(approvers) + 1 >= quorum):
        _close(tx, run, rows, row, ballot)
    elif gate.claimed_by:  # The gate needs someone else now.
        queue.claim(tx, gate.id, None)
    failpoints.reach("decision.before_commit")
    return require_gate(tx, gate.id).gate


def _on_new_terms(row: GateRow, terms: Terms | None) -> GateRow | None:
    """The gate with the deciders that its edited content calls for, or None if it has them."""
    if terms is None:
        return None
    gate = row.gate
    escalate_to = terms.escalate_to if gate.due_at else None
    people = {"role": terms.role, "quorum": terms.quorum, "escalate_to": escalate_to}
    if people == gate.model_dump(include=set(people)):
        return None
    rules = row.rules.model_copy(update={"alone_may_sign": terms.alone_may_sign})
    return replace(row, gate=gate.model_copy(update=people), rules=rules)


def _still_entitled(tx: Transaction, row: GateRow, ballot: DecisionRequest, embedded: bool) -> bool:
    """Whether the editor may decide what they have made of it. Only an approval can wait."""
    try:
        authority.check_decision(tx, row, ballot.actor, ballot.action, embedded=embedded)
    except Forbidden:
        if ballot.action == "approve":
            return False
        raise Forbidden(
            f"With that edit, gate {row.gate.id} is for the role "
            f"{' or '.join(authority.roles_for(row.gate))}. Decide without the edit."
        ) from None
    return True


def _change_terms(tx: Transaction, row: GateRow, revision: int) -> None:
    gate = row.gate.model_copy(update={"revision": revision})
    gates.set_terms(tx, replace(row, gate=gate))
    events.append(
        tx,
        row.run_id,
        GateTermsChanged(
            gate=gate.id,
            **gate.model_dump(include={"revision", "role", "quorum", "escalate_to"}),
            rules=row.rules.model_dump(exclude={"answer_schema"}),
        ),
    )


def _close(
    tx: Transaction, run: RunRow, rows: list[GateRow], row: GateRow, ballot: DecisionRequest
) -> None:
    gates.close(tx, row.gate.id, "decided", ballot.action)
    events.append(tx, run.id, GateDecided(row.gate.id, ballot.action))
    if ballot.action == "reject" and row.rules.rejection_ends:
        scope = Position.parse(row.position).scope
        others = [
            other
            for other in still_open(rows)
            # An effect in doubt needs its answer whatever else happens.
            if other.gate.id != row.gate.id
            and other.gate.kind != "unknown_outcome"
            and Position.parse(other.position).within(scope)
        ]
        close_gates(tx, others, "withdrawn", f"gate {row.gate.id} was rejected")
    # A driver at work finds the decision when it releases the run.
    if run.status in ("waiting", "failed"):
        runs.set_status(tx, run.id, "queued")


def _refuse_rival_edit(rows: list[GateRow], row: GateRow, vetted: ValidatedDecision) -> None:
    """Two branches of one step cannot both replace a field: their outputs would never merge."""
    for other in rows:
        depth = Position.parse(row.position).parallel_at(Position.parse(other.position))
        if depth is None or other.gate.status not in ("open", "decided"):
            continue
        if both := [
            name
            for name in sorted(vetted.edits.keys() & other.edited)
            if max(each.rules.edits_reach.get(name, 0) for each in (row, other)) <= depth
        ]:
            raise Conflict(
                f"{', '.join(both)} was already edited at the gate '{other.gate.node}'. "
                "Decide without that edit: before anything is sent, you will be shown theirs."
            )
