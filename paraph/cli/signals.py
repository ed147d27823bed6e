"""`paraph signal`: sending a run a value that it waits for, or will."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.cli.opening import open_app
from paraph.errors import InvalidInput
from paraph.state.codec import plain
from paraph.toolkit.commands.options import (
    As,
    AsJson,
    Attach,
    Detach,
    Thread,
    actor,
    attachments_in,
    parsed_json,
    text_argument,
    text_or_json,
)
from paraph.toolkit.commands.printing import print_line
from paraph.toolkit.commands.runs import carried_on, report
from paraph.toolkit.commands.waits import receivers_of
from paraph.wording import minute

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.engine.types import Run
    from paraph.runs.types import Signal


def signal(
    thread: Thread,
    signal_name: Annotated[str, typer.Argument(metavar="NAME", help="The signal's name.")],
    value: Annotated[
        str | None,
        typer.Argument(metavar="VALUE", help="Text, a number, JSON, @FILE, or - for stdin."),
    ] = None,
    key: Annotated[
        str | None, typer.Option(help="Names this signal. The same key again changes nothing.")
    ] = None,
    attach: Attach = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Send a run a signal, and carry the run on. An early signal is kept."""
    by, files = actor(name), attachments_in(attach)
    given = None if value is None else text_argument(value)
    if value and given == "":  # A failed export leaves an empty file, which must not end a wait.
        raise InvalidInput(f"{value[1:] or 'Standard input'} is empty, so nothing was sent.")
    with open_app() as app:
        typed = None if given is None else _typed(given, _json_types(app, thread, signal_name))
        before, earlier = app.get(thread), app.signals(thread)
        sent = app.signal(thread, signal_name, typed, actor=by, key=key, attachments=files)
        repeat = any(_is_same(each, sent) for each in earlier)
        # To resume a failed run is to try it again, which the sender of a signal has not asked for.
        run = app.get(thread)
        if not detach and run.status != "failed":
            run = carried_on(app, thread, by, "signal")
        sent = next((each for each in app.signals(thread) if _is_same(each, sent)), sent)
        if not as_json:
            print_line(_receipt(sent, before, run, repeat))
        report(app, run, as_json, "decided", {"signal": plain(sent) | {"repeat": repeat}})


def _is_same(one: "Signal", other: "Signal") -> bool:
    return (one.name, one.key) == (other.name, other.key)


def _receipt(sent: "Signal", before: "Run", run: "Run", repeat: bool) -> str:
    subject = f"The signal '{sent.name}'"
    if repeat:
        return f"{subject} is a repeat of the one of {minute(sent.at)}, and changes nothing."
    if sent.late:
        subject += " came late, after its wait had timed out. It"
    if sent.status == "taken":
        return f"{subject} was taken{' by a later wait' * sent.late}."
    if sent.status == "refused":
        return f"{subject} was refused, as it no longer fitted the run's state. Send another."
    if run.status in ("done", "cancelled"):
        return f"{subject} is recorded, but the run ended without taking it."
    if not sent.late and any(wait.signal == sent.name for wait in before.waits):
        return f"{subject} is recorded, and the run takes it when it is carried on."
    return f"{subject} is kept for later, until the run waits for it."


def _json_types(app: "Paraph", thread: str, name: str) -> set[str | None]:
    """Return the JSON types that the signal's field takes. None stands for any."""
    types: set[str | None] = set()
    for receiver in receivers_of(app, thread, name):
        schema = (receiver.into and receiver.graph.schema.json_schema(receiver.into)) or {}
        types.update(_types_in(schema, schema.get("$defs", {})))
    return types - {"null"}


def _types_in(schema: dict[str, Any], definitions: dict[str, Any]) -> Iterator[str | None]:
    if "$ref" in schema:
        # A definition is followed only once, since a type may refer to itself.
        rest = dict(definitions)
        yield from _types_in(rest.pop(schema["$ref"].rpartition("/")[2], {}), rest)
    elif options := schema.get("anyOf") or schema.get("oneOf"):
        for option in options:
            yield from _types_in(option, definitions)
    else:
        kind = schema.get("type")
        yield from kind if isinstance(kind, list) else [kind]


def _typed(text: str, types: set[str | None]) -> Any:
    """Read the value as its field wants it, so that a postcode stays text and a count a number."""
    if types == {"string"}:
        return text
    if not types or types & {"string", None}:
        return text_or_json(text)
    if types == {"object"} or text.lstrip().startswith(("{", "[")):
        return parsed_json(text, "The value")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):  # The field's own message says what it takes.
        return text
