"""Connections on which no wait is endless, and the pool that lends them."""

import os
import socket
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.pq import Format, TransactionStatus

from paraph import processes
from paraph.state.limits import LAST_MOMENT

T = TypeVar("T")

LONGEST_STATEMENT = 3600.0
"""The most seconds that we wait for a statement, even one that the server is working on."""
_TICK = 0.1
_MOST_DOUBLINGS = 4


class ConnectionLost(Exception):
    """The connection failed. A commit in flight may or may not have been applied."""


class Silent(ConnectionLost):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"it sent no answer for {seconds:.3g} s")


class _InUtc(Loader):
    """Reads times in UTC. They reach state and requests, where a zone would change a replay."""

    format = Format.BINARY  # `Transaction` reads binary. Users' own queries read text by default.
    _EPOCH = datetime(2000, 1, 1, tzinfo=UTC)

    def load(self, data: Buffer) -> datetime:
        since = timedelta(microseconds=int.from_bytes(data, signed=True))
        return self._EPOCH + min(since, LAST_MOMENT - self._EPOCH)


class LimitedConnection(psycopg.Connection[Any]):
    """A connection that breaks when the server has been silent for too long.

    TCP's keep-alives cannot do this, because a proxy that has stopped relaying still answers them.
    """

    patience = LONGEST_STATEMENT
    """The seconds of silence after which the connection is given up, unless `is_busy`."""
    longest = LONGEST_STATEMENT
    is_busy: Callable[[], bool] | None = None
    """Asks, over another connection, whether the server is still working for this one."""
    silent_for = 0.0
    """Set once the connection has been given up."""

    @classmethod
    def opened(cls, **options: Any) -> "LimitedConnection":
        connection = cls.connect(autocommit=True, prepare_threshold=None, **options)
        connection.adapters.register_loader("timestamptz", _InUtc)
        processes.after_fork(connection, cls._disown)
        return connection

    def wait(self, gen: Generator[Any, Any, T], interval: float = _TICK, timeout: Any = None) -> T:
        return super().wait(self._limited(gen, interval), interval, timeout)

    def _limited(self, exchange: Generator[Any, Any, T], tick: float) -> Generator[Any, Any, T]:
        """Pass on psycopg's waits for the socket, and count those that end with nothing ready.

        Counting them, and not reading a clock, leaves out any time for which we were frozen.
        """
        silence, next_check, suspected = 0.0, self.patience, False
        try:
            wanted = next(exchange)
            while True:
                if ready := (yield wanted):
                    silence, next_check, suspected = 0.0, self.patience, False
                elif suspected:
                    self._give_up(silence)
                elif (silence := silence + tick) >= next_check:
                    # We listen for one more tick, as the reply may have come while we asked.
                    suspected = not (silence < self.longest and self.is_busy and self.is_busy())
                    next_check += self.patience
                wanted = exchange.send(ready)
        except StopIteration as ended:
            result: T = ended.value
            return result

    def _give_up(self, silence: float) -> None:
        """Shut the socket, so that libpq reports a broken connection as it would any other."""
        self.silent_for = silence
        with suppress(OSError), socket.socket(fileno=socket.dup(self.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)

    def _disown(self) -> None:
        """Cut a forked child off from its parent's session, without a word to the server.

        Otherwise the child would keep the session, and its locks, alive after the parent had died.
        """
        processes.abandon(self)
        with suppress(psycopg.Error, OSError), Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), self.fileno(), inheritable=False)


class Pool:
    """Connections, made on demand by the thread that needs one.

    psycopg_pool connects in the background, which turns "password rejected" into a time-out and
    adds its own back-off to every database restart.
    """

    def __init__(
        self, connect: Callable[[], LimitedConnection], size: int, patience: float
    ) -> None:
        self._connect, self._patience = connect, patience
        self._slots = processes.Slots(size)
        self._idle: list[LimitedConnection] = []
        self._owner = self
        self._silences = 0
        self.closed = False
        processes.after_fork(self, lambda pool: pool._idle.clear())

    def reserve(self, size: int) -> "Pool":
        """Return a pool with places of its own, which shares this one's idle connections.

        Its users never queue behind ours, and can work even when the server admits no new client.
        """
        other = Pool(self._connect, size, self._patience)
        other._idle, other._owner = self._idle, self
        return other

    @contextmanager
    def connection(self, *, only_idle: bool = False) -> Iterator[LimitedConnection]:
        """Lend a connection. With `only_idle`, raise IndexError rather than wait for a new one."""
        with self._slots:
            try:
                connection = self._idle.pop()
            except IndexError:
                if only_idle:
                    raise
                connection = self._connect()
            # A server that is only slow must get enough time in the end.
            connection.patience = self._patience * 2 ** min(self._silences, _MOST_DOUBLINGS)
            connection.is_busy = None
            try:
                with _noticing_loss(connection):
                    yield connection
                self._silences = 0
            except ConnectionLost as error:
                self._silences += isinstance(error, Silent)
                connection.close()
                self._discard_idle()  # The idle connections went the same way to the same server.
                raise
            finally:
                idle = connection.pgconn.transaction_status == TransactionStatus.IDLE
                if idle and not self._owner.closed:
                    self._idle.append(connection)
                else:
                    connection.close()

    def close(self) -> None:
        self.closed = True
        self._discard_idle()

    def _discard_idle(self) -> None:
        with suppress(IndexError):  # Another thread may take the last one at any moment.
            while True:
                self._idle.pop().close()


@contextmanager
def _noticing_loss(connection: LimitedConnection) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        if connection.silent_for:
            raise Silent(connection.silent_for) from error
        if connection.broken:
            raise ConnectionLost(first_line(error)) from error
        raise


@contextmanager
def needing_primary(*, read_only: bool = True) -> Iterator[None]:
    """Take a refused write for a lost connection, as a new one may lead to the new primary.

    Pass `read_only=False` if the server is known to take writes. The fault is then the block's.
    """
    try:
        yield
    except psycopg.errors.ReadOnlySqlTransaction as error:
        if not read_only:
            raise
        raise ConnectionLost("it is read-only, as during a failover") from error


def first_line(error: Exception) -> str:
    line = next(iter(str(error).splitlines()), type(error).__name__)
    return " ".join(line.removeprefix("connection failed: ").split()).rstrip(".")
