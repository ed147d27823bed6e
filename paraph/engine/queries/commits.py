"""Commits executors' writes under their fences, for several runs at a time.

A commit is one change with its event: see `paraph.commit_steps` for the keys. Whatever arrives
while one transaction is in flight shares the next, so a busy process pays for one round trip and
one flush per batch, and no caller ever waits for a batch to fill.
"""

import asyncio
import json
import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

import psycopg
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGconn
from psycopg.rows import tuple_row
from pydantic_core import PydanticSerializationError, to_json

from paraph.engine.loop import shared_context
from paraph.runs.events import EventBody
from paraph.runs.queries.runs import RunRow
from paraph.storage.connections import Silent, needing_primary
from paraph.storage.database import Connection, Database, locked_out

Commit = dict[str, Any]
_Accepted = list[bool | None]
_Outcome = bool | Exception | None

_STATEMENT = b"select to_json(paraph.commit_steps($1::jsonb, $2))"
# The pause between tries at a run whose row is locked, in seconds.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 0.05


def fenced_commit(run: RunRow, event: EventBody, changes: dict[str, Any]) -> Commit:
    """Return changes and their event as a commit that is accepted only under the run's fence."""
    kind, body = event.encoded()
    fence = {"tenant": run.tenant, "run": str(run.id), "fence": run.fence}
    return {**fence, "event": kind, "body": body.decode(), **changes}


def send(connection: Connection, commits: Sequence[Commit], *, wait: bool = True) -> _Accepted:
    """Return whether each commit was accepted. Sending a numbered commit twice applies it once.

    Without `wait`, the commits of a run whose row is locked give None, and must be sent again.
    """
    cursor = psycopg.RawCursor(connection, row_factory=tuple_row)
    ((accepted,),) = cursor.execute(_STATEMENT, _parameters(commits, wait))
    return list(accepted)


async def _send_on_loop(
    wire: PGconn, commits: Sequence[Commit], patience: float
) -> _Accepted | None:
    """Do as `send` without `wait`, never blocking. Return None if the server refuses it."""
    loop, ready, socket = asyncio.get_running_loop(), asyncio.Event(), wire.socket
    silent = False

    async def exchange() -> None:
        if silent:
            raise Silent(patience)
        ready.clear()
        await ready.wait()
        wire.consume_input()

    def time_out() -> None:
        nonlocal silent
        silent = True
        ready.set()

    wire.send_query_params(_STATEMENT, [each.encode() for each in _parameters(commits, False)])
    timer = loop.call_later(patience, time_out)
    loop.add_reader(socket, ready.set)
    try:
        while wire.flush():  # The batch is larger than the socket's buffer.
            loop.add_writer(socket, ready.set)
            try:
                await exchange()
            finally:
                loop.remove_writer(socket)
        reply = None
        while True:
            while wire.is_busy():
                await exchange()
            if (result := wire.get_result()) is None:
                return json.loads(reply) if reply else None
            # An error in committing follows the row, and voids it.
            reply = result.get_value(0, 0) if result.status == ExecStatus.TUPLES_OK else None
    finally:
        timer.cancel()
        loop.remove_reader(socket)


def _parameters(commits: Sequence[Commit], wait: bool) -> tuple[str, str]:
    return to_json(commits).decode(), str(wait)  # This takes under half the time of `json.dumps`.


class _Waiting(NamedTuple):
    commit: Commit
    accepted: "asyncio.Future[bool]"
    deadline: float
    """When to stop waiting for a run's row that another session has locked."""


class Committer:
    """Commits for one event loop, keeping each run's commits in order."""

    def __init__(
        self, database: Database, longest_wait: float, loop: asyncio.AbstractEventLoop
    ) -> None:
        self._loop = loop
        self._database, self._longest_wait = database, longest_wait
        self._pool = database.pool.reserve(1)
        self._thread = ThreadPoolExecutor(1, "paraph-commit")  # Nodes may hold all other threads.
        self._waiting: list[_Waiting] = []
        self._arrived = asyncio.Event()
        self._serving: asyncio.Task[None] | None = None

    def submit(self, commit: Commit) -> "asyncio.Future[bool]":
        deadline = time.monotonic() + self._longest_wait
        waiting = _Waiting(commit, asyncio.get_running_loop().create_future(), deadline)
        self._waiting.append(waiting)
        self._arrived.set()
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve(), context=shared_context())
        return waiting.accepted

    def submit_from_any_loop(self, commit: Commit) -> "asyncio.Future[bool]":
        """An async caller's run executes on the caller's loop, and still shares these batches."""
        if asyncio.get_running_loop() is self._loop:
            return self.submit(commit)

        async def submitted() -> bool:
            return await self.submit(commit)

        relayed = shared_context().run(asyncio.run_coroutine_threadsafe, submitted(), self._loop)
        return asyncio.wrap_future(relayed)

    def close(self) -> None:
        """Call this once the loop has ended."""
        self._thread.shutdown(wait=False)

    async def _serve(self) -> None:
        """Send batches until idle, as asyncio complains of a task that is pending at exit.

        This never waits for a run's row, or whoever has locked it would hold up every other run.
        """
        held_over: list[_Waiting] = []
        pause = _SHORTEST_PAUSE
        while held_over or self._waiting:
            if held_over:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._arrived.wait(), pause)
            self._arrived.clear()
            batch, self._waiting = held_over + self._waiting, []
            outcomes = await self._on_loop(batch) or await self._on_thread(batch)
            if None in outcomes:
                outcomes = _giving_up_on_locks(batch, outcomes)
            held_over = [each for each, got in zip(batch, outcomes, strict=True) if got is None]
            pause = min(pause * 2, _LONGEST_PAUSE) if held_over else _SHORTEST_PAUSE
            _settle(batch, outcomes)

    async def _on_loop(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome] | None:
        """Spare the cost of a thread. Return None on any failure; the caller retries on one."""
        if os.name == "posix":
            commits = [each.commit for each in batch]
            with suppress(Exception), self._pool.connection(only_idle=True) as connection:
                return await _send_on_loop(connection.pgconn, commits, connection.patience)
        return None

    async def _on_thread(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome]:
        try:
            return await asyncio.wrap_future(self._thread.submit(self._outcomes, batch))
        except RuntimeError as error:  # No thread can be started.
            return [error] * len(batch)

    def _outcomes(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome]:
        def attempt() -> _Accepted:
            with self._pool.connection() as connection, needing_primary():
                return send(connection, [each.commit for each in batch], wait=False)

        try:
            return self._database.persist(attempt)
        except Exception as error:
            if len(batch) > 1 and isinstance(error, psycopg.Error | PydanticSerializationError):
                return self._one_by_one(batch)
            return [error] * len(batch)

    def _one_by_one(self, batch: Sequence[_Waiting]) -> Sequence[_Outcome]:
        """Send each commit alone, so that one run's faulty commit does not fail the others."""
        outcomes: list[_Outcome] = []
        busy = set()
        for each in batch:
            run = each.commit["run"]
            outcomes.append(None if run in busy else self._outcomes([each])[0])
            if outcomes[-1] is None:
                busy.add(run)
        return outcomes


def _giving_up_on_locks(batch: Sequence[_Waiting], outcomes: Sequence[_Outcome]) -> list[_Outcome]:
    """Fail all the commits of a run that has been locked for too long, so that none overtakes."""
    now, pairs = time.monotonic(), list(zip(batch, outcomes, strict=True))
    late = {each.commit["run"] for each, got in pairs if got is None and each.deadline < now}
    return [locked_out() if got is None and it.commit["run"] in late else got for it, got in pairs]


def _settle(batch: Sequence[_Waiting], outcomes: Sequence[_Outcome]) -> None:
    for (_, accepted, _), outcome in zip(batch, outcomes, strict=True):
        if outcome is None or accepted.cancelled():
            continue
        if isinstance(outcome, Exception):
            accepted.set_exception(outcome)
        else:
            accepted.set_result(outcome)
