"""Finds the few items that a step changed in a long list or dict, so that the rest cost no work.

Nothing that a graph's channels hold is ever changed in place. So an item that is the same object as
before has the same content, and what was worked out from it still holds.
"""

from collections.abc import Callable, Mapping, MutableMapping, MutableSequence, Sequence
from itertools import compress, count, repeat
from operator import is_not
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import BaseModel

from paraph.state.codec import fields_of

COLLECTIONS = (list, dict)
_ITEMWISE = (*COLLECTIONS, Sequence, MutableSequence, Mapping, MutableMapping)
_ABSENT = object()


def is_itemwise(hint: Any) -> bool:
    """Whether a list or dict has this type exactly when each of its items, alone in one, has."""
    if get_origin(hint) in (Union, UnionType):
        hint, *others = (each for each in get_args(hint) if each is not NoneType)
        return not others and is_itemwise(hint)
    return (get_origin(hint) or hint) in _ITEMWISE


def changed_places(old: Any, new: list[Any] | dict[Any, Any]) -> list[Any]:
    """Return the indexes or keys at which `new` does not hold the very object that `old` does."""
    if type(old) is not type(new):
        old = type(new)()
    if isinstance(new, dict):
        return list(compress(new, map(is_not, map(old.get, new, repeat(_ABSENT)), new.values())))
    return [*compress(count(), map(is_not, old, new)), *range(len(old), len(new))]


def converted(new: Any, old: Any, known: Any, convert: Callable[[Any], Any]) -> Any:
    """Return `convert(new)`, given that `convert(old)` was `known`.

    `convert` must treat each item of a list or dict by itself. It gets only those that changed.
    """
    if type(new) not in COLLECTIONS or not type(new) is type(old) is type(known):
        return convert(new)
    places = changed_places(old, new)
    if len(places) == len(new) or len(known) != len(old):
        return convert(new)
    if type(new) is list:
        part, result = convert([new[at] for at in places]), known[: len(new)] + new[len(known) :]
        fits, items = len(part) == len(places), part
    else:
        part = convert({at: new[at] for at in places})
        result = new.copy() if known is old else {at: known.get(at, _ABSENT) for at in new}
        fits = list(part) == places and (known is old or known.keys() == old.keys())
        items = part.values()
    if not fits:  # It converted keys.
        return convert(new)
    for at, item in zip(places, items, strict=True):
        result[at] = item
    return result


def identical(first: Any, second: Any) -> bool:
    """Whether one value is an untouched copy of the other. Equal values may not be."""
    if first is second:
        return True
    kind = type(first)
    if kind is not type(second):
        return False
    if kind is dict:
        return (
            len(first) == len(second)
            and not any(map(is_not, first, second))
            and _all_identical(first.values(), second.values())
        )
    if kind is list or kind is tuple:
        return len(first) == len(second) and _all_identical(first, second)
    if isinstance(first, BaseModel):
        extras = first.__pydantic_extra__, second.__pydantic_extra__
        return identical(first.__dict__, second.__dict__) and identical(*extras)
    if kind is set or kind is frozenset:
        return set(map(id, first)) == set(map(id, second))
    fields = fields_of(first)
    return fields is not None and identical(fields, fields_of(second))


def _all_identical(first: Any, second: Any) -> bool:
    for one, other in zip(first, second):  # noqa: B905 (a keyword doubles the time)
        if one is not other and not identical(one, other):
            return False
    return True


def with_originals(new: Any, old: Any) -> Any:
    """Return a list or dict with `old`'s own items wherever it holds untouched copies of them."""
    if type(new) not in COLLECTIONS or type(new) is not type(old):
        return new
    result = new.copy()
    for at in changed_places(old, new):
        if (at < len(old) if type(old) is list else at in old) and identical(old[at], new[at]):
            result[at] = old[at]
    return result
