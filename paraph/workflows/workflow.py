"""A named, versioned graph, checked when it is defined."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from langchain_core.runnables import Runnable
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph

from paraph.engine.langgraph.functional import as_graph, is_entrypoint
from paraph.engine.program import Graph, Program
from paraph.engine.schema import Builder
from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.hooks import DisplayHooks, ErasureHooks, ExportHooks, ForkHooks, VisibilityHooks
from paraph.models.interception import watch_models
from paraph.nodes.arguments import at_least_one, storable_count
from paraph.nodes.undoing import undo_everything
from paraph.settings import Settings
from paraph.state.text import checked_name
from paraph.store.stores import RunStore
from paraph.tools.interception import watch_tools
from paraph.workflows import signals
from paraph.workflows.checks import cautions, faults

logger = logging.getLogger("paraph")

_MAX_STEPS = 10_000


class Workflow(Program):
    """A StateGraph, agent or entrypoint that Paraph can run. Raises InvalidWorkflow if faulty.

    Args:
        version: Raise it when the graph's shape changes. A run stays on the one it started on.
        types: Classes that are stored but that the state's type hints do not name, such as
            a subclass or the argument of a Send.
        max_steps: A run fails if it takes this many steps without stopping. A graph's own
            `recursion_limit` replaces the default.
        hooks: Instances of subclasses of the classes in `paraph.hooks`.
        traced: Whether LangChain's tracing variables apply to its runs, or a function of the
            settings that says so.
        context: What nodes and tools find in `runtime.context`, or a function that makes it each
            time that a process takes the run up. The function may take what `current()` returns.
    """

    def __init__(
        self,
        name: str,
        graph: Builder | Runnable[Any, Any],
        *,
        version: int = 1,
        types: Iterable[type] = (),
        max_steps: int = _MAX_STEPS,
        hooks: Iterable[object] = (),
        traced: bool | Callable[[Settings], bool] = True,
        context: Any = None,
    ) -> None:
        try:
            checked_name(name, "workflow's name")
        except InvalidInput as error:
            raise InvalidWorkflow(str(error)) from None
        storable_count(at_least_one(version, "version"), "version")
        at_least_one(max_steps, "max_steps")
        graph = as_graph(graph) if is_entrypoint(graph) else graph
        if not isinstance(graph, StateGraph | CompiledStateGraph):
            raise InvalidWorkflow(
                f"Workflow takes a StateGraph, an agent or an @entrypoint, not "
                f"{type(graph).__name__}. Call anything else from a node."
            )
        outermost = Graph(graph)
        if max_steps == _MAX_STEPS and outermost.config:
            max_steps = outermost.config.get("recursion_limit", max_steps)
        self.receivers, self.undo_everything = signals.receivers_of(outermost), undo_everything
        if found := [*dict.fromkeys(faults(outermost, graph)), *signals.faults(self.receivers)]:
            raise InvalidWorkflow(f"Workflow '{name}' is faulty: {'; '.join(found)}.")
        for caution in cautions(outermost):
            logger.warning("In workflow '%s', %s.", name, caution)
        try:
            super().__init__(name, version, outermost, types, max_steps)
        except ValueError as error:  # LangGraph's own checks
            raise InvalidWorkflow(f"Workflow '{name}' is faulty: {error}") from error
        self.hooks = _checked_hooks(hooks, outermost)
        self.has_erasure_hooks = any(isinstance(each, ErasureHooks) for each in self.hooks)
        self.may_be_traced = traced if callable(traced) else lambda _: traced
        self.context = context
        # LangGraph hands the outermost graph's store to all within it.
        self.store = RunStore(next((it.store for it in outermost.walk() if it.store), None))
        watch_models()
        watch_tools()

    def __repr__(self) -> str:
        return f"Workflow({self.name!r}, version={self.version})"


def _checked_hooks(hooks: Iterable[object], graph: Graph) -> tuple[object, ...]:
    """Refuse hooks that would never be called, since one may be meant to hide or erase data."""
    given = tuple(hooks) if isinstance(hooks, Iterable) else (hooks,)
    kinds = (DisplayHooks, ErasureHooks, ExportHooks, ForkHooks, VisibilityHooks)
    for each in given:
        if not isinstance(each, kinds):
            raise InvalidWorkflow(f"{each!r} is not an instance of a class in paraph.hooks.")
        for name in each.hidden_fields() if isinstance(each, VisibilityHooks) else ():
            if not any(name in level.schema.hints for level in graph.walk()):
                raise InvalidWorkflow(f"The hooks hide {name!r}, which is no field of the state.")
    for kind in kinds:
        if sum(isinstance(each, kind) for each in given) > 1:
            raise InvalidWorkflow(f"A workflow has one {kind.__name__}. Combine them.")
    return given
