"""Which branches of a run wait only for open gates, so that an executor need not enter them.

A branch is a node at its position, with all that runs inside it. When a run stops to wait, each
gate that holds a node is marked with the outermost branch around it in which nothing else is left
to do. That branch is parked until one of the marked gates inside it closes.

Only such a stop changes the marks. After a crash or a failure they are as the lease found them, so
the next executor enters every branch that this one entered. With no marks, it enters them all.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from paraph.gates.queries.gates import GateKey, GateRow
from paraph.runs.position import Hop, Position

Branch = tuple[Hop, ...]


def _branches_around(position: Branch) -> Iterable[Branch]:
    return (position[:depth] for depth in range(1, len(position) + 1))


class Parking:
    """The branches that were parked when a lease began, and how the others have stopped since."""

    def __init__(self, rows: Iterable[GateRow], marks: Mapping[str, int]) -> None:
        marked = [row for row in rows if row.id in marks]
        closed = (Position.parse(row.position) for row in marked if row.status != "open")
        woken = {branch for position in closed for branch in _branches_around(position)}
        self._parked: dict[tuple[Branch, int], list[GateRow]] = defaultdict(list)
        """The gates of parked branches, by the graph instance and step that hold the branch."""
        for row in marked:
            position = Position.parse(row.position)
            for depth in range(marks[row.id], len(position) + 1):
                if position[:depth] not in woken:
                    self._parked[position[: depth - 1], position[depth - 1].step].append(row)
                    break
        self._passed_over: list[GateRow] = []
        self._at_gates: set[Position] = set()
        self._unparked: set[Branch] = set()
        self.drained = False
        """Whether a branch stopped because the worker is stopping."""

    def pass_over(self, scope: Branch, step: int) -> set[Hop]:
        """Return the parked nodes of a step. The caller must not let that step end."""
        rows = self._parked.get((scope, step), [])
        self._passed_over += rows
        return {Position.parse(row.position)[len(scope)] for row in rows}

    def stopped_at_gate(self, position: Position) -> None:
        self._at_gates.add(position)

    def must_enter(self, position: Position) -> None:
        """Note a node that stopped for any other reason, and so must be reached again."""
        self._unparked.update(_branches_around(position))

    def marks(self, awaited: Collection[GateKey]) -> dict[GateKey, int]:
        """Return the marks for a run that now waits. `awaited` are the gates that stopped nodes."""
        held = {key: at for key in awaited if (at := Position.parse(key[0])) in self._at_gates}
        for position in self._at_gates.difference(held.values()):
            self.must_enter(position)  # It waits for a gate at some other node.
        held |= {(row.position, row.key): Position.parse(row.position) for row in self._passed_over}
        marks = {}
        for key, position in held.items():
            for depth in range(1, len(position) + 1):
                if position[:depth] not in self._unparked:
                    marks[key] = depth
                    break
        return marks
