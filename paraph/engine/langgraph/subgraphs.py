"""Runs a subgraph as a node, and works out what it has changed in its parent's state."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command, Overwrite

from paraph.checkpoints.queries import Write
from paraph.engine.context import NodeContext
from paraph.engine.langgraph import breakpoints
from paraph.engine.langgraph.observing import config_within
from paraph.state.codec import same

if TYPE_CHECKING:
    from paraph.engine.program import Graph


async def enter(
    context: NodeContext, subgraph: "Graph", state: Any, config: RunnableConfig
) -> tuple[list[Write], Command[Any]]:
    """Return all that the subgraph gave back, and the writes that the parent needs of that."""
    schema = context.schema
    given = subgraph.input_from(state, sent=context.position[-1].send is not None)
    defaulted = frozenset(given.keys() & schema.hints.keys() - schema.values_of(state).keys())
    with context.changed(defaulted=defaulted):
        own = config_within(subgraph, config, context.executor)
        result = schema.values_of(await subgraph.compiled.ainvoke(given, own) or {})
    last = context.executor.saver.steps[config["configurable"]["checkpoint_ns"]]
    if nodes := last.values.get(breakpoints.AFTER):
        values = subgraph.schema.stored_values(last.values)
        breakpoints.wait_after(context, nodes, context.position, last.number, values)
    changes = [
        (name, part)
        for name, value in result.items()
        if name not in defaulted or last.written(name)
        for part in _writes(context, subgraph, name, given, value, name in defaulted)
    ]
    return [*result.items()], Command(update=changes)


def _writes(
    context: NodeContext,
    subgraph: "Graph",
    name: str,
    given: dict[str, Any],
    value: Any,
    defaulted: bool,
) -> Iterator[Any]:
    """Yield what to write to one of the parent's fields, for the value that the subgraph left."""
    schema = context.schema
    reduced = name in schema.reducers
    if name in schema.conversations & subgraph.schema.conversations and context.run.edition > 1:
        # As in LangGraph, the parent gains a Send's messages and loses none that were removed.
        held = {message.id: message for message in context.values.get(name, ())}
        if new := [message for message in value if held.get(message.id) != message]:
            yield new
    elif name not in given or name in schema.unusual:
        yield value
    elif (reduced or not defaulted) and same(given[name], value):
        return
    elif reduced and name in subgraph.schema.reducers:
        # If no increments fit, it removed items, which a Send's own copy cannot do.
        whole = Overwrite(value) if context.position[-1].send is None else value
        yield from schema.increments(name, given[name], value) or [whole]
    else:
        yield value
