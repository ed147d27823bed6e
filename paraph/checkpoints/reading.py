"""Reads checkpoints' values out of a run's rows, however each was stored."""

from collections import ChainMap, OrderedDict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from paraph.checkpoints import pieces
from paraph.checkpoints.pieces import SHARED, Address, Damaged, StoredValue

_REMEMBERED = 64


class Values:
    """Remembers the large values last read, so going through a run's steps reads each row once."""

    def __init__(self, rows: dict[Address, bytes]) -> None:
        self.rows = rows
        self._recent: OrderedDict[Address, StoredValue] = OrderedDict()

    def of(self, namespace: str, checkpoint: Mapping[str, Any]) -> dict[str, StoredValue]:
        """Return a checkpoint's values by channel, with the row that lists any shared ones."""
        versions = checkpoint["channel_versions"]
        at = {name: (namespace, name, str(version)) for name, version in versions.items()}
        listing, found = at.pop(SHARED, None), {}
        at = {name: address for name, address in at.items() if address in self.rows}
        if listing:
            if not (shared := pieces.shared_in(self.rows.get(listing, b""))):
                raise Damaged(listing)
            at |= shared
            found[SHARED] = StoredValue(listing, self.rows[listing].decode(), 0)
        values = self.at(at.values())
        return {name: values[at[name]] for name in versions if name in at} | found

    def whole(self, stored: Sequence[bytes]) -> list[str]:
        """Return the JSON of values that have no address, as a task's writes have none."""
        unnamed = {("", "__output__", str(index)): each for index, each in enumerate(stored)}
        made = pieces.assembled(ChainMap(unnamed, self.rows), unnamed, self._recent)
        return [each.text for each in made]

    def within(self, stored: Sequence[bytes]) -> list[str]:
        """Do as `whole`, but give the values that it lists for a row of shared ones."""
        lists = [pieces.shared_in(each) for each in stored]
        shared = self.at([address for each in lists if each for address in each.values()])
        own = [each for each, listed in zip(stored, lists, strict=True) if listed is None]
        return [*self.whole(own), *(each.text for each in shared.values())]

    def at(self, addresses: Collection[Address]) -> dict[Address, StoredValue]:
        recent = self._recent
        found = {address: recent[address] for address in addresses if address in recent}
        wanted = [address for address in addresses if address not in found]
        found |= {each.address: each for each in pieces.assembled(self.rows, wanted, recent)}
        for address, value in found.items():
            if len(value.text) >= pieces.SHORTEST_SOURCE:
                recent[address] = value
                recent.move_to_end(address)
        while len(recent) > _REMEMBERED:
            recent.popitem(last=False)
        return found
