"""Queries on the event log. The chain is linked in SQL, under the run's row lock."""

import json
from collections.abc import Iterable, Iterator
from uuid import UUID

from paraph.runs.events import KINDS, EventBody
from paraph.runs.events.threads import ContentRedacted
from paraph.runs.redactions import Redaction
from paraph.runs.types import Event, Wait
from paraph.storage.database import Transaction


def append(tx: Transaction, run_id: UUID, event: EventBody) -> None:
    kind, body = event.encoded()
    tx.rows(
        "select paraph.append_event(%(run)s, %(kind)s, %(body)s)", run=run_id, kind=kind, body=body
    )


def of_run(
    tx: Transaction,
    run_id: UUID,
    only: type[EventBody] | None = None,
    *,
    after: int | None = None,
    limit: int | None = None,
) -> list[Event]:
    """Return the log, oldest first. `only` picks one class, and `after` the higher `seq`s."""
    rows = tx.rows(
        """
        select seq, kind, at, body from paraph.events
        left join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s
          and (%(after)s::bigint is null or seq > %(after)s)
          and (%(kinds)s::text[] is null or kind = any(%(kinds)s))
        order by seq limit %(limit)s
        """,
        run=run_id,
        kinds=only and _kinds_of(only),
        after=after,
        limit=limit,
    )
    return [Event(content=row["body"] and json.loads(row["body"]), **row) for row in rows]


def threads_with(tx: Transaction, body: type[EventBody], among: Iterable[str]) -> list[str]:
    """Return those of the threads whose log has an event of that class."""
    rows = tx.rows(
        """
        select thread_id from paraph.runs r
        where tenant = %(tenant)s and thread_id = any(%(threads)s) and (
            select true from paraph.events e
            where e.tenant = r.tenant and e.run_id = r.id and e.kind = any(%(kinds)s) limit 1
        )
        """,
        threads=list(among),
        kinds=_kinds_of(body),
    )
    return [row["thread_id"] for row in rows]


def _kinds_of(body: type[EventBody]) -> list[str]:
    return [kind for kind, declared in KINDS.items() if declared is body]


def waits_of(tx: Transaction, run_id: UUID) -> list[Wait]:
    """Return what a waiting run waits for, apart from gates. Its last stop has that on record."""
    row = tx.row(
        """
        select body from paraph.events join paraph.event_contents using (tenant, run_id, seq)
        where tenant = %(tenant)s and run_id = %(run)s and kind = 'run.waiting'
        order by seq desc limit 1
        """,
        run=run_id,
    )
    return [Wait(**each) for each in json.loads(row["body"]).get("waits", [])] if row else []


def redactions_of(tx: Transaction, run_id: UUID) -> list[Redaction]:
    """Return a run's redactions, oldest first. Whatever checks stored values must allow for them.

    A value that is redacted twice has the first `now` as its second `was`.
    """
    bodies = (event.content for event in of_run(tx, run_id, ContentRedacted))
    return [each for body in bodies if body for each in _unfolded(Redaction(**body))]


def _unfolded(redaction: Redaction) -> Iterator[Redaction]:
    """Yield a redaction after what it left of any earlier redactions that it redacted."""
    for removal in redaction.removed:
        if removal.content and "removed" in removal.content:
            yield from _unfolded(Redaction(**removal.content))
    yield redaction
