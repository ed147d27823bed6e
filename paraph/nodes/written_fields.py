"""Which fields a plain function writes, as far as its source shows."""

import ast
import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import NoneType
from typing import Any, get_type_hints

from typing_extensions import is_typeddict

from paraph.engine.langgraph.graphs import function_of

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def fields_written(runnable: Any) -> set[str]:
    """Return the keys that every `return {...}` of the node names, or none if that is uncertain."""
    node = _definition(function_of(runnable))
    if node is None or not (isinstance(node, ast.Lambda) or isinstance(node.body[-1], ast.Return)):
        return set()
    return set.intersection(*map(_keys, _results(node)))


def fields_returnable(function: Any) -> set[str] | None:
    """Return the keys that any result of the function can have, or None if that is uncertain."""
    with suppress(NameError, TypeError):
        declared = get_type_hints(function).get("return")
        if declared is NoneType:
            return set()
        if is_typeddict(declared):
            return set(get_type_hints(declared))
    if (node := _definition(function)) is None:
        return None
    results = _results(node)
    # A function that can only raise is a stub, and shows nothing of what the real one gives.
    if not results and not isinstance(node, ast.Lambda) and isinstance(node.body[-1], ast.Raise):
        return None
    return _all_keys(results)


def _all_keys(values: Iterable[ast.expr | None]) -> set[str] | None:
    found: set[str] = set()
    for value in values:
        match value:
            case None | ast.Constant(value=None):
                continue
            case ast.Dict(keys=keys) if len(_keys(value)) == len(keys):
                found |= _keys(value)
            case ast.Call(func=ast.Name(id="dict"), args=[]) if all(k.arg for k in value.keywords):
                found |= {str(keyword.arg) for keyword in value.keywords}
            case ast.IfExp() if (either := _all_keys([value.body, value.orelse])) is not None:
                found |= either
            case _:
                return None
    return found


def _definition(function: Any) -> _Function | None:
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return None
    code = function.__code__
    try:
        tree = _parsed("".join(inspect.findsource(code)[0]))
    except (OSError, SyntaxError):
        return None
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, _Function) and _first_line(node) == code.co_firstlineno
    ]
    return found[0] if len(found) == 1 else None


def _results(node: _Function) -> list[ast.expr | None]:
    return [node.body] if isinstance(node, ast.Lambda) else [each.value for each in _returns(node)]


@lru_cache(maxsize=8)
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


def _first_line(node: _Function) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _returns(node: ast.AST) -> Iterator[ast.Return]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, _Function):
            yield from _returns(child)


def _keys(value: ast.expr | None) -> set[str]:
    keys = value.keys if isinstance(value, ast.Dict) else []
    return {k.value for k in keys if isinstance(k, ast.Constant) and isinstance(k.value, str)}
