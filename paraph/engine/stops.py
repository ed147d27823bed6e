"""The two ends of a lease: what an executor finds, and what it leaves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from uuid import UUID

from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.queries import StoredCheckpoint
from paraph.engine.lease import Lease, LeaseLost
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import ACTING, WAIT, LedgerEntry
from paraph.engine.waits.entries import Inbox, refuse_taken
from paraph.gates import separation
from paraph.gates.kinds import KINDS
from paraph.gates.queries import gates, marks
from paraph.gates.queries.gates import GateKey, GateRequest, GateRow, still_open
from paraph.runs.events.gates import GateOpened
from paraph.runs.events.steps import ReadInvalidated, StepDiscarded
from paraph.runs.events.threads import (
    RunCancelled,
    RunFollowedUp,
    RunStopped,
    RunUndoing,
    StopStatus,
)
from paraph.runs.position import Path, Position
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import RunStatus, Wait
from paraph.state.codec import digest, to_json
from paraph.state.limits import LAST_MOMENT, LONGEST_WAIT
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


@dataclass(frozen=True)
class ResumePoint:
    """How far a run has come."""

    input: bytes | None = None
    """The run's input, given only while there is no checkpoint."""
    checkpoint: StoredCheckpoint | None = None
    gates: Sequence[GateRow] = ()
    effects: Sequence[LedgerEntry] = ()
    passed: Mapping[Path, str] = field(default_factory=dict)
    """In a what-if, how the gates before the step that it began at were decided."""
    decided_since_restore: frozenset[str] = frozenset()
    marks: Mapping[str, int] = field(default_factory=dict)
    """See `Parking`."""
    turn_began: int = 0
    """The first step of the latest follow-up. A rejection before it has ended only its own turn."""
    set_aside: Sequence[LedgerEntry] = ()
    waits: Sequence[LedgerEntry] = ()
    now: datetime | None = None
    with_offers: frozenset[Position] = frozenset()
    """The time, and the waits for which a signal is there. They are read only if some node is
    waiting, so that a wait with no news needs no query of its own."""
    undoing: bool = False

    @classmethod
    def of(cls, tx: Transaction, run: RunRow) -> "ResumePoint":
        checkpoint = checkpoints.latest(tx, run.id)
        if checkpoint is None:
            return cls(input=runs.input_of(tx, run.id))
        rows, entries = gates.of_run(tx, run.id), ledger.of_kinds(tx, run.id, *ACTING, WAIT)
        point = cls(
            checkpoint=checkpoint,
            gates=rows,
            effects=[entry for entry in entries if entry.kind != WAIT],
            passed=gates.passed_before_fork(tx, run.id) if run.forked_from else {},
            decided_since_restore=(
                gates.decided_since_restore(tx, run.id) if run.restored_at else frozenset()
            ),
            marks=marks.of_run(tx, run.id) if rows else {},
            turn_began=first_step_of_turn(tx, run.id) if rows or entries else 0,
            set_aside=ledger.replies_set_aside(tx, run.id),
            waits=[entry for entry in entries if entry.kind == WAIT],
            undoing=run.undoing,
        )
        if any(entry.status == "started" for entry in point.waits):
            return replace(point, now=runs.now(tx), with_offers=Inbox.of(tx, run.id).with_offers())
        return point

    def is_as(self, earlier: "ResumePoint") -> bool:
        """Return whether nothing was run, decided or redacted since. A claim does not count."""

        def essence(each: ResumePoint) -> object:
            decided = [(r.gate.id, r.gate.status, len(r.gate.decisions)) for r in each.gates]
            stored = each.checkpoint and to_json(vars(each.checkpoint), sort_keys=True)
            return each.input, stored, decided, each.effects

        return essence(self) == essence(earlier)


def first_step_of_turn(tx: Transaction, run_id: UUID) -> int:
    turns = events.of_run(tx, run_id, RunFollowedUp)
    return max((turn.content["step"] for turn in turns if turn.content), default=0)


@dataclass(frozen=True)
class Stop:
    """Why an executor stopped, and what must be stored as its lease ends."""

    status: StopStatus
    error: str | None = None
    details: str | None = None
    requests: Sequence[GateRequest] = ()
    waits: Mapping[Position, Wait] = field(default_factory=dict)
    marks: Mapping[GateKey, int] | None = None
    """The gates that park a branch: see `Parking`. None leaves the stored marks as they are."""
    discarded: Sequence[tuple[str, str]] = ()
    """Checkpoints, by namespace and id, whose tasks must run again."""
    voided: Sequence[GateRow] = ()
    unmerged: Collection[Position] = ()
    """Nodes whose outputs were invalid together. Any signals that they took are refused."""
    failed_at: Position | None = None
    invalid_at: Position | None = None
    """A node that failed validation. With the same reads, it would fail again."""
    cause: Exception | None = None


def end_lease(tx: Transaction, lease: Lease, found: ResumePoint, stop: Stop) -> RunStatus:
    """Open the gates and end the lease, as one change. Return the run's status."""
    run = lease.run
    try:
        lease.lock_run(tx)
    except LeaseLost:
        return _leave(tx, run)
    # Under a lease gates can only close, so the same number of open ones means the same gates.
    was_open = len(still_open(found.gates))
    decided = was_open > 0 and gates.count_open(tx, run.id) < was_open
    now = gates.of_run(tx, run.id) if decided else found.gates
    for namespace, checkpoint_id in stop.discarded:
        checkpoints.discard_writes(tx, run.id, namespace, checkpoint_id)
        events.append(tx, run.id, StepDiscarded(namespace, checkpoint_id))
    if stop.invalid_at:
        for key in ledger.invalidate_reads(tx, run.id, str(stop.invalid_at)):
            events.append(tx, run.id, ReadInvalidated(key, str(stop.invalid_at)))
    gates.close_gates(tx, stop.voided, "superseded", "its edit or answer left an invalid state")
    if stop.unmerged:
        refuse_taken(tx, run, stop.unmerged, "it was invalid beside the output of a parallel node")
    # The nodes have allowed for every rejection that the lease began with.
    wanted = [each for each in stop.requests if not (decided and _is_ended(each, now, found))]
    ids = {(each.position, each.key): _open(tx, run, each) for each in wanted}
    # A node whose gate was not opened has to run again, whatever else its branch waits for.
    if stop.marks is not None and len(wanted) == len(stop.requests):
        ids |= {(r.position, r.key): r.id for r in found.gates if r.status != "superseded"}
        marks.replace(tx, run.id, found.marks, {ids[key]: n for key, n in stop.marks.items()})
    if wanted and now:  # Only a decision at an earlier gate can bar anyone.
        separation.refresh(tx, run.id)
    status, error = stop.status, stop.error
    if status == "waiting" and (decided or _is_signalled(tx, run, stop)):
        status = "queued"  # That came meanwhile, and did not queue a run that was running.
    elif status == "waiting" and not (stop.requests or stop.waits or still_open(now)):
        status, error = "failed", "A node paused the run without asking anything. Use a gate."
    elif status == "done":
        marks.replace(tx, run.id, found.marks, {})
        gates.close_gates(tx, still_open(now), "withdrawn", "the run finished")
        if found.undoing:
            return _finish_undoing(tx, run)
    waits, wake_at = [], None
    if status == "waiting":
        waits = sorted(stop.waits.values(), key=lambda each: each.until or LAST_MOMENT)
        wake_at = _wake_time(tx, run, waits, wanted, now)
    runs.set_status(tx, run.id, status, error, wake_at=wake_at)
    position = str(stop.failed_at) if stop.failed_at else None
    events.append(tx, run.id, RunStopped(status, error, stop.details, position, waits or None))
    return status


def _leave(tx: Transaction, lost: RunRow) -> RunStatus:
    """Return the status of a run whose lease is lost. It may wait for our call, to be undone."""
    run = runs.get(tx, lost.id)
    if run.awaits_call and run.fence == lost.fence:
        runs.set_status(tx, run.id, "queued")
        return "queued"
    return run.status


def _is_signalled(tx: Transaction, run: RunRow, stop: Stop) -> bool:
    listening = {position for position, wait in stop.waits.items() if wait.signal}
    return bool(listening and listening & Inbox.of(tx, run.id).with_offers())


def _wake_time(
    tx: Transaction,
    run: RunRow,
    waits: Sequence[Wait],
    opened: Sequence[GateRequest],
    earlier: Sequence[GateRow],
) -> datetime | None:
    """Return the first time at which a wait ends or a gate expires."""
    times = [wait.until for wait in waits]
    if any(each.rules.expires for each in opened) or any(row.expires for row in earlier):
        times.append(gates.first_expiry(tx, run.id))
    return min(filter(None, times), default=None)


def _finish_undoing(tx: Transaction, run: RunRow) -> RunStatus:
    asked = events.of_run(tx, run.id, RunUndoing)[-1].content
    actor = Actor(**asked["actor"]) if asked else Actor(name="unknown")  # It was redacted.
    runs.set_status(tx, run.id, "cancelled")
    events.append(tx, run.id, RunCancelled(actor, asked["reason"] if asked else ""))
    return "cancelled"


def _is_ended(request: GateRequest, rows: Sequence[GateRow], found: ResumePoint) -> bool:
    ended = gates.ended_by_rejection(rows, Position.parse(request.position), found.turn_began)
    return ended and not KINDS[request.kind].outlives_rejection


def _open(tx: Transaction, run: RunRow, request: GateRequest) -> str:
    due = request.due
    if isinstance(due, datetime):  # If that time has passed, the gate is overdue from the start.
        due = min(due - runs.now(tx), LONGEST_WAIT)
    opened = GateOpened(
        gate=gates.insert(tx, run.id, replace(request, due=due)),
        node=request.node,
        position=request.position,
        kind=request.kind,
        role=request.role,
        quorum=request.quorum,
        title=request.title,
        key=request.key,
        rules=request.rules.model_dump(exclude={"answer_schema"}),
        due_seconds=None if due is None else due.total_seconds(),
        escalate_to=request.escalate_to,
        shows=digest(to_json(request.shows)),
    )
    events.append(tx, run.id, opened)
    return opened.gate
