"""Queries on the event log. The chain is linked in SQL, under the run's row lock."""

import json
from uuid import UUID

from paraph.runs.events import KINDS, EventBody
from paraph.runs.types import Event
from paraph.storage.database import Transaction


def append(tx: Transaction, run_id: UUID, event: EventBody) -> None:
    kind, body = event.encoded()
    tx.rows(
        "select paraph.append_event(%(run)s, %(kind)s, %(body)s)", run=run_id, kind=kind, body=body
    )


def of_run(tx: Transaction, run_id: UUID, only: type[EventBody] | None = None) -> list[Event]:
    """Return the log, oldest first, or only its events of one class."""
    rows = tx.rows(
        """
        select seq, kind, at, body from paraph.events
        left join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s
          and (%(kinds)s::text[] is null or kind = any(%(kinds)s))
        order by seq
        """,
        run=run_id,
        kinds=only and [kind for kind, declared in KINDS.items() if declared is only],
    )
    return [Event(content=row["body"] and json.loads(row["body"]), **row) for row in rows]
