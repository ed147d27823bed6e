"""Processes that are killed, frozen or interrupted in mid-run."""

import itertools
import signal
import time

import pytest
from langgraph.types import Send, interrupt

from paraph import Paraph
from paraph.nodes import approval, effect, recorded, transaction
from tests.support import outside
from tests.support.chain import chains_hold
from tests.support.graphs import decide, filing, finished, flow, graph, open_at, send, start
from tests.support.processes import Child, signal_at, wait_until

# A kill anywhere else leaves what a kill at the last of these would.
AFTER_A_CHANGE = [
    "run.started",
    "commit.after",
    "effect.after_call",
    "effect.after_record",
    "release.after",
    "decision.after_commit",
]


def noting(name):
    def node(state):
        outside.record("ran", name)
        return {"notes": [name]}

    return node


def book(state, connection):
    connection.execute("insert into booked values (%s)", [state.report])


def line():
    return flow("START a", "a b", "b c", **{name: noting(name) for name in "abc"})


def booking():
    return filing(transaction(book, after="sign"))


def waiting_for_go(node):
    def wait(*_):
        outside.record("ran", "slow")
        wait_until(lambda: outside.seen("go"))

    return flow("START slow", "slow last", slow=node(wait), last=noting("last"))


def slow_node():
    return waiting_for_go(lambda wait: wait)


def slow_effect():
    return waiting_for_go(lambda wait: effect(wait, after=None))


def slow_transaction():
    return waiting_for_go(lambda wait: transaction(wait, after=None))


def everything():
    def questions(state):
        return {"notes": [interrupt("first"), interrupt("second")]}

    def pay(state, key):
        outside.record(f"paid {state.report}", key)

    def paid(state, key):
        return key in outside.seen(f"paid {state.report}")

    inner = graph(
        *("START sign", "book pay"),
        sign=approval(show="report", approve="book"),
        book=transaction(book, after="sign"),
        pay=effect(pay, after="sign", check=paid),
    )
    return flow(
        *("START score", "START questions"),
        ("questions", lambda state: [Send("inner", state)], ["inner"]),
        score=recorded(lambda state: {"amount": 7}),
        questions=questions,
        inner=inner.compile(),
    )


def carry_on(build):
    with Paraph([build()]) as app:
        return start(app).status


def see_through(app, thread_id):
    run = app.start("flow", {"report": thread_id}, thread_id=thread_id)
    while run.gates:
        gate = run.gates[0]
        if gate.kind == "question":
            app.decide(gate.id, "answer", actor="ann", answer=gate.title)
        else:  # `check` did not find a call in doubt, so it was not made
            app.decide(gate.id, "approve" if gate.kind == "approval" else "retry", actor="ann")
        run = app.resume(thread_id)
    return run


def see_everything_through(thread_id):
    with Paraph([everything()]) as app:
        see_through(app, thread_id)


@pytest.fixture(autouse=True)
def short_lease(home, monkeypatch, sql):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "1")
    sql("create table booked (report text)")


def test_a_killed_run_resumes_after_its_last_finished_node(open_app):
    with Child() as child:
        child.call(signal_at, signal.SIGKILL, "node.after", "b")
        assert child.is_killed_in(carry_on, line)
    app = open_app(line())
    assert app.get("t").state.notes == ["a"]
    assert finished(app.resume("t")).notes == ["a", "b", "c"]
    assert outside.seen("ran") == ["a", "b", "b", "c"]
    assert "run.taken_over" in [event.kind for event in app.events("t")]


@pytest.mark.slow
def test_a_kill_after_any_change_leaves_the_runs_result_the_same(open_app, sql):
    app = open_app(everything())
    for occurrence in itertools.count(1):
        thread_id = f"killed at {occurrence}"
        with Child() as child:
            child.call(signal_at, signal.SIGKILL, AFTER_A_CHANGE, None, occurrence)
            if not child.is_killed_in(see_everything_through, thread_id):
                break
        sql("update paraph.runs set lease_expires = now() where status = 'running'")
        run = see_through(app, thread_id)
        assert (finished(run).amount, run.state.notes) == (7, ["first", "second"]), thread_id
        actions = [each.action for each in run.decisions if each.action != "retry"]
        assert actions == ["answer", "answer", "approve"], thread_id
        assert len(outside.seen(f"paid {thread_id}")) == 1, thread_id
        assert len(sql("select from booked where report = %s", thread_id)) == 1, thread_id
    assert occurrence > 20
    assert chains_hold(sql)


def idempotent_filing():
    return filing(effect(send, after="sign", idempotent=True))


@pytest.mark.parametrize(
    ("build", "point", "status", "calls"),
    [
        (filing, "effect.before_intent", "done", 1),
        (filing, "effect.before_call", "waiting", 0),
        (filing, "effect.after_call", "waiting", 1),
        (filing, "effect.after_record", "done", 1),
        (idempotent_filing, "effect.after_call", "done", 2),
    ],
)
def test_a_call_that_a_kill_left_in_doubt_is_repeated_only_if_idempotent(
    open_app, sql, build, point, status, calls
):
    app = open_app(build())
    app.decide(start(app).gates[0].id, "approve", actor="ann")
    with Child() as child:
        child.call(signal_at, signal.SIGKILL, point)
        assert child.is_killed_in(carry_on, build)
    sql("update paraph.runs set lease_expires = now()")
    run = app.resume("t")
    assert (run.status, len(outside.seen("key"))) == (status, calls)
    assert len(set(outside.seen("key"))) <= 1
    assert all(gate.kind == "unknown_outcome" for gate in run.gates)


@pytest.mark.parametrize(
    ("build", "point"),
    [
        (filing, "effect.before_intent"),
        (filing, "release.before"),
        (booking, "effect.after_call"),
    ],
)
def test_a_frozen_driver_that_wakes_is_refused(open_app, sql, build, point):
    app = open_app(build())
    app.decide(start(app).gates[0].id, "approve", actor="ann")
    with Child() as child:
        child.call(signal_at, signal.SIGSTOP, point)
        child.begin(carry_on, build)
        child.wait_until_frozen()
        finished(app.resume("t"))
        events = app.events("t")
        child.signal(signal.SIGCONT)
        assert child.result() == "done"
    assert app.events("t") == events
    assert len(outside.seen("sent") + sql("select from booked")) == 1


@pytest.mark.parametrize(("build", "wait"), [(slow_node, 1.5), (slow_transaction, 2.5)])
def test_a_node_slower_than_the_lease_is_not_taken_over(open_app, build, wait):
    app = open_app(build())
    with Child() as child:
        child.begin(carry_on, build)
        wait_until(lambda: outside.seen("ran"))
        assert app.resume("t", timeout=wait).status == "running"
        outside.record("go")
        finished(app.resume("t"))
        assert child.result() == "done"
    assert outside.seen("ran") == ["slow", "last"]


@pytest.mark.parametrize(
    ("build", "ran"), [(slow_node, ["slow", "slow", "last"]), (slow_effect, ["slow", "last"])]
)
def test_ctrl_c_gives_up_the_lease_and_lets_a_call_finish(open_app, build, ran):
    with Child() as child:
        child.begin(carry_on, build)
        wait_until(lambda: outside.seen("ran"))
        child.signal(signal.SIGINT)
        if build is slow_effect:
            time.sleep(0.2)
            outside.record("go")
        with pytest.raises(KeyboardInterrupt):
            child.result()
    outside.record("go")
    app = open_app(build())
    assert app.get("t").status == "queued"
    finished(app.resume("t"))
    assert outside.seen("ran") == ran


def approve(gate_id):
    with Paraph() as app:
        app.decide(gate_id, "approve", actor="bob")


def test_a_decision_killed_before_its_commit_leaves_nothing(open_app):
    app = open_app(filing())
    run, events = start(app), app.events("t")
    with Child() as child:
        child.call(signal_at, signal.SIGKILL, "decision.before_commit")
        assert child.is_killed_in(approve, run.gates[0].id)
    assert (open_at(app.get("t")), app.events("t")) == (["sign"], events)
    assert [each.actor for each in decide(app, "reject").decisions] == ["ann"]
