"""Find a playbook by name or path, and explain what is wrong with a faulty one.

A tenant can name its own playbooks, in `playbooks/TENANT/`, and the built-in ones. A playbook may
extend another, and then gives only its differences.
"""

import logging
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.playbooks.schema import Check, Fact, Fallback, Playbook, Requirement
from paraph.reviews.playbooks.source import Value, YamlFile

MAX_BYTES = 1_000_000
_MAX_DEPTH = 20
_BUILTIN = Path(__file__).parent

logger = logging.getLogger("paraph")

_EXTENDING_KEYS = ("extends", "remove")
"""Loading resolves and removes these keys, so that a review is pinned to one whole playbook."""
_NEEDED = {name for name, field in Requirement.model_fields.items() if field.is_required()}


def builtin_names() -> list[str]:
    return sorted(path.stem for path in _BUILTIN.glob("*.yaml"))


def load_playbook(name_or_path: str) -> Playbook:
    """A built-in playbook by its name, or a YAML file. `./nda` means a file called nda."""
    if name_or_path in builtin_names():
        return _builtin(name_or_path)
    return _load(Path(name_or_path), name_or_path)


def playbooks_of(home: Path, tenant: str) -> dict[str, Playbook]:
    """The tenant's playbooks by name, then each built-in one whose name they have not taken."""
    own, faults = _load_own(home, tenant)
    for fault in faults.values():  # One faulty file must not stop everyone's uploads.
        logger.warning("A playbook is not on offer: %s", fault)
    names = sorted(builtin_names(), key=lambda name: name != "nda")
    return own | {name: load_playbook(name) for name in names if name not in own | faults}


def find_playbook(given: Playbook | str, home: Path, tenant: str) -> Playbook:
    """One of `playbooks_of` by its name, or else a YAML file."""
    if isinstance(given, Playbook):
        return given
    own, faults = _load_own(home, tenant)
    if given in own:
        return own[given]
    if given in faults:  # A slip in the tenant's nda.yaml must not bring back the built-in one.
        raise InvalidInput(faults[given])
    return load_playbook(given)


def _load_own(home: Path, tenant: str) -> tuple[dict[str, Playbook], dict[str, str]]:
    """Return the tenant's valid playbooks by name, and the faults of the rest by file stem."""
    own: dict[str, Playbook] = {}
    faults = {}
    # The folder is matched, not joined, since a tenant's name can be `..`.
    for path in sorted(home.glob("playbooks/*/*")):
        if path.parent.name == tenant and path.suffix in (".yaml", ".yml"):
            try:
                playbook = load_playbook(str(path))
            except (InvalidInput, NotFound) as error:
                faults[path.stem] = str(error)
            else:
                own.setdefault(playbook.name, playbook)
    return own, faults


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
        content = _merged(source, source.value, parent)
    try:
        playbook = Playbook.model_validate(content)
    except ValidationError as error:
        # A misspelt key also shows as a missing one; the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise source.fault(source.line_of(first["loc"]), _explain(first)) from None
    _refuse_undeclared_facts(source, playbook)
    return _in_order(playbook, parent) if parent else playbook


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
        conditions: list[tuple[tuple[str | int, ...], str, tuple[str, ...]]]
        conditions = [((), *each) for each in requirement.when.items()]
        for number, fallback in enumerate(requirement.fallbacks):
            conditions += [(("fallbacks", number), *each) for each in fallback.when.items()]
        for within, name, values in conditions:
            line = source.line_of(("requirements", index, *within, "when", name))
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
    if location[2:3] == ("fallbacks",) and len(location) > 3:
        return Check if location[4:5] == ("check",) else Fallback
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
            keys = [*owner.model_fields, *(_EXTENDING_KEYS if owner is Playbook else ())]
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
        case "bool_parsing" | "bool_type":
            return f"{key!r} cannot be {given!r}. Write yes or no"
        case "dict_type":
            return f"{key!r} takes 'fact: value' lines, indented below it"
        case "model_type":
            first = next(iter(owner.model_fields))
            return f"a {noun} is a set of 'key: value' lines. Start it with '{first}:'"
        case "value_error" if isinstance(given, dict) and isinstance(location[-1], int):
            return f"this {noun} {fault['msg'].removeprefix('Value error, ')}"
        case _:
            return f"{key!r} {fault['msg'].removeprefix('Value error, ')}"


def _merged(source: YamlFile, own: dict[str, Value], parent: Playbook) -> dict[str, Any]:
    """Lay a file over its parent. Its items keep their indexes, so a fault finds its line."""
    inherited = parent.model_dump(mode="json", exclude={"name", "version"})
    removed = _removed(source, own, parent)
    inherited["requirements"] = [r for r in inherited["requirements"] if r["id"] not in removed]
    content = inherited | {key: value for key, value in own.items() if key not in _EXTENDING_KEYS}
    for key in ("facts", "requirements"):
        if isinstance(items := own.get(key) or [], list):
            unchanged = {item["id"]: item for item in inherited[key]}
            changed = [
                unchanged.pop(str(item.get("id")), {}) | item if isinstance(item, dict) else item
                for item in items
            ]
            content[key] = [*changed, *unchanged.values()]
    _refuse_mistaken_ids(source, content["requirements"], parent, removed)
    return content


def _in_order(playbook: Playbook, parent: Playbook) -> Playbook:
    """Put inherited facts and requirements in the parent's order, and new ones after them."""
    ordered = {}
    for key in ("facts", "requirements"):
        places = {item.id: place for place, item in enumerate(getattr(parent, key))}
        items = getattr(playbook, key)
        ordered[key] = tuple(sorted(items, key=lambda item: places.get(item.id, len(places))))
    return playbook.model_copy(update=ordered)


def _removed(source: YamlFile, own: dict[str, Value], parent: Playbook) -> set[str]:
    given = own.get("remove") or []
    names = [str(name) for name in (given if isinstance(given, list) else [given])]
    known = [requirement.id for requirement in parent.requirements]
    for index, name in enumerate(names):
        if name not in known:
            line = source.line_of(("remove", index))
            advice = _suggestion(name, parent) or "`paraph playbook show` lists its ids"
            raise source.fault(line, f"{parent.name!r} has no requirement {name!r}. {advice}")
    if set(names) == set(known) and not own.get("requirements"):
        raise source.fault(source.line_of(("remove",)), "no requirement is left. Keep or add one")
    return set(names)


def _refuse_mistaken_ids(
    source: YamlFile, items: object, parent: Playbook, removed: set[str]
) -> None:
    known = {requirement.id for requirement in parent.requirements}
    for index, item in enumerate(items if isinstance(items, list) else []):
        name = str(item.get("id")) if isinstance(item, dict) else ""
        line = source.line_of(("requirements", index, "id"))
        if name in removed:
            raise source.fault(line, f"{name!r} is also under 'remove'. Take it out of one place")
        # A complete requirement may have any id. A partial one must name an inherited one.
        partial = name and name not in known and not item.keys() >= _NEEDED
        if partial and (advice := _suggestion(name, parent)):
            raise source.fault(line, f"{parent.name!r} has no requirement {name!r}. {advice}")


def _suggestion(name: str, parent: Playbook) -> str | None:
    close = get_close_matches(name, [each.id for each in parent.requirements], n=1, cutoff=0.8)
    return f"Did you mean {close[0]!r}?" if close else None
