"""What people and machines do to a run, always through the public library.

To add an operation, write a function under `@operation`. It plans an `Act` from the model alone,
or returns None if it does not apply. `schedules.py` then performs the act alone, with a crash, or
at the same time as others. `wait_operations.py` has those that concern timers and signals.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from paraph import Conflict, Forbidden, InvalidInput, ParaphError, Unavailable
from tests.promises.blocks import Effect, Question
from tests.promises.case import MOST, MOST_SHARES, Buy, Sell, some_amount
from tests.promises.model import ADMIN, DECIDERS, ENDED, SUBMITTER, Ballot
from tests.promises.office import LEASE
from tests.promises.tools import Tool

RESUMED = ("run.resumed", "run.taken_over")
NO_EVENT = "no event"


@dataclass
class Act:
    kind: str
    call: Callable
    """It takes a Paraph."""
    about: object = ""
    leaves: tuple = ()
    """If it did anything, it logged one of these events. Empty if it does not touch the run."""
    drives: bool = False
    must_refuse: dict = field(default_factory=dict)
    """The errors of which it must raise one when it runs alone, with the reasons."""
    may_refuse: tuple = ()
    points: str = ""
    """The family of named points that it passes by itself, such as "decision"."""
    ballot: Ballot | None = None
    told: str = "nothing"
    error: ParaphError | None = None

    def perform(self, app, world):
        if self.ballot:
            self.ballot.tick = world.tick()
        try:
            self.call(app)
            self.told = "accepted"
        except Unavailable:  # This is how a crash in a test reaches its caller.
            raise
        except ParaphError as error:
            self.told, self.error = "refused", error
        if self.ballot:
            self.ballot.told = self.told

    def __str__(self):
        return f"{self.kind} {self.about}: {self.error or self.told}"


OPERATIONS = []


def operation(weight, *, meanwhile=0):
    """`meanwhile` is its weight as the act that races another or lands in the middle of one."""

    def register(plan):
        OPERATIONS.append((plan, weight, meanwhile))
        return plan

    return register


def choose(office, run, dice, *, meanwhile=False):
    weights = [second if meanwhile else first for _, first, second in OPERATIONS]
    while True:
        ((plan, *_),) = dice.choices(OPERATIONS, weights)
        if act := plan(office, run, dice):
            return act


def start(office, run, dice):
    given = {"lane": run.thread, "amount": some_amount(dice), "order": Buy(shares=5)}
    kind = dice.choice([*5 * ["start"], "submit", "submit for later", "submit for later"])
    options = {"thread_id": run.thread, "actor": SUBMITTER}
    if kind == "submit for later":
        run.not_before = office.now + timedelta(hours=dice.choice([-1, 2, 2, 30]))
        options["at"] = office.world.origin + run.not_before

    def call(app):
        (app.start if kind == "start" else app.submit)(run.design.name, given, **options)

    return Act(kind, call, given, ("run.started",), drives=kind == "start")


@operation(60, meanwhile=6)
def resume(office, run, dice):
    held = run.status == "running" and office.now < run.lease_until
    is_free = run.status in ("queued", "running", "failed") and not held
    # A run whose time has come is often left for a while, so that late acts find it undriven.
    if is_free or dice.random() < (0.4 if run.is_due(office.now) else 0.03):
        return Act("resume", resuming(run), leaves=RESUMED, drives=True)
    return None


@operation(8, meanwhile=3)
def queue_a_failed_run(office, run, dice):
    def call(app):
        app.resume(run.thread, actor=ADMIN, detach=True)

    return Act("queue again", call, leaves=("run.retried",)) if run.status == "failed" else None


def resuming(run):
    return lambda app: app.resume(run.thread, actor=ADMIN, timeout=0)


@operation(60)
def wait_out_the_lease(office, run, dice):
    if run.status == "running" and office.now < run.lease_until:
        return Act("advance the clock", lambda app: office.advance(LEASE), LEASE)
    return None


def take_over(office, run, dice):
    """It is for a driver that has frozen, so only a schedule that holds one still plans it."""

    def call(app):
        office.advance(LEASE)
        resuming(run)(app)

    return Act("take over", call, leaves=("run.taken_over",), drives=True)


def _entitled(office, run, gate):
    excluded = {SUBMITTER, *gate.voters, *run.perhaps_barred(gate)}
    admitted = (
        it for it in office.roles if gate.admits(office.roles[it], gate.overdue(office.now))
    )
    return [name for name in admitted if name not in excluded]


@operation(40)
def hire(office, run, dice):
    """Separation of duties can leave a gate with nobody who may decide it."""
    if all(_entitled(office, run, gate) for gate in run.open_gates):
        return None
    name = f"temp{len(office.roles)}"

    def call(app):
        app.accounts.add(name, DECIDERS, actor=ADMIN)
        office.roles[name] = frozenset(DECIDERS)

    return Act("hire", call, name)


def _cast(office, run, gate, dice, kind, action, **said):
    """Plan a decision. Most are made by someone entitled to, on what the gate now shows."""
    overdue, entitled = gate.overdue(office.now), _entitled(office, run, gate)
    # Someone with few roles is the likeliest to overstep, so they are chosen most.
    weights = [1 / len(office.roles[name]) for name in entitled]
    if gate.barred and dice.random() < 0.25:
        actor = dice.choice(sorted(gate.barred))
    elif entitled and dice.random() < 0.9:
        (actor,) = dice.choices(entitled, weights)
    else:
        actor = dice.choice(list(office.roles))
    revision, edition = run.view.gates[gate.id].revision, gate.edition
    if (luck := dice.random()) < 0.15 and edition:
        revision, edition = 0, 0
    elif luck > 0.85:
        revision, edition = None, None
    comment = f"ballot {len(run.ballots)}"
    ballot = Ballot(gate, action, actor, office.roles[actor], comment, overdue, edition, **said)
    run.ballots[comment], ballot.at = ballot, office.now

    def call(app):
        app.decide(gate.id, action, actor=actor, comment=comment, revision=revision, **said)

    act = Act(kind, call, f"at {gate.block.name} {gate.id}, {ballot}", ("decision",), ballot=ballot)
    act.must_refuse, act.points = dict(gate.objections(ballot)), "decision"
    if actor in run.perhaps_barred(gate):
        act.may_refuse = (Forbidden,)
    return act


def _open_gate(run, dice, kind):
    gates = [gate for gate in run.open_gates if gate.kind == kind]
    return dice.choice(gates) if gates else None


def _verdict(run, gate, dice, weights):
    offered = [action for action in weights if action in run.view.gates[gate.id].actions]
    return dice.choices(offered, [weights[action] for action in offered])[0]


@operation(16, meanwhile=5)
def decide(office, run, dice):
    if gate := _open_gate(run, dice, "approval"):
        action = _verdict(run, gate, dice, {"approve": 14, "reject": 1, "revise": 3})
        return _cast(office, run, gate, dice, action, action)
    return None


@operation(0, meanwhile=4)
def reject(office, run, dice):
    gate = _open_gate(run, dice, "approval")
    return gate and _cast(office, run, gate, dice, "reject", "reject")


@operation(9, meanwhile=4)
def edit(office, run, dice):
    if not (gate := _open_gate(run, dice, "approval")):
        return None
    values = {
        "amount": MOST + 1 if dice.random() < 0.1 else some_amount(dice),
        "order": dice.choice([Buy, Sell])(shares=dice.choice([5, 5, 6])),
        "price": dice.randrange(100, 10_000),
    }
    if gate.block.checks and dice.random() < 0.2:
        values["order"] = Buy(shares=MOST_SHARES + 1)
    edits = {name: values[name] for name in dice.choices(gate.block.show, k=2)}
    action = _verdict(run, gate, dice, {"approve": 14, "reject": 1, "revise": 2})
    act = _cast(office, run, gate, dice, "edit", action, edits=edits)
    # Two branches of one step cannot both replace a field.
    if any(other is not gate and other.edited & edits.keys() for other in run.gates.values()):
        act.may_refuse += (Conflict,) if gate.block.shared else ()
    return act


@operation(25, meanwhile=5)
def answer(office, run, dice):
    if not (gate := _open_gate(run, dice, "question")):
        return None
    given = f"answer {len(run.ballots)}"
    if isinstance(gate.block, Question):
        given = MOST + 1 if dice.random() < 0.2 else some_amount(dice)
    return _cast(office, run, gate, dice, "answer", "answer", answer=given)


@operation(25, meanwhile=5)
def settle_a_doubt(office, run, dice):
    if not (gate := _open_gate(run, dice, "unknown_outcome")):
        return None
    if gate.undoes:
        action = dice.choice(["retry", "confirm"])
        return _cast(office, run, gate, dice, f"{action} an undo", action)
    if dice.random() < 0.45:
        return _cast(office, run, gate, dice, "retry", "retry")
    answers = [None, {"trail": [f"confirmed {run.thread} {len(run.ballots)}"]}]
    if gate.block.after or not gate.block.shared:
        answers += 2 * [{"amount": 5000 + len(run.ballots)}]
    given = dice.choice([None, "paid"] if isinstance(gate.block, Tool) else answers)
    act = _cast(office, run, gate, dice, "confirm", "confirm", answer=given)
    # A field that was signed at a gate which this effect does not name may be protected too.
    if "amount" in (given or ()) and any(other.content for other in run.gates.values()):
        act.may_refuse = (InvalidInput,)
    return act


@operation(1, meanwhile=1)
def decide_too_late(office, run, dice):
    closed = [gate for gate in run.gates.values() if gate.kind == "approval"]
    if closed := [gate for gate in closed if gate.status != "open"]:
        action = dice.choice(["approve", "reject"])
        return _cast(office, run, dice.choice(closed), dice, action, action)
    return None


@operation(25)
def decide_past_the_deadline(office, run, dice):
    """The gate has lapsed, and nothing has come by to close it."""
    approvals = [gate for gate in run.open_gates if gate.kind == "approval"]
    if lapsed := [gate for gate in approvals if gate.has_lapsed(office.now)]:
        return _cast(office, run, dice.choice(lapsed), dice, "approve", "approve")
    return None


@operation(1, meanwhile=1)
def decide_again(office, run, dice):
    """A client that heard no reply sends the same decision again. It must change nothing."""
    if not (votes := [ballot for gate in run.gates.values() for ballot in gate.votes]):
        return None
    vote = dice.choice(votes)
    said = {"comment": vote.comment, "edits": vote.edits, "answer": vote.answer}
    said["revision"] = run.view.gates[vote.gate.id].revision

    def call(app):
        app.decide(vote.gate.id, vote.action, actor=vote.actor, **said)

    return Act("decide again", call, vote.comment, (NO_EVENT,))


@operation(5, meanwhile=4)
def move(office, run, dice, during=lambda: None):
    version = dice.choice([1, 2])
    amount = dice.choice([None, None, some_amount(dice), some_amount(dice), MOST + 1])

    def rewrite(state):
        during()
        return state if amount is None else state | {"amount": amount}

    def call(app):
        app.deploys.move(run.thread, actor=ADMIN, version=version, state=rewrite)
        run.rewritten |= amount is not None

    act = Act("move", call, f"to version {version}, amount {amount}", ("run.moved",))
    # Whether an effect, a rejection or an expiry is in the way depends on the run's step.
    # `checks.py` sees to it that a move which goes through has repeated and undone nothing.
    lapsed = any(gate.has_lapsed(office.now) and not gate.outcome for gate in run.gates.values())
    acted = any(event.kind.startswith(("effect.", "tool_call.")) for event in run.view.events)
    if run.was_rejected or lapsed or acted or run.status == "running":
        act.may_refuse = (Conflict,)
    if amount and amount > MOST:
        act.must_refuse[InvalidInput] = "the new state is invalid"
    if run.status in ENDED:
        act.must_refuse[Conflict] = "the run has ended"
    return act


@operation(0.2, meanwhile=0.8)
def cancel(office, run, dice, *, undo=False):
    drives = undo and dice.random() < 0.6

    def call(app):
        run.undo_asked |= undo
        # Without `detach` it would wait for a crashed holder, whose lease only this test can end.
        app.cancel(run.thread, actor=ADMIN, reason="It is not needed.", undo=undo, detach=True)
        run.stopped_as = run.stopped_as or "cancelled"
        run.stopped_tick = run.stopped_tick or office.world.tick()
        if drives:
            resuming(run)(app)

    kind, leaves = "cancel with undo" if undo else "cancel", ("run.undoing", "run.cancelled")
    refusal = {Conflict: "the run has ended"} if run.status in ("done", "erased") else {}
    return Act(kind, call, "", leaves, drives and not refusal, refusal, points="cancel")


@operation(4, meanwhile=3)
def cancel_with_undo(office, run, dice):
    """It is seldom tried on a run that has nothing to undo, and more often the more there is."""
    calls = office.world.of(run.thread, "call")
    blocks = {call.visit: run.design.block_of(call.node) for call in calls}.values()
    undoable = sum(isinstance(block, Effect) and block.undoable for block in blocks)
    if dice.random() < (0.03, 0.3, 1)[min(undoable, 2)]:
        return cancel(office, run, dice, undo=True)
    return None


@operation(2, meanwhile=2)
def give_up_undoing(office, run, dice):
    return cancel(office, run, dice) if run.undoing else None


@operation(0.2, meanwhile=0.4)
def erase(office, run, dice):
    def call(app):
        app.retention.erase(run.thread, actor=ADMIN, reason="They asked.")
        run.stopped_as = "erased"
        run.stopped_tick = run.stopped_tick or office.world.tick()

    return Act("erase", call, leaves=("run.erased",))


@operation(2)
def advance_the_clock(office, run, dice):
    span = timedelta(hours=dice.choice([1, 2, 30]))
    return Act("advance the clock", lambda app: office.advance(span), span)


@operation(2.5)
def start_what_is_due(office, run, dice):
    due = office.timetable.due(office.now)
    if not due and dice.random() < 0.8:
        return None
    kind = "start a schedule's runs" if due else "look at a schedule"
    return Act(kind, office.timetable.start_due, points="schedule")


@operation(1.5)
def pause_the_schedule(office, run, dice):
    if not office.timetable.paused and dice.random() < 0.8:
        return None
    kind = "resume a schedule" if office.timetable.paused else "pause a schedule"
    return Act(kind, lambda app: office.timetable.toggle(app, office.now))


@operation(2)
def skew_the_clock(office, run, dice):
    seconds = dice.choice([each for each in (-86_400, -60, 0, 60, 86_400) if each != office.skew])
    return Act("skew the clock", lambda app: office.set_skew(seconds), f"to {seconds} s")


@operation(0.7)
def change_roles(office, run, dice):
    name, role = dice.choice(["jo", "max"]), dice.choice(sorted(DECIDERS))
    if office.roles[name] == {role}:
        return None
    change = {"revoke" if role in office.roles[name] else "grant": [role]}

    def call(app):
        app.accounts.change_roles(name, actor=ADMIN, **change)
        office.roles[name] ^= {role}

    return Act("change roles", call, f"{name} {change}")
