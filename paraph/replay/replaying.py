"""Runs a workflow's code again on a run's record, and says whether it comes out the same."""

import copy
import json
from collections.abc import Iterator
from functools import partial

from langgraph.runtime import RunControl

from paraph.engine.engine import Engine
from paraph.engine.executor import RunExecutor
from paraph.engine.program import Program
from paraph.engine.stops import ResumePoint, Stop
from paraph.engine.user_code import explain
from paraph.errors import InvalidWorkflow
from paraph.history import differences
from paraph.replay.comparing import Mismatch, first_mismatch
from paraph.replay.queries import replays
from paraph.replay.record import Leg, Mark, Record
from paraph.replay.results import CannotReplay, Difference, Replay
from paraph.replay.stand_ins import ClosedLedger, Comparer, DecidedGates, RecordedDoubts, Unrecorded
from paraph.runs.position import Position
from paraph.runs.queries import runs
from paraph.state.text import counted, one_line
from paraph.storage.database import Transaction


def replay(engine: Engine, tenant: str, thread_id: str) -> Replay:
    run = engine.database.run(tenant, lambda tx: runs.require(tx, thread_id))

    def read(tx: Transaction) -> Record:
        return Record.of(tx, runs.require(tx, thread_id))

    try:
        record = engine.database.run(tenant, read, snapshot=True)
        difference = _first_difference(engine, record)
    except CannotReplay as gap:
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
        program = copy.copy(engine.catalog.require(record.run))
    except InvalidWorkflow as error:
        reason = str(error).replace(f"Thread '{record.run.thread_id}'", "it", 1)
        raise CannotReplay("code", reason.removesuffix(".")) from None
    # The limit is for each drive, and this one stands for many.
    program.max_steps += sum(len(leg.steps) for leg in record.legs)
    loop = engine.threads.loop
    loop.refuse_own_thread()
    for leg in record.legs:
        drive = _Replaying(engine, program, record, leg)
        stop = loop.run(drive.to_next_stop())
        if drive.lease.gap:
            raise drive.lease.gap
        if found := min(drive.mismatches(stop), key=lambda each: each[0].seq, default=None):
            mark, mismatch = found
            names = tuple(Position.parse(node).name for node in mark.nodes)
            return Difference(mark.seq, names, *mismatch)
    return None


class _Replaying(RunExecutor):
    lease: Comparer
    ledger: ClosedLedger

    def __init__(self, engine: Engine, program: Program, record: Record, leg: Leg) -> None:
        self._leg, self._read = leg, partial(engine.database.run, record.run.tenant, snapshot=True)
        start = self._read(partial(record.start_of, leg=leg))
        lease = Comparer(record, leg, engine.database, start)
        progress = ResumePoint(None if start else record.input, start.get(""))
        super().__init__(engine, program, lease, progress, RunControl())
        self.ledger = ClosedLedger(lease, record)
        self.gates = DecidedGates(lease, record, leg, program)
        self.doubts = RecordedDoubts(self)
        self._error: Exception | None = None

    async def to_next_stop(self) -> Stop:
        return await self._drive()  # without the logs and spans of a run

    def _may_be_traced(self) -> bool:
        return False  # A replay stores nothing, so no record could say where its trace went.

    def _failure(self, error: Exception) -> Stop:
        self._error = error
        return super()._failure(error)

    def mismatches(self, stop: Stop) -> Iterator[tuple[Mark, Mismatch]]:
        """A failure past the end of the record is none: the run did not get past that point."""
        leg, error = self._leg, self._error
        found = list(self.lease.mismatches.items())
        position = self._blamed_for(error)
        if error and position and (mark := leg.mark_of(position)):
            found.append((mark, self._explained(error)))
        if found:  # other branches may have been cut short by it
            return iter(found)
        asked = [f"it stopped at the gate '{request.node}'" for request in self.gates.requests]
        reason = stop.error or next(iter(asked), "it did not come to this step")
        return (
            (mark, Mismatch("(failure)", None, reason))
            for place, mark in leg.steps.items()
            if place not in self.lease.reached
        )

    def _explained(self, error: Exception) -> Mismatch:
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if not isinstance(error, Unrecorded) or error.request is None:
            return Mismatch("(failure)", None, one_line(explain(error)))
        name, asked = f"({error.kind} request)", json.loads(error.request)
        where = self.lease.run.id, str(error.position), error.kind
        recorded = self._read(lambda tx: replays.requests_at(tx, *where))
        unused = [request for key, request in recorded.items() if key not in self.ledger.used]
        nearest = min(unused, key=lambda each: len([*differences(each, asked)]), default=None)
        mismatch = nearest and first_mismatch({name: nearest}, {name: asked})
        return mismatch or Mismatch(name, None, asked)
