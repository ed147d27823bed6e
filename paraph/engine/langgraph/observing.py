"""A graph's own config, and the callbacks that LangGraph would give its nodes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from langchain_core.callbacks import BaseCallbackManager
from langchain_core.runnables import RunnableConfig
from langgraph._internal._config import ensure_config, get_async_callback_manager_for_config

if TYPE_CHECKING:
    from paraph.engine.executor import RunExecutor
    from paraph.engine.program import Graph

_OURS_TO_SET = ("checkpoint_id", "checkpoint_ns", "checkpoint_map")


def config_within(
    graph: "Graph", config: RunnableConfig, executor: "RunExecutor"
) -> RunnableConfig:
    """Return the config that a graph is invoked with, on top of the one from its `with_config`."""
    if not (own := graph.config):
        return config
    given = {k: v for k, v in own.get("configurable", {}).items() if k not in _OURS_TO_SET}
    # A replay has no effects, and a callback is one.
    callbacks = None if executor.ledger.is_closed else own.get("callbacks")
    return ensure_config({**own, "configurable": given, "callbacks": callbacks}, config)


def is_observed(config: RunnableConfig) -> bool:
    manager = config.get("callbacks")
    return isinstance(manager, BaseCallbackManager) and bool(manager.handlers)


@asynccontextmanager
async def observed(
    config: RunnableConfig, name: str, state: Any, output: dict[str, Any]
) -> AsyncIterator[BaseCallbackManager]:
    """Tell the callbacks of a node, and yield those for its calls. The block fills in `output`."""
    manager = get_async_callback_manager_for_config(config)
    run = await manager.on_chain_start(None, state, name=name)
    try:
        yield run.get_child()
    except BaseException as error:
        await run.on_chain_error(error)
        raise
    await run.on_chain_end(output)
