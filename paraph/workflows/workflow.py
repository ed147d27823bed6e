"""A named, versioned graph, checked when it is defined."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph

from paraph.engine.program import Graph, Program
from paraph.engine.schema import Builder
from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.hooks import DisplayHooks, ErasureHooks, ExportHooks, ForkHooks, VisibilityHooks
from paraph.nodes.arguments import at_least_one, storable_count
from paraph.settings import Settings
from paraph.state.text import checked_name
from paraph.workflows.checks import cautions, faults

logger = logging.getLogger("paraph")


class Workflow(Program):
    """An ordinary StateGraph that Paraph can run. Raises InvalidWorkflow if it is faulty.

    Args:
        version: Raise it when the graph's shape changes. A run stays on the one it started on.
        types: Classes that are stored but that the state's type hints do not name, such as
            a subclass or the argument of a Send.
        max_steps: A run fails if it takes this many steps without stopping.
        hooks: Instances of subclasses of the classes in `paraph.hooks`.
        traced: Whether LangChain's tracing variables apply to its runs, or a function of the
            settings that says so.
    """

    def __init__(
        self,
        name: str,
        graph: Builder | CompiledStateGraph[Any, Any, Any, Any],
        *,
        version: int = 1,
        types: Iterable[type] = (),
        max_steps: int = 10_000,
        hooks: Iterable[object] = (),
        traced: bool | Callable[[Settings], bool] = True,
    ) -> None:
        try:
            checked_name(name, "workflow's name")
        except InvalidInput as error:
            raise InvalidWorkflow(str(error)) from None
        storable_count(at_least_one(version, "version"), "version")
        at_least_one(max_steps, "max_steps")
        if not isinstance(graph, StateGraph | CompiledStateGraph):
            raise InvalidWorkflow(f"Workflow takes a StateGraph, not {type(graph).__name__}.")
        outermost = Graph(graph)
        if found := list(dict.fromkeys(faults(outermost, graph))):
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
