"""A run's content, wherever it is kept, as values that can be searched and rewritten."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, get_args
from uuid import UUID

from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.pieces import SHARED, Address, assembled, list_extended
from paraph.checkpoints.reading import Values
from paraph.storage.database import Transaction
from paraph.storage.tables import TABLES, Content, Place, Table


class Store(NamedTuple):
    """A column of content in its table."""

    table: Table
    content: Content

    @property
    def name(self) -> str:
        """Redactions name the store by this in the log, so it must never change."""
        return f"{self.table.name}.{self.content.column}"


SEARCHED = [
    Store(table, content)
    for place in get_args(Place)
    for table in TABLES
    for content in table.contents
    if content.place == place
]
QUOTING = [store for store in SEARCHED if store.content.may_quote]
"""Where a run can have put what it was shown of another."""

_BY_NAME = {store.name: store for store in SEARCHED}
INPUT, EVENTS = _BY_NAME["runs.input"], _BY_NAME["event_contents.body"]
DECISIONS, MESSAGES = _BY_NAME["decisions.content"], _BY_NAME["gate_messages.text"]
VALUES, OUTPUTS = _BY_NAME["checkpoint_blobs.blob"], _BY_NAME["checkpoint_writes.blob"]
REQUESTS, RESULTS = _BY_NAME["ledger.request"], _BY_NAME["ledger.result"]


@dataclass(frozen=True)
class Piece:
    """One stored value."""

    store: Store
    at: tuple[str, ...]
    """The key of its row within the run."""
    content: bytes
    """The whole value, or with `extends` a list of only the items that it adds."""
    stored: bytes
    """What its row holds. A value of the state may be spelled with stretches of earlier ones."""
    extends: Address | None = None
    """The list that it adds items to, so that a conversation is not gone through at every step."""


def of_run(tx: Transaction, run_id: UUID, *stores: Store) -> Iterator[Piece]:
    """Yield the run's values in these stores. Each comes after those that it copies from."""
    state = checkpoints.every_row(tx, run_id) if VALUES in stores or OUTPUTS in stores else {}
    outputs = Values(state)
    for store in stores:
        if store is VALUES:
            yield from _values(state)
            continue
        table, column = store.table, store.content.column
        content = column if store.content.is_json else f"convert_to({column}, 'UTF8')"
        rows = tx.rows(
            f"""
            select {_key(table)} as at, {content} as content from paraph.{table.name}
            where {table.of_run} and {column} is not null order by 1
            """,
            run=run_id,
        )
        stored = [row["content"] for row in rows]
        whole = map(str.encode, outputs.whole(stored)) if store is OUTPUTS else stored
        for row, value in zip(rows, whole, strict=True):
            yield Piece(store, tuple(row["at"]), value, row["content"])


def _values(rows: Mapping[Address, bytes]) -> Iterator[Piece]:
    lengths: dict[Address, int] = {}
    for value in assembled(rows, (address for address in rows if address[1] != SHARED)):
        at, text, _ = value
        lengths[at] = len(text)
        if copy := list_extended(rows[at], value, lengths):
            yield Piece(VALUES, at, f"[{text[copy.length + 1 :]}".encode(), rows[at], copy.source)
        else:
            yield Piece(VALUES, at, text.encode(), rows[at])


def replace(tx: Transaction, run_id: UUID, piece: Piece, content: bytes | None) -> None:
    """Rewrite a value. An event's content cannot be rewritten, so it is deleted.

    The caller holds the run's row, and records the change.
    """
    table, declared = piece.store
    new = "%(content)s::bytea" if declared.is_json else "convert_from(%(content)s, 'UTF8')"
    change = f"update paraph.{table.name} set {declared.column} = {new}"
    tx.rows(
        f"""
        {"delete from paraph.event_contents" if piece.store is EVENTS else change}
        where {table.of_run} and {_key(table)} = %(at)s::text[]
        """,
        run=run_id,
        at=list(piece.at),
        content=content,
    )


def attached_texts(tx: Transaction, run_id: UUID) -> list[bytes]:
    """Return the run's attachments, except those that are plainly binary, as most PDFs are."""
    rows = tx.rows(
        r"""
        select content from paraph.run_attachments join paraph.attachments using (tenant, sha256)
        where tenant = %(tenant)s and run_id = %(run)s
          and position('\x00'::bytea in substring(content for 8192)) = 0
        """,
        run=run_id,
    )
    return [row["content"] for row in rows]


def memories(tx: Transaction, run_id: UUID) -> list[bytes]:
    """Return the text and the source of each entry that the run has noted or shared."""
    rows = tx.rows(
        """
        select unnest(array[entry.content, source.content]) as content
        from paraph.memory_sources source join paraph.memory_contents entry using (tenant, entry_id)
        where tenant = %(tenant)s and run_id = %(run)s
        """,
        run=run_id,
    )
    return [row["content"] for row in rows]


def _key(table: Table) -> str:
    return f"array[{', '.join(f'{key}::text' for key in table.key)}]::text[]"
