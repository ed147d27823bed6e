"""Running the tools that a model calls."""

import json
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from langchain_core.tools import BaseTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ValidationError

from paraph.engine.context import NodeContext, in_node, node_context
from paraph.engine.recording import Recording
from paraph.errors import InvalidWorkflow
from paraph.models.conversation import as_data
from paraph.models.messages import ToolCall
from paraph.state.codec import Codec, plain

_MOST_CALLS = 8
"""The most tool calls that are run in one turn."""


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(plain(value), ensure_ascii=False)


class Toolbox:
    def __init__(self, tools: Sequence[BaseTool]) -> None:
        if not all(isinstance(tool, BaseTool) for tool in tools):
            raise InvalidWorkflow("`tools=` takes a list of LangChain tools. Make each with @tool.")
        self._tools = {tool.name: tool for tool in tools}
        if len(self._tools) < len(tools):
            raise InvalidWorkflow("Two tools have the same name. Rename one.")
        self.offered = tuple(convert_to_openai_tool(tool) for tool in tools)

    async def results(self, calls: Sequence[ToolCall]) -> list[str]:
        """Return a result for each call. They run in order, as one may affect the next."""
        results = [await self._result(call) for call in calls[:_MOST_CALLS]]
        refusal = f"Not run: at most {_MOST_CALLS} calls a turn."
        return results + [refusal] * (len(calls) - len(results))

    async def _result(self, call: ToolCall) -> str:
        if (tool := self._tools.get(call.name)) is None:
            return f"There is no such tool. The tools are: {', '.join(self._tools)}."
        if call.malformed is not None:
            return "The arguments were not a JSON object. Call it again."
        return await (_run_once(node_context(), tool, call) if in_node() else _run(tool, call))


async def _run_once(context: NodeContext, tool: BaseTool, call: ToolCall) -> str:
    """Record the result, or a resumed node's next prompt would differ and be paid for again.

    A tool may also change an object of the node's, as memory's tools change the working block. So a
    tool that makes recorded requests of its own, or sets `rerun`, is run again on resume.
    """
    recording = Recording(context, "tool", {"tool": call.name, "args": call.args}, Codec())
    own_requests: Counter[Hashable] = Counter()
    ran = False

    async def run(key: str) -> dict[str, Any]:
        nonlocal ran
        ran = True
        with context.within(key, own_requests):
            return {"text": await _run(tool, call), "records": bool(own_requests)}

    result = await recording.once(lambda: run(node_context().inside))
    if not ran and (result["records"] or (tool.metadata or {}).get("rerun")):
        await run(await recording.live_key())
    return str(result["text"])


async def _run(tool: BaseTool, call: ToolCall) -> str:
    """Run a tool. The model is told of its own mistakes, and any other error fails the node."""
    try:
        return as_data(call.name, as_text(await tool.ainvoke(dict(call.args))))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        return f"The arguments are invalid. {'; '.join(faults)}."
    except ToolException as error:
        return as_data(call.name, f"Error: {error}")
