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
from contextlib import suppress
from typing import Any, NamedTuple

import psycopg
from psycopg.rows import tuple_row

from paraph.storage.database import Connection, Database, Pool

Commit = dict[str, Any]
_Outcome = bool | Exception | None

# Between tries at a run whose row is locked, in seconds.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 0.05


def send(
    connection: Connection, commits: Sequence[Commit], *, wait: bool = True
) -> list[bool | None]:
    """Whether each was accepted. Sending a numbered commit twice applies it once.

    Without `wait`, the commits of a run whose row is locked give None, and must be sent again.
    """
    cursor = connection.cursor(row_factory=tuple_row).execute(
        "select paraph.commit_steps(%b::jsonb, %b)",
        [json.dumps(commits, separators=(",", ":")), wait],
    )
    ((accepted,),) = cursor.fetchall()
    return list(accepted)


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
        """Never waits for a run's row: whoever holds that one would hold up every other run."""
        held_over: list[_Waiting] = []
        pause = _SHORTEST_PAUSE
        while None not in (arrived := self._arrivals(pause if held_over else None)):
            batch = [*held_over, *filter(None, arrived)]
            outcomes = self._outcomes(batch)
            held_over = [each for each, got in zip(batch, outcomes, strict=True) if got is None]
            pause = min(pause * 2, _LONGEST_PAUSE) if held_over else _SHORTEST_PAUSE
            with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
                self._loop.call_soon_threadsafe(_settle, batch, outcomes)

    def _arrivals(self, timeout: float | None) -> list[_Waiting | None]:
        arrived = []
        with suppress(queue.Empty):
            arrived.append(self._waiting.get(timeout=timeout))
        while not self._waiting.empty():
            arrived.append(self._waiting.get())
        return arrived

    def _outcomes(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome]:
        def attempt() -> list[bool | None]:
            with self._pool.connection() as connection:
                return send(connection, [each.commit for each in batch], wait=False)

        try:
            return self._database.persist(attempt)
        except Exception as error:
            if len(batch) > 1 and isinstance(error, psycopg.Error):
                return self._one_by_one(batch)
            return [error] * len(batch)

    def _one_by_one(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome]:
        """One run's faulty commit must not fail the others."""
        outcomes: list[_Outcome] = []
        busy = set()
        for each in batch:
            run = each.commit["run"]
            outcomes.append(None if run in busy else self._outcomes([each])[0])
            if outcomes[-1] is None:
                busy.add(run)
        return outcomes


def _settle(batch: Sequence[_Waiting], outcomes: Sequence[_Outcome]) -> None:
    for (_, accepted), outcome in zip(batch, outcomes, strict=True):
        if outcome is None or accepted.cancelled():
            continue
        if isinstance(outcome, Exception):
            accepted.set_exception(outcome)
        else:
            accepted.set_result(outcome)
