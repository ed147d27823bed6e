"""Lends one copy of a long list again and again, for as long as it comes back untouched.

Copying a conversation for every node and edge would make thousands of objects a step, and Python's
collector would then go over the whole process every few dozen steps. Proving that the last copy is
as good as a new one makes no objects.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from operator import is_not
from typing import Any

from pydantic import BaseModel

from paraph.state.checking import IMMUTABLE
from paraph.state.codec import fields_of
from paraph.state.items import changed_places


class _Unwatchable(Exception):
    """A part of an item could change without our seeing it."""


def _references(parts: list[Any], start: int = 0) -> list[int]:
    return list(map(sys.getrefcount, islice(parts, start, None)))


class Spare:
    """Copies of a list's items, and all that is needed to see whether anyone changed or kept one.

    Only one thread may use it at a time.
    """

    def __init__(self) -> None:
        self._failed = False
        self._originals: list[Any] = []
        self._items: list[Any] = []
        self._parts: list[Any] = []
        """Every object within the copies through which one could be changed."""
        self._holders: list[int] = []
        """How many references each part has while nobody else has one."""
        self._containers: list[Any] = []
        self._sizes: list[int] = []
        self._views: list[Iterable[Any]] = []
        """Live views of what the containers hold, which must give `_contents` in order."""
        self._contents: list[Any] = []
        self._records: list[Any] = []
        self._classes: list[type] = []
        self._attributes: list[dict[str, Any]] = []
        self._columns: list[list[Any]] = [
            *(self._items, self._parts, self._containers, self._sizes),
            *(self._views, self._contents, self._records, self._classes, self._attributes),
        ]
        self._starts: list[list[int]] = []
        """For each item, where its entries begin in each of the columns."""

    def lend(self, originals: list[Any], copiers: Sequence[Callable[[], Any]]) -> list[Any] | None:
        """Return a deep copy of `originals`, or None if the last one was changed or is in use."""
        if self._failed or _references(self._parts) != self._holders or self._was_changed():
            return None
        if originals is not self._originals:
            kept = min([*changed_places(self._originals, originals), len(originals)])
            try:
                self._replace_from(kept, copiers)
            except _Unwatchable:
                self._failed = True
                return None
            self._originals = originals
        return self._items.copy()

    def _was_changed(self) -> bool:
        # Contents are compared by identity, as True equals 1.
        return (
            list(map(len, self._containers)) != self._sizes
            or any(map(is_not, chain.from_iterable(self._views), self._contents))
            or any(map(is_not, map(vars, self._records), self._attributes))
            or list(map(type, self._records)) != self._classes
        )

    def _replace_from(self, index: int, copiers: Sequence[Callable[[], Any]]) -> None:
        if index < len(self._starts):
            for column, start in zip(self._columns, self._starts[index], strict=True):
                del column[start:]
            del self._holders[len(self._parts) :]
            del self._starts[index:]
        for copy in copiers[index:]:
            self._starts.append(list(map(len, self._columns)))
            self._items.append(copy())
            self._watch(self._items[-1])
        self._holders += _references(self._parts, len(self._holders))

    def _watch(self, value: Any) -> None:
        kind = type(value)
        if kind in IMMUTABLE or (kind is tuple and not value):  # The empty tuple is everyone's.
            return
        if kind in (dict, list, set, tuple):
            self._watch_container(value)
        elif isinstance(value, dict | tuple | frozenset | deque):
            raise _Unwatchable
        elif fields_of(value) is not None:
            self._watch_record(value)

    def _watch_size(self, value: Any) -> None:
        self._parts.append(value)
        self._containers.append(value)
        self._sizes.append(len(value))

    def _watch_container(self, value: Any) -> None:
        self._watch_size(value)
        if value:
            items = value.values() if type(value) is dict else value
            views = [value, items] if type(value) is dict else [value]
            self._views += views
            self._contents += chain.from_iterable(views)
            for item in items:
                self._watch(item)

    def _watch_record(self, value: Any) -> None:
        if isinstance(value, BaseModel):
            if value.__pydantic_post_init__:  # It may have private attributes.
                raise _Unwatchable
            self._watch_size(value.model_fields_set)  # It starts full, so any change shows.
            self._watch(value.model_extra)
        elif any(hasattr(base, "__slots__") for base in type(value).__mro__):
            raise _Unwatchable
        self._parts.append(value)
        self._records.append(value)
        self._classes.append(type(value))
        self._attributes.append(vars(value))
        self._watch(vars(value))
