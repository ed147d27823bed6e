"""What the workflow's code says of a gate: its fields' schemas, and what a decision sets off."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from paraph.engine.program import Program
from paraph.engine.validation import unconfirmable
from paraph.gates.queries.gates import GateRow
from paraph.nodes.guards import Guarded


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
    """Without it, nothing below is known."""
    schemas: dict[str, dict[str, Any]] = field(default_factory=dict)
    """JSON Schemas, by field, of the graph that defines the gate.

    For an effect in doubt, it has only the fields that a confirmation may set.
    """
    consequences: tuple[Consequence, ...] = ()


def brief_of(program: Program | None, row: GateRow, rows: Iterable[GateRow]) -> Brief:
    """`rows` are all the gates of the run."""
    path = tuple(row.rules.defined_at)
    if program is None or (home := program.graph.at(path[:-1])) is None:
        return Brief()
    consequences = []
    for graph in program.graph.walk():
        for name, node in graph.nodes.items():
            if not isinstance(node, Guarded):
                continue
            others = tuple(gate for gate in node.after if path not in graph.gates_named(gate))
            if others != node.after:
                where = "/".join((*graph.path, name))
                consequences.append(Consequence(where, node.kind, node.on, others, node.reads))
    barred = unconfirmable(program, row, rows) if row.gate.kind == "unknown_outcome" else {}
    fields = [name for name in home.schema.hints if name not in barred]
    schemas = {name: home.schema.json_schema(name) or {} for name in fields}
    return Brief(True, schemas, tuple(consequences))
