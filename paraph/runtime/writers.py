"""Which fields a plain function writes, as far as its source shows."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, get_type_hints

from typing_extensions import is_typeddict

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def fields_written(runnable: Any) -> set[str]:
    """The keys that every `return {...}` of the node names. Empty wherever that is uncertain."""
    node = _definition(getattr(runnable, "func", None) or getattr(runnable, "afunc", None))
    if node is None or not (isinstance(node, ast.Lambda) or isinstance(node.body[-1], ast.Return)):
        return set()
    return set.intersection(*map(_keys, _results(node)))


def fields_returnable(function: Any) -> set[str] | None:
    """The keys that any result of the function can have, or None where that is uncertain.

    One that is never seen to return a dict is uncertain too: it may be a stand-in that only raises.
    """
    with suppress(NameError, TypeError):
        if is_typeddict(declared := get_type_hints(function).get("return")):
            return set(get_type_hints(declared))
    node = _definition(function)
    results = [each for each in _results(node) if not _is_none(each)] if node else []
    literal = all(
        isinstance(each, ast.Dict) and len(_keys(each)) == len(each.keys) for each in results
    )
    return set().union(*map(_keys, results)) if results and literal else None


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


def _is_none(value: ast.expr | None) -> bool:
    return value is None or (isinstance(value, ast.Constant) and value.value is None)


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
