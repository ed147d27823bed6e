"""Queries on what a what-if takes over from the thread that it was forked from."""

import json
from uuid import UUID

from paraph.state.runs import Action
from paraph.storage.database import Transaction


def passed(tx: Transaction, run_id: UUID) -> dict[tuple[str, ...], Action]:
    """The outcomes of the approvals before the fork, by the paths of their nodes."""
    row = tx.row(
        """
        select body from paraph.events join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s and kind = 'run.forked'
        """,
        run=run_id,
    )
    outcomes = json.loads(row["body"]).get("passed", ()) if row else ()
    return {tuple(path): outcome for path, outcome in outcomes}
