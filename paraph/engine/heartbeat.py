"""Renews a process's leases, each for only as long as its run can still commit."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from paraph.engine.lease import DatabaseLease, LeaseLost
from paraph.engine.loop import Blockage, Loop
from paraph.engine.queries import commits, ledger
from paraph.engine.queries.commits import Commit
from paraph.runs.events.threads import RunStopped
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.storage.database import Database, Transaction

logger = logging.getLogger("paraph")

LEASES_OF_GRACE = 10
"""For this many leases, a process that is stuck is given time to recover."""
_MOST_NODES_NAMED = 3


class Heartbeat:
    """Works from its own thread, so a slow node cannot lose a lease."""

    def __init__(self, database: Database, loop: Loop, lease_seconds: float) -> None:
        self._database, self._loop, self._seconds = database, loop, lease_seconds
        # Callers that wait for a locked run may hold all of the shared pool's places.
        self._pool = database.pool.reserve(1)
        self.leases: set[DatabaseLease] = set()
        self.turn = threading.Lock()
        """Held by the lease that is confirming all of them."""
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._beat, name="paraph-heartbeat", daemon=True)
        self._thread.start()

    @contextmanager
    def keeping(self, lease: DatabaseLease) -> Iterator[None]:
        self.leases.add(lease)
        try:
            yield
        finally:
            self.leases.discard(lease)

    def disown(self) -> None:
        """Call this in a forked child, which must write nothing under its parent's leases."""
        for lease in self.leases:
            lease.disown()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(timeout=1)

    def _beat(self) -> None:
        pause = beat = self._seconds / 4
        while not self._closed.wait(pause):
            pause = beat
            if not self.leases:
                continue
            blockage = self._loop.blockage()
            if blockage.owner and blockage.seconds >= self._seconds:
                self._hand_back_all_but(blockage.owner)
            if blockage.seconds >= self._seconds * LEASES_OF_GRACE:
                continue
            leases = [lease for lease in self.leases.copy() if lease.is_useful]
            for tenant in {lease.run.tenant for lease in leases}:
                try:
                    theirs = [lease for lease in leases if lease.run.tenant == tenant]
                    if not self._renew(tenant, theirs, blockage):
                        pause = beat / 10
                except Exception as error:  # The next beat may get through.
                    logger.warning("Leases were not renewed: %s", error)

    def _renew(self, tenant: str, leases: list[DatabaseLease], blockage: Blockage) -> bool:
        """Return False if a run's row was locked, so that its lease must be tried again soon."""
        renew = partial(
            runs.renew_leases,
            runs=[lease.run for lease in leases],
            activities=[_activity(lease, blockage) for lease in leases],
            seconds=self._seconds,
        )
        kept = self._database.run(tenant, renew, pool=self._pool)
        if ended := [lease.run for lease in leases if not lease.is_among(kept)]:
            put_off = partial(runs.put_off_undoing, runs=ended, seconds=self._seconds)
            self._database.run(tenant, put_off, pool=self._pool)
        return all(kept.values())

    def _hand_back_all_but(self, culprit: object) -> None:
        """Queue the runs that a blocked loop holds up, so that another process can take them.

        A run in the middle of an effect stays, since taking it over would put the call in doubt.
        """
        for lease in self.leases - {culprit}:
            if (results := lease.give_up()) is None:
                continue
            try:
                with suppress(LeaseLost):
                    work = partial(_hand_back, lease=lease, results=results)
                    self._database.run(lease.run.tenant, work, pool=self._pool)
                    logger.warning(
                        "Thread '%s' was queued again: another run's node blocks the event loop.",
                        lease.run.thread_id,
                    )
                self.leases.discard(lease)
            except Exception as error:  # The next beat tries again, until the lease has lapsed.
                logger.warning("A run was not handed back: %s", error)
                return


def _hand_back(tx: Transaction, lease: DatabaseLease, results: Sequence[Commit]) -> None:
    lease.lock_run(tx)
    for commit in results:
        # The loop may have stored the result just before it was blocked.
        entry = ledger.find(tx, lease.run.id, commit["ledger"]["key"])
        if entry and entry.status == "started":
            commits.send(tx.connection, [commit])
    runs.set_status(tx, lease.run.id, "queued")
    events.append(tx, lease.run.id, RunStopped("queued", None, None))


def _activity(lease: DatabaseLease, blockage: Blockage) -> str:
    """Say what a run is waiting for, in words that follow "It". They name only its own nodes."""
    if blockage.seconds and blockage.owner is not lease:
        return "is held up by a node that blocks its process's event loop"
    if lease.commits_in_flight and not blockage.seconds:
        return "waits for the database to accept a commit"
    paths = {Position.parse(position).path for position in list(lease.at_work())}
    leaves = sorted(paths - {path[:-1] for path in paths})[:_MOST_NODES_NAMED]
    if not leaves:
        return "is between two steps"
    names = ", ".join(f"'{'/'.join(path)}'" for path in leaves)
    return f"blocks the event loop in {names}" if blockage.seconds else f"is in {names}"
