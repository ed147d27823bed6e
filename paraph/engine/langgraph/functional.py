"""Runs an `@entrypoint` as a graph of one node, under which its `@task`s are checkpointed."""

from typing import Any, NotRequired, TypedDict, TypeVar

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph._internal._config import patch_configurable
from langgraph._internal._constants import CONFIG_KEY_RUNTIME, PREVIOUS
from langgraph.func import entrypoint
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel

from paraph.engine.context import setting
from paraph.engine.langgraph.agents import is_sync_function
from paraph.engine.node_threads import on_thread

INPUT, OUTPUT = "input", "output"
_Value = TypeVar("_Value")
"""It leaves the fields open to any class, as an entrypoint need not annotate anything."""


class EntrypointState(TypedDict):
    input: _Value  # type: ignore[valid-type]
    output: NotRequired[_Value]  # type: ignore[valid-type]
    previous: NotRequired[_Value]  # type: ignore[valid-type]


def is_entrypoint(given: object) -> bool:
    return isinstance(given, Pregel) and len(given.nodes) == 1 and PREVIOUS in given.channels


def as_graph(given: Any) -> CompiledStateGraph[Any, Any, Any, Any]:
    ((name, node),) = given.nodes.items()

    async def run(state: dict[str, Any], config: RunnableConfig) -> dict[str, Any]:
        runtime = config["configurable"][CONFIG_KEY_RUNTIME].override(
            previous=state.get("previous")
        )
        config = patch_configurable(config, {CONFIG_KEY_RUNTIME: runtime})
        with setting(var_child_runnable_config, config):
            if is_sync_function(node.bound):
                result = await on_thread(lambda: node.bound.invoke(state[INPUT], config))
            else:
                result = await node.bound.ainvoke(state[INPUT], config)
        if isinstance(result, entrypoint.final):
            return {OUTPUT: result.value, "previous": result.save}
        return {OUTPUT: result, "previous": result}

    builder: Any = StateGraph(EntrypointState, context_schema=given.context_schema)
    limits = {"retry_policy": given.retry_policy or None, "timeout": node.timeout}
    builder.add_node(
        name, run, input_schema=EntrypointState, cache_policy=given.cache_policy, **limits
    )
    builder.add_edge(START, name)
    graph: CompiledStateGraph[Any, Any, Any, Any] = builder.compile(
        store=given.store, cache=given.cache
    )
    graph.config = given.config
    return graph
