"""What one process shares between all of its runs and tenants."""

from typing import NamedTuple

from paraph import processes
from paraph.engine.catalog import Catalog
from paraph.engine.lease import Heartbeat
from paraph.engine.loop import Loop
from paraph.engine.queries.commits import Committer
from paraph.settings import Settings
from paraph.storage.database import Database


class Threads(NamedTuple):
    loop: Loop
    committer: Committer
    heartbeat: Heartbeat


class Engine:
    def __init__(self, settings: Settings, catalog: Catalog) -> None:
        self.settings = settings
        self.catalog = catalog
        self.database = Database(settings)
        self._threads: Threads | None = None
        self._lock = processes.Slots()
        processes.after_fork(self, Engine._forget_threads)

    def _forget_threads(self) -> None:
        """A forked child has none of them, and the runs that they drive are still the parent's."""
        if self._threads:
            self._threads.heartbeat.disown()
            processes.abandon(self._threads)
        self._threads = None

    @property
    def threads(self) -> Threads:
        """Started for the first run that this process drives. Reading and deciding need none."""
        with self._lock:
            if self._threads is None:
                self._threads = Threads(
                    Loop(),
                    Committer(self.database),
                    Heartbeat(self.database, self.settings.lease_seconds),
                )
            return self._threads

    def close(self) -> None:
        with self._lock:
            threads, self._threads = self._threads, None
        if threads:
            threads.loop.close()
            threads.committer.close()
            threads.heartbeat.close()
        self.database.close()
