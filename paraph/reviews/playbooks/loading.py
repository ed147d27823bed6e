"""Find a playbook by name or path, and explain what is wrong with a faulty one."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.playbooks import extending
from paraph.reviews.playbooks.schema import Check, Fact, Playbook, Requirement
from paraph.reviews.playbooks.source import Value, YamlFile

MAX_BYTES = 1_000_000
_MAX_DEPTH = 20
_BUILTIN = Path(__file__).parent


def builtin_names() -> list[str]:
    return sorted(path.stem for path in _BUILTIN.glob("*.yaml"))


def load_playbook(name_or_path: str) -> Playbook:
    """A built-in playbook by its name, or a YAML file. `./nda` means a file called nda."""
    if name_or_path in builtin_names():
        return _builtin(name_or_path)
    return _load(Path(name_or_path), name_or_path)


@cache
def _builtin(name: str) -> Playbook:
    return _load(_BUILTIN / f"{name}.yaml", name)


def _load(path: Path, asked: str, depth: int = 0) -> Playbook:
    source = YamlFile(_read(path, asked), asked)
    _refuse_repeated_ids(source, "facts")
    _refuse_repeated_ids(source, "requirements")
    content: object = source.value
    parent = None
    if isinstance(source.value, dict) and "extends" in source.value:
        parent = _parent(source, source.value["extends"], path.parent, depth + 1)
        content = extending.merged(source, source.value, parent)
    try:
        playbook = Playbook.model_validate(content)
    except ValidationError as error:
        # A misspelt key also shows as a missing one; the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise source.fault(source.line_of(first["loc"]), _explain(first)) from None
    _refuse_undeclared_facts(source, playbook)
    return extending.in_order(playbook, parent) if parent else playbook


def _parent(source: YamlFile, name: Value, folder: Path, depth: int) -> Playbook:
    line = source.line_of(("extends",))
    if not isinstance(name, str) or not name.strip():
        raise source.fault(line, "'extends' takes one playbook. Give a built-in name or a path")
    if depth > _MAX_DEPTH:
        raise source.fault(line, "playbooks extend each other in a circle. Remove one 'extends'")
    path = folder / name
    try:
        return _builtin(name) if name in builtin_names() else _load(path, str(path), depth)
    except NotFound as error:
        raise source.fault(line, f"t{str(error)[1:-1]}") from None


def _read(path: Path, asked: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, ValueError):
        raise NotFound(
            f"There is no playbook {asked!r}. Give the path of a YAML file, "
            f"or a built-in name: {', '.join(builtin_names())}."
        ) from None
    except OSError as error:
        raise InvalidInput(
            f"Cannot read {asked}: {error.strerror}. Check the path and its permissions."
        ) from None
    if len(data) > MAX_BYTES:
        raise InvalidInput(f"{asked} is over 1 MB, too large for a playbook. Check the path.")
    return data


def _refuse_repeated_ids(source: YamlFile, key: str) -> None:
    items = source.value.get(key) if isinstance(source.value, dict) else None
    lines: dict[str, int] = {}
    for index, item in enumerate(items if isinstance(items, list) else []):
        if isinstance(item, dict) and isinstance(name := item.get("id"), str):
            line = source.line_of((key, index, "id"))
            if name in lines:
                raise source.fault(
                    line,
                    f"the id {name!r} is already used on line {lines[name]}. "
                    f"Give each {key[:-1]} its own",
                )
            lines[name] = line


def _refuse_undeclared_facts(source: YamlFile, playbook: Playbook) -> None:
    declared = {fact.id: fact.values for fact in playbook.facts}
    for index, requirement in enumerate(playbook.requirements):
        for name, values in requirement.when.items():
            line = source.line_of(("requirements", index, "when", name))
            if name not in declared:
                raise source.fault(line, f"there is no fact {name!r}. Declare it under 'facts'")
            for value in values:
                if value.casefold() not in map(str.casefold, declared[name]):
                    choices = ", ".join(declared[name])
                    raise source.fault(
                        line,
                        f"{requirement.id!r} needs {name!r} to be {value!r}. It can be: {choices}",
                    )


def _owner(location: tuple[int | str, ...]) -> type[BaseModel]:
    if len(location) < 2:
        return Playbook
    if location[0] == "facts":
        return Fact
    return Check if location[2:3] == ("check",) else Requirement


def _explain(fault: ErrorDetails) -> str:
    location, given = fault["loc"], fault["input"]
    key = next((part for part in reversed(location) if isinstance(part, str)), "")
    owner = _owner(location)
    noun = owner.__name__.lower()
    match fault["type"]:
        case "extra_forbidden":
            if owner is Playbook and key == "remove":
                return "'remove' needs a playbook to remove from. Name one with 'extends'"
            keys = [*owner.model_fields, *(extending.KEYS if owner is Playbook else ())]
            close = get_close_matches(key.lower(), keys, n=1)
            if close:
                return f"unknown key {key!r}. Did you mean {close[0]!r}?"
            return f"unknown key {key!r}. A {noun} takes: {', '.join(keys)}"
        case "missing":
            return f"this {noun} has no {key!r}. Add it"
        case "literal_error":
            return f"{key!r} cannot be {given!r}. Write {fault['ctx']['expected']}"
        case "string_type":
            return f"{key!r} takes text here. Put it in quotes if it holds ': ' or brackets"
        case "tuple_type" | "too_short":
            return f"{key!r} takes a list. Put each item on a line below it, starting with '- '"
        case "dict_type":
            return f"{key!r} takes 'fact: value' lines, indented below it"
        case "model_type":
            first = next(iter(owner.model_fields))
            return f"a {noun} is a set of 'key: value' lines. Start it with '{first}:'"
        case "value_error" if isinstance(given, dict) and isinstance(location[-1], int):
            return f"this {noun} {fault['msg'].removeprefix('Value error, ')}"
        case _:
            return f"{key!r} {fault['msg'].removeprefix('Value error, ')}"
