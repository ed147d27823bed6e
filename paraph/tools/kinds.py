"""What is known of a tool: what its author declared, or else what must be assumed."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from langchain_core.tools import BaseTool

from paraph.engine.node import GateNode
from paraph.engine.tool_identity import DECLARATION


class Declaration(NamedTuple):
    kind: Literal["effect", "read", "undeclared", "inward"]
    """An `inward` tool touches only the graph's state, or calls what is recorded by itself."""
    gate: GateNode | None = None
    idempotent: bool = False
    look_up: Callable[[Any, str], Any] | None = None
    role: str | None = None
    """Who is asked about a call in doubt, if there is no gate to say."""


# Users cannot declare the tools that LangChain's own middleware makes.
_MADE_BY_MIDDLEWARE = {
    ("langchain.agents.middleware.todo", "write_todos"): Declaration("inward"),
    ("deepagents.middleware.subagents", "task"): Declaration("inward"),
    **{
        ("deepagents.middleware.filesystem", name): Declaration("read")
        for name in ("ls", "read_file", "glob", "grep")
    },
}


def declaration_of(tool: BaseTool) -> Declaration:
    own: Declaration | None = vars(tool).get(DECLARATION)
    function = getattr(tool, "func", None) or getattr(tool, "coroutine", None)
    if (made_in := str(getattr(function, "__module__", ""))) == "paraph.memory.tools":
        return own or Declaration("inward")
    return own or _MADE_BY_MIDDLEWARE.get((made_in, tool.name), Declaration("undeclared"))


def own_form(tool: BaseTool) -> str | None:
    """Return the name of a way of calling that the tool's class has written for itself, if any."""
    for name in ("invoke", "ainvoke", "run", "arun"):
        if not getattr(type(tool), name).__module__.startswith("langchain_core."):
            return name
    return None
