"""What a worker does by the clock, for each tenant in turn."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import psycopg

from paraph.errors import ParaphError, Unavailable
from paraph.runs.queries import tenant_log
from paraph.storage.database import Database

logger = logging.getLogger("paraph")


class PeriodicJob(NamedTuple):
    """Every worker does every such job, so `do` must be safe to repeat and to run twice at once."""

    name: str
    every_seconds: float
    do: Callable[[str], object]
    """Takes a tenant."""


@contextmanager
def doing(periodic_jobs: Sequence[PeriodicJob], database: Database) -> Iterator[None]:
    """Repeat the jobs during the block. Each has a thread, so that none holds up another."""
    ended = threading.Event()
    threads = [
        threading.Thread(
            target=_repeat, args=(job, database, ended), name="paraph-periodic", daemon=True
        )
        for job in periodic_jobs
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        ended.set()
        deadline = time.monotonic() + 5  # one that waits for the database is left behind
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))


def _repeat(job: PeriodicJob, database: Database, ended: threading.Event) -> None:
    pause = 0.0
    while not ended.wait(pause):
        pause = job.every_seconds
        try:
            names = database.run("", tenant_log.tenants)
        except (Unavailable, psycopg.Error):  # the worker's own loop reports that
            continue
        for tenant in names:
            if ended.is_set():
                return
            try:
                job.do(tenant)
            except Exception as error:
                logger.error(
                    "%s failed for the tenant '%s', and will be tried again: %s",
                    job.name,
                    tenant,
                    error,
                    exc_info=not isinstance(error, ParaphError),
                )
