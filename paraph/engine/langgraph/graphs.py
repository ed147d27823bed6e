"""Reads, compiles and invokes a user's graph, where LangGraph has no public way to."""

import copy
import dataclasses
from functools import partial
from typing import TYPE_CHECKING, Any

from langchain_core.runnables import RunnableConfig
from langgraph._internal._constants import (
    CONFIG_KEY_CHECKPOINTER,
    CONFIG_KEY_RUNTIME,
    CONFIG_KEY_SCRATCHPAD,
)
from langgraph.channels import BinaryOperatorAggregate, Topic
from langgraph.graph import START
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import RetryPolicy

from paraph.engine.langgraph import breakpoints
from paraph.engine.langgraph.agents import functions_of
from paraph.engine.langgraph.answers import outermost_scratchpad
from paraph.engine.langgraph.caching import NodeCache, TenantCache
from paraph.engine.langgraph.fields import as_reducer
from paraph.engine.langgraph.observing import config_within
from paraph.engine.langgraph.parked import ParkingRunner, stand_ins

if TYPE_CHECKING:
    from paraph.engine.executor import RunExecutor
    from paraph.engine.program import Graph

ERROR_HANDLER = ", node_error_handler, "
"""This is in the path of a task that handles another's error."""


def function_of(runnable: Any) -> Any:
    """Return the function, or Paraph's node, that was given to `add_node`, if it was one."""
    sync, start = functions_of(runnable)
    return sync or start


def compiled(graph: "Graph") -> CompiledStateGraph[Any, Any, Any, Any]:
    """Compile a copy of the user's builder, in which every node runs as a `NodeRunner`."""
    builder = copy.copy(graph.builder)
    defaults = builder._node_defaults
    # The user's own compile() has made a node of the default handler already.
    handler = None if builder.compiled else defaults.error_handler
    builder._node_defaults = dataclasses.replace(
        defaults, retry_policy=None, timeout=None, error_handler=handler
    )
    builder.channels = dict(builder.channels)
    for name in graph.schema.reducers:
        reducer = partial(graph.schema.reduce, name)
        declared = as_reducer(builder.channels[name]) or builder.channels[name]
        channel = BinaryOperatorAggregate(declared.ValueType, reducer)
        channel.key, builder.channels[name] = name, channel
    builder.nodes = {
        name: dataclasses.replace(spec, ends=graph.routes(name), timeout=None)
        for name, spec in builder.nodes.items()
    }
    result = builder.compile(cache=graph.cache and TenantCache(graph.cache), name=graph.name)
    if graph.breaks_after:
        result.channels[breakpoints.AFTER] = Topic(str)
    for name, node in result.nodes.items():
        seconds = None
        # Only leaves get limits, as a retried subgraph would start again from its first node.
        # They get them only now, as compiling refuses a time-out on a sync function.
        if (spec := graph.builder.nodes.get(name)) and name not in graph.subgraphs:
            retry = node.retry_policy or defaults.retry_policy
            node.retry_policy = (retry,) if isinstance(retry, RetryPolicy) else retry
            timeout = spec.timeout or defaults.timeout
            if timeout and name in graph.nodes and graph.nodes[name].handles_timeout:
                seconds = time_limit(graph, name)
            else:
                node.timeout = timeout
        action = None if name == START else node.bound
        cache, node.cache_policy = NodeCache.of(graph, name, node), None
        node.node = ParkingRunner(graph, name, action, node.writers, seconds, cache)
    result.nodes |= stand_ins()
    return result


def time_limit(graph: "Graph", name: str) -> float | None:
    """Return a node's time-out in seconds, for a node that enforces its own."""
    timeout = graph.builder.nodes[name].timeout or graph.builder._node_defaults.timeout
    seconds: Any = timeout and (timeout.run_timeout or timeout.idle_timeout)
    return seconds or None


def has_limits(graph: "Graph") -> bool:
    """Return whether any of the graph's own nodes has a time-out or a retry policy."""
    return any(node.timeout or node.retry_policy for node in graph.compiled.nodes.values())


async def invoke(executor: "RunExecutor", state: Any, max_steps: int, context: Any) -> None:
    """Run the executor's graph on its saver. With no `state`, go on from the last checkpoint."""
    program, tap = executor.program, executor.tap
    internals = {
        "thread_id": executor.lease.run.thread_id,
        CONFIG_KEY_CHECKPOINTER: executor.saver,
        CONFIG_KEY_SCRATCHPAD: outermost_scratchpad(),
        CONFIG_KEY_RUNTIME: Runtime(store=program.store),
    }
    ours: RunnableConfig = {"configurable": internals, "recursion_limit": max_steps}
    config = config_within(program.graph, ours, executor)
    options: dict[str, Any] = {
        "durability": "sync",
        "control": executor.control,
        "context": context,
    }
    options |= {"stream_mode": tap.live_modes if tap else [], "subgraphs": bool(tap and tap.nested)}
    async for chunk in program.graph.compiled.astream(state, config, **options):
        if tap:
            tap.pass_on(chunk)


def config_outside_graph(executor: "RunExecutor", context: Any) -> RunnableConfig:
    """Return a config from which `get_runtime()` and its like work, where no graph is running."""
    runtime = Runtime(context=context, store=executor.program.store)
    internals = {"thread_id": executor.lease.run.thread_id, CONFIG_KEY_RUNTIME: runtime}
    return config_within(executor.program.graph, {"configurable": internals}, executor)
