"""Takes an erased thread's passages out of a thread that had them from it.

Citations are removed whole. Copies elsewhere, as in a prompt, are blanked.
"""

import json
from functools import cache
from typing import Any

from paraph.memory import storing
from paraph.memory.queries import memory
from paraph.retention import redacting
from paraph.retention.phrases import ERASED, Borrowing
from paraph.retention.queries import contents, erasure
from paraph.retention.queries.contents import Piece
from paraph.retention.texts import wording
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import TAG, to_json
from paraph.storage.database import Transaction


def remove(tx: Transaction, source: RunRow, run: RunRow, borrowing: Borrowing) -> bool:
    """Redact the run. Return False if it had stored nothing of the source's.

    The caller holds memory's lock, and the run's row.
    """
    redactor = _Redactor(source.thread_id, borrowing)
    for stored in memory.stored_by(tx, run.id) if borrowing.taken else ():
        left = stored.memo.model_copy(update=redactor.without(dict(stored.memo)))
        if left == stored.memo:
            continue
        if wording(left.text.replace(ERASED, "")):
            storing.replace(tx, run.id, stored, left)
        else:
            memory.forget_source(tx, stored)
    # Even with nothing stored yet, its driver may have the passages in hand.
    erasure.revoke(tx, run.id)
    erasure.drop_quotes(tx, source.id, run.id)
    pieces = list(contents.of_run(tx, run.id, *contents.QUOTING))
    rewritten = ((piece, redactor.left_of(piece)) for piece in pieces)
    changes = ((piece, left) for piece, left in rewritten if left is not None)
    why = {"cause": "quoted_thread_erased", "source": source.thread_id}
    return redacting.apply(tx, run.id, changes, **why)


class _Redactor:
    def __init__(self, thread_id: str, borrowing: Borrowing) -> None:
        self._thread_id, self._blanked = thread_id, cache(borrowing.blanked)

    def left_of(self, piece: Piece) -> bytes | None:
        """Return the redacted value, or None if it holds nothing of the erased thread's."""
        if not piece.store.content.is_json:
            left = self._blanked(piece.content.decode()).encode()
            return None if left == piece.content else left
        value = json.loads(piece.content)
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
