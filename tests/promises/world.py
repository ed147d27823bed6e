"""The world outside Paraph. The graphs' own code reports here whatever it is handed and does."""

import itertools
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from paraph.engine.context import running
from tests.promises.case import content


def position():
    """Return where in the run the caller is. It only tells executions of a node apart."""
    return running.get().position


@dataclass
class Fact:
    """One thing that the workflow's code did."""

    tick: int
    kind: str
    node: str
    lane: str
    lap: str
    strand: tuple
    """The parallel branches that it lies in, outermost first."""
    details: dict = field(default_factory=dict)

    @property
    def visit(self):
        """This is the same for every attempt at one execution of a node."""
        return self.node, self.lane, self.lap

    def shares_strand_with(self, other):
        """Return True if the two cannot have run side by side."""
        return all(a == b for a, b in zip(self.strand, other.strand, strict=False))


class World:
    def __init__(self, origin):
        self.origin = origin
        """The database's time when the example began."""
        self.facts = defaultdict(list)
        """By thread id, oldest first."""
        self.on_point = None
        """While a schedule waits to interrupt a node, this is called from inside every node."""
        self._ticks = itertools.count(1)
        self._turns = Counter()
        self._lock = threading.RLock()

    def tick(self):
        """Return the next number of the one order that facts and operations share."""
        with self._lock:
            return next(self._ticks)

    def note(self, kind, block, state, **details):
        thread, *sends = state.lane.split("/")
        numbers = iter(sends)
        strand = tuple(next(numbers) if part == "send" else part for part in block.strand)
        self.add(thread, kind, block.name, state.lane, state.lap, strand, details)

    def add(self, thread, kind, node, lane, lap, strand, details):
        with self._lock:
            self.facts[thread].append(Fact(self.tick(), kind, node, lane, lap, strand, details))

    def work(self, kind, block, state, **details):
        """Report that a node, a call, an undo or a handler has begun, and let others cut in."""
        self.note(kind, block, state, begins=True, position=position(), **details)
        if on_point := self.on_point:
            on_point("inside", block.name)
        self.note("went on", block, state)

    def node(self, block, state):
        given = {"trail": list(state.trail), "signed": state.signed, "draft": state.price}
        given["papers"] = {"paper": state.paper, "other_paper": state.other_paper}
        self.work("node", block, state, content=content(state), **given)

    def turn(self, block, state):
        """Return how many times this node has asked before, in this lane."""
        with self._lock:
            self._turns[block.name, state.lane] += 1
            return self._turns[block.name, state.lane] - 1

    def trouble(self, block, state):
        """Return the next item of the node's script. When that runs out, the node behaves."""
        turn = self.turn(block, state)
        return block.script[turn] if turn < len(block.script) else None

    def of(self, thread, *kinds):
        return [fact for fact in self.facts[thread] if fact.kind in kinds]
