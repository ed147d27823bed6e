"""Makes an approval of each `interrupt_before` and `interrupt_after`.

A node's output is stored only when the node ends. So the gate after a node is met by whatever
comes next, which learns of it through a channel that lasts for one step.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from paraph.engine.context import NodeContext, gate_request
from paraph.engine.waiting import Withdrawn
from paraph.runs.position import Hop, Position

AFTER = "breakpoint:after"


def wait_before(context: NodeContext, state: Any) -> None:
    sent = {} if context.position[-1].send is None else {"sent to it": state}
    _wait(context, context.position, "before", _shown(context, context.values) | sent)


def wait_after(
    context: NodeContext,
    nodes: Iterable[str],
    scope: tuple[Hop, ...],
    step: int,
    values: Mapping[str, Any],
) -> None:
    for node in sorted(set(nodes)):
        _wait(context, Position((*scope, Hop(node, step))), "after", _shown(context, values))


def _shown(context: NodeContext, values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in context.schema.untracked}


def _wait(context: NodeContext, position: Position, when: str, shows: dict[str, Any]) -> None:
    """Return once a person has let the run go on. A rejection ends the graph."""
    *inside, node = position.path
    request = gate_request(
        "approval",
        position,
        context.namespace,
        f"breakpoint:{when}",
        f"Go on {when} '{position.name}'?" if when == "after" else f"Run '{position.name}'?",
        context.codec.adopted(shows),
        rules={"defined_at": (*inside, f"{when} {node}"), "rejection_ends": True},
    )
    if context.gates.outcome_of(request).outcome != "approve":
        raise Withdrawn
