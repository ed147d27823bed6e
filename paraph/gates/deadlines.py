"""What happens as a gate's deadline nears and passes. Each thing goes on the record once.

A gate with `on_due` expires at its deadline. Any other stays open however late it is.
"""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from paraph.errors import Conflict
from paraph.gates.queries import gates, queue
from paraph.gates.queries.gates import GateRow
from paraph.runs import failpoints
from paraph.runs.events.gates import GateEscalated, GateReminded
from paraph.runs.queries import events, runs
from paraph.settings import Settings
from paraph.storage.database import Database, Transaction

logger = logging.getLogger("paraph")

NOTICE = "paraph.escalation"
"""The built-in workflow that sends a notice. A user's own may well be named `escalation`."""
REMINDER = "paraph.reminder"

_AT_ONCE = 200


def notice_thread(gate_id: str) -> str:
    return f"escalation-{gate_id}"


def reminder_thread(row: GateRow) -> str | None:
    """Return the thread id of the gate's next reminder, or None if no more are to come."""
    return f"reminder-{row.id}-{row.remind_at.timestamp():.0f}" if row.remind_at else None


def expire(tx: Transaction, rows: Iterable[GateRow]) -> bool:
    """Close those of a locked run's gates that have lapsed. Return whether there were any."""
    if lapsed := [row for row in rows if row.has_lapsed]:
        gates.close_gates(tx, lapsed, "expired", "nobody decided by the deadline")
        failpoints.reach("expiry.before_commit")
    return bool(lapsed)


def escalate(
    database: Database, settings: Settings, tenant: str, submit: Callable[..., object]
) -> None:
    """Record each newly missed deadline. `submit` queues its notice, as `Paraph.submit` does."""
    for row in database.run(tenant, partial(queue.newly_overdue, limit=_AT_ONCE)):
        gate = row.gate
        if gate.expires:  # Its run wakes for this by itself, unless it has failed or is at work.
            database.run(tenant, partial(_expire_one, seen=row))
            continue
        # Submit first, since that is safe to repeat: a crash before the record loses nothing.
        if _notifies(settings) and not gate.forked_from:
            with suppress(Conflict):  # Someone has taken the thread id. Other gates must not wait.
                submit(NOTICE, {"gate_id": gate.id}, thread_id=notice_thread(gate.id))
        if database.run(tenant, partial(_record, seen=row)):
            logger.warning("Gate %s of thread '%s' is overdue.", gate.id, gate.thread_id)


def remind(
    database: Database, settings: Settings, tenant: str, submit: Callable[..., object]
) -> None:
    """Record each reminder that is due, and queue its notice. Those missed together become one."""
    for row in database.run(tenant, partial(queue.to_remind, limit=_AT_ONCE)):
        if _notifies(settings) and not (row.gate.forked_from or row.gate.overdue):
            with suppress(Conflict):
                submit(REMINDER, {"gate_id": row.id}, thread_id=reminder_thread(row))
        database.run(tenant, partial(_record_reminder, seen=row))


def _notifies(settings: Settings) -> bool:
    return bool(settings.release.webhook_url or settings.release.escalation_email_to)


def _expire_one(tx: Transaction, seen: GateRow) -> None:
    run, row = gates.lock_and_reread(tx, seen)
    if expire(tx, [row]) and run.status == "waiting":
        runs.set_status(tx, run.id, "queued")


def _record(tx: Transaction, seen: GateRow) -> bool:
    run, row = gates.lock_and_reread(tx, seen)  # An edit may have changed whom it goes to.
    if first := queue.mark_escalated(tx, row.gate.id):
        events.append(tx, run.id, GateEscalated(row.gate.id, row.gate.due_at, row.gate.escalate_to))
    return first


def _record_reminder(tx: Transaction, seen: GateRow) -> None:
    run, row = gates.lock_and_reread(tx, seen)
    if row.status == "open" and row.remind_at == seen.remind_at:
        gates.plan_reminder(tx, row.id, row.rules.remind_before)
        if not seen.gate.overdue:
            events.append(tx, run.id, GateReminded(row.id, row.gate.due_at))
