"""One worker: a loop that claims jobs while it has room, and a thread for each run."""

import itertools
import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, Self

import psycopg
from langgraph.runtime import RunControl

from paraph.engine.advance import advance, new_driver, take
from paraph.engine.engine import Engine
from paraph.engine.workers import crash_loops, jobs
from paraph.engine.workers.jobs import Job, Queues
from paraph.engine.workers.periodic import PeriodicJob, doing
from paraph.errors import InvalidInput, Unavailable
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.state.text import one_line
from paraph.storage.database import ConnectionLost

logger = logging.getLogger("paraph")

_MOST_AT_ONCE = 256
# A worker that has room polls this often, as LISTEN would not pass a transaction pooler.
_POLL_SECONDS = 0.05
_RETRY_SECONDS = 0.25
_RECOVERIES_PER_LEASE = 4
_THOROUGH_EVERY = 16


@dataclass(eq=False)
class _Slot:
    job: Job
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
        self._started = self._stopping = self._cut_off = False
        # Only the claiming loop touches these two. Other threads send it changes by the inbox.
        self._slots: set[_Slot] = set()
        self._to_run_alone: list[Job] = []
        """Runs that may kill their worker. Each waits here until it can run alone."""
        self._inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._recoveries, self._recover_at = itertools.count(), 0.0
        self._thread = threading.Thread(target=self._serve, name="paraph-worker", daemon=True)

    def run(self) -> None:
        """Work until `stop`, through any outage of the database."""
        self._begin()
        self._serve()

    def stop(self) -> None:
        """Take nothing new, let each run finish its step, and queue it for another worker.

        It returns at once, and is safe in a signal handler. `run` returns when all is drained.
        """
        self._stopping = True
        self._inbox.put(lambda: None)

    def __enter__(self) -> Self:
        self._begin()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._thread.join()

    def _begin(self) -> None:
        if self._started:
            raise InvalidInput("This worker has already been started. Make another with worker().")
        self._started = True

    def _serve(self) -> None:
        names = [jobs.queue_name(*graph) for graph in self._graphs]
        with (
            closing(Queues(self._engine.database, names, new_driver())) as queues,
            ThreadPoolExecutor(self._concurrency, "paraph-run") as self._threads,
        ):
            served = ", ".join(f"{name} v{version}" for name, version, _ in self._graphs)
            logger.info("Working on %s, up to %d runs at once.", served, self._concurrency)
            try:
                self._turn(queues)  # before a periodic job can lock the rows that it has to recover
                with doing(self._periodic_jobs, self._engine.database):
                    while not self._stopping:
                        self._read_inbox(_RETRY_SECONDS if self._cut_off else _POLL_SECONDS)
                        self._turn(queues)
            finally:  # Ctrl-C too
                self._drain()

    def _turn(self, queues: Queues) -> None:
        if self._stopping:
            return
        try:
            self._recover(queues)
            self._fill(queues)
        except (ConnectionLost, Unavailable, psycopg.Error) as error:
            if not self._cut_off:
                logger.warning("No jobs can be taken for now: %s", one_line(str(error)))
            self._cut_off = True
        else:
            if self._cut_off:
                logger.info("Taking jobs again.")
            self._cut_off = False

    def _recover(self, queues: Queues) -> None:
        if time.monotonic() >= self._recover_at:
            seconds = self._engine.settings.lease_seconds
            thorough = next(self._recoveries) % _THOROUGH_EVERY == 0
            queues.recover(self._to_run_alone, seconds, thorough=thorough)
            self._recover_at = time.monotonic() + seconds / _RECOVERIES_PER_LEASE

    def _fill(self, queues: Queues) -> None:
        for slot in self._slots:
            if slot.alone:
                run = self._look(slot.job)
                if run and crash_loops.deaths(run) >= crash_loops.ALONE_AFTER:
                    return
                slot.alone = False
        if self._to_run_alone and not self._slots:
            self._start(_Slot(self._to_run_alone.pop(0), alone=True))
        elif self._to_run_alone:
            for slot in self._slots:  # other workers can carry these on
                slot.control.request_drain()
        elif room := self._concurrency - len(self._slots):
            for job in queues.claim(room):
                self._start(_Slot(job))

    def _read_inbox(self, timeout: float | None) -> None:
        with suppress(queue.Empty):
            self._inbox.get(timeout=timeout)()
            while True:
                self._inbox.get_nowait()()

    def _drain(self) -> None:
        for slot in self._slots:
            slot.control.request_drain()
        logger.info("Stopping. Runs that have a step to finish: %d.", len(self._slots))
        while self._slots:
            self._read_inbox(None)
        with suppress(Unavailable):  # then the claims lapse
            for job in self._to_run_alone:
                self._hand_back(job)

    def _start(self, slot: _Slot) -> None:
        self._threads.submit(self._work, slot)
        self._slots.add(slot)

    def _work(self, slot: _Slot) -> None:
        try:
            if self._advance(slot) == "alone":
                self._inbox.put(partial(self._to_run_alone.append, slot.job))
        except Exception as error:  # its claim or its lease lapses, and it comes back
            logger.error(
                "Run %s was left for another try: %s",
                slot.job.run_id,
                error,
                exc_info=not isinstance(error, Unavailable),
            )
        finally:
            self._inbox.put(partial(self._slots.discard, slot))

    def _advance(self, slot: _Slot) -> Literal["alone"] | None:
        engine, run = self._engine, self._look(slot.job)
        if run and (run.status == "queued" or run.lapsed) and engine.catalog.find(run):
            deaths = crash_loops.deaths(run)
            if run.lapsed and deaths >= crash_loops.PARKED_AFTER:
                if engine.database.run(run.tenant, partial(crash_loops.park, seen=run)):
                    logger.warning("Thread '%s' keeps killing workers: failed.", run.thread_id)
            elif deaths >= crash_loops.ALONE_AFTER and not slot.alone:
                return "alone"
            elif taken := take(engine, run):
                advance(engine, taken, slot.control)
                return None
        self._hand_back(slot.job)
        return None

    def _look(self, job: Job) -> RunRow | None:
        return self._engine.database.run(job.tenant, lambda tx: runs.find(tx, job.run_id))

    def _hand_back(self, job: Job) -> None:
        self._engine.database.run(job.tenant, lambda tx: jobs.hand_back(tx, job.run_id))
