"""A run's content, wherever it is kept, as values that can be searched and rewritten."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from paraph.storage.database import Transaction


class Store(NamedTuple):
    table: str
    column: str
    keys: tuple[str, ...]
    """The columns that tell one run's rows apart."""
    place: str
    """What a person would call it."""
    is_json: bool = True
    owner: str = "run_id = %(run)s"

    @property
    def name(self) -> str:
        return f"{self.table}.{self.column}"


_BY_ID, _BY_THREAD = "id = %(run)s", "thread_id = %(run)s::text"
_BLOB = ("checkpoint_ns", "channel", "version")
_WRITE = ("checkpoint_ns", "checkpoint_id", "task_id", "idx")
_DECISION = ("gate_id", "revision", "actor", "action")

INPUT = Store("runs", "input", (), "input", owner=_BY_ID)
DECISIONS = Store("decisions", "content", _DECISION, "decisions")
MESSAGES = Store("gate_messages", "text", ("seq",), "questions")
REQUESTS = Store("ledger", "request", ("key",), "calls")
RESULTS = Store("ledger", "result", ("key",), "calls")
EVENTS = Store("event_contents", "body", ("seq",), "log")

DERIVED = (
    Store("runs", "error", (), "error", is_json=False, owner=_BY_ID),
    Store("checkpoint_blobs", "blob", _BLOB, "state", owner=_BY_THREAD),
    Store("checkpoint_writes", "blob", _WRITE, "state", owner=_BY_THREAD),
    Store("gates", "title", ("id",), "gates", is_json=False),
    Store("gates", "shows", ("id",), "gates"),
    Store("gate_drafts", "fields", ("gate_id", "author"), "drafts"),
    DECISIONS,
    REQUESTS,
    RESULTS,
    Store("ledger", "error", ("key",), "calls", is_json=False),
    EVENTS,
)
"""Where a run can have put what it was shown of another."""

EVERY = (
    Store("runs", "thread_id", (), "thread id", is_json=False, owner=_BY_ID),
    Store("uploads", "name", ("seq",), "upload", is_json=False),
    INPUT,
    MESSAGES,
    *DERIVED,
)


@dataclass(frozen=True)
class Piece:
    store: Store
    at: tuple[str, ...]
    content: bytes


def of_run(tx: Transaction, run_id: UUID, *stores: Store) -> Iterator[Piece]:
    for store in stores:
        content = store.column if store.is_json else f"convert_to({store.column}, 'UTF8')"
        rows = tx.rows(
            f"""
            select {_row(store)} as at, {content} as content from paraph.{store.table}
            where tenant = %(tenant)s and {store.owner} and {store.column} is not null order by 1
            """,
            run=run_id,
        )
        yield from (Piece(store, tuple(row["at"]), row["content"]) for row in rows)


def replace(tx: Transaction, run_id: UUID, piece: Piece, content: bytes | None) -> None:
    """The caller holds the run's row, and records the change. An event's content is deleted."""
    store = piece.store
    value = "%(content)s::bytea" if store.is_json else "convert_from(%(content)s, 'UTF8')"
    change = f"update paraph.{store.table} set {store.column} = {value}"
    tx.rows(
        f"""
        {"delete from paraph.event_contents" if store is EVENTS else change}
        where tenant = %(tenant)s and {store.owner} and {_row(store)} = %(at)s::text[]
        """,
        run=run_id,
        at=list(piece.at),
        content=content,
    )


def attached_texts(tx: Transaction, run_id: UUID) -> list[bytes]:
    """Without fetching those that are plainly binary, such as weights and most originals."""
    rows = tx.rows(
        r"""
        select content from paraph.run_attachments join paraph.attachments using (tenant, sha256)
        where tenant = %(tenant)s and run_id = %(run)s
          and position('\x00'::bytea in substring(content for 8192)) = 0
        """,
        run=run_id,
    )
    return [row["content"] for row in rows]


def memories(tx: Transaction, run_id: UUID) -> list[tuple[int, bytes]]:
    """By entry, its notes and what it has shared: each one's text, and then its source."""
    rows = tx.rows(
        """
        select entry_id, unnest(array[entry.content, source.content]) as content
        from paraph.memory_sources source join paraph.memory_contents entry using (tenant, entry_id)
        where tenant = %(tenant)s and run_id = %(run)s
        """,
        run=run_id,
    )
    return [(row["entry_id"], row["content"]) for row in rows]


def _row(store: Store) -> str:
    return f"array[{', '.join(f'{key}::text' for key in store.keys)}]::text[]"
