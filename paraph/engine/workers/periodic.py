"""What workers do by the clock, as Procrastinate's periodic jobs."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import psycopg

from paraph.engine.engine import Engine
from paraph.engine.workers.consumer import Connector, consume, new_app
from paraph.engine.workers.rescuer import Rescuer
from paraph.errors import ParaphError, Unavailable
from paraph.runs.queries import jobs, tenant_log
from paraph.storage.connections import ConnectionLost

T = TypeVar("T")

logger = logging.getLogger("paraph")

_POLL_SECONDS = 0.25
_WAKE_SECONDS = 0.25
_LONGEST_GOODBYE = 5
# A step of the clock outside these bounds, within one poll, is a jump.
_CLOCK_STEPS = (-1, 10)


class PeriodicJob(NamedTuple):
    """Work for each tenant in turn. It must be safe to repeat, and to run twice at once."""

    name: str
    every_seconds: float
    do: Callable[[str], object]
    """Takes a tenant."""


def cron(seconds: float) -> str:
    """Return a schedule that fires at least this often, but at most once a second."""
    if seconds < 60:
        return f"* * * * * */{max(int(seconds), 1)}"
    if seconds < 3600:
        return f"*/{int(seconds // 60)} * * * *"
    return f"0 */{int(seconds // 3600)} * * *" if seconds < 86400 else "0 0 * * *"


class Periodic:
    """Shares the periodic jobs with the other workers that have the same graphs.

    Those with other graphs have their own queue, as only a workflow's code can erase its runs.
    """

    def __init__(
        self, engine: Engine, connector: Connector, periodic_jobs: Sequence[PeriodicJob]
    ) -> None:
        self._database, self._lease = engine.database, engine.settings.lease_seconds
        self._queue = jobs.queue_name("periodic", engine.catalog.fingerprints())
        self._app = new_app(connector, lambda: [self._queue])
        self._first_turns: list[Callable[[], Awaitable[object]]] = []
        self._threads: set[threading.Thread] = set()
        self._ended = False
        rescuer = Rescuer(engine.database, connector, self._lease, self._on_thread)
        self._wake = partial(self._on_thread, rescuer.wake)
        self._add("Rescuing runs", self._lease / 4, rescuer.rescue)
        self._add("Finding lost jobs", self._lease * 4, rescuer.find_lost_jobs)
        for job in periodic_jobs:
            work = partial(self._on_thread, partial(self._for_each_tenant, job))
            self._add(job.name, job.every_seconds, work)

    async def run(self) -> None:
        """Do each job at once, and then on its schedule, until cancelled."""
        while True:
            consuming = asyncio.create_task(
                consume(
                    self._app,
                    concurrency=len(self._first_turns) + 1,
                    poll_seconds=_POLL_SECONDS,
                    lease_seconds=self._lease,
                    first=self._begin,
                )
            )
            try:
                # Procrastinate would wait out a step back, and catch up on every turn of one ahead.
                await _until_the_clock_jumps(consuming)
            finally:
                consuming.cancel()
                with suppress(asyncio.CancelledError):
                    await consuming
            if (task := asyncio.current_task()) and task.cancelling():
                return

    async def wake_runs(self) -> None:
        """Look for runs whose time has come, until cancelled.

        Every worker does so for itself, because a periodic job fires at most once a second.
        """

        async def wake_all() -> None:
            while await self._wake():
                pass

        while True:
            await _reporting("Waking runs", wake_all)
            await asyncio.sleep(_WAKE_SECONDS)

    def close(self) -> None:
        """Wait a little for the jobs under way. One that waits for the database is left behind."""
        self._ended, deadline = True, time.monotonic() + _LONGEST_GOODBYE
        for thread in self._threads.copy():
            thread.join(max(deadline - time.monotonic(), 0))

    def _add(self, name: str, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        under_way: set[asyncio.Task[None]] = set()

        async def turn(timestamp: int) -> None:
            if not under_way:  # A slow job skips its next turns, and holds up no other.
                under_way.add(doing := asyncio.ensure_future(_reporting(name, work)))
                doing.add_done_callback(under_way.discard)
                await asyncio.shield(doing)

        task = self._app.task(name=name, queue=self._queue)(turn)
        self._app.periodic(cron=cron(seconds), periodic_id=self._queue)(task)
        self._first_turns.append(partial(task.defer_async, timestamp=0))

    async def _begin(self) -> None:
        for defer in self._first_turns:
            await defer()

    def _for_each_tenant(self, job: PeriodicJob) -> None:
        for tenant in self._database.run("", tenant_log.tenants):
            if self._ended:
                return
            try:
                job.do(tenant)
            except Exception as error:
                _report(f"{job.name} failed for the tenant '{tenant}'", error)

    def _on_thread(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        """Use a daemon thread, so that work which waits for the database cannot hold up an exit."""
        outcome: Future[T] = Future()

        def call() -> None:
            try:
                if outcome.set_running_or_notify_cancel():
                    outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)
            finally:
                self._threads.discard(thread)

        thread = threading.Thread(target=call, name="paraph-periodic", daemon=True)
        self._threads.add(thread)
        thread.start()
        return asyncio.wrap_future(outcome)


async def _until_the_clock_jumps(consuming: "asyncio.Task[Any]") -> None:
    before = time.time()
    while not consuming.done():
        await asyncio.sleep(_POLL_SECONDS)
        step, before = time.time() - before, time.time()
        if not _CLOCK_STEPS[0] < step < _CLOCK_STEPS[1]:
            return


async def _reporting(name: str, work: Callable[[], Awaitable[object]]) -> None:
    try:
        await work()
    except (ConnectionLost, Unavailable, psycopg.OperationalError):
        pass  # The worker has reported the outage.
    except Exception as error:
        _report(f"{name} failed", error)


def _report(what: str, error: Exception) -> None:
    exc_info = not isinstance(error, ParaphError)
    logger.error("%s, and will be tried again: %s", what, error, exc_info=exc_info)
