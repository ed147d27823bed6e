"""Queries on the event log. The chain is linked in SQL, under the run's row lock."""

import json
from typing import Any
from uuid import UUID

from paraph.runs.types import Event
from paraph.state.codec import plain, to_json
from paraph.storage.database import Transaction


def append(tx: Transaction, run_id: UUID, kind: str, /, **content: Any) -> None:
    tx.rows(
        "select paraph.append_event(%(run)s, %(kind)s, %(body)s)",
        run=run_id,
        kind=kind,
        body=to_json(plain(content)),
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
