"""A user's graph, rebuilt so that every node runs as a `Step`. Their own is left as it was."""

import copy
import dataclasses
import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from langgraph.channels import BinaryOperatorAggregate
from langgraph.graph import START
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore
from langgraph.types import RetryPolicy

from paraph.checkpoints.serializer import checkpoint_codec
from paraph.engine.langgraph.step import Step
from paraph.engine.node import GateNode, Node
from paraph.engine.schema import Builder, Schema
from paraph.runs.position import Path
from paraph.settings import Settings
from paraph.state.codec import fields_of, to_json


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
        self._store: BaseStore | None = getattr(given, "store", None)
        self.schema = Schema(builder)
        self.nodes: dict[str, Node] = {}
        """Those that the factories made."""
        self.subgraphs: dict[str, Graph] = {}
        for name, spec in builder.nodes.items():
            if isinstance(spec.runnable, CompiledStateGraph):
                self.subgraphs[name] = Graph(spec.runnable, (*path, name), self)
            elif isinstance(node := getattr(spec.runnable, "afunc", None), Node):
                self.nodes[name] = node
        self.gates = {name: n for name, n in self.nodes.items() if isinstance(n, GateNode)}
        self.sign_offs = {g.sign_off_field for g in self.gates.values() if g.sign_off_field}
        """The fields in which this graph's approvals keep who decided."""

    def walk(self) -> Iterator["Graph"]:
        yield self
        for subgraph in self.subgraphs.values():
            yield from subgraph.walk()

    def routes(self, name: str) -> tuple[str, ...]:
        """Where a node declares that it may go, apart from its edges."""
        declared = self.nodes[name].routes if name in self.nodes else ()
        return (*declared, *(self.builder.nodes[name].ends or ()))

    def gates_named(self, name: str) -> list[Path]:
        """The nearest gates of this name: here, in a subgraph (`legal/sign`), or further out."""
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
        """The graph at a path from the outermost one."""
        if self.parent:
            return self.parent.at(path)
        return next((graph for graph in self.walk() if graph.path == path), None)

    def gate_at(self, path: Path) -> GateNode | None:
        graph = self.at(path[:-1])
        return graph.gates.get(path[-1]) if graph and path else None

    def input_from(self, state: Any, *, sent: bool) -> dict[str, Any]:
        """This subgraph's input, out of its parent's state or a Send."""
        values = state if isinstance(state, dict) else fields_of(state)
        if values is not None:
            state = {name: values[name] for name in self.schema.input_fields & values.keys()}
        reduced = self.parent.schema.reducers if self.parent and not sent else ()
        return self.schema.entered(state, reduced)

    def compile(self) -> None:
        builder = copy.copy(self.builder)
        defaults = builder._node_defaults
        # The user's own compile() has made a node of the default handler already.
        handler = None if builder.compiled else defaults.error_handler
        builder._node_defaults = dataclasses.replace(
            defaults, retry_policy=None, timeout=None, error_handler=handler
        )
        builder.channels = dict(builder.channels)
        for name in self.schema.reducers:
            reducer = partial(self.schema.reduce, name)
            channel = BinaryOperatorAggregate(builder.channels[name].ValueType, reducer)
            channel.key, builder.channels[name] = name, channel
        builder.nodes = {
            name: dataclasses.replace(spec, ends=self.routes(name), timeout=None)
            for name, spec in builder.nodes.items()
        }
        self.compiled = builder.compile(store=self._store)
        for subgraph in self.subgraphs.values():
            subgraph.compile()
        for name, node in self.compiled.nodes.items():
            seconds: Any = None
            # Leaves only, as a retried subgraph would start again from its first node. And only
            # now, as compiling refuses a time-out on a sync function.
            if (spec := self.builder.nodes.get(name)) and name not in self.subgraphs:
                retry = node.retry_policy or defaults.retry_policy
                node.retry_policy = (retry,) if isinstance(retry, RetryPolicy) else retry
                timeout = spec.timeout or defaults.timeout
                if timeout and name in self.nodes and self.nodes[name].handles_timeout:
                    seconds = timeout.run_timeout or timeout.idle_timeout
                else:
                    node.timeout = timeout
            action = None if name == START else node.bound
            node.node = Step(self, name, action, node.writers, seconds)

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


class Program:
    """One version of a workflow, ready to run."""

    hooks: tuple[object, ...] = ()

    def __init__(
        self, name: str, version: int, graph: Graph, types: Iterable[type], max_steps: int
    ) -> None:
        self.name, self.version, self.graph, self.max_steps = name, version, graph, max_steps
        # Of the shape alone, so that a fault in a node's code can be mended under a paused run.
        self.fingerprint = hashlib.sha256(to_json(graph.shape(), sort_keys=True)).hexdigest()[:32]
        schemas = [kind for each in graph.walk() for kind in each.builder.schemas]
        self.codec = checkpoint_codec([*schemas, *types])
        graph.compile()
        self.may_be_traced: Callable[[Settings], bool] = lambda _: True
        """Whether LangChain's tracing variables apply to it. They do to users' own workflows."""
