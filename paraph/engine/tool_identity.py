"""Telling whether two processes mean the same declaration of a tool.

One factory can declare a tool many times from the same lines, each time with other rules. So the
place of a function in the source does not identify it without the values that it has captured.
"""

import inspect
from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

DECLARATION = "_paraph_declaration"
"""The attribute in which a declared tool keeps what was said of it."""

_CONSTANTS = (str, int, float, bool, type(None), Decimal, timedelta)


class Indescribable(Exception):
    """A declaration depends on something that another process cannot compare with its own."""


def described_tool(tool: "BaseTool") -> list[str]:
    """Name the code that validates the tool's arguments, or raise Indescribable."""
    function = getattr(tool, "func", None) or getattr(tool, "coroutine", None) or type(tool)
    schema = getattr(tool.args_schema, "__qualname__", "")
    name = getattr(function, "__qualname__", None)
    if name is None or "<locals>" in name + schema:  # Its validators may have captured anything.
        raise Indescribable
    return [tool.name, name, schema]


def described_rule(rule: object) -> Any:
    """Describe an option of a declaration, which may be a function, or raise Indescribable."""
    if not inspect.isfunction(rule):
        return _constant(rule)
    code = rule.__code__
    # A script is `__main__` in one process, and is imported by its name in another.
    module = Path(code.co_filename).stem if rule.__module__ == "__main__" else rule.__module__
    # The columns tell apart two lambdas on one line.
    return [module, code.co_qualname, repr(list(code.co_positions())), _captured(rule)]


def _captured(function: Callable[..., Any]) -> Any:
    try:
        values = [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # A variable has not been assigned yet.
        raise Indescribable from None
    values += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return _constant(tuple(values))


def _constant(value: object) -> Any:
    if type(value) is tuple:
        return [_constant(each) for each in value]
    if type(value) not in _CONSTANTS:
        raise Indescribable
    return repr(value)
