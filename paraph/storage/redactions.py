"""The redactions in a run's log. Whatever holds stored values against the log allows for them."""

import json
from uuid import UUID

from paraph.state.redactions import REDACTED, Redaction
from paraph.storage.database import Transaction


def of_run(tx: Transaction, run_id: UUID) -> list[Redaction]:
    """Oldest first. A value that is redacted twice has the first `now` as its second `was`."""
    rows = tx.rows(
        """
        select body from paraph.events join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s and kind = %(kind)s order by seq
        """,
        run=run_id,
        kind=REDACTED,
    )
    return [Redaction(**json.loads(row["body"])) for row in rows]
