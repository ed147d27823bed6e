"""Runs a workflow's code again on a run's record, and says whether it comes out the same."""

import json
from functools import partial

from paraph.checkpoints.pieces import Damaged
from paraph.engine.engine import Engine
from paraph.engine.executor import RunExecutor
from paraph.engine.program import Program
from paraph.engine.stops import ResumePoint
from paraph.engine.user_code import explain
from paraph.errors import InvalidWorkflow
from paraph.history import differences
from paraph.models import queries as model_queries
from paraph.replay import queries
from paraph.replay.record import Leg, Milestone, Record
from paraph.replay.results import CannotReplay, Difference, Replay
from paraph.replay.stand_ins import (
    ClosedLedger,
    ComparingLease,
    DecidedGates,
    Mismatch,
    RecordedDoubts,
    Unrecorded,
    first_mismatch,
)
from paraph.runs.position import Position
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.state.text import counted, one_line


def replay(engine: Engine, tenant: str, thread_id: str) -> Replay:
    run = engine.database.run(tenant, lambda tx: runs.require(tx, thread_id))
    try:
        record = engine.database.run(tenant, partial(Record.of, thread_id=thread_id), snapshot=True)
        difference = _first_difference(engine, record)
    except (CannotReplay, Damaged) as error:
        lost = "a part of its state is no longer kept as it was"
        gap = error if isinstance(error, CannotReplay) else CannotReplay("record", lost)
        message = f"Thread '{thread_id}' cannot be replayed: {gap}."
        return Replay(thread_id, run.status, "cannot_replay", message, missing=gap.missing)
    status = record.run.status
    steps = [mark.seq for leg in record.legs for mark in leg.steps.values()]
    if difference is None:
        extent = "" if status == "done" else f", as far as it got (it is {status})"
        length = counted(len(steps), "step")
        message = f"Thread '{thread_id}' replays identically in {length}{extent}."
        return Replay(thread_id, status, "identical", message, len(steps))
    nodes = ", ".join(dict.fromkeys(difference.nodes)) or "its input"
    message = (
        f"Thread '{thread_id}' differs at step {difference.step} ({nodes}), in {difference.field}."
    )
    agreed = sum(seq < difference.step for seq in steps)
    return Replay(thread_id, status, "differs", message, agreed, difference)


def _first_difference(engine: Engine, record: Record) -> Difference | None:
    try:
        program = engine.catalog.require(record.run)
    except InvalidWorkflow as error:
        reason = str(error).replace(f"Thread '{record.run.thread_id}'", "it", 1)
        raise CannotReplay("code", reason.removesuffix(".")) from None
    engine.threads.loop.refuse_own_thread()
    for leg in record.legs:
        found = _mismatches(engine, program, record, leg)
        if first := min(found, key=lambda each: each[0].seq, default=None):
            mark, mismatch = first
            names = tuple(Position.parse(node).name for node in mark.nodes)
            return Difference(mark.seq, names, *mismatch)
    return None


def _mismatches(
    engine: Engine, program: Program, record: Record, leg: Leg
) -> list[tuple[Milestone, Mismatch]]:
    """Execute one leg. A failure past the end of the record is no mismatch: the run ended there."""
    begins = engine.database.run(
        record.run.tenant, partial(record.start_of, leg=leg), snapshot=True
    )
    start = ResumePoint(None if begins else record.input, begins.get(""))
    lease = ComparingLease(record, leg, engine.database, begins)
    ledger, gates = ClosedLedger(lease, record), DecidedGates(lease, record, leg, program)
    doubts = RecordedDoubts(program, ledger, gates, record.run.restored_at)
    # The limit on steps is for each lease, and this one stands for many. It is not traced because
    # a replay stores nothing, so no record could say where its trace went.
    # Where it is enough it stays as it was, since a graph can read its remaining steps.
    steps = len(leg.steps) if len(leg.steps) >= program.max_steps else 0
    executor = RunExecutor(
        engine, program, start, lease, ledger, gates, doubts, traced=False, extra_steps=steps
    )
    stop = engine.threads.loop.run(executor.to_next_stop())
    if lease.gap:
        raise lease.gap
    found = list(lease.mismatches.items())
    if stop.cause and stop.failed_at and (mark := leg.mark_of(stop.failed_at)):
        found.append((mark, _explained(engine, record.run, stop.cause, ledger.used)))
    if found:  # Other branches may have been cut short by it, so their steps do not count.
        return found
    asked = [f"it stopped at the gate '{request.node}'" for request in gates.requests]
    missed = Mismatch("(failure)", None, stop.error or [*asked, "it did not come to this step"][0])
    return [(mark, missed) for place, mark in leg.steps.items() if place not in lease.reached]


def _explained(engine: Engine, run: RunRow, error: Exception, used: set[str]) -> Mismatch:
    """Compare a call that the record lacks with the nearest one that the replay has not used."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if not isinstance(error, Unrecorded) or error.request is None:
        return Mismatch("(failure)", None, one_line(explain(error)))
    name, asked = f"({error.kind} request)", json.loads(error.request)
    where = run.id, str(error.position), error.kind
    recorded = engine.database.run(run.tenant, lambda tx: queries.requests_at(tx, *where))
    if error.kind == "model":  # An agent's request may be stored as what it adds to another.
        calls = engine.database.run(run.tenant, lambda tx: model_queries.of_run(tx, run.id))
        recorded = {row["key"]: row["request"] for row in calls if row["key"] in recorded}
    unused = [request for key, request in recorded.items() if key not in used]
    nearest = min(unused, key=lambda each: len([*differences(each, asked)]), default=None)
    mismatch = nearest and first_mismatch({name: nearest}, {name: asked})
    return mismatch or Mismatch(name, None, asked)
