"""What the runtime knows of the nodes that the factories make."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from paraph.engine.schema import Write
from paraph.errors import InvalidWorkflow
from paraph.gates.authority import Terms
from paraph.state.sign_offs import Action

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext
    from paraph.engine.program import Graph


class Node(ABC):
    """A node that declares its routes and fields, so that a graph can be checked before it runs."""

    routes: tuple[str, ...] = ()
    """Where it may go. A node that has routes takes no edges."""
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    """The fields that it always writes."""
    writes_nothing_else = False
    handles_timeout = False

    @abstractmethod
    async def run(self, context: "NodeContext", state: Any) -> Any:
        """Return what any node would, or `Diverted`."""

    def faults(self, graph: "Graph") -> Iterator[str]:
        """Whatever else is wrong with the node in this graph."""
        return iter(())

    def may_write(self) -> set[str] | None:
        """All the fields that its result can hold, where that is known."""
        return set(self.writes) if self.writes_nothing_else else None

    def shape(self) -> Any:
        """What a paused run relies on, besides the routes. It is part of the fingerprint."""
        return None

    async def __call__(self, state: Any) -> Any:
        raise InvalidWorkflow(
            "Paraph's nodes run only inside a Workflow. "
            "Add a subgraph that holds them with add_node; do not invoke it from a function."
        )


class GateNode(Node):
    """A node at which a person decides."""

    sign_off_field: str | None = None

    def title(self, name: str, shown: Any) -> str:
        return name

    def risk_of(self, shown: Any) -> int:
        return 0

    def terms(self, shown: Any) -> Terms | None:
        """None for a gate whose content cannot be edited."""
        return None

    def vet(self, shown: Any, action: Action, comment: str) -> None:
        """Raise if the workflow's own rules refuse this decision."""

    def replacement(self, current: Any, edit: Any) -> Any:
        """The new value of a field that a person edits."""
        return edit


@dataclass(frozen=True)
class Diverted:
    """A node's result when it did not do its job, so its own edges must not be followed."""

    update: Sequence[Write] | Mapping[str, Any] = ()
    goto: Sequence[str] = ()
