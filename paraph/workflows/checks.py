"""Faults in a graph that would otherwise show only in mid-run, or never."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

from langgraph.graph import END, START
from pydantic import BaseModel

from paraph.engine.program import Graph
from paraph.nodes.approvals import Approval
from paraph.nodes.questions import Question
from paraph.nodes.waits import Sleep, WaitFor
from paraph.nodes.written_fields import fields_written


def faults(graph: Graph, given: object) -> Iterator[str]:
    """Describe each fault. `given` is the graph as the user passed it, compiled or not."""
    where = f"subgraph '{'/'.join(graph.path)}'" if graph.path else "the graph"
    if getattr(given, "checkpointer", None) is True:
        yield f"{where} is compiled with checkpointer=True. Keep what lasts in the parent's state"
    yield from _state_faults(graph, where)
    for name, problem in itertools.chain(
        _route_faults(graph), _node_faults(graph), _parallel_writers(graph)
    ):
        yield f"node '{'/'.join((*graph.path, name))}' {problem}"
    for name, subgraph in graph.subgraphs.items():
        yield from faults(subgraph, graph.builder.nodes[name].runnable)


def _state_faults(graph: Graph, where: str) -> Iterator[str]:
    if not graph.schema.hints:
        yield f"the state of {where} has no typed fields. Use a pydantic model or a TypedDict"
        return
    kind = graph.schema.kind
    by_name = ("validate_by_name", "populate_by_name")
    if issubclass(kind, BaseModel) and not any(map(kind.model_config.get, by_name)):
        # LangGraph builds the state by name, so nodes would get the default in silence.
        for name, field in kind.model_fields.items():
            if field.validation_alias not in (None, name):
                yield f"the field '{name}' of {where} has an alias. Set validate_by_name=True"


def _edges(graph: Graph) -> set[tuple[str, str]]:
    joins = graph.builder.waiting_edges
    return graph.builder.edges | {(source, end) for sources, end in joins for source in sources}


def successors_of(graph: Graph) -> dict[str, set[str]]:
    """Return every node that each node might lead to."""
    builder = graph.builder
    successors = defaultdict(set, {name: set(graph.routes(name)) for name in builder.nodes})
    for source, target in _edges(graph):
        successors[source].add(target)
    for source, branches in builder.branches.items():
        for branch in branches.values():
            successors[source].update(branch.ends.values() if branch.ends else builder.nodes)
    for name, spec in builder.nodes.items():
        if spec.error_handler_node:
            successors[name].add(spec.error_handler_node)
    return successors


def _route_faults(graph: Graph) -> Iterator[tuple[str, str]]:
    nodes, successors = graph.builder.nodes, successors_of(graph)
    for source, targets in successors.items():
        if source not in nodes and source != START:
            yield source, "has an edge out of it, but was never added"
        for target in sorted(targets - nodes.keys() - {END}):
            yield source, f"routes to '{target}', which is not a node"
    reached, frontier = {START}, [START]
    while frontier:
        found = successors[frontier.pop()] - reached
        reached |= found
        frontier += found
    for name, spec in nodes.items():
        if name not in reached and not spec.is_error_handler:
            yield name, "cannot be reached. Add an edge to it, or list it in `destinations=`"


def _node_faults(graph: Graph) -> Iterator[tuple[str, str]]:
    builder = graph.builder
    with_edges = {source for source, _ in _edges(graph)}
    with_edges |= {source for source, branches in builder.branches.items() if branches}
    for name, node in graph.nodes.items():
        if node.routes and name in with_edges:
            yield name, "chooses its own route, so an edge out of it would be followed regardless"
        handed = builder.schemas[builder.nodes[name].input_schema]
        for field in (*node.reads, *node.writes):
            if field not in graph.schema.hints or (field in node.reads and field not in handed):
                yield name, f"names the field '{field}', which its state does not have"
        for problem in node.faults(graph):
            yield name, problem
    for name in graph.subgraphs:
        if builder.nodes[name].retry_policy or builder.nodes[name].timeout:
            yield name, "is a subgraph with a retry policy or a time-out. Put those on its nodes"


def _parallel_writers(graph: Graph) -> Iterator[tuple[str, str]]:
    """Find nodes that are sure to share a step, and sure to write the same plain field."""
    edges = defaultdict(set)
    for source, target in graph.builder.edges:
        edges[source].add(target)
    fan_outs = [*edges.values()]
    for node in graph.nodes.values():
        if isinstance(node, Approval):
            fan_outs += map(set, node.route_of.values())
        elif isinstance(node, Question | Sleep | WaitFor):
            fan_outs.append(set(node.then))
    deferred = {name for name, spec in graph.builder.nodes.items() if spec.defer}
    steps = set()
    for fan_out in fan_outs:
        together = frozenset(fan_out - deferred)
        while len(together) > 1 and together not in steps:
            steps.add(together)
            together = frozenset().union(*(edges[name] - deferred for name in together))
    for step in sorted(map(sorted, steps)):
        first_writer: dict[str, str] = {}
        for name in step:
            if (spec := graph.builder.nodes.get(name)) is None:
                continue
            made = graph.nodes.get(name)
            fields = fields_written(spec.runnable) if made is None else made.writes
            for field in sorted(set(fields) - graph.schema.reducers.keys() - graph.schema.unusual):
                if (other := first_writer.setdefault(field, name)) != name:
                    problem = f"writes '{field}' in parallel with '{other}', and it has no reducer"
                    yield name, problem


def cautions(outermost: Graph) -> Iterator[str]:
    """Describe what is allowed, but is seldom what its author meant."""
    for graph in outermost.walk():
        for branch in (each for own in graph.builder.branches.values() for each in own.values()):
            targets = {name: graph.gates.get(name) for name in (branch.ends or {}).values()}
            gates = {name: gate for name, gate in targets.items() if isinstance(gate, Approval)}
            deciders = {(gate.deciders.role, gate.quorum) for gate in gates.values()}
            edits_unchecked = any(gate.editable and not gate.check for gate in gates.values())
            if len(deciders) > 1 and edits_unchecked:
                yield (
                    f"an edge chooses between the gates {' and '.join(map(repr, gates))}, and does "
                    "not run again after an edit. If it sets a limit of authority, put that in "
                    "`role=`, `quorum=` or `check=`, or give the gates `editable=()`"
                )
