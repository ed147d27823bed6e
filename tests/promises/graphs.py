"""Random graphs: sequences of blocks, and the shapes that hold sequences of their own."""

from dataclasses import dataclass, field, replace

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

from paraph import Workflow
from tests.promises.blocks import Block, Change, Effect, Gate, Unwind
from tests.promises.case import JUNIOR_LIMIT, Case, TrailOnly
from tests.promises.tools import Tool  # noqa: F401 (it is drawn as a subclass of Block)
from tests.promises.waits import Sleep, WaitFor

DEEPEST = 2
OPENINGS = [(Effect, Effect), (Gate, Gate, Effect), (WaitFor,)]
"""Many runs are cancelled before they get far, so most graphs begin with one of these.

They are what the order of undos, separation of duties, stale approvals and time-outs need.
"""


@dataclass
class Scope:
    """The place in a graph for which blocks are being drawn."""

    blocks: dict = field(default_factory=dict)
    """All the blocks of the workflow so far, by name."""
    gates: list = field(default_factory=list)
    """The gates that every route to this place has passed. An effect may name them."""
    depth: int = 0
    strand: tuple = ()
    outermost: bool = True
    shared: bool = False

    def inner(self, **changes):
        return replace(self, **{"depth": self.depth + 1, "gates": list(self.gates)} | changes)

    def draw(self, dice, kind):
        name = f"{kind.__name__.lower()}{len(self.blocks):02}"
        block = self.blocks[name] = kind(name, self.strand, self.outermost, self.shared)
        block.draw(dice, self)
        return block

    def sequence(self, dice, length):
        kinds = [
            kind
            for kind in sorted(Block.__subclasses__(), key=lambda kind: kind.__name__)
            if (kind.fits_shared or not self.shared) and not (kind.nests and self.depth >= DEEPEST)
        ]
        chosen = dice.choices(kinds, [kind.weight for kind in kinds], k=length)
        # A gate that guards nothing tests little, so most are given an effect further on. Often the
        # state changes on the way there, or time passes, or a second person must sign.
        if Gate in chosen and Effect not in chosen[chosen.index(Gate) :] and dice.random() < 0.7:
            between = [] if self.shared else [Change, Sleep, Gate]
            chosen += [*(kind for kind in between if dice.random() < 0.3), Effect]
        if not self.depth and dice.random() < 0.65:
            chosen[:1] = dice.choice(OPENINGS)
        if chosen.count(Effect) > 1 and not self.shared and dice.random() < 0.4:
            chosen.append(Unwind)
        return [self.draw(dice, kind) for kind in chosen]


def wire(blocks, graph, world, then):
    for block in reversed(blocks):
        then = block.wire(graph, world, then)
    return then


def build(blocks, world, **options):
    graph = StateGraph(Case, **options)
    return graph.add_edge(START, wire(blocks, graph, world, END))


def marks(blocks, lane, trail):
    return [pair for block in blocks for pair in block.marks(lane, trail)]


@dataclass
class Branch(Block):
    """The amount chooses one of two sequences."""

    arms: tuple = ()
    weight, fits_shared, nests = 1, False, True
    leaves_a_mark = False  # Its mark names the arm that it chose.

    def draw(self, dice, scope):
        self.arms = tuple(scope.inner().sequence(dice, dice.randint(1, 2)) for _ in range(2))

    def wire(self, graph, world, then):
        entries = [wire(arm, graph, world, then) for arm in self.arms]

        def choose(state):
            return {"trail": [f"{self.name}_{self._arm(state)} {state.lane} {state.lap}"]}

        self.add_step(graph, world, None, choose)
        graph.add_conditional_edges(self.name, lambda state: entries[self._arm(state)], entries)
        return self.name

    def marks(self, lane, trail):
        taken = [number for number in (0, 1) if (f"{self.name}_{number}", lane) in trail]
        for number in taken or [0]:
            yield f"{self.name}_{number}", lane
            yield from marks(self.arms[number], lane, trail)

    @staticmethod
    def _arm(state):
        return int(state.amount > JUNIOR_LIMIT)


@dataclass
class Loop(Block):
    """A sequence that runs twice."""

    body: list = ()
    weight, fits_shared, nests = 1.5, False, True

    def draw(self, dice, scope):
        self.body = scope.inner(gates=scope.gates).sequence(dice, dice.randint(1, 2))

    def wire(self, graph, world, then):
        lap = f"<{self.name}>"
        self.add_step(graph, world, None, lambda state: {"lap": state.lap + lap})
        entry = wire(self.body, graph, world, self.name)
        graph.add_conditional_edges(
            self.name, lambda state: entry if state.lap.count(lap) % 2 else then, [entry, then]
        )
        return entry

    def marks(self, lane, trail):
        return [(self.name, lane), *marks(self.body, lane, trail)]


@dataclass
class Subgraph(Block):
    """Its effects may name a gate outside it, and later effects may name its first gate."""

    body: list = ()
    weight, nests, leaves_a_mark = 2, True, False

    def draw(self, dice, scope):
        inner = scope.inner(outermost=False, shared=False)
        if self.shared:
            inner.gates = []
        self.body = inner.sequence(dice, dice.randint(1, 2))
        if not self.shared and isinstance(self.body[0], Gate):
            scope.gates.append(self.body[0])

    def wire(self, graph, world, then):
        inner = build(self.body, world, output_schema=TrailOnly if self.shared else Case)
        graph.add_node(self.name, inner.compile()).add_edge(self.name, then)
        return self.name

    def marks(self, lane, trail):
        return marks(self.body, lane, trail)


@dataclass
class Parallel(Block):
    """Two branches of one graph, and their join."""

    arms: tuple = ()
    weight, fits_shared, nests = 2, False, True

    def draw(self, dice, scope):
        scopes = [
            scope.inner(gates=[], shared=True, strand=(*self.strand, f"{self.name} arm {number}"))
            for number in range(2)
        ]
        self.arms = tuple(inner.sequence(dice, 1) for inner in scopes)
        scope.gates += [gate for inner in scopes for gate in inner.gates]

    def wire(self, graph, world, then):
        async def nothing(state):
            return None

        fork, ends = f"{self.name}_fork", [f"{self.name}_end{number}" for number in range(2)]
        graph.add_node(fork, nothing)
        for arm, end in zip(self.arms, ends, strict=True):
            graph.add_node(end, nothing)
            graph.add_edge(fork, wire(arm, graph, world, end))
        graph.add_edge(ends, self.add_step(graph, world, then))
        return fork

    def marks(self, lane, trail):
        return [(self.name, lane), *marks([*self.arms[0], *self.arms[1]], lane, trail)]


@dataclass
class FanOut(Block):
    """It sends the case to two instances of one subgraph."""

    body: list = ()
    weight, fits_shared, nests = 1.5, False, True

    def draw(self, dice, scope):
        inner = scope.inner(gates=[], outermost=False, strand=(*self.strand, "send"))
        self.body = inner.sequence(dice, dice.randint(1, 2))

    def wire(self, graph, world, then):
        each = f"{self.name}_each"

        def send(state):
            lanes = [f"{state.lane}/{number}" for number in range(2)]
            return [Send(each, dict(state) | {"lane": lane, "trail": []}) for lane in lanes]

        graph.add_node(each, build(self.body, world, output_schema=TrailOnly).compile())
        graph.add_edge(each, then)
        graph.add_conditional_edges(self.add_step(graph, world, None), send, [each])
        return self.name

    def marks(self, lane, trail):
        yield self.name, lane
        for number in range(2):
            yield from marks(self.body, f"{lane}/{number}", trail)


class Design:
    """One random workflow. Its two versions have the same graph, so that any run can be moved."""

    def __init__(self, name, dice, world):
        scope = Scope()
        self.name, self.sequence = name, scope.sequence(dice, dice.randint(3, 5))
        self.blocks = scope.blocks
        self.parallel = any(block.strand for block in self.blocks.values())
        waits = [block for block in self.blocks.values() if isinstance(block, WaitFor)]
        self.signals = sorted({block.signal for block in waits})
        graph = build(self.sequence, world)
        self.workflows = [Workflow(name, graph, version=version) for version in (1, 2)]

    def block_of(self, node):
        """Every node is named after its block, with an optional suffix."""
        return self.blocks.get(node.partition("_")[0])
