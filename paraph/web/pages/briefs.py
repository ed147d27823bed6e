"""What the workflow's code says of a gate: its fields' schemas, and what a decision sets off."""

from dataclasses import dataclass, field
from typing import Any

from langgraph.constants import END

from paraph.app import Paraph
from paraph.engine.validation import unconfirmable
from paraph.gates.kinds import KINDS
from paraph.gates.queries import gates
from paraph.gates.types import Gate
from paraph.nodes.approvals import Approval
from paraph.nodes.guards import Guarded
from paraph.nodes.questions import Question
from paraph.runs.position import Position
from paraph.runs.queries import runs


@dataclass(frozen=True)
class Consequence:
    """An effect or transaction that waits for the gate."""

    node: str
    kind: str
    on: tuple[str, ...]
    """The decisions that let it act."""
    also_after: tuple[str, ...]
    """Other gates that it waits for."""
    unsigned: tuple[str, ...]
    """Fields that it may read although no gate showed them."""


@dataclass(frozen=True)
class Brief:
    has_code: bool = False
    """Without the workflow's code, nothing below is known."""
    schemas: dict[str, dict[str, Any]] = field(default_factory=dict)
    """JSON Schemas, by field, of the graph that defines the gate.

    For an effect in doubt, it has only the fields that a confirmation may set.
    """
    consequences: tuple[Consequence, ...] = ()
    tools: tuple[str, ...] = ()
    """The tools whose calls the gate is about. It has stored their schemas."""
    is_breakpoint: bool = False
    on_due: tuple[str, ...] | None = None
    """The nodes that follow if the gate expires. It is empty if its graph then ends."""


def brief_of(app: Paraph, gate: Gate) -> Brief:
    run, rows = app._engine.database.run(
        app.tenant,
        lambda tx: (run := runs.require(tx, gate.thread_id), gates.of_run(tx, run.id)),
        snapshot=True,
    )
    program, row = app._engine.catalog.find(run), next(r for r in rows if r.gate.id == gate.id)
    if use := row.rules.tool_use:
        in_doubt = KINDS[gate.kind].form == "result"
        offered = {"result": {"type": "string"}} if in_doubt else use.schemas()
        calls = use.calls if in_doubt else use.calls_in(gate.shows)
        return Brief(True, offered, tools=tuple(call.tool for call in calls))
    if row.key.startswith("breakpoint:"):
        return Brief(True, is_breakpoint=True)
    if gate.undoes:  # Confirming an undo sets no field.
        return Brief(program is not None)
    path = tuple(row.rules.defined_at)
    if program is None or (home := program.graph.at(path[:-1])) is None:
        return Brief()
    consequences = []
    for graph in program.graph.walk():
        for name, node in graph.nodes.items():
            if not isinstance(node, Guarded):
                continue
            others = tuple(each for each in node.after if path not in graph.gates_named(each))
            if others != node.after:
                where = "/".join((*graph.path, name))
                consequences.append(Consequence(where, node.kind, node.on, others, node.reads))
    barred = unconfirmable(program, row, rows) if KINDS[gate.kind].form == "result" else {}
    fields = [name for name in home.schema.hints if name not in barred]
    schemas = {name: home.schema.json_schema(name) or {} for name in fields}
    on_due, defining = None, home.nodes.get(path[-1])
    # An effect that asks again from another graph cannot take the routes of the gate's own.
    at_home = Position.parse(row.position).path[:-1] == path[:-1]
    if gate.expires and at_home and isinstance(defining, Approval | Question):
        on_due = tuple(name for name in defining.at_deadline.on_due if name != END)
    return Brief(True, schemas, tuple(consequences), on_due=on_due)
