"""A lease, a ledger, gates and doubts that answer from the record, and store nothing.

The nodes, the steps and the saver are those of a real run. Only these four are replaced.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple, TypeVar

from paraph.checkpoints.queries import StoredCheckpoint
from paraph.engine.doubts import Doubts
from paraph.engine.langgraph.checkpoints import readable
from paraph.engine.lease import Lease
from paraph.engine.ledger import Ledger
from paraph.engine.program import Program
from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.waiting import AtGate, RunGates
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRequest, GateRow
from paraph.history import differences
from paraph.models.wire import ModelUnavailable
from paraph.replay import queries
from paraph.replay.record import Leg, Milestone, Place, Record, place_of, stored_at
from paraph.runs.events import EventBody
from paraph.runs.events.steps import NodeFinished, StepFinished
from paraph.runs.position import Position
from paraph.state.codec import to_json, untagged
from paraph.state.comparing import without_message_ids
from paraph.storage.database import Database, Transaction

T = TypeVar("T")


class Mismatch(NamedTuple):
    field: str
    recorded: Any
    replayed: Any


def first_mismatch(recorded: Mapping[str, Any], replayed: Mapping[str, Any]) -> Mismatch | None:
    """Compare two sets of encoded values. Type names are left out, since a class may move."""
    for name in {**recorded, **replayed}:
        old, new = (untagged(without_message_ids(side.get(name))) for side in (recorded, replayed))
        if to_json(old, sort_keys=True) != to_json(new, sort_keys=True):
            if change := next(differences(old, new), None):
                path = (f"[{each}]" if type(each) is int else f".{each}" for each in change.path)
                return Mismatch(name + "".join(path), change.before, change.after)
            return Mismatch(name, old, new)  # One has a null where the other has nothing.
    return None


class Unrecorded(RuntimeError):
    """A node asked for something that it did not ask for in the run."""

    def __init__(self, position: Position, kind: str, request: bytes | None) -> None:
        super().__init__(f"the record has no such {kind} call")
        self.position, self.kind, self.request = position, kind, request


class UnrecordedReply(Unrecorded, ModelUnavailable):
    """Looks like a model that is down, so that a node which did without one does so again."""


class ComparingLease(Lease):
    """Compares each commit with the record, in place of making it."""

    def __init__(
        self, record: Record, leg: Leg, database: Database, start: dict[str, StoredCheckpoint]
    ) -> None:
        super().__init__(record.run)
        self._leg, self._database = leg, database
        self._latest = deepcopy(start)  # LangGraph changes a checkpoint that it has loaded.
        self.reached: set[Place] = set()
        self.mismatches: dict[Milestone, Mismatch] = {}
        self.gap: Exception | None = None
        """Why the record could not be read, which is no fault of the node that was running."""

    async def commit(self, event: EventBody, **changes: Any) -> None:
        if isinstance(event, StepFinished):
            stored = self._keep(**changes)
            place = place_of(event.namespace, event.nodes)
            if place and (mark := self._leg.steps.get(place)):
                wanted = mark.namespace, mark.checkpoint_id
                recorded = await self.read(lambda tx: stored_at(tx, self.run, *wanted))
                self.reached.add(place)
                self.compare(mark, readable(recorded.values), readable(stored.values))
        elif isinstance(event, NodeFinished) and (mark := self._leg.early.get(event.nodes[0])):
            written: dict[str, list[Any]] = {}
            for channel, value in changes["writes"]:
                written.setdefault(channel, []).append(json.loads(value))
            query = partial(queries.early_writes, run_id=self.run.id, position=changes["position"])
            self.compare(mark, _as_output(await self.read(query)), _as_output(written))

    async def confirm(self) -> None:
        """A replay holds no lease that it could lose."""

    def confirm_on_thread(self) -> None:
        pass

    def compare(self, mark: Milestone, recorded: dict[str, Any], replayed: dict[str, Any]) -> None:
        if mismatch := first_mismatch(recorded, replayed):
            self.mismatches.setdefault(mark, mismatch)

    async def checkpoint(self, namespace: str, wanted: str | None) -> StoredCheckpoint | None:
        return deepcopy(self._latest.get(namespace))

    async def read(self, query: Callable[[Transaction], T]) -> T:
        try:
            return await asyncio.to_thread(
                self._database.run, self.run.tenant, query, snapshot=True
            )
        except Exception as error:
            self.gap = error
            raise

    def _keep(
        self,
        ns: str,
        parent: str | None,
        checkpoint: dict[str, Any],
        metadata: dict[str, Any],
        blobs: list[tuple[str, str, str]],
    ) -> StoredCheckpoint:
        """Keep a checkpoint as the database would give it back."""
        last, versions = self._latest.get(ns), checkpoint["channel_versions"]
        before = last.checkpoint["channel_versions"] if last else {}
        values = {
            k: v for k, v in (last.values if last else {}).items() if before[k] == versions[k]
        }
        values |= checkpoint["channel_values"] | {name: json.loads(data) for name, _, data in blobs}
        self._latest[ns] = StoredCheckpoint(checkpoint, metadata, parent, values, [])
        return self._latest[ns]


def _as_output(writes: dict[str, list[Any]]) -> dict[str, Any]:
    return readable({name: each[0] if len(each) == 1 else each for name, each in writes.items()})


class ClosedLedger(Ledger):
    """Answers from the run's entries, and admits no new call."""

    def __init__(self, lease: ComparingLease, record: Record) -> None:
        super().__init__(lease, record.point.effects)
        self.used: set[str] = set()

    async def find(self, key: str) -> LedgerEntry | None:
        self.used.add(key)
        return await super().find(key)

    def admit(self, position: Position, kind: str, request: bytes | None = None) -> None:
        raise (UnrecordedReply if kind == "model" else Unrecorded)(position, kind, request)


class RecordedDoubts(Doubts):
    async def settle_within(self, left: Position) -> None:
        """A replay goes where the run went, and the gates hold it where the run stopped."""


class DecidedGates(RunGates):
    """Every decision is there from the start, so one executor does the work of all the run's."""

    knows_task_ids = False

    def __init__(self, lease: ComparingLease, record: Record, leg: Leg, program: Program) -> None:
        super().__init__(record.point.gates, record.point.passed)
        self._lease, self._leg, self._program = lease, leg, program
        self._first_terms = record.first_terms

    def hold_for_open_questions(self, position: Position) -> None:
        """Also stop a node that the record has no result of, or that follows a difference."""
        leg = self._leg
        finished = leg.step_holding(position) or str(position) in leg.early
        waits = str(position) in leg.gates and self._program.graph.gate_at(position.path)
        astray = any(
            not mark.nodes or Position.parse(mark.nodes[0]).precedes(position)
            for mark in self._lease.mismatches
        )
        if astray or not (finished or waits):
            raise AtGate
        super().hold_for_open_questions(position)

    def outcome_of(self, request: GateRequest) -> GateRow:
        position = Position.parse(request.position)
        rows = self.at(position)
        # A question that the run never asked has a new key. Compare it with the last one asked.
        asked_last = rows[-1] if rows and KINDS[request.kind].asks_again else None
        row = self.find(position, request.key) or asked_last
        if row and (mark := self._leg.mark_of(position)):
            # An edit has replaced what was first shown. That was the state, which is compared.
            shown = {k: v for k, v in row.encoded_shows.items() if k not in row.edited}
            asked = {k: v for k, v in request.shows.items() if k not in row.edited}
            role, quorum = self._first_terms[row.gate.id]
            self._lease.compare(
                mark,
                {"(gate)": {"shows": shown, "role": role, "quorum": quorum}},
                {"(gate)": {"shows": asked, "role": request.role, "quorum": request.quorum}},
            )
        return super().outcome_of(request)
