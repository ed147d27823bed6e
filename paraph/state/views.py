"""A state with only the fields that a node is handed. Reading any other is an error."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel

from paraph.errors import InvalidWorkflow


class HiddenField(InvalidWorkflow):
    """A node read a field that it was not handed."""

    def __init__(self, field: str) -> None:
        super().__init__(
            f"it read the field '{field}', which it was not handed. Add the field to `reads=`, "
            "or for an effect to its gate's `show=` or its own `unsigned=`"
        )


def view_of(kind: Any, values: Mapping[str, Any], hidden: frozenset[str]) -> Any:
    """An instance of the state's own type, so its methods work, that refuses `hidden` fields."""
    if issubclass(kind, dict):
        return _DictView(values, hidden)
    view: Any = object.__new__(_view_class(kind, hidden))
    if isinstance(view, BaseModel):
        view.__setstate__({"__dict__": dict(values), "__pydantic_fields_set__": set(values)})
    else:
        for name, value in values.items():
            object.__setattr__(view, name, value)
    return view


class _DictView(dict[str, Any]):
    def __init__(self, values: Mapping[str, Any], hidden: frozenset[str]) -> None:
        super().__init__(values)
        self._hidden = hidden

    def __missing__(self, key: str) -> Any:
        raise HiddenField(key) if key in self._hidden else KeyError(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self or key in self._hidden else default


@cache
def _view_class(kind: type, hidden: frozenset[str]) -> type:
    def guarded(self: Any, name: str) -> Any:
        if name in hidden:
            raise HiddenField(name)
        return object.__getattribute__(self, name)

    members = {"__getattribute__": guarded, "__module__": kind.__module__}
    view: type = type(kind)(kind.__name__, (kind,), members)
    return view
