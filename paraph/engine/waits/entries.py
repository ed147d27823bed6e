"""A wait as the ledger holds it, and the signals that it may take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from paraph.engine.queries import commits, ledger
from paraph.engine.queries.ledger import WAIT, EntryStatus, LedgerEntry, key_at
from paraph.runs.events.waits import WaitChange, WaitChanged
from paraph.runs.position import Position
from paraph.runs.queries import signals
from paraph.runs.queries.runs import RunRow
from paraph.runs.queries.signals import SignalRow
from paraph.storage.database import Transaction

Ending = Literal["elapsed", "signalled", "timed_out", "skipped", "withdrawn"]
"""A what-if skips a timer. A wait is withdrawn when a rejection has ended its graph."""

_STATUS_AFTER: dict[WaitChange, EntryStatus] = {
    "began": "started",
    "refused": "started",
    "moved": "held",
}


class WaitState(BaseModel, frozen=True):
    """The `result` of a wait's entry."""

    since: datetime
    until: datetime | None = None
    signal: str | None = None
    namespace: str = ""
    """Where the checkpoints of the waiting graph are."""
    ended: Ending | None = None
    taken: int | None = None
    refused: tuple[int, ...] = ()
    """Signals, by number, that were valid when they were sent and no longer fitted the state."""
    hurried: int = 0
    """In a what-if, how often a person had asked for it to go on. One more request ends it."""
    is_moved: bool = False
    """Its node has not run since a move, so `until` and `signal` are still the old version's."""
    owed: int = 0
    """The last signal that had come when it began again. Its sender was not told of a new end."""

    @classmethod
    def of(cls, entry: LedgerEntry) -> "WaitState":
        return cls.model_validate_json(entry.result or "")

    @property
    def is_pending(self) -> bool:
        return not (self.ended or self.is_moved) and bool(self.until or self.signal)

    def is_in_time(self, signal: SignalRow) -> bool:
        is_owed = signal.number <= self.owed and not signal.said["late"]
        return is_owed or self.until is None or signal.at <= self.until

    def but(self, **changes: object) -> "WaitState":
        return self.model_copy(update=changes)


@dataclass(frozen=True)
class Inbox:
    """A run's waits and signals, at one moment."""

    waits: Sequence[tuple[Position, WaitState]]
    """Oldest first."""
    signals: Sequence[SignalRow]

    @classmethod
    def of(cls, tx: Transaction, run_id: UUID) -> "Inbox":
        entries = ledger.of_kinds(tx, run_id, WAIT)
        waits = [(Position.parse(each.position), WaitState.of(each)) for each in entries]
        return cls(waits, signals.of_run(tx, run_id))

    @property
    def taken(self) -> set[int]:
        return {state.taken for _, state in self.waits if state.taken}

    @property
    def refused(self) -> set[int]:
        return {number for _, state in self.waits for number in state.refused}

    @property
    def kept(self) -> list[SignalRow]:
        """The signals that no wait has had yet, oldest first."""
        used = self.taken | self.refused
        return [each for each in self.signals if each.number not in used]

    def offered_to(self, state: WaitState) -> SignalRow | None:
        """Return the oldest kept signal that is for this wait, and came before its time-out."""
        mine = (each for each in self.kept if each.name == state.signal)
        return next(filter(state.is_in_time, mine), None)


def write(
    tx: Transaction,
    leased: RunRow,
    position: Position,
    change: WaitChange,
    state: WaitState,
    *,
    number: int | None = None,
    error: str | None = None,
) -> None:
    """Store a wait with its event. The caller has locked the run, and checked its lease."""
    key, status = key_at(leased.id, position, WAIT), _STATUS_AFTER.get(change, "done")
    entry = LedgerEntry(key, str(position), WAIT, status, error=error)
    entry = replace(entry, result=state.model_dump_json(exclude_defaults=True))
    event = WaitChanged(
        variant=change, until=state.until, signal=state.signal, number=number, **entry.logged()
    )
    commits.send(tx.connection, [commits.fenced_commit(leased, event, {"ledger": vars(entry)})])


def carry_over(tx: Transaction, leased: RunRow, step: int, renamed: Mapping[str, str]) -> None:
    """Let the waits of a step that starts again keep their beginnings, and give back their signals.

    The new version works out their ends afresh, from those beginnings.
    """
    in_step = [(at, state) for at, state in Inbox.of(tx, leased.id).waits if at[0].step == step]
    carried = dict(in_step)
    for (first, *inner), state in in_step:
        if first.node in renamed:
            carried[Position((first._replace(node=renamed[first.node]), *inner))] = state
    for position, old in carried.items():
        moved = WaitState(since=old.since, until=old.until, signal=old.signal, is_moved=True)
        write(tx, leased, position, "moved", moved)
