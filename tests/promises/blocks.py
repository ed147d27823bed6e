"""The kinds of node that random graphs are made of. `graphs.py` has the shapes that join them.

To add a kind, write a subclass of `Block`. `draw` chooses its options, and `wire` adds it to a
graph. Its code tells the `World` what it sees and does, and `checks.py` judges that.
"""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from types import SimpleNamespace

from langgraph.graph import START, StateGraph
from langgraph.types import Command, RetryPolicy, interrupt

from paraph.nodes import NotSent, approval, ask, critic, effect, generator
from tests.promises import case
from tests.promises.case import Buy, Case, Sell, content, mark

DUE = timedelta(days=1)


@dataclass
class Block:
    name: str
    strand: tuple = field(repr=False)
    outermost: bool = field(repr=False)
    shared: bool = field(repr=False)
    """It runs beside other nodes of its own graph, so it may write only to the trail."""

    weight = 0
    """How often it is drawn."""
    fits_shared = True
    nests = False
    leaves_a_mark = True
    """The node under the block's own name adds to the trail whenever it finishes."""

    def draw(self, dice, scope):
        """Choose the options."""

    def wire(self, graph, world, then):
        """Add nodes that lead to the node `then`, and return the name of the first."""
        raise NotImplementedError

    def marks(self, lane, trail):
        """Yield the (node, lane) pairs that a run leaves on its trail by passing through."""
        if self.leaves_a_mark:
            yield self.name, lane

    def add_step(self, graph, world, then, update=lambda state: {}):
        """Add a plain node under this block's name, which reports and leaves its mark."""

        async def step(state):
            world.node(self, state)
            return {"trail": [mark(self.name, state)], **update(state)}

        graph.add_node(self.name, step)
        if then:
            graph.add_edge(self.name, then)
        return self.name


@dataclass
class Step(Block):
    """A plain node. It is sync, so that it runs on a thread."""

    weight = 1

    def wire(self, graph, world, then):
        def step(state):
            world.node(self, state)
            return {"trail": [mark(self.name, state)]}

        graph.add_node(self.name, step).add_edge(self.name, then)
        return self.name


@dataclass
class Change(Block):
    """It changes a field that a gate may have shown. Of an order it changes only the class."""

    of: str = ""
    weight, fits_shared = 3, False

    def draw(self, dice, scope):
        self.of = dice.choice(["amount", "order", "order"])

    def wire(self, graph, world, then):
        def update(state):
            if self.of == "amount":
                return {"amount": (state.amount + 700) % 2000}
            other = Sell if isinstance(state.order, Buy) else Buy
            return {"order": other(shares=state.order.shares)}

        return self.add_step(graph, world, then, update)


@dataclass
class Gate(Block):
    """An approval, and after it a plain node that reports what the approval let through."""

    show: tuple = ()
    role: str | None = None
    quorum: int | str = 1
    revisable: bool = False
    escalates: bool = False
    checks: bool = False
    script: tuple = ()
    weight = 6

    def draw(self, dice, scope):
        self.show = ("amount", *(name for name in ("order", "price") if dice.random() < 0.7))
        self.role = dice.choice([None, "junior", "senior", "by amount", "by amount"])
        self.quorum = dice.choice([1, 1, 2, "by amount"])
        self.revisable = not self.shared and dice.random() < 0.5
        self.escalates = dice.random() < 0.3
        self.checks = "order" in self.show and dice.random() < 0.4
        self.script = ("far deadline",) if self.escalates and dice.random() < 0.3 else ()
        scope.gates.append(self)

    @property
    def gate(self):
        return f"{self.name}_gate"

    def terms(self, amount):
        """Return the role and the quorum that the workflow's author wants for this amount."""
        role = case.role_for(amount) if self.role == "by amount" else self.role
        return role, case.quorum_for(amount) if self.quorum == "by amount" else self.quorum

    def wire(self, graph, world, then):
        def due(shown):
            if trouble := world.trouble(self, shown):
                world.note("bug", self, SimpleNamespace(lane=shown.lane, lap=""), trouble=trouble)
            return timedelta(days=3_000_000) if trouble else DUE

        def check(shown, action, comment):
            return "That is too many." if shown.order.shares > case.MOST_SHARES else None

        options = {
            "role": self.role,
            "quorum": self.quorum,
            "check": check if self.checks else None,
        }
        if self.role == "by amount":
            options["role"] = lambda shown: case.role_for(shown.amount)
        if self.quorum == "by amount":
            options["quorum"] = lambda shown: case.quorum_for(shown.amount)
        if self.escalates:
            options |= {"due": due if self.script else DUE, "escalate_to": "manager"}
        if self.revisable:
            options["revise"] = again = f"{self.name}_again"
            graph.add_node(again, lambda state: {"lap": f"{state.lap}<{self.name}>"})
            graph.add_edge(again, self.gate)
        gate = approval(
            show=("lane", *self.show),
            editable=self.show,
            approve=self.add_step(graph, world, then),
            into=None if self.shared else "signed",
            # The title is where a person reads the order's class.
            title=lambda shown: case.meaning("order", shown.order) if "order" in self.show else "?",
            **options,
        )
        graph.add_node(self.gate, gate)
        return self.gate


@dataclass
class Question(Block):
    """It asks a person for the amount, and a plain node then reports what it got."""

    weight, fits_shared = 1, False

    @property
    def gate(self):
        return f"{self.name}_gate"

    def wire(self, graph, world, then):
        after = self.add_step(graph, world, then)
        graph.add_node(self.gate, ask("How much?", into="amount", then=after, show="lane"))
        return self.gate


@dataclass
class Interrupts(Block):
    """Plain interrupts. For its first few runs, the node may change their order or wording."""

    count: int = 1
    varies: str | None = None
    weight = 2

    def draw(self, dice, scope):
        self.varies = dice.choice([None, "order", "wording"])
        self.count = 2 if self.varies == "order" else dice.choice([1, 2])

    def wire(self, graph, world, then):
        async def asking(state):
            world.node(self, state)
            turn = min(world.turn(self, state), 2)
            questions = [f"Question {number} in {state.lane}" for number in range(self.count)]
            if self.varies == "order" and turn % 2:
                questions.reverse()
            if self.varies == "wording":
                questions[-1] += f", put in way {turn}"
            for question in questions:
                world.note("answered", self, state, question=question, answer=interrupt(question))
            return {"trail": [mark(self.name, state)]}

        graph.add_node(self.name, asking).add_edge(self.name, then)
        return self.name


@dataclass
class Drafting(Block):
    """A generator and a critic, who likes only even prices."""

    weight, fits_shared = 1, False

    def wire(self, graph, world, then):
        async def write(state, draft):
            return (draft.value or 0) + 1

        async def challenge(state, value):
            world.note("criticised", self, state, value=value)
            return "It is odd." if value % 2 else None

        writer, judge = f"{self.name}_write", f"{self.name}_critic"
        routes = {"revise": writer, "then": self.add_step(graph, world, then)}
        graph.add_node(writer, generator(write, reads=(), into="price"))
        graph.add_node(judge, critic(challenge, reads=("lane", "lap"), of="price", **routes))
        graph.add_edge(writer, judge)
        return writer


@dataclass
class Effect(Block):
    """A call to the outside. It is "lost" if it acts and then raises, and "down" if it only raises.

    The caller cannot tell those two apart. Only "not sent" tells it that nothing happened.
    """

    after: tuple = field(default=(), repr=False)
    gates: tuple = ()
    idempotent: bool = False
    script: tuple = ()
    retries: bool = False
    handled: bool = False
    looks_up: bool = False
    opaque: bool = False
    """Its source does not show which fields it returns."""
    weight = 6
    leaves_a_mark = False  # A handler or a person may stand in for its result.

    def draw(self, dice, scope):
        wanted = dice.choice([0, 1, 1, 1, 1, 2])
        self.after = tuple(dice.sample(scope.gates[-2:], min(wanted, len(scope.gates))))
        self.gates = tuple(gate.name for gate in self.after)
        self.idempotent = dice.random() < 0.5
        troubles = ["lost", "lost", "down", "not sent"]
        self.script = tuple(dice.choices(troubles, k=dice.choice([0, 1, 1, 2, 3])))
        self.retries, self.handled = dice.random() < 0.4, dice.random() < 0.4
        self.looks_up = not self.idempotent and dice.random() < 0.3
        self.opaque = dice.random() < 0.7

    @property
    def signed_fields(self):
        return sorted({name for gate in self.after for name in gate.show})

    def wire(self, graph, world, then):
        received = set()

        def send(state, key):
            trouble, sent = world.trouble(self, state), content(state, self.signed_fields)
            if trouble in (None, "lost"):
                received.add(key)
            world.work("call", self, state, key=key, content=sent, trouble=trouble)
            if trouble:
                raise NotSent("refused") if trouble == "not sent" else ConnectionError("no reply")
            return {"trail": [mark(self.name, state)]}

        def look_up(state, key):
            return {"trail": [mark(self.name, state)]} if key in received else None

        async def handler(state):
            world.work("handler", self, state)
            return Command(goto=then)

        options = {}
        if self.retries:
            quickly = {"initial_interval": 0.001, "jitter": False}
            options["retry_policy"] = RetryPolicy(max_attempts=2, retry_on=Exception, **quickly)
        if self.handled:
            options["error_handler"] = handler
        node = effect(
            (lambda state, key: send(state, key)) if self.opaque else send,
            after=[gate.gate for gate in self.after] or None,
            idempotent=self.idempotent,
            check=look_up if self.looks_up else None,
            unsigned=("lane", "lap"),
        )
        graph.add_node(self.name, node, **options).add_edge(self.name, then)
        return self.name


def _nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


BAD_WRITES = {
    "too much": {"amount": case.MOST + 1},
    "wrong type": {"amount": "plenty"},
    "unknown field": {"amuont": 1},
    "too deep": {"notes": _nested(300)},
}


@dataclass
class Faulty(Block):
    """A node with a bug, which is mended after it has failed the run."""

    script: tuple = ()
    weight = 2

    def draw(self, dice, scope):
        self.script = (dice.choice([*BAD_WRITES, "raises", "cancels itself", "generator exit"]),)

    def wire(self, graph, world, then):
        async def faulty(state):
            world.node(self, state)
            if trouble := world.trouble(self, state):
                world.note("bug", self, state, trouble=trouble)
            if trouble == "raises":
                raise ValueError("a bug")
            if trouble == "generator exit":
                raise GeneratorExit
            if trouble == "cancels itself":
                asyncio.current_task().cancel()
                await asyncio.sleep(0)
            return {"trail": [mark(self.name, state)], **BAD_WRITES.get(trouble, {})}

        graph.add_node(self.name, faulty).add_edge(self.name, then)
        return self.name


@dataclass
class HandOff(Block):
    """An inner graph that writes to its parent with Command.PARENT, at first perhaps wrongly."""

    invoked: bool = False
    script: tuple = ()
    weight, fits_shared = 2, False

    def draw(self, dice, scope):
        self.invoked = dice.random() < 0.7
        self.script = tuple(dice.choices(["too much", "wrong type"], k=dice.choice([0, 1, 1])))

    def wire(self, graph, world, then):
        async def hand_off(state):
            if not self.invoked:
                world.node(self, state)
            if trouble := world.trouble(self, state):
                world.note("bug", self, state, trouble=trouble)
            update = {"trail": [mark(self.name, state)], **BAD_WRITES.get(trouble, {})}
            return Command(graph=Command.PARENT, update=update, goto=then)

        name = f"{self.name}_inner"
        inner = StateGraph(Case).add_node(name, hand_off).add_edge(START, name).compile()

        async def invoking(state):
            # Paraph takes an invoked graph for part of the node that invokes it.
            world.node(self, state)
            return await inner.ainvoke(state)

        graph.add_node(self.name, invoking if self.invoked else inner, destinations=(then,))
        return self.name
