"""Changes to the content of a thread that stays. Each goes on its record, with its digests."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, cast
from uuid import UUID

from paraph.checkpoints.matching import respelled
from paraph.checkpoints.pieces import PART, Address, sources_of
from paraph.checkpoints.reading import Values
from paraph.memory import storing
from paraph.memory.queries import memory
from paraph.retention.queries import contents, erasure, retention
from paraph.retention.queries.contents import Piece
from paraph.retention.texts import ERASED, Borrowing, wording
from paraph.runs.events.threads import ContentRedacted
from paraph.runs.queries import events
from paraph.runs.queries.runs import RunRow
from paraph.runs.redactions import Redaction, Removal
from paraph.state.codec import TAG, digest, to_json
from paraph.storage.database import Transaction

Change = tuple[Piece, bytes | None]


def _apply(tx: Transaction, run_id: UUID, changes: Sequence[Change], **why: str) -> bool:
    """Make and log the changes, or return False if there are none. The caller holds the run."""
    removed = []
    for piece, content in changes:
        contents.replace(tx, run_id, piece, content)
        is_event = piece.store is contents.EVENTS
        removed.append(
            Removal(
                store=piece.store.name,
                at=piece.at,
                was=digest(piece.stored),
                now=None if is_event or content is None else digest(content),
                content=json.loads(content) if is_event and content else None,
            )
        )
    if removed:
        record = Redaction.model_validate({"removed": removed, **why})
        events.append(tx, run_id, ContentRedacted(**record.model_dump()))
    return bool(removed)


def expire_transcripts(tx: Transaction, run_id: UUID) -> None:
    """Remove the requests and results of model and tool calls, except what each cost."""
    keys, changes = retention.transcribed(tx, run_id), []
    for piece in contents.of_run(tx, run_id, contents.REQUESTS, contents.RESULTS):
        if piece.at[0] in keys:
            usage = json.loads(piece.content).get("usage")
            if (left := to_json({"usage": usage}) if usage else None) != piece.content:
                changes.append((piece, left))
    _apply(tx, run_id, changes, cause="transcripts_expired")


def remove_quotes(tx: Transaction, source: RunRow, run: RunRow, borrowing: Borrowing) -> bool:
    """Take an erased thread's passages out of the run. Return False if it had stored none.

    Citations are removed whole. Copies elsewhere, as in a prompt, are blanked.
    The caller holds memory's lock, and the run's row.
    """
    redactor = _Redactor(source.thread_id, borrowing)
    for stored in memory.stored_by(tx, run.id) if borrowing.taken else ():
        memo = stored.memo.model_copy(update=redactor.without(dict(stored.memo)))
        if memo == stored.memo:
            continue
        if wording(memo.text.replace(ERASED, "")):
            storing.replace(tx, run.id, stored, memo)
        else:
            memory.forget_source(tx, stored)
    # Even with nothing stored yet, its driver may have the passages in hand.
    erasure.revoke(tx, run.id)
    erasure.drop_quotes(tx, source.id, run.id)
    changes = [*_redacted(contents.of_run(tx, run.id, *contents.QUOTING), redactor)]
    return _apply(tx, run.id, changes, cause="quoted_thread_erased", source=source.thread_id)


def _redacted(values: Iterable[Piece], redactor: "_Redactor") -> Iterator[Change]:
    """Yield the new content of each row that must change.

    That includes a row which copies from a redacted value, since its stretches have moved. A value
    of the state is redacted whole, so a passage is found however it lies across rows.
    """
    state, moved = Values({}), set[tuple[str, ...]]()
    for piece in values:
        left = row = redactor.left_of(piece)
        if piece.store in (contents.VALUES, contents.OUTPUTS):
            sources = sources_of(piece.stored)
            if sources and (left or not moved.isdisjoint(sources)):
                text, now = (left or piece.content).decode(), state.at(sources)
                if piece.extends:
                    items = now[piece.extends].text[1:-1], text[1:-1]
                    text = f"[{','.join(filter(None, items))}]"
                row = respelled(text, [now[source] for source in sources])
        if piece.store is contents.VALUES:
            state.rows[cast(Address, piece.at)] = row or piece.stored
            if left or piece.extends in moved:
                moved.add(piece.at)
        if row is not None and row != piece.stored:
            yield replace(piece, content=b""), row


class _Redactor:
    def __init__(self, thread_id: str, borrowing: Borrowing) -> None:
        self._thread_id, self._blanked = thread_id, cache(borrowing.blanked)

    def left_of(self, piece: Piece) -> bytes | None:
        """Return the redacted value, or None if it holds nothing of the erased thread's."""
        if not piece.store.content.is_json:
            left = self._blanked(piece.content.decode()).encode()
            return None if left == piece.content else left
        value = json.loads(piece.content)
        if piece.store is contents.VALUES and piece.at[1] == PART and self._cites(value):
            return b"null"  # A citation that several Sends were handed has a row of its own.
        left = to_json(self.without(value))
        return None if left == to_json(value) else left

    def without(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._blanked(value)
        if isinstance(value, list):
            return [self.without(item) for item in value if not self._cites(item)]
        # Text with a tag is an enum, a date or the like, and could not be read back in part.
        if isinstance(value, dict) and not (TAG in value and isinstance(value["value"], str)):
            return {self._key(k): v if k == TAG else self.without(v) for k, v in value.items()}
        return value

    def _key(self, key: str) -> str:
        """A key with a space in it is text. Any other may be the name of a field."""
        return self._blanked(key) if " " in key else key

    def _cites(self, item: Any) -> bool:
        """Whether it is a precedent or a source from the thread, or an entry with no other."""
        fields = _fields(item)
        fields = _fields(fields.get("entry", fields))
        if "text" in fields and isinstance(sources := fields.get("sources"), list):
            return bool(sources) and all(map(self._cites, sources))
        cites = "quote" in fields or "details" in fields
        return cites and fields.get("thread_id") == self._thread_id


def _fields(value: Any) -> dict[str, Any]:
    """Return the fields of a stored record, whether or not it is tagged with its type."""
    if isinstance(value, dict) and TAG in value:
        value = value["value"]
    return value if isinstance(value, dict) else {}
