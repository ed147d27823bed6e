"""A wait as the ledger holds it, and the signals that it may take."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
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
    over_at: datetime | None = None
    """When its time or its signal came, which may be long before the run was driven."""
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

    @cached_property
    def taken(self) -> set[int]:
        return {state.taken for _, state in self.waits if state.taken}

    @property
    def refused(self) -> set[int]:
        return {number for _, state in self.waits for number in state.refused}

    @cached_property
    def _untaken(self) -> list[SignalRow]:
        return [each for each in self.signals if each.number not in self.taken]

    def offers_to(self, position: Position, state: WaitState) -> Iterator[SignalRow]:
        """Yield the signals that this wait could take, oldest first.

        A refusal holds for later waits too. A parallel one, such as another item's, may still fit.
        """
        for signal in self._untaken:
            is_due = signal.name == state.signal and state.is_in_time(signal)
            if (
                is_due
                and signal.number not in state.refused
                and not any(
                    signal.number in other.refused and at.precedes(position)
                    for at, other in self.waits
                )
            ):
                yield signal

    def with_offers(self) -> frozenset[Position]:
        """Return the positions of the waits for which a signal is there."""
        pending = ((at, state) for at, state in self.waits if state.is_pending)
        return frozenset(at for at, state in pending if any(self.offers_to(at, state)))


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


def refuse_taken(tx: Transaction, leased: RunRow, positions: Container[Position], why: str) -> None:
    """Let the waits at these positions go on, as their signals have left an invalid state."""
    for position, state in Inbox.of(tx, leased.id).waits:
        if state.taken and position in positions:
            again = state.but(ended=None, taken=None, refused=(*state.refused, state.taken))
            write(tx, leased, position, "refused", again, number=state.taken, error=why)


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
