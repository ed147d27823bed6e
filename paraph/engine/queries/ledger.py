"""Queries on the ledger. Only a run's executor writes it, mostly through `commits`."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal
from uuid import UUID, uuid5

from paraph.runs.position import Position
from paraph.state.codec import digest
from paraph.storage.database import Row, Transaction

EntryStatus = Literal["started", "done", "not_sent", "held", "skipped", "invalid"]
TOOL_CALL = "tool_call"
"""The kind of entry for a tool that may act. The kind `tool` is for one that only reads."""
UNDO = "undo"
ACTING = ("effect", "transaction", TOOL_CALL, UNDO)
SNAPSHOT = "snapshot"
"""The kind of entry that keeps the state for an effect's undo."""
WAIT = "wait"
"""The kind of entry for a timer, or for a wait for a signal."""
TAKES = "takes"
"""In the request of an entry that is no call, the slot of the earlier call that stands for it."""
SET_ASIDE = "the node failed after this reply, so it was set aside"


@dataclass(frozen=True)
class LedgerEntry:
    """One call to the outside world. While it is `started`, its outcome is in doubt."""

    key: str
    position: str
    kind: str
    status: EntryStatus
    attempt: int = 1
    approvals: tuple[str, ...] = ()
    request: str | None = None
    result: str | None = None
    """The request and the result are JSON. An effect that is not done may hold a `NextAttempt`."""
    error: str | None = None

    def logged(self) -> dict[str, Any]:
        """The fields as the log has them, with digests in place of the request and the result."""
        return vars(self) | {
            "request": self.request and digest(self.request.encode()),
            "result": self.result and digest(self.result.encode()),
        }


def key_at(run_id: UUID, position: Position, *more: object) -> str:
    """Return a key that is unique across runs, and survives any crash, retry or move."""
    return str(uuid5(run_id, " ".join(map(str, (position, *more)))))


OLDEST_FIRST = "ledger.seq nulls first, ledger.started_at, ledger.key"
"""By `seq` where there is one, as the clock may step back. Format 1 has only the time."""

_SELECT = """
    select key, position, kind, status, attempt, approvals, error,
           convert_from(request, 'UTF8') as request, convert_from(result, 'UTF8') as result
    from paraph.ledger where tenant = %(tenant)s and run_id = %(run)s
"""


def find(tx: Transaction, run_id: UUID, key: str) -> LedgerEntry | None:
    row = tx.row(f"{_SELECT} and key = %(key)s", run=run_id, key=key)
    return _entry(row) if row else None


def effects_of(tx: Transaction, run_id: UUID) -> list[LedgerEntry]:
    return of_kinds(tx, run_id, *ACTING)


def of_kinds(tx: Transaction, run_id: UUID, *kinds: str) -> list[LedgerEntry]:
    query = f"{_SELECT} and kind = any(%(kinds)s) order by {OLDEST_FIRST}"
    return [_entry(row) for row in tx.rows(query, run=run_id, kinds=list(kinds))]


def positions_with(tx: Transaction, run_id: UUID, kind: str) -> set[str]:
    query = """
        select position from paraph.ledger
        where tenant = %(tenant)s and run_id = %(run)s and kind = %(kind)s
    """
    return {row["position"] for row in tx.rows(query, run=run_id, kind=kind)}


def replies_set_aside(tx: Transaction, run_id: UUID) -> list[LedgerEntry]:
    query = f"{_SELECT} and kind = 'model' and error = %(reason)s"
    return [_entry(row) for row in tx.rows(query, run=run_id, reason=SET_ASIDE)]


def unused_reply(tx: Transaction, run_id: UUID, position: str) -> LedgerEntry | None:
    """Return a node's newest entry, if that is a reply and nobody has been asked since."""
    row = tx.row(
        f"""
        {_SELECT} and kind = 'model' and status = 'done'
          and key = (
            select key from paraph.ledger
            where tenant = %(tenant)s and run_id = %(run)s and position = %(position)s
            order by seq desc nulls last limit 1)
          and not exists (
            select from paraph.gates
            where tenant = %(tenant)s and run_id = %(run)s and position = %(position)s
              and opened_at >= ledger.started_at)
        """,
        run=run_id,
        position=position,
    )
    return _entry(row) if row else None


def failures(tx: Transaction, run_id: UUID) -> int:
    """Return how often the run has failed."""
    (row,) = tx.rows(
        """
        select count(*) from paraph.events
        where tenant = %(tenant)s and run_id = %(run)s and kind = 'run.failed'
        """,
        run=run_id,
    )
    return int(row["count"])


def clock_and_hurries(tx: Transaction, run_id: UUID) -> tuple[datetime, int]:
    """Return the time, and how often a person has asked for the run's next attempts at once."""
    (row,) = tx.rows(
        """
        select paraph.now() as now, array(
            select body from paraph.events join paraph.event_contents using (tenant, run_id, seq)
            where tenant = %(tenant)s and run_id = %(run)s and kind = 'run.retried') as retries
        """,
        run=run_id,
    )
    return row["now"], sum("now" in json.loads(body) for body in row["retries"])


def invalidate_reads(tx: Transaction, run_id: UUID, position: str) -> list[str]:
    """Mark a node's recorded reads as not to be used again, and return their keys.

    Calls to models stay in use, except those of a consultation that ended in no answer.
    """
    rows = tx.rows(
        """
        update paraph.ledger set status = 'invalid', updated_at = paraph.now()
        where tenant = %(tenant)s and run_id = %(run)s and position = %(position)s
          and kind in ('read', 'no_answer') and status = 'done'
        returning key
        """,
        run=run_id,
        position=position,
    )
    return [row["key"] for row in rows]


def _entry(row: Row) -> LedgerEntry:
    return LedgerEntry(approvals=tuple(row.pop("approvals")), **row)
