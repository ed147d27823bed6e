"""What ought to be true of a run's timers and signals. The rules are written from the manual.

Every time here is how far the example had advanced the database's clock.
"""

from dataclasses import dataclass, field
from datetime import timedelta


@dataclass(eq=False)
class Sending:
    """A signal that somebody tried to send. Its key and its value each identify it."""

    name: str
    key: str
    value: object
    replies: list = field(default_factory=list, repr=False)
    """What `signal` returned, each time that it did."""
    in_doubt: bool = field(default=False, repr=False)
    """A sender has not heard whether it was stored."""
    at: timedelta | None = field(default=None, repr=False)
    """When it was recorded, if it has been."""
    late: bool = field(default=False, repr=False)


@dataclass(eq=False)
class WaitModel:
    """One execution of a `sleep` or a `wait_for`."""

    position: tuple
    block: object = field(repr=False)
    until: timedelta | None
    status: str = "open"
    """It is "open", "moved" until its node runs again, or the way in which it ended."""
    taken: Sending | None = None
    owed: list = field(default_factory=list, repr=False)
    """After a move, it still takes any earlier signal whose sender was not told it was late."""
    voided: list = field(default_factory=list, repr=False)
    """The status and the signal that it had before each move of this turn."""

    @property
    def site(self):
        """A subgraph starts again after a move, and may then reach the wait at another step."""
        return self.position[0], [(hop.node, hop.send) for hop in self.position[1:]]

    def is_due(self, now):
        return self.until is not None and now >= self.until

    def accepts(self, sending):
        is_in_time = sending in self.owed or not self.is_due(sending.at)
        return sending.name == self.block.signal and is_in_time


class Mailbox:
    """A run's waits, and the signals that they share."""

    def __init__(self):
        self.waits, self.sent = {}, {}
        """By position, and by key."""
        self.recorded = []

    @property
    def open(self):
        """They are sorted, since parallel branches begin theirs in any order."""
        return [wait for _, wait in sorted(self.waits.items()) if wait.status == "open"]

    @property
    def kept(self):
        taken = [wait.taken for wait in self.waits.values()]
        return [sending for sending in self.recorded if sending not in taken]

    def next_for(self, wait):
        """Return the oldest signal that no wait has had, and that came in time for this one."""
        return next(filter(wait.accepts, self.kept), None)

    def lateness(self, name, now):
        """Return whether a signal sent now may be called late, and whether it must."""
        waits = [wait for wait in self.waits.values() if wait.block.signal == name]
        if any(wait.status == "open" and not wait.is_due(now) for wait in waits):
            return False, False
        overdue = [it for it in waits if it.status in ("open", "moved") and it.is_due(now)]
        offers = [self.next_for(wait) for wait in overdue]
        lost = sum(wait.status == "timed_out" for wait in waits) + offers.count(None)
        # Of two waits that are offered the same signal, one may be left with none.
        return lost > 0 or len(set(offers)) < len(offers), 0 < lost == len(waits)
