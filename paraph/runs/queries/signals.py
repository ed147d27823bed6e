"""Queries on the signals that a run has received. A caller that writes has locked the run's row."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from paraph.runs.events.waits import SignalReceived
from paraph.runs.queries import events
from paraph.state.codec import digest, untagged
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


@dataclass(frozen=True)
class SignalRow:
    number: int
    name: str
    key: str
    actor: str
    identified_by: str
    content: bytes
    """JSON with the encoded `value`, its `attachments`, `late` and the `request`'s fingerprint."""
    at: datetime

    @property
    def said(self) -> dict[str, Any]:
        said: dict[str, Any] = json.loads(self.content)
        return said


def of_run(tx: Transaction, run_id: UUID) -> list[SignalRow]:
    """Return the run's signals in the order of their arrival."""
    rows = tx.rows(
        """
        select number, name, key, actor, identified_by, content, at from paraph.signals
        where tenant = %(tenant)s and run_id = %(run)s order by number
        """,
        run=run_id,
    )
    return [SignalRow(**row | {"at": row["at"].astimezone(UTC)}) for row in rows]


def record(tx: Transaction, run_id: UUID, signal: SignalRow) -> None:
    """Store a signal with its event. The caller has linked its attachments to the run."""
    tx.rows(
        """
        insert into paraph.signals values (%(tenant)s, %(run)s, %(number)s, %(name)s, %(key)s,
            %(actor)s, %(identified_by)s, %(content)s, %(at)s)
        """,
        run=run_id,
        **vars(signal),
    )
    said = signal.said
    received = SignalReceived(
        number=signal.number,
        name=signal.name,
        key=signal.key,
        actor=Actor(name=signal.actor, identified_by=signal.identified_by),
        at=signal.at,
        stored=digest(signal.content),
        value=untagged(said["value"]),
        attachments=said["attachments"],
        late=said["late"],
    )
    events.append(tx, run_id, received)
