"""What the workflow's code says of a gate: its fields' schemas, and what a decision sets off."""

from dataclasses import dataclass, field
from typing import Any

from paraph.app import Paraph
from paraph.engine.validation import unconfirmable
from paraph.gates.kinds import KINDS
from paraph.gates.queries import gates
from paraph.gates.types import Gate
from paraph.nodes.guards import Guarded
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
    return Brief(True, schemas, tuple(consequences))
