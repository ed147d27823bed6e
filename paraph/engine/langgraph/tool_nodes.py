"""Wraps the parts of `ToolNode` on either side of its middleware, so that a gate gets out."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolNode

from paraph.engine.context import recording_node
from paraph.engine.langgraph.sites import caller_in
from paraph.engine.waiting import AtGate


def watch_tool_nodes(replacing: Callable[[BaseTool], BaseTool | None]) -> None:
    """Install the wrappers. A node calls `replacing(tool)` in the tool's place, if there is one."""
    _watch_gates()

    def wrapped(execute: Callable[..., Any]) -> Any:
        @wraps(execute)
        def execute_once(node: ToolNode, request: Any, *args: Any) -> Any:
            if request.tool and (other := replacing(request.tool)):
                request = request.override(tool=other)
            return execute(node, request, *args)

        return execute_once

    for name in ("_execute_tool_sync", "_execute_tool_async"):
        setattr(ToolNode, name, wrapped(getattr(ToolNode, name)))


def _watch_gates() -> None:
    run, arun, combine = ToolNode._run_one, ToolNode._arun_one, ToolNode._combine_tool_outputs

    @wraps(run)
    def run_one(node: ToolNode, call: Any, *args: Any) -> Any:
        try:
            return _heeding(call, run(node, call, *args))
        except AtGate as gate:
            return gate  # Raised now, it would drop the calls that still wait for a thread.

    @wraps(arun)
    async def arun_one(node: ToolNode, call: Any, *args: Any) -> Any:
        return _heeding(call, await arun(node, call, *args))

    @wraps(combine)
    def combine_all(node: ToolNode, outputs: list[Any], *args: Any) -> Any:
        for gate in (each for each in outputs if isinstance(each, AtGate)):
            raise gate
        return combine(node, outputs, *args)

    ToolNode._run_one, ToolNode._arun_one = run_one, arun_one  # type: ignore[method-assign, assignment]
    ToolNode._combine_tool_outputs = combine_all  # type: ignore[method-assign, assignment]


def _heeding(call: Any, result: Any) -> Any:
    """Middleware that catches every exception would tell the model that a gate was an error."""
    if (context := recording_node()) and context.trail.stops:
        context.trail.heed(caller_in(context), call["id"])
    return result
