"""Make a playbook of YAML, or say everything that is wrong with it, line by line.

A playbook may extend another, and then gives only its differences.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from paraph.errors import NotFound
from paraph.reviews.playbooks.schema import Check, Conditions, Fact, Fallback, Playbook, Requirement
from paraph.reviews.playbooks.source import Location, Value, YamlFile

_FALLBACK_KEYS = ("fallback", "fallbacks")
_EXTENDING_KEYS = ("extends", "remove")
"""Parsing resolves and removes these keys, so that a review is pinned to one whole playbook."""
_NEEDED = {name for name, field in Requirement.model_fields.items() if field.is_required()}
_STRICT = frozenset(["fallbacks", "comment"])
"""A slip under another key does not stop a file, which may have been in use with it."""
_CONDITIONS = TypeAdapter(Conditions)


def parse(source: YamlFile, parent_named: Callable[[str], Playbook]) -> Playbook:
    """Return the playbook, or raise `FaultyPlaybook` with all of its faults.

    `parent_named` finds what `extends` names, or raises NotFound with a sentence that says why not.
    """
    # An item whose id is at fault inherits nothing, so the keys that it lacks are no news.
    excused = [*_repeated_ids(source, "facts"), *_repeated_ids(source, "requirements")]
    content: object = source.value
    parent = None
    if isinstance(source.value, dict) and "extends" in source.value:
        if parent := _parent(source, source.value["extends"], parent_named):
            removed = _removed(source, source.value, parent)
            content = merged = _merged(source.value, parent, removed)
            excused += _mistaken_ids(source, merged["requirements"], parent, removed)
        else:
            content = {k: v for k, v in source.value.items() if k not in _EXTENDING_KEYS}
            excused.append(())
    try:
        playbook = Playbook.model_validate(content)
    except ValidationError as error:
        for fault in _causes(error.errors(), excused):
            source.note(source.line_of(fault["loc"]), _explain(fault))
    if () not in excused:
        _note_undeclared_facts(source, content)
    source.note_slips(_STRICT)
    source.raise_noted()
    return _in_order(playbook, parent) if parent else playbook


def _parent(source: YamlFile, name: Value, find: Callable[[str], Playbook]) -> Playbook | None:
    cause = "'extends' takes one playbook. Give a built-in name or a path"
    if isinstance(name, str) and name.strip():
        try:
            return find(name)
        except NotFound as error:
            cause = str(error)[0].lower() + str(error)[1:-1]
    source.note(source.line_of(("extends",)), cause)
    return None


def _items(content: object, key: str) -> list[tuple[int, dict[str, Any]]]:
    """Return the mappings in the list under a key, with their indexes, whatever else is there."""
    items = content.get(key) if isinstance(content, dict) else None
    listed = enumerate(items if isinstance(items, list) else [])
    return [(index, item) for index, item in listed if isinstance(item, dict)]


def _repeated_ids(source: YamlFile, key: str) -> Iterator[Location]:
    lines: dict[str, int] = {}
    for index, item in _items(source.value, key):
        if isinstance(name := item.get("id"), str):
            line = source.line_of((key, index, "id"))
            if name in lines:
                source.note(
                    line,
                    f"the id {name!r} is already used on line {lines[name]}. "
                    f"Give each {key[:-1]} its own",
                )
                yield key, index
            lines.setdefault(name, line)


def _note_undeclared_facts(source: YamlFile, content: object) -> None:
    """Go by the YAML and not the playbook, so that other faults do not hide these."""
    declared: dict[str, tuple[str, ...]] = {}
    for _, fact in _items(content, "facts"):
        try:
            declared[str(fact.get("id"))] = Fact.model_validate(fact).values
        except ValidationError:
            declared[str(fact.get("id"))] = ()  # Its own fault has been noted.
    for location, owner, name, values in _conditions(content):
        line = source.line_of((*location, "when", name))
        if name not in declared:
            source.note(line, f"there is no fact {name!r}. Declare it under 'facts'")
        elif choices := declared[name]:
            for value in values:
                if value.casefold() not in map(str.casefold, choices):
                    needs = f"{owner!r} needs {name!r} to be {value!r}"
                    source.note(line, f"{needs}. It can be: {', '.join(choices)}")


def _conditions(content: object) -> Iterator[tuple[Location, str, str, tuple[str, ...]]]:
    """Yield each readable condition: where it is, its requirement's id, its fact and values."""
    for index, requirement in _items(content, "requirements"):
        here: Location = ("requirements", index)
        fallbacks = [((*here, "fallbacks", n), f) for n, f in _items(requirement, "fallbacks")]
        for location, item in [(here, requirement), *fallbacks]:
            with suppress(ValidationError):
                for name, values in _CONDITIONS.validate_python(item.get("when") or {}).items():
                    yield location, str(requirement.get("id")), name, values


def _causes(errors: list[ErrorDetails], excused: list[Location]) -> Iterator[ErrorDetails]:
    """Leave out the errors that only follow from others. Unknown keys come first."""
    unknown = [each["loc"] for each in errors if each["type"] == "extra_forbidden"]
    misspelt = {(*location[:-1], _key_meant(location)) for location in unknown}
    around_others = {each["loc"][:end] for each in errors for end in range(len(each["loc"]))}
    lacking = set(excused)
    for error in sorted(errors, key=lambda each: each["type"] != "extra_forbidden"):
        location, kind = error["loc"], error["type"]
        if kind == "missing" and (location in misspelt or lacking & {(), location[:-1]}):
            continue
        if kind == "too_short" and location in around_others:  # It counts only valid items.
            continue
        if kind == "value_error" and not location:  # A repeated id has been noted with its line.
            continue
        yield error


def _keys_of(owner: type[BaseModel]) -> list[str]:
    return [*owner.model_fields, *(_EXTENDING_KEYS if owner is Playbook else ())]


def _key_meant(location: Location) -> str | None:
    close = get_close_matches(str(location[-1]).lower(), _keys_of(_owner(location)), n=1)
    return close[0] if close else None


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
    if key == "[key]":  # Pydantic's name for a key of `when`.
        key = str(given)
    owner = _owner(location)
    noun = owner.__name__.lower()
    match fault["type"]:
        case "extra_forbidden":
            if owner is Playbook and key == "remove":
                return "'remove' needs a playbook to remove from. Name one with 'extends'"
            if owner is Requirement and key == "condition":
                return "'condition' belongs to a fallback. Indent it below one of 'fallbacks'"
            if meant := _key_meant(location):
                return f"unknown key {key!r}. Did you mean {meant!r}?"
            return f"unknown key {key!r}. A {noun} takes: {', '.join(_keys_of(owner))}"
        case "missing":
            return f"this {noun} has no {key!r}. Add it"
        case "literal_error":
            return f"{key!r} cannot be {given!r}. Write {fault['ctx']['expected']}"
        case "string_type" if key == "fallback":
            return "'fallback' takes one line of text. For more, write a list under 'fallbacks'"
        case "string_type" if key == "approver":
            return "'approver' takes one role. Give that role to each person who may accept it"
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


def _merged(own: dict[str, Value], parent: Playbook, removed: set[str]) -> dict[str, Any]:
    """Lay a file over its parent. Its items keep their indexes, so a fault finds its line."""
    inherited = parent.model_dump(mode="json", exclude={"name", "version"})
    inherited["requirements"] = [r for r in inherited["requirements"] if r["id"] not in removed]
    content = inherited | {key: value for key, value in own.items() if key not in _EXTENDING_KEYS}
    for key in ("facts", "requirements"):
        if isinstance(items := own.get(key) or [], list):
            unchanged = {item["id"]: item for item in inherited[key]}
            changed = [
                _over(unchanged.pop(str(item.get("id")), {}), item)
                if isinstance(item, dict)
                else item
                for item in items
            ]
            content[key] = [*changed, *unchanged.values()]
    return content


def _over(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """`fallback` and `fallbacks` are two ways to write one list, so either replaces both."""
    replaced = _FALLBACK_KEYS if own.keys() & _FALLBACK_KEYS else ()
    return {key: value for key, value in inherited.items() if key not in replaced} | own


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
            source.note(line, f"{parent.name!r} has no requirement {name!r}. {advice}")
    if set(names) >= set(known) and not own.get("requirements"):
        source.note(source.line_of(("remove",)), "no requirement is left. Keep or add one")
        return set()
    return set(names)


def _mistaken_ids(
    source: YamlFile, items: object, parent: Playbook, removed: set[str]
) -> Iterator[Location]:
    known = {requirement.id for requirement in parent.requirements}
    for index, item in _items({"requirements": items}, "requirements"):
        name, line = str(item.get("id")), source.line_of(("requirements", index, "id"))
        # A complete requirement may have any id. A partial one must name an inherited one.
        partial = name and name not in known and not item.keys() >= _NEEDED
        if name in removed:
            source.note(line, f"{name!r} is also under 'remove'. Take it out of one place")
        elif partial and (advice := _suggestion(name, parent)):
            source.note(line, f"{parent.name!r} has no requirement {name!r}. {advice}")
        else:
            continue
        yield "requirements", index


def _suggestion(name: str, parent: Playbook) -> str | None:
    close = get_close_matches(name, [each.id for each in parent.requirements], n=1, cutoff=0.8)
    return f"Did you mean {close[0]!r}?" if close else None
