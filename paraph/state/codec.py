"""How values are stored: as JSON that a person can read without the workflow's code.

What JSON lacks is wrapped as `{"$type": name, "value": ...}`. A name is looked up among the types
that the workflow declares and is never imported, so stored data cannot run code, and a class can
move between modules. An agent also stores classes that no state names, such as a tool's artifact.
Those are adopted as they are met, and are looked up among the classes already loaded.
"""

import base64
import dataclasses
import hashlib
import ipaddress
import json
import math
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path, PurePath
from typing import Any, ClassVar, NamedTuple, TypeVar, get_args, get_origin, get_type_hints
from uuid import UUID
from zoneinfo import ZoneInfo

import pydantic
from pydantic import BaseModel, TypeAdapter

from paraph.errors import InvalidWorkflow
from paraph.state import loaded
from paraph.state.limits import DEEPEST_SHOWN

T = TypeVar("T")

TAG = "$type"
_ADOPTED = "~"
"""Begins the stored name of a class that the workflow does not declare."""
_ALWAYS_ADOPTED = ("langchain", "deepagents")
_LEFT_OUT = "(nested too deeply to be shown)"
_ENCODERS = [json.JSONEncoder(separators=(",", ":"), sort_keys=sort) for sort in (False, True)]
_JSON_SCALARS = (str, int, float, bool, type(None))
_COLLECTIONS: dict[str, type] = {kind.__name__: kind for kind in (tuple, set, frozenset, deque)}


class Unstorable(TypeError):
    """A value whose type could not be read back."""

    undeclared: type | None = None
    """The class, if all that it lacks is a declaration."""


class Form(NamedTuple):
    """How to take one type apart into simpler values, and put it together again."""

    kind: type
    dump: Callable[[Any], Any]
    load: Callable[[Any], Any]


def _as_text(kind: type) -> Form:
    adapter = cache(lambda: TypeAdapter[Any](kind))
    return Form(
        kind,
        lambda value: adapter().dump_python(value, mode="json"),
        lambda text: adapter().validate_python(text),
    )


def _dump_datetime(moment: datetime) -> str:
    zone = f"[{moment.tzinfo.key}]" if isinstance(moment.tzinfo, ZoneInfo) else ""
    return moment.isoformat() + zone


def _load_datetime(text: str) -> datetime:
    stamp, _, zone = text.removesuffix("]").partition("[")
    moment = datetime.fromisoformat(stamp)
    if not zone:
        return moment
    try:
        return moment.astimezone(ZoneInfo(zone))
    except OverflowError:  # In UTC, it lies outside the years that Python can hold.
        return moment.replace(tzinfo=ZoneInfo(zone))


_STANDARD = (
    Form(datetime, _dump_datetime, _load_datetime),
    Form(bytes, lambda data: base64.b64encode(data).decode(), base64.b64decode),
    Form(Path, str, Path),
    *(Form(kind, dict, kind) for kind in (Counter, OrderedDict)),
    *(Form(kind, str, kind) for kind in (Decimal, UUID, PurePath)),
    *(Form(kind, str, kind) for kind in (ipaddress.IPv4Address, ipaddress.IPv6Address)),
    *(Form(kind, str, kind) for kind in (pydantic.AnyUrl, pydantic.HttpUrl, pydantic.AnyHttpUrl)),
    *map(_as_text, (date, time, timedelta)),
)


def fields_of(value: Any) -> dict[str, Any] | None:
    """The fields of a model, dataclass or named tuple; None for anything else."""
    if isinstance(value, BaseModel):
        declared = type(value).model_fields
        # __dict__ also holds cached properties.
        own = {name: item for name, item in value.__dict__.items() if name in declared}
        return own | (value.model_extra or {})
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    return None


def assemble(kind: type, fields: Mapping[str, Any]) -> Any:
    """The reverse of `fields_of`. It runs no validator: what was valid once stays readable."""
    if issubclass(kind, BaseModel):
        return kind.model_construct(**fields)
    if issubclass(kind, tuple):
        return kind(**fields)
    value: Any = object.__new__(kind)
    for name, item in fields.items():
        object.__setattr__(value, name, item)
    return value


def _load_record(kind: type, stored: dict[str, Any]) -> Any:
    """Refuse a record whose class has changed, where assembling it would drop or lack a field."""
    if issubclass(kind, BaseModel):
        needed = {name for name, field in kind.model_fields.items() if field.is_required()}
        open_ended = kind.model_config.get("extra") == "allow"
        known = set(stored if open_ended else kind.model_fields)
    elif dataclasses.is_dataclass(kind):
        needed = known = {field.name for field in dataclasses.fields(kind)}
    else:
        needed = known = set(getattr(kind, "_fields", ()))
    if changed := sorted((needed - stored.keys()) | (stored.keys() - known)):
        raise InvalidWorkflow(
            f"A stored {kind.__name__} no longer fits its class, which differs in "
            f"{', '.join(changed)}. Keep the old class for the old version of the workflow."
        )
    return assemble(kind, stored)


def _form_of(kind: type) -> Form | None:
    if issubclass(kind, Enum):
        return Form(kind, lambda member: member.value, kind)
    if issubclass(kind, BaseModel) or dataclasses.is_dataclass(kind) or hasattr(kind, "_asdict"):
        dump = _without_empty_fields if hasattr(kind, "__left_out_if_empty__") else fields_of
        return Form(kind, dump, lambda stored: _load_record(kind, stored))
    return None


def _without_empty_fields(value: Any) -> dict[str, Any]:
    fields, optional = fields_of(value) or {}, value.__left_out_if_empty__
    return {name: item for name, item in fields.items() if item or name not in optional}


def _classes_in(hint: Any, seen: set[type]) -> Iterator[type]:
    """Every class that a type hint mentions, through fields too."""
    if get_origin(hint) is ClassVar:
        return
    if isinstance(hint, Enum):  # within a Literal
        hint = type(hint)
    inner = [*get_args(hint), *filter(None, [get_origin(hint)])]
    if isinstance(hint, type):
        if hint in seen:
            return
        seen.add(hint)
        yield hint
        if issubclass(hint, BaseModel):
            hint.model_rebuild(raise_errors=False)
            inner += [field.annotation for field in hint.model_fields.values()]
            inner.append(hint.__pydantic_generic_metadata__["origin"])
        else:
            with suppress(NameError):
                inner += get_type_hints(hint).values()
    else:  # aliases and NewType
        inner += [getattr(hint, name, None) for name in ("__value__", "__supertype__")]
    for part in inner:
        if part is not None:
            yield from _classes_in(part, seen)


def mentions(hint: Any, kind: type) -> bool:
    """Whether a type hint names this class or a subclass, at any depth."""
    return any(kind in each.__mro__ for each in _classes_in(hint, set()))


class Codec:
    """Encodes the standard types and those reachable from `hints`, and refuses the rest."""

    def __init__(self, hints: Iterable[Any] = (), forms: Iterable[Form] = ()) -> None:
        self._hints, self._extra = tuple(hints), tuple(forms)
        seen: set[type] = set()
        declared = (_form_of(kind) for hint in self._hints for kind in _classes_in(hint, seen))
        by_kind = {form.kind: form for form in (*filter(None, declared), *_STANDARD, *self._extra)}
        by_kind.pop(BaseModel, None)
        self._names = _distinct_names(by_kind)
        self._forms = {self._names[kind]: form for kind, form in by_kind.items()}
        self._names[type(Path())] = self._names[Path]

    def including(self, hint: Any) -> "Codec":
        return Codec((*self._hints, hint), self._extra)

    def adopting(self, encode: Callable[[], T]) -> T:
        """Return `encode()`, which uses this codec, with any undeclared class that it meets."""
        while True:
            try:
                return encode()
            except Unstorable as error:
                if error.undeclared is None:
                    raise
                self._adopt(error.undeclared)

    def adopted(self, value: Any) -> Any:
        """As `encode`, for a value whose classes need not be declared."""
        return self.adopting(lambda: self.encode(value))

    def _adopt(self, kind: type) -> None:
        name, form = _ADOPTED + loaded.name_of(kind), _form_of(kind)
        assert form is not None
        self._forms[name] = form
        self._names[kind] = name

    def dumps(self, value: Any) -> bytes:
        return to_json(self.encode(value))

    def loads(self, data: bytes) -> Any:
        return self.decode(json.loads(data))

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in _JSON_SCALARS:
            return value
        if name := self._names.get(kind):
            return {TAG: name, "value": self.encode(self._forms[name].dump(value))}
        if kind is list:
            return [self.encode(item) for item in value]
        if isinstance(value, dict):
            if TAG not in value and all(type(key) is str for key in value):
                return {key: self.encode(item) for key, item in value.items()}
            return {TAG: "dict", "value": [self.encode(list(pair)) for pair in value.items()]}
        if kind in _COLLECTIONS.values():
            items = [self.encode(item) for item in value]
            if isinstance(value, set | frozenset):  # A set's order differs between processes.
                items.sort(key=to_json)
            return {TAG: kind.__name__, "value": items}
        return self._encode_other(value)

    def _encode_other(self, value: Any) -> Any:
        name = type(value).__name__
        if _form_of(type(value)):
            if type(value).__module__.startswith(_ALWAYS_ADOPTED):
                self._adopt(type(value))
                return self.encode(value)
            error = Unstorable(
                f"the type {name} is not declared: name it in the state, or in Workflow(types=...)"
            )
            error.undeclared = type(value)
            raise error
        for base in (str, int, float):  # such as NumPy's float
            if isinstance(value, base):
                return base(value)
        raise Unstorable(f"a {name} cannot be stored: use a pydantic model or JSON's types")

    def decode(self, data: Any) -> Any:
        if isinstance(data, list):
            return [self.decode(item) for item in data]
        if not isinstance(data, dict):
            return data
        if TAG not in data:
            return {key: self.decode(item) for key, item in data.items()}
        name, value = data[TAG], self.decode(data["value"])
        if name == "dict":
            return dict(value)
        if name in _COLLECTIONS:
            return _COLLECTIONS[name](value)
        if name not in self._forms and name.startswith(_ADOPTED):
            self._adopt_named(name.removeprefix(_ADOPTED))
        if name not in self._forms:
            raise InvalidWorkflow(
                f"The stored type {name} is not one that the workflow declares. "
                "Name it in the state, or in Workflow(types=...)."
            )
        return self._forms[name].load(value)

    def _adopt_named(self, name: str) -> None:
        """A later version of the workflow may have declared the class, and moved it."""
        declared = self._forms.get(name.rpartition(".")[2])
        if form := next(filter(None, map(_form_of, loaded.classes_named(name))), declared):
            self._forms[_ADOPTED + name] = form
            self._names.setdefault(form.kind, _ADOPTED + name)


class _AnyType(Codec):
    """Encodes any value, for display and digests, where nothing has to be read back."""

    def _encode_other(self, value: Any) -> Any:
        if form := _form_of(type(value)):
            return self.encode(form.dump(value))
        with suppress(Unstorable):
            return super()._encode_other(value)
        return f"<{type(value).__name__}>"


class _AnyNamedType(_AnyType):
    """Also tags every class, for comparisons in which two with the same fields must differ."""

    def _encode_other(self, value: Any) -> Any:
        encoded = super()._encode_other(value)
        if _form_of(type(value)):
            return {TAG: _file_and_name(type(value)), "value": encoded}
        return encoded


def _distinct_names(kinds: Iterable[type]) -> dict[type, str]:
    """The shortest name that tells each class from the others."""
    options = {kind: _names_of(kind) for kind in kinds}
    uses = Counter(name for names in options.values() for name in set(names))
    twins: Counter[str] = Counter()  # classes that one function made, in order of declaration
    chosen = {}
    for kind, names in options.items():
        twins[names[-1]] += 1
        unique = (name for name in names if uses[name] == 1)
        chosen[kind] = next(unique, f"{names[-1]}#{twins[names[-1]]}")
    return chosen


def _names_of(kind: type) -> tuple[str, ...]:
    """The names by which the class may be stored, shortest first.

    The longer ones include its module. So a module of ours that has moved since a release gives
    its former name as `__stored_as__`, and its classes keep the names that runs have stored.
    """
    module = sys.modules.get(kind.__module__)
    if former := getattr(module, "__stored_as__", None):
        homes = former.rpartition(".")[2], former
    else:
        # The file's name comes first: a script is `__main__` here and is imported elsewhere.
        file = getattr(module, "__file__", None)
        homes = Path(file).stem if file else kind.__module__, kind.__module__
    return kind.__name__, *(f"{home}.{kind.__qualname__}" for home in homes)


_file_and_name: Callable[[type], str] = lru_cache(maxsize=1024)(lambda kind: _names_of(kind)[1])
_ANY_TYPE, _ANY_NAMED_TYPE = _AnyType(), _AnyNamedType()


def untagged(data: Any, levels: float = math.inf) -> Any:
    """Encoded data as ordinary JSON. Anything more than `levels` deep is replaced by a note."""
    if not isinstance(data, list | dict):
        return data
    if levels < 0:
        return _LEFT_OUT
    if isinstance(data, list):
        return [untagged(item, levels - 1) for item in data]
    if TAG not in data:
        return {key: untagged(item, levels - 1) for key, item in data.items()}
    if data[TAG] == "dict":
        return {str(untagged(key)): untagged(item, levels - 1) for key, item in data["value"]}
    return untagged(data["value"], levels)


def displayed(data: Any) -> Any:
    """As `untagged`, for lists and pages. Format 1 stored values too deep for them to show."""
    return untagged(data, DEEPEST_SHOWN)


def plain(value: Any) -> Any:
    """Any value as ordinary JSON: what a person is shown of it."""
    try:
        return untagged(_ANY_TYPE.encode(value))
    except RecursionError:
        return untagged(_ANY_TYPE.encode(_pruned(value, DEEPEST_SHOWN)))


def _pruned(value: Any, levels: int) -> Any:
    parts = value if isinstance(value, dict) else fields_of(value)
    if parts is None and not isinstance(value, list | tuple):
        return value
    if levels < 0:
        return _LEFT_OUT
    if parts is None:
        return [_pruned(item, levels - 1) for item in value]
    return {key: _pruned(item, levels - 1) for key, item in parts.items()}


def typed(value: Any) -> Any:
    """Any value, encoded with the names of its types. It is for comparing, not for storing."""
    return _ANY_NAMED_TYPE.encode(value)


def to_json(data: Any, *, sort_keys: bool = False) -> bytes:
    """Serialise as pure ASCII, so that NUL and lone surrogates survive Postgres."""
    return _ENCODERS[sort_keys].encode(data).encode()


def same(first: Any, second: Any) -> bool:
    """Whether one value could be stored in place of the other.

    NaN is NaN and 1 is not True. Order counts, and so does the class of every part.
    """
    if first is second:
        return True
    alike = first == second or repr(first) == repr(second)
    return alike and to_json(typed(first)) == to_json(typed(second))


def canonical(value: Any) -> bytes:
    """Return bytes that are equal for two values exactly when a person would be shown the same."""
    return to_json(plain(value), sort_keys=True)


def digest(content: bytes) -> str:
    """SHA-256 in hex, by which attachments are named and the record vouches for content."""
    return hashlib.sha256(content).hexdigest()
