"""What befell a thread apart from people's decisions: its signals, missed deadlines and undos."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from paraph.engine import cancelling
from paraph.engine.queries import ledger
from paraph.engine.waits import sending
from paraph.gates.history import DecisionHistory
from paraph.gates.remarks import (
    Standing,
    particulars,
    standing_of_signal,
    standings_of_actions,
)
from paraph.runs.position import Position
from paraph.runs.queries import events
from paraph.runs.queries.children import children_of
from paraph.runs.queries.runs import UNFINISHED, RunRow
from paraph.runs.types import Signal, UndoStep, Wait
from paraph.state.codec import displayed
from paraph.storage.database import Transaction


class Expiry(NamedTuple):
    """A gate that expired, or a wait for a signal that timed out."""

    node: str
    gate_id: str | None
    due_at: datetime | None
    words: str


@dataclass(frozen=True)
class Course:
    waits: Sequence[Wait] = ()
    """What the run was waiting for when it was exported."""
    being_undone: bool = False
    signals: Sequence[tuple[Signal, Standing]] = ()
    expiries: Sequence[Expiry] = ()
    actions: Sequence[tuple[UndoStep, Standing]] = ()
    """The outside actions of a run that was cancelled or has undone any, newest first."""
    undo_results: Sequence[tuple[str, Any]] = ()
    """What each undo of a cancellation returned. No step follows one, so no state has it."""
    parent: str | None = None
    children: Sequence[RunRow] = ()

    @classmethod
    def of(cls, tx: Transaction, run: RunRow, history: DecisionHistory) -> "Course":
        if run.status == "erased":
            return cls(parent=run.parent, children=children_of(tx, run.thread_id))
        signals, plan = sending.of_run(tx, run.id), cancelling.plan(tx, run)
        return cls(
            waits=events.waits_of(tx, run.id) if run.status == "waiting" else (),
            being_undone=run.undoing and run.status in UNFINISHED,
            signals=[(each, standing_of_signal(each, run.status)) for each in signals],
            expiries=list(_expiries(history)),
            actions=standings_of_actions(plan, run.status, undoing=run.undoing),
            undo_results=list(_undo_results(tx, run)) if run.undoing else (),
            parent=run.parent,
            children=children_of(tx, run.thread_id),
        )


def _expiries(history: DecisionHistory) -> Iterator[Expiry]:
    gates = {gate.id: gate for gate in history.gates}
    for event in history.events:
        said = event.content
        if said and event.kind == "gate.expired" and (gate := gates.get(said["gate"])):
            words = f"The gate expired: {said['reason']}."
            yield Expiry(gate.node, gate.id, gate.due_at, words)
        elif said and event.kind == "wait.timed_out":
            node, due_at = Position.parse(said["position"]).name, said["until"]
            yield Expiry(node, None, datetime.fromisoformat(due_at), particulars(event) or "")


def _undo_results(tx: Transaction, run: RunRow) -> Iterator[tuple[str, Any]]:
    for entry in ledger.of_kinds(tx, run.id, ledger.UNDO):
        result = json.loads(entry.result or "{}")
        # An undo that a node asked for names that node, and its result is in the state.
        if result.get("by") == "" and result["updates"]:
            yield Position.parse(entry.position).name, displayed(result["updates"])
