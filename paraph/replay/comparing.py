"""The first field in which a replayed value differs from the recorded one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paraph.history import differences
from paraph.state.codec import to_json, untagged
from paraph.state.comparing import without_message_ids


class Mismatch(NamedTuple):
    field: str
    recorded: Any
    replayed: Any


def first_mismatch(recorded: Mapping[str, Any], replayed: Mapping[str, Any]) -> Mismatch | None:
    """Compare two sets of encoded values. Type names are left out, since a class may move."""
    for name in {**recorded, **replayed}:
        old, new = (untagged(without_message_ids(side.get(name))) for side in (recorded, replayed))
        if to_json(old, sort_keys=True) != to_json(new, sort_keys=True):
            if change := next(differences(old, new), None):
                path = (f"[{each}]" if type(each) is int else f".{each}" for each in change.path)
                return Mismatch(name + "".join(path), change.before, change.after)
            return Mismatch(name, old, new)  # One has a null where the other has nothing.
    return None
