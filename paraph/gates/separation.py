"""Separation of duties: who may not decide a gate, because of what they did at another.

Each open gate stores its barred names, so that the queue can leave it out for them. They are
worked out again, under the run's lock, whenever one of its gates opens or takes a decision.
"""

from collections.abc import Iterable, Sequence
from uuid import UUID

from paraph.accounts.types import folded
from paraph.gates.queries import gates, queue
from paraph.gates.queries.gates import GateRow
from paraph.runs.position import Position
from paraph.storage.database import Transaction


def refresh(tx: Transaction, run_id: UUID) -> None:
    """Bring the barred names of the run's open gates up to date."""
    if not gates.any_separated(tx, run_id):
        return
    rows = [row for row in gates.of_run(tx, run_id) if row.status != "superseded"]
    decided_on = [row for row in rows if row.decision_rows or row.status == "expired"]
    for row in gates.still_open(rows):
        others = [other for other in decided_on if other is not row and same_case(row, other)]
        barred = sorted(_makers(row, others) | _checkers(row, others))
        if barred != list(row.gate.barred):
            gates.update(tx, row.id, barred=barred)
        if row.gate.claimed_by and folded(row.gate.claimed_by) in barred:
            queue.claim(tx, row.id, None)


def same_case(first: GateRow, second: GateRow) -> bool:
    """Return False for gates in two instances of one subgraph, such as two items of a `Send`."""
    graphs = first.rules.defined_at[:-1], second.rules.defined_at[:-1]
    positions = Position.parse(first.position), Position.parse(second.position)
    for name, other_name, hop, other_hop in zip(*graphs, *positions, strict=False):
        if not name == other_name == hop.node == other_hop.node:
            break
        if hop != other_hop:
            return False
    return True


def took_part(rows: Iterable[GateRow]) -> set[str]:
    """Return everyone who decided at these gates. A vote that an edit has voided counts too."""
    return {folded(decision.actor) for row in rows for decision in row.gate.decisions}


def _makers(row: GateRow, others: Sequence[GateRow]) -> set[str]:
    """Return those who took part in this round at the gates that this one names.

    A round ends when this gate approves. A send-back, a rejection or an expiry at any gate keeps
    it going, since the work of the earlier maker is still part of the case.
    """
    found: set[str] = set()
    for path in row.rules.distinct_from:
        makers, checked, came_back = set[str](), False, False
        for other in others:
            if other.rules.defined_at == path:
                if not _is_asked_again(other):
                    makers = set() if checked and not came_back else makers
                    checked = came_back = False
                makers |= took_part([other])
            elif other.outcome in ("revise", "reject") or other.status == "expired":
                came_back = True
            elif other.rules.defined_at == row.rules.defined_at and other.outcome == "approve":
                checked = True
        found |= makers
    return found


def _checkers(row: GateRow, others: Sequence[GateRow]) -> set[str]:
    """Return those who came first, and approved at a gate that names this one."""
    own = row.rules.defined_at
    checks = [other for other in others if own in other.rules.distinct_from]
    counted = [it for it in checks if _are_parallel(row, it)]
    made = [other for other in others if other.rules.defined_at == own]
    if _is_asked_again(row):
        counted += {other.rules.defined_at: other for other in checks}.values()
    elif not made:
        counted = checks
    elif checks and others.index(checks[0]) < others.index(made[0]):
        # The checker comes first in this graph. Otherwise, earlier checks were of another round.
        since = others[others.index(made[-1]) :]
        counted += [it for it in checks if it in since and not _are_parallel(made[-1], it)]
    return {
        folded(decision.actor)
        for other in counted
        for decision in other.gate.decisions
        if decision.action == "approve"
    }


def _are_parallel(first: GateRow, second: GateRow) -> bool:
    return Position.parse(first.position).parallel_at(Position.parse(second.position)) is not None


def _is_asked_again(row: GateRow) -> bool:
    """Whether an effect opened the gate, because an earlier approval no longer held."""
    return Position.parse(row.position).path != row.rules.defined_at
