"""Deadlines that act, reminders, and approvals that go stale."""

import json
from hashlib import sha256

import pytest
from langgraph.graph import END

from paraph import Conflict, InvalidWorkflow
from paraph.nodes import NotSent, approval, ask, effect, sleep
from paraph.testing import crash_at
from tests.gates.test_deadlines import told  # noqa: F401
from tests.support import outside
from tests.support.cases import DAY, acting, case, kinds, note, sound
from tests.support.graphs import decide, finished, open_at, start
from tests.support.processes import wait_until
from tests.support.working import reaches


def expiring(version=1, **terms):
    terms = {"show": "name", "approve": "act", "due": 3 * DAY, "on_due": "lapse"} | terms
    act = acting("open", after="sign")
    return case("START sign", version=version, sign=approval(**terms), act=act, lapse=note("lapse"))


def test_a_worker_expires_a_gate_and_its_votes_and_edits_are_void(open_app, paraph_database):
    app = open_app(expiring(quorum=2))
    (gate,) = start(app).gates
    assert gate.expires and open_at(decide(app, edits={"name": "Eve"})) == ["sign"]
    with app.worker():
        paraph_database.advance(days=3)
        state = reaches(app, "done").state
    assert (state.name, state.notes, outside.seen("world")) == ("Ada", ["lapse"], [])
    closed = app.gates.get(gate.id)
    assert (closed.status, closed.outcome) == ("expired", None)
    assert kinds(app).count("gate.expired") == 1 and "gate.escalated" not in kinds(app)
    sound(app)


def test_the_deadline_counts_and_not_when_the_run_is_driven(open_app, paraph_database):
    app = open_app(expiring())
    early, late = (app.start("flow", {}, thread_id=name).gates[0] for name in ("t", "late"))
    app.decide(early.id, "approve", actor="ann")
    paraph_database.advance(days=4)
    assert app.queue() == []
    with pytest.raises(Conflict, match="is expired"):
        app.gates.claim(late.id, actor="ann")
    for _ in range(2):
        with pytest.raises(Conflict, match=r"expired at .* too late"):
            app.decide(late.id, "approve", actor="ann")
        assert finished(app.resume("late")).notes == ["lapse"]
    assert finished(app.resume("t")).account == "open-1"


def test_an_effect_that_names_an_expired_gate_does_not_run(open_app, paraph_database):
    sign = approval(show="name", approve="act", due=DAY, on_due="act")
    app = open_app(case("START sign", sign=sign, act=acting("open", after="sign")))
    start(app)
    paraph_database.advance(days=2)
    finished(app.resume("t"))
    (step,) = [each.seq for each in app.history.steps("t") if "sign" in each.nodes]
    finished(app.fork("t", step=step, actor="mo"))
    assert outside.seen("world") == [] and "effect.skipped" in kinds(app)
    sound(app)


def test_one_of_two_parallel_gates_expires_and_the_other_stays(open_app, paraph_database):
    app = open_app(
        case(
            "START a",
            "START b",
            a=approval(show="name", approve="act", due=DAY, on_due=END),
            b=approval(show="name", approve="act", due=5 * DAY, on_due=END),
            act=acting("open", after=["a", "b"]),
        )
    )
    start(app)
    paraph_database.advance(days=2)
    assert open_at(app.resume("t")) == ["b"]
    finished(decide(app))
    assert outside.seen("world") == []


def test_an_expired_gate_does_not_leave_an_earlier_sign_off(open_app, paraph_database):
    sign = approval(show="name", approve="again", into="signed", due=DAY, on_due=END)
    app = open_app(case("START sign", "again sign", sign=sign, again=note("again")))
    start(app)
    assert decide(app).state.signed.action == "approve"
    paraph_database.advance(days=2)
    assert finished(app.resume("t")).signed is None
    sound(app)


def test_a_question_expires_or_is_answered_with_files(open_app, paraph_database):
    terms = {"due": DAY, "on_due": "lapse", "attachments_into": "scans"}
    question = ask("Name?", into="name", then=END, **terms)
    app = open_app(case("START q", q=question, lapse=note("lapse")))
    start(app)
    app.start("flow", {}, thread_id="late")
    run = decide(app, "answer", answer="Eve", attachments=[b"deed"])
    digest = sha256(b"deed").hexdigest()
    assert (run.state.scans, run.decisions[0].attachments) == ([digest], (digest,))
    assert app.attachment("t", digest) == b"deed"
    paraph_database.advance(days=2)
    assert finished(app.resume("late")).notes == ["lapse"]
    sound(app)
    sound(app, "late")


def test_a_sign_off_has_its_files_and_is_stored_as_before_without_any(open_app, sql):
    app = open_app(expiring(into="signed"))
    start(app)
    finished(decide(app))
    assert not any(
        b"attachments" in blob for (blob,) in sql("select blob from paraph.checkpoint_blobs")
    )
    (gate,) = app.start("flow", {}, thread_id="u").gates
    for _ in range(2):
        app.decide(gate.id, "approve", actor="ann", attachments=[b"memo"])
    (decision,) = app.resume("u").state.signed.decisions
    assert app.attachment("u", *decision.attachments) == b"memo"
    sound(app, "u")


def test_a_move_does_not_reopen_a_gate_whose_time_is_up(open_app, paraph_database):
    start(open_app(expiring()))
    paraph_database.advance(days=4)
    with pytest.raises(Conflict, match="undo the expiry"):
        open_app(expiring(version=2)).deploys.move("t", actor="root")


def test_reminders_come_once_each_and_those_missed_together_are_one(
    told,  # noqa: F811
    open_app,
    paraph_database,
):
    flow = expiring(due=10 * DAY, remind_before=[DAY, 4 * DAY, 5 * DAY])
    (server, inbox), app = told, open_app(flow)
    (gate,) = start(app, name="Confidential").gates
    for days, reminders in [(4, 0), (3, 1), (1, 1), (1.5, 2)]:
        paraph_database.advance(days=days)
        app._escalate(app.tenant)
        app._escalate(app.tenant)
        assert kinds(app).count("gate.reminded") == reminders
    with app.worker():
        wait_until(lambda: len(app.runs(workflow="paraph.reminder", status="done")) == 2)
    said = [json.loads(call.body) for call in server.calls]
    assert [(it["type"], it["data"]["gate_id"]) for it in said] == [("gate.due_soon", gate.id)] * 2
    assert [message["Subject"] for message in inbox.messages] == ["Due soon: sign in flow"] * 2
    assert "Confidential" not in str(said) and open_at(app.get("t")) == ["sign"]
    sound(app)


def test_no_reminder_follows_a_decision_or_the_deadline(open_app, paraph_database):
    app = open_app(expiring(remind_before=DAY))
    start(app)
    app.start("flow", {}, thread_id="late")
    decide(app)
    paraph_database.advance(days=4)
    app._escalate(app.tenant)
    assert "gate.reminded" not in kinds(app) + kinds(app, "late")
    assert app.get("late").status == "queued"


def perishable(act=None, **terms):
    sign = approval(show="name", approve="nap", valid_for=30 * DAY, **terms)
    nap = sleep(lambda state: state.days * DAY, then="act")
    return case("START sign", sign=sign, nap=nap, act=act or acting("open", after="sign"))


@pytest.mark.parametrize(("days", "asked_again"), [(29, False), (31, True)])
def test_an_effect_asks_again_for_a_stale_approval(open_app, paraph_database, days, asked_again):
    app = open_app(perishable())
    start(app, days=days)
    decide(app)
    paraph_database.advance(days=days)
    if asked_again:
        (gate,) = app.resume("t").gates
        assert "gone stale" in gate.title and outside.seen("world") == []
        decide(app, actor="bob")
    finished(app.resume("t"))
    paraph_database.advance(days=400)
    assert outside.seen("world") == ["open"]
    sound(app)


def test_the_fresh_gate_can_expire_too(open_app, paraph_database):
    app = open_app(perishable(due=DAY, on_due=END))
    start(app, days=31)
    decide(app)
    for days in (31, 2):
        paraph_database.advance(days=days)
        run = app.resume("t")
    assert (run.status, outside.seen("world")) == ("done", [])
    sound(app)


def test_a_quorum_is_as_old_as_its_first_vote(open_app, paraph_database):
    app = open_app(perishable(quorum=2))
    start(app, days=0)
    decide(app)
    paraph_database.advance(days=31)
    assert "gone stale" in decide(app, actor="bob").gates[0].title


def test_an_effect_that_was_not_sent_is_not_resumed_on_a_stale_approval(open_app, paraph_database):
    def refused(state, key):
        outside.record("tried")
        if len(outside.seen("tried")) == 1:
            raise NotSent("closed")

    app = open_app(perishable(effect(refused, after="sign")))
    start(app, days=0)
    assert decide(app).status == "failed"
    paraph_database.advance(days=31)
    assert open_at(app.resume("t")) == ["sign"] and len(outside.seen("tried")) == 1
    finished(decide(app))
    sound(app)


@pytest.mark.parametrize("idempotent", [False, True])
@pytest.mark.parametrize("found", ["confirm", "retry"])
def test_a_call_in_doubt_is_not_made_again_on_a_stale_approval(
    open_app, paraph_database, idempotent, found
):
    app = open_app(perishable(acting("open", after="sign", idempotent=idempotent)))
    start(app, days=0)
    with crash_at("effect.before_call"):
        decide(app)
    paraph_database.advance(days=31)
    assert [gate.kind for gate in app.resume("t").gates] == ["unknown_outcome"]
    run = decide(app, found)
    assert outside.seen("world") == []
    if found == "retry":
        assert [gate.kind for gate in run.gates] == ["approval"]
        run = decide(app)
    finished(run)
    assert outside.seen("world") == (["open"] if found == "retry" else [])
    sound(app)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"due": None}, "needs a deadline"),
        ({"escalate_to": "head"}, "could never decide"),
        ({"on_due": ["lapse", "nowhere"]}, "not a node"),
        ({"remind_before": 3 * DAY}, "shorter than"),
        ({"remind_before": -DAY}, "above zero"),
        ({"valid_for": 30}, "takes a timedelta"),
        ({"valid_for": -DAY}, "above zero"),
    ],
)
def test_faulty_terms_are_refused_when_they_are_defined(terms, cause):
    with pytest.raises(InvalidWorkflow, match=cause):
        expiring(**terms)
