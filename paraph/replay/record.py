"""A run's record, read at one moment and checked for gaps before any code runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.pieces import Address
from paraph.engine.queries import ledger
from paraph.engine.stops import ResumePoint
from paraph.gates.queries import gates
from paraph.replay import queries
from paraph.replay.results import CannotReplay
from paraph.runs.position import Hop, Position
from paraph.runs.queries import attachments, events, runs, signals
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import Event
from paraph.state.codec import digest
from paraph.storage.database import Transaction

T = TypeVar("T")

Place = tuple[tuple[Hop, ...], int]
"""A graph instance and the number of one of its steps. Unlike a namespace, a replay shares it."""


def place_of(namespace: str, nodes: Sequence[str]) -> Place | None:
    """Return None where a subgraph takes its input, or in a graph that a node invokes by itself.

    Those steps show in the result of the next step, or of that node.
    """
    if nodes:
        position = Position.parse(nodes[0])
        return position.scope, position[-1].step
    return None if namespace else ((), 0)


@dataclass(frozen=True)
class Milestone:
    """A point of the record that the replay must agree with."""

    seq: int
    nodes: tuple[str, ...]
    """The positions of its nodes."""
    namespace: str = ""
    checkpoint_id: str | None = None


@dataclass
class Leg:
    """The steps that follow from the input, or from a state that was put in place for them."""

    begins: dict[str, str] = field(default_factory=dict)
    """Checkpoint ids by namespace. Empty for a leg that begins with the input."""
    steps: dict[Place, Milestone] = field(default_factory=dict)
    early: dict[str, Milestone] = field(default_factory=dict)
    """The nodes that finished in a step that never did, by position."""
    gates: dict[str, Milestone] = field(default_factory=dict)
    """The gates that are still open, by position."""
    turn_began: int = 0

    def step_holding(self, position: Position) -> Milestone | None:
        """Return the innermost finished step that the node is a part of."""
        places = ((position[:depth], hop.step) for depth, hop in enumerate(position))
        return next((self.steps[each] for each in reversed([*places]) if each in self.steps), None)

    def mark_of(self, position: Position) -> Milestone | None:
        """Return None for a node of which the record has no result."""
        text = str(position)
        return self.step_holding(position) or self.early.get(text) or self.gates.get(text)


@dataclass(frozen=True)
class Record:
    run: RunRow
    input: bytes | None
    point: ResumePoint
    legs: list[Leg]
    first_terms: dict[str, tuple[str | None, int]]
    """Each gate's role and quorum as it opened. An edit may have changed them since."""
    rows: dict[Address, bytes]
    """The rows of every value that its state has had."""

    @classmethod
    def of(cls, tx: Transaction, thread_id: str) -> "Record":
        run = runs.require(tx, thread_id)
        if run.status == "erased":
            raise CannotReplay("thread", "it has been erased")
        log, given = events.of_run(tx, run.id), runs.input_of(tx, run.id)
        _require_whole(tx, run, log, given)
        # The last checkpoint is not read, so that a fault in the state is found at its own step.
        point = ResumePoint(
            gates=gates.of_run(tx, run.id),
            effects=ledger.effects_of(tx, run.id),
            waits=ledger.of_kinds(tx, run.id, ledger.WAIT),
            passed=gates.passed_before_fork(tx, run.id) if run.forked_from else {},
        )
        still_open = {row.gate.id for row in point.gates if row.gate.status == "open"}
        legs = _legs(log, still_open)
        if not any(leg.steps or leg.gates for leg in legs):
            raise CannotReplay("steps", "it has not taken a step yet")
        opened = (event.content for event in log if event.kind == "gate.opened")
        terms = {said["gate"]: (said["role"], said["quorum"]) for said in opened if said}
        return cls(run, given, point, legs, terms, checkpoints.every_row(tx, run.id))

    def start_of(self, tx: Transaction, leg: Leg) -> dict[str, checkpoints.StoredCheckpoint]:
        """Return a leg's first checkpoints, without later writes, so that those nodes run."""
        return {
            namespace: replace(stored_at(tx, self.run, namespace, wanted), writes=[])
            for namespace, wanted in leg.begins.items()
        }


def stored_at(
    tx: Transaction, run: RunRow, namespace: str, wanted: str | None
) -> checkpoints.StoredCheckpoint:
    return _kept(checkpoints.latest(tx, run.id, namespace, checkpoint_id=wanted), wanted)


def head_at(tx: Transaction, run: RunRow, namespace: str, wanted: str | None) -> checkpoints.Head:
    return _kept(checkpoints.head(tx, run.id, namespace, wanted), wanted)


def _kept(found: T | None, wanted: str | None) -> T:
    if found is None:
        raise CannotReplay("record", f"its checkpoint {wanted} is no longer kept")
    return found


def _legs(log: Sequence[Event], still_open: set[str]) -> list[Leg]:
    legs = [Leg()]
    for event in log:
        leg, said = legs[-1], event.content or {}
        if event.kind == "step":
            if place := place_of(said["namespace"], said["nodes"]):
                stored = said["namespace"], said["checkpoint"]
                leg.steps[place] = Milestone(event.seq, tuple(said["nodes"]), *stored)
        elif event.kind == "node.finished" and said["nodes"][0]:
            leg.early[said["nodes"][0]] = Milestone(event.seq, tuple(said["nodes"]))
        elif event.kind == "step.discarded":
            leg.early.clear()
        elif event.kind == "gate.opened" and said["gate"] in still_open:
            leg.gates[said["position"]] = Milestone(event.seq, (said["position"],))
        elif event.kind == "step.copied":
            leg.begins[said["namespace"]] = said["checkpoint"]
        elif event.kind == "run.reassessed":
            leg.early.clear()
            legs.append(Leg({said["namespace"]: said["checkpoint"]}))
        elif event.kind == "run.followed_up":
            leg.early.clear()
            legs.append(Leg({said["namespace"]: said["checkpoint"]}, turn_began=said["step"]))
    leg = legs[-1]
    leg.early = {
        at: mark for at, mark in leg.early.items() if not leg.step_holding(Position.parse(at))
    }
    return legs


def _require_whole(tx: Transaction, run: RunRow, log: Sequence[Event], given: bytes | None) -> None:
    """Raise CannotReplay for anything that the log has a digest of, and that has gone since."""
    for redaction in events.redactions_of(tx, run.id):
        expired = redaction.cause == "transcripts_expired"
        raise CannotReplay("transcript" if expired else "quotation", redaction.described())
    results, attached = queries.result_digests(tx, run.id), attachments.of_run(tx, run.id)
    received = {each.number: digest(each.content) for each in signals.of_run(tx, run.id)}
    for event in log:
        kind, said = event.kind, event.content
        if said is None:
            raise CannotReplay("record", f"its event {event.seq} ({kind}) has been erased")
        if kind == "run.moved":
            raise CannotReplay(
                "migration",
                f"it was moved from version {said['from']['version']} to version "
                f"{said['to']['version']} at event {event.seq}, so no one version ran all of it",
            )
        if kind == "run.started" and digest(given or b"") != said["input"]:
            raise CannotReplay("record", "its input has been erased or changed, at least in part")
        for sha256 in sorted({*said.get("attachments", ())} - attached):
            raise CannotReplay("attachment", f"its attachment {sha256} is no longer kept")
        if kind.endswith(".done") and "key" in said and results.get(said["key"]) != said["result"]:
            _refuse_lost_result(event.seq, said)
        if kind == "signal.received" and received.get(said["number"]) != said["stored"]:
            raise CannotReplay("record", f"its signal (event {event.seq}) is not kept as it was")


def _refuse_lost_result(seq: int, call: dict[str, Any]) -> None:
    where = f"at '{Position.parse(call['position']).name}' (event {seq})"
    if call["kind"] == "resend":  # This was a person's own trial, which no node has seen.
        return
    if call["kind"] == "model":
        raise CannotReplay("transcript", f"the model's reply {where} is no longer kept as it was")
    raise CannotReplay("record", f"the {call['kind']} result {where} is no longer kept as it was")
