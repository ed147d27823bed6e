"""Looking at a thread, retrying one and cancelling one. None needs the lease."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from paraph.accounts import permissions
from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.queries import StoredWrite
from paraph.engine.engine import Engine
from paraph.engine.lease import wait_until_executors_know
from paraph.engine.types import Run
from paraph.errors import Conflict, InvalidWorkflow
from paraph.gates.queries import gates
from paraph.gates.queries.gates import close_gates
from paraph.runs.events.threads import RunCancelled, RunRetried
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.checking import InvalidState
from paraph.state.codec import displayed
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.engine.program import Program


def look(engine: Engine, tenant: str, thread_id: str) -> Run:
    def read(tx: Transaction) -> tuple[RunRow, dict[str, Any], Any, list[StoredWrite]]:
        run = runs.require(tx, thread_id)
        timed = run.status == "waiting" and run.wake_at
        lists = {
            "gates": [row.gate for row in gates.open_of_run(tx, run.id)],
            "decisions": gates.decisions_of_run(tx, run.id),
            "waits": events.waits_of(tx, run.id) if timed else [],
        }
        if (latest := checkpoints.latest(tx, run.id)) is None:
            return run, lists, json.loads(runs.input_of(tx, run.id) or "null"), []
        return run, lists, latest.state, latest.writes

    run, lists, values, writes = engine.database.run(tenant, read, snapshot=True)
    state, output = (
        (None, None) if values is None else _state(engine.catalog.find(run), values, writes)
    )
    return Run(**dict(run.summary()), state=state, output=output, **lists)


def _state(
    program: "Program | None", stored: dict[str, Any], writes: list[StoredWrite]
) -> tuple[Any, Any]:
    """Return the last checkpoint's state and output, with the branches that finished since."""
    if program is not None:
        schema, decode = program.graph.schema, program.codec.decode
        # The thread stays readable if a class has changed, or if format 1 let a value nest too far.
        with suppress(InvalidWorkflow, RecursionError):
            values = schema.merge(schema.stored_values(decode(schema.values_of(stored))), ())
            since = [(w.channel, decode(w.value)) for w in writes if w.channel in schema.hints]
            if since:
                with suppress(InvalidState):
                    merged = schema.merge(values, since)
                    values = merged | schema.validate(merged, merged.keys() & dict(since))
            return schema.state_of(values), program.output_of(values)
    return displayed(stored), None


def retry(tx: Transaction, thread_id: str, actor: Actor | None) -> None:
    run = runs.require(tx, thread_id, lock=True)
    permissions.require_control(tx, actor, run, "retry")
    if run.status == "failed":
        runs.set_status(tx, run.id, "queued")
        events.append(tx, run.id, RunRetried(actor))


def cancel(engine: Engine, tenant: str, thread_id: str, actor: Actor, reason: str) -> None:
    """Cancel a run. Once this returns, no node, effect, retry or handler starts in any process."""

    def work(tx: Transaction) -> RunRow:
        run = runs.require(tx, thread_id, lock=True)
        permissions.require_control(tx, actor, run, "cancel")
        if run.status == "cancelled":
            return run
        if run.status not in runs.UNFINISHED:
            raise Conflict(f"Thread '{thread_id}' is {run.status}, so there is nothing to cancel.")
        close_gates(tx, gates.open_of_run(tx, run.id), "withdrawn", "the run was cancelled")
        runs.set_status(tx, run.id, "cancelled")
        events.append(tx, run.id, RunCancelled(actor, reason))
        return run

    wait_until_executors_know([engine.database.run(tenant, work)])
