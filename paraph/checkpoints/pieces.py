"""The stored form of a value that repeats what the run has stored before, and how it is read.

A row holds a value's JSON whole, or else the pieces that spell it:

    {"$type":"$pieces","from":[["","log","00000007"]],"value":[[0,0,5120],",\\"next\\"]"]}

A piece is new text, or `[source, start, length]`: a stretch of the JSON of one of the values that
`from` names, by namespace, channel and version. That value may be in pieces too. Everything that a
reader follows is in the row's bytes, so the digest in the log covers it.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from paraph.errors import ParaphError
from paraph.state.codec import TAG, to_json

SHARED = "__shared__"
"""The channel whose row lists a checkpoint's values that are the same as one stored elsewhere.

It is a channel, and not a key of the checkpoint, so that the stock saver meets its row and raises
an error, where it would otherwise leave those fields out.
"""
PART = "__part__"
"""The channel of rows that hold something which several Sends were handed. No checkpoint has it."""
MARK = b'{"$type":"$'
"""How every row that refers to others begins. No class has a name that starts with a dollar."""
SHORTEST_SOURCE = 256
"""A value with shorter JSON is always stored whole, and nothing is copied from it."""

_ROW_COST = 100
"""What it costs to fetch one more row, counted in bytes."""

Address = tuple[str, str, str]
"""A row of `checkpoint_blobs` within its run: a namespace, a channel and a version."""


class Copy(NamedTuple):
    source: Address
    start: int
    length: int


Piece = str | Copy


class StoredValue(NamedTuple):
    address: Address
    text: str
    """Its whole JSON."""
    cost: int
    """The bytes that must be fetched to read it, along the longest chain of its sources."""

    def parsed(self, after: int = 0) -> Any:
        """Return the encoded value, or of a list only the items that begin `after` that place."""
        try:
            return json.loads("[" + self.text[after:] if after else self.text)
        except ValueError:
            raise Damaged(self.address) from None


class Damaged(ParaphError):
    """A stored value cannot be put together, which only a change made outside Paraph can cause."""

    def __init__(self, address: Address) -> None:
        super().__init__(
            f"Version {address[2]} of the state's '{address[1]}' is missing or has been changed. "
            "Run `paraph audit verify`, and restore the thread from a backup."
        )


def cost_of(size: int, sources: Iterable[int] = ()) -> int:
    return size + _ROW_COST + max(sources, default=0)


def dumps(pieces: Sequence[Piece]) -> bytes:
    numbers: dict[Address, int] = {}
    value = [
        each if isinstance(each, str) else (numbers.setdefault(each[0], len(numbers)), *each[1:])
        for each in pieces
        if each
    ]
    return to_json({TAG: "$pieces", "from": list(numbers), "value": value})


def dumps_shared(shared: Mapping[tuple[str, str], Address]) -> bytes:
    """Return the row that says, for each channel and version, where the same value is stored."""
    return to_json({TAG: "$shared", "from": list(shared.values()), "value": list(shared)})


def shared_in(stored: bytes) -> dict[str, Address] | None:
    """Return the source of each channel that a row lists, or None if it is no such list."""
    if not stored.startswith(MARK + b"shared"):
        return None
    said = json.loads(stored)
    return {name: tuple(at) for (name, _), at in zip(said["value"], said["from"], strict=True)}


def sources_of(stored: bytes) -> list[Address]:
    return list(map(tuple, json.loads(stored)["from"])) if stored.startswith(MARK) else []


def list_extended(stored: bytes, value: StoredValue, lengths: Mapping[Address, int]) -> Copy | None:
    """Return the copy of a list that a row only adds items to. `lengths` has its sources'."""
    match _pieces_in(stored, value.address):
        case [Copy(source, 0, length) as copy, bytes(added)] if length == lengths[source] - 1:
            return copy if value.text.startswith("[") and added.startswith(b",") else None
    return None


def _pieces_in(stored: bytes, address: Address) -> list[bytes | Copy]:
    if not stored.startswith(MARK):
        return [stored]
    try:
        said = json.loads(stored)
        return [
            each.encode()
            if isinstance(each, str)
            else Copy(tuple(said["from"][each[0]]), int(each[1]), int(each[2]))
            for each in said["value"]
        ]
    except (ValueError, LookupError, TypeError):
        raise Damaged(address) from None


def assembled(
    rows: Mapping[Address, bytes],
    wanted: Iterable[Address],
    known: Mapping[Address, StoredValue] | None = None,
) -> Iterator[StoredValue]:
    """Yield the wanted values whole, each after any of its sources that are wanted too.

    The values in `known` are not worked out again. Others are kept only until their last use.
    """
    wanted, known = dict.fromkeys(wanted), known or {}
    order = _in_order(rows, wanted, known)
    uses = Counter(it.source for pieces in order.values() for it in pieces if isinstance(it, Copy))
    made: dict[Address, bytearray] = {}
    costs: dict[Address, int] = {}
    for address, pieces in order.items():
        copies = [each for each in pieces if isinstance(each, Copy)]
        for source, start, length in copies:
            if not 0 <= start <= start + length <= len(made[source]):
                raise Damaged(source)
        uses.subtract(each.source for each in copies)
        value = _joined(pieces, made, uses)
        for each in copies:
            if not uses[each.source]:
                made.pop(each.source, None)
        if address in known:
            costs[address] = known[address].cost
        else:
            costs[address] = cost_of(len(rows[address]), (costs[it.source] for it in copies))
        if uses[address]:
            made[address] = value
        if address in wanted:
            yield StoredValue(address, value.decode(), costs[address])


def _joined(
    pieces: Sequence[bytes | Copy], made: Mapping[Address, bytearray], uses: Counter[Address]
) -> bytearray:
    def joined(some: Sequence[bytes | Copy]) -> bytearray:
        return bytearray().join(
            made[it.source][it.start : it.start + it.length] if isinstance(it, Copy) else it
            for it in some
        )

    first = pieces[0] if pieces else None
    if isinstance(first, Copy) and first.start == 0 and not uses[first.source]:
        # Nothing else needs the source, so it grows in place, and a chain of appends is linear.
        made[first.source][first.length :] = joined(pieces[1:])
        return made[first.source]
    return joined(pieces)


def _in_order(
    rows: Mapping[Address, bytes], wanted: Iterable[Address], known: Mapping[Address, StoredValue]
) -> dict[Address, list[bytes | Copy]]:
    """Return the pieces of these rows and of all their sources, sources first."""
    order: dict[Address, list[bytes | Copy]] = {}
    begun: dict[Address, list[bytes | Copy]] = {}
    stack = [(address, False) for address in wanted][::-1]
    while stack:  # A chain can be far longer than Python may recurse.
        address, has_sources = stack.pop()
        if has_sources:
            order[address] = begun.pop(address)
        elif address in order:
            continue
        elif address in known:
            order[address] = [known[address].text.encode()]
        elif address in begun or address not in rows:
            raise Damaged(address)
        else:
            pieces = begun[address] = _pieces_in(rows[address], address)
            stack.append((address, True))
            stack += [(each.source, False) for each in pieces if isinstance(each, Copy)]
    return order
