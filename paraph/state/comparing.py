"""Whether two values are the same to someone who signs one, or answers a question about it."""

from typing import Any

from paraph.state.codec import TAG, to_json, typed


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
