"""Queries on the event log. The chain is linked in SQL, under the run's row lock."""

import json
from uuid import UUID

from paraph.runs.events import EventBody
from paraph.runs.types import Event
from paraph.storage.database import Transaction


def append(tx: Transaction, run_id: UUID, event: EventBody) -> None:
    kind, body = event.encoded()
    tx.rows(
        "select paraph.append_event(%(run)s, %(kind)s, %(body)s)", run=run_id, kind=kind, body=body
    )


def of_run(tx: Transaction, run_id: UUID) -> list[Event]:
    rows = tx.rows(
        """
        select seq, kind, at, body from paraph.events
        left join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s order by seq
        """,
        run=run_id,
    )
    return [Event(content=row["body"] and json.loads(row["body"]), **row) for row in rows]
