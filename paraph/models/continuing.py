"""Stores a request as what it adds to an earlier one.

An agent sends its whole conversation at every turn, so whole requests would grow with the square
of the turns. A stored request may name another in `follows`. Among its `messages` a pair of
numbers then stands for that stretch of the other's, and without `tools` it has the other's tools.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple


class Earlier(NamedTuple):
    """A stored request. Each message is given by a text that is equal only for the same one."""

    key: str
    messages: Sequence[bytes]
    tools: bytes


def continued(
    new: Earlier, recent: Iterable[Earlier], message_at: Callable[[int], Any]
) -> dict[str, Any]:
    """Return the `messages` of a request, with `follows` if one of the recent ones shares any."""
    own = set(new.messages)
    base = max(recent, key=lambda it: sum(map(len, own.intersection(it.messages))), default=None)
    places = {text: index for index, text in enumerate(base.messages)} if base else {}
    parts: list[Any] = []
    for index, text in enumerate(new.messages):
        stretch = parts[-1] if parts and isinstance(parts[-1], list) else None
        if base and stretch and text in base.messages[stretch[1] : stretch[1] + 1]:
            stretch[1] += 1
        else:
            parts.append([places[text], places[text] + 1] if text in places else message_at(index))
    stored: dict[str, Any] = {"messages": parts}
    if base and (base.tools == new.tools or not own.isdisjoint(places)):
        stored["follows"] = base.key
    if not (base and base.tools == new.tools):
        stored["tools"] = json.loads(new.tools)
    return stored


def whole(stored: Iterable[tuple[str, str | None]]) -> Iterator[dict[str, Any] | None]:
    """Yield each request in full, from keys and JSON in the order of sending. None if it is gone.

    Requests share their messages, so all of them together take little more memory than the last.
    """
    found: dict[str, dict[str, Any]] = {}
    for key, text in stored:
        request = json.loads(text) if text else None
        if request and "follows" in request:
            request = _joined(request, found.get(request.pop("follows")))
        if request:
            found[key] = request
        yield request


def _joined(request: dict[str, Any], base: dict[str, Any] | None) -> dict[str, Any] | None:
    if base is None:
        return None
    messages: list[Any] = []
    for part in request["messages"]:
        messages += base["messages"][part[0] : part[1]] if isinstance(part, list) else [part]
    return {"tools": base.get("tools", []), **request, "messages": messages}
