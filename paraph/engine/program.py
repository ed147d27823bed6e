"""A workflow's graphs as the engine knows them. The user's own objects are left as they were."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from langchain_core.messages import AnyMessage, RemoveMessage
from langchain_core.runnables import RunnableConfig
from langgraph.cache.base import BaseCache
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore
from langgraph.types import Overwrite, Send, TimeoutPolicy

from paraph.checkpoints.queries import Write
from paraph.engine.context import NodeContext
from paraph.engine.langgraph.agents import tools_among
from paraph.engine.langgraph.functional import INPUT, OUTPUT, EntrypointState
from paraph.engine.langgraph.graphs import compiled, function_of
from paraph.engine.langgraph.invoked import watch_graphs
from paraph.engine.langgraph.sharing import share_items
from paraph.engine.node import GateNode, Node
from paraph.engine.schema import Builder, Schema
from paraph.errors import InvalidWorkflow
from paraph.runs.position import Path
from paraph.settings import Settings
from paraph.state.codec import Codec, Form, digest, fields_of, to_json

# Checkpoints hold these as well as the workflow's own types.
_LANGGRAPH_TYPES = (AnyMessage, RemoveMessage, Overwrite, TimeoutPolicy)
_SEND = Form(
    Send,
    lambda send: [send.node, send.arg, send.timeout],
    lambda parts: Send(parts[0], parts[1], timeout=parts[2]),
)


class Graph:
    """One level of a workflow: the outermost graph, or a subgraph."""

    compiled: CompiledStateGraph[Any, Any, Any, Any]

    def __init__(
        self,
        given: Builder | CompiledStateGraph[Any, Any, Any, Any],
        path: Path = (),
        parent: "Graph | None" = None,
    ) -> None:
        builder: Builder = given.builder if isinstance(given, CompiledStateGraph) else given
        self.builder, self.path, self.parent = builder, path, parent
        self.store: BaseStore | None = getattr(given, "store", None)
        self.cache: BaseCache[Any] | None = getattr(given, "cache", None)
        self.config: RunnableConfig | None = getattr(given, "config", None)
        self.name: str | None = getattr(given, "name", None)
        self.breaks_before, self.breaks_after = (
            frozenset(builder.nodes if names == "*" else names)
            for when in ("before", "after")
            for names in [getattr(given, f"interrupt_{when}_nodes", ())]
        )
        self.tools = tools_among(spec.runnable for spec in builder.nodes.values())
        if not isinstance(builder.state_schema, type):
            raise InvalidWorkflow(
                f"The state {builder.state_schema} has no typed fields. Make it one field of a "
                "pydantic model or a TypedDict."
            )
        self.schema = Schema(builder)
        self.nodes: dict[str, Node] = {}
        """The nodes that factories made, as opposed to plain functions."""
        self.subgraphs: dict[str, Graph] = {}
        for name, spec in builder.nodes.items():
            if isinstance(spec.runnable, CompiledStateGraph):
                self.subgraphs[name] = Graph(spec.runnable, (*path, name), self)
            elif isinstance(node := function_of(spec.runnable), Node):
                self.nodes[name] = node
        self.gates = {name: n for name, n in self.nodes.items() if isinstance(n, GateNode)}
        self.sign_offs = {g.sign_off_field for g in self.gates.values() if g.sign_off_field}
        """The fields in which this graph's approvals keep who decided."""

    @property
    def root(self) -> "Graph":
        return self.parent.root if self.parent else self

    def walk(self) -> Iterator["Graph"]:
        yield self
        for subgraph in self.subgraphs.values():
            yield from subgraph.walk()

    def routes(self, name: str) -> tuple[str, ...]:
        """Return where a node declares that it may go, apart from its edges."""
        declared = self.nodes[name].routes if name in self.nodes else ()
        return (*declared, *(self.builder.nodes[name].ends or ()))

    def gates_named(self, name: str) -> list[Path]:
        """Find the nearest gates of this name: here, in a subgraph (`legal/sign`), or outside."""
        if name in self.gates:
            return [(*self.path, name)]
        found = [
            (*graph.path, own)
            for graph in self.walk()
            for own in graph.gates
            if "/".join(("", *graph.path, own)).endswith(f"/{name}")
        ]
        return found or (self.parent.gates_named(name) if self.parent else [])

    def at(self, path: Path) -> "Graph | None":
        """Return the graph at a path from the outermost one."""
        if self.parent:
            return self.parent.at(path)
        return next((graph for graph in self.walk() if graph.path == path), None)

    def node_at(self, path: Path) -> Node | None:
        graph = self.at(path[:-1])
        return graph.nodes.get(path[-1]) if graph and path else None

    def gate_at(self, path: Path) -> GateNode | None:
        node = self.node_at(path)
        return node if isinstance(node, GateNode) else None

    def input_from(self, state: Any, *, sent: bool) -> dict[str, Any]:
        """Return this subgraph's input, out of its parent's state or a Send."""
        values = state if isinstance(state, dict) else fields_of(state)
        if values is not None:
            state = {name: values[name] for name in self.schema.input_fields & values.keys()}
        reduced = self.parent.schema.reducers if self.parent and not sent else ()
        return self.schema.entered(state, reduced)

    def shape(self) -> Any:
        builder = self.builder
        return {
            "fields": {name: name in self.schema.reducers for name in self.schema.hints},
            "edges": sorted(builder.edges),
            "joins": sorted(builder.waiting_edges),
            "branches": {
                name: sorted(sorted((b.ends or {}).values()) for b in branches.values())
                for name, branches in builder.branches.items()
                if branches
            },
            "nodes": {
                name: [
                    sorted(self.routes(name)),
                    self.nodes[name].shape() if name in self.nodes else None,
                    self.subgraphs[name].shape() if name in self.subgraphs else None,
                ]
                for name in builder.nodes
            },
        }


class Receiver(NamedTuple):
    """A node that waits for a signal."""

    graph: Graph
    path: Path
    into: str | None
    role: str | None
    checked: Callable[[Schema, Mapping[str, Any], Any, list[str]], list[Write]]
    """Takes the state, a value and attachments. Returns their writes, or raises InvalidState."""
    deadline: datetime | None
    """Its time-out, if that is one fixed time."""
    may_return: bool
    """Whether the route of its time-out can lead to a wait for the same signal."""


class Program:
    """One version of a workflow, ready to run."""

    hooks: tuple[object, ...] = ()
    has_erasure_hooks = False
    context: Any = None
    """What nodes find in `runtime.context`, or the function that makes it."""
    store: BaseStore | None = None
    receivers: Mapping[str, Sequence[Receiver]] = {}
    """By the name of their signal."""
    undo_everything: Callable[[NodeContext], Awaitable[None]]
    """What a run that was cancelled with `undo` does in place of its graph."""

    def __init__(
        self, name: str, version: int, graph: Graph, types: Iterable[type], max_steps: int
    ) -> None:
        self.name, self.version, self.graph, self.max_steps = name, version, graph, max_steps
        # It covers only the shape, so that a node's code can be mended under a paused run.
        self.fingerprint = digest(to_json(graph.shape(), sort_keys=True))[:32]
        schemas = [kind for each in graph.walk() for kind in each.builder.schemas]
        self.codec = Codec([*schemas, *types, *_LANGGRAPH_TYPES], [_SEND])
        self.is_entrypoint = graph.schema.kind is EntrypointState
        watch_graphs()
        for each in graph.walk():
            each.compiled = compiled(each)
            share_items(each)
        self.may_be_traced: Callable[[Settings], bool] = lambda _: True
        """Whether LangChain's tracing variables apply to it. They do to users' own workflows."""

    def fields_in(self, input: Any) -> Any:
        """Return a caller's input as fields of the state. An entrypoint takes any one value."""
        return {INPUT: input} if self.is_entrypoint else input

    def stored_input(self, input: Any) -> bytes:
        """Validate a run's input, and return its first state as it is stored."""
        state = self.graph.schema.accept(self.fields_in(input))
        return to_json(self.codec.adopted(state)) if self.is_entrypoint else self.codec.dumps(state)

    def output_of(self, values: dict[str, Any]) -> Any:
        """Return what `invoke` would in LangGraph."""
        if self.is_entrypoint:
            return values.get(OUTPUT)
        return {name: values[name] for name in self.graph.schema.output_fields if name in values}
