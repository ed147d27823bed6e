"""The redactions in a run's log. Whatever holds stored values against the log allows for them."""

from collections.abc import Iterator
from uuid import UUID

from paraph.runs.events.threads import ContentRedacted
from paraph.runs.queries import events
from paraph.runs.redactions import Redaction
from paraph.storage.database import Transaction


def of_run(tx: Transaction, run_id: UUID) -> list[Redaction]:
    """Oldest first. A value that is redacted twice has the first `now` as its second `was`."""
    bodies = (event.content for event in events.of_run(tx, run_id, ContentRedacted))
    return [each for body in bodies if body for each in _unfolded(Redaction(**body))]


def _unfolded(redaction: Redaction) -> Iterator[Redaction]:
    """Yield a redaction after what it left of any earlier redactions that it redacted."""
    for removal in redaction.removed:
        if removal.content and "removed" in removal.content:
            yield from _unfolded(Redaction(**removal.content))
    yield redaction
