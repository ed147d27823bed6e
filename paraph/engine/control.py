"""Looking at a thread, and retrying one. Neither needs the lease."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from paraph.accounts import permissions
from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.queries import StoredCheckpoint, Write
from paraph.engine.engine import Engine
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import UNDO
from paraph.engine.types import Run
from paraph.errors import InvalidWorkflow
from paraph.gates.queries import gates
from paraph.runs.events.threads import RunRetried
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.checking import InvalidState
from paraph.state.codec import displayed
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.engine.program import Program


def look(engine: Engine, tenant: str, thread_id: str) -> Run:
    def read(tx: Transaction) -> tuple[RunRow, dict[str, Any], Any, list[Sequence[Write]]]:
        run = runs.require(tx, thread_id)
        lists = {
            "gates": [row.gate for row in gates.open_of_run(tx, run.id)],
            "decisions": gates.decisions_of_run(tx, run.id),
            "waits": events.waits_of(tx, run.id) if run.status == "waiting" else [],
        }
        if (latest := checkpoints.latest(tx, run.id)) is None:
            return run, lists, json.loads(runs.input_of(tx, run.id) or "null"), []
        later = [[(each.channel, each.value) for each in latest.writes]]
        return run, lists, latest.state, later + (_undone(tx, run, latest) if run.undoing else [])

    run, lists, values, writes = engine.database.run(tenant, read, snapshot=True)
    state, output = (
        (None, None) if values is None else _state(engine.catalog.find(run), values, writes)
    )
    return Run(**dict(run.summary()), state=state, output=output, **lists)


def _undone(tx: Transaction, run: RunRow, latest: StoredCheckpoint) -> list[Sequence[Write]]:
    """Return the writes of the undos that no step has stored, since the cancel ended the graph."""
    finished = {write.position for write in latest.writes}

    def is_unstored(asker: Position) -> bool:
        if len(asker) != 1:
            return not asker
        return asker[0].step > latest.metadata["step"] and str(asker) not in finished

    outermost = (e for e in ledger.of_kinds(tx, run.id, UNDO) if "|" not in e.position)
    results = (json.loads(entry.result or "{}") for entry in outermost)
    ours = (it for it in results if "by" in it and is_unstored(Position.parse(it["by"])))
    return [[*result["updates"].items()] for result in ours]


def _state(
    program: "Program | None", stored: dict[str, Any], later: list[Sequence[Write]]
) -> tuple[Any, Any]:
    """Return the last checkpoint's state and output, with the branches that finished since."""
    if program is not None:
        schema, decode = program.graph.schema, program.codec.decode
        # The thread stays readable if a class has changed, or if format 1 let a value nest too far.
        with suppress(InvalidWorkflow, RecursionError):
            values = schema.merge(schema.stored_values(decode(schema.values_of(stored))), ())
            for writes in later:
                if not (since := [(n, decode(value)) for n, value in writes if n in schema.hints]):
                    continue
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
