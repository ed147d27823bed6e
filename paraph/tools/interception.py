"""Sends every call of a LangChain tool in a run through the ledger.

LangChain has no hook that can stand in for a tool's result, and an agent may hold its tools where
nobody can find them. So this wraps `BaseTool.run` and `arun`, through which calls pass, and the
parts of `ToolNode` on either side of its middleware. Outside a run the wrappers only call the
originals.
"""

import copy
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, NoReturn

from langchain_core.tools import BaseTool, StructuredTool, Tool
from langgraph.prebuilt import ToolNode

from paraph.engine.calling import Calling, finished
from paraph.engine.context import NodeContext, recording_node, setting
from paraph.engine.langgraph.sites import caller_in
from paraph.engine.waiting import AtGate
from paraph.errors import InvalidWorkflow
from paraph.tools.acting import ActingCall
from paraph.tools.calls import Invocation, ReadingCall
from paraph.tools.kinds import declaration_of, own_form

_recorded_outside: ContextVar[BaseTool | None] = ContextVar("paraph_tool", default=None)
"""The tool whose own `invoke` is being recorded, and may go on to call `run`."""


@cache
def watch_tools() -> None:
    """Install the wrappers, once for the process."""
    _watch_calls()
    _watch_middleware()
    _watch_parallel_calls()
    _watch_own_forms()


def _watch_calls() -> None:
    run, arun = BaseTool.run, BaseTool.arun

    @wraps(run)
    def run_once(tool: BaseTool, tool_input: Any, *args: Any, **options: Any) -> Any:
        if (context := _context_for(tool)) is None or _is_only_async(tool):
            return run(tool, tool_input, *args, **options)
        if refusing := _refusing(tool, tool_input, options):
            return run(refusing, tool_input, *args, **options)

        async def call(given: Any, changed: dict[str, Any]) -> Any:
            return run(_raising(tool), given, *args, **changed)

        return finished(_result(context, Invocation(tool, tool_input, options, call), blocks=True))

    @wraps(arun)
    async def arun_once(tool: BaseTool, tool_input: Any, *args: Any, **options: Any) -> Any:
        if (context := _context_for(tool)) is None:
            return await arun(tool, tool_input, *args, **options)
        if refusing := _refusing(tool, tool_input, options):
            return await arun(refusing, tool_input, *args, **options)

        async def call(given: Any, changed: dict[str, Any]) -> Any:
            return await arun(_raising(tool), given, *args, **changed)

        return await _result(context, Invocation(tool, tool_input, options, call), blocks=False)

    BaseTool.run, BaseTool.arun = run_once, arun_once  # type: ignore[method-assign, assignment]


def _watch_middleware() -> None:
    """Middleware that catches every exception would tell the model that a gate was an error."""
    run, arun = ToolNode._run_one, ToolNode._arun_one

    def heeding(call: Any, result: Any) -> Any:
        if (context := recording_node()) and context.trail.stops:
            context.trail.heed(caller_in(context), call["id"])
        return result

    @wraps(run)
    def run_one(node: ToolNode, call: Any, *args: Any) -> Any:
        return heeding(call, run(node, call, *args))

    @wraps(arun)
    async def arun_one(node: ToolNode, call: Any, *args: Any) -> Any:
        return heeding(call, await arun(node, call, *args))

    ToolNode._run_one, ToolNode._arun_one = run_one, arun_one  # type: ignore[method-assign, assignment]


def _watch_parallel_calls() -> None:
    """A sync `ToolNode` drops the calls that have not begun when one raises. So a gate waits."""
    run, combine = ToolNode._run_one, ToolNode._combine_tool_outputs

    @wraps(run)
    def run_one(node: ToolNode, *args: Any) -> Any:
        try:
            return run(node, *args)
        except AtGate as gate:
            return gate

    @wraps(combine)
    def combine_all(node: ToolNode, outputs: list[Any], *args: Any) -> Any:
        for gate in (each for each in outputs if isinstance(each, AtGate)):
            raise gate
        return combine(node, outputs, *args)

    ToolNode._run_one, ToolNode._combine_tool_outputs = run_one, combine_all  # type: ignore[method-assign, assignment]


def _watch_own_forms() -> None:
    """A tool with its own `invoke` may never reach `run`, so a `ToolNode`'s call is recorded."""

    def wrapped(execute: Callable[..., Any]) -> Any:
        @wraps(execute)
        def execute_once(node: ToolNode, request: Any, *args: Any) -> Any:
            if (tool := request.tool) and own_form(tool) and (context := _context_for(tool)):
                request = request.override(tool=_recording(context, tool))
            return execute(node, request, *args)

        return execute_once

    for name in ("_execute_tool_sync", "_execute_tool_async"):
        setattr(ToolNode, name, wrapped(getattr(ToolNode, name)))


def _recording(context: NodeContext, tool: BaseTool) -> BaseTool:
    """Return a copy of the tool whose `invoke` and `ainvoke` record those of the original."""

    async def result(asked: dict[str, Any], config: Any, *, blocks: bool) -> Any:
        async def call(given: Any, options: dict[str, Any]) -> Any:
            with setting(_recorded_outside, tool):
                if blocks:
                    return tool.invoke(asked | {"args": given}, options["config"])
                return await tool.ainvoke(asked | {"args": given}, options["config"])

        options = {"tool_call_id": asked["id"], "config": config}
        return await _result(context, Invocation(tool, asked["args"], options, call), blocks=blocks)

    recording = tool.model_copy()
    vars(recording).update(
        invoke=lambda asked, config: finished(result(asked, config, blocks=True)),
        ainvoke=lambda asked, config: result(asked, config, blocks=False),
    )
    return recording


async def _result(context: NodeContext, invocation: Invocation, *, blocks: bool) -> Any:
    declared = declaration_of(invocation.tool)
    calling = Calling(context, blocks=blocks, call_id=invocation.id)
    with calling.halting():
        kind = ReadingCall if declared.kind == "read" else ActingCall
        made = kind(calling, declared, invocation)
        return await calling.to_its_end(made.key, made.result, acts=kind is ActingCall)


def _context_for(tool: BaseTool) -> NodeContext | None:
    """Return the node on whose record the call goes, or None if it is simply to be made."""
    context, declared = recording_node(), declaration_of(tool)
    if declared.gate and (context is None or context.in_effect):
        raise InvalidWorkflow(
            f"The tool '{tool.name}' needs an approval, which it cannot wait for outside a run, in "
            "an effect, or on a thread that lacks the node's context variables. Call it in a node."
        )
    if context is None or context.in_effect or declared.kind == "inward":
        return None
    if tool is _recorded_outside.get():
        return None
    # A recorded read has vouched for whatever it calls.
    is_covered = context.inside and not context.tool
    return None if is_covered and declared.kind != "effect" else context


def _is_only_async(tool: BaseTool) -> bool:
    """A sync call of such a tool raises before anything is done, so nothing is in doubt."""
    return type(tool) in (StructuredTool, Tool) and vars(tool)["func"] is None


def _raising(tool: BaseTool) -> BaseTool:
    """An effect must not turn its own error into a result, on which a model would ask again."""
    handlers = {"handle_tool_error": False, "handle_validation_error": False}
    if declaration_of(tool).kind == "effect" and any(getattr(tool, name) for name in handlers):
        return tool.model_copy(update=handlers)
    return tool


def _refusing(tool: BaseTool, given: Any, options: dict[str, Any]) -> BaseTool | None:
    """If the arguments are invalid, return a copy of the tool that is sure to say so.

    The model is then told of its mistake as usual. Nobody is asked, and nothing can act.
    """
    try:
        tool._to_args_and_kwargs(copy.copy(given), options.get("tool_call_id"))
    except Exception as error:
        fault = error
    else:
        return None

    def refuse(*_: Any) -> NoReturn:
        raise fault

    refusing = tool.model_copy()
    vars(refusing)["_to_args_and_kwargs"] = refuse
    return refusing
