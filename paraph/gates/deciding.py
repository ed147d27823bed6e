"""Recording a person's decision. Every front end comes through here."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, cast

from paraph import wording
from paraph.accounts.types import folded
from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.gates import authority, history, separation, tool_calls
from paraph.gates.authority import Terms
from paraph.gates.kinds import KINDS
from paraph.gates.queries import gates, queue
from paraph.gates.queries.gates import GateRow, close_gates, require_gate
from paraph.gates.types import Gate
from paraph.runs import failpoints
from paraph.runs.events.gates import DecisionMade, GateDecided, GateTermsChanged
from paraph.runs.position import Position
from paraph.runs.queries import attachments, events, runs
from paraph.runs.queries.runs import RunRow
from paraph.settings import Settings
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import canonical, digest, to_json, untagged
from paraph.state.sign_offs import Action, Actor
from paraph.state.text import one_line
from paraph.storage.database import Database, Transaction


@dataclass(frozen=True)
class DecisionRequest:
    """A decision as the caller gave it."""

    action: Action
    actor: Actor
    comment: str = ""
    edits: Mapping[str, Any] = field(default_factory=dict)
    answer: Any = None
    revision: int | None = None
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    """By their SHA-256."""
    accepted: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.revision is not None and type(self.revision) is not int:
            raise InvalidInput("The revision must be a whole number. Give the one that you saw.")
        try:
            require_readable(dict(self.edits))
            require_readable(self.answer, ("answer",))
        except InvalidState as error:
            raise InvalidInput(f"The decision is invalid: {error}. Correct it.") from None

    @cached_property
    def fingerprint(self) -> str:
        said = [self.action, self.actor.name, self.comment, dict(self.edits), self.answer]
        accepted = [sorted(self.accepted)] if self.accepted else []
        return digest(canonical([*said, *sorted(self.attachments), *accepted]))


@dataclass(frozen=True)
class ValidatedDecision:
    """The gate's content as this decision leaves it. Values are encoded."""

    shows: bytes
    title: str
    edits: dict[str, Any] = field(default_factory=dict)
    answer: Any = None
    risk: int = 0
    terms: Terms | None = None
    """The risk and the terms come from the edited content, and are set only with an edit."""
    points: Mapping[str, bool] = field(default_factory=dict)
    """What can be accepted one by one, each with whether it is in doubt."""
    check_record: Callable[[Gate, Transaction], None] | None = None
    """It is called with the run locked, and raises if the record forbids the decision."""


def point_ids(accept: object) -> tuple[str, ...]:
    """Read the `accept` of a decision: one id, or several."""
    several = isinstance(accept, Iterable) and not isinstance(accept, str | Mapping)
    ids = tuple(cast(Iterable[Any], accept)) if several else (accept,)
    if not all(isinstance(each, str) for each in ids):
        raise InvalidInput("`accept` takes the ids of what you accept. Give a list of them.")
    return tuple(dict.fromkeys(map(str, ids)))


def decide(
    database: Database,
    settings: Settings,
    tenant: str,
    gate_id: str,
    request: DecisionRequest,
    validate: Callable[[RunRow, GateRow, DecisionRequest], ValidatedDecision],
) -> Gate:
    """Record the decision, and return the gate as it then stands.

    `validate` runs the workflow's code on an edit or answer. It is called before the run is
    locked, and again if the gate has changed by the time that the lock is held.
    """
    embedded = settings.database_url is None

    given = request

    def look(tx: Transaction) -> tuple[RunRow, GateRow, DecisionRequest]:
        row = require_gate(tx, gate_id)
        request = _as_meant(tx, row, given)
        # Check authority now, so that the workflow's messages reach only those who may decide.
        if not _already_recorded(row, request):
            authority.check_decision(tx, row, request.actor, request.action, embedded=embedded)
        return runs.get(tx, row.run_id), row, request

    while True:
        run, seen, request = database.run(tenant, look, snapshot=True)
        if _already_recorded(seen, request):
            return seen.gate
        _refuse_unwanted_input(seen.gate, given)
        validated = validate(run, seen, request)
        _refuse_unknown_points(seen.gate, request, validated)
        record = partial(_record, seen, request, validated, embedded)
        if gate := database.run(tenant, record):
            failpoints.reach("decision.after_commit")
            return gate


def _as_meant(tx: Transaction, row: GateRow, request: DecisionRequest) -> DecisionRequest:
    """Return an answer in LangChain's format as the approval or rejection that it amounts to."""
    use = row.rules.tool_use
    if not (use and use.answers and request.action == "answer"):
        return request
    authority.require_decider(tx, request.actor, row.gate)
    if request.edits:
        raise InvalidInput(
            "An answer takes no edits. Approve with them, or put them in the answer."
        )
    decisions = use.decisions_in(request.answer)
    comment = request.comment or " ".join(filter(None, (it.get("message") for it in decisions)))
    return replace(request, action=tool_calls.action_of(decisions), comment=comment)


def _already_recorded(row: GateRow, request: DecisionRequest) -> bool:
    """Return True if this decision is already recorded. Raise if the gate cannot take it."""
    gate = row.gate
    if request.fingerprint in row.requests:
        return True
    if result := history.result_of(gate):
        when = wording.second(history.deciders(result)[-1].at)
        raise Conflict(
            f"Gate {gate.id} was already {history.outcome_in_words(result)} at {when}. "
            "That decision stands."
        )
    if gate.due_at and (gate.status == "expired" or row.has_lapsed):
        raise Conflict(
            f"Gate {gate.id} expired at {wording.second(gate.due_at)}, so this decision came too "
            f"late. `paraph show` tells where thread '{gate.thread_id}' stands."
        )
    if gate.status != "open":
        raise Conflict(
            f"Gate {gate.id} was {gate.status} and takes no decision. "
            f"`paraph show` tells where thread '{gate.thread_id}' stands."
        )
    is_answer = request.answer is not None and row.rules.tool_use and "answer" in gate.actions
    is_edit = request.action == "edit" and row.rules.edits_alone
    if request.action not in gate.actions and not (is_answer or is_edit):
        raise InvalidInput(
            f"Gate {gate.id} cannot take the decision {request.action!r}. "
            f"Choose from {', '.join(gate.actions)}."
        )
    if request.revision not in (None, gate.revision):
        edits = [d for d in gate.decisions if d.edits and d.revision > (request.revision or 0)]
        changes = "; ".join(f"{d.actor} changed {', '.join(d.edits)}" for d in edits)
        raise Conflict(
            f"Gate {gate.id} is at revision {gate.revision}, not {request.revision}"
            f"{f': {changes}' if changes else ''}. Look at it again before you decide."
        )
    return False


def _refuse_unwanted_input(gate: Gate, request: DecisionRequest) -> None:
    if refused := sorted(map(str, request.edits.keys() - set(gate.editable))):
        allowed = f"Only {', '.join(gate.editable)} can" if gate.editable else "Nothing can"
        raise InvalidInput(f"Gate {gate.id} does not let you edit {refused[0]!r}. {allowed} be.")
    if request.action == "edit" and request.accepted:
        raise InvalidInput("An edit by itself accepts nothing. Accept it when you decide.")
    answer = request.answer
    blank = answer is None or (isinstance(answer, str) and not answer.strip())
    if request.action == "answer" and blank:
        raise InvalidInput(f"Gate {gate.id} asks a question, and the answer is empty. Give one.")
    if answer is not None and request.action not in ("answer", "confirm"):
        raise InvalidInput(f"The decision {request.action!r} takes no answer. Use a comment.")
    if answer and gate.undoes:
        raise InvalidInput("Confirming an undo takes no answer. Use a comment.")


def _refuse_unknown_points(
    gate: Gate, request: DecisionRequest, validated: ValidatedDecision
) -> None:
    if unknown := [name for name in request.accepted if name not in validated.points]:
        choices = ", ".join(validated.points)
        raise InvalidInput(
            f"Gate {gate.id} has no {one_line(unknown[0], 100)!r} to accept. "
            + (f"Choose from {choices}." if choices else "Decide without accepting anything.")
        )


def _points_decided(request: DecisionRequest, points: Mapping[str, bool]) -> dict[str, list[str]]:
    """Return what the decision accepts, and the doubts that it approves over, where it has any."""
    found = {"accepted": [name for name in points if name in request.accepted]}
    if request.action == "approve":
        doubtful = (name for name, in_doubt in points.items() if in_doubt)
        found["over_doubts"] = [name for name in doubtful if name not in request.accepted]
    return {key: names for key, names in found.items() if names}


def _record(
    seen: GateRow,
    request: DecisionRequest,
    validated: ValidatedDecision,
    embedded: bool,
    tx: Transaction,
) -> Gate | None:
    """Return None if an edit or a redaction has changed the gate since it was validated."""
    run, row = gates.lock_and_reread(tx, seen)
    gate, revision, votes = row.gate, row.gate.revision, row.gate.votes
    if _already_recorded(row, request):
        return gate
    if (revision, row.stored_shows) != (seen.gate.revision, seen.stored_shows):
        return None
    own = authority.check_decision(tx, row, request.actor, request.action, embedded=embedded)
    is_vote = request.action != "edit"
    if not (is_vote or validated.edits):
        return gate
    if validated.check_record:
        validated.check_record(gate, tx)
    rerouted, counts = None, True
    if validated.edits:
        if not row.rules.tool_use:  # A call's arguments are its own, and merge with nothing.
            _refuse_rival_edit(tx, row, validated)
        gates.edit(tx, row, validated.shows, validated.edits, validated.title, validated.risk)
        revision, votes = revision + 1, ()
        if rerouted := _on_new_terms(row, validated.terms):
            counts = _still_entitled(tx, rerouted, request, embedded)
    approvers = {folded(vote.actor) for vote in votes if vote.action == "approve"}
    if request.action == "approve" and folded(request.actor.name) in approvers:
        raise Conflict(
            f"{request.actor.name} has already approved gate {gate.id}. "
            "It needs the approval of someone else."
        )
    content = {"comment": request.comment, "edits": validated.edits, "answer": validated.answer}
    content |= {"own_submission": own, **_points_decided(request, validated.points)}
    if request.attachments:
        attachments.attach(tx, run.id, request.attachments)
        content["attachments"] = list(request.attachments)
    stored = to_json(content | {"request": request.fingerprint})
    at = gates.insert_decision(tx, row, request.action, request.actor, revision, stored)
    events.append(
        tx,
        run.id,
        DecisionMade(
            gate=gate.id,
            action=request.action,
            actor=request.actor,
            revision=revision,
            at=at,
            title=validated.title if validated.edits else gate.title,
            stored=digest(stored),
            signed=digest(validated.shows),
            before={name: gate.shows.get(name) for name in validated.edits},
            **untagged(content),
        ),
    )
    if rerouted:
        # A decision counts only on the current revision, so a further one voids the editor's.
        _change_terms(tx, rerouted, revision if counts else revision + 1)
    quorum = (rerouted or row).gate.quorum
    if is_vote and counts and (request.action != "approve" or len(approvers) + 1 >= quorum):
        _close(tx, run, row, request.action)
    elif is_vote and gate.claimed_by:  # The gate needs someone else now.
        queue.claim(tx, gate.id, None)
    separation.refresh(tx, run.id)
    failpoints.reach("decision.before_commit")
    return require_gate(tx, gate.id).gate


def _on_new_terms(row: GateRow, terms: Terms | None) -> GateRow | None:
    """Return the gate with the deciders that its edit calls for, or None if they are the same."""
    if terms is None:
        return None
    gate = row.gate
    escalate_to = terms.escalate_to if gate.due_at else None
    people = {"role": terms.role, "quorum": terms.quorum, "escalate_to": escalate_to}
    if people == gate.model_dump(include=set(people)):
        return None
    changed = copy(row)
    changed.gate = gate.model_copy(update=people)
    changed.rules = row.rules.model_copy(update={"alone_may_sign": terms.alone_may_sign})
    return changed


def _still_entitled(
    tx: Transaction, row: GateRow, request: DecisionRequest, embedded: bool
) -> bool:
    """Whether the editor may decide the edited gate. If not, only an approval keeps its edit."""
    try:
        authority.check_decision(tx, row, request.actor, request.action, embedded=embedded)
    except Forbidden:
        if request.action == "approve":
            return False
        raise Forbidden(
            f"With that edit, gate {row.gate.id} is for the role "
            f"{' or '.join(authority.roles_for(row.gate))}. Decide without the edit."
        ) from None
    return True


def _change_terms(tx: Transaction, row: GateRow, revision: int) -> None:
    terms = row.gate.model_dump(include={"role", "quorum", "escalate_to"})
    terms["revision"] = revision
    gates.update(tx, row.gate.id, **terms, rules=row.rules)
    rules = row.rules.model_dump(exclude={"answer_schema"})
    events.append(tx, row.run_id, GateTermsChanged(row.gate.id, **terms, rules=rules))


def _close(tx: Transaction, run: RunRow, row: GateRow, outcome: Action) -> None:
    gates.close(tx, row.gate.id, "decided", outcome)
    events.append(tx, run.id, GateDecided(row.gate.id, outcome))
    if outcome == "reject" and row.rules.rejection_ends:
        beside = gates.open_of_run(tx, run.id, Position(Position.parse(row.position).scope))
        others = [other for other in beside if not KINDS[other.gate.kind].outlives_rejection]
        close_gates(tx, others, "withdrawn", f"gate {row.gate.id} was rejected")
    # A running run needs no scheduling: its executor finds the decision as it ends its lease.
    # Nor does one that waits for a call to return before it is undone.
    if run.status in ("waiting", "failed") and not run.awaits_call:
        runs.set_status(tx, run.id, "queued")


def _refuse_rival_edit(tx: Transaction, row: GateRow, validated: ValidatedDecision) -> None:
    """Two branches of one step cannot both replace a field: their outputs would never merge."""
    position = Position.parse(row.position)
    reach = min(row.rules.edits_reach.get(name, 0) for name in validated.edits)
    for other in gates.edited_within(tx, row.run_id, Position(position[:reach])):
        depth = position.parallel_at(Position.parse(other.position))
        if depth is None or other.rules.tool_use:
            continue
        if both := [
            name
            for name in sorted(validated.edits.keys() & other.edited)
            if max(each.rules.edits_reach.get(name, 0) for each in (row, other)) <= depth
        ]:
            raise Conflict(
                f"{', '.join(both)} was already edited at the gate '{other.gate.node}'. "
                "Decide without that edit: before anything is sent, you will be shown theirs."
            )
