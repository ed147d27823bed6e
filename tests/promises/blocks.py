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

from paraph.nodes import NotSent, approval, ask, critic, effect, generator, undo
from tests.promises import case
from tests.promises.case import Buy, Case, Sell, content, mark
from tests.promises.world import position

DUE = timedelta(days=1)
VALID_FOR = timedelta(hours=2)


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

    expires = escalates = goes_stale = False
    maker = None
    """The model of a gate reads these four, whichever kind of block opened it."""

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

    def add_lapse(self, graph, world, then):
        """Add the node that a gate goes to when it expires. Return the gate's options."""

        async def lapsed(state):
            world.work("lapsed", self, state)
            # A gate that an effect opens again leads back here, which begins another lap.
            return None if self.shared else {"lap": f"{state.lap}<{self.name}>"}

        name = f"{self.name}_lapsed"
        graph.add_node(name, lapsed).add_edge(name, then)
        return {"due": DUE, "on_due": name}

    def add_undo(self, graph, world, then):
        """Add an `undo()` between two nodes that report, and return the name of the first."""

        async def unwinding(state):
            world.work("unwinding", self, state)

        async def unwound(state):
            world.work("unwound", self, state)

        first, middle, last = (f"{self.name}_{part}" for part in ("unwinding", "undo", "unwound"))
        graph.add_node(first, unwinding).add_edge(first, middle)
        graph.add_node(middle, undo(then=last))
        graph.add_node(last, unwound).add_edge(last, then)
        return first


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
    expires: str | None = None
    """Whether its `on_due` goes "back" to the gate, or "on" to the next block."""
    goes_stale: bool = False
    maker: Block | None = field(default=None, repr=False)
    distinct_from: str | None = None
    weight = 7

    def draw(self, dice, scope):
        self.show = ("amount", *(name for name in ("order", "price") if dice.random() < 0.7))
        self.role = dice.choice([None, "junior", "senior", "by amount", "by amount"])
        self.quorum = dice.choice([1, 1, 2, "by amount"])
        self.revisable = not self.shared and dice.random() < 0.5
        self.escalates = dice.random() < 0.3
        self.checks = "order" in self.show and dice.random() < 0.4
        self.script = ("far deadline",) if self.escalates and dice.random() < 0.3 else ()
        if not self.escalates and dice.random() < 0.5:
            self.expires = "on" if self.shared else dice.choice(["back", "back", "on"])
        self.goes_stale = dice.random() < 0.65
        if scope.gates and dice.random() < 0.7:
            self.maker = dice.choice(scope.gates[-2:])
            self.distinct_from = self.maker.name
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
        if self.expires:
            options |= self.add_lapse(graph, world, self.gate if self.expires == "back" else then)
        if self.goes_stale:
            options["valid_for"] = VALID_FOR
        if self.maker:
            options["distinct_from"] = self.maker.gate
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

    expires: bool = False
    weight, fits_shared = 1, False

    def draw(self, dice, scope):
        self.expires = dice.random() < 0.5

    @property
    def gate(self):
        return f"{self.name}_gate"

    def wire(self, graph, world, then):
        after = self.add_step(graph, world, then)
        options = self.add_lapse(graph, world, then) if self.expires else {}
        question = ask("How much?", into="amount", then=after, show="lane", **options)
        graph.add_node(self.gate, question)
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
    undoable: bool = False
    undo_script: tuple = ()
    unwinds: bool = False
    """Its handler goes to an `undo()`."""
    weight = 7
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
        self.undoable = dice.random() < 0.75
        if self.undoable:
            self.undo_script = tuple(dice.choices(troubles, k=dice.choice([0, 0, 1, 2])))
        self.unwinds = self.handled and not self.shared and dice.random() < 0.5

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
            if key not in received:
                return None
            world.note("found", self, state, position=position())
            return {"trail": [mark(self.name, state)]}

        def reverse(state, key):
            part = SimpleNamespace(name=f"{self.name}_undone", script=self.undo_script)
            trouble = world.trouble(part, state)
            world.work("undo", self, state, key=key, trouble=trouble)
            if trouble:
                raise NotSent("refused") if trouble == "not sent" else ConnectionError("no reply")
            return {"trail": [mark(part.name, state)]}

        async def handler(state):
            world.work("handler", self, state)
            return Command(goto=way_out)

        way_out = self.add_undo(graph, world, then) if self.unwinds else then
        options = {"destinations": (way_out,)} if self.unwinds else {}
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
            undo=reverse if self.undoable else None,
        )
        graph.add_node(self.name, node, **options).add_edge(self.name, then)
        return self.name


@dataclass
class Unwind(Block):
    """It undoes the effects that its graph has had so far, and goes on."""

    weight, fits_shared, leaves_a_mark = 1, False, False

    def wire(self, graph, world, then):
        return self.add_undo(graph, world, then)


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
