"""The signals that a workflow waits for, as whoever sends one needs to know them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from paraph.engine.program import Graph, Receiver
from paraph.nodes.waits import WaitFor
from paraph.runs.position import Path
from paraph.state.checking import unconstrained
from paraph.workflows.checks import successors_of


def receivers_of(outermost: Graph) -> dict[str, list[Receiver]]:
    """Return the nodes that wait for each signal, by its name."""
    waits = [
        (graph, (*graph.path, name), node)
        for graph in outermost.walk()
        for name, node in graph.nodes.items()
        if isinstance(node, WaitFor)
    ]
    found = defaultdict(list)
    for graph, path, node in waits:
        alike = [at for _, at, other in waits if other.signal == node.signal]
        later = [*_reachable(graph, node.on_timeout)]
        may_return = any(at[: len(each)] == each for each in later for at in alike)
        deadline = node.timeout if isinstance(node.timeout, datetime) else None
        found[node.signal].append(
            Receiver(graph, path, node.into, node.role, node.checked, deadline, may_return)
        )
    return dict(found)


def faults(receivers: dict[str, list[Receiver]]) -> Iterator[str]:
    """An early signal is accepted before it is known which node will take it."""
    for name, waits in receivers.items():
        if len({each.role for each in waits}) > 1:
            yield f"the waits for the signal '{name}' name different roles. Use two signals"
        kinds = [_kinds_in(it.graph.schema.hints.get(it.into or "")) for it in waits if it.into]
        if any(each != kinds[0] for each in kinds):
            yield f"the waits for the signal '{name}' fill fields of two types. Use two signals"


def _kinds_in(hint: Any) -> list[Any]:
    """A field that may be None takes the same signals as one that may not."""
    hint = unconstrained(hint)
    parts = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return sorted((part for part in parts if part is not NoneType), key=repr)


def _reachable(graph: Graph, first: Iterable[str]) -> Iterator[Path]:
    """Yield the nodes that may follow these, in this graph and then in those around it."""
    successors, reached = successors_of(graph), set(first)
    frontier = [*reached]
    while frontier:
        found = successors[frontier.pop()] - reached
        reached |= found
        frontier += found
    yield from ((*graph.path, name) for name in reached)
    if graph.parent:
        yield from _reachable(graph.parent, successors_of(graph.parent)[graph.path[-1]])
