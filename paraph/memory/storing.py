"""Checks memos, and puts them on a shelf."""

import hashlib
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.memory.embedding import NO_PGVECTOR, embedder_of
from paraph.memory.queries import memory, memory_search
from paraph.memory.queries.memory import NewEntry, StoredMemo, Vector
from paraph.memory.types import Memo
from paraph.memory.words import words
from paraph.state.codec import canonical, to_json
from paraph.state.text import check_names
from paraph.storage.database import Transaction

LONGEST_TEXT = 20_000


class MemoBatch:
    """Memos that are stored together, or not at all."""

    def __init__(self, memos: Iterable[Memo]) -> None:
        self.memos = [_checked(memo) for memo in memos]
        self._vectors: list[Vector] | None = None

    def embed(self, engine: Engine, tenant: str, tx: Transaction | None = None) -> None:
        """Compute the vectors before `store`, so that no lock is held while a model works."""
        embedder, schema = embedder_of(engine), memory_search.pgvector_schema
        if not self.memos or not embedder.wanted:
            return
        if schema(tx) if tx else engine.database.run(tenant, schema):
            self._vectors = embedder.attempt([memo.text for memo in self.memos])
        else:
            embedder.notice(NO_PGVECTOR)

    def store(self, tx: Transaction, shelf: str, run_id: UUID | None, write_id: str) -> list[int]:
        if not self.memos:
            return []
        rows = [_row(memo, shelf, run_id) for memo in self.memos]
        ids = memory.store(tx, shelf, rows, run_id, write_id)
        if self._vectors:
            memory.set_vectors(tx, ids, self._vectors)
        return ids


def replace(tx: Transaction, run_id: UUID, old: StoredMemo, new: Memo) -> None:
    """Put a redacted memo in the place of what a run had stored. New text has no embedding."""
    memory.replace_source(tx, old, _row(new, old.shelf, run_id))


def _checked(memo: object) -> Memo:
    if not isinstance(memo, Memo):
        raise InvalidInput(f"A {type(memo).__name__} cannot be remembered. Give a list of Memo.")
    if not memo.text.strip() or len(memo.text) > LONGEST_TEXT:
        raise InvalidInput(
            f"A memo's text is empty or too long. Give from 1 to {LONGEST_TEXT:,} characters."
        )
    if memo.expires_at and memo.expires_at.utcoffset() is None:
        raise InvalidInput("A memo's expiry has no time zone. Give one, such as UTC.")
    check_names(kind=memo.kind, topic=memo.topic)
    try:
        to_json([memo.data, memo.details])
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"A memo cannot be stored ({error}). Give plain JSON in it.") from None
    return memo


def _row(memo: Memo, shelf: str, run_id: UUID | None) -> NewEntry:
    source = {"who": memo.who, "details": memo.details, "key": memo.key}
    return NewEntry(
        kind=memo.kind,
        topic=memo.topic or "",
        digest=_digest(memo.kind, memo.topic, memo.text.casefold().split(), memo.data),
        content=to_json({"text": memo.text, "data": memo.data}),
        words=" ".join(words(memo.text)),
        key=None if memo.key is None else _digest(shelf, memo.kind, memo.topic, memo.key),
        source_digest=_digest(run_id, source),
        source=to_json(source),
        expires_at=memo.expires_at,
    )


def _digest(*parts: Any) -> bytes:
    return hashlib.sha256(canonical(parts)).digest()
