"""What a person's edit means for the value that it replaces."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from paraph.state.checking import InvalidState, adapter_for, validated
from paraph.state.codec import canonical, fields_of, plain, same, signable, typed
from paraph.state.drafts import Draft


def differ(first: Any, second: Any) -> bool:
    """Whether an approval of one would not cover the other."""
    return signable(typed(first)) != signable(typed(second))


def in_types_of(current: Any, edit: Any) -> Any:
    """An edit that came as JSON, with the types of the value that the person was shown.

    JSON has no classes. Validated by itself, a change to the shares of a `Sell` would come out as
    the first class of its union that has the same fields, such as `Buy`.
    """
    if canonical(edit) == canonical(current) and same(edit, plain(edit)):
        return current
    if type(edit) is list and isinstance(current, list | tuple):
        return _items_in_types_of(current, edit)
    parts = current if isinstance(current, Mapping) else fields_of(current)
    if type(edit) is not dict or parts is None:
        return edit
    edit = {k: in_types_of(parts[k], item) if k in parts else item for k, item in edit.items()}
    if not isinstance(current, Mapping | Draft):
        with suppress(InvalidState):  # It may fit another class that the field allows.
            return validated(adapter_for(type(current)), edit, ())
    return edit


def _items_in_types_of(current: list[Any] | tuple[Any, ...], edit: list[Any]) -> list[Any]:
    """An unchanged item is known by its content. Changed ones pair up if none came or went."""
    unmatched: dict[bytes, list[int]] = {}
    for index, item in enumerate(current):
        unmatched.setdefault(canonical(item), []).append(index)
    origins = {}
    for place, item in enumerate(edit):
        if alike := unmatched.get(canonical(item)):
            origins[place] = place if place in alike else alike[0]
            alike.remove(origins[place])
    changed = [place for place in range(len(edit)) if place not in origins]
    replaced = sorted(index for alike in unmatched.values() for index in alike)
    if len(changed) == len(replaced):
        origins |= zip(changed, replaced, strict=True)
    return [
        in_types_of(current[origins[place]], item) if place in origins else item
        for place, item in enumerate(edit)
    ]


def mark_edited_drafts(before: Any, after: Any) -> None:
    """Change the drafts in `after`, at any depth, so that each verdict is about its own value.

    A value that was there before keeps its record, whatever the person sent with it.
    """
    earlier = list(_drafts_in(before))
    for draft in _drafts_in(after):
        alike = [each for each in earlier if not differ(each.value, draft.value)]
        if not alike:
            draft.status, draft.stalled = "edited", False
        elif all(differ(each, draft) for each in alike):
            for name in ("objections", "round", "status", "stalled"):
                setattr(draft, name, getattr(alike[0], name))


def _drafts_in(value: Any) -> Iterator[Draft[Any]]:
    """Inner ones come first, since their status is a part of an outer one's value."""
    parts = value if isinstance(value, Mapping) else fields_of(value)
    if parts is not None or isinstance(value, list | tuple):
        for part in value if parts is None else parts.values():
            yield from _drafts_in(part)
    if isinstance(value, Draft):
        yield value


def without_stale_verdict(before: Any, after: Any) -> Any:
    """A node that changes a checked draft's value, and nothing else of it, has a new draft."""
    if not (isinstance(before, Draft) and isinstance(after, Draft)):
        return after
    passed = before.round > 0 and before.status in ("valid", "agreed")
    carried_over = (after.status, after.round) == (before.status, before.round)
    if passed and carried_over and differ(before.value, after.value):
        return after.model_copy(update={"status": "drafted"})
    return after
