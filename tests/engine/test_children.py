"""Child runs: starting one, and cancelling it with or without its parent."""

import time

import pytest
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from paraph import Conflict, Forbidden, NotFound, Workflow
from paraph.engine import children
from paraph.nodes import approval, node_context
from paraph.testing import crash_at, every_crash


class Job(BaseModel):
    note: str = ""
    child: str | None = None
    cancelled: bool | None = None


async def _start(job: Job):
    context = node_context()
    name = children.child_id(context.run.thread_id, "check")
    return {"child": await context.start_child("check", {"note": job.note}, thread_id=name)}


async def _drop(job: Job):
    return {"cancelled": await node_context().cancel_child(job.child, reason="It is moot.")}


_check = StateGraph(Job).add_node("sign", approval(show="note", approve=END))
CHECK = Workflow("check", _check.add_edge(START, "sign"))
_job = StateGraph(Job).add_node("start", _start).add_node("drop", _drop)
_job.add_node("sign", approval(show="note", approve=END, reject="drop"))
JOB = Workflow("job", _job.add_edge(START, "start").add_edge("start", "sign"))


@pytest.fixture
def app(open_app):
    return open_app(JOB, CHECK)


def below(app, parent, thread_id, workflow="check", **options):
    start = {"thread_id": thread_id, "actor": "olga"} | options
    return children.start_child(app._engine, app.tenant, parent, workflow, {}, **start)


def family(app, thread_id):
    found = app._engine.database.run(app.tenant, lambda tx: children.children_of(tx, thread_id))
    return {each.thread_id: each.status for each in found}


def test_a_child_has_its_parents_submitter_and_labels(app):
    run = app.start("job", {}, thread_id="j", actor="sam", labels={"vendor": "Acme"})
    assert run.state.child == "j-check"
    for child in app.get("j-check"), below(app, "j", "other"), below(app, "j", "other"):
        assert (child.submitter, child.labels) == ("sam", {"vendor": "Acme"})
        with pytest.raises(Forbidden, match="cannot approve"):
            app.decide(child.gates[0].id, "approve", actor="sam")
    assert family(app, "j") == {"j-check": "waiting", "other": "waiting"}
    with pytest.raises(Conflict, match="is a child of 'j'"):
        below(app, "j-check", "other")
    with pytest.raises(Conflict, match="is a child of 'j'"):
        app.start("check", {}, thread_id="other")


def test_the_link_is_verified(app, sql):
    app.start("job", {}, thread_id="j", actor="sam")
    assert app.audit.verify().ok
    sql("update paraph.runs set parent = null")
    assert "field 'parent'" in str(app.audit.verify())


def test_a_replay_and_a_what_if_start_none(app):
    app.start("job", {}, thread_id="j", actor="sam")
    assert app.replay("j").identical
    assert app.fork("j", thread_id="if", actor="sam").state.child is None
    with pytest.raises(Conflict, match="is a what-if"):
        below(app, "if", "other")
    assert {run.thread_id for run in app.runs()} == {"j", "j-check", "if"}


def test_any_crash_leaves_one_child_at_its_gate(app, sql):
    for crash in every_crash():
        name = f"j{crash.number}"
        with crash:
            app.start("job", {}, thread_id=name, actor="sam")
        sql("update paraph.runs set lease_expires = now() where status = 'running'")
        assert app.resume(name).status == "waiting", crash
        assert family(app, name) == {f"{name}-check": "waiting"}, crash
        assert len(app.queue(thread_id=f"{name}-check")) == 1
    assert app.audit.verify().ok


@pytest.mark.parametrize(
    "change", ["fence = fence + 1, status = 'waiting'", "status = 'cancelled'"]
)
def test_a_stale_worker_starts_none(open_app, sql, change):
    async def late(job: Job):
        sql(f"update paraph.runs set {change}")
        return await _start(job)

    app = open_app(Workflow("late", StateGraph(Job).add_node(late).add_edge(START, "late")), CHECK)
    assert app.start("late", {}, thread_id="j").status != "failed"
    assert family(app, "j") == {}


def test_a_worker_takes_up_a_child_that_a_crash_cut_short(app, paraph_database):
    app.start("job", {}, thread_id="j", actor="sam")
    with crash_at("run.started"):
        below(app, "j", "left")
    paraph_database.advance(minutes=5)
    with app.worker():
        while not app.queue(thread_id="left"):
            assert app.get("left").status in ("queued", "running", "waiting")
            time.sleep(0.05)


def test_whoever_gave_the_parent_a_turn_cannot_approve_its_child(app):
    app.decide(
        app.start("job", {}, thread_id="j", actor="sam").gates[0].id, "approve", actor="olga"
    )
    app.resume("j")
    app.follow_up("j", {}, actor="tom")
    with pytest.raises(Forbidden, match="cannot approve"):
        app.decide(app.get("j-check").gates[0].id, "approve", actor="tom")


def test_a_childs_steps_are_not_in_its_parents_stream(app):
    chunks = app.stream("job", {}, thread_id="j", stream_mode="values")
    assert [chunk.get("child") for chunk in chunks].count(None) == 1  # the parent's input


def test_cancelling_reaches_unfinished_descendants(app):
    app.start("job", {}, thread_id="j", actor="sam")
    app.decide(below(app, "j", "done").gates[0].id, "approve", actor="olga")
    app.resume("done")
    below(app, "done", "grandchild")
    app.cancel("j", actor="sam", reason="No deal.")
    assert family(app, "j") == {"j-check": "cancelled", "done": "done"}
    assert family(app, "done") == {"grandchild": "cancelled"}
    assert app.queue() == []
    with pytest.raises(Conflict, match="is cancelled"):
        below(app, "j", "late")
    assert app.audit.verify().ok


def test_a_node_cancels_a_child_that_is_moot(app):
    run = app.start("job", {}, thread_id="j", actor="sam")
    with pytest.raises(NotFound, match="has no child"):
        children.cancel_child(app._engine, app.tenant, "j-check", "j", actor="sam", reason="No.")
    app.decide(run.gates[0].id, "reject", actor="olga")
    assert app.resume("j").state.cancelled is True
    assert family(app, "j") == {"j-check": "cancelled"}
    assert app.replay("j").identical


def test_the_id_of_a_long_threads_child_fits():
    first, second = (children.child_id("x" * 200, "case", number) for number in (1, 2))
    assert first != second
    assert len(first) == len(second) == 200
