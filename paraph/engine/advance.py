"""Advancing a thread: take its lease, drive it, release. Every front end comes through here."""

import os
import secrets
import socket
import time
from typing import NamedTuple

import psycopg
from langgraph.runtime import RunControl

from paraph.engine.engine import Engine
from paraph.engine.executor import RunExecutor
from paraph.engine.lease import Lease
from paraph.engine.loop import CancelledFromInside
from paraph.engine.program import Program
from paraph.engine.stops import ResumePoint, Stop, release
from paraph.runs import failpoints
from paraph.runs.events.threads import RunLeased
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import RunStatus
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction


class LeasedRun(NamedTuple):
    """A run whose lease this process holds."""

    run: RunRow
    program: Program
    progress: ResumePoint


def new_driver() -> str:
    """Names the process for operators, and this one attempt for us."""
    return f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(4)}"


def take(engine: Engine, seen: RunRow, actor: Actor | None = None) -> LeasedRun | None:
    """Take the lease of a queued, lapsed or failed run, if it is still as it was seen."""
    program, driver = engine.catalog.require(seen), new_driver()

    def work(tx: Transaction) -> LeasedRun | None:
        run = runs.find(tx, seen.id, lock=True)
        assert run is not None
        if run.driver != driver:  # else this is a second try, and the first got through
            unchanged = (run.fence, run.fingerprint) == (seen.fence, seen.fingerprint)
            free = run.lapsed or run.status == "queued" or run.status == seen.status == "failed"
            if not (unchanged and free):
                return None
            event = RunLeased("taken_over" if run.lapsed else "resumed", driver, actor)
            run = runs.take_lease(tx, run, driver, engine.settings.lease_seconds)
            events.append(tx, run.id, event)
        return LeasedRun(run, program, ResumePoint.of(tx, run))

    return engine.database.run(seen.tenant, work)


def advance(engine: Engine, taken: LeasedRun, control: RunControl | None = None) -> RunStatus:
    """Drive a run to its next stop. `control` can ask for that to be the end of this step."""
    run, program, progress = taken
    loop, committer, heartbeat = engine.threads
    lease = Lease(run, engine.database, committer)
    drive = RunExecutor(engine, program, lease, progress, control or RunControl())

    def let_go(stop: Stop) -> RunStatus:
        try:
            return engine.database.run(run.tenant, lambda tx: release(tx, run, progress, stop))
        except psycopg.DataError as error:
            if not stop.requests:
                raise
            # The next driver would ask for the same gate, and so would every one after it.
            return let_go(Stop("failed", one_line(f"Its gate cannot be stored: {error}")))

    with heartbeat.keeping(lease):
        try:
            stop = loop.run(drive.to_next_stop())
        except CancelledFromInside:
            stop = Stop(
                "failed", "Some node in this process cancelled the task that drove the run."
            )
        except BaseException:  # such as Ctrl-C: the next driver need not wait for the lease
            let_go(Stop("queued"))
            raise
        if lease.outage:
            raise lease.outage
        failpoints.reach("release.before")
        status = let_go(stop)
    failpoints.reach("release.after")
    return status


def carry_on(engine: Engine, run: RunRow, actor: Actor | None, timeout: float | None) -> None:
    """Bring a run to its next stop, whoever drives it. A failed one gets one more try."""
    engine.threads.loop.refuse_own_thread()
    deadline = None if timeout is None else time.monotonic() + timeout
    retry, pause = run.status == "failed", 0.01
    while retry or run.status in ("queued", "running"):
        if retry or run.status == "queued" or run.lapsed:
            if taken := take(engine, run, actor):
                advance(engine, taken)
        elif deadline is not None and time.monotonic() >= deadline:
            return
        else:
            time.sleep(pause := min(pause * 1.5, 0.2))
        retry, run = False, _look_again(engine, run)


def _look_again(engine: Engine, run: RunRow) -> RunRow:
    return engine.database.run(run.tenant, lambda tx: runs.find(tx, run.id)) or run
