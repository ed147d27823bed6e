"""Gates that close without a decision."""

from collections.abc import Iterable

from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow
from paraph.runs.events.gates import GateClosed, Undecided
from paraph.runs.position import Position
from paraph.runs.queries import events
from paraph.storage.database import Transaction


def ending_rejections(rows: Iterable[GateRow]) -> list[Position]:
    """Return the positions of the gates whose rejection was routed to END."""
    return [
        Position.parse(row.position)
        for row in rows
        if (row.gate.status, row.gate.outcome) == ("decided", "reject") and row.rules.rejection_ends
    ]


def ended_by_rejection(rows: Iterable[GateRow], position: Position) -> bool:
    """Whether a rejection routed to END has ended a graph instance that holds this position."""
    return any(position.within(rejected.scope) for rejected in ending_rejections(rows))


def close_gates(tx: Transaction, rows: Iterable[GateRow], status: Undecided, reason: str) -> None:
    for row in rows:
        gates.close(tx, row.gate.id, status)
        events.append(tx, row.run_id, GateClosed(row.gate.id, status, reason))


def still_open(rows: Iterable[GateRow]) -> list[GateRow]:
    return [row for row in rows if row.gate.status == "open"]
