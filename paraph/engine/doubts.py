"""Effects whose outcome is unknown, and the rule that no run goes past one.

An effect normally settles its own doubt. But an error handler or a hand-off can take the graph on
without it, so each of those asks here first.
"""

import asyncio
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.waiting import AtGate
from paraph.gates.queries.gates import GateRequest, GateRow, Rules
from paraph.runs.position import Position
from paraph.state.codec import to_json
from paraph.state.text import one_line

if TYPE_CHECKING:
    from paraph.engine.executor import RunExecutor


@dataclass(frozen=True)
class Call:
    """An effect that this drive has reached."""

    namespace: str = ""
    content: Any = None
    """What it was handed, for whoever is asked about it."""
    task: asyncio.Task[Any] | None = None


def question_key(entry: LedgerEntry) -> str:
    """Each attempt that ends in doubt has a gate of its own."""
    return f"outcome:{entry.attempt}"


def cause_of(entry: LedgerEntry) -> str:
    return entry.error or "the process stopped during the call"


def confirmed(entry: LedgerEntry, row: GateRow) -> LedgerEntry:
    return replace(entry, status="done", result=to_json(row.stored_answer or {}).decode())


class Doubts:
    def __init__(self, drive: "RunExecutor", decided_since_restore: Container[str] = ()) -> None:
        self._drive, self._decided_since_restore = drive, decided_since_restore
        self.calls: dict[str, Call] = {}
        """By position."""

    def restore_key(self, position: Position) -> str | None:
        """The key of the gate that a restore calls for, until a person has allowed the call."""
        restored_at = self._drive.lease.run.restored_at
        if restored_at is None or any(
            row.gate.outcome == "retry" and row.gate.id in self._decided_since_restore
            for row in self._drive.gates.at(position)
        ):
            return None
        return f"restored:{restored_at.timestamp()}"

    def ask(self, entry: LedgerEntry, key: str, reason: str) -> GateRow:
        """A person's word on whether the call took effect. Until there is one, this stops."""
        program, position = self._drive.program, Position.parse(entry.position)
        call, graph = self.calls.get(entry.position, Call()), program.graph.at(position.path[:-1])
        node = graph.nodes.get(position[-1].node) if graph else None
        shows = {
            "reason": reason,
            "key": entry.key,
            "attempt": entry.attempt,
            "content": call.content,
        }
        return self._drive.gates.outcome_of(
            GateRequest(
                position=entry.position,
                key=key,
                node=position[-1].node,
                kind="unknown_outcome",
                title=one_line(f"Did '{position.name}' take effect? ({reason})"),
                shows=program.codec.encode(shows),
                role=getattr(node, "role", None),
                rules=Rules(
                    actions=("confirm", "retry"), defined_at=position.path, namespace=call.namespace
                ),
            )
        )

    async def settle_within(self, left: Position) -> None:
        """The graph is about to leave this node unfinished. Stop if an effect in it is in doubt."""
        calls = [call for at, call in self.calls.items() if Position.parse(at).within(left)]
        if under_way := [call.task for call in calls if call.task and not call.task.done()]:
            await asyncio.wait(under_way)
        ledger, waits = self._drive.ledger, False
        for entry in list(ledger.effects.values()):
            if entry.status != "started" or not Position.parse(entry.position).within(left):
                continue
            try:
                row = self.ask(entry, question_key(entry), cause_of(entry))
            except AtGate:
                waits = True
                continue
            # The graph went another way before the effect could take the decision up.
            unsent = replace(entry, status="not_sent", error="a person found that it did not act")
            await ledger.write(unsent if row.gate.outcome == "retry" else confirmed(entry, row))
        if waits:
            raise AtGate
