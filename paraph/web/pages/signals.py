"""Signals on a run's page: the form that sends one, and those that the reader is not shown."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from paraph.accounts.types import User
from paraph.engine.program import Program
from paraph.errors import InvalidInput
from paraph.runs.types import Signal, Wait
from paraph.web.pages import fields


@dataclass(frozen=True)
class SignalForm:
    name: str
    field: fields.Field | None
    """The inputs for the value, or None if the wait takes none."""
    key: str
    """It makes one signal of a form that is sent twice."""

    def read(self, typed: Mapping[str, str], files: Sequence[bytes]) -> Any:
        if self.field is None:
            return None
        if not (self.field.touched(typed) or files):
            raise InvalidInput(f"The signal '{self.name}' is empty. Fill in its value.")
        return self.field.read(typed)


def form_for(program: Program | None, name: str, waits: Sequence[Wait]) -> SignalForm:
    """Make the inputs from the field of the node that waits, or else of the first that will."""
    receivers = program.receivers.get(name, ()) if program else ()
    nodes = {wait.node for wait in waits}
    receivers = [each for each in receivers if "/".join(each.path) in nodes] or receivers
    field = None
    if receivers and (into := receivers[0].into):
        field = fields.field_of(into, receivers[0].graph.schema.json_schema(into), None)
    return SignalForm(name, field, uuid4().hex)


def forms_for(user: User, program: Program | None, waits: Sequence[Wait]) -> list[SignalForm]:
    """Return a form for each awaited signal that the user may send. That needs the code."""
    names = (it.signal for it in waits if program and it.signal and it.role and user.has(it.role))
    return [form_for(program, name, waits) for name in dict.fromkeys(names)]


def hidden_among(
    received: Iterable[Signal], program: Program | None, hidden_fields: Mapping[str, Any]
) -> set[str]:
    """Return the names of the signals that fill a hidden field, or may, where code is lacking."""

    def is_hidden(name: str) -> bool:
        receivers = program.receivers.get(name, ()) if program else ()
        filled = {field for it in receivers for field in it.graph.nodes[it.path[-1]].writes}
        return not receivers or not filled.isdisjoint(hidden_fields)

    return set(filter(is_hidden, {each.name for each in received})) if hidden_fields else set()
