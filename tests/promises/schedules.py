"""The ways to perform operations: alone, with a crash, in a race, or one inside another."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

from paraph.runs import failpoints
from paraph.testing import POINTS, crash_at
from tests.promises import operations, wait_operations
from tests.promises.office import LEASE


def _points(*families):
    return [point for point in POINTS if point.startswith(families)]


# At the other points of a wait or an expiry the run is locked, so no act could cut in there.
DRIVING_POINTS = _points("node", "commit", "release", "wait.after", "expiry.after")
EFFECT_POINTS, UNDO_POINTS = _points("effect", "undo"), _points("undo")
WAIT_POINTS = _points("wait", "expiry")


@dataclass
class Turn:
    """What happened between two looks at a run."""

    acts: list
    manner: str = "alone"
    where: str = ""

    @property
    def undisturbed(self):
        return self.manner == "alone"

    def __str__(self):
        return f"{self.manner} {self.where}: " + "\n      with ".join(map(str, self.acts))


def perform(office, run, dice, act):
    """Perform the act in a manner that suits it."""
    manners = {alone: 12}
    if act.leaves and run.view:
        manners[racing] = 2
    if act.drives or act.points:
        manners[crashing] = 0.5 if act.ballot else 4
    if act.drives and _may_undo(run, act):
        manners[crashing] = 12
    if act.points in ("signal", "schedule"):
        manners[doubled] = 3
    if act.points in ("signal", "decision", "cancel") and not act.drives:
        manners[against_the_clock] = 3
    if act.drives:
        manners[interrupted] = 4
    if act.kind == "move":
        manners[during_a_move] = 14
    (manner,) = dice.choices(list(manners), list(manners.values()))
    return manner(office, run, dice, act)


def _may_undo(run, act):
    return run.undoing or act.kind == "cancel with undo"


def alone(office, run, dice, act):
    act.perform(dice.choice(office.machines), office.world)
    return Turn([act])


def crashing(office, run, dice, act):
    if act.drives:
        choices = [(POINTS, 10), (DRIVING_POINTS, 10), (EFFECT_POINTS, 4), (EFFECT_POINTS, 4)]
        choices += [(WAIT_POINTS, 2)] * (4 if run.view and run.wake_time else 1)
        choices += [(UNDO_POINTS, 4)] * (12 if _may_undo(run, act) else 1)
        points, latest = dice.choice(choices)
        crash = crash_at(points, occurrence=dice.randint(1, latest))
    else:
        crash = crash_at(dice.choice(_points(act.points)))
    try:
        with crash:
            act.perform(dice.choice(office.machines), office.world)
    except AssertionError:
        # `crash_at` complains if the act ends before the point comes. Here that is only luck.
        if crash.point or act.told == "nothing":
            raise
    if crash.point is None:
        return Turn([act])
    if act.points != "schedule":
        run.lease_until = office.now + LEASE
    return Turn([act], "crash", f"at {crash.point} {crash.node or ''}")


def _rivals(office, run, dice):
    return [operations.choose(office, run, dice, meanwhile=True) for _ in range(dice.randint(1, 2))]


def racing(office, run, dice, act):
    return _race(office, [act, *_rivals(office, run, dice)])


def doubled(office, run, dice, act):
    """Two machines do the same thing at once."""
    return _race(office, [act, replace(act)])


def against_the_clock(office, run, dice, act):
    """The run's time comes, and a worker wakes it, just as the act arrives."""
    if not (waking := wait_operations.wake(office, run, dice)):
        return alone(office, run, dice, act)
    # Moving the clock takes a few milliseconds, and either side should be able to win.
    delay, call = dice.uniform(0, 0.02), act.call
    act.call = lambda app: (time.sleep(delay), call(app))
    return _race(office, [act, waking], "deadline race")


def _race(office, acts, manner="race"):
    line = threading.Barrier(len(acts))

    def race(number):
        line.wait()
        acts[number].perform(office.machines[number % 2], office.world)

    with ThreadPoolExecutor(len(acts)) as pool:
        list(pool.map(race, range(len(acts))))
    return Turn(acts, manner)


def during_a_move(office, run, dice, act):
    """Other acts land after the move has read the run, and before it writes."""
    others, performed = _rivals(office, run, dice), []

    def cut_in():
        while others:
            performed.append(others.pop())
            performed[-1].perform(office.machines[1], office.world)

    move = operations.move(office, run, dice, cut_in)
    move.perform(office.machines[0], office.world)
    return Turn([move, *performed], "nested", "in state=") if performed else Turn([move])


def interrupted(office, run, dice, act):
    """The driver stands still at a named point, or inside a node, while another act happens."""
    plans = [*6 * [operations.take_over], *2 * [operations.cancel], operations.erase]
    plans += 2 * [partial(operations.cancel, undo=True)]
    points = dice.choice([DRIVING_POINTS, EFFECT_POINTS, ["inside"]])
    countdown = dice.randint(1, len(points) + 1)
    if run.design.signals and dice.random() < 0.35:
        # A signal is most easily lost after its wait has looked, and before the lease ends.
        other = wait_operations.signal_anything(office, run, dice)
        points, countdown = [dice.choice(["wait.after_commit", "release.before"])], 1
    elif run.open_gates and dice.random() < 0.8:
        other = operations.choose(office, run, dice, meanwhile=True)
    else:
        other = dice.choice(plans)(office, run, dice)
    lock, place, errors = threading.Lock(), [], []
    host, guest = dice.sample(office.machines, 2)
    finished = threading.Event()

    def cut_in(point, node):
        nonlocal countdown
        with lock:
            countdown -= point in points
            if countdown or place:
                return
            place.append(f"at {point} {node}")
        try:
            other.perform(guest, office.world)
        except Exception as error:  # Otherwise the engine would take it for the node's own.
            errors.append(error)
        _note_the_pause(office, run, point, node)
        finished.set()

    failpoints.hooks.append(cut_in)
    office.world.on_point = cut_in
    try:
        act.perform(host, office.world)
    finally:
        failpoints.hooks.remove(cut_in)
        office.world.on_point = None
        # When a parallel branch fails, the driver returns without waiting for a sync node's thread.
        with lock:
            countdown = -1
        if place:
            finished.wait()
    if errors:
        raise errors[0]
    return Turn([act, other], "nested", place[0]) if place else Turn([act])


def _note_the_pause(office, run, point, node):
    """Record which branch stood still, where that is known: it had nothing in flight."""
    block = run.design.block_of(node)
    if point == "inside":
        return
    if block and "send" not in block.strand and not block.nests:
        office.world.add(run.thread, "paused", node, "", "", block.strand, {"point": point})
    elif not run.design.parallel:
        office.world.add(run.thread, "paused", node, "", "", (), {"point": point})
