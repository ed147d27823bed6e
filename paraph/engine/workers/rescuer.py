"""Gives a job to every run that should have one: those of dead processes, and those that are due.

No other module looks across tenants, and it sees only ids.
"""

import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from procrastinate.jobs import Status
from procrastinate.manager import JobManager

from paraph.engine.workers.consumer import Connector
from paraph.runs.queries import runs
from paraph.storage.database import Database, Transaction

_BATCH = 50
_WOKEN_AT_ONCE = 500


class _Claim(NamedTuple):
    """A run, and the job that it named when we looked."""

    tenant: str
    id: UUID
    job: int | None


class Rescuer:
    def __init__(
        self,
        database: Database,
        connector: Connector,
        lease_seconds: float,
        on_thread: Callable[[Callable[[], Any]], Awaitable[Any]],
    ) -> None:
        self._database, self._connector, self._jobs = database, connector, JobManager(connector)
        self._lease_seconds, self._on_thread = lease_seconds, on_thread

    async def rescue(self) -> None:
        """Replace the jobs that dead workers had claimed, and give one to each run without."""
        await self._on_thread(self._database.end_frozen_sessions)
        stalled = await self._jobs.get_stalled_jobs(seconds_since_heartbeat=self._lease_seconds)
        for job in stalled:
            given: Any = job.task_kwargs
            claims = [_Claim(given["tenant"], UUID(given["run"]), job.id)] if "run" in given else []
            # A job stays while its run is locked, so that the next turn tries again.
            if await self._on_thread(partial(self._schedule, claims)):
                await self._jobs.finish_job(job, Status.ABORTED, delete_job=True)
        await self._on_thread(lambda: self._schedule(self._free_runs(with_job=False)))

    async def find_lost_jobs(self) -> None:
        """Replace the jobs that runs name and the queue lacks. This reads the whole backlog."""
        if free := await self._on_thread(partial(self._free_runs, with_job=True)):
            known = {job.id for job in await self._jobs.list_jobs_async()}
            lost = [each for each in free if each.job not in known]
            await self._on_thread(partial(self._schedule, lost))

    def wake(self) -> bool:
        """Give a job to each run whose time has come. Return True if more may be left."""
        query = "select tenant, id, null as job from paraph.due_runs(%(most)s)"
        due = self._database.run("", lambda tx: tx.rows(query, most=_WOKEN_AT_ONCE))
        return self._schedule([_Claim(**row) for row in due]) and len(due) >= _WOKEN_AT_ONCE

    def _free_runs(self, *, with_job: bool) -> list[_Claim]:
        def read(tx: Transaction) -> list[_Claim]:
            # No lease could be renewed during an outage, so their holders get some time after it.
            grace = self._lease_seconds / 2
            rows = tx.rows(
                """
                select tenant, id, job from paraph.free_runs(%(with_job)s, %(settled)s and
                    now() - pg_postmaster_start_time() > make_interval(secs => %(grace)s))
                order by priority desc, since
                """,
                with_job=with_job,
                settled=time.monotonic() - self._connector.failed_at > grace,
                grace=grace,
            )
            return [_Claim(**row) for row in rows]

        return self._database.run("", read)

    def _schedule(self, claims: Sequence[_Claim]) -> bool:
        """Return False if some run was passed over, because another session has locked it."""
        passed_over = 0
        for start in range(0, len(claims), _BATCH):
            for tenant, theirs in groupby(claims[start : start + _BATCH], lambda it: it.tenant):
                passed_over += self._database.run(tenant, partial(_replace, claims=list(theirs)))
        return not passed_over


def _replace(tx: Transaction, claims: Sequence[_Claim]) -> int:
    locked = 0
    for claim in claims:
        if (run := runs.try_lock(tx, claim.id)) is None:
            locked += runs.find(tx, claim.id) is not None
        elif run.job == claim.job:
            runs.schedule(tx, run)
    return locked
