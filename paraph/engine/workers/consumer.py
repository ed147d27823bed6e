"""Keeps one of Procrastinate's workers running on Paraph's database, through any outage."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psycopg
from procrastinate import App, BaseConnector
from procrastinate.jobs import Job
from procrastinate.manager import JobManager

from paraph.errors import Unavailable
from paraph.state.text import one_line
from paraph.storage import job_connector
from paraph.storage.connections import ConnectionLost, needing_primary
from paraph.storage.database import Database, Row

logger = logging.getLogger("paraph")

_FAILURES = (ConnectionLost, Unavailable, psycopg.Error)
_RESTART_SECONDS = 0.25
_FORGOTTEN_AFTER = 24 * 3600
"""Procrastinate deletes the row of a worker that has had no heartbeat for this many seconds."""
# A claim or a heartbeat that a crash of the server undoes is simply made again.
_SETTINGS = "set local synchronous_commit = off; set local lock_timeout = 1000; "


class Connector(BaseConnector):
    """One connection for a worker's queues. Each query is tried once.

    A claim whose reply was lost must not be hidden by a retry. The error ends Procrastinate's
    worker, so its claims show as stalled, and they are given out again.
    """

    def __init__(self, database: Database) -> None:
        self._pool = database.pool.reserve(1)
        self._thread = ThreadPoolExecutor(1, "paraph-queue")
        self.failed_at = -math.inf
        """When a query last failed, by `time.monotonic`."""
        self._cut_off = False

    def get_sync_connector(self) -> BaseConnector:
        return self

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def execute_query_all_async(self, query: str, **arguments: Any) -> list[Row]:
        return await asyncio.wrap_future(self._thread.submit(self._execute, query, arguments))

    async def execute_query_one_async(self, query: str, **arguments: Any) -> Row:
        return (await self.execute_query_all_async(query, **arguments))[0]

    async def execute_query_async(self, query: str, **arguments: Any) -> None:
        """These end a job or mark a worker. The rescuer makes up for any that is lost."""
        with suppress(*_FAILURES):
            await self.execute_query_all_async(query, **arguments)

    def _execute(self, query: str, arguments: dict[str, Any]) -> list[Row]:
        try:
            with self._pool.connection() as connection, needing_primary():
                rows = job_connector.execute(connection, query, arguments, _SETTINGS)
        except psycopg.errors.RaiseException:  # The job had already been ended by the rescuer.
            raise
        except _FAILURES as error:
            if not self._cut_off:
                logger.warning("No jobs can be taken for now: %s", one_line(str(error)))
            self._cut_off, self.failed_at = True, time.monotonic()
            raise
        if self._cut_off:
            logger.info("Taking jobs again.")
        self._cut_off = False
        return rows


class _Choosing(JobManager):
    """Lets a worker say, before each claim, which of its queues it can take from."""

    def __init__(self, connector: Connector, open_queues: Callable[[], list[str]]) -> None:
        super().__init__(connector)
        self._open_queues = open_queues

    async def fetch_job(self, queues: Iterable[str] | None, worker_id: int) -> Job | None:
        return await super().fetch_job(now, worker_id) if (now := self._open_queues()) else None

    async def defer_periodic_job(
        self, job: Job, periodic_id: str, defer_timestamp: int
    ) -> int | None:
        """Skip a turn that falls in an outage, for which Procrastinate would log a traceback."""
        with suppress(*_FAILURES):
            return await super().defer_periodic_job(job, periodic_id, defer_timestamp)
        return None


def new_app(connector: Connector, open_queues: Callable[[], list[str]]) -> App:
    app = App(connector=connector)
    app.job_manager = _Choosing(connector, open_queues)
    return app


async def consume(
    app: App,
    *,
    concurrency: int,
    poll_seconds: float,
    lease_seconds: float,
    first: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Do the app's jobs until cancelled. `first` is awaited at the start, and after each outage.

    Procrastinate's worker ends at the database's first error, so it is started again. It does not
    wait for its jobs then: their work is on threads, which go on.
    """
    task = asyncio.current_task()
    while task and not task.cancelling():
        try:
            if first:
                await first()
            await app.run_worker_async(
                name="paraph",
                concurrency=concurrency,
                fetch_job_polling_interval=poll_seconds,
                listen_notify=False,  # LISTEN would not pass a transaction pooler.
                abort_job_polling_interval=_FORGOTTEN_AFTER,  # Nothing asks to abort a job.
                update_heartbeat_interval=lease_seconds / 4,
                stalled_worker_timeout=_FORGOTTEN_AFTER,
                shutdown_graceful_timeout=0,
                delete_jobs="always",
                install_signal_handlers=False,
            )
        except _FAILURES:
            pass  # The connector has reported it.
        if not task.cancelling():
            await asyncio.sleep(_RESTART_SECONDS)
