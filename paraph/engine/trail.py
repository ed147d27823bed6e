"""What one attempt at a node remembers of the graphs, models and tools that its code calls."""

import itertools
import math
import threading
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext

running: ContextVar["NodeContext"] = ContextVar("paraph_context")
"""Set by the engine alone. Between nodes it holds a context with an empty position."""


class RunningTool(NamedTuple):
    acts: bool
    """False for a tool that only reads, and so can be stopped and run again."""


class Scope:
    """The node's own code, or one run of a graph that it invokes, at any depth."""

    def __init__(self, path: tuple[str, ...] = (), *, restarts: bool = False) -> None:
        self.path = path
        """The way to it from the node: the place that invoked a graph, that graph's, and so on."""
        self.place = path[-1] if path else ""
        """Tells it from the node's other scopes, and is the same after a crash or in a replay."""
        self.restarts = restarts
        """Whether it begins at its first step when the node runs again, having no checkpoints."""
        self.has_own_history = False
        """Whether it keeps a thread of its own, in a checkpointer that is not the run's."""
        self.is_left = False
        """Whether the task that invoked it has been retried since."""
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
        self.first_places: dict[str, str] = {}
        """The place that a task first gave to a graph with some input, which its retries reuse."""
        self._attempts: dict[str, int] = {}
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
        self.last_reply: tuple[str, Callable[[Exception], Awaitable[None]]] | None = None
        """The key of the last reply, unless it has been acted on, and what a failure does."""
        self.cancelled_at = math.inf

    def is_in(self, place: str) -> bool:
        """Return whether the graph was invoked by an attempt that is still the latest."""
        return place in self.graphs and not self.graphs[place].is_left

    def note_retry(self, task: str, attempt: int) -> None:
        """Free the calls of a task's earlier attempts, so that this one can take them over."""
        with self.lock:
            if attempt <= self._attempts.get(task, 1):
                return
            self._attempts[task], self.earlier_calls = attempt, None
            for own in [each for each in self.slots if task in each]:  # A slot names its path.
                del self.slots[own]
            for place, scope in self.graphs.copy().items():
                if task in scope.path:
                    scope.is_left = True
                    self.given_up.pop(place, None)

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
