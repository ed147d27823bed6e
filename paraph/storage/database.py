"""The database and its transactions, each tried again through an outage."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from paraph.errors import InvalidInput, ParaphError, Unavailable
from paraph.settings import Settings
from paraph.storage import roles, sessions
from paraph.storage.connections import (
    LONGEST_STATEMENT,
    ConnectionLost,
    LimitedConnection,
    Pool,
    first_line,
    needing_primary,
)
from paraph.storage.embedded import EmbeddedPostgres
from paraph.storage.migrate import Migration, migrate, pending

__all__ = ["Connection", "Database", "Pool", "Row", "Transaction"]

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


class _Locked(Exception):
    """Another session held a lock for longer than one attempt waits."""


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


class Database:
    """The database of the settings, migrated and ready.

    Nothing relies on a session's state, so a transaction pooler can sit in between.
    """

    def __init__(self, settings: Settings, *, grant_to: str | None = None) -> None:
        self._settings = settings
        self._embedded = None if settings.database_url else EmbeddedPostgres(settings.home)
        # A third of a lease leaves the heartbeat time to renew it over a new connection.
        self._patience = max(settings.lease_seconds / 3, 1)
        self._longest_lock = max(settings.lease_seconds, 2)
        self._has_seen_primary = False
        self._lent = threading.local()
        self.pool = Pool(self.connect, settings.pool_size, self._patience)
        # Users' code may leave settings on a session, so its connections serve nothing else.
        self._node_pool = Pool(self.connect, settings.pool_size, self._patience)
        try:
            self.applied = self._set_up(grant_to)
            """The migrations that this process applied."""
        except BaseException:
            self.close()
            raise

    def _set_up(self, grant_to: str | None) -> list[Migration]:
        embedded = self._embedded is not None
        try:
            own = Pool(self._connect_as_given, 1, self._settings.reconnect_seconds)
            with closing(own), own.connection() as connection:
                if pending(connection):  # Building an index can take long.
                    connection.patience = LONGEST_STATEMENT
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
                f"This role may not use Paraph's tables: {first_line(error)}. Have an "
                "administrator run `paraph migrate --role NAME` for it."
            ) from None
        except psycopg.Error as error:
            raise Unavailable(
                f"Paraph's tables cannot be set up or read: {first_line(error)}. Connect to "
                "the primary server, as a role that owns the schema 'paraph' or may create it."
            ) from None

    def connect(self, **overrides: str) -> LimitedConnection:
        """A new connection in autocommit mode."""
        if self._embedded:
            overrides["user"] = roles.APPLICATION
        return self._connect_as_given(**overrides)

    def _connect_as_given(self, **overrides: str) -> LimitedConnection:
        url = self._embedded.start() if self._embedded else self._settings.database_url
        try:
            return LimitedConnection.opened(**_DEFAULTS | conninfo_to_dict(url or "") | overrides)
        except psycopg.ProgrammingError:
            raise InvalidInput(
                "The database URL is malformed. "
                "Write it as postgresql://user:password@host:5432/database."
            ) from None
        except psycopg.OperationalError as error:
            raise ConnectionLost(first_line(error)) from error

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
        begin = f"begin isolation level {mode}; set local lock_timeout = {self._longest_lock_ms}; "
        if self._steps_down:
            begin += f"set local role {roles.APPLICATION}; "

        def attempt() -> T:
            with (pool or self.pool).connection() as connection:
                try:
                    with self._begun(connection, tenant, begin, may_write=not snapshot):
                        result = work(Transaction(connection, tenant))
                except (ParaphError, *_CONTENTION):
                    connection.rollback()
                    raise
                except psycopg.errors.LockNotAvailable as error:
                    connection.rollback()
                    self._end_frozen(connection)
                    raise _Locked(first_line(error)) from error
                connection.commit()
                return result

        return self.persist(attempt)

    @contextmanager
    def for_node(self, tenant: str, longest: float | None) -> Iterator[Connection]:
        """Lend a transaction to users' code, and commit it if the block ends well."""
        with (
            self._node_pool.connection() as connection,
            connection.transaction(),
            self._begun(connection, tenant),
        ):
            connection.longest = max(LONGEST_STATEMENT, longest or 0)
            self._lent.tx = Transaction(connection, tenant)
            try:
                yield connection
            finally:
                del self._lent.tx

    def read(self, tenant: str, query: Callable[[Transaction], T]) -> T:
        """Return `query(tx)`, within this thread's `for_node` transaction if it has one.

        Behind a pooler, nodes that each held one connection and waited for another would deadlock.
        """
        lent: Transaction | None = getattr(self._lent, "tx", None)
        if lent and lent.tenant == tenant and not lent.connection.closed:
            return query(lent)
        return self.run(tenant, query, snapshot=True)

    def _begun(
        self, connection: LimitedConnection, tenant: str, begin: str = "", may_write: bool = True
    ) -> AbstractContextManager[None]:
        """Send `begin` and a transaction's settings. Do its work within what this returns."""
        # With this time-out, a frozen process loses its row locks along with its lease.
        cursor = connection.cursor(row_factory=tuple_row).execute(
            f"{begin}set local paraph.tenant = {sql.quote(tenant)}; "
            f"set local idle_in_transaction_session_timeout = {self._longest_lock_ms}; "
            "select pg_backend_pid(), pg_is_in_recovery(), "
            "current_setting('transaction_read_only') = 'on'"
        )
        ((pid, is_standby, read_only),) = cursor.set_result(-1)
        # A process that has used the primary must not go on with a standby's older rows.
        if is_standby and self._has_seen_primary:
            raise ConnectionLost("it is a standby, as during a failover")
        self._has_seen_primary |= not is_standby
        connection.is_busy = partial(self._is_working, pid)
        return needing_primary(read_only=read_only and may_write)

    @property
    def _longest_lock_ms(self) -> int:
        return min(round(self._longest_lock * 1000), 2**31 - 1)

    def _is_working(self, pid: int) -> bool:
        seconds = str(min(math.ceil(self._patience), 10))
        with (
            suppress(ConnectionLost, psycopg.Error),
            self.connect(connect_timeout=seconds) as other,
        ):
            other.patience = self._patience
            return sessions.is_working(other, pid)
        return False

    def end_frozen_sessions(self) -> None:
        """Free the locks of processes that froze, or were cut off, in mid-statement."""

        def attempt() -> None:
            with self.pool.connection() as connection:
                self._end_frozen(connection)

        self.persist(attempt)

    def _end_frozen(self, connection: Connection) -> None:
        with suppress(psycopg.errors.InsufficientPrivilege):  # A hosted server may forbid it.
            if ended := sessions.end_frozen(connection, self._longest_lock):
                logger.warning("Ended %d sessions that had frozen with locks held.", ended)

    def ping(self) -> None:
        """Try a new connection, since the pool's may all be busy or left from before a restart."""
        try:
            self.connect().close()
        except ConnectionLost as error:
            raise _unreachable(error) from None

    def persist(self, attempt: Callable[[], T]) -> T:
        """Repeat `attempt` through an outage, for as long as the settings allow."""
        deadline, pause = None, 0.0
        while True:
            try:
                return attempt()
            except (ConnectionLost, _Locked, *_CONTENTION) as error:
                if deadline is None:
                    deadline = time.monotonic() + self._settings.reconnect_seconds
                    logger.info("Trying the database again: %s", first_line(error))
                elif time.monotonic() > deadline:
                    raise (
                        locked_out() if isinstance(error, _Locked) else _unreachable(error)
                    ) from None
                time.sleep(pause)
                pause = min(pause * 2 + 0.02, 0.5)

    def close(self) -> None:
        self.pool.close()
        self._node_pool.close()


def locked_out() -> Unavailable:
    return Unavailable(
        "Another session has held a lock on Paraph's tables for longer than "
        "PARAPH_RECONNECT_SECONDS. Find it in pg_stat_activity, end it, and try again."
    )


def _unreachable(error: Exception) -> Unavailable:
    return Unavailable(
        f"The database cannot be reached: {first_line(error)}. Check that it is running and "
        "that PARAPH_DATABASE_URL is right, or unset that to use the embedded one."
    )
