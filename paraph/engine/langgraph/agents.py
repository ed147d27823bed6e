"""Reads what Paraph must know of an agent's nodes, without importing `langchain`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from langchain_core.runnables import RunnableBinding, RunnableWithFallbacks
from langchain_core.runnables.config import run_in_executor
from langgraph.prebuilt import ToolNode


def tools_among(runnables: Iterable[Any]) -> dict[str, object]:
    nodes = (each for each in runnables if isinstance(each, ToolNode))
    return {name: tool for node in nodes for name, tool in node.tools_by_name.items()}


def functions_of(runnable: Any) -> tuple[Any, Any]:
    """Return the sync and the async function that a node was made from. Either may be None."""
    inner = runnable
    while isinstance(inner, RunnableBinding):
        inner = inner.bound
    if isinstance(inner, RunnableWithFallbacks):  # It hands getattr on, and can raise in doing so.
        return None, None
    return getattr(runnable, "func", None), getattr(runnable, "afunc", None)


def is_sync_function(runnable: Any) -> bool:
    """Return whether the node is a plain function, which LangGraph puts on the loop's threads."""
    start = functions_of(runnable)[1]
    return isinstance(start, partial) and start.func is run_in_executor


def has_only_sync_form(runnable: Any) -> bool:
    """Return whether an agent's node has middleware that was written only for `invoke`.

    Paraph runs graphs with `ainvoke`, where such a hook would raise or would block the loop.
    """
    sync, start = functions_of(runnable)
    if isinstance(runnable, ToolNode):
        if runnable._awrap_tool_call is None:
            return runnable._wrap_tool_call is not None
        return _lacks_async_form(runnable._awrap_tool_call, "wrap_tool_call")
    if getattr(start, "__module__", None) == "langchain.agents.factory":
        return _lacks_async_form(start, "wrap_model_call")
    return sync is not None and start is None


def _lacks_async_form(function: Any, hook: str) -> bool:
    def is_own(middleware: Any, name: str) -> bool:
        method = getattr(type(middleware), name, None)
        return method is not None and not method.__qualname__.startswith("AgentMiddleware.")

    return any(is_own(it, hook) and not is_own(it, f"a{hook}") for it in _held_by(function))


def _held_by(function: Any) -> Iterator[Any]:
    """Yield the objects in a function's closure. An agent keeps its middleware nowhere else."""
    pending, seen = [function], set()
    while pending:
        if id(held := pending.pop()) in seen:
            continue
        seen.add(id(held))
        if isinstance(held, FunctionType):
            for cell in held.__closure__ or ():
                with suppress(ValueError):  # The cell is empty.
                    pending.append(cell.cell_contents)
        elif isinstance(held, MethodType):
            pending.append(held.__self__)
        elif isinstance(held, list | tuple):
            pending += held
        else:
            yield held
