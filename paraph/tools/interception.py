"""Sends every call of a LangChain tool in a run through the ledger.

LangChain has no hook that can stand in for a tool's result, and an agent may hold its tools where
nobody can find them. So this wraps `BaseTool.run` and `arun`, through which calls pass.
Outside a run the wrappers only call the originals.
"""

import copy
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, NoReturn

from langchain_core.tools import BaseTool, StructuredTool, Tool

from paraph.engine.calling import Calling, finished
from paraph.engine.context import NodeContext, recording_node, setting
from paraph.engine.langgraph.tool_nodes import watch_tool_nodes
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
    watch_tool_nodes(_with_own_form_recorded)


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


def _with_own_form_recorded(tool: BaseTool) -> BaseTool | None:
    """A tool with its own `invoke` may never reach `run`, so a `ToolNode`'s call is recorded."""
    context = _context_for(tool) if own_form(tool) else None
    return _recording(context, tool) if context else None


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
