"""Sends every call of a LangChain tool in a run through the ledger.

LangChain has no hook that can stand in for a tool's result, and an agent may hold its tools where
nobody can find them. So this wraps `BaseTool.run` and `arun`, through which every call passes.
Outside a run the wrappers only call the originals.
"""

import copy
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, NoReturn

from langchain_core.tools import BaseTool

from paraph.engine.calling import Calling, finished
from paraph.engine.context import NodeContext, recording_node
from paraph.errors import InvalidWorkflow
from paraph.tools.acting import ActingCall
from paraph.tools.calls import Invocation, ReadingCall
from paraph.tools.kinds import declaration_of


@cache
def watch_tools() -> None:
    """Install the wrappers, once for the process."""
    run, arun = BaseTool.run, BaseTool.arun

    @wraps(run)
    def run_once(tool: BaseTool, tool_input: Any, *args: Any, **options: Any) -> Any:
        if (context := _context_for(tool)) is None:
            return run(tool, tool_input, *args, **options)
        if refusing := _refusing(tool, tool_input, options):
            return run(refusing, tool_input, *args, **options)

        async def call(given: Any, changed: dict[str, Any]) -> Any:
            return run(tool, given, *args, **changed)

        return finished(_result(Calling(context, blocks=True), tool, tool_input, options, call))

    @wraps(arun)
    async def arun_once(tool: BaseTool, tool_input: Any, *args: Any, **options: Any) -> Any:
        if (context := _context_for(tool)) is None:
            return await arun(tool, tool_input, *args, **options)
        if refusing := _refusing(tool, tool_input, options):
            return await arun(refusing, tool_input, *args, **options)

        async def call(given: Any, changed: dict[str, Any]) -> Any:
            return await arun(tool, given, *args, **changed)

        return await _result(Calling(context, blocks=False), tool, tool_input, options, call)

    BaseTool.run, BaseTool.arun = run_once, arun_once  # type: ignore[method-assign, assignment]


async def _result(
    calling: Calling, tool: BaseTool, given: Any, options: dict[str, Any], call: Callable[..., Any]
) -> Any:
    declared = declaration_of(tool)
    with calling.halting():
        kind = ReadingCall if declared.kind == "read" else ActingCall
        made = kind(calling, declared, Invocation(tool, given, options, call))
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
    # A recorded read has vouched for whatever it calls.
    is_covered = context.inside and not context.tool
    return None if is_covered and declared.kind != "effect" else context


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
