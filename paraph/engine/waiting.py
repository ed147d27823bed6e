"""A run's gates as its executor sees them.

A gate's node asks for its outcome by position, every time it runs. Nothing is delivered to it,
so no answer can arrive twice or reach another gate.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NoReturn

from langgraph.errors import GraphBubbleUp, GraphInterrupt
from langgraph.types import Interrupt

from paraph.engine.context import running
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateKey, GateRequest, GateRow, ending_rejections
from paraph.runs.position import Hop, Path, Position
from paraph.runs.types import Wait


class AtGate(GraphInterrupt):
    """Stops a node until a person has decided."""

    ID = "paraph-gate"
    """Marks its interrupt, which a graph that the node invoked raises again as a plain one."""

    def __init__(self) -> None:
        super().__init__([Interrupt(None, self.ID)])


class Halt(GraphBubbleUp):
    """Carries an error out to the node. An agent would hand any other exception to its model."""

    def __init__(self, error: Exception) -> None:
        super().__init__(str(error))
        self.error = error


class Withdrawn(Exception):
    """A rejection elsewhere has ended this node's graph, so nobody will answer its gate."""


class RunGates:
    """The gates that a run had when its lease began, and the ones that its nodes now ask for."""

    knows_task_ids = True
    """Whether LangGraph's task ids are those that the gates were opened with."""

    def __init__(
        self, rows: Iterable[GateRow], passed: Mapping[Path, str], turn_began: int = 0
    ) -> None:
        self.passed, self.turn_began = passed, turn_began
        self.rows = [row for row in rows if row.status != "superseded"]
        self._requests: dict[GateKey, GateRequest] = {}
        self.awaited: set[GateKey] = set()
        """The gates that have stopped a node, whether open or yet to be opened."""
        self.voided: list[GateRow] = []
        """Gates that were decided with input that proved invalid. They are asked again."""
        self._at_a_gate = False
        self.waits: dict[Position, Wait] = {}
        """What the nodes that have stopped for a time or a signal wait for."""
        self._by_position: dict[str, list[GateRow]] = defaultdict(list)
        for row in self.rows:
            self._by_position[row.position].append(row)

    @property
    def requests(self) -> list[GateRequest]:
        """The gates to open when the lease ends."""
        return list(self._requests.values())

    @property
    def reached(self) -> bool:
        """Whether any node has stopped at a gate, or to wait for a time or a signal."""
        return self._at_a_gate or bool(self.waits)

    def leave(self, left: Position) -> None:
        """Forget the waits in a subgraph that a handler or a hand-off has left behind."""
        self.waits = {at: wait for at, wait in self.waits.items() if not at.within(left)}

    def at(self, position: Position) -> list[GateRow]:
        return self._by_position.get(str(position), [])

    def within(self, scope: tuple[Hop, ...]) -> list[GateRow]:
        """Return the gates inside one instance of a graph, oldest first."""
        start = f"{Position(scope)}|" if scope else ""
        return [row for row in self.rows if row.position.startswith(start)]

    def find(self, position: Position, key: str) -> GateRow | None:
        """Return the gate with this key, open or closed, unless it was superseded."""
        return next((row for row in self.at(position) if row.key == key), None)

    @property
    def rejections(self) -> list[Position]:
        """The gates of this turn whose rejection was routed to END."""
        return ending_rejections(self.rows, self.turn_began)

    @cached_property
    def _ended(self) -> set[tuple[Hop, ...]]:
        return {position.scope for position in self.rejections}

    def ended(self, position: Position) -> bool:
        """Whether a rejection routed to END has ended a graph instance around this position."""
        return any(position[:depth] in self._ended for depth in range(len(position) + 1))

    def outcome_of(self, request: GateRequest) -> GateRow:
        """Return the gate once it is decided or has expired. Until then, raise AtGate."""
        position = Position.parse(request.position)
        row = self.find(position, request.key)
        if row and row.status in ("decided", "expired"):
            return row
        if not KINDS[request.kind].outlives_rejection and self.ended(position):
            raise Withdrawn
        if row is None:
            self._requests.setdefault((request.position, request.key), request)
        self.awaited.add((request.position, request.key))
        raise self.at_gate()

    def at_gate(self) -> AtGate:
        """Note that the run must wait, and return the exception that stops a node for it."""
        self._at_a_gate = True
        return AtGate()

    def sleep(self, wait: Wait) -> NoReturn:
        """Stop the node until a time or a signal. It may run again sooner, so it must check."""
        context = running.get()
        self.waits[context.position] = wait
        context.executor.parking.must_enter(context.position)  # Every stop needs the time again.
        raise AtGate

    def hold_for_open_questions(self, position: Position) -> None:
        """Stop a node whose interrupt() is unanswered, so that its code does not run in vain."""
        asked = [row for row in self.at(position) if row.rules.task_id]
        if any(row.status == "withdrawn" for row in asked):
            raise Withdrawn
        if unanswered := [(row.position, row.key) for row in asked if row.status == "open"]:
            self.awaited.update(unanswered)
            raise self.at_gate()

    def ask(self, position: Position, questions: Iterable[GateRequest]) -> None:
        """Open a gate for each plain interrupt() that has no answer."""
        if self.ended(position):
            raise Withdrawn
        self._at_a_gate = True
        asked = {(each.position, each.key): each for each in questions}
        self._requests |= asked
        self.awaited.update(asked)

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
