"""What the seals say, sorted by chain in a temporary file, so that memory does not grow."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple


class SealedHead(NamedTuple):
    chain: str
    name: str
    seq: int
    hash: str
    seal: int


class SealedHeads:
    def __init__(self) -> None:
        self._file = sqlite3.connect("")  # removed on closing
        self._file.executescript(
            """
            create table heads (chain, name, seq, hash, seal, primary key (chain, seq, seal))
            without rowid;
            create table seen (chain primary key) without rowid
            """
        )

    def add(self, heads: Iterable[SealedHead]) -> None:
        self._file.executemany("insert or ignore into heads values (?, ?, ?, ?, ?)", heads)

    def of(self, chain: str) -> list[SealedHead]:
        """Return a chain's sealed heads, oldest first, and count the chain as seen."""
        self._file.execute("insert or ignore into seen values (?)", [chain])
        rows = self._file.execute("select * from heads where chain = ? order by seq, seal", [chain])
        return [SealedHead(*row) for row in rows]

    def unseen(self, names: Sequence[str] | None = None) -> Iterator[SealedHead]:
        """The last head of each chain that nobody asked for; with `names`, of those alone."""
        for row in self._file.execute(
            "select chain, name, max(seq), hash, seal from heads where chain not in seen "
            "group by chain"
        ):
            if names is None or row[1] in names:
                yield SealedHead(*row)

    def close(self) -> None:
        self._file.close()
