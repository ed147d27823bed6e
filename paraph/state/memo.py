"""What has been worked out from one graph's state, kept from step to step."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import repeat
from operator import call
from typing import Any

from pydantic import BaseModel

from paraph.state.checking import IMMUTABLE, copied
from paraph.state.codec import assemble, fields_of
from paraph.state.items import COLLECTIONS, converted
from paraph.state.spares import Spare

Copier = Callable[[], Any]

_LONG = 32
"""A shorter list is cheaper to copy each time than to keep a spare of."""

# A model's slots, set as pydantic's own `__copy__` sets them, but in a fifth of the time.
_set_fields, _set_stated, _set_extra, _set_private = (
    vars(BaseModel)[name].__set__ for name in BaseModel.__slots__
)


class Memo:
    """Remembers the last result of each kind of work on each field, for one instance of a graph.

    Nodes' threads share it. That is safe, as an entry is replaced whole and never changed.
    """

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[Any, Any, Any]] = {}
        self._spares: dict[tuple[str, str], Spare] = {}
        self.reduced: dict[str, tuple[Any, Any, Any]] = {}
        """Each reducer's last call: the field's value, the update and the result."""

    def convert(
        self, key: Hashable, value: Any, work: Callable[[Any], Any], copy_of: Any = None
    ) -> Any:
        """Return `work(value)`, which gets only the items that the last call for `key` lacked.

        If `value` was made from a channel's value, pass that too, which spares a search for them.
        """
        source = value if copy_of is None else copy_of
        last_source, old, known = self._last.get(key, (self, None, None))
        if source is not last_source or not (value is old or value == old):
            known = converted(value, old, known, work)
            self._last[key] = source, value, known
        return known

    def copy(self, name: str, value: Any, borrower: str | None = None) -> Any:
        """Return `copied(value)` for a field, many times as fast.

        A `borrower` that has let go of its last copy of a long list gets the same items again.
        """
        if type(value) in IMMUTABLE:
            return value
        copiers = self.convert(("copiers", name), value, partial(each_item, _copier))
        if type(value) is dict:
            return dict(zip(value, map(call, copiers.values()), strict=True))
        if type(value) is not list:
            return copiers()
        lent = None
        if borrower and len(value) >= _LONG:
            # It is taken out while in use, so that no other thread has it.
            spare = self._spares.pop((name, borrower), None) or Spare()
            lent = spare.lend(value, copiers)
            self._spares[name, borrower] = spare
        return lent or list(map(call, copiers))

    def copies(self, values: dict[str, Any], borrower: str) -> dict[str, Any]:
        return {name: self.copy(name, value, borrower) for name, value in values.items()}

    def forget(self) -> None:
        self._last = {}


def each_item(work: Callable[[Any], Any], value: Any) -> Any:
    """Apply `work` to each item of a list or dict, or else to the value itself."""
    if type(value) not in COLLECTIONS:
        return work(value)
    if type(value) is dict:
        return {key: work(item) for key, item in value.items()}
    return list(map(work, value))


def _copier(value: Any) -> Copier:
    """Return a function that does `copied(value)`, having looked at the value only once."""
    kind = type(value)
    if kind in IMMUTABLE:
        return repeat(value).__next__
    if kind in COLLECTIONS:
        return _collection_copier(value)
    if (fields := fields_of(value)) is None:
        return partial(copied, value)
    if isinstance(value, BaseModel) and not (
        value.__pydantic_post_init__ or value.__pydantic_root_model__
    ):
        return _model_copier(assemble(kind, fields))
    copy_fields = _collection_copier(fields)
    return lambda: assemble(kind, copy_fields())


def _collection_copier(value: Any) -> Copier:
    items = value.items() if type(value) is dict else enumerate(value)
    nested = [(at, _copier(item)) for at, item in items if type(item) not in IMMUTABLE]
    shallow: Copier = value.copy

    def deep() -> Any:
        result = shallow()
        for at, copy in nested:
            result[at] = copy()
        return result

    return deep if nested else shallow


def _model_copier(model: BaseModel) -> Copier:
    kind, new, extra = type(model), object.__new__, model.model_extra
    copy_fields, copy_stated = _collection_copier(vars(model)), model.model_fields_set.copy
    copy_extra = _copier(extra)

    def copy() -> Any:
        result = new(kind)
        _set_fields(result, copy_fields())
        _set_stated(result, copy_stated())
        _set_extra(result, copy_extra())
        _set_private(result, None)
        return result

    return copy
