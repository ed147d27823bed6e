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


def without_message_ids(data: Any) -> Any:
    """Encoded data without the ids of LangChain's messages, which are often made at random."""
    if isinstance(data, list):
        return [without_message_ids(item) for item in data]
    if not isinstance(data, dict):
        return data
    is_message = {"content", "additional_kwargs", "response_metadata"} <= data.keys()
    return {k: without_message_ids(v) for k, v in data.items() if not (is_message and k == "id")}
