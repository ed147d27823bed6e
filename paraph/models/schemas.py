"""The form of an answer: how it is described, enforced and read."""

import json
import re
from collections import Counter
from typing import Any, Generic, TypeVar

from pydantic import PydanticUserError, TypeAdapter, ValidationError, create_model

from paraph.errors import InvalidWorkflow

T = TypeVar("T")
Schema = dict[str, Any]

# What each provider's constrained decoding accepts, beyond the subset that `_strict` keeps.
_LIMITS: dict[str, dict[str, int]] = {
    "openai": {
        "properties": 5000,
        "depth": 10,
        "enum values": 1000,
        "characters": 120_000,
        "characters of a long enum": 15_000,
    },
    "anthropic": {"unions": 16},
    "ollama": {},
}
_FORMATS = ("date-time", "date", "time", "uuid")
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_OPENING = re.compile(r'\{\s*["}]')


class InvalidReply(ValueError):
    """A reply is not a valid answer. The message is for the model."""


class _Inexpressible(Exception):
    """Constrained decoding cannot hold a reply to this schema."""


class Output(Generic[T]):
    def __init__(self, kind: Any) -> None:
        try:
            self._adapter: TypeAdapter[Any] = TypeAdapter(kind)
            self._wrapped = "properties" not in _rooted(self._adapter.json_schema())
            if self._wrapped:  # providers want an object at the root
                self._adapter = TypeAdapter(create_model("Answer", value=(kind, ...)))
            self.schema: Schema = _rooted(self._adapter.json_schema())
        except PydanticUserError as error:
            raise InvalidWorkflow(
                f"A model cannot be asked for {kind!r}, which has no JSON Schema. "
                "Use a pydantic model of JSON's types."
            ) from error

    def described(self) -> str:
        return json.dumps(_untitled(self.schema), ensure_ascii=False, separators=(",", ":"))

    def enforceable(self, provider: str) -> Schema | None:
        """Return what the provider can enforce of the schema. `read` enforces all of it."""
        if provider not in _LIMITS:
            return None
        size: Counter[str] = Counter()
        try:
            strict = _strict(self.schema, self.schema.get("$defs", {}), (), 1, size)
        except _Inexpressible:
            return None
        return strict if all(size[k] <= most for k, most in _LIMITS[provider].items()) else None

    def read(self, text: str) -> T:
        """Find and validate the JSON in a reply. Small models wrap it in prose or a fence."""
        found = _objects_in(_THINKING.sub("", text))
        if not found:
            raise InvalidReply("The reply holds no complete JSON object.")
        if any(other != found[0] for other in found):
            # One object may be quoted from the data, and a guess could take it for the answer.
            raise InvalidReply("The reply holds several JSON objects.")
        try:
            parsed = self._adapter.validate_json(json.dumps(self._recased(found[0], self.schema)))
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, fault['loc'])) or 'The object'}: {fault['msg']}."
                for fault in error.errors()[:8]
            )
            raise InvalidReply(" ".join(faults)) from None
        value: T = parsed.value if self._wrapped else parsed
        return value

    def _recased(self, value: Any, node: Schema) -> Any:
        """Correct the case of enum values, which Anthropic's decoding does not enforce."""
        if name := node.get("$ref", "").rpartition("/")[2]:
            node = self.schema.get("$defs", {}).get(name, {})
        options = [each for each in node.get("anyOf", ()) if each.get("type") != "null"]
        if len(options) == 1:  # in a wider union, another member may take the value as it is
            return self._recased(value, options[0])
        if isinstance(value, dict):
            fields = node.get("properties", {})
            return {k: self._recased(v, fields[k]) if k in fields else v for k, v in value.items()}
        if isinstance(value, list) and isinstance(node.get("items"), dict):
            return [self._recased(item, node["items"]) for item in value]
        allowed = node.get("enum", [node.get("const")])
        alike = [a for a in allowed if isinstance(a, str) and a.casefold() == str(value).casefold()]
        return alike[0] if isinstance(value, str) and len(alike) == 1 else value


def _rooted(schema: Schema) -> Schema:
    """Inline the root of a recursive model's schema, which is only a reference."""
    if "$ref" not in schema:
        return schema
    return {"$defs": schema["$defs"], **schema["$defs"][schema["$ref"].rpartition("/")[2]]}


def _objects_in(text: str) -> list[Any]:
    decoder, found, start = json.JSONDecoder(strict=False), [], 0
    while opening := _OPENING.search(text, start):
        try:
            value, start = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            return []  # an object inside a broken one is not the answer
        found.append(value)
    return found


def _untitled(node: Any) -> Any:
    """Remove pydantic's titles, which repeat the names at a cost in tokens."""
    if isinstance(node, list):
        return [_untitled(item) for item in node]
    if not isinstance(node, dict):
        return node
    return {k: _untitled(v) for k, v in node.items() if not (k == "title" and isinstance(v, str))}


def _strict(
    node: Schema, definitions: Schema, within: tuple[str, ...], depth: int, size: Counter[str]
) -> Schema:
    """Return the schema with all fields required, and no extras, references, bounds or patterns."""

    def inner(child: Schema, deeper: int = 1) -> Schema:
        return _strict(child, definitions, within, depth + deeper, size)

    if name := node.get("$ref", "").rpartition("/")[2]:
        if name in within or name not in definitions:
            raise _Inexpressible
        return _strict(definitions[name], definitions, (*within, name), depth, size)
    if options := node.get("anyOf") or node.get("oneOf"):
        size["unions"] += 1
        return {"anyOf": [inner(option, 0) for option in options]}
    if not isinstance(kind := node.get("type"), str):
        raise _Inexpressible
    if kind in ("object", "array"):
        size["depth"] = max(size["depth"], depth)
    if kind == "object":
        if not (fields := node.get("properties")) or node.get("additionalProperties"):
            raise _Inexpressible
        size.update(properties=len(fields), characters=sum(map(len, fields)))
        return {
            "type": kind,
            "properties": {name: inner(field) for name, field in fields.items()},
            "required": list(fields),
            "additionalProperties": False,
        }
    if kind == "array":
        if "prefixItems" in node:
            raise _Inexpressible
        return {"type": kind, "items": inner(node.get("items", {}))}
    if values := [node["const"]] if "const" in node else node.get("enum"):
        length = sum(len(str(value)) for value in values)
        size.update({"enum values": len(values), "characters": length})
        size["characters of a long enum"] += length if len(values) > 250 else 0
        return {"type": kind, "enum": values}
    return {"type": kind} | ({"format": node["format"]} if node.get("format") in _FORMATS else {})
