"""A worker's side of the DBOS queues. No other module looks across tenants, and it sees only ids.

DBOS stores the jobs and hands each to one worker. Its executor is not launched: that is one to a
process, and limits and orders each queue alone, where a worker needs one limit and one order over
all of its graphs. So DBOS runs no thread and no server here, and talks only to our connection.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID, uuid4

import sqlalchemy
from dbos import DBOSClient, Queue
from dbos._queue import _INTERNAL_QUEUE_CONSTRUCTION

from paraph.storage.database import Connection, ConnectionLost, Database, Pool, Transaction
from paraph.storage.job_schema import SCHEMA

_APPLICATION = "paraph"


class Job(NamedTuple):
    run_id: UUID
    tenant: str

    @classmethod
    def parse(cls, job_id: str) -> "Job":
        run_id, _, tenant = job_id.partition("/")
        return cls(UUID(run_id), tenant)

    @property
    def id(self) -> str:
        return f"{self.run_id}/{self.tenant}"


def queue_name(workflow: str, version: int, fingerprint: str) -> str:
    return f"{workflow}:{version}:{fingerprint}"


def hand_back(tx: Transaction, run_id: UUID) -> None:
    """Give up a claim. The run gets a new job if it needs one."""
    tx.rows(
        """
        select paraph.schedule(run) from (
            select runs as run from paraph.runs
            where tenant = %(tenant)s and id = %(id)s for no key update
        ) as locked
        """,
        id=run_id,
    )


class Queues:
    """For one thread. A call tries once, and may raise ConnectionLost."""

    def __init__(self, database: Database, names: Sequence[str], worker: str) -> None:
        self._database, self._names, self._worker = database, list(names), worker
        self._pool = Pool(database.connect, 1)
        self._engine = sqlalchemy.create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            isolation_level="READ COMMITTED",
            pool_size=1,
            pool_pre_ping=True,
            use_native_hstore=False,
        )
        sqlalchemy.event.listen(self._engine, "begin", self._begin)
        self._client = DBOSClient(
            system_database_engine=self._engine,
            dbos_system_schema=SCHEMA,
            application_name=_APPLICATION,
            lazy=True,
            retry_connection_errors=False,
        )

    def claim(self, room: int) -> list[Job]:
        """Up to `room` jobs, the most urgent of all the queues."""
        claimed: list[Job] = []
        for name, count in self._rows("select * from paraph.next_jobs(%s, %s)", self._names, room):
            queue = Queue(name, worker_concurrency=count, token=_INTERNAL_QUEUE_CONSTRUCTION)
            try:
                ids, _ = self._client._sys_db.start_queued_workflows(
                    queue,
                    self._worker,
                    _APPLICATION,
                    None,
                    owner_xid=str(uuid4()),
                    is_latest_version=False,
                )
            except sqlalchemy.exc.DBAPIError as error:
                # If the claim got through, `recover` finds it.
                raise ConnectionLost(str(error.orig)) from error
            claimed += map(Job.parse, ids)
        return claimed

    def recover(self, held: Iterable[Job], lease_seconds: float, *, thorough: bool) -> None:
        """Queue again whatever a dead process held, and renew this worker's own claims."""
        ids = [job.id for job in held]
        self._rows("select paraph.recover_jobs(%s, %s, %s)", ids, lease_seconds, thorough)

    def close(self) -> None:
        self._client.destroy()
        self._engine.dispose()
        self._pool.close()

    def _rows(self, query: str, *params: Any) -> list[Any]:
        with self._pool.connection() as connection:
            return connection.execute(query, params).fetchall()

    def _connect(self) -> Connection:
        connection = self._database.connect()
        connection.autocommit = False
        return connection

    def _begin(self, connection: sqlalchemy.Connection) -> None:
        """A worker that freezes in mid-claim must not keep the jobs locked."""
        connection.exec_driver_sql(self._database.preamble(""))
