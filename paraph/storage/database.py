"""Connections and transactions. Psycopg's connection errors are translated here alone."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

import psycopg
from psycopg import sql
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Format, TransactionStatus
from psycopg.rows import dict_row

from paraph import processes
from paraph.errors import InvalidInput, ParaphError, Unavailable
from paraph.settings import Settings
from paraph.state.limits import LAST_MOMENT
from paraph.storage import roles
from paraph.storage.embedded import EmbeddedPostgres
from paraph.storage.migrate import Migration, migrate

T = TypeVar("T")
Row = dict[str, Any]
Connection = psycopg.Connection[Any]

logger = logging.getLogger("paraph")

# A silent network must end in an error, not a hang. The URL can override these.
_DEFAULTS = {
    "application_name": "paraph",
    "client_encoding": "utf8",
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
}
_CONTENTION = (psycopg.errors.DeadlockDetected, psycopg.errors.SerializationFailure)


class ConnectionLost(Exception):
    """The connection failed. A commit in flight may or may not have been applied."""


class _InUtc(Loader):
    """Reads times in UTC. They reach state and requests, where a zone would change a replay."""

    format = Format.BINARY  # `Transaction` reads binary. Users' own queries read text by default.
    _EPOCH = datetime(2000, 1, 1, tzinfo=UTC)

    def load(self, data: Buffer) -> datetime:
        since = timedelta(microseconds=int.from_bytes(data, signed=True))
        return self._EPOCH + min(since, LAST_MOMENT - self._EPOCH)


class Transaction:
    """One tenant's transaction. Every query can use `%(tenant)s`."""

    def __init__(self, connection: Connection, tenant: str) -> None:
        self.connection = connection
        self.tenant = tenant

    def rows(self, query: str, /, **params: Any) -> list[Row]:
        with self.connection.cursor(row_factory=dict_row, binary=True) as cursor:
            cursor.execute(query, {"tenant": self.tenant, **params})
            return cursor.fetchall() if cursor.rownumber is not None else []

    def row(self, query: str, /, **params: Any) -> Row | None:
        return next(iter(self.rows(query, **params)), None)


class Pool:
    """Connections, made on demand by the thread that needs one.

    psycopg_pool connects in the background, which turns "password rejected" into a time-out and
    adds its own back-off to every database restart.
    """

    def __init__(self, connect: Callable[[], Connection], size: int) -> None:
        self._connect = connect
        self._slots = processes.Slots(size)
        self._idle: list[Connection] = []
        self._closed = False
        processes.after_fork(self, Pool._forget_idle)

    def _forget_idle(self) -> None:
        self._idle = []

    @property
    def has_idle(self) -> bool:
        return bool(self._idle)

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        with self._slots:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            except psycopg.Error as error:
                if not connection.broken:
                    raise
                self._discard_idle()  # The idle connections went to the same server.
                raise ConnectionLost(_first_line(error)) from error
            finally:
                if self._closed or connection.pgconn.transaction_status != TransactionStatus.IDLE:
                    connection.close()
                else:
                    self._idle.append(connection)

    def close(self) -> None:
        self._closed = True
        self._discard_idle()

    def _discard_idle(self) -> None:
        with suppress(IndexError):  # Another thread may take the last one at any moment.
            while True:
                self._idle.pop().close()


class Database:
    """The database of the settings, migrated and ready.

    Nothing relies on a session's state, so a transaction pooler can sit in between.
    """

    def __init__(self, settings: Settings, *, grant_to: str | None = None) -> None:
        self._settings = settings
        self._embedded = None if settings.database_url else EmbeddedPostgres(settings.home)
        self.pool = Pool(self.connect, settings.pool_size)
        # Nodes have their own pool, so that users' slow transactions cannot starve the heartbeat.
        self.node_pool = Pool(self.connect, settings.pool_size)
        try:
            self.applied = self._set_up(grant_to)
            """The migrations that this process applied."""
        except BaseException:
            self.close()
            raise

    def _set_up(self, grant_to: str | None) -> list[Migration]:
        embedded = self._embedded is not None
        try:
            with closing(Pool(self._connect_as_given, 1)) as own, own.connection() as connection:
                if grant_to is not None:
                    roles.require(connection, grant_to)
                applied = migrate(connection)
                if grant_to is not None:
                    roles.grant(connection, grant_to)
                superuser = roles.stand_in(connection, embedded=embedded, renew=bool(applied))
                self._steps_down = superuser and not embedded
                return applied
        except ConnectionLost as error:
            raise _unreachable(error) from None
        except psycopg.errors.InsufficientPrivilege as error:
            raise Unavailable(
                f"This role may not use Paraph's tables: {_first_line(error)}. Have an "
                "administrator run `paraph migrate --role NAME` for it."
            ) from None
        except psycopg.Error as error:
            raise Unavailable(
                f"Paraph's tables cannot be set up or read: {_first_line(error)}. Connect to "
                "the primary server, as a role that owns the schema 'paraph' or may create it."
            ) from None

    def connect(self) -> Connection:
        """A new connection in autocommit mode."""
        if self._embedded:
            return self._connect_as_given(user=roles.APPLICATION)
        return self._connect_as_given()

    def _connect_as_given(self, **overrides: str) -> Connection:
        url = self._embedded.start() if self._embedded else self._settings.database_url
        try:
            options: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url or "") | overrides
            connection = psycopg.connect(autocommit=True, prepare_threshold=None, **options)
            connection.adapters.register_loader("timestamptz", _InUtc)
            processes.after_fork(connection, _disown)
            return connection
        except psycopg.ProgrammingError:
            raise InvalidInput(
                "The database URL is malformed. "
                "Write it as postgresql://user:password@host:5432/database."
            ) from None
        except psycopg.OperationalError as error:
            raise ConnectionLost(_first_line(error)) from error

    def run(
        self,
        tenant: str,
        work: Callable[[Transaction], T],
        *,
        snapshot: bool = False,
        pool: Pool | None = None,
    ) -> T:
        """Do `work` in one transaction; with `snapshot`, a read-only one that sees one moment.

        It is tried again after a lost connection, when its commit may in fact have been applied.
        So `work` must recognise its own earlier result.
        """
        mode = "repeatable read read only" if snapshot else "read committed"
        begin = f"begin isolation level {mode}; {self.preamble(tenant)}"
        if self._steps_down:
            begin += f"; set local role {roles.APPLICATION}"

        def attempt() -> T:
            with (pool or self.pool).connection() as connection:
                try:
                    connection.execute(begin)
                    result = work(Transaction(connection, tenant))
                except (ParaphError, *_CONTENTION):
                    connection.rollback()
                    raise
                connection.commit()
                return result

        return self.persist(attempt)

    def ping(self) -> None:
        """Try a new connection, since the pool's may all be busy or left from before a restart."""
        try:
            self.connect().close()
        except ConnectionLost as error:
            raise _unreachable(error) from None

    def preamble(self, tenant: str) -> str:
        """Return the SQL that opens every transaction."""
        # With this time-out, a frozen process loses its row locks along with its lease.
        limit = max(round(self._settings.lease_seconds * 1000), 2000)
        return (
            f"set local paraph.tenant = {sql.quote(tenant)}; "
            f"set local idle_in_transaction_session_timeout = {limit}"
        )

    def persist(self, attempt: Callable[[], T]) -> T:
        """Repeat `attempt` through an outage, for as long as the settings allow."""
        deadline, pause = None, 0.0
        while True:
            try:
                return attempt()
            except (ConnectionLost, *_CONTENTION) as error:
                if deadline is None:
                    deadline = time.monotonic() + self._settings.reconnect_seconds
                    logger.info("Trying the database again: %s", _first_line(error))
                elif time.monotonic() > deadline:
                    raise _unreachable(error) from None
                time.sleep(pause)
                pause = min(pause * 2 + 0.02, 0.5)

    def close(self) -> None:
        self.pool.close()
        self.node_pool.close()


def _disown(connection: Connection) -> None:
    """Cut a forked child off from its parent's session, without a word to the server.

    Otherwise the child would keep the session, and its locks, alive after the parent had died.
    """
    processes.abandon(connection)
    with suppress(psycopg.Error, OSError), Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), connection.fileno(), inheritable=False)


def _first_line(error: Exception) -> str:
    line = next(iter(str(error).splitlines()), type(error).__name__)
    return " ".join(line.removeprefix("connection failed: ").split()).rstrip(".")


def _unreachable(error: Exception) -> Unavailable:
    return Unavailable(
        f"The database cannot be reached: {_first_line(error)}. Check that it is running and "
        "that PARAPH_DATABASE_URL is right, or unset that to use the embedded one."
    )
