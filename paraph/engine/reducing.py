"""Runs a field's reducer: never in place, and at a cost that goes by the updates."""

import copy
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from langchain_core.messages import BaseMessage, RemoveMessage
from langgraph.graph import add_messages
from pydantic import PydanticUserError, TypeAdapter, ValidationError

from paraph.state.checking import InvalidState, copied, refuse_dropped_keys
from paraph.state.items import converted, with_originals
from paraph.state.memo import Memo
from paraph.state.reducers import merge_by_id

_LIST_REDUCERS = (operator.add, operator.iadd, operator.concat, merge_by_id, add_messages)
_DICT_REDUCERS = (operator.or_, operator.ior)
_id_of = operator.attrgetter("id")


class Reducer:
    """One field's reducer. Items that it leaves as they were stay the same objects."""

    def __init__(
        self,
        name: str,
        function: Callable[[Any, Any], Any],
        adapter: Callable[[], TypeAdapter[Any]],
        itemwise: bool,
    ) -> None:
        """`adapter` gives the field's type without its constraints."""
        self._name, self._function = name, function
        self._adapter, self._itemwise = adapter, itemwise

    def __call__(self, current: Any, updates: Sequence[Any], memo: Memo) -> Any:
        """Return the field's value, with its own types, after each of the updates in turn."""
        # A write is reduced to check it, for each conditional edge, and when its step ends.
        before, update, after = memo.reduced.get(self._name, (memo, None, None))
        if len(updates) > 1:
            return self._reduce(current, updates, memo)
        if before is not current or update is not updates[0]:
            after = self._reduce(current, updates, memo)
            memo.reduced[self._name] = current, updates[0], after
        return after

    def _reduce(self, current: Any, updates: Sequence[Any], memo: Memo) -> Any:
        if (joined := self._joined(current, updates)) is not None:
            with suppress(ValueError):  # merge_by_id may accept in turn what it refuses at once.
                return self._typed(self._function(current.copy(), joined), current)
        # Any other reducer may change what it is given, at any depth.
        value = memo.copy(self._name, current)
        for update in updates[:-1]:
            value = self._typed(self._function(copy.copy(value), copied(update)), value)
        value = self._function(value, copied(updates[-1]))
        return self._typed(with_originals(value, current), current)

    def _joined(self, current: Any, updates: Sequence[Any]) -> Any:
        """Return the updates as one, if the reducer is known to allow that and change no item."""
        function = self._function
        if function is add_messages:
            updates = [each if type(each) is list else [each] for each in updates]
        if any(type(each) is not type(current) for each in updates):
            return None
        if type(current) is dict and function in _DICT_REDUCERS:
            return {key: item for each in updates for key, item in each.items()}
        if type(current) is not list or function not in _LIST_REDUCERS:
            return None
        joined = list(chain.from_iterable(updates))
        if function is add_messages and not _only_adds(current, joined, len(updates)):
            return None
        return joined

    def _typed(self, value: Any, before: Any) -> Any:
        def convert(part: Any) -> Any:
            typed = self._adapter().validate_python(part)
            refuse_dropped_keys(part, typed, ())
            return typed

        # Validating the state reports these.
        with suppress(InvalidState, ValidationError, PydanticUserError, TypeError):
            return converted(value, before, before, convert) if self._itemwise else convert(value)
        return value


def _only_adds(current: list[Any], joined: list[Any], updates: int) -> bool:
    """`add_messages` gives an id to an old message with none, and a removal depends on its turn."""
    removes = (
        isinstance(each, RemoveMessage) or (isinstance(each, dict) and "remove" in each.values())
        for each in joined
    )
    return (
        (updates == 1 or not any(removes))
        and all(issubclass(kind, BaseMessage) for kind in set(map(type, current)))
        and all(map(_id_of, current))
    )
