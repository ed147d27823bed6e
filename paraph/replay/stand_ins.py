"""A lease, a ledger, gates and doubts that answer from the record, and store nothing.

The nodes, the steps and the saver are those of a real run. Only these four are replaced.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple, TypeVar

from paraph.checkpoints.pieces import Damaged, StoredValue
from paraph.checkpoints.queries import Head, StoredCheckpoint, fields_among
from paraph.checkpoints.reading import Values
from paraph.engine.doubts import Doubts
from paraph.engine.langgraph.checkpoints import readable
from paraph.engine.lease import Lease
from paraph.engine.ledger import Ledger
from paraph.engine.program import Program
from paraph.engine.waiting import AtGate, RunGates
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRequest, GateRow
from paraph.history import differences
from paraph.models.failures import ModelUnavailable
from paraph.replay import queries
from paraph.replay.record import Leg, Milestone, Place, Record, head_at, place_of
from paraph.runs.events import EventBody
from paraph.runs.events.steps import NodeFinished, StepFinished
from paraph.runs.position import Position
from paraph.state.codec import to_json, untagged
from paraph.state.comparing import without_incidentals
from paraph.storage.database import Database, Transaction

T = TypeVar("T")


class Mismatch(NamedTuple):
    field: str
    recorded: Any
    replayed: Any


def first_mismatch(recorded: Mapping[str, Any], replayed: Mapping[str, Any]) -> Mismatch | None:
    """Compare two sets of encoded values. Type names are left out, since a class may move."""
    for name in {**recorded, **replayed}:
        old, new = (untagged(without_incidentals(side.get(name))) for side in (recorded, replayed))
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
        self._start = start
        self._latest: dict[str, Head] = {}
        # The replay's own rows build on those that it starts from.
        begun = (each for stored in start.values() for each in stored.rows.values())
        self._replayed = Values({each.address: each.text.encode() for each in begun})
        self._recorded = Values(record.rows)
        self._agreed: dict[str, tuple[str, str]] = {}
        """For each channel, the last recorded and replayed JSON that were found to agree."""
        self.reached: set[Place] = set()
        self.mismatches: dict[Milestone, Mismatch] = {}
        self.gap: Exception | None = None
        """Why the record could not be read, which is no fault of the node that was running."""

    async def commit(self, event: EventBody, **changes: Any) -> None:
        for name, version, stored in changes.get("blobs", ()):
            self._replayed.rows[changes["ns"], name, version] = stored.encode()
        try:
            if isinstance(event, StepFinished):
                head = Head(changes["checkpoint"], changes["metadata"], changes["parent"])
                self._latest[event.namespace] = head
                await self._compare_step(event, head)
            elif isinstance(event, NodeFinished) and (mark := self._leg.early.get(event.nodes[0])):
                query = partial(queries.early_writes, run_id=self.run.id, position=event.nodes[0])
                recorded = _as_output(self._recorded, await self.read(query))
                written = [(name, stored.encode()) for name, stored in changes["writes"]]
                self.compare(mark, recorded, _as_output(self._replayed, written))
        except Damaged as error:
            self.gap = error
            raise

    async def _compare_step(self, event: StepFinished, head: Head) -> None:
        place = place_of(event.namespace, event.nodes)
        if not (place and (mark := self._leg.steps.get(place))):
            return
        old_head = await self.read(
            lambda tx: head_at(tx, self.run, mark.namespace, mark.checkpoint_id)
        )
        self.reached.add(place)
        old = self._recorded.of(mark.namespace, old_head.checkpoint)
        new = self._replayed.of(event.namespace, head.checkpoint)
        fields = fields_among(old).keys() & new.keys()
        pairs = {name: (old[name].text, new[name].text) for name in fields}
        # A long value is parsed only if it cannot be seen to agree, or a replay would be quadratic.
        for name in fields:
            if _plainly_agree(old[name], new[name], self._agreed.get(name)):
                del old[name], new[name]
        sides = StoredCheckpoint.of(old_head, old, []), StoredCheckpoint.of(head, new, [])
        self.compare(mark, *(readable(side.values) for side in sides))
        if mark not in self.mismatches:
            self._agreed |= pairs

    async def confirm(self) -> None:
        """A replay holds no lease that it could lose."""

    def confirm_on_thread(self) -> None:
        pass

    def compare(self, mark: Milestone, recorded: dict[str, Any], replayed: dict[str, Any]) -> None:
        if mismatch := first_mismatch(recorded, replayed):
            self.mismatches.setdefault(mark, mismatch)

    async def checkpoint(self, namespace: str, wanted: str | None) -> StoredCheckpoint | None:
        found = self._start.get(namespace)
        if head := self._latest.get(namespace):
            found = StoredCheckpoint.of(head, self._replayed.of(namespace, head.checkpoint), [])
        return deepcopy(found)  # LangGraph changes a checkpoint that it has loaded.

    def commit_blocking(self, event: EventBody, **changes: Any) -> None:
        """Only ledger entries come this way, and a replay stores none."""

    def read_blocking(self, query: Callable[[Transaction], T]) -> T:
        try:
            return self._database.run(self.run.tenant, query, snapshot=True)
        except Exception as error:
            self.gap = error
            raise


def _plainly_agree(old: StoredValue, new: StoredValue, agreed: tuple[str, str] | None) -> bool:
    """Whether two values are the same, or are lists that agreed and have gained items that do."""
    if old.text == new.text or (old.text, new.text) == agreed:
        return True
    added = [
        {"": value.parsed(after=len(before))}
        for value, before in zip((old, new), agreed or (), strict=False)
        if before.startswith("[") and value.text.startswith(before[:-1] + ",")
    ]
    return len(added) == 2 and first_mismatch(*added) is None


def _as_output(values: Values, writes: Sequence[tuple[str, bytes]]) -> dict[str, Any]:
    written: dict[str, list[Any]] = {}
    for (name, _), text in zip(writes, values.whole([each for _, each in writes]), strict=True):
        written.setdefault(name, []).append(json.loads(text))
    return readable({name: each[0] if len(each) == 1 else each for name, each in written.items()})


class ClosedLedger(Ledger):
    """Answers from the run's entries, and admits no new call."""

    is_closed = True

    def __init__(self, lease: ComparingLease, record: Record) -> None:
        super().__init__(lease, record.point.effects, waits=record.point.waits)
        self.used: set[str] = set()

    def note_use(self, key: str) -> None:
        self.used.add(key)

    def admit(self, position: Position, kind: str, request: bytes | None = None) -> None:
        raise (UnrecordedReply if kind == "model" else Unrecorded)(position, kind, request)


class RecordedDoubts(Doubts):
    async def settle_within(self, left: Position) -> None:
        """A replay goes where the run went, and the gates hold it where the run stopped."""


class DecidedGates(RunGates):
    """Every decision is there from the start, so one executor does the work of all the run's."""

    knows_task_ids = False

    def __init__(self, lease: ComparingLease, record: Record, leg: Leg, program: Program) -> None:
        super().__init__(record.point.gates, record.point.passed, leg.turn_began)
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
