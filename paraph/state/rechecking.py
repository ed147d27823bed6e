"""Validates a whole state again, without going over the items that have passed before.

The type of each list or dict is wrapped in a validator that remembers its items. The field's
constraints and validators, and the model's, are outside that wrapper, so they still see every item.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, Field, WrapValidator, create_model

from paraph.state.checking import adapter_for, copied, refuse_dropped_keys, without_presence
from paraph.state.items import COLLECTIONS, is_itemwise
from paraph.state.memo import Memo

_remembering: ContextVar[tuple[Memo, Mapping[str, Any]]] = ContextVar("paraph_remembering")


@contextmanager
def remembering(memo: Memo, values: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield copies of these fields to validate. The block validates only their new items."""
    # A validator may change its input in place, so validators have copies of their own. Those are
    # kept for the next time, as a validator must accept its own output.
    own = {name: memo.convert(("own", name), value, copied) for name, value in values.items()}
    token = _remembering.set((memo, values))
    try:
        yield {name: _shallow(value) for name, value in own.items()}
    except BaseException:
        memo.forget()
        raise
    finally:
        _remembering.reset(token)


def remembering_hint(name: str, hint: Any) -> Any:
    """Return a field's hint with the wrapper, or None if its items cannot be validated apart."""
    hint = without_presence(hint)
    kind, *metadata = get_args(hint) if get_origin(hint) is Annotated else [hint]
    kind = without_presence(kind)
    # An item's validator that takes pydantic's `info` may compare it with another field.
    if not is_itemwise(kind) or "with-info" in str(adapter_for(kind).core_schema):
        return None
    return Annotated[(kind, WrapValidator(partial(_validate_new_items, name)), *metadata)]


def remembering_model(model: type[BaseModel], hints: Mapping[str, Any]) -> type[BaseModel]:
    """Return a subclass that differs only in the hints of these fields."""
    fields: dict[str, Any] = {
        name: Annotated[hints[name], Field(**field.asdict()["attributes"])]
        for name, field in model.model_fields.items()
        if name in hints
    }
    if not fields:
        return model
    return create_model(model.__name__, __base__=model, __module__=model.__module__, **fields)


def _validate_new_items(name: str, value: Any, validate: Callable[[Any], Any]) -> Any:
    def checked(part: Any) -> Any:
        valid = validate(part)
        refuse_dropped_keys(part, valid, (name,))
        return valid

    memo, values = _remembering.get((None, {}))
    if memo is None or name not in values:
        return validate(value)
    return _shallow(memo.convert(("valid", name), value, checked, copy_of=values[name]))


def _shallow(value: Any) -> Any:
    return value.copy() if type(value) in COLLECTIONS else value
