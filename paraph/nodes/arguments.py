"""Checks on the factories' arguments, so that a mistake shows where it was made."""

from collections.abc import Sequence
from typing import Any

from paraph.errors import InvalidWorkflow

Names = str | Sequence[str]


def names(given: Names, argument: str, *, may_be_empty: bool = False) -> tuple[str, ...]:
    found = tuple(given) if isinstance(given, list | tuple) else (given,)
    if not (found or may_be_empty) or not all(isinstance(name, str) and name for name in found):
        raise InvalidWorkflow(f"`{argument}=` takes a name or a list of names, not {given!r}.")
    return tuple(dict.fromkeys(map(str, found)))


def at_least_one(given: int, argument: str) -> int:
    if type(given) is not int or given < 1:
        raise InvalidWorkflow(f"`{argument}=` takes a whole number from 1 up, not {given!r}.")
    return given


def require_function(given: Any, factory: str) -> None:
    if not callable(given):
        raise InvalidWorkflow(f"{factory}() takes a function, not {type(given).__name__}.")
