"""Finds what several Sends were handed, so that it is stored once."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from paraph.checkpoints.pieces import Copy, Piece
from paraph.state.codec import TAG, to_json


class Repeats:
    """The large values that occur more than once in some encoded Sends, at any depth."""

    def __init__(self, sends: Sequence[Any], shortest: int) -> None:
        self._shortest = shortest
        self._texts: dict[int, str] = {}
        """Each large value's JSON by the value's id, which lasts as the caller holds `sends`."""
        self._counts: Counter[str] = Counter()
        self._one_copy: dict[str, str] = {}
        for send in sends:
            self._cut(send, self._count)

    def pieces(self, data: Any, find: Callable[[str, bool], Copy | None]) -> list[Piece]:
        """Return the pieces of one of the Sends, or of a list of them.

        `find` is given the JSON of each large value, and whether it is repeated. It returns where
        that can be copied from, if anywhere.
        """
        gap, copies = secrets.token_hex(16), []

        def replaced(value: Any) -> Any:
            if (text := self._texts.get(id(value))) is None:
                return value
            if copy := find(text, self._counts[text] > 1):
                copies.append(copy)
                return gap
            return _within(value, replaced)

        if isinstance(data, list):
            left = [self._cut(send, replaced) for send in data]
        else:
            left = self._cut(data, replaced)
        first, *rest = to_json(left).decode().split(f'"{gap}"')
        return [first, *(each for pair in zip(copies, rest, strict=True) for each in pair)]

    def _cut(self, send: Any, change: Callable[[Any], Any]) -> Any:
        """Apply `change` to each field of a Send's argument, which is seldom repeated whole."""
        node, given, *rest = send["value"]
        if isinstance(given, dict) and TAG in given and isinstance(given["value"], dict):
            given = given | {"value": _within(given["value"], change)}
        else:
            given = _within(given, change) if isinstance(given, dict) else change(given)
        return send | {"value": [node, given, *rest]}

    def _count(self, value: Any) -> Any:
        text = self._texts.get(id(value)) or to_json(value).decode()
        if len(text) >= self._shortest:
            text = self._texts[id(value)] = self._one_copy.setdefault(text, text)
            self._counts[text] += 1
            if self._counts[text] == 1:
                _within(value, self._count)
        return value


def _within(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: change(item) for key, item in value.items()}
    return [change(item) for item in value] if isinstance(value, list) else value
