"""Whether an effect may happen: what was signed is what is sent, once for each approval."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from langgraph.types import Command

from paraph.accounts.types import folded
from paraph.engine.context import NodeContext
from paraph.engine.langgraph.channels import unpacked
from paraph.engine.node import STALE, Diverted, Node
from paraph.engine.program import Graph
from paraph.engine.queries.ledger import EntryStatus, LedgerEntry
from paraph.errors import InvalidWorkflow
from paraph.gates import separation
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRow
from paraph.nodes.approvals import Approval
from paraph.nodes.arguments import Names, names
from paraph.runs.position import Hop, Path, Position
from paraph.runs.queries import runs
from paraph.state.checking import InvalidState
from paraph.state.comparing import signable


@dataclass(frozen=True)
class _Refusal:
    status: EntryStatus
    reason: str
    goto: tuple[str, ...] = ()


@dataclass
class _Clearance:
    values: dict[str, Any]
    now: datetime | None
    """None if no approval can go stale."""
    updates: dict[str, Any] = field(default_factory=dict)
    """The updates from the fresh gates that this execution opened."""
    approvals: list[str] = field(default_factory=list)


class Guarded(Node):
    """An effect or a transaction: a node that acts only on its gates' decisions."""

    kind: str
    may_wait = False
    handles_timeout = True

    def __init__(self, after: Names | None, on: Names, unsigned: Names) -> None:
        self.after = () if after is None else names(after, "after")
        self.on = names(on, "on")
        self.reads = names(unsigned, "unsigned", may_be_empty=True)
        if not set(self.on) <= {"approve", "reject", "revise"}:
            raise InvalidWorkflow(f"`on=` takes approve, reject or revise, not {on!r}.")

    @abstractmethod
    async def perform(
        self, context: NodeContext, state: Any, entry: LedgerEntry, fresh: bool
    ) -> LedgerEntry:
        """Bring the entry to `done`. Unless it is `fresh`, an earlier attempt has stored it.

        Return it as `not_sent` if its approvals have gone stale, and it must be cleared again.
        """

    async def prepare(self, context: NodeContext, state: Any, values: dict[str, Any]) -> None:
        """Store whatever is needed of the state that the call has just been cleared with."""

    def shape(self) -> Any:
        return [self.kind, sorted(self.after), sorted(self.on), sorted(self.reads)]

    def faults(self, graph: Graph) -> Iterator[str]:
        for name in self.after:
            found = graph.gates_named(name)
            if len(found) > 1:
                choices = " or ".join(f"'{'/'.join(path)}'" for path in found)
                yield f"comes after '{name}', which could be {choices}"
            elif not found or not isinstance(graph.gate_at(found[0]), Approval):
                yield f"comes after '{name}', which is not an approval gate"

    async def run(self, context: NodeContext, state: Any) -> Any:
        ledger, schema, position = context.ledger, context.schema, context.position
        key = context.key()
        entry = ledger.effects.get(key)
        has_begun = entry is not None and entry.status in ("started", "done")
        now = None if has_begun else await self._clock(context)
        clearance = _Clearance(schema.values_of(state), now)
        refusal = self._take_fresh_decisions(context, clearance)
        # A call that has begun was cleared, whatever has been decided elsewhere since.
        if not has_begun:
            if refusal := refusal or self._clear(context, clearance):
                await ledger.write(
                    LedgerEntry(key, str(position), self.kind, refusal.status, error=refusal.reason)
                )
                return Diverted(schema.replacing(clearance.updates), refusal.goto)
            # Spend them before any await, so that a parallel execution of this node sees it.
            ledger.spend(position, clearance.approvals)
        if context.run.forked_from:
            skipped = LedgerEntry(
                key, str(position), self.kind, "skipped", error="this is a what-if"
            )
            await ledger.write(replace(skipped, approvals=tuple(clearance.approvals)))
            return Command(update=schema.replacing(clearance.updates))
        if entry is None or entry.status != "done":
            ledger.admit(position, self.kind)
            fresh = entry is None or entry.status in ("held", "skipped")
            if entry is None or fresh:
                entry = LedgerEntry(key, str(position), self.kind, "started")
            if not has_begun:
                entry = replace(entry, approvals=tuple(clearance.approvals))
                await self.prepare(context, state, clearance.values)
            handed = self._hand_off(context, clearance.values) if self.after else state
            entry = await context.protect(self.perform(context, handed, entry, fresh))
            if entry.status != "done":
                return await self.run(context, state)
        result = context.codec.loads((entry.result or "{}").encode())
        edits = {name: value for name, value in clearance.updates.items() if name not in result}
        return Command(update=[*schema.replacing(edits), *result.items()])

    def stored_result(self, context: NodeContext, output: Any) -> str:
        """Validate a call's return value, and return it as the ledger keeps it."""
        writes, commands = unpacked(output)
        if commands:
            raise InvalidState((), "it returned a Command; route with an edge out of this node")
        return context.codec.dumps(dict(context.checked(writes))).decode()

    def _gates(self, graph: Graph) -> dict[Path, Approval]:
        paths = [graph.gates_named(name)[0] for name in self.after]
        return {path: gate for path in paths if isinstance(gate := graph.gate_at(path), Approval)}

    def handed_fields(self, graph: Graph) -> list[str]:
        gates = self._gates(graph).values()
        return [*(name for gate in gates for name in (*gate.show, *gate.writes)), *self.reads]

    def _hand_off(self, context: NodeContext, values: dict[str, Any]) -> Any:
        return context.schema.view(values, self.handed_fields(context.graph))

    async def _clock(self, context: NodeContext) -> datetime | None:
        """A replay has none, as the record shows what was stale when the run came here."""
        can_go_stale = any(gate.valid_for for gate in self._gates(context.graph).values())
        if can_go_stale and not context.ledger.is_closed:
            return await context.lease.read(runs.now)
        return None

    async def has_gone_stale(self, context: NodeContext, entry: LedgerEntry) -> bool:
        """Whether an approval that the call was cleared with is now too old for another attempt."""
        if (now := await self._clock(context)) is None:
            return False
        return any(
            gate.is_stale(row, now)
            for path, gate in self._gates(context.graph).items()
            for row in context.gates.rows
            if row.id in entry.approvals and row.rules.defined_at == path
        )

    def _take_fresh_decisions(self, context: NodeContext, clearance: _Clearance) -> _Refusal | None:
        for row in _fresh_gates(context):
            gate, outcome = self._gates(context.graph)[row.rules.defined_at], row.gate.outcome
            updates = gate.updates(context, row, clearance.values)
            clearance.values |= updates
            clearance.updates |= updates
            if outcome not in self.on:
                at_home = row.rules.defined_at[:-1] == context.graph.path
                goto = gate.route_after(row) if at_home else ()
                return _Refusal("skipped", _decided_otherwise(row), goto)
        return None

    def _clear(self, context: NodeContext, clearance: _Clearance) -> _Refusal | None:
        """Collect the approvals, or say why not. Where one no longer holds, this asks again."""
        gates = self._gates(context.graph)
        latest = {path: _latest_decisions(context, path) for path in gates}
        for path, outcome in context.gates.passed.items():
            if latest.get(path) == []:  # A what-if began after this gate, and has not met it again.
                del latest[path]
                if outcome not in self.on:
                    return _Refusal("skipped", f"the gate '{path[-1]}' ended in {outcome}")
        for row in (row for rows in latest.values() for row in rows):
            if row.gate.outcome not in self.on:
                return _Refusal("skipped", _decided_otherwise(row))
        if undecided := [path for path, rows in latest.items() if not rows]:
            reason = f"the gate '{'/'.join(undecided[0])}' has not been decided"
            if context.gates.ended(context.position) or any(
                _cut_off(context, path) for path in undecided
            ):
                return _Refusal("skipped", f"{reason}, and a rejection has ended its graph")
            if len(undecided) < len(latest):  # This is a join, and the last branch to arrive acts.
                return _Refusal("held", reason)
            raise InvalidWorkflow(f"{reason}. Route to this node only through its gate")
        for path, rows in latest.items():
            gate, why = gates[path], ""
            if any(gate.is_stale(row, clearance.now) for row in rows):
                why = STALE
            elif any(_was_its_own_maker(context, gate, row) for row in rows):
                why = "one person has been both maker and checker"
            if why or not all(_still_holds(context, gate, row, clearance.values) for row in rows):
                key = f"approval:{len(_fresh_gates(context))}"
                shown = _signed_elsewhere(context, rows[0]) | clearance.values
                gate.wait(context, path, shown, key, why)
                raise AssertionError("a gate with a new key cannot have been decided")
            clearance.approvals += [row.gate.id for row in rows]
        return None


def _fresh_gates(context: NodeContext) -> list[GateRow]:
    closed = (r for r in context.gates.at(context.position) if r.status in ("decided", "expired"))
    signed = (row for row in closed if KINDS[row.gate.kind].signs)
    return [row for row in signed if row.key.startswith("approval")]  # Not a breakpoint or budget.


def _latest_decisions(context: NodeContext, path: Path) -> list[GateRow]:
    """Return the gate's last closing before this node: one for each subgraph that Send made."""
    if own := [row for row in _fresh_gates(context) if row.rules.defined_at == path]:
        return own[-1:]
    here = context.position
    # In the graphs that hold both, only this instance's gates count.
    depth = 0
    while depth < min(len(path), len(here)) - 1 and path[depth] == here[depth].node:
        depth += 1
    earlier = [
        (position, row)
        for row in context.gates.within(here[:depth])
        if (position := Position.parse(row.position)).precedes(here)
        if row.rules.defined_at == path and KINDS[row.gate.kind].signs
    ]
    # A row gives way to a later one on its own branch, never to one on a parallel branch.
    standing, later = [], set[Position]()
    last_step: dict[tuple[Hop, ...], int] = {}
    for position, row in reversed(earlier):
        steps = [(position[:level], hop.step) for level, hop in enumerate(position)]
        if position not in later and all(last_step.get(at, step) <= step for at, step in steps):
            standing.append(row)
        later.add(position)
        last_step |= {at: max(step, last_step.get(at, step)) for at, step in steps}
    return standing[::-1]


def _cut_off(context: NodeContext, path: Path) -> bool:
    """Return whether a rejection ended a subgraph that holds this gate before it was reached."""
    return any(
        path[: len(position.scope)] == position.path[:-1] and position.precedes(context.position)
        for position in context.gates.rejections
    )


def _was_its_own_maker(context: NodeContext, gate: Approval, row: GateRow) -> bool:
    """The gates refuse this as it is tried. But a loop or a move can bring an old vote to it."""
    home = context.graph.at(row.rules.defined_at[:-1])
    if not (gate.distinct_from and home and row.outcome == "approve"):
        return False
    paths = [path for path in gate.makers(home, context.gates.rows) if path != row.rules.defined_at]
    makers = [each for path in paths for each in _latest_decisions(context, path)]
    barred = separation.took_part(each for each in makers if separation.same_case(row, each))
    return any(folded(vote.actor) in barred for vote in row.gate.votes)


def _still_holds(
    context: NodeContext, gate: Approval, row: GateRow, values: dict[str, Any]
) -> bool:
    # The run may have moved to a version whose gate shows more, or asks for other people.
    if not set(gate.show) <= row.gate.shows.keys():
        return False
    if context.ledger.spent(context.position, row.gate.id):
        return False
    encode = context.codec.encode
    for name in row.encoded_shows.keys() & context.schema.hints.keys():
        if signable(encode(values.get(name))) != signable(row.encoded_shows[name]):
            return False
    home = context.graph.at(row.rules.defined_at[:-1])
    assert home is not None
    signed = dict.fromkeys(gate.show) | _signed_elsewhere(context, row) | values
    terms = gate.terms(home.schema.view(signed, gate.show))
    return terms.quorum <= row.gate.quorum and terms.role == row.gate.role


def _signed_elsewhere(context: NodeContext, row: GateRow) -> dict[str, Any]:
    """Return the fields that only the gate's own graph holds, as they were signed."""
    here, decode = context.schema.hints, context.codec.decode
    return {name: decode(value) for name, value in row.encoded_shows.items() if name not in here}


def _decided_otherwise(row: GateRow) -> str:
    if row.status == "expired":
        return f"the gate '{row.gate.node}' expired"
    return f"the gate '{row.gate.node}' ended in {row.gate.outcome or row.gate.status}"
