"""Every feature, in a seeded random order and two tenants. An honest history always verifies."""

import os
import random
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta

import pytest

from paraph import Conflict, InvalidInput, NotFound, Workflow
from paraph.audit import verify_pack
from paraph.nodes import approval, effect
from paraph.reviews import Correction
from paraph.testing.crashes import crash_at
from tests.audit.cases import intact, quick, slow
from tests.reviews.cases import AMENDMENT, LOAN, LOANS, reader
from tests.support.graphs import graph

SEEDS = range(int(os.environ.get("HISTORIES", "1")))


def send(state, key):
    raise TimeoutError("no reply")


def version(number):
    builder = graph(
        *("START quick", "START slow", "quick sign", "slow sign"),
        quick=quick,
        slow=slow,
        sign=approval(show="report", approve="send", due=timedelta(days=1), escalate_to="head"),
        send=effect(send, after="sign"),
    )
    return Workflow("flow", builder, version=number)


class People:
    """Each public method is something that they may do next."""

    def __init__(self, app, old, chance, database, rewind):
        self._app, self._old, self._chance = app, old, chance
        self._database, self._rewind, self._backups = database, rewind, []

    def _name(self):
        return f"t{self._chance.getrandbits(32)}"

    def _thread(self, **which):
        runs = [run for run in self._app.runs(**which) if run.status != "erased"]
        return self._chance.choice(sorted(run.thread_id for run in runs))

    def _gate(self):
        return self._chance.choice(self._app.queue())

    def _review(self, **options):
        text = LOAN.replace("the depot", f"the depot of {self._name()}").encode()
        options |= {"playbook": LOANS, "model": reader(), "thread_id": self._name()}
        return text, options

    def start(self):
        self._old.start("flow", {}, thread_id=self._name(), actor="sam")

    def crash(self):
        with crash_at("node.after", node="slow"):
            self.start()

    def review(self):
        text, options = self._review()
        self._app.reviews.start(text, name="loan.txt", **options)

    def signed_review(self):
        text, options = self._review()
        run = self._app.reviews.start(text, name="loan.txt", **options)
        self._app.decide(run.gates[0].id, "reject", actor="ann", comment="Not this one.")
        self._app.resume(run.thread_id)

    def revises(self):
        text, options = self._review(revises=self._thread(workflow="review"))
        self._app.reviews.start(text, name="loan.txt", **options)

    def dossier(self):
        text, options = self._review()
        self._app.reviews.start_dossier([("a.txt", text), ("b.txt", AMENDMENT.encode())], **options)

    def reassess(self):
        thread = self._thread(workflow="review", status="waiting")
        self._app.reviews.reassess(thread, actor="ann", model=reader(self._name()))

    def decide(self):
        gate, edits = self._gate(), None
        action = self._chance.choice(gate.actions)
        if action in ("approve", "reject") and gate.workflow == "review":
            edits = self._app.reviews.edits(gate.id, {"insured": Correction("stated", clause="1")})
        elif action == "approve":
            edits = {"report": "Q4"}
        by = gate.claimed_by or "ann"
        self._app.decide(gate.id, action, actor=by, comment="Seen.", edits=edits)
        self._app.resume(gate.thread_id, timeout=0)

    def claim(self):
        self._app.gates.claim(self._gate().id, actor="bo")

    def question(self):
        gate = self._app.gates.ask(self._gate().id, "Why?", actor="bo")
        self._app.gates.reply(gate.id, "Because.", actor=gate.submitter or "sam")

    def move(self):
        self._app.deploys.move(self._thread(workflow="flow"), actor="ada")

    def resume(self):
        self._app.resume(self._thread(), timeout=0)

    def cancel(self):
        self._app.cancel(self._thread(), actor="ada")

    def fork(self):
        source = self._thread()
        steps = [None, *(step.seq for step in self._app.history.steps(source))]
        self._app.fork(source, step=self._chance.choice(steps), thread_id=self._name(), actor="sam")

    def hold(self):
        self._app.retention.hold(self._thread(), reason="Matter 1", actor="ada")

    def lift(self):
        held = self._chance.choice(self._app.retention.holds())
        self._app.retention.lift(held.thread_id, reason="Closed.", actor="ada")

    def erase(self):
        thread = self._thread(status=self._chance.choice(["done", "done", None]))
        self._app.retention.erase(thread, reason="Asked.", actor="ada")

    def wait(self):
        self._app.retention.set_policy(transcript_days=1, max_days=9, actor="ada")
        self._database.advance(days=2)
        self._app._escalate(self._app.tenant)
        self._app.retention.apply(actor="ada")

    def seal(self):
        self._app.audit.seal()

    def rotate(self):
        self._app.audit.rotate_key(actor="ada")

    def back_up(self):
        self._backups.append(self._rewind())

    def restore(self):
        self._chance.choice(self._backups)()
        self._app.audit.declare_restore(actor="ada")


DEEDS = [name for name in vars(People) if not name.startswith("_")]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_an_honest_history_verifies(seed, open_app, paraph_database, rewind, home, tmp_path):
    chance, done = random.Random(seed), Counter()
    new, old = open_app(version(1), version(2)), open_app(version(1))
    tenants = {
        app: People(app, old.for_tenant(app.tenant), chance, paraph_database, rewind)
        for app in (new, new.for_tenant("other"))
    }
    deeds = [*DEEDS, "decide", "signed_review", "erase"] * 2
    for deed in ["signed_review", "review", "start", *chance.sample(deeds, len(deeds))]:
        (app,) = chance.choices(list(tenants), [6, 1])
        if deed in ("erase", "restore", "wait"):  # each could hide a fault
            intact(app)
        with suppress(Conflict, InvalidInput, NotFound, IndexError):  # not possible just now
            getattr(tenants[app], deed)()
            done[deed] += 1
    assert len(done) > len(DEEDS) * 2 / 3, set(DEEDS) - set(done)
    for app in tenants:
        intact(app)
        for run in app.runs():
            replay = app.replay(run.thread_id)
            assert replay.outcome != "differs" and replay.missing != "record", replay.message
    new.audit.export(tmp_path / "pack.zip", since=date(2000, 1, 1), actor="ada")
    assert verify_pack(tmp_path / "pack.zip", home.glob("keys/*.pub")).problems == []
