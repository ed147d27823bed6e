"""One worker: Procrastinate hands it jobs, and it advances each job's run on a thread."""

import asyncio
import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Self
from uuid import UUID

from langgraph.runtime import RunControl
from procrastinate import JobContext

from paraph.engine.advance import advance, take
from paraph.engine.engine import Engine
from paraph.engine.heartbeat import LEASES_OF_GRACE
from paraph.engine.os_signals import wait_heeding_signals
from paraph.engine.workers import crash_loops
from paraph.engine.workers.consumer import Connector, consume, new_app
from paraph.engine.workers.periodic import Periodic, PeriodicJob
from paraph.errors import InvalidInput, ParaphError, Unavailable
from paraph.runs.queries import jobs, runs
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction

logger = logging.getLogger("paraph")

_MOST_AT_ONCE = 256
_POLL_SECONDS = 0.04
_CHECK_SECONDS = 0.1
_BLOCKED_AFTER = 1
"""A worker whose event loop has been blocked for this many seconds takes no more runs."""


class Stuck(ParaphError):
    """The worker has long been unable to run anything, and only a new process can."""


@dataclass(eq=False)
class _Slot:
    """A job that this worker is doing."""

    job: int | None
    tenant: str
    run_id: UUID
    suspected: bool
    alone: bool = False
    control: RunControl = field(default_factory=RunControl)


class Worker:
    """Advances the runs of every tenant whose very graph this process has.

    Call `run`, or use it in a `with` block, which runs it on a thread. It runs once.
    """

    def __init__(
        self, engine: Engine, *, concurrency: int, periodic_jobs: Sequence[PeriodicJob]
    ) -> None:
        if type(concurrency) is not int or not 1 <= concurrency <= _MOST_AT_ONCE:
            raise InvalidInput(
                f"The concurrency must be a whole number from 1 to {_MOST_AT_ONCE}. "
                "For more, start more workers."
            )
        self._engine, self._concurrency, self._periodic_jobs = engine, concurrency, periodic_jobs
        self._graphs = engine.catalog.fingerprints()
        self._ordinary = [jobs.queue_of(*graph, suspected=False) for graph in self._graphs]
        self._suspected = [jobs.queue_of(*graph, suspected=True) for graph in self._graphs]
        self._started = self._stopping = self._gives_up = False
        self._trouble: str | None = None
        self._slots: set[_Slot] = set()
        self._failure: BaseException | None = None
        self._ended = threading.Event()

    def run(self, *, give_up: bool = False) -> None:
        """Work until `stop`, through any outage of the database.

        Args:
            give_up: Raise if nodes that hang keep the worker from taking runs for ten leases, so
                that the process can exit for its service manager. Otherwise wait for them to end.
        """
        self._gives_up = give_up
        self.__enter__()
        try:
            wait_heeding_signals(self._ended)
        finally:  # Ctrl-C too
            self.__exit__()

    def stop(self) -> None:
        """Take nothing new, let each run finish its step, and queue it for another worker.

        It returns at once, and is safe in a signal handler. `run` returns when all is drained.
        """
        self._stopping = True
        for slot in self._slots.copy():
            slot.control.request_drain()

    def __enter__(self) -> Self:
        if self._started:
            raise InvalidInput("This worker has already been started. Make another with worker().")
        self._started = True
        threading.Thread(target=self._serve, name="paraph-worker", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        wait_heeding_signals(self._ended)
        if self._failure:
            raise self._failure

    def _serve(self) -> None:
        self._threads = ThreadPoolExecutor(self._concurrency, "paraph-run")
        try:
            with (
                closing(Connector(self._engine.database)) as connector,
                closing(Periodic(self._engine, connector, self._periodic_jobs)) as periodic,
            ):
                asyncio.run(self._supervise(connector, periodic))
        except BaseException as error:
            logger.exception("The worker cannot go on.")
            self._failure = error
        finally:
            self._threads.shutdown(wait=False)
            self._ended.set()

    async def _supervise(self, connector: Connector, periodic: Periodic) -> None:
        app, lease = new_app(connector, self._open_queues), self._engine.settings.lease_seconds
        app.task(name=jobs.TASK, pass_context=True)(self._do)
        served = ", ".join(f"{name} v{version}" for name, version, _ in self._graphs)
        logger.info("Working on %s, up to %d runs at once.", served, self._concurrency)
        taking = consume(
            app, concurrency=self._concurrency, poll_seconds=_POLL_SECONDS, lease_seconds=lease
        )
        loops = taking, periodic.run(), periodic.wake_runs()
        consumers = [asyncio.create_task(each) for each in loops]
        try:
            await self._watch(consumers)
        finally:
            for consumer in consumers:
                consumer.cancel()
            await asyncio.wait(consumers)

    async def _watch(self, consumers: Sequence["asyncio.Task[None]"]) -> None:
        """Check the process's health until the worker has been stopped and its runs have left."""
        healthy_at, draining = time.monotonic(), False
        longest = self._engine.settings.lease_seconds * LEASES_OF_GRACE
        while self._slots or not draining:
            if self._stopping and not draining:
                draining = True
                logger.info("Stopping. Runs that have a step to finish: %d.", len(self._slots))
                continue
            await asyncio.sleep(_CHECK_SECONDS)
            for consumer in consumers:
                if consumer.done() and not self._stopping:
                    self.stop()
                    self._failure = consumer.exception()
                    logger.error("The worker cannot go on.", exc_info=self._failure)
            if not self._check_health():
                healthy_at = time.monotonic()
            elif self._gives_up and time.monotonic() - healthy_at > longest:
                self.stop()
                self._failure = Stuck(f"{self._trouble}. Mend that, and start the worker again.")
                # A clogged worker's runs can still finish their steps. A blocked one's cannot.
                if self._engine.threads.loop.blockage().seconds > longest:
                    return

    def _check_health(self) -> str | None:
        """Return why the process should take no more runs, if anything. Log each change."""
        loop, trouble = self._engine.threads.loop, None
        if loop.node_threads.is_clogged:
            trouble = (
                f"{loop.node_threads.abandoned} sync nodes have timed out and still hold their "
                "threads, as when a call has no time-out of its own"
            )
        elif loop.blockage().seconds >= _BLOCKED_AFTER:
            trouble = "An async node blocks the event loop, as when it makes a sync call"
        if trouble and not self._trouble:
            logger.warning("%s. No runs are taken until that ends.", trouble)
        elif self._trouble and not trouble:
            logger.info("Taking runs again.")
        self._trouble = trouble
        return trouble

    def _open_queues(self) -> list[str]:
        slots = self._slots.copy()
        # Runs outlive a restart of Procrastinate's worker, so its own count can be too low.
        full = len(slots) >= self._concurrency or any(slot.alone for slot in slots)
        if full or self._stopping or self._trouble:
            return []
        has_suspect = any(slot.suspected for slot in slots)
        return self._ordinary if has_suspect else self._ordinary + self._suspected

    async def _do(self, context: JobContext, run: str, tenant: str) -> None:
        slot = _Slot(context.job.id, tenant, UUID(run), context.job.queue in self._suspected)
        self._slots.add(slot)
        await asyncio.shield(asyncio.wrap_future(self._threads.submit(self._work, slot)))

    def _work(self, slot: _Slot) -> None:
        try:
            if not self._advance(slot):
                self._engine.database.run(slot.tenant, partial(_hand_back, slot=slot))
        except Exception as error:  # The rescuer gives it another job.
            logger.error(
                "Run %s was left for another try: %s",
                slot.run_id,
                error,
                exc_info=not isinstance(error, Unavailable),
            )
        finally:
            self._slots.discard(slot)

    def _advance(self, slot: _Slot) -> bool:
        """Return False if the run was not ours to take."""
        engine = self._engine
        run = engine.database.run(slot.tenant, lambda tx: runs.find(tx, slot.run_id))
        if not (run and run.is_free and engine.catalog.find(run)):
            return False
        if run.lapsed and run.deaths >= crash_loops.PARKED_AFTER:
            if parked := engine.database.run(run.tenant, partial(crash_loops.park, seen=run)):
                logger.warning("Thread '%s' keeps killing workers: failed.", run.thread_id)
            return parked
        if run.deaths >= jobs.SUSPECTED_AFTER and not slot.suspected:
            return False
        if run.deaths >= crash_loops.ALONE_AFTER:
            self._clear_the_way(slot, run)
        if self._stopping or any(other.alone for other in self._slots - {slot}):
            return False
        if taken := take(engine, run, job=slot.job):
            advance(engine, taken, slot.control, one_step=slot.suspected)
        return taken is not None

    def _clear_the_way(self, slot: _Slot, run: RunRow) -> None:
        """Wait until the other runs have finished their steps. Other workers carry them on."""
        slot.alone = True
        logger.warning("Thread '%s' may kill its worker, so its step runs alone.", run.thread_id)
        while (others := self._slots - {slot}) and not self._stopping:
            for other in others:
                other.control.request_drain()
            time.sleep(_CHECK_SECONDS)


def _hand_back(tx: Transaction, slot: _Slot) -> None:
    """Give up a job. Its run gets a new one if it still needs one."""
    if (run := runs.find(tx, slot.run_id, lock=True)) and run.job == slot.job:
        runs.schedule(tx, run)
