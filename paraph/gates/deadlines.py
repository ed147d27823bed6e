"""Putting missed deadlines on the record, once each. A gate stays open however late it is."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from paraph.errors import Conflict
from paraph.gates.queries import gates, queue
from paraph.gates.queries.gates import GateRow
from paraph.runs.events.gates import GateEscalated
from paraph.runs.queries import events
from paraph.settings import Settings
from paraph.storage.database import Database, Transaction

logger = logging.getLogger("paraph")

NOTICE = "paraph.escalation"
"""The built-in workflow that sends a notice. A user's own may well be named `escalation`."""

_AT_ONCE = 200


def notice_thread(gate_id: str) -> str:
    return f"escalation-{gate_id}"


def escalate(
    database: Database, settings: Settings, tenant: str, submit: Callable[..., object]
) -> None:
    """Record each newly missed deadline. `submit` queues its notice, as `Paraph.submit` does."""
    notifies = settings.release.webhook_url or settings.release.escalation_email_to
    for row in database.run(tenant, partial(queue.newly_overdue, limit=_AT_ONCE)):
        gate = row.gate
        # Submit first, since that is safe to repeat: a crash before the record loses nothing.
        if notifies and not gate.forked_from:
            with suppress(Conflict):  # Someone has taken the thread id. Other gates must not wait.
                submit(NOTICE, {"gate_id": gate.id}, thread_id=notice_thread(gate.id))
        if database.run(tenant, partial(_record, seen=row)):
            logger.warning("Gate %s of thread '%s' is overdue.", gate.id, gate.thread_id)


def _record(tx: Transaction, seen: GateRow) -> bool:
    run, row = gates.lock_and_reread(tx, seen)  # An edit may have changed whom it goes to.
    if first := queue.mark_escalated(tx, row.gate.id):
        events.append(tx, run.id, GateEscalated(row.gate.id, row.gate.due_at, row.gate.escalate_to))
    return first
