"""A playbook that gives only its differences from another."""

from difflib import get_close_matches
from typing import Any

from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.playbooks.source import Value, YamlFile

KEYS = ("extends", "remove")
"""Loading resolves and removes these keys, so that a review is pinned to one whole playbook."""
_NEEDED = {name for name, field in Requirement.model_fields.items() if field.is_required()}


def merged(source: YamlFile, own: dict[str, Value], parent: Playbook) -> dict[str, Any]:
    """Lay a file over its parent. Its items keep their indexes, so a fault finds its line."""
    inherited = parent.model_dump(mode="json", exclude={"name", "version"})
    removed = _removed(source, own, parent)
    inherited["requirements"] = [r for r in inherited["requirements"] if r["id"] not in removed]
    content = inherited | {key: value for key, value in own.items() if key not in KEYS}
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


def in_order(playbook: Playbook, parent: Playbook) -> Playbook:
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
