"""The state machine that Hypothesis drives: one operation or clash a step, then every check."""

import pprint
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import hypothesis
import psycopg
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st
from hypothesis.errors import Flaky
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.promises import operations, schedules, undo_checks, wait_checks, wait_operations  # noqa: F401 (they register their checks)
from tests.promises.checks import Look, check_promises
from tests.promises.model import ENDED, RunModel
from tests.promises.office import Office
from tests.promises.views import View, check_pack, check_views

STEPS = 50

# Hypothesis mixes larger numbers from any loaded source file into what it draws. Below 100 it does
# not, so what a seed generates does not depend on the code under test.
ROLLS = st.integers(0, 99)

FINISHING = [
    operations.wait_out_the_lease,
    operations.resume,
    operations.hire,
    operations.answer,
    operations.settle_a_doubt,
    operations.decide,
    wait_operations.signal,
    wait_operations.wake,
]

NOTABLE = {
    "tool_call.started": "calls of tools",
    "wait.elapsed": "timers that elapsed",
    "wait.signalled": "signals taken",
    "wait.timed_out": "waits that timed out",
    "wait.moved": "waits carried over a move",
    "gate.expired": "gates that expired",
}


@dataclass
class Tally:
    done: Counter = field(default_factory=Counter)
    """Operations that changed something, by kind."""
    other: Counter = field(default_factory=Counter)
    """What else happened: refusals, clashes, and how runs ended."""
    first_failure: int | None = None
    """How many operations had been done when a check first failed."""
    first_error: BaseException | None = None

    def add(self, look):
        turn, news = look.turn, look.run.view.news
        logged = Counter(event.kind for event in news)
        for act in turn.acts:
            if act.kind in ("signal, invalid", "signal, late") and act.error:
                self.other[f"refused: {act.kind}"] += 1
            if act.ballot and act.error and act.ballot.gate.status in ("open", "expired"):
                gate = act.ballot.gate
                self.other["refused: decision past on_due"] += gate.has_lapsed(look.office.now)
                self.other["refused: maker as checker"] += act.ballot.actor in gate.barred
            evidence = next((kind for kind in act.leaves if logged[kind]), None)
            if act.error:
                self.other["operations refused"] += 1
            elif evidence or not act.leaves:
                logged[evidence] -= 1
                self.done[act.kind] += 1
            else:
                self.other["operations that changed nothing"] += 1
                if act.kind in ("signal, repeated", "resume too soon"):
                    self.other[f"changed nothing: {act.kind}"] += 1
        self.other.update({what: logged[kind] for kind, what in NOTABLE.items()})
        for undo in look.new_facts("undo"):
            self.other["undos that failed" if undo.details["trouble"] else "undos that worked"] += 1
        self.other["undo() nodes passed"] += len(look.new_facts("unwound"))
        titles = [it.content["title"] for it in news if it.kind == "gate.opened" and it.content]
        self.other["stale approvals asked again"] += sum("gone stale" in it for it in titles)
        if turn.manner == "crash":
            self.done["crash"] += 1
            self.other[f"crashes at {turn.where.split()[1].partition('.')[0]} points"] += 1
        elif not turn.undisturbed:
            self.other[f"{turn.manner} turns"] += 1


class Promises(RuleBasedStateMachine):
    """Each step draws only a roll, which seeds the dice that choose among what is then possible.

    A race can end either way. If Hypothesis drew the gates and people themselves, it would then be
    offered other choices on a replay, and would give up.
    """

    def __init__(self, database, seed, tally):
        super().__init__()
        self.database, self.seed, self.tally = database, seed, tally
        self.office, self.rolled, self.failed = None, Counter(), False

    @initialize(rolls=st.tuples(ROLLS, ROLLS, ROLLS))
    def open_an_office(self, rolls):
        self.seed = f"{self.seed} {rolls}"
        self.office = Office(self.database, Random(self.seed))

    @rule(roll=ROLLS)
    def operate(self, roll):
        self.rolled[roll] += 1
        office, dice = self.office, Random(f"{self.seed} {roll} {self.rolled[roll]}")
        live = [run for run in office.runs if run.status not in ENDED]
        kept = [run for run in office.runs if run.status != "erased"]
        if not live or (len(live) == 1 and dice.random() < 0.03):
            design = office.designs[len(office.runs) % len(office.designs)]
            office.runs.append(run := RunModel(f"run{len(office.runs)}", design))
            act = operations.start(office, run, dice)
        else:
            run = dice.choice(kept if dice.random() < 0.04 else live)
            act = operations.choose(office, run, dice)
        self._turn(run, dice, act, schedules.perform)

    def teardown(self):
        if self.office is None:
            return
        try:
            if self.office.runs and not self.failed:
                for run in self.office.runs:
                    self._finish(run)
                    self.tally.other[f"runs {run.status}"] += 1
                check_pack(self.office)
        finally:
            self.office.close()

    def _finish(self, run):
        """Whatever has happened to a run, people who cooperate can bring it to an end."""
        dice = Random(f"{self.seed} {run.thread}")
        for _ in range(500):
            if run.status in ENDED:
                return
            if act := next(
                filter(None, (plan(self.office, run, dice) for plan in FINISHING)), None
            ):
                self._turn(run, dice, act, schedules.alone)
        raise AssertionError(f"The run does not come to an end.\n{_report(run)}")

    def _turn(self, run, dice, act, schedule):
        office, began, began_at = self.office, self.office.world.tick(), self.office.now
        try:
            with office.skewed_clock():
                turn = schedule(office, run, dice, act)
            run.history.append(turn)
            run.view = View(dice.choice(office.machines), run.thread, run.view)
            self.tally.add(look := Look(office, run, turn, began, began_at))
            check_promises(look)
            lapsed = [gate.id for gate in run.open_gates if gate.has_lapsed(office.now)]
            check_views(run.view, run.design, lapsed)
            if "schedule" in act.kind:
                tried, crashed = act.points == "schedule", turn.manner == "crash"
                office.timetable.check(office.app, office.now, tried=tried, crashed=crashed)
        except BaseException as error:
            self.failed = True
            self.tally.first_failure = self.tally.first_failure or self.tally.done.total()
            self.tally.first_error = self.tally.first_error or error
            error.add_note(f"{_report(run)}\nThe last operation was {act}")
            raise


def _report(run):
    graph = pprint.pformat(run.design.sequence, width=140)
    turns = "\n".join(f"{number:3}. {turn}" for number, turn in enumerate(run.history, 1))
    log = " ".join(event.kind for event in run.view.news) if run.view else ""
    return f"The graph of {run.thread}:\n{graph}\nIts turns:\n{turns}\nIts newest events: {log}"


def explore(database, seed, examples, tally, *, shrink=False):
    """Run so many examples, and raise the first broken promise."""
    with psycopg.connect(database.url, autocommit=True) as connection:
        # Postgres itself never crashes here, so waiting for its disk would only cost time.
        connection.execute(f"alter database {connection.info.dbname} set synchronous_commit = off")
    settings = hypothesis.settings(
        max_examples=examples,
        stateful_step_count=STEPS,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        deadline=None,
        database=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )

    @hypothesis.seed(seed)
    def machine():
        return Promises(database, seed, tally)

    try:
        run_state_machine_as_test(machine, settings=settings)
    except Flaky:
        # Hypothesis repeats a failed example, and a race that then ends otherwise hides the fault.
        if tally.first_error is None:
            raise
        raise tally.first_error from None
