"""Commits drivers' writes, fenced, and several runs' at a time.

A commit is one change with its event: see `paraph.commit_steps` for the keys. Whatever arrives
while one transaction is in flight shares the next, so a busy process pays for one round trip and
one flush per batch, and no caller ever waits for a batch to fill.
"""

import asyncio
import contextvars
import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

import psycopg
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGconn
from psycopg.rows import tuple_row

from paraph.runs.events import EventBody
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Connection, Database, Pool

Commit = dict[str, Any]
_Outcome = bool | Exception | None

# Between tries at a run whose row is locked, in seconds.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 0.05


def fenced_commit(run: RunRow, event: EventBody, changes: dict[str, Any]) -> Commit:
    """Changes with their event, which the database accepts only while the run has this fence."""
    kind, body = event.encoded()
    fence = {"tenant": run.tenant, "run": str(run.id), "fence": run.fence}
    return {**fence, "event": kind, "body": body.decode(), **changes}


def send(
    connection: Connection, commits: Sequence[Commit], *, wait: bool = True
) -> list[bool | None]:
    """Whether each was accepted. Sending a numbered commit twice applies it once.

    Without `wait`, the commits of a run whose row is locked give None, and must be sent again.
    """
    cursor = connection.cursor(row_factory=tuple_row).execute(
        "select paraph.commit_steps(%b::jsonb, %b)", [_as_json(commits), wait]
    )
    ((accepted,),) = cursor.fetchall()
    return list(accepted)


async def _send_on_loop(wire: PGconn, commits: Sequence[Commit]) -> list[bool | None] | None:
    """As `send` without `wait`, or None if the server refused the statement."""
    loop, ready, socket = asyncio.get_running_loop(), asyncio.Event(), wire.socket
    query = b"select to_json(paraph.commit_steps($1::jsonb, false))"
    wire.send_query_params(query, [_as_json(commits).encode()])
    loop.add_reader(socket, ready.set)
    try:
        while wire.flush():  # larger than the socket's buffer
            loop.add_writer(socket, ready.set)
            ready.clear()
            await ready.wait()
            loop.remove_writer(socket)
            wire.consume_input()
        reply = None
        while True:
            while wire.is_busy():
                ready.clear()
                await ready.wait()
                wire.consume_input()
            if (result := wire.get_result()) is None:
                return json.loads(reply) if reply else None
            # An error in committing follows the row, and voids it.
            reply = result.get_value(0, 0) if result.status == ExecStatus.TUPLES_OK else None
    finally:
        loop.remove_reader(socket)
        loop.remove_writer(socket)


def _as_json(commits: Sequence[Commit]) -> str:
    return json.dumps(commits, separators=(",", ":"))


class _Waiting(NamedTuple):
    commit: Commit
    accepted: "asyncio.Future[bool]"


class Committer:
    """Commits for one event loop, keeping each run's commits in order."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pool = Pool(database.connect, 1)
        self._thread = ThreadPoolExecutor(1, "paraph-commit")  # nodes may hold all of the loop's
        self._waiting: list[_Waiting] = []
        self._arrived = asyncio.Event()
        self._serving: asyncio.Task[None] | None = None

    def submit(self, commit: Commit) -> "asyncio.Future[bool]":
        waiting = _Waiting(commit, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        self._arrived.set()
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve(), context=contextvars.Context())
        return waiting.accepted

    def close(self) -> None:
        """Once the loop has ended."""
        self._thread.shutdown(wait=False)
        self._pool.close()

    async def _serve(self) -> None:
        """Never waits for a run's row: whoever holds that one would hold up every other run.

        It ends when idle, as asyncio complains of a task that is still pending at exit.
        """
        held_over: list[_Waiting] = []
        pause = _SHORTEST_PAUSE
        while held_over or self._waiting:
            if held_over:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._arrived.wait(), pause)
            self._arrived.clear()
            batch, self._waiting = held_over + self._waiting, []
            outcomes = await self._at_once(batch) or await self._patiently(batch)
            held_over = [each for each, got in zip(batch, outcomes, strict=True) if got is None]
            pause = min(pause * 2, _LONGEST_PAUSE) if held_over else _SHORTEST_PAUSE
            _settle(batch, outcomes)

    async def _at_once(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome] | None:
        """The usual case, without the cost of a thread. None leaves any trouble to that."""
        if self._pool.has_idle and os.name == "posix":
            with suppress(Exception), self._pool.connection() as connection:
                return await _send_on_loop(connection.pgconn, [each.commit for each in batch])
        return None

    async def _patiently(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome]:
        try:
            return await asyncio.wrap_future(self._thread.submit(self._outcomes, batch))
        except RuntimeError as error:  # no thread can be started
            return [error] * len(batch)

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
