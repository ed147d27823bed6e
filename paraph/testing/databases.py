"""Real Postgres for tests: one server, and a copy of its migrated template for each test."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

import psycopg

from paraph.errors import InvalidInput
from paraph.storage import roles
from paraph.storage.embedded import EmbeddedPostgres
from paraph.storage.migrate import migrate


class Database:
    """An empty, migrated database, and its clock."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._ahead = timedelta()

    def now(self) -> datetime:
        """The time by which Paraph keeps leases, deadlines and the record."""
        with psycopg.connect(self.url) as connection:
            ((moment,),) = connection.execute("select paraph.now()")
        assert isinstance(moment, datetime)
        return moment

    def advance(
        self, *, days: float = 0, hours: float = 0, minutes: float = 0, seconds: float = 0
    ) -> None:
        """Put the clock forward, for every process. It goes on ticking from there."""
        step = timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
        if step < timedelta():
            raise InvalidInput("The clock cannot go back. Give a positive time.")
        self._ahead += step
        # In seconds, because Postgres makes a day longer or shorter when summer time changes.
        ahead = f"make_interval(secs => {self._ahead.total_seconds()})"
        with psycopg.connect(self.url) as connection:
            connection.execute(
                "create or replace function paraph.now() returns timestamptz "
                f"language sql volatile as 'select clock_timestamp() + {ahead}'"
            )


class Server:
    """A Postgres in a temporary folder, for the length of a `with` block."""

    url: str
    """The administrator's URL of the template. A connection to it holds up `database`."""

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="paraph-"))
            postgres = EmbeddedPostgres(Path(folder))
            stack.callback(postgres.stop)
            self.url = postgres.start()
            with psycopg.connect(self.url, autocommit=True) as connection:
                migrate(connection)
                roles.stand_in(connection, embedded=False, renew=True)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @contextmanager
    def database(self) -> Iterator[Database]:
        """A new database, which is dropped when the block ends."""
        name = f"test_{secrets.token_hex(6)}"
        self._administer(f"create database {name} template paraph")
        try:
            yield Database(self._url_of(name))
        finally:
            self._administer(f"drop database {name} with (force)")

    def _administer(self, statement: str) -> None:
        with psycopg.connect(self._url_of("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _url_of(self, name: str) -> str:
        return self.url.replace("/paraph?", f"/{name}?")
