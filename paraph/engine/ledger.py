"""A run's calls to the outside world, as its executor sees and records them."""

from collections.abc import Iterable
from typing import Any, cast

from paraph.engine.lease import Lease
from paraph.engine.queries import ledger
from paraph.engine.queries.commits import Commit, fenced_commit
from paraph.engine.queries.ledger import ACTING, SET_ASIDE, TOOL_CALL, UNDO, LedgerEntry
from paraph.runs.events.steps import CallOutcome, CallRecorded
from paraph.runs.position import Path, Position
from paraph.runs.queries.runs import RunRow


class Ledger:
    """Reads and writes the run's entries through its lease. A replay's ledger admits no call."""

    is_closed = False
    """True in a replay, where `admit` always raises."""

    def __init__(
        self,
        lease: Lease,
        effects: Iterable[LedgerEntry],
        set_aside: Iterable[LedgerEntry] = (),
        waits: Iterable[LedgerEntry] = (),
    ) -> None:
        self._lease = lease
        self.waits = {entry.key: entry for entry in waits}
        """The timers and the waits for signals, by key, as they were when the lease began."""
        self.set_aside = {entry.key: entry for entry in set_aside}
        """The models' replies on which a node has failed, by key."""
        self.effects: dict[str, LedgerEntry] = {}
        """The calls that may act, by key. Only this lease writes them, so the copy stays true."""
        self._spent: dict[tuple[Path, str], str] = {}
        for entry in effects:
            self.effects[entry.key] = entry
            self.spend(Position.parse(entry.position), entry.approvals)

    def key(self, position: Position, *more: object) -> str:
        return ledger.key_at(self._lease.run.id, position, *more)

    def spend(self, position: Position, gate_ids: Iterable[str]) -> None:
        self._spent.update({(position.path, gate_id): str(position) for gate_id in gate_ids})

    def spent(self, position: Position, gate_id: str) -> bool:
        """Return whether another execution of this node has used up the approval."""
        return self._spent.get((position.path, gate_id), str(position)) != str(position)

    async def find(self, key: str) -> LedgerEntry | None:
        self.note_use(key)
        return await self._lease.read(lambda tx: ledger.find(tx, self._lease.run.id, key))

    def note_use(self, key: str) -> None:
        """Say that a node has asked for this entry. A replay lists those that none asked for."""

    def admit(self, position: Position, kind: str, request: bytes | None = None) -> None:
        """Raise if no new call may be made. Ask before each one that the ledger cannot answer."""

    async def write(self, entry: LedgerEntry) -> None:
        event, changes = _change(entry)
        await self._lease.commit(event, **changes)
        self.remember(entry)

    def write_blocking(self, entry: LedgerEntry) -> None:
        event, changes = _change(entry)
        self._lease.commit_blocking(event, **changes)
        self.remember(entry)

    def fenced(self, entry: LedgerEntry) -> Commit:
        """Return the entry as a commit, for a caller that sends it in a transaction of its own."""
        return fenced_entry(self._lease.run, entry)

    def remember(self, entry: LedgerEntry) -> None:
        if entry.kind in ACTING:
            self.effects[entry.key] = entry
        elif entry.error == SET_ASIDE:
            self.set_aside[entry.key] = entry


def fenced_entry(leased: RunRow, entry: LedgerEntry) -> Commit:
    return fenced_commit(leased, *_change(entry))


def _change(entry: LedgerEntry) -> tuple[CallRecorded, dict[str, Any]]:
    changes: dict[str, Any] = {"ledger": vars(entry)}
    in_doubt = entry.status == "started" and entry.error is not None
    if entry.kind in ("effect", UNDO) and (in_doubt or entry.status in ("done", "not_sent")):
        changes["ends_call"] = True
    if entry.kind in ("model", TOOL_CALL) and (in_doubt or entry.status != "started"):
        changes["ends_call"] = True
    outcome = cast(CallOutcome, f"{entry.kind}.{'in_doubt' if in_doubt else entry.status}")
    return CallRecorded(variant=outcome, **entry.logged()), changes
