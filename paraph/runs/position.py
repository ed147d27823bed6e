"""Where in a run a node executes.

LangGraph's task ids change on a retry, a migration or a replay. A position does not, so gates
and ledger keys are identified by it.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

Path = tuple[str, ...]
"""A node's place in the definition: its name, after those of the subgraphs that hold it."""


class Hop(NamedTuple):
    node: str
    step: int
    send: int | None = None

    @property
    def merge_order(self) -> tuple[int, str]:
        """A step's outputs are merged by their nodes' names, and then in the order of the Sends."""
        return -1 if self.send is None else self.send, self.node


class Position(tuple[Hop, ...]):
    """One hop for each level of nesting, written as `items:2:0|send:1`."""

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        # LangGraph keeps ":" and "|" out of node names.
        return "|".join(
            f"{node}:{step}" if send is None else f"{node}:{step}:{send}"
            for node, step, send in self
        )

    @staticmethod
    @lru_cache(maxsize=16_384)  # Every lease parses the positions of all of its run's gates.
    def parse(text: str) -> "Position":
        hops = (hop.split(":") for hop in text.split("|") if hop)
        return Position(Hop(node, *map(int, numbers)) for node, *numbers in hops)

    @property
    def path(self) -> Path:
        return tuple(hop.node for hop in self)

    @property
    def name(self) -> str:
        return "/".join(self.path)

    @property
    def scope(self) -> tuple[Hop, ...]:
        """The graph or subgraph instance that the node runs in."""
        return self[:-1]

    def within(self, scope: tuple[Hop, ...]) -> bool:
        return self[: len(scope)] == scope

    def parallel_at(self, other: "Position") -> int | None:
        """Return the depth of the graph in which the two are branches of one step, or None."""
        for depth, (mine, theirs) in enumerate(zip(self, other, strict=False)):
            if mine != theirs:
                return depth if mine.step == theirs.step else None
        return None

    def precedes(self, other: "Position") -> bool:
        """Whether this node had finished before `other` could start."""
        for mine, theirs in zip(self, other, strict=False):
            if mine != theirs:
                return mine.step < theirs.step
        return False
