"""Which fields a plain function is sure to write, as far as its source shows."""

import ast
import inspect
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def fields_written(runnable: Any) -> set[str]:
    """The keys that every `return {...}` of the node names. Empty wherever that is uncertain."""
    function = getattr(runnable, "func", None) or getattr(runnable, "afunc", None)
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return set()
    code = function.__code__
    try:
        tree = _parsed("".join(inspect.findsource(code)[0]))
    except (OSError, SyntaxError):
        return set()
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, _FUNCTIONS) and _first_line(node) == code.co_firstlineno
    ]
    if len(found) != 1:
        return set()
    (node,) = found
    if isinstance(node, ast.Lambda):
        return _keys(node.body)
    if not isinstance(node.body[-1], ast.Return):
        return set()
    return set.intersection(*(_keys(each.value) for each in _returns(node)))


@lru_cache(maxsize=8)
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


def _first_line(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _returns(node: ast.AST) -> Iterator[ast.Return]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, _FUNCTIONS):
            yield from _returns(child)


def _keys(value: ast.expr | None) -> set[str]:
    keys = value.keys if isinstance(value, ast.Dict) else []
    return {k.value for k in keys if isinstance(k, ast.Constant) and isinstance(k.value, str)}
