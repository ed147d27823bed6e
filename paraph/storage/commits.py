"""Commits drivers' writes, fenced, and several runs' at a time.

A commit is one change with its event: see `paraph.commit_steps` for the keys. Whatever arrives
while one transaction is in flight shares the next, so a busy process pays for one round trip and
one flush per batch, and no caller ever waits for a batch to fill.
"""

import asyncio
import json
import queue
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import psycopg
from psycopg.rows import tuple_row

from paraph.storage.database import Connection, Database, Pool

Commit = dict[str, Any]


def send(connection: Connection, commits: Sequence[Commit]) -> list[bool]:
    """Whether each was accepted. Sending a numbered commit twice applies it once."""
    cursor = connection.cursor(row_factory=tuple_row).execute(
        "select paraph.commit_steps(%b::jsonb)", [json.dumps(commits, separators=(",", ":"))]
    )
    ((refused,),) = cursor.fetchall()
    return [index not in refused for index in range(len(commits))]


class _Waiting(NamedTuple):
    commit: Commit
    accepted: "asyncio.Future[bool]"


class Committer:
    """A thread that commits for one event loop, keeping each run's commits in order."""

    def __init__(self, database: Database, loop: asyncio.AbstractEventLoop) -> None:
        self._database = database
        self._pool = Pool(database.connect, 1)
        self._loop = loop
        self._waiting: queue.SimpleQueue[_Waiting | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="paraph-commits", daemon=True)
        self._thread.start()

    def submit(self, commit: Commit) -> "asyncio.Future[bool]":
        waiting = _Waiting(commit, self._loop.create_future())
        self._waiting.put(waiting)
        return waiting.accepted

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()
        self._pool.close()

    def _serve(self) -> None:
        while True:
            arrived = [self._waiting.get()]
            while not self._waiting.empty():
                arrived.append(self._waiting.get())
            # Runs are locked in the order of their ids, by every process.
            batch = sorted(filter(None, arrived), key=lambda each: each.commit["run"])
            if batch:
                self._loop.call_soon_threadsafe(_settle, batch, self._outcomes(batch))
            if None in arrived:
                return

    def _outcomes(self, batch: Sequence[_Waiting]) -> Sequence[bool | Exception]:
        def attempt() -> list[bool]:
            with self._pool.connection() as connection:
                return send(connection, [each.commit for each in batch])

        try:
            return self._database.persist(attempt)
        except Exception as error:
            if len(batch) > 1 and isinstance(error, psycopg.Error):
                # One run's faulty commit must not fail the others.
                return [self._outcomes([each])[0] for each in batch]
            return [error] * len(batch)


def _settle(batch: Sequence[_Waiting], outcomes: Sequence[bool | Exception]) -> None:
    for (_, accepted), outcome in zip(batch, outcomes, strict=True):
        if accepted.cancelled():
            continue
        if isinstance(outcome, Exception):
            accepted.set_exception(outcome)
        else:
            accepted.set_result(outcome)
