"""Makes a compiled graph share unchanged items between steps, and keep them from users' code."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from langgraph.channels import BinaryOperatorAggregate
from langgraph.graph import START

from paraph.engine.context import running
from paraph.engine.langgraph.channels import overwrite_in
from paraph.state.memo import Memo

if TYPE_CHECKING:
    from paraph.engine.program import Graph


class Fields(dict[str, Any]):
    """A node's input, while it still holds the channels' own values."""

    def __init__(self, make: Callable[[Any], Any] | None, values: dict[str, Any]) -> None:
        super().__init__(values)
        self._make = make

    def state(self, memo: Memo) -> Any:
        """Return a copy, as the node's input class. Its validators see only the copy."""
        values = memo.copies(self, "node")
        return self._make(values) if self._make else values


class _Updates(list[Any]):
    """All that one step wrote to a field."""


class _ReducingChannel(BinaryOperatorAggregate[Any]):
    """Hands a step's updates to the reducer together, so each does not cost the whole value."""

    def from_checkpoint(self, checkpoint: Any) -> Self:
        channel, outer = super().from_checkpoint(checkpoint), running.get(None)
        reduce: Callable[..., Any] = self.operator
        channel.operator = partial(reduce, memo=outer.inner_memo if outer else None)
        return channel

    def update(self, values: Sequence[Any]) -> bool:
        if len(values) > 1 and not any(overwrite_in(value)[0] for value in values):
            first = 0 if self.is_available() else 1  # An empty channel takes a value as it is.
            values = [*values[:first], _Updates(values[first:])]
        return super().update(values)


def share_items(graph: "Graph") -> None:
    """Replace the reducers' channels and the nodes' input mappers in a newly compiled graph."""
    for name, reducer in graph.schema.reducers.items():
        declared: Any = graph.compiled.channels[name]
        channel = _ReducingChannel(declared.ValueType, partial(_reduce, reducer))
        channel.key, graph.compiled.channels[name] = name, channel
    for name, node in graph.compiled.nodes.items():
        if name != START and isinstance(node.channels, list):
            node.mapper = partial(Fields, node.mapper)


def _reduce(reducer: Any, current: Any, update: Any, memo: Memo | None = None) -> Any:
    return reducer(current, update if type(update) is _Updates else [update], memo or Memo())
