"""The signals that a workflow waits for, as whoever sends one needs to know them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from paraph.engine.program import Graph, Receiver
from paraph.nodes.waits import WaitFor
from paraph.runs.position import Path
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
        found[node.signal].append(
            Receiver(graph, path, node.into, node.role, node.checked, may_return)
        )
    return dict(found)


def faults(receivers: dict[str, list[Receiver]]) -> Iterator[str]:
    """An early signal is accepted before it is known which node will take it."""
    for name, waits in receivers.items():
        if len({each.role for each in waits}) > 1:
            yield f"the waits for the signal '{name}' name different roles. Use two signals"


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
