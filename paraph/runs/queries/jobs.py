"""A run's job on Procrastinate's queues. It means "advance this run", and holds only ids.

Lock the run's row first, and then its job.
"""

import hashlib
from functools import cache
from typing import TYPE_CHECKING

from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from procrastinate.manager import JobManager

    from paraph.runs.queries.runs import RunRow

TASK = "advance"
SUSPECTED_AFTER = 3
"""A run that has seen this many deaths at one step goes to a queue that workers take singly."""


def queue_name(*parts: object) -> str:
    """Return a digest, as Postgres limits the name that Procrastinate makes from a queue's."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def queue_of(workflow: str, version: int, fingerprint: str, *, suspected: bool) -> str:
    """Each graph has its own queues, so that a worker sees only what it has the code for."""
    return queue_name(workflow, version, fingerprint, suspected)


def add(tx: Transaction, run: "RunRow") -> int | None:
    from procrastinate.jobs import Job

    suspected = run.deaths >= SUSPECTED_AFTER
    job = Job(
        queue=queue_of(run.workflow, run.version, run.fingerprint, suspected=suspected),
        # A run that was cut short has queued once already, so it goes before its equals.
        priority=2 * run.priority + run.lapsed,
        lock=None,
        queueing_lock=None,
        task_name=TASK,
        task_kwargs={"run": str(run.id), "tenant": run.tenant},
    )
    return _manager().defer_job(job, connection=tx.connection).id


def drop(tx: Transaction, job: int | None) -> None:
    """Remove a job, unless a worker has it. That worker will find nothing to do."""
    if job is not None:
        _manager().cancel_job_by_id(job, delete_job=True, connection=tx.connection)


@cache
def _manager() -> "JobManager":
    """Procrastinate is loaded on first use, so that a command that only reads starts sooner."""
    from procrastinate.manager import JobManager

    from paraph.storage.job_connector import InTransaction

    return JobManager(InTransaction())
