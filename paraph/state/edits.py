"""What a person's edit means for the value that it replaces."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from operator import eq
from typing import Any

from paraph.state.checking import InvalidState, adapter_for, validated
from paraph.state.codec import canonical, fields_of, plain, same
from paraph.state.comparing import differ
from paraph.state.drafts import Draft


def in_types_of(current: Any, edit: Any) -> Any:
    """An edit that came as JSON, with the types of the value that the person was shown.

    JSON has no classes. Validated by itself, a change to the shares of a `Sell` would come out as
    the first class of its union that has the same fields, such as `Buy`.
    """
    if canonical(edit) == canonical(current) and same(edit, plain(edit)):
        return current
    if type(edit) is list and isinstance(current, list | tuple):
        return _items_in_types_of(current, edit)
    parts = _parts_of(current)
    if type(edit) is not dict or parts is None:
        return edit
    edit = {k: in_types_of(parts[k], item) if k in parts else item for k, item in edit.items()}
    if not isinstance(current, Mapping | Draft):
        with suppress(InvalidState):  # It may fit another class that the field allows.
            return validated(adapter_for(type(current)), edit, ())
    return edit


def _items_in_types_of(current: Sequence[Any], edit: list[Any]) -> list[Any]:
    origins = _origins(current, edit, guess=False)
    return [
        in_types_of(current[origins[place]], item) if place in origins else item
        for place, item in enumerate(edit)
    ]


def _origins(before: Sequence[Any], after: Sequence[Any], *, guess: bool) -> dict[int, int]:
    """Map the index of each item in `after` to the index that it had in `before`.

    Unchanged items are matched by content. Changed items are paired in order if none was added or
    removed, or with `guess` in any case.
    """
    contents = [canonical(item) for item in before]
    wanted = [canonical(item) for item in after]
    origins = {at: at for at, pair in enumerate(zip(contents, wanted, strict=False)) if eq(*pair)}
    unmatched: defaultdict[bytes, list[int]] = defaultdict(list)
    for index, content in enumerate(contents):
        if index not in origins:
            unmatched[content].append(index)
    for place, content in enumerate(wanted):
        if place not in origins and unmatched[content]:
            origins[place] = unmatched[content].pop(0)
    changed = [place for place in range(len(after)) if place not in origins]
    replaced = sorted(index for alike in unmatched.values() for index in alike)
    if guess or len(changed) == len(replaced):
        origins |= zip(changed, replaced, strict=False)
    return origins


def mark_edited_drafts(before: Any, after: Any) -> None:
    """Change the drafts in `after`, at any depth, so that each verdict is about its own value.

    A draft whose value is as it was keeps its record, whatever the person sent with it.
    """
    for earlier, draft in _drafts_in(after, before):
        if earlier is None or differ(earlier.value, draft.value):
            if draft.value is not None or draft.status != "empty":
                draft.status, draft.stalled = "edited", False
        else:
            for name in ("objections", "round", "status", "stalled"):
                setattr(draft, name, getattr(earlier, name))


def drop_stale_verdicts(before: Any, after: Any, state: Any) -> None:
    """Reset a checked draft to `drafted` if a node changed its value and kept its verdict.

    A draft that the node only copied from elsewhere in `state` keeps the verdict.
    """
    for earlier, draft in _drafts_in(after, before):
        if earlier is None or earlier.round == 0 or earlier.status not in ("valid", "agreed"):
            continue
        carried_over = (draft.status, draft.round) == (earlier.status, earlier.round)
        changed = carried_over and differ(earlier.value, draft.value)
        if changed and all(differ(draft, other) for _, other in _drafts_in(state)):
            draft.status = "drafted"


def _drafts_in(value: Any, before: Any = None) -> Iterator[tuple[Draft[Any] | None, Draft[Any]]]:
    """Yield each draft as (the one it replaces, itself). Inner drafts come before outer ones."""
    if (parts := _parts_of(value)) is not None:
        earlier = _parts_of(before) or {}
        for key, part in parts.items():
            yield from _drafts_in(part, earlier.get(key))
    elif isinstance(value, list | tuple):
        origins = _origins(before, value, guess=True) if isinstance(before, list | tuple) else {}
        for place, item in enumerate(value):
            yield from _drafts_in(item, before[origins[place]] if place in origins else None)
    if isinstance(value, Draft):
        yield before if isinstance(before, Draft) else None, value


def _parts_of(value: Any) -> Mapping[Any, Any] | None:
    return value if isinstance(value, Mapping) else fields_of(value)
