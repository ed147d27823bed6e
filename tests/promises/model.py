"""What ought to be true, from what people were shown and what they did.

The rules here are written from the manual. They use none of the engine's code.
"""

from dataclasses import dataclass, field
from datetime import timedelta

from paraph import Conflict, Forbidden, InvalidInput
from tests.promises.blocks import DUE, VALID_FOR, Question
from tests.promises.case import MOST, MOST_SHARES, meaning
from tests.promises.tools import Tool
from tests.promises.wait_model import Mailbox

SUBMITTER, ADMIN = "sam", "root"
DECIDERS = {"reviewer", "junior", "senior"}
STAFF = {
    ADMIN: {"admin"},
    SUBMITTER: {"submitter", *DECIDERS},
    # These two keep every role. More are hired when separation of duties bars them.
    "ada": DECIDERS,
    "bea": DECIDERS,
    "jo": {"junior"},
    "max": {"manager"},
}
ENDED = ("done", "cancelled", "erased")


@dataclass
class Ballot:
    """A decision that somebody tried to make. Its comment is unique, and identifies it."""

    gate: "GateModel" = field(repr=False)
    action: str
    actor: str
    roles: frozenset = field(repr=False)
    comment: str
    overdue: bool = field(repr=False)
    edition: int | None
    """How many edits the gate had when they looked. None if they did not say what they saw."""
    edits: dict = field(default_factory=dict)
    answer: object = None
    tick: int = field(default=0, repr=False)
    at: timedelta = field(default=timedelta(), repr=False)
    """When it was sent, and then when it was recorded."""
    told: str = field(default="nothing", repr=False)
    """Whether the caller was told "accepted" or "refused", or crashed before hearing."""


class GateModel:
    """A gate as it was first shown, and the ballots that have been recorded at it since."""

    def __init__(self, gate, block, position, tick, now):
        self.id, self.kind, self.block, self.tick = gate.id, gate.kind, block, tick
        self.first_shown, self.opened = gate.shows, now
        self.position, self.undoes = position, gate.undoes
        self.lane = gate.shows.get("lane")
        self.barred = set()
        """Those whom separation of duties surely keeps from it."""
        self.content = self.read(gate)
        self.edition, self.edited = 0, set()
        self.recorded, self.votes, self.outcome = [], [], None
        self.closed_as = None
        """It is "withdrawn", "superseded" or "expired" once it has closed without a decision."""
        self.closed_tick = None
        self.used_by = {}
        """For each effect that has used this approval, the key of that call."""

    def read(self, gate):
        """Return what a person understands an approval gate to show."""
        if self.kind != "approval":
            return {}
        shown = {"amount": gate.shows["amount"], "order": gate.title.partition(":")[0]}
        shown["price"] = gate.shows.get("price", {}).get("value")
        return {name: shown[name] for name in self.block.show}

    @property
    def status(self):
        return self.closed_as or ("decided" if self.outcome else "open")

    def overdue(self, now):
        return self.block.escalates and now - self.opened >= DUE

    @property
    def expiry(self):
        return self.opened + DUE if self.block.expires else None

    def has_lapsed(self, now):
        return self.expiry is not None and now >= self.expiry

    def is_stale(self, now):
        return self.block.goes_stale and any(now - vote.at >= VALID_FOR for vote in self.votes)

    @property
    def is_asked_again(self):
        """An effect opened it, because an earlier approval no longer held."""
        return not self.position[-1].node.endswith("_gate")

    @property
    def deciders(self):
        return {ballot.actor for ballot in self.recorded}

    def changes(self, ballot):
        wanted = {name: meaning(name, value) for name, value in ballot.edits.items()}
        return {name: value for name, value in wanted.items() if value != self.content[name]}

    def terms(self, changes=None):
        if self.kind == "unknown_outcome" and isinstance(self.block, Tool) and self.block.after:
            # Those who approved a call are asked whether it took effect.
            return self.block.terms(self.first_shown["content"]["arguments"]["amount"])[0], 1
        if self.kind != "approval":
            return None, 1
        return self.block.terms((self.content | (changes or {}))["amount"])

    def admits(self, roles, overdue, changes=None):
        wanted = {self.terms(changes)[0] or "reviewer"}
        if self.kind == "unknown_outcome" and self.terms()[0] is None:
            wanted.add("admin")
        if overdue:
            wanted.add("manager")
        return bool(roles & wanted)

    def objections(self, ballot):
        """Yield an error class and a reason for each rule that this ballot breaks."""
        if self.status != "open":
            yield Conflict, f"the gate is {self.status}"
        if self.has_lapsed(ballot.at):
            yield Conflict, "the gate is past its deadline"
        if ballot.actor in self.barred:
            yield Forbidden, "they would be both maker and checker"
        if ballot.edition not in (None, self.edition):
            yield Conflict, "the gate was edited after they looked"
        if not self.admits(ballot.roles, ballot.overdue):
            yield Forbidden, "they lack the role"
        if ballot.action == "approve" and ballot.actor == SUBMITTER:
            yield Forbidden, "they submitted the run"
        changes = self.changes(ballot)
        if not changes and ballot.action == "approve" and ballot.actor in self.voters:
            yield Conflict, "they have approved already"
        if self.kind == "approval" and self.block.checks:
            shares = int((self.content | changes)["order"].split()[1])
            if shares > MOST_SHARES:
                yield InvalidInput, "the gate's own check refuses the order"
        if changes.get("amount", 0) > MOST:
            yield InvalidInput, "the edit is invalid"
        elif ballot.action != "approve" and not self.admits(ballot.roles, ballot.overdue, changes):
            yield Forbidden, "they lack the role that their edit calls for"
        if isinstance(self.block, Question) and ballot.answer > MOST:
            yield InvalidInput, "the answer is invalid"
        if ballot.action == "confirm" and "amount" in (ballot.answer or ()):
            if "amount" in self.block.signed_fields:
                yield InvalidInput, "the answer changes a signed field"
            if not self.block.opaque:
                yield InvalidInput, "the effect could not have returned that"

    @property
    def voters(self):
        return [ballot.actor for ballot in self.votes]

    def record(self, ballot):
        self.recorded.append(ballot)
        if changes := self.changes(ballot):
            self.content |= changes
            self.edited |= changes.keys()
            self.edition += 1
            self.votes = []
        # Someone who edits a case beyond their own authority has made an edit, and cast no vote.
        if self.admits(ballot.roles, ballot.overdue):
            self.votes.append(ballot)
            if ballot.action != "approve" or len(self.votes) >= self.terms()[1]:
                self.outcome = ballot.action


class RunModel:
    def __init__(self, thread, design):
        self.thread, self.design = thread, design
        self.gates, self.ballots = {}, {}
        self.mailbox = Mailbox()
        self.not_before = timedelta()
        """The time that was given to `submit`."""
        self.undo_asked = self.undoing = self.owes_undo = False
        """Someone has tried to cancel with undo; that is under way; nobody has given it up."""
        self.view = None
        """Every view of the run, as read after the last operation."""
        self.stopped_as, self.stopped_tick = None, None
        """Set when `cancel` or `erase` returns."""
        self.lease_until = timedelta()
        """Until this time, a process that crashed may still hold the run."""
        self.rewritten = False
        """A move has changed the amount, which then need not be what a gate last saw."""
        self.history = []
        """The operations so far, for the report of a failure."""

    @property
    def status(self):
        return self.view.run.status if self.view else None

    @property
    def open_gates(self):
        """They are sorted, since parallel branches open theirs in any order."""
        found = [gate for gate in self.gates.values() if gate.status == "open"]
        return sorted(found, key=lambda gate: (gate.block.name, gate.lane or ""))

    @property
    def was_rejected(self):
        return any(gate.outcome == "reject" for gate in self.gates.values())

    @property
    def wake_time(self):
        """The first time at which a run that waits has something to do."""
        if self.undoing:  # It may wait for a call, for as long as the caller's lease.
            return self.lease_until if self.view.run.waits else None
        if not (self.gates or self.mailbox.waits):
            return self.not_before
        times = [wait.until for wait in self.mailbox.open]
        times += [gate.expiry for gate in self.open_gates]
        return min((time for time in times if time is not None), default=None)

    def is_due(self, now):
        return self.status == "waiting" and self.wake_time is not None and now >= self.wake_time

    def earlier(self, gate, block):
        """Return the block's standing gates in the same lane that opened before this one."""
        return [
            other
            for other in self.gates.values()
            if other.block is block and other.lane == gate.lane and other.tick < gate.tick
            if other.closed_as != "superseded"
        ]

    def surely_barred(self, gate):
        """Return the case's latest makers, and for a maker asked again, its checkers since."""
        barred = set()
        for maker in self.earlier(gate, gate.block.maker)[-1:]:
            barred |= maker.deciders
        own = [other for other in self.earlier(gate, gate.block) if not other.is_asked_again]
        if own and gate.is_asked_again:
            for block in self.design.blocks.values():
                for checker in self.earlier(gate, block)[-1:] if block.maker is gate.block else ():
                    if checker.tick > own[-1].tick:
                        barred |= {it.actor for it in checker.recorded if it.action == "approve"}
        return barred

    def perhaps_barred(self, gate):
        """Those who decided in an earlier round may be barred too, and nobody else."""
        return {
            name
            for other in self.gates.values()
            if other.block is gate.block.maker or other.block.maker is gate.block
            for name in other.deciders
        }

    def settlements(self, key):
        """Return the decisions that people have made about the effect with this key."""
        gates = [gate for gate in self.gates.values() if gate.first_shown.get("key") == key]
        return [ballot for gate in gates for ballot in gate.recorded]
