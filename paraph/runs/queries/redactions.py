"""The redactions in a run's log. Whatever holds stored values against the log allows for them."""

import json
from collections.abc import Iterator
from uuid import UUID

from paraph.runs.redactions import REDACTED, Redaction
from paraph.storage.database import Transaction


def of_run(tx: Transaction, run_id: UUID) -> list[Redaction]:
    """A value that is redacted twice has the first `now` as its second `was`."""
    rows = tx.rows(
        """
        select body from paraph.events join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s and kind = %(kind)s order by seq
        """,
        run=run_id,
        kind=REDACTED,
    )
    return [each for row in rows for each in _unfolded(Redaction(**json.loads(row["body"])))]


def _unfolded(redaction: Redaction) -> Iterator[Redaction]:
    """It has what is left of any earlier one that it redacted."""
    for removal in redaction.removed:
        if removal.content and "removed" in removal.content:
            yield from _unfolded(Redaction(**removal.content))
    yield redaction
