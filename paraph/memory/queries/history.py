"""A run's log, with what its effects and recorded reads returned."""

import json
from uuid import UUID

from paraph.runs.queries import events
from paraph.runs.types import Event
from paraph.state.codec import displayed
from paraph.storage.database import Transaction


def of_run(tx: Transaction, run_id: UUID) -> list[Event]:
    """Return the run's log, with each digest of a result replaced by the ledger's content."""
    rows = tx.rows(
        """
        select key, request, result from paraph.ledger
        where tenant = %(tenant)s and run_id = %(run)s and status = 'done'
          and kind in ('effect', 'transaction', 'read')
        """,
        run=run_id,
    )
    calls = {row.pop("key"): row for row in rows}
    log = events.of_run(tx, run_id)
    for event in log:
        if event.content and event.kind.endswith(".done"):
            for name, stored in calls.get(event.content.get("key"), {}).items():
                event.content[name] = stored and displayed(json.loads(stored))
    return log
