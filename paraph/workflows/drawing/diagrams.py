"""What there is to draw, and its forms for a terminal and for Markdown that renders Mermaid."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from langgraph.graph import END, START

from paraph import wording
from paraph.engine.program import Graph, Program
from paraph.nodes.approvals import Approval
from paraph.nodes.arguments import Deciders
from paraph.nodes.drafting import DraftCheck, Generator
from paraph.nodes.effects import Effect
from paraph.nodes.questions import Question
from paraph.nodes.transactions import TransactionNode
from paraph.nodes.undoing import Undo
from paraph.nodes.waits import Sleep, WaitFor
from paraph.state.text import one_line

Kind = Literal[
    "start",
    "end",
    "node",
    "generator",
    "validation",
    "critic",
    "gate",
    "effect",
    "transaction",
    "sleep",
    "wait_for",
    "undo",
    "subgraph",
]

_MERMAID_SHAPES = {
    "start": '(["{}"])',
    "end": '(["{}"])',
    "gate": '{{{{"{}"}}}}',
    "effect": '[["{}"]]',
    "transaction": '[("{}")]',
    "sleep": '("{}")',
    "wait_for": '>"{}"]',
    "undo": '[["{}"]]',
}


@dataclass(frozen=True)
class Box:
    """A node as it is drawn."""

    path: str
    """Its name, after those of the subgraphs that hold it: `legal/sign`."""
    name: str
    kind: Kind
    notes: tuple[str, ...] = ()
    parent: str | None = None
    """The path of its subgraph."""

    @property
    def title(self) -> str:
        return self.kind if self.kind in ("start", "end") else one_line(self.name)

    @property
    def caption(self) -> str:
        kind = () if self.kind in ("start", "end", "node") else (self.kind,)
        return one_line(", ".join((*kind, *self.notes)))


@dataclass(frozen=True)
class Edge:
    """An arrow between two nodes of one graph or subgraph, by their paths."""

    source: str
    target: str
    labels: tuple[str, ...] = ()
    conditional: bool = False

    @property
    def caption(self) -> str:
        return one_line(", ".join(self.labels))


@dataclass(frozen=True)
class Diagram:
    workflow: str
    version: int
    nodes: tuple[Box, ...]
    edges: tuple[Edge, ...]

    def inside(self, parent: str | None) -> list[Box]:
        return [node for node in self.nodes if node.parent == parent]

    def leaving(self, node: Box) -> list[Edge]:
        return [edge for edge in self.edges if edge.source == node.path]


_Route = tuple[str, str, str, bool]
"""Source, target, label, and whether it is only sometimes taken."""


def diagram(workflow: Program) -> Diagram:
    """Return the nodes and edges of a workflow and all of its subgraphs."""
    graphs = list(workflow.graph.walk())
    edges = [edge for graph in graphs for edge in _edges(graph)]
    targets = {edge.target for edge in edges}
    nodes = [
        Box(_path(graph, name), name, *_described(graph, name), "/".join(graph.path) or None)
        for graph in graphs
        for name in (START, *graph.builder.nodes, END)
        if name != END or _path(graph, END) in targets
    ]
    return Diagram(workflow.name, workflow.version, tuple(nodes), tuple(edges))


def _path(graph: Graph, name: str) -> str:
    return "/".join((*graph.path, name))


def _described(graph: Graph, name: str) -> tuple[Kind, tuple[str, ...]]:
    if name in (START, END):
        return "start" if name == START else "end", ()
    match graph.nodes.get(name):
        case Approval(deciders=Deciders(role=role), quorum=quorum):
            return "gate", _given(role and f"for {role}", quorum > 1 and f"{quorum} approvals")
        case Question(deciders=Deciders(role=role)):
            return "gate", _given("question", role and f"for {role}")
        case Effect(idempotent=idempotent, after=after, undo=undo):
            notes = idempotent and "idempotent", not after and "no approval"
            return "effect", _given(*notes, undo is not None and "has an undo")
        case Sleep(when=when):
            return "sleep", _given(_fixed(when))
        case WaitFor(signal=signal, role=role, timeout=timeout):
            return "wait_for", _given(signal, _fixed(timeout), role and f"from {role}")
        case Undo(only=only):
            return "undo", _given(only and f"only {wording.names(only)}")
        case TransactionNode(after=after):
            return "transaction", _given(not after and "no approval")
        case Generator():
            return "generator", ()
        case DraftCheck(by=kind):
            return kind, ()
    return "subgraph" if name in graph.subgraphs else "node", ()


def _fixed(when: object) -> str | None:
    """Return how long a wait lasts, or None if only a run's state can tell."""
    if isinstance(when, datetime):
        return f"until {wording.minute(when)}"
    return wording.exact_duration(when) if isinstance(when, timedelta) else None


def _given(*notes: object) -> tuple[str, ...]:
    return tuple(note for note in notes if isinstance(note, str))


def _edges(graph: Graph) -> Iterator[Edge]:
    builder = graph.builder
    routes = [route for name in (START, *builder.nodes) for route in _routes(graph, name)]
    # A router that declares nothing could go anywhere. Draw the nodes that only it can reach.
    reached = {target for source, target, _, _ in routes if source != target}
    for source, branches in builder.branches.items():
        if any(not branch.ends for branch in branches.values()):
            unreached = [name for name in builder.nodes if name not in reached and name != source]
            routes += [(source, target, "?", True) for target in unreached or [END]]
    sources = {source for source, _, label, _ in routes if label != "error"}
    routes += [(name, END, "", False) for name in builder.nodes if name not in sources]
    for pair in dict.fromkeys(route[:2] for route in routes):
        alike = [route for route in routes if route[:2] == pair]
        yield Edge(
            _path(graph, pair[0]),
            _path(graph, pair[1]),
            tuple(dict.fromkeys(label for _, _, label, _ in alike if label)),
            all(conditional for *_, conditional in alike),
        )


def _routes(graph: Graph, name: str) -> Iterator[_Route]:
    builder = graph.builder
    for source, target in sorted(builder.edges):
        if source == name:
            yield name, target, "", False
    for sources, target in sorted(builder.waiting_edges):
        if name in sources:
            yield name, target, "join", False
    for branch in builder.branches.get(name, {}).values():
        for answer, target in (branch.ends or {}).items():
            yield name, target, "" if answer == target else str(answer), True
    node = graph.nodes.get(name)
    always = isinstance(node, Sleep | Undo) or (isinstance(node, WaitFor) and not node.on_timeout)
    for label, targets in _outcomes(graph, name).items():
        yield from ((name, target, label, not always) for target in targets)
    if spec := builder.nodes.get(name):
        for target in spec.ends or ():
            label = spec.ends[target] if isinstance(spec.ends, dict) else ""
            yield name, target, label, True
        if spec.error_handler_node:
            yield name, spec.error_handler_node, "error", True


def _outcomes(graph: Graph, name: str) -> dict[str, tuple[str, ...]]:
    match node := graph.nodes.get(name):
        case Approval(route_of=routes, at_deadline=at_deadline):
            decided = {str(action): targets for action, targets in routes.items()}
            return decided | {"expired": at_deadline.on_due}
        case Question(then=then, at_deadline=at_deadline):
            return {"answer": then, "expired": at_deadline.on_due}
        case WaitFor(then=then, on_timeout=on_timeout):
            return {"signal": then, "timed out": on_timeout}
        case DraftCheck(by="validation", onward=onward, back=back):
            return {"passed": onward, "failed": back}
        case DraftCheck(onward=onward, back=back):
            return {"done": onward, "revise": back}
    return {"": node.routes} if node else {}


def as_text(diagram: Diagram) -> str:
    """List each node, with where it leads beneath it."""
    titles = {node.path: node.title for node in diagram.nodes}

    def lines(parent: str | None) -> Iterator[str]:
        for node in diagram.inside(parent):
            if node.kind == "end":
                continue
            yield f"{node.title} ({node.caption})" if node.caption else node.title
            yield from (f"  | {line}" for line in lines(node.path))
            for edge in diagram.leaving(node):
                when = edge.caption or ("maybe" if edge.conditional else "")
                yield f"  -> {titles[edge.target]}{f' [{when}]' if when else ''}"

    return "\n".join([f"{diagram.workflow}, version {diagram.version}", "", *lines(None)])


def as_mermaid(diagram: Diagram) -> str:
    """Return a flowchart. Ids are numbered, since a name may be one of Mermaid's own words."""
    ids = {node.path: f"n{number}" for number, node in enumerate(diagram.nodes)}

    def lines(parent: str | None) -> Iterator[str]:
        for node in diagram.inside(parent):
            if node.kind == "subgraph":
                yield f'subgraph {ids[node.path]}["{_escaped(node.title)}"]'
                yield from (f"  {line}" for line in lines(node.path))
                yield "end"
            else:
                label = "<br>".join(_escaped(text) for text in (node.title, node.caption) if text)
                yield ids[node.path] + _MERMAID_SHAPES.get(node.kind, '["{}"]').format(label)
        for node in diagram.inside(parent):
            for edge in diagram.leaving(node):
                arrow = "-.->" if edge.conditional else "-->"
                label = f'|"{_escaped(edge.caption)}"|' if edge.caption else ""
                yield f"{ids[edge.source]} {arrow}{label} {ids[edge.target]}"

    return "\n".join(["flowchart TD", *(f"  {line}" for line in lines(None))])


def _escaped(text: str) -> str:
    """Write punctuation as entities, including an underscore that would be read as emphasis."""
    return re.sub(r"[^\w ,]|\b_+|_+\b", lambda m: "".join(f"#{ord(c)};" for c in m[0]), text)
