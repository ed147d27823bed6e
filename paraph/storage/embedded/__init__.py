"""A private Postgres server under PARAPH_HOME, for people who have not set one up.

This is its interface, which imports psutil and the rest only to control the server.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from paraph.errors import Unavailable
from paraph.storage.embedded import address

if TYPE_CHECKING:
    from paraph.storage.embedded.cluster import Cluster


@dataclass(frozen=True)
class Status:
    """`version`, `binaries` and `pgvector` are None until the first start has chosen binaries."""

    running: bool
    pid: int | None
    version: str | None
    binaries: Path | None
    pgvector: bool | None
    data_directory: Path
    log_file: Path


class EmbeddedPostgres:
    """The server of one home. Any number of threads and processes may control it at once."""

    def __init__(self, home: Path) -> None:
        if os.name != "posix":
            raise Unavailable(
                "The embedded Postgres needs Linux or macOS. "
                "Use WSL, or set PARAPH_DATABASE_URL to a Postgres 15 or later."
            )
        # Every spelling of one home must give one URL.
        self.data_directory = Path(os.path.realpath(home)) / "postgres" / "data"

    @property
    def url(self) -> str:
        """The administrator's URL for the database `paraph`. It stays the same across restarts."""
        return address.url(self.data_directory)

    def start(self) -> str:
        """Install, create, recover and launch as far as needed, and return `url`."""
        with self._explained():
            address.link(self.data_directory)
            if not address.answers(self.data_directory):
                self._cluster().start()
        return self.url

    def stop(self) -> None:
        """Shut down cleanly, rolling back open transactions. Does nothing if already stopped."""
        with self._explained():
            if self.data_directory.exists():
                self._cluster().stop()

    def status(self) -> Status:
        """Report the server's state, without starting or installing anything."""
        from paraph.storage.embedded import binaries
        from paraph.storage.embedded.cluster import postmaster

        with self._explained():
            cluster = self._cluster()
            directory = cluster.recorded_binaries()
            found = binaries.examine(directory, cluster.account) if directory else None
            server = postmaster(self.data_directory)
            return Status(
                running=server is not None,
                pid=server.pid if server else None,
                version=found.version if found else None,
                binaries=found.directory if found else None,
                pgvector=found.pgvector if found else None,
                data_directory=self.data_directory,
                log_file=cluster.log_file,
            )

    def binaries(self) -> Path:
        """The directory of `pg_dump`, `psql` and the rest for this data, installed if need be."""
        with self._explained():
            return self._cluster().choose_binaries().directory

    def _cluster(self) -> "Cluster":
        from paraph.storage.embedded.cluster import Cluster

        return Cluster(self.data_directory)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unavailable(
                f"The embedded Postgres cannot use {error.filename or self.data_directory}: "
                f"{error.strerror or error}. Set PARAPH_HOME to a directory of your own with "
                "free space, or set PARAPH_DATABASE_URL."
            ) from error
