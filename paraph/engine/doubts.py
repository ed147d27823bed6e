"""Effects whose outcome is unknown, and the rule that no run goes past one.

An effect normally settles its own doubt. But an error handler or a hand-off can take the graph on
without it, so each of those asks here first.
"""

import asyncio
import json
from collections.abc import Container
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from paraph.engine.calling import CallsUnderWay
from paraph.engine.context import gate_request
from paraph.engine.ledger import Ledger
from paraph.engine.program import Program
from paraph.engine.queries.ledger import TOOL_CALL, UNDO, LedgerEntry
from paraph.engine.waiting import AtGate, RunGates
from paraph.gates.queries.gates import GateRequest, GateRow
from paraph.gates.tool_calls import CallTerms, ToolUse
from paraph.runs.position import Position
from paraph.state.codec import Codec, to_json


class ReachedEffect(NamedTuple):
    """An effect that this executor has come to."""

    namespace: str = ""
    content: Any = None
    """What the effect was handed, to show to whoever is asked about it."""
    task: asyncio.Task[Any] | None = None


def question_key(entry: LedgerEntry) -> str:
    """Each attempt that ends in doubt has a gate of its own."""
    # One node may call several tools, and an undo has the position of its effect.
    own = f":{entry.key}" if entry.kind in (TOOL_CALL, UNDO) else ""
    return f"outcome:{entry.attempt}{own}"


def cause_of(entry: LedgerEntry) -> str:
    return entry.error or "the process stopped during the call"


def confirmed(entry: LedgerEntry, row: GateRow) -> LedgerEntry:
    result = {"confirmed": row.stored_answer} if entry.kind == TOOL_CALL else row.stored_answer
    return found_done(entry, to_json(result or {}).decode())


def found_done(entry: LedgerEntry, result: str) -> LedgerEntry:
    """An effect keeps the cause of its doubt, so its undo knows that the call returned nothing."""
    error = cause_of(entry) if entry.kind == "effect" else entry.error
    return replace(entry, status="done", result=result, error=error)


def found_unsent(entry: LedgerEntry) -> LedgerEntry:
    return replace(entry, status="not_sent", error="a person found that it did not act")


def _about_tool(entry: LedgerEntry, key: str, reason: str) -> GateRequest:
    call = json.loads(entry.request or "{}")
    name, position = call.get("tool", "a tool"), Position.parse(entry.position)
    content = {"tool": name, "arguments": call.get("args")}
    shows = {"reason": reason, "key": entry.key, "attempt": entry.attempt, "content": content}
    return gate_request(
        "unknown_outcome",
        position,
        "",
        key,
        f"Did the tool '{name}' take effect? ({reason})",
        Codec().encode(shows),
        rules={"tool_use": ToolUse(calls=(CallTerms(tool=name),))},
        role=call.get("role"),
    )


@dataclass(eq=False)
class Doubts:
    """Asks people about a run's effects in doubt."""

    program: Program
    ledger: Ledger
    gates: RunGates
    restored_at: datetime | None = None
    decided_since_restore: Container[str] = ()
    reached: dict[str, ReachedEffect] = field(default_factory=dict)
    """By position."""
    calls: CallsUnderWay = field(default_factory=CallsUnderWay)

    def restore_key(self, position: Position, tool_call: str = "") -> str | None:
        """Return the key of the gate that a restore calls for, until a person allows the call."""
        if self.restored_at is None or any(
            row.gate.outcome == "retry" and row.gate.id in self.decided_since_restore
            for row in self.gates.at(position)
            if row.key.endswith(tool_call)
        ):
            return None
        return f"restored:{self.restored_at.timestamp()}{tool_call and f':{tool_call}'}"

    def ask(self, entry: LedgerEntry, key: str, reason: str) -> GateRow:
        """Return the gate at which a person said whether the call took effect, or stop at it."""
        position = Position.parse(entry.position)
        if entry.kind == TOOL_CALL:
            return self.gates.outcome_of(_about_tool(entry, key, reason))
        namespace, content, _ = self.reached.get(entry.position, ReachedEffect())
        role = getattr(self.program.graph.node_at(position.path), "role", None)
        rules, title = {}, f"Did '{position.name}' take effect? ({reason})"
        if entry.kind == UNDO:
            rules, title = {"undoes": True}, f"Has '{position.name}' been undone? ({reason})"
        shows = self.program.codec.encode(
            {"reason": reason, "key": entry.key, "attempt": entry.attempt, "content": content}
        )
        return self.gates.outcome_of(
            gate_request(
                "unknown_outcome", position, namespace, key, title, shows, rules, role=role
            )
        )

    async def settle_within(self, left: Position) -> None:
        """Stop at a gate if the graph is about to leave a node that holds an effect in doubt."""
        calls = [call for at, call in self.reached.items() if Position.parse(at).within(left)]
        if under_way := [call.task for call in calls if call.task and not call.task.done()]:
            await asyncio.wait(under_way)
        await self.calls.finish(within=left)
        ledger, waits = self.ledger, False
        for entry in list(ledger.effects.values()):
            if entry.status != "started" or not Position.parse(entry.position).within(left):
                continue
            try:
                row = self.ask(entry, question_key(entry), cause_of(entry))
            except AtGate:
                waits = True
                continue
            # The graph went another way before the effect could take the decision up.
            is_unsent = row.gate.outcome == "retry"
            await ledger.write(found_unsent(entry) if is_unsent else confirmed(entry, row))
        if waits:
            raise AtGate
