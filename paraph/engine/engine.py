"""What one `Paraph` shares between all of its runs and tenants."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from paraph import processes
from paraph.engine.catalog import Catalog
from paraph.engine.heartbeat import Heartbeat
from paraph.engine.loop import Loop
from paraph.engine.queries.commits import Committer
from paraph.settings import Settings
from paraph.storage.database import Database

T = TypeVar("T")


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
        self._cache: dict[Hashable, Any] = {}
        self._lock = processes.Slots()
        processes.after_fork(self, Engine._forget_threads)

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what a feature keeps for as long as this engine lives, such as a client.

        Two threads may both call `make`, and then both get the first result.
        """
        kept: T = self._cache[key] if key in self._cache else self._cache.setdefault(key, make())
        return kept

    def _forget_threads(self) -> None:
        """A forked child has none of these threads, and their runs are still the parent's."""
        if self._threads:
            self._threads.heartbeat.disown()
            processes.abandon(self._threads)
        self._threads = None

    @property
    def threads(self) -> Threads:
        """The threads start with the first run to execute. Reading and deciding need none."""
        with self._lock:
            if self._threads is None:
                loop, settings = Loop(), self.settings
                self._threads = Threads(
                    loop,
                    Committer(self.database, settings.reconnect_seconds, loop.asyncio),
                    Heartbeat(self.database, loop, settings.lease_seconds),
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
