"""A run's gates as its executor sees them.

A gate's node asks for its outcome by position, every time it runs. Nothing is delivered to it,
so no answer can arrive twice or reach another gate.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NoReturn

from langgraph.errors import GraphInterrupt
from langgraph.types import Interrupt

from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRequest, GateRow, ended_by_rejection
from paraph.runs.position import Path, Position
from paraph.runs.types import Wait
from paraph.state.sign_offs import Action


class AtGate(GraphInterrupt):
    """Stops a node until a person has decided."""

    def __init__(self) -> None:
        super().__init__([Interrupt(None)])


class Withdrawn(Exception):
    """A rejection elsewhere has ended this node's graph, so nobody will answer its gate."""


class RunGates:
    """The gates that a run had when its lease began, and the ones that its nodes now ask for."""

    knows_task_ids = True
    """Whether LangGraph's task ids are those that the gates were opened with."""

    def __init__(self, rows: Iterable[GateRow], passed: Mapping[Path, Action]) -> None:
        self.passed = passed
        self.rows = [row for row in rows if row.gate.status != "superseded"]
        self._requests: dict[tuple[str, str], GateRequest] = {}
        self.voided: list[GateRow] = []
        """Gates that were decided with input that proved invalid. They are asked again."""
        self.reached = False
        """Whether any node has stopped at a gate, or to wait for a time."""
        self.waits: list[Wait] = []
        self._by_position: dict[str, list[GateRow]] = defaultdict(list)
        for row in self.rows:
            self._by_position[row.position].append(row)

    @property
    def requests(self) -> list[GateRequest]:
        """The gates to open when the lease ends."""
        return list(self._requests.values())

    def at(self, position: Position) -> list[GateRow]:
        return self._by_position.get(str(position), [])

    def find(self, position: Position, key: str) -> GateRow | None:
        """Return the gate with this key, open or closed, unless it was superseded."""
        return next((row for row in self.at(position) if row.key == key), None)

    def ended(self, position: Position) -> bool:
        return ended_by_rejection(self.rows, position)

    def outcome_of(self, request: GateRequest) -> GateRow:
        """Return the decided gate. Until there is one, raise AtGate to stop the node."""
        position = Position.parse(request.position)
        row = self.find(position, request.key)
        if row and row.gate.status == "decided":
            return row
        if not KINDS[request.kind].outlives_rejection and self.ended(position):
            raise Withdrawn
        if row is None:
            self._requests.setdefault((request.position, request.key), request)
        self.reached = True
        raise AtGate

    def sleep(self, wait: Wait) -> NoReturn:
        """Stop the node until a time. It may run again sooner, so it must check the time itself."""
        self.waits.append(wait)
        self.reached = True
        raise AtGate

    def hold_for_open_questions(self, position: Position) -> None:
        """Stop a node whose interrupt() is unanswered, so that its code does not run in vain."""
        statuses = {row.gate.status for row in self.at(position) if row.rules.task_id}
        if "withdrawn" in statuses:
            raise Withdrawn
        if "open" in statuses:
            self.reached = True
            raise AtGate

    def ask(self, position: Position, questions: Iterable[GateRequest]) -> None:
        """Open a gate for each plain interrupt() that has no answer."""
        if self.ended(position):
            raise Withdrawn
        self.reached = True
        self._requests |= {(each.position, each.key): each for each in questions}

    def answered_at(self, position: Position) -> list[GateRow]:
        """Return the plain interrupts that have an answer, in the order of asking."""
        return [
            row for row in self.at(position) if row.rules.task_id and row.gate.status == "decided"
        ]

    def void_input_at(self, position: Position) -> None:
        """Have an invalid edit or answer asked again. It cannot be changed, so it would jam."""
        with_input = [
            row for row in self.at(position) if row.edited or row.gate.outcome == "answer"
        ]
        self.voided += with_input[-1:]
