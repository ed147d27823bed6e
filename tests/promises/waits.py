"""The blocks at which a run waits for a time or a signal."""

from dataclasses import dataclass
from datetime import timedelta

from paraph.nodes import sleep, wait_for
from tests.promises.blocks import Block
from tests.promises.case import mark

SIGNALS = ("passport", "deed")
"""There are so few that several waits often compete for one."""


@dataclass
class Sleep(Block):
    """A timer, and after it a plain node that reports that the run has woken."""

    hours: int = 0
    given_as: str = ""
    weight = 3
    signal = None

    def draw(self, dice, scope):
        self.hours = dice.choice([0, 2, 2, 30, 30])
        self.given_as = dice.choice(["duration", "duration", "function", "time"])

    @property
    def span(self):
        """A time is this long after the example began, so it may have passed already."""
        return timedelta(hours=self.hours)

    def wire(self, graph, world, then):
        after = self.add_step(graph, world, then)
        if self.given_as == "time":
            node = sleep(until=world.origin + self.span, then=after)
        else:
            node = sleep(self.span if self.given_as == "duration" else lambda state: self.span)
            graph.add_edge(f"{self.name}_wait", after)
        graph.add_node(f"{self.name}_wait", node)
        return f"{self.name}_wait"


@dataclass
class WaitFor(Block):
    """A wait for a signal. After a time-out it goes on without one, or else waits again."""

    signal: str = ""
    hours: int | None = None
    again: bool = False
    weight = 5
    given_as = "duration"

    def draw(self, dice, scope):
        self.signal = dice.choice([SIGNALS[0], *SIGNALS])
        self.hours = dice.choice([None, 2, 2, 30])
        self.again = bool(self.hours) and not self.shared and dice.random() < 0.5

    @property
    def span(self):
        return self.hours and timedelta(hours=self.hours)

    @property
    def into(self):
        """Two branches of one step cannot both write one field."""
        return "other_paper" if self.shared and self.strand[-1].endswith("1") else "paper"

    def wire(self, graph, world, then):
        wait, late, options = f"{self.name}_wait", f"{self.name}_late", {}

        async def timed_out(state):
            world.work("timed out", self, state)
            if self.again:
                return {"lap": f"{state.lap}<{self.name}>"}
            return {"trail": [mark(self.name, state)]}

        if self.span:
            options = {"timeout": self.span, "on_timeout": late}
            graph.add_node(late, timed_out).add_edge(late, wait if self.again else then)
        after = self.add_step(graph, world, then)
        graph.add_node(wait, wait_for(self.signal, into=self.into, then=after, **options))
        return wait
