"""Copying and validating single values, and saying what is wrong with them."""

import dataclasses
import typing
from collections import Counter, OrderedDict, deque
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import typing_extensions
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from paraph.state import limits
from paraph.state.codec import assemble, fields_of

Location = tuple[str | int, ...]
IMMUTABLE = frozenset((str, int, float, bool, bytes, type(None)))
_SEQUENCES = (list, tuple, set, frozenset, deque)


class InvalidState(Exception):
    """A value that may not be stored. The message names the field."""

    def __init__(self, location: Location, problem: str) -> None:
        where = ".".join(map(str, location))
        super().__init__(f"field '{where}': {problem}" if where else problem)
        self.location = location

    @classmethod
    def of(cls, error: ValidationError, within: Location = ()) -> "InvalidState":
        first, *others = error.errors(include_url=False)
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"].endswith("_type"):
            problem += f", not {type(first['input']).__name__}"
        if others:
            problem += f" (and {len(others)} more)"
        return cls((*within, *first["loc"]), problem[0].lower() + problem[1:])


def copied(value: Any, *, validate_at: Location | None = None) -> Any:
    """A deep copy. With `validate_at`, every model in it is validated again.

    Pydantic trusts an instance of the right class, but `model_copy(update=...)` and plain
    assignment both make invalid ones.
    """
    kind: Any = type(value)
    if validate_at is not None:
        _refuse_past_limits(value, validate_at)
    if kind in IMMUTABLE:
        return value

    def part(key: Any, item: Any) -> Any:
        return copied(item, validate_at=None if validate_at is None else (*validate_at, key))

    if isinstance(value, dict):
        items = {key: part(key, item) for key, item in value.items()}
        return kind(items) if kind in (Counter, OrderedDict) else items
    if kind in _SEQUENCES:
        return kind(part(index, item) for index, item in enumerate(value))
    fields = fields_of(value)
    if fields is None:
        return value
    fields = {name: part(name, item) for name, item in fields.items()}
    if validate_at is None or isinstance(value, tuple):
        return assemble(kind, fields)
    try:
        if not isinstance(value, BaseModel):
            adapters = _dataclass_adapters(kind)
            for name in adapters.keys() & fields.keys():
                fields[name] = validated(adapters[name], fields[name], (*validate_at, name))
            return assemble(kind, fields)
        for name in value.__dict__.keys() - fields.keys():
            if not hasattr(kind, name):
                raise InvalidState((*validate_at, name), f"{kind.__name__} has no such field")
        if value.__pydantic_root_model__:
            return kind(fields["root"])
        return value.model_validate(fields, by_name=True, by_alias=False)
    except ValidationError as error:
        raise InvalidState.of(error, validate_at) from None


def require_readable(value: Any, at: Location = ()) -> None:
    """Raise InvalidState for a value that could be stored, but not read back."""
    _refuse_past_limits(value, at)
    if type(value) in IMMUTABLE:
        return
    parts = value if isinstance(value, dict) else fields_of(value)
    if parts is not None or type(value) in _SEQUENCES:
        for key, part in enumerate(value) if parts is None else parts.items():
            require_readable(part, (*at, key))


def _refuse_past_limits(value: Any, at: Location) -> None:
    # The first part of a location is the field itself.
    if len(at) > limits.DEEPEST + 1:
        raise InvalidState(at[:1], limits.TOO_DEEP)
    if limits.too_long(value):
        raise InvalidState(at, limits.TOO_LONG)
    if isinstance(value, dict):
        for key in value:
            if type(key) is not str:
                require_readable(key, (*at, "(key)"))


def validated(adapter: TypeAdapter[Any], value: Any, at: Location, keys: bool = True) -> Any:
    """Return the value as the adapter's type. With `keys`, refuse any key that this would drop."""
    try:
        result = adapter.validate_python(value)
    except ValidationError as error:
        raise InvalidState.of(error, at) from None
    except TypeError as error:  # Pydantic does not wrap a validator's TypeError.
        raise InvalidState(at, str(error)) from None
    if keys:
        refuse_dropped_keys(value, result, at)
    return result


def refuse_dropped_keys(given: Any, result: Any, at: Location) -> None:
    """Raise for a misspelt key, which pydantic drops in silence unless its model says otherwise."""
    if given is result:
        return
    if isinstance(given, list | tuple) and isinstance(result, list | tuple):
        for index, (before, after) in enumerate(zip(given, result, strict=False)):
            refuse_dropped_keys(before, after, (*at, index))
    if not isinstance(given, dict):
        return
    kept = result if isinstance(result, dict) else fields_of(result) or {}
    for key, before in given.items():
        if key in kept:
            refuse_dropped_keys(before, kept[key], (*at, key))
        elif isinstance(result, dict) and len(result) < len(given):  # a TypedDict in a model
            raise InvalidState((*at, key), "there is no such field")
        elif _drops(type(result), key):
            raise InvalidState((*at, key), f"{type(result).__name__} has no such field")


def _drops(model: type, key: str) -> bool:
    if not issubclass(model, BaseModel):
        return dataclasses.is_dataclass(model) and not hasattr(model, "__pydantic_config__")
    validators = model.__pydantic_decorators__.model_validators.values()
    aliases = [field.validation_alias or "" for field in model.model_fields.values()]
    return not (
        "extra" in model.model_config
        or model.__pydantic_root_model__
        or key in model.model_computed_fields
        or any(validator.info.mode != "after" for validator in validators)
        or any(alias == key or not isinstance(alias, str) for alias in aliases)
    )


@cache
def _dataclass_adapters(kind: type) -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: adapter_for(hints[field.name]) for field in dataclasses.fields(kind)}


def adapter_for(hint: Any) -> TypeAdapter[Any]:
    hint = _portable(without_presence(hint))
    kind = unconstrained(hint)
    is_model = isinstance(kind, type) and issubclass(kind, BaseModel)
    if is_model or typing_extensions.is_typeddict(kind) or dataclasses.is_dataclass(kind):
        return TypeAdapter(hint)  # These types bring their own config.
    return TypeAdapter(hint, config=ConfigDict(arbitrary_types_allowed=True))


def unconstrained(hint: Any) -> Any:
    """A field's type without its reducer, its constraints or its `NotRequired`."""
    while get_origin(hint) in (Annotated, typing.Required, typing.NotRequired):
        hint = get_args(hint)[0]
    return hint


def without_presence(hint: Any) -> Any:
    """A field's type without `Required` or `NotRequired`, which only a TypedDict may hold."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (typing.Required, typing.NotRequired):
        return without_presence(args[0])
    return Annotated[(without_presence(args[0]), *args[1:])] if origin is Annotated else hint


def _portable(hint: Any, within: frozenset[Any] = frozenset()) -> Any:
    """Rebuild each TypedDict in a hint to refuse unknown keys, and as pydantic needs on 3.11."""
    if typing_extensions.is_typeddict(hint):
        return dict[str, Any] if hint in within else _portable_dict(hint, within | {hint})
    origin, args = get_origin(hint), get_args(hint)
    if origin is None or origin is Literal:
        return hint
    if origin is Annotated:
        return Annotated[(_portable(args[0], within), *args[1:])]
    parts = tuple(_portable(arg, within) for arg in args)
    if all(part is arg for part, arg in zip(parts, args, strict=True)):
        return hint
    generic: Any = typing.Union if origin is UnionType else origin
    return generic[parts]


@cache
def _portable_dict(hint: Any, within: frozenset[Any]) -> Any:
    fields = {}
    for name, field in get_type_hints(hint, include_extras=True).items():
        # __required_keys__ is blind to a NotRequired in a postponed annotation.
        required = name in hint.__required_keys__ and get_origin(field) is not typing.NotRequired
        presence: Any = typing.Required if required else typing.NotRequired
        fields[name] = presence[_portable(without_presence(field), within)]
    make: Any = typing_extensions.TypedDict
    rebuilt = make(hint.__name__, fields)
    config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)
    rebuilt.__pydantic_config__ = config | getattr(hint, "__pydantic_config__", {})
    return rebuilt
