"""Fills the settings from their file and the environment, and says where a fault is."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from paraph.decoding import decode
from paraph.errors import InvalidInput
from paraph.settings.table import SettingsTable

Key = tuple[str, ...]
T = TypeVar("T", bound=SettingsTable)
_NOT_UTF8 = "this is not UTF-8. Save it as UTF-8."


def load(model: type[T]) -> T:
    """Fill `model` from the settings file and the environment."""
    named = os.environ.get("PARAPH_CONFIG", "").strip()
    file = Path(os.path.expanduser(named or "paraph.toml")).absolute()  # noqa: PTH111 (never raises)
    text = _read(file, required=bool(named))
    values = _parse(text, file)
    from_environment = set()
    for key, kind in _fields(model):
        table = _table_of(values, key)
        if given := os.environ.get(_variable(key), "").strip():
            table = _table_of(values, key, create=True)
            table[key[-1]] = given
            from_environment.add(key)
        value = table.get(key[-1])
        if not isinstance(value, str):
            continue
        if get_origin(kind) is tuple:
            table[key[-1]] = [item.strip() for item in value.split(",") if item.strip()]
        elif _holds_path(kind) and not given and value.strip() and not value.startswith("~"):
            table[key[-1]] = str(file.parent / value)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
    key = tuple(part for part in fault["loc"] if isinstance(part, str))
    if key in from_environment:
        raise InvalidInput(f"{_variable(key)} {_complaint(fault)}. Change or unset the variable.")
    line = _line_of(key, text)
    place = f"{file}, line {line}" if line else str(file)
    if fault["type"] == "extra_forbidden":
        raise InvalidInput(f"{place}: {'.'.join(key)!r} is not a setting. {_suggest(key, model)}")
    raise InvalidInput(f"{place}: {'.'.join(key)} {_complaint(fault)}. Change or remove it.")


def _read(file: Path, *, required: bool) -> str:
    try:
        text, code_page = decode(file.read_bytes())
    except UnicodeError:
        raise InvalidInput(f"{file}, line 1: {_NOT_UTF8}") from None
    except OSError as error:
        # A service often starts in a directory that its account cannot search.
        if not required and not os.path.lexists(file):
            return ""
        advice = "Correct or unset PARAPH_CONFIG" if required else "Make it a readable file"
        raise InvalidInput(f"Cannot read {file}: {error.strerror}. {advice}.") from None
    if code_page:  # A guess could garble a password or a path.
        line = next((n for n, row in enumerate(text.split("\n"), 1) if not row.isascii()), 1)
        raise InvalidInput(f"{file}, line {line}: {_NOT_UTF8}")
    return text


def _parse(text: str, file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, position = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    line = found[1] if found else text.rstrip().count("\n") + 1
    raise InvalidInput(
        f"{file}, line {line}: this is not valid TOML ({cause}). Write each setting once, as "
        "name = 'text' in straight single quotes or name = 15."
    )


def _fields(model: type[BaseModel], prefix: Key = ()) -> Iterator[tuple[Key, Any]]:
    """The key and type of every setting, those in tables too."""
    for name, field in model.model_fields.items():
        if isinstance(kind := field.annotation, type) and issubclass(kind, BaseModel):
            yield from _fields(kind, (*prefix, name))
        else:
            yield (*prefix, name), kind


def _holds_path(kind: Any) -> bool:
    return kind is Path or any(_holds_path(part) for part in get_args(kind))


def _variable(key: Key) -> str:
    return "_".join(("paraph", *key)).upper()


def _table_of(values: dict[str, Any], key: Key, *, create: bool = False) -> dict[str, Any]:
    for name in key[:-1]:
        inner = values.setdefault(name, {}) if create else values.get(name)
        if not isinstance(inner, dict):
            return {}  # The table is absent, or has a wrong type that validation will report.
        values = inner
    return values


def _complaint(fault: ErrorDetails) -> str:
    """Say what is wrong with a setting, without repeating its value, which may be a password."""
    plain = {
        "tuple_type": "should be a list",
        "model_type": "should be a table",
        "path_type": "should be a path in quotes",
        "missing": "is required",
    }
    return plain.get(fault["type"]) or re.sub(r"^(Input |Value error, )", "", fault["msg"])


def _line_of(key: Key, text: str) -> int | None:
    """The line that sets `key`, or else the one that opens the nearest table around it."""
    table: Key = ()
    nearest = None
    for number, line in enumerate(text.split("\n"), 1):
        found = re.match(r"\s*(?:\[+([^\]]+)\]|([^#=]+)=)", line)
        if not found:
            continue
        parts = tuple(part.strip(" \t\"'") for part in (found[1] or found[2]).split("."))
        if found[1]:
            table, parts = parts, ()
        here = (*table, *parts)
        if here[: len(key)] == key:
            return number
        if key[: len(here)] == here:
            nearest = number
    return nearest


def _suggest(key: Key, model: type[BaseModel]) -> str:
    known = [".".join(name) for name, _ in _fields(model)]
    typed = ".".join(key).lower().removeprefix("paraph_")
    if close := difflib.get_close_matches(typed, known, n=1):
        return f"Did you mean {close[0]}?"
    return f"Remove it, or use one of: {', '.join(known)}."
