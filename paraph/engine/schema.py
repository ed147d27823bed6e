"""One graph's state: its fields and reducers, and what may be written to them."""

import dataclasses
import math
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from functools import cache, cached_property, partial
from typing import Any, TypeVar, get_type_hints

from langgraph.graph import StateGraph
from langgraph.types import Overwrite
from pydantic import BaseModel, PydanticUserError, TypeAdapter, ValidationError

from paraph.checkpoints.queries import Write
from paraph.engine.langgraph import fields as channels
from paraph.engine.langgraph.channels import overwrite_in
from paraph.engine.reducing import Reducer
from paraph.state.checking import (
    InvalidState,
    Location,
    adapter_for,
    copied,
    refuse_dropped_keys,
    require_readable,
    unconstrained,
    validated,
)
from paraph.state.codec import assemble, canonical, fields_of, mentions
from paraph.state.drafts import Draft
from paraph.state.items import COLLECTIONS, changed_places, is_itemwise
from paraph.state.memo import Memo
from paraph.state.rechecking import remembering, remembering_hint, remembering_model
from paraph.state.views import view_of

Builder = StateGraph[Any, Any, Any, Any]


class Schema:
    def __init__(self, builder: Builder) -> None:
        self.kind: type = builder.state_schema
        self.input_kind: type = builder.input_schema
        self.input_fields = frozenset(
            builder.schemas[builder.input_schema].keys() - builder.managed
        )
        self._managed = frozenset(builder.managed)
        """Fields such as `RemainingSteps`, which LangGraph works out and nobody stores."""
        self.hints: dict[str, Any] = {
            name: hint
            for kind in (*builder.schemas, self.kind)  # The state's own hint wins.
            for name, hint in _hints_of(kind).items()
            if name in builder.channels
        }
        self._adapter = cache(lambda name: adapter_for(self.hints[name]))
        self._loose_adapter = cache(lambda name: adapter_for(unconstrained(self.hints[name])))
        self.reducers: dict[str, Reducer] = {}
        self._empty: dict[str, Any] = {}
        self._channels = dict(builder.channels)
        for name, declared in builder.channels.items():
            if channel := channels.as_reducer(declared):
                adapter = partial(self._loose_adapter, name)
                itemwise = is_itemwise(unconstrained(self.hints.get(name)))
                self.reducers[name] = Reducer(name, channel.operator, adapter, itemwise)
                if channel.is_available():
                    self._empty[name] = channel.get()
        self.conversations = {n for n, it in self._channels.items() if channels.is_conversation(it)}
        others = {n: it for n, it in self._channels.items() if n not in self.reducers}
        self.unusual = frozenset(n for n, it in others.items() if not channels.is_plain(it))
        """The fields of other channels, which decide for themselves what a step's writes leave."""
        self._opaque = {n: it for n, it in others.items() if not channels.holds_last_write(it)}
        """Those whose value is not what was written, such as a `Topic`'s. They go unvalidated."""
        self.untracked = frozenset(n for n, it in others.items() if channels.is_untracked(it))
        kinds = {name: unconstrained(hint) for name, hint in self.hints.items()}
        self.open_fields = {name for name, kind in kinds.items() if isinstance(kind, TypeVar)}
        """Fields such as an agent's `structured_response`, whose class no hint can name."""
        self.output_fields = tuple(builder.schemas[builder.output_schema])
        self.draft_fields = {n for n, hint in self.hints.items() if mentions(hint, Draft)}
        self.draft_fields -= self.reducers.keys()
        """The fields that can hold a draft, and that a write replaces whole."""
        self._own_fields = frozenset(builder.schemas[self.kind]) & self.hints.keys()
        self._required = _required_by(self.kind)
        is_model = issubclass(self.kind, BaseModel)
        self._is_checked_whole = is_model or hasattr(self.kind, "__post_init__")

    def accept(self, given: Any) -> dict[str, Any]:
        """Return a run's first state. Defaults are filled in now, so their factories run once."""
        values = self.entered(given)
        left_out = self._own_fields - values.keys() - self._required - self._opaque.keys()
        return values | _defaults_of(self.kind, values, left_out) if left_out else values

    def whole(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Validate a complete state, as opposed to an input, and fill in its defaults."""
        values = {name: self._prepared(name, value) for name, value in given.items()}
        if self.input_kind is self.kind:
            for name in self._required - values.keys():
                raise InvalidState((name,), "field required")
        left_out = self._own_fields - values.keys() - self._required
        values |= _defaults_of(self.kind, values, left_out)
        valid = self.validate(values, values)
        return {name: valid[name] for name in values}

    def entered(self, given: Any, reduced: Container[str] = ()) -> dict[str, Any]:
        """Validate an input, after putting the fields not yet `reduced` through their reducers."""
        values = dict(given) if isinstance(given, Mapping) else fields_of(given)
        if values is None:
            raise InvalidState((), f"expected the state's fields, not {type(given).__name__}")
        stated = given.model_fields_set if isinstance(given, BaseModel) else set(values)
        values = copied(values, validate_at=())
        # Reduce first, as a reducer may take shapes that its field does not, like ("user", "Hi").
        for name in stated & self.reducers.keys():
            if name not in reduced:
                values[name] = self.merge({}, [(name, self._prepared(name, values[name]))])[name]
        if issubclass(self.input_kind, BaseModel):
            values = _validated_model(self.input_kind, values)
        elif dataclasses.is_dataclass(self.input_kind):
            values = _constructed(self.input_kind, values)
        for name in values.keys() - self.input_fields - self._managed:
            raise InvalidState((name,), f"{self.input_kind.__name__} has no such field")
        unchecked = {n: values.pop(n) for n in values.keys() & self._opaque.keys()}
        valid = self.validate(self._empty | values, values)
        valid |= {name: value for name, value in unchecked.items() if name in stated}
        return {n: valid[n] for n in (*values, *stated & unchecked.keys()) if n in self.hints}

    def seeds(self, values: Mapping[str, Any]) -> list[Write]:
        """Return the writes that put an accepted input, as it is, into a graph's new channels."""
        return [
            (name, Overwrite(value) if name in self._empty else value)
            for name, value in values.items()
        ]

    def reduce(self, name: str, current: Any, update: Any) -> Any:
        return self.reducers[name](current, [update], Memo())

    def check(
        self, current: Mapping[str, Any], writes: Iterable[Write], memo: Memo | None = None
    ) -> list[Write]:
        """Validate writes, and the state that they would leave. Return them as they are stored."""
        memo = memo or Memo()
        checked = [(n, self._prepared(n, value)) for n, value in writes if n not in self._managed]
        merged = self.merge(current, checked, memo)
        writers = Counter(name for name, _ in checked if name not in self._opaque)
        for name in writers.keys() & self.reducers.keys():  # A reducer may nest what it is given.
            _require_readable_changes(current.get(name), merged[name], name)

        # These writes are stored as their field's whole value, which a validator may change.
        first = {n for n in writers.keys() - current.keys() - self._empty.keys() if writers[n] == 1}
        plain = first | (writers.keys() - self.reducers.keys())
        replaced = {name for name, value in checked if isinstance(value, Overwrite)}
        valid, result = self.revalidate(merged, writers, memo, plain | replaced), []
        for name, value in checked:
            if name in plain:  # A channel's first value bypasses its reducer.
                value = valid[name]
            elif isinstance(value, Overwrite) and name in writers:
                value = Overwrite(valid[name])
            result.append((name, value))
        return result

    def check_alone(self, name: str, value: Any) -> Any:
        """Validate a write by its field's type, where the other fields are not known yet."""
        value = self._prepared(name, value)
        if name in self._opaque:
            return value
        with _as_invalid_state((name,), "a validator"):
            whole = validated(self._adapter(name), self.merge({}, [(name, value)])[name], (name,))
        return value if name in self.reducers else whole

    def merge(
        self, current: Mapping[str, Any], writes: Iterable[Write], memo: Memo | None = None
    ) -> dict[str, Any]:
        """Return what LangGraph's channels will hold after these writes."""
        merged = {**self._empty, **current}
        written, replaced, updates = set(), set(), dict[str, list[Any]]()
        for name, value in writes:
            if name in self._opaque:
                continue
            if name in written and name not in self.reducers and name not in self.unusual:
                raise InvalidState((name,), "it has no reducer, and was written twice in one step")
            written.add(name)
            if isinstance(value, Overwrite):
                if name in replaced:
                    raise InvalidState((name,), "it was overwritten twice in one step")
                replaced.add(name)
                merged[name] = value.value
            elif name in replaced:
                continue
            elif name in self.reducers and name in merged:
                updates.setdefault(name, []).append(value)
            else:
                merged[name] = value
        for name, each in updates.items():
            if name not in replaced:
                with _as_invalid_state((name,), "its reducer"):
                    merged[name] = self.reducers[name](merged[name], each, memo or Memo())
        return merged

    def validate(self, values: Mapping[str, Any], changed: Iterable[str]) -> dict[str, Any]:
        with _as_invalid_state((), "a validator"):
            return self._validate(values, changed, self.kind, self._adapter)

    def revalidate(
        self,
        values: Mapping[str, Any],
        changed: Collection[str],
        memo: Memo,
        wanted: Container[str] = (),
    ) -> dict[str, Any]:
        """Do as `validate`, but pass over the items that `memo` has seen to be valid.

        Only the `wanted` fields of the result may be kept. The others belong to the memo.
        """
        names = self._own_fields.union(changed) if self._is_checked_whole else changed
        known = {n: values[n] for n in names if n in values and n in self.hints and n not in wanted}
        kind, adapters = self._remembering
        # The wrapper looks for dropped keys among new items, and other fields had their turn.
        sound = {name for name in known if name in adapters or name not in changed}
        with (
            suppress(InvalidState),
            _as_invalid_state((), "a validator"),
            remembering(memo, known) as own,
        ):
            return self._validate(
                {**values, **own},
                changed,
                kind,
                lambda name: adapters.get(name) or self._adapter(name),
                sound,
            )
        # Only the state's own class can say where in the whole value the fault lies.
        return self.validate(copied(self.values_of(values)), changed)

    @cached_property
    def _remembering(self) -> tuple[type, dict[str, TypeAdapter[Any]]]:
        """Return the state's class and its fields' adapters, made to remember valid items."""
        with suppress(Exception):  # A class may refuse a subclass. It is then validated whole.
            hints = {name: remembering_hint(name, hint) for name, hint in self.hints.items()}
            hints = {name: hint for name, hint in hints.items() if hint is not None}
            is_model = issubclass(self.kind, BaseModel)
            kind = remembering_model(self.kind, hints) if is_model else self.kind
            return kind, {name: adapter_for(hint) for name, hint in hints.items()}
        return self.kind, {}

    def _validate(
        self,
        values: Mapping[str, Any],
        changed: Iterable[str],
        kind: type,
        adapter: Callable[[str], TypeAdapter[Any]],
        sound: Container[str] = (),
    ) -> dict[str, Any]:
        """The `sound` fields are copies for validators, and need no search for dropped keys."""
        valid: dict[str, Any] = {}
        # With an input schema of its own, a model may still lack fields that it requires.
        complete = self._required <= values.keys()
        own = {name: values[name] for name in self._own_fields if name in values}
        if complete and issubclass(kind, BaseModel):
            valid = _validated_model(kind, own, sound)
            valid = {name: value for name, value in valid.items() if name in self.hints}
        for name in changed:
            if name in self.hints and name not in valid:
                valid[name] = validated(adapter(name), values[name], (name,), name not in sound)
        if complete and hasattr(kind, "__post_init__"):  # Fail here, not in the next node.
            own = {name: valid.get(name, value) for name, value in own.items()}
            _constructed(kind, {n: v if n in sound else copied(v) for n, v in own.items()})
        return valid

    def _prepared(self, name: str, value: Any) -> Any:
        if name not in self.hints:
            raise InvalidState((name,), f"{self.kind.__name__} has no such field")
        if name in self.untracked:
            return value
        if name in self.reducers:
            value = channels.with_message_ids(self._channels[name], value)
        # A reducer's channel also takes some dicts for an Overwrite, so we must check them as one.
        replaces, replacement = overwrite_in(value)
        if replaces and (name in self.reducers or isinstance(value, Overwrite)):
            return Overwrite(copied(replacement, validate_at=(name,)))
        value = copied(value, validate_at=(name,))
        if name in self.reducers and type(value) in (list, dict):
            # Hand the reducer models, not their dicts. It may take other shapes too.
            with suppress(ValidationError, PydanticUserError, TypeError):
                typed = self._loose_adapter(name).validate_python(value)
                refuse_dropped_keys(value, typed, (name,))
                return typed if isinstance(typed, type(value) | BaseModel) else value
        return value

    def replacing(self, values: Mapping[str, Any]) -> list[Write]:
        """Return writes that bypass the reducers."""
        return [
            (name, Overwrite(value) if name in self.reducers else value)
            for name, value in values.items()
        ]

    def increments(self, name: str, before: Any, after: Any) -> list[Any] | None:
        """Find the writes that take a reducer's field from `before` to `after`, if any would.

        A subgraph returns all of a shared field, and writing that would double what it was given.
        """
        guesses: list[Callable[[], list[Any]]] = [
            lambda: [after[len(before) :]],
            lambda: list(after[len(before) :]),
            lambda: [[item for item in after if item not in before]],
            lambda: [dict(pair for pair in after.items() if pair not in before.items())],
            lambda: [after - before],
            lambda: [after],
        ]
        for guess in guesses:
            with suppress(Exception):
                if _close(self.reducers[name](before, copied(guess()), Memo()), after):
                    return guess()
        return None

    def values_of(self, state: Any) -> dict[str, Any]:
        """Return the state's fields out of a node's input or a checkpoint's channels."""
        values = state if isinstance(state, Mapping) else fields_of(state) or {}
        return {name: value for name, value in values.items() if name in self.hints}

    def stored_values(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Return the state's fields out of a checkpoint, where a channel may keep more."""
        values = self.values_of(stored)
        for name in values.keys() & self._opaque.keys():
            channel = self._opaque[name].from_checkpoint(values.pop(name))
            if channel.is_available():
                values[name] = channel.get()
        return values

    def state_of(self, values: Mapping[str, Any]) -> Any:
        own = {name: value for name, value in values.items() if name in self._own_fields}
        return own if issubclass(self.kind, dict) else assemble(self.kind, own)

    def view(self, values: Mapping[str, Any], fields: Iterable[str]) -> Any:
        visible = {name: copied(values[name]) for name in fields if name in values}
        return view_of(self.kind, visible, frozenset(self.hints.keys() - set(fields)))

    def json_schema(self, name: str) -> dict[str, Any] | None:
        adapter: TypeAdapter[Any] = self._adapter(name)
        with suppress(PydanticUserError):
            return adapter.json_schema()
        return None


@contextmanager
def _as_invalid_state(location: Location, culprit: str) -> Iterator[None]:
    """Turn any error of users' code into InvalidState, which reading a failed run can survive."""
    try:
        yield
    except (InvalidState, KeyboardInterrupt):
        raise
    except BaseException as error:
        said = type(error).__name__
        with suppress(Exception):
            said = str(error) if isinstance(error, ValueError) else repr(error)
        raise InvalidState(location, f"{culprit} failed: {said}") from error


def _require_readable_changes(before: Any, after: Any, name: str) -> None:
    if type(after) not in COLLECTIONS:
        return require_readable(after, (name,))
    # A dict of the changed items gives each the location that it has in the whole.
    return require_readable({at: after[at] for at in changed_places(before, after)}, (name,))


def _validated_model(
    model: type[BaseModel], values: dict[str, Any], sound: Container[str] = ()
) -> dict[str, Any]:
    try:
        instance = model.model_validate(values, by_name=True)
    except ValidationError as error:
        raise InvalidState.of(error) from None
    except TypeError as error:  # pydantic lets a validator's TypeError through.
        raise InvalidState((), str(error)) from None
    refuse_dropped_keys({n: v for n, v in values.items() if n not in sound}, instance, ())
    return fields_of(instance) or {}


def _constructed(kind: type, values: dict[str, Any]) -> dict[str, Any]:
    try:
        return fields_of(kind(**values)) or {}
    except ValidationError as error:
        raise InvalidState.of(error) from None
    except (TypeError, ValueError) as error:
        raise InvalidState((), str(error)) from None


def _hints_of(kind: type) -> dict[str, Any]:
    if issubclass(kind, BaseModel):  # Include the constraints of each `= Field(...)`.
        return {name: field.rebuild_annotation() for name, field in kind.model_fields.items()}
    return get_type_hints(kind, include_extras=True)


def _defaults_of(kind: type, values: dict[str, Any], names: Set[str]) -> dict[str, Any]:
    """Return the defaults of the fields that an input schema leaves out."""
    if issubclass(kind, BaseModel):
        defaults = kind.model_construct(**values)
        return {name: getattr(defaults, name) for name in sorted(names)}
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in (dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ())
        if field.name in names
    }


def _required_by(kind: type) -> set[str]:
    """Return the fields without which the class cannot be made."""
    if issubclass(kind, BaseModel):
        return {name for name, field in kind.model_fields.items() if field.is_required()}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {f.name for f in fields if f.default is f.default_factory is dataclasses.MISSING}


def _close(first: Any, second: Any) -> bool:
    if isinstance(first, float):  # a + (b - a) may round differently from b.
        return math.isclose(first, second)
    return canonical(first) == canonical(second)
