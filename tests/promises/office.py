"""One example's setting: a tenant, its staff, two machines, their clocks and the workflows."""

import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from unittest import mock
from uuid import uuid4

from langgraph.checkpoint.base import id as checkpoint_ids

from paraph import Paraph
from tests.promises import timetables
from tests.promises.graphs import Design
from tests.promises.model import ADMIN, STAFF
from tests.promises.world import World

LEASE = timedelta(minutes=30)
"""It is so long that only the test's own clock ever makes a lease lapse."""
TICK = LEASE
"""Every advance of the clock and every duration is a multiple of this.

The database's clock also runs by itself, but an example is over long before that adds up to one.
"""
DESIGNS = 4


class Office:
    def __init__(self, database, dice):
        self.database, self.world = database, World(database.now())
        self.designs = [Design(f"flow{number}", dice, self.world) for number in range(DESIGNS)]
        self.runs = []
        self.now = timedelta()
        """How far this example has advanced the database's clock."""
        self.skew = 0
        self.roles = {name: frozenset(roles) for name, roles in STAFF.items()}
        workflows = [workflow for design in self.designs for workflow in design.workflows]
        workflows.append(timetables.WORKFLOW)
        options = {"database_url": database.url, "tenant": uuid4().hex}
        lease = {"PARAPH_LEASE_SECONDS": str(LEASE.total_seconds())}
        with ExitStack() as stack, mock.patch.dict("os.environ", lease):
            self.machines = [stack.enter_context(Paraph(workflows, **options)) for _ in range(2)]
            for name, roles in STAFF.items():
                self.app.accounts.add(name, roles, actor=ADMIN)
            self.timetable = timetables.Timetable(self.app, self.world.origin, dice)
            stack.callback(self.set_skew, 0)
            self.close = stack.pop_all().close

    @property
    def app(self):
        return self.machines[0]

    def advance(self, span):
        self.now += span
        self.database.advance(seconds=span.total_seconds())

    def read(self, moment):
        """Return how far the clock had been advanced when the database read this time."""
        return (moment - self.world.origin) // TICK * TICK

    def set_skew(self, seconds):
        self.skew = seconds
        # LangGraph remembers the last time that it read, which another machine would not know.
        checkpoint_ids._last_v6_timestamp = None

    @contextmanager
    def skewed_clock(self):
        seconds, nanoseconds = time.time, time.time_ns
        with (
            mock.patch("time.time", lambda: seconds() + self.skew),
            mock.patch("time.time_ns", lambda: nanoseconds() + self.skew * 10**9),
        ):
            yield
