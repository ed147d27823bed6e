"""What a worker does by the clock, for each tenant in turn."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import psycopg

from paraph.errors import ParaphError, Unavailable
from paraph.runs.queries import tenants
from paraph.storage.database import Database

logger = logging.getLogger("paraph")


class PeriodicJob(NamedTuple):
    """Every worker does every chore, so `do` must be safe to repeat and to run twice at once."""

    name: str
    every_seconds: float
    do: Callable[[str], object]
    """Takes a tenant."""


@contextmanager
def doing(chores: Sequence[PeriodicJob], database: Database) -> Iterator[None]:
    """Each has a thread, so that a slow one holds up neither the runs nor the others."""
    ended = threading.Event()
    threads = [
        threading.Thread(
            target=_repeat, args=(chore, database, ended), name="paraph-chore", daemon=True
        )
        for chore in chores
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


def _repeat(chore: PeriodicJob, database: Database, ended: threading.Event) -> None:
    pause = 0.0
    while not ended.wait(pause):
        pause = chore.every_seconds
        try:
            names = database.run("", tenants.names)
        except (Unavailable, psycopg.Error):  # the worker's own loop reports that
            continue
        for tenant in names:
            if ended.is_set():
                return
            try:
                chore.do(tenant)
            except Exception as error:
                logger.error(
                    "%s failed for the tenant '%s', and will be tried again: %s",
                    chore.name,
                    tenant,
                    error,
                    exc_info=not isinstance(error, ParaphError),
                )
