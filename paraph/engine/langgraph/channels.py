"""Every way in which a node can write to its graph, and the checks on each."""

from collections.abc import Mapping, Sequence
from typing import Any

from langgraph._internal._constants import CONFIG_KEY_READ, CONFIG_KEY_SEND, TASKS
from langgraph.channels.binop import _get_overwrite
from langgraph.types import Command, Send

from paraph.checkpoints.queries import Write
from paraph.engine.context import NodeContext
from paraph.state.checking import InvalidState, copied
from paraph.state.codec import fields_of

ROUTE = "branch:to:"
"""A write to this prefix and a node's name makes that node run next."""

overwrite_in = _get_overwrite
"""Return whether a reducer's channel takes a value for an `Overwrite`, and its content."""


class Channels:
    """One attempt's access to the graph's channels.

    A node's config lets it write without returning, as LangGraph's `ChannelWrite` does. All that
    it writes, one way or the other, must be valid together.
    """

    def __init__(self, context: NodeContext, internals: Mapping[str, Any]) -> None:
        self._context, self._graph = context, context.graph
        self._send, self._read = internals[CONFIG_KEY_SEND], internals[CONFIG_KEY_READ]
        self._written: list[Write] = []

    def read(self, select: str | list[str], fresh: bool = False) -> Any:
        """Conditional edges get a copy, as nodes do."""
        found, memo = self._read(select, fresh), self._context.memo
        return memo.copy(select, found) if isinstance(select, str) else memo.copies(found, "edge")

    def check(self, writes: Sequence[Write]) -> list[Write]:
        """Return the writes as they may be stored, on top of those that were already made."""
        earlier = self._written
        return self._context.checked([*earlier, *writes])[len(earlier) :] if writes else []

    def send(self, writes: Sequence[Write]) -> None:
        fields = self._graph.schema.hints
        valid = self.check([write for write in writes if write[0] in fields])
        self.send_checked([*valid, *(write for write in writes if write[0] not in fields)])

    def send_checked(self, writes: Sequence[Write]) -> None:
        """Send writes whose fields have passed `check`, once their routes have been checked."""
        for channel, value in writes:
            if channel == TASKS:
                self._check_send(value)
            elif channel.startswith(ROUTE):
                self._check_target(channel.removeprefix(ROUTE))
        self._written += [write for write in writes if write[0] in self._graph.schema.hints]
        self._send(writes)

    def _check_target(self, name: str) -> None:
        """Refuse a route to nowhere, which LangGraph would only log before finishing the run."""
        if name not in self._graph.builder.nodes:
            raise InvalidState((), f"it routes to '{name}', which is not a node")

    def _check_send(self, send: Send) -> None:
        self._check_target(send.node)
        if send.node in self._graph.gates:
            raise InvalidState(
                (),
                f"it sends to the gate '{send.node}', whose content would not reach the next "
                "node. Send to a subgraph that holds the gate and its effect",
            )
        if subgraph := self._graph.subgraphs.get(send.node):
            subgraph.input_from(send.arg, sent=True)
        self._context.refuse_unstorable(f"Send({send.node})", copied(send.arg, validate_at=()))


def unpacked(output: Any) -> tuple[list[Write], list[Command[Any]]]:
    """Split a node's output into its writes, and commands for whatever else it asks."""
    writes: list[Write] = []
    commands: list[Command[Any]] = []
    is_list = type(output) in (list, tuple) and any(isinstance(o, Command) for o in output)
    for part in output if is_list else [output]:
        if isinstance(part, Command) and part.graph == Command.PARENT:
            commands.append(part)
        elif isinstance(part, Command):
            writes += _writes_in(part.update)
            commands.append(Command(goto=part.goto))
        elif isinstance(part, Mapping) or fields_of(part) is not None:
            writes += _writes_in(part)
        elif part is not None:
            kind = type(part).__name__
            raise InvalidState((), f"it returned a {kind}, not a dict of the state's fields")
    return writes, commands


def _writes_in(update: Any) -> list[Write]:
    if isinstance(update, Mapping):
        return list(update.items())
    writes, fields = Command(update=update)._update_as_tuples(), fields_of(update)
    # LangGraph takes a model's class variables and private attributes for fields.
    return [(name, value) for name, value in writes if fields is None or name in fields]
