"""Whether two values are the same to someone who signs one, or answers a question about it."""

import re
from typing import Any

from paraph.state.codec import TAG, plain, to_json, typed

_MADE_UP_ID = re.compile(r"lc_[0-9a-f-]{36}")


def differ(first: Any, second: Any) -> bool:
    """Whether an approval of one would not cover the other."""
    return signable(typed(first)) != signable(typed(second))


def signable(encoded: Any) -> bytes:
    """Return bytes to compare encoded values by content and type, ignoring the order of keys."""
    return to_json(_keys_sorted(encoded), sort_keys=True)


def _keys_sorted(data: Any) -> Any:
    """Sort the dicts that are encoded as lists of pairs (for keys not all text). JSON cannot."""
    if isinstance(data, list):
        return [_keys_sorted(item) for item in data]
    if not isinstance(data, dict):
        return data
    inner = {key: _keys_sorted(item) for key, item in data.items()}
    if inner.get(TAG) == "dict":
        inner["value"].sort(key=lambda pair: to_json(pair[0]))
    return inner


def without_incidentals(data: Any) -> Any:
    """Encoded data without its messages' random ids, or the times on a deep agent's files."""
    if isinstance(data, list):
        return [without_incidentals(item) for item in data]
    if not isinstance(data, dict):
        return data
    left_out: tuple[str, ...] = ()
    if {"content", "additional_kwargs", "response_metadata"} <= data.keys():
        left_out = ("id",)
    elif data.keys() == {"content", "encoding", "created_at", "modified_at"}:
        left_out = ("created_at", "modified_at")
    return {k: without_incidentals(v) for k, v in data.items() if k not in left_out}


def as_input(value: Any) -> bytes:
    """Return bytes that are equal for a run's input and for the same input made again."""
    return to_json(_without_made_up_ids(plain(value)), sort_keys=True)


def _without_made_up_ids(data: Any, in_message: bool = False) -> Any:
    """LangChain gives each new message and content block a random id. A caller's own id counts."""
    if isinstance(data, list):
        return [_without_made_up_ids(item, in_message) for item in data]
    if not isinstance(data, dict):
        return data
    in_message = in_message or "content" in data
    return {
        key: _without_made_up_ids(item, in_message)
        for key, item in data.items()
        if not (in_message and key == "id" and _MADE_UP_ID.fullmatch(str(item)))
    }
