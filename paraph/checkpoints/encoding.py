"""Encodes a large value again without encoding the items that it had the last time.

An item is known by its identity. But a reducer or a validator may have changed it in place, so
each item has a `_Watch`, which notices that without running any Python code for the item.
"""

from collections import deque
from collections.abc import Collection, Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from itertools import chain
from operator import is_
from pathlib import PurePath
from typing import Any, NamedTuple
from uuid import UUID

from pydantic import BaseModel

from paraph.state.codec import TAG, Codec, fields_of, to_json

_WORTH_KEEPING = 2048
"""A value with shorter JSON is simply encoded again."""
_FEW_KEYS = 16
"""A dict with no more keys is taken for a record, whose fields may each be growing."""
_SCALARS = frozenset((str, int, float, bool, bytes, type(None)))
_IMMUTABLE = (date, time, timedelta, Decimal, UUID, PurePath)
_VALUE_KEY = ',"value":'


class _Watch:
    """Tells whether anything within some values has been replaced, added, removed or moved.

    It compares by identity, since equality would take 1 for True and ignore the order of keys.
    """

    __slots__ = ("attributes", "blind", "empty", "lengths", "members", "names", "owners", "views")

    def __init__(self) -> None:
        self.blind = False
        """Whether there is an object that could change unseen."""
        self.empty: list[Collection[Any]] = []
        self.views: list[Collection[Any]] = []
        self.lengths: list[int] = []
        self.members: list[Any] = []
        self.owners: list[Any] = []
        self.names: list[str] = []
        self.attributes: list[Any] = []

    def include(self, parts: Iterable["_Watch"]) -> None:
        for part in parts:
            self.blind |= part.blind
            self.empty += part.empty
            self.views += part.views
            self.lengths += part.lengths
            self.members += part.members
            self.owners += part.owners
            self.names += part.names
            self.attributes += part.attributes

    @property
    def is_unchanged(self) -> bool:
        return (
            not (self.blind or any(self.empty))
            and list(map(len, self.views)) == self.lengths
            and all(map(is_, chain.from_iterable(self.views), self.members))
            and all(map(is_, map(getattr, self.owners, self.names), self.attributes))
        )

    def over(self, value: Any) -> "_Watch":
        pending = [value]
        while pending:
            if type(value := pending.pop()) not in _SCALARS:
                pending += self._parts_of(value)
        return self

    def _parts_of(self, value: Any) -> Iterable[Any]:
        """Watch one object, and return those that it holds."""
        if isinstance(value, Enum):
            return [value.value]
        if isinstance(value, tuple | frozenset):
            return value
        if (fields := fields_of(value)) is not None:
            if isinstance(value, BaseModel):
                self._attributes(value, ("__dict__", "__pydantic_extra__"))
                self._members(vars(value))
                if value.model_extra is not None:
                    self._members(value.model_extra)
            else:
                self._attributes(value, fields)
            return fields.values()
        if isinstance(value, dict | list | set | deque):
            self._members(value)
            return [*value, *value.values()] if isinstance(value, dict) else value
        self.blind |= not isinstance(value, _IMMUTABLE)
        return ()

    def _attributes(self, owner: Any, names: Iterable[str]) -> None:
        for name in names:
            self.owners.append(owner)
            self.names.append(name)
            self.attributes.append(getattr(owner, name))

    def _members(self, container: Collection[Any]) -> None:
        if not container:
            self.empty.append(container)
            return
        for view in (container, container.values()) if isinstance(container, dict) else [container]:
            self.views.append(view)
            self.lengths.append(len(view))
            self.members += view


class _Item(NamedTuple):
    text: str
    watch: _Watch


class Encoder:
    """Gives the same text as `Codec.dumps`, for the successive values of one field."""

    def __init__(self, codec: Codec) -> None:
        self._codec = codec
        self._forget()

    def _forget(self) -> None:
        self._kind: type | None = None
        """The type of the last value, if that was large."""
        self._text, self._string = "", ""
        self._values: list[Any] = []
        """The last value's items. Holding them keeps their ids from being used again."""
        self._keys: list[str] = []
        self._items: list[_Item] = []
        self._texts: list[str] = []
        self._watch = _Watch()
        self._fields: dict[str, Encoder] = {}

    def text_of(self, value: Any) -> str:
        if type(value) is self._kind:
            text = self._again(value)
        else:
            if self._kind:
                self._forget()
            text = self._whole(value)
        if len(text) >= _WORTH_KEEPING:
            self._kind, self._text = type(value), text
            self._string = value if type(value) is str else ""
        return text

    def _whole(self, value: Any) -> str:
        return self._codec.dumps(value).decode()

    def _again(self, value: Any) -> str:
        if type(value) is str and self._string and value.startswith(self._string):
            return self._text[:-1] + self._whole(value[len(self._string) :])[1:]
        if type(value) is list:
            return f"[{self._listed(value, [])}]"
        if type(value) is dict and TAG not in value and {*map(type, value)} <= {str}:
            if len(value) > _FEW_KEYS:
                return f"{{{self._listed([*value.values()], [*value])}}}"
            return self._record(value)
        fields = None if isinstance(value, Enum) else fields_of(value)
        if fields is not None and TAG not in fields and self._text.startswith(f'{{"{TAG}"'):
            tag = self._text[: self._text.index(_VALUE_KEY)]  # The class is the same as before.
            return f"{tag}{_VALUE_KEY}{self._record(fields)}}}"
        return self._whole(value)

    def _record(self, fields: dict[str, Any]) -> str:
        known = self._fields
        self._fields = {name: known.get(name) or Encoder(self._codec) for name in fields}
        texts = (_label(name) + self._fields[name].text_of(it) for name, it in fields.items())
        return f"{{{','.join(texts)}}}"

    def _listed(self, values: list[Any], keys: list[str]) -> str:
        """Return the items of a list, or with `keys` of a dict, without the brackets."""
        kept, unchanged = len(self._items), self._watch.is_unchanged
        if not (
            unchanged
            and 0 < kept <= len(values)
            and all(map(is_, values, self._values))
            and keys[:kept] == self._keys
        ):
            if {*map(id, self._values)}.isdisjoint(map(id, values)):
                # Items that are new at every step would be watched in vain.
                self._values, self._items, self._watch = [*values], [], _Watch()
                return self._whole(dict(zip(keys, values, strict=True)) if keys else values)[1:-1]
            kept = 0
        known = {} if kept else dict(zip(map(id, self._values), self._items, strict=False))
        items = []
        for value in values[kept:]:
            item = known.get(id(value))
            if item is None or not (unchanged or item.watch.is_unchanged):
                item = _Item(self._whole(value), _Watch().over(value))
            items.append(item)
        if not kept:
            self._watch = _Watch()
        self._watch.include(item.watch for item in items)
        self._values[kept:], self._items[kept:], self._keys = values[kept:], items, keys
        texts = [item.text for item in items]
        self._texts[kept:] = map(str.__add__, map(_label, keys[kept:]), texts) if keys else texts
        return ",".join(self._texts)


def _label(key: str) -> str:
    return to_json(key).decode() + ":"
