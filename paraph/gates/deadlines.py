"""Putting missed deadlines on the record, once each. A gate stays open however late it is."""

import logging
from contextlib import suppress
from functools import partial

from paraph.engine.engine import Engine
from paraph.errors import Conflict
from paraph.gates.queries import queue
from paraph.gates.queries.gates import GateRow, require_gate
from paraph.runs.events.gates import GateEscalated
from paraph.runs.queries import events, runs
from paraph.storage.database import Transaction

logger = logging.getLogger("paraph")

NOTICE = "paraph.escalation"
"""The built-in workflow that tells others. A user's own may well be named `escalation`."""

_AT_ONCE = 200


def notice_thread(gate_id: str) -> str:
    return f"escalation-{gate_id}"


def escalate(engine: Engine, tenant: str) -> None:
    settings = engine.settings.release
    for row in engine.database.run(tenant, partial(queue.newly_overdue, limit=_AT_ONCE)):
        # First, as it is safe to repeat: a crash before the next line loses nothing.
        if (settings.webhook_url or settings.escalation_email_to) and not row.gate.forked_from:
            _submit_notice(engine, tenant, row.gate.id)
        if engine.database.run(tenant, partial(_record, row=row)):
            logger.warning("Gate %s of thread '%s' is overdue.", row.gate.id, row.gate.thread_id)


def _submit_notice(engine: Engine, tenant: str, gate_id: str) -> None:
    from paraph.engine.starting import create

    thread, given = notice_thread(gate_id), {"gate_id": gate_id}
    with suppress(Conflict):  # someone has taken the thread id; the other gates must not wait
        create(
            engine, tenant, NOTICE, given, thread_id=thread, actor=None, contents=(), inline=False
        )


def _record(tx: Transaction, row: GateRow) -> bool:
    runs.find(tx, row.run_id, lock=True)
    if first := queue.mark_escalated(tx, row.gate.id):
        gate = require_gate(tx, row.gate.id).gate  # An edit may have changed whom it goes to.
        events.append(tx, row.run_id, GateEscalated(gate.id, gate.due_at, gate.escalate_to))
    return first
