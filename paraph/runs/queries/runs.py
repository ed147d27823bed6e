"""Queries on runs and their leases.

Whatever changes a run, its gates or its log locks the run's row first. That one lock orders
decisions, cancellation and the executor's writes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, NotRequired, TypedDict, Unpack
from uuid import UUID

from paraph.errors import NotFound
from paraph.runs import labels as labelling
from paraph.runs.queries import jobs
from paraph.runs.types import RunStatus, RunSummary
from paraph.state.text import one_line
from paraph.storage.database import Transaction

EDITION = 2
UNFINISHED = ("queued", "running", "waiting", "failed")

LeaseId = tuple[UUID, int]
"""A run's id and a fence. One process may have both a stale lease on a run and the current one."""
Condition = tuple[str, dict[str, Any]]
"""An SQL condition on `runs`, and its parameters."""
EVERY_RUN: Condition = ("true", {})

_COLUMNS = f"""
    id, tenant, thread_id, workflow, version, fingerprint, status, input_digest, submitter, error,
    started_at, updated_at, fence, driver, crashes, forked_from, restored_at, wake_at,
    priority, job, edition, undoing, parent, {labelling.OF_RUN} as labels,
    coalesce(status = 'waiting' and wake_at <= paraph.now(), false) as due,
    coalesce(status = 'running' and lease_expires < paraph.now(), false) as lapsed
"""


@dataclass(frozen=True)
class RunRow:
    id: UUID
    tenant: str
    thread_id: str
    workflow: str
    version: int
    fingerprint: str
    status: RunStatus
    input_digest: str | None
    submitter: str | None
    error: str | None
    started_at: datetime
    updated_at: datetime
    fence: int
    driver: str | None
    crashes: int
    forked_from: str | None
    lapsed: bool
    restored_at: datetime | None = None
    """When the run was restored from a backup. It may have gone further than the backup shows."""
    wake_at: datetime | None = None
    due: bool = False
    """Whether the run waits for a time that has come."""
    priority: int = 0
    job: int | None = None
    """The id of the job that asks a worker to take the run."""
    edition: int = EDITION
    """The rules that it began under. In edition 1 the keys of recorded reads do not tell the tasks
    of a node apart, and a conversation leaves a subgraph as any other reduced field does."""
    undoing: bool = False
    """Whether it was cancelled with its effects to be undone. Its graph then never goes on."""
    labels: dict[str, str] = field(default_factory=dict, compare=False)
    parent: str | None = None
    """The thread that started this one as its child."""

    @property
    def deaths(self) -> int:
        """How many processes died with the run since its last step, the latest one included."""
        return self.crashes + self.lapsed

    @property
    def is_free(self) -> bool:
        """Whether the run has work to do, and no process holds it."""
        return self.status == "queued" or self.lapsed or self.due

    @property
    def awaits_call(self) -> bool:
        """Whether it is to be undone once an effect has returned. It waits for no other time."""
        return self.undoing and self.status == "waiting" and self.wake_at is not None

    def summary(self) -> RunSummary:
        return RunSummary.model_validate(self, from_attributes=True)


class NewRunRow(TypedDict):
    id: UUID
    thread_id: str
    workflow: str
    version: int
    fingerprint: str
    input: bytes
    input_digest: str
    submitter: str | None
    priority: int
    driver: str | None
    forked_from: NotRequired[str | None]
    parent: NotRequired[str | None]


def now(tx: Transaction) -> datetime:
    """Return the database's time, by which runs wake. This machine's may differ."""
    moment: datetime = tx.rows("select paraph.now() as now")[0]["now"]
    return moment.astimezone(UTC)


def insert(
    tx: Transaction, *, lease_seconds: float, labels: dict[str, str], **run: Unpack[NewRunRow]
) -> RunRow | None:
    """Add a run, leased to its `driver` or else queued. Return None if the thread id is taken."""
    row = tx.row(
        f"""
        insert into paraph.runs (
            id, tenant, thread_id, workflow, version, fingerprint, status, input, input_digest,
            submitter, priority, driver, lease_expires, forked_from, parent, edition)
        values (
            %(id)s, %(tenant)s, %(thread_id)s, %(workflow)s, %(version)s, %(fingerprint)s,
            %(status)s, %(input)s, %(input_digest)s, %(submitter)s, %(priority)s, %(driver)s,
            paraph.now() + make_interval(secs => %(lease_seconds)s), %(forked_from)s,
            %(parent)s, {EDITION})
        on conflict do nothing
        returning {_COLUMNS}
        """,
        **{"forked_from": None, "parent": None, **run},
        status="running" if run["driver"] else "queued",
        lease_seconds=lease_seconds if run["driver"] else None,
    )
    if row is None:
        return None
    if labels:
        labelling.insert(tx, run["id"], labels)
    return schedule(tx, replace(RunRow(**row), labels=labels))


def schedule(tx: Transaction, run: RunRow) -> RunRow:
    """Give a locked run a new job if it is free, and take away any that it had.

    The job shares the caller's transaction, so a decision and its scheduling cannot come apart.
    """
    jobs.drop(tx, run.job)
    job = jobs.add(tx, run) if run.is_free else None
    if job != run.job:
        tx.rows(
            "update paraph.runs set job = %(job)s where tenant = %(tenant)s and id = %(id)s",
            id=run.id,
            job=job,
        )
    return replace(run, job=job)


def try_lock(tx: Transaction, run_id: UUID) -> RunRow | None:
    """Lock and return a run, or return None at once if another session has locked it."""
    row = tx.row(
        f"""
        select {_COLUMNS} from paraph.runs where tenant = %(tenant)s and id = %(id)s
        for no key update skip locked
        """,
        id=run_id,
    )
    return RunRow(**row) if row else None


def find(tx: Transaction, key: str | UUID, *, lock: bool = False) -> RunRow | None:
    """Return the run with this thread id or internal id, or None."""
    row = tx.row(
        f"""
        select {_COLUMNS} from paraph.runs
        where tenant = %(tenant)s and {"id" if isinstance(key, UUID) else "thread_id"} = %(key)s
        {"for no key update" if lock else ""}
        """,
        key=key,
    )
    return RunRow(**row) if row else None


def select(tx: Transaction, rest: str, /, **params: Any) -> list[RunRow]:
    """Load the tenant's runs. `rest` is an SQL condition, with any order and limit after it."""
    query = f"select {_COLUMNS} from paraph.runs where tenant = %(tenant)s and {rest}"
    return [RunRow(**row) for row in tx.rows(query, **params)]


def get(tx: Transaction, key: str | UUID, *, lock: bool = False) -> RunRow:
    """Return a run that is known to exist. A run's row is never deleted, even by erasure."""
    run = find(tx, key, lock=lock)
    assert run is not None
    return run


def require(tx: Transaction, thread_id: str, *, lock: bool = False) -> RunRow:
    """Return the run that a caller named, or raise NotFound."""
    name = str(thread_id)
    if name.isprintable() and (run := find(tx, name, lock=lock)):
        return run
    raise NotFound(f"There is no thread '{one_line(name, 200)}'. `paraph runs` lists them.")


def input_of(tx: Transaction, run_id: UUID) -> bytes | None:
    row = tx.row(
        "select input from paraph.runs where tenant = %(tenant)s and id = %(id)s", id=run_id
    )
    return row["input"] if row else None


def newest(
    tx: Transaction,
    among: Condition = EVERY_RUN,
    *,
    before: RunRow | None = None,
    limit: int | None,
    labels: Mapping[str, str] = {},
    **equal: str | None,
) -> list[RunSummary]:
    """List runs, newest first. `equal` gives values that columns must have; None allows any."""
    labelled, wanted = labelling.having("runs.id", labels)
    conditions, params = [among[0], labelled], among[1] | equal | wanted
    columns = ", ".join(name for name in RunSummary.model_fields if name != "labels")
    conditions += [f"{column} = %({column})s" for column in equal if equal[column] is not None]
    if before:
        conditions.append("started_at <= %(at)s and (started_at, id) < (%(at)s, %(id)s)")
        params |= {"at": before.started_at, "id": before.id}
    rows = tx.rows(
        f"""
        select {columns}, {labelling.OF_RUN} as labels from paraph.runs
        where tenant = %(tenant)s and {" and ".join(conditions)}
        order by started_at desc, id desc limit %(limit)s
        """,
        limit=limit,
        **params,
    )
    return [RunSummary(**row) for row in rows]


def on_another_graph(tx: Transaction, workflow: str, version: int, fingerprint: str) -> str | None:
    """Return an unfinished thread of this version whose graph had another shape, or None."""
    # Two ranges rather than <>, so that the index skips the runs that do match.
    side = """(
        select thread_id from paraph.runs
        where tenant = %(tenant)s and workflow = %(workflow)s and version = %(version)s
          and status in ('queued', 'running', 'waiting', 'failed')
          and fingerprint {} %(fingerprint)s
        order by fingerprint limit 1
    )"""
    row = tx.row(
        f"{side.format('<')} union all {side.format('>')}",
        workflow=workflow,
        version=version,
        fingerprint=fingerprint,
    )
    return row["thread_id"] if row else None


def take_lease(tx: Transaction, run: RunRow, driver: str, seconds: float) -> RunRow:
    """Lease the run to `driver`. The higher fence refuses every earlier holder from now on."""
    (row,) = tx.rows(
        f"""
        update paraph.runs
        set status = 'running', error = null, fence = fence + 1, driver = %(driver)s,
            last_commit = 0, crashes = crashes + (status = 'running')::integer,
            wake_at = null, job = null, activity = null,
            lease_expires = paraph.now() + make_interval(secs => %(seconds)s)
        where tenant = %(tenant)s and id = %(id)s
        returning {_COLUMNS}
        """,
        id=run.id,
        driver=driver,
        seconds=seconds,
    )
    return RunRow(**row)


def still_held(tx: Transaction, runs: Sequence[RunRow]) -> set[LeaseId]:
    """Return the current lease of each of these runs that is running."""
    rows = tx.rows(
        """
        select id, fence from paraph.runs
        where tenant = %(tenant)s and id = any(%(ids)s::uuid[]) and status = 'running'
        """,
        ids=[run.id for run in runs],
    )
    return {(row["id"], row["fence"]) for row in rows}


def renew_leases(
    tx: Transaction, runs: Sequence[RunRow], activities: Sequence[str], seconds: float
) -> dict[LeaseId, bool]:
    """Extend these runs' leases, and note what each is doing.

    Return those that are still ours, and whether each was extended.
    A lease whose row is locked is not extended: waiting for it would put all the others at risk.
    """
    rows = tx.rows(
        """
        with ours as (
            select id, fence, doing from paraph.runs
            join unnest(%(ids)s::uuid[], %(fences)s::bigint[], %(activities)s::text[])
                as held (id, fence, doing) using (id, fence)
            where tenant = %(tenant)s and status = 'running'
        ), free as (
            select id, doing from paraph.runs join ours using (id, fence)
            where status = 'running' for no key update of runs skip locked
        ), renewed as (
            update paraph.runs
            set lease_expires = paraph.now() + make_interval(secs => %(seconds)s), activity = doing
            from free where runs.id = free.id
            returning runs.id
        )
        select id, fence, id in (select id from renewed) as renewed from ours
        """,
        ids=[run.id for run in runs],
        fences=[run.fence for run in runs],
        activities=list(activities),
        seconds=seconds,
    )
    return {(row["id"], row["fence"]): row["renewed"] for row in rows}


def set_status(
    tx: Transaction,
    run_id: UUID,
    status: RunStatus,
    error: str | None = None,
    *,
    wake_at: datetime | None = None,
) -> None:
    """Set any status other than `running`, and end the lease. `wake_at` goes with `waiting`."""
    (row,) = tx.rows(
        f"""
        update paraph.runs
        set status = %(status)s, error = %(error)s, driver = null, lease_expires = null,
            wake_at = %(wake_at)s, activity = null,
            crashes = case when %(status)s = 'queued' then crashes else 0 end
        where tenant = %(tenant)s and id = %(id)s
        returning {_COLUMNS}
        """,
        id=run_id,
        status=status,
        error=error,
        wake_at=wake_at,
    )
    schedule(tx, RunRow(**row))


def begin_undoing(tx: Transaction, run_id: UUID) -> None:
    tx.rows(
        "update paraph.runs set undoing = true where tenant = %(tenant)s and id = %(id)s", id=run_id
    )


def put_off_undoing(tx: Transaction, runs: Sequence[RunRow], seconds: float) -> None:
    """Keep these runs from being undone for one more lease, as their calls are still under way."""
    tx.rows(
        """
        update paraph.runs set wake_at = paraph.now() + make_interval(secs => %(seconds)s)
        where id in (
            select id from paraph.runs
            join unnest(%(ids)s::uuid[], %(fences)s::bigint[]) as held (id, fence) using (id, fence)
            where tenant = %(tenant)s and undoing and status = 'waiting' and wake_at is not null
            for no key update of runs skip locked)
        """,
        ids=[run.id for run in runs],
        fences=[run.fence for run in runs],
        seconds=seconds,
    )
