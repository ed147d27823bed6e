"""Changes to the content of a thread that stays. Each goes on its record, with its digests."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from uuid import UUID

from paraph.retention.queries import contents, retention
from paraph.retention.queries.contents import Piece
from paraph.runs.events.threads import ContentRedacted
from paraph.runs.queries import events
from paraph.runs.redactions import Redaction, Removal
from paraph.state.codec import to_json
from paraph.storage.database import Transaction

Change = tuple[Piece, bytes | None]


def apply(tx: Transaction, run_id: UUID, changes: Iterable[Change], **why: str) -> bool:
    """Make and log the changes, or return False if there are none. The caller holds the run."""
    removed = []
    for piece, content in list(changes):
        contents.replace(tx, run_id, piece, content)
        is_event = piece.store is contents.EVENTS
        removed.append(
            Removal(
                store=piece.store.name,
                at=piece.at,
                was=hashlib.sha256(piece.content).hexdigest(),
                now=None if is_event or content is None else hashlib.sha256(content).hexdigest(),
                content=json.loads(content) if is_event and content else None,
            )
        )
    if removed:
        record = Redaction.model_validate({"removed": removed, **why})
        events.append(tx, run_id, ContentRedacted(**record.model_dump()))
    return bool(removed)


def expire_transcripts(tx: Transaction, run_id: UUID) -> None:
    """Remove the requests and results of model and tool calls, except what each cost."""
    keys = retention.transcribed(tx, run_id)

    def changes() -> Iterator[Change]:
        for piece in contents.of_run(tx, run_id, contents.REQUESTS, contents.RESULTS):
            if piece.at[0] in keys:
                usage = json.loads(piece.content).get("usage")
                if (left := to_json({"usage": usage}) if usage else None) != piece.content:
                    yield piece, left

    apply(tx, run_id, changes(), cause="transcripts_expired")
