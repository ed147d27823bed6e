"""Advancing a run: take its lease, execute it, end the lease. Workers and callers both do so."""

import os
import secrets
import socket
import time
from functools import partial
from typing import NamedTuple

import psycopg
from langgraph.runtime import RunControl

from paraph.engine import telemetry
from paraph.engine.callers import visiting
from paraph.engine.doubts import Doubts
from paraph.engine.engine import Engine
from paraph.engine.executor import RunExecutor
from paraph.engine.lease import DatabaseLease
from paraph.engine.ledger import Ledger
from paraph.engine.loop import CancelledFromInside
from paraph.engine.program import Program
from paraph.engine.stops import ResumePoint, Stop, end_lease
from paraph.engine.waiting import RunGates
from paraph.gates import deadlines
from paraph.runs import failpoints
from paraph.runs.events.threads import RunLeased
from paraph.runs.queries import events, jobs, runs
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import RunStatus
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction


class LeasedRun(NamedTuple):
    """A run whose lease this process holds."""

    run: RunRow
    program: Program
    start: ResumePoint


def new_driver() -> str:
    """Return a value for a run's `driver` column. It names the process and this one lease."""
    return f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(4)}"


def take(
    engine: Engine, seen: RunRow, actor: Actor | None = None, *, job: int | None = None
) -> LeasedRun | None:
    """Take the lease of a free or failed run, if it is still as it was seen.

    A worker gives the `job` that it is doing, which it will end itself.
    """
    program, driver = engine.catalog.require(seen), new_driver()

    def work(tx: Transaction) -> tuple[LeasedRun | None, bool]:
        run = runs.get(tx, seen.id, lock=True)
        if run.driver != driver:  # Otherwise this is a retry, and the first attempt committed.
            unchanged = (run.fence, run.fingerprint) == (seen.fence, seen.fingerprint)
            free = run.is_free or run.status == seen.status == "failed"
            if not (unchanged and free):
                return None, False
            event = RunLeased("taken_over" if run.lapsed else "resumed", driver, actor)
            if run.job != job:
                jobs.drop(tx, run.job)
            run = runs.take_lease(tx, run, driver, engine.settings.lease_seconds)
            events.append(tx, run.id, event)
        start = ResumePoint.of(tx, run)
        if expired := deadlines.expire(tx, start.gates):
            start = ResumePoint.of(tx, run)
        return LeasedRun(run, program, start), expired

    taken, expired = engine.database.run(seen.tenant, work)
    if expired:
        failpoints.reach("expiry.after_commit")
    return taken


def advance(
    engine: Engine, taken: LeasedRun, control: RunControl | None = None, *, one_step: bool = False
) -> RunStatus:
    """Execute a run to its next stop. `control` can ask for that to be the end of this step."""
    run, program, start = taken
    loop, committer, heartbeat = engine.threads
    lease = DatabaseLease(run, engine.database, committer, heartbeat)
    ledger, gates = (
        Ledger(lease, start.effects, start.set_aside, start.waits),
        RunGates(start.gates, start.passed, start.turn_began),
    )
    doubts = Doubts(program, ledger, gates, run.restored_at, start.decided_since_restore)
    visitor, control = visiting.get(), control or RunControl()
    tap = visitor.tap if visitor else None
    executor = RunExecutor(engine, program, start, lease, ledger, gates, doubts, control, tap=tap)
    if visitor:
        visitor.takes(control)
    lease.at_work = executor.saver.positions.values
    if one_step:
        lease.on_step = executor.control.request_drain
    caller = telemetry.caller()

    async def execute() -> Stop:
        with telemetry.lease(run, caller) as report:
            stop = await executor.to_next_stop()
            report("lost" if lease.lost else stop.status)
        return stop

    def end(stop: Stop) -> RunStatus:
        try:
            return engine.database.run(run.tenant, lambda tx: end_lease(tx, lease, start, stop))
        except psycopg.DataError as error:
            if not stop.requests:
                raise
            # Fail the run, or every later executor would ask for the same gate.
            return end(Stop("failed", one_line(f"Its gate cannot be stored: {error}")))

    with heartbeat.keeping(lease):
        try:
            if visitor and visitor.loop:
                stop = visitor.execute(execute())
            else:
                stop = loop.run(execute(), owner=lease)
        except CancelledFromInside:
            reason = "One of its nodes cancelled the task that drove the run."
            stop = Stop("failed", reason)
        except BaseException:  # After Ctrl-C, say, nobody need wait for the lease to lapse.
            end(Stop("queued"))
            raise
        if lease.outage:
            raise lease.outage
        if lease.lost and stop.status == "failed":  # The heartbeat may be handing it back.
            stop = Stop("queued")
        failpoints.reach("release.before")
        status = end(stop)
    failpoints.reach("release.after")
    return status


def carry_on(engine: Engine, run: RunRow, actor: Actor | None, timeout: float | None) -> None:
    """Bring a run to its next stop, whoever executes it. A failed run gets one more try."""
    engine.threads.loop.refuse_own_thread()
    deadline = None if timeout is None else time.monotonic() + timeout
    retry, pause = run.status == "failed", 0.01
    while retry or run.is_free or run.status == "running":
        if visitor := visiting.get():
            visitor.require_present()
        if retry or run.is_free:
            if taken := take(engine, run, actor):
                advance(engine, taken)
        elif deadline is not None and time.monotonic() >= deadline:
            return
        else:
            time.sleep(pause := min(pause * 1.5, 0.2))
        retry, run = False, engine.database.run(run.tenant, partial(runs.get, key=run.id))
