"""What a move means for the undos of the effects that a run has already had.

An undo gets the state as its effect left it, which is in the old version's terms. The move's
rewrite cannot be applied to that copy: one that corrects an amount would change the refund too. So
wherever the copy may mislead the new code, a person looks at it before the undo is called.
"""

from paraph.engine.ledger import fenced_entry
from paraph.engine.program import Program
from paraph.engine.queries import commits, ledger
from paraph.engine.queries.ledger import SNAPSHOT, UNDO, LedgerEntry, key_at
from paraph.nodes.effects import Effect
from paraph.nodes.snapshots import Snapshot
from paraph.runs.position import Position
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction


def hold_back(tx: Transaction, leased: RunRow, program: Program, *, rewritten: bool) -> None:
    """Record each doubtful undo as not sent, so that a person is asked when its turn comes."""
    snapshots = {entry.position: entry for entry in ledger.of_kinds(tx, leased.id, SNAPSHOT)}
    entries = {entry.key: entry for entry in ledger.effects_of(tx, leased.id)}
    for at, kept in snapshots.items():
        position = Position.parse(at)
        effect, key = entries.get(key_at(leased.id, position)), key_at(leased.id, position, UNDO)
        if not (effect and effect.status == "done") or key in entries:
            continue
        if reason := _doubt(program, position, Snapshot.of(kept), rewritten):
            held = LedgerEntry(key, at, UNDO, "not_sent", error=reason)
            commits.send(tx.connection, [fenced_entry(leased, held)])


def _doubt(program: Program, position: Position, snapshot: Snapshot, rewritten: bool) -> str | None:
    graph = program.graph.at(position.path[:-1])
    node = program.graph.node_at(position.path)
    if not (graph and isinstance(node, Effect) and node.undo):
        return f"version {program.version} of the workflow has no such undo"
    if rewritten or snapshot.values.keys() - graph.schema.hints.keys():
        return (
            f"the move to version {program.version} changed the run's state, and the undo would "
            "get the earlier one that is shown"
        )
    return None
