"""A JSON value as the inputs that its schema calls for, and those inputs as a value again.

Each input has a twin, `was:NAME`, with the text that it began with. Only inputs that differ from
their twins count, so an untouched value is never rewritten, and a stale page undoes nobody's edit.
That holds only if a browser sends an input back as it got it, so the kind of input depends on the
value as well as on the schema. A model's arguments often fit their schema only by coercion.
"""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal
from urllib.parse import quote, unquote

from paraph.errors import InvalidInput
from paraph.state.direction import CONTROLS
from paraph.toolkit.pages.rendering import as_json
from paraph.wording import label

InputKind = Literal["group", "list", "choice", "integer", "number", "date", "line", "text", "json"]
Schema = Mapping[str, Any]

_MOST_INPUTS = 150
_EMPTY_DEPTH = 3
"""A schema may refer to itself, so fields without a value are laid out only this deep."""
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string"}
_YES_OR_NO = {True: "Yes", False: "No"}
_LOST_IN_TEXT = re.compile(f"[\x00\ud800-\udfff{CONTROLS}]|\r(?!\n)")
"""A text area would show something else in place of these. JSON spells them out."""


@dataclass(frozen=True)
class Field:
    name: str
    key: str | int
    title: str
    kind: InputKind
    value: Any
    help: str = ""
    nullable: bool = False
    choices: tuple[Any, ...] = ()
    parts: tuple["Field", ...] = ()
    """A list's last part is blank, for adding an item."""

    @property
    def text(self) -> str:
        if self.value is None:
            return ""
        return as_json(self.value) if self.kind in ("json", "choice") else str(self.value)

    def options(self, chosen: str) -> dict[str, str]:
        """Return the words for each option of a choice, by its text. One of them is `chosen`."""
        found = {"": ""} if self.nullable or self.value is None else {}
        for choice in self.choices:
            found[as_json(choice)] = _YES_OR_NO[choice] if type(choice) is bool else str(choice)
        # A browser that finds no option for the value would show and send the first.
        return found | {it: f"{it} (as given)" for it in (self.text, chosen) if it not in found}

    @property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    def touched(self, typed: Mapping[str, str]) -> bool:
        removed = f"remove:{self.name}" in typed
        return removed or self.name in typed or any(part.touched(typed) for part in self.parts)

    def read(self, typed: Mapping[str, str]) -> Any:
        """Return the value with what was typed."""
        if not self.touched(typed):
            return self.value
        if self.kind == "group":
            changed = {part.key: part.read(typed) for part in self.parts if part.touched(typed)}
            return (self.value or {}) | changed
        if self.kind == "list":
            *items, blank = self.parts
            kept = [item for item in items if f"remove:{item.name}" not in typed]
            return [item.read(typed) for item in kept + [blank] * blank.touched(typed)]
        return self._parsed(typed.get(self.name, self.text))

    def _parsed(self, text: str) -> Any:
        if self.kind in ("line", "text"):
            return None if self.nullable and not text else text
        if not text.strip():
            return None
        if self.kind == "date":
            return text
        try:
            value = json.loads(text, parse_constant=int)  # `int` refuses NaN.
            finite = type(value) is int or (type(value) is float and math.isfinite(value))
            if finite or self.kind in ("json", "choice"):
                return value
        except (ValueError, RecursionError):
            pass
        wanted = {"json": "valid JSON", "choice": "one of its choices"}.get(self.kind, "a number")
        raise InvalidInput(f"{self.title} is not {wanted}. Correct it.")


def field_of(name: str, schema: Schema | None, value: Any, *, is_draft: bool = False) -> Field:
    root = schema or {}
    if is_draft:  # People edit its value. The rest is the record of the loop.
        schema = _resolved(root, root)[0].get("properties", {}).get("value")
        value = value["value"]
    field = _field(f"field:{_escaped(name)}", name, schema or {}, value, root, 0)
    return field if field.size <= _MOST_INPUTS else replace(field, kind="json", parts=())


def changed(form: Mapping[str, str]) -> dict[str, str]:
    """Return the form without the inputs that are as they began."""
    return {
        name: text
        for name, text in form.items()
        if not name.startswith("was:") and text != form.get(f"was:{name}", "")
    }


def titled(typed: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return what a person wrote, under titles, for a page that no longer has the inputs."""
    written = []
    for name, text in typed.items():
        kind, _, rest = name.partition(":")
        if kind in ("comment", "reason"):
            written.append((label(rest), text))
        elif kind == "field":
            keys = (unquote(key) for key in rest.split("/"))
            written.append((", ".join(map(_title_of, keys)), text))
    return written


def _title_of(key: str) -> str:
    is_index = key.isascii() and key.isdigit() and len(key) < 4
    return f"Item {int(key) + 1}" if is_index else label(key)


def _field(name: str, key: str | int, given: Any, value: Any, root: Schema, empty: int) -> Field:
    schema, nullable = _resolved(given, root)
    kind, empty = _kind(schema, value), empty + (value is None)
    if kind in ("group", "list") and empty > _EMPTY_DEPTH:
        kind = "json"
    inner: list[tuple[str | int, Any, Any]] = []
    if kind == "group":
        properties = schema.get("properties") or {}
        others = schema.get("additionalProperties")
        inner = [
            (each, properties.get(each, others), (value or {}).get(each))
            for each in {**properties, **(value or {})}
        ]
    elif kind == "list":
        inner = [(n, schema["items"], item) for n, item in enumerate([*(value or ()), None])]
    parts = [_field(f"{name}/{_escaped(k)}", k, s, v, root, empty) for k, s, v in inner]
    if kind == "group":
        parts = [
            part if part.key in (value or {}) else _left_out(part, its)
            for part, (_, its, _) in zip(parts, inner, strict=True)
        ]
    return Field(
        name=name,
        key=key,
        title=f"Item {key + 1}" if isinstance(key, int) else label(key),
        kind=kind,
        value=value,
        help=str(given.get("description", "")) if isinstance(given, Mapping) else "",
        nullable=nullable,
        choices=tuple(schema.get("enum", (True, False))) if kind == "choice" else (),
        parts=tuple(parts),
    )


def _left_out(field: Field, schema: Any) -> Field:
    """A blank input for a key that the value lacks stands for its default, so it names that."""
    if not isinstance(schema, Mapping) or schema.get("default") is None:
        return field
    return replace(field, help=f"{field.help} If blank: {as_json(schema['default'])}".strip())


def _kind(schema: Schema, value: Any) -> InputKind:
    declared = schema.get("type") if schema else _TYPES.get(type(value))
    if isinstance(schema.get("enum"), list) or declared == "boolean":
        return "choice"
    if declared == "object" and schema.get("properties") and isinstance(value, dict | None):
        return "group"
    if declared == "array" and schema.get("items") and isinstance(value, list | None):
        return "list"
    if declared == "string" and isinstance(value, str | None):
        if value and _LOST_IN_TEXT.search(value):
            return "json"
        if schema.get("format") == "date" and (value is None or _is_day(value)):
            return "date"
        return "text" if value and (len(value) > 70 or not value.isprintable()) else "line"
    if declared in ("integer", "number") and (value is None or type(value) in (int, float)):
        return "integer" if declared == "integer" else "number"
    return "json"


def _is_day(text: str) -> bool:
    """Return whether a date input can hold the text. It blanks any other."""
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _resolved(schema: Any, root: Schema) -> tuple[Schema, bool]:
    """Follow the schema's reference and drop its alternative of null. Also say if it had one."""
    if not isinstance(schema, Mapping):
        return {}, False
    options = [each for each in schema.get("anyOf", [schema]) if each != {"type": "null"}]
    nullable = len(options) < len(schema.get("anyOf", [schema]))
    if {str(each.get("type")) for each in options} == {"number", "string"}:
        return {"type": "string"}, nullable  # It is a Decimal, which a float would round.
    only = options[0] if len(options) == 1 else schema
    if "$ref" in only:
        only = root.get("$defs", {}).get(only["$ref"].rpartition("/")[2], {})
    return only, nullable


def _escaped(key: str | int) -> str:
    return quote(str(key), safe="", errors="surrogatepass")
