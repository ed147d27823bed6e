"""What the engine knows of the nodes that the factories make."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from paraph.checkpoints.queries import Write
from paraph.errors import InvalidWorkflow
from paraph.gates.authority import Terms
from paraph.gates.queries.gates import GateRow
from paraph.gates.types import Gate
from paraph.state.sign_offs import Action
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext
    from paraph.engine.program import Graph

STALE = "the approval has gone stale"


class Node(ABC):
    """What a node factory returns. Subclass it, implement `run`, and pass one to `add_node`.

    A node declares its routes and fields, so that a graph can be checked before it runs. One
    instance serves every run, so keep nothing of a run on it.
    """

    routes: tuple[str, ...] = ()
    """The nodes that it may go to with `Command(goto=...)`. A node with routes takes no edges."""
    reads: tuple[str, ...] = ()
    """The fields that the state must have for it."""
    writes: tuple[str, ...] = ()
    """The fields that it always writes."""
    writes_nothing_else = False
    may_wait = True
    """False if the node acts on the world, so that stopping halfway would leave it in doubt."""
    is_a_wait = False
    """True for a timer or a wait for a signal, which each run must go through for itself."""
    handles_timeout = False
    """True if the node enforces `NodeContext.timeout` itself, and must not be cancelled for it."""

    @abstractmethod
    async def run(self, context: "NodeContext", state: Any) -> Any:
        """Return updates or a `Command`, as any node does. Do not block: all runs share a loop."""

    def faults(self, graph: "Graph") -> Iterator[str]:
        """Yield whatever else is wrong with the node in this graph, as "node 'x' ..." goes on."""
        return iter(())

    def may_write(self) -> set[str] | None:
        """Return all the fields that its result can hold, or None if that is not known."""
        return set(self.writes) if self.writes_nothing_else else None

    def shape(self) -> Any:
        """Return, as JSON, what a paused run relies on. A change needs a new workflow version."""
        return None

    async def __call__(self, state: Any) -> Any:
        raise InvalidWorkflow(
            "Paraph's nodes run only inside a Workflow. "
            "Add a subgraph that holds them with add_node; do not invoke it from a function."
        )


class GateNode(Node):
    """A node at which a person decides."""

    sign_off_field: str | None = None
    valid_for: timedelta | None = None

    def is_stale(self, row: GateRow, now: datetime | None) -> bool:
        """Whether an approval is too old to act on. A quorum is as old as its first vote."""
        if not (self.valid_for and now and row.outcome == "approve"):
            return False
        return any(now - vote.at > self.valid_for for vote in row.gate.votes)

    def title(self, name: str, shown: Any) -> str:
        return name

    def risk_of(self, shown: Any) -> int:
        return 0

    def points_of(self, shown: Any) -> dict[str, bool]:
        """Return what a decider can accept one by one, each with whether it is in doubt."""
        return {}

    def terms(self, shown: Any) -> Terms | None:
        """Return who must decide, or None for a gate whose content cannot be edited."""
        return None

    def opening(self, shown: Any, context: "NodeContext") -> dict[str, Any]:
        """For the gate of a tool: who decides and by when, with its further `rules`."""
        raise NotImplementedError

    def validate(self, shown: Any, action: Action, comment: str) -> None:
        """Raise if the workflow's own rules refuse this decision."""

    def validate_record(self, shown: Any, action: Action, gate: Gate, tx: Transaction) -> None:
        """As `validate`, for rules that read the database in the decision's own transaction."""

    def replacement(self, current: Any, edit: Any) -> Any:
        """Return the new value of a field that a person edits."""
        return edit


@dataclass(frozen=True)
class Diverted:
    """A node's result when it did not do its job, so its own edges must not be followed."""

    update: Sequence[Write] | Mapping[str, Any] = ()
    goto: Sequence[str] = ()
