"""What one attempt at a node remembers of the graphs, models and tools that its code calls."""

import itertools
import math
import threading
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext

running: ContextVar["NodeContext"] = ContextVar("paraph_context")
"""Set by the engine alone. Between nodes it holds a context with an empty position."""


class RunningTool(NamedTuple):
    acts: bool
    """False for a tool that only reads, and so can be stopped and run again."""


class Scope:
    """The node's own code, or one run of a graph that it invokes, at any depth."""

    def __init__(self, place: str = "", origin: str = "", graph: str = "") -> None:
        self.place = place
        """Tells it from the node's other scopes, and is the same after a crash or in a replay."""
        self.origin, self.graph = origin, graph
        """Where the node invoked the outermost graph around it, and that graph's `place`."""
        self.tools: dict[str, object] = {}
        """The tools of its `ToolNode`s, by name."""
        self._counts: dict[Hashable, itertools.count[int]] = {}

    def count(self, what: Hashable) -> int:
        """Return 1, then 2 and so on. Threads may share it."""
        return next(self._counts.setdefault(what, itertools.count(1)))


class Trail:
    def __init__(self) -> None:
        self.task_id: str | None = None
        """LangGraph's id for the node's own task."""
        self.own = Scope()
        self.graphs: set[str] = set()
        """The `place` of each graph that the node has invoked."""
        self.outputs: set[str] = set()
        """The fields that those graphs return."""
        self.slots: dict[str, str] = {}
        """The slot of each tool call that it has made, by the one that the call asked for."""
        self.lock = threading.Lock()
        self.stops: list[Exception] = []
        """The halts and gates that were raised in the node's code, which it must not outlive."""
        self.paid_model = False
        """Whether a model has given a fresh reply, in which tool calls have fresh ids."""
        self.last_reply: tuple[str, Callable[[Exception], Awaitable[None]]] | None = None
        """The key of the last reply, unless it has been acted on, and what a failure does."""
        self.cancelled_at = math.inf
