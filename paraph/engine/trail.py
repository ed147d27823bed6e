"""What one attempt at a node remembers of the graphs, models and tools that its code calls."""

import itertools
import math
import threading
from collections.abc import Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext
    from paraph.engine.queries.ledger import LedgerEntry

running: ContextVar["NodeContext"] = ContextVar("paraph_context")
"""Set by the engine alone. Between nodes it holds a context with an empty position."""


class RunningTool(NamedTuple):
    acts: bool
    """False for a tool that only reads, and so can be stopped and run again."""


class Invoked(NamedTuple):
    """One invocation of a graph. `engine/langgraph/places.py` explains its place and number."""

    asked: str
    """A digest of its caller, nodes and input."""
    place: str
    number: int
    reruns: int = 0
    """How often its caller has invoked it again after it raised."""


class Scope:
    """The node's own code, or one run of a graph that it invokes, at any depth."""

    def __init__(self, path: tuple[str, ...] = (), *, restarts: bool = False) -> None:
        self.path = path
        """The way to it from the node: the place that invoked a graph, that graph's, and so on."""
        self.place = path[-1] if path else ""
        """Tells it from the node's other scopes, and is the same after a crash or in a replay."""
        self.restarts = restarts
        """Whether it began at its first step, although it may have made calls before."""
        self.has_own_history = False
        """Whether it keeps a thread of its own, in a checkpointer that is not the run's."""
        self.is_left = False
        """Whether it, or a task or graph around it, has been retried since."""
        self.attempts: dict[str, int] = {}
        """The latest attempt at each of its tasks that has been retried."""
        self.first_places: dict[str, str] = {}
        """The place that a task first gave to a graph with some input, which its retries reuse."""
        self.failed: dict[tuple[str, int], list[Invoked]] = {}
        """The graphs that have raised, by `Invoked.asked` and the attempt of their caller."""
        self.tools: dict[str, object] = {}
        """The tools of its `ToolNode`s, by name."""
        self._counts: dict[Hashable, itertools.count[int]] = {}

    def count(self, what: Hashable) -> int:
        """Return 1, then 2 and so on. Threads may share it."""
        return next(self._counts.setdefault(what, itertools.count(1)))


class Stopped(NamedTuple):
    """A gate or a halt that a call raised, and that its caller may have caught."""

    error: Exception
    caller: tuple[str, str]
    """The caller's place, and the key of the recorded call that it is inside."""
    call_id: str | None = None
    request: str = ""
    """For a tool, a digest of its name and arguments."""


class Trail:
    def __init__(self) -> None:
        self.task_id: str | None = None
        """LangGraph's id for the node's own task."""
        self.own = Scope()
        self.graphs: dict[str, Scope] = {}
        """The graphs that the node has invoked, by their `place`."""
        self.given_up: dict[str, str] = {}
        """The graphs that were taken for abandoned, each with a tool whose call was taken over."""
        self.outputs: set[str] = set()
        """The fields that those graphs return."""
        self.slots: dict[str, str] = {}
        """The slot of each tool call that it has made, by the one that the call asked for."""
        self.earlier_calls: list[tuple[dict[str, Any], str]] | None = None
        """The request and key of each call that earlier attempts made, once they are needed."""
        self.lock = threading.Lock()
        self.stops: list[Stopped] = []
        """The halts and gates that were raised in the node's code, which it must not outlive."""
        self.paid: set[tuple[str, tuple[str, ...]]] = set()
        """The paths under which a model gave a fresh reply, whose tool calls have fresh ids."""
        self.rewritten: set[Hashable] = set()
        """The items of the store to which it has given another value than an earlier attempt."""
        self.last_reply: LedgerEntry | None = None
        """A model's last reply, unless it has been acted on."""
        self.cancelled_at = math.inf

    def is_in(self, place: str) -> bool:
        """Return whether the graph was invoked by an attempt that is still the latest."""
        return place in self.graphs and not self.graphs[place].is_left

    def leave(self, place: str) -> None:
        """Free the calls under a task or graph, for its retry to take over. Hold the lock."""
        self.earlier_calls = None
        for own in [each for each in self.slots if place in each]:  # A slot names its path.
            del self.slots[own]
        for scope in [each for each in self.graphs.copy().values() if place in each.path]:
            scope.is_left = True
            self.given_up.pop(scope.place, None)

    def stops_of(self, caller: tuple[str, str], call_id: str | None = None) -> list[Stopped]:
        """Return the stops that the caller has met. Each of a model's calls has its own."""
        return [
            stop
            for stop in self.stops
            if stop.caller == caller and (not (call_id and stop.call_id) or stop.call_id == call_id)
        ]

    def heed(self, caller: tuple[str, str], call_id: str | None = None) -> None:
        """Raise again a stop that the caller has caught, since it must not go on without it."""
        for stop in self.stops_of(caller, call_id):
            raise stop.error
