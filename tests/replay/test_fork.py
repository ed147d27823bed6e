"""A what-if asks its gates afresh, and nothing leaves it."""

import pytest

from paraph import Conflict, Forbidden, InvalidInput, NotFound, Workflow, memory
from paraph.hooks import ForkHooks, ForkInput
from paraph.nodes import approval, effect, transaction
from tests.engine.test_catalog import one_node
from tests.replay.test_replay import fanning, note, step_of
from tests.support import outside
from tests.support.graphs import decide, filing, finished, flow, open_at, send, start
from tests.support.processes import wait_until


def approve_all(app, run):
    while run.gates:
        app.decide(run.gates[0].id, "approve", actor="bob")
        run = app.resume(run.thread_id)
    return run


def acting():
    async def learn(state):
        await memory.share([memory.Memo(text=f"Filed {state.receipt}.", kind="fact")])
        return {"notes": [match.entry.text for match in await memory.search("depot floods")]}

    async def prepare(state):
        await memory.note("The depot floods.")

    return flow(
        *("START prepare", "prepare sign", "send book", "book learn"),
        prepare=prepare,
        sign=approval(show="report", approve="send"),
        send=effect(send, after="sign"),
        book=transaction(lambda state, connection: outside.record("booked"), after=None),
        learn=learn,
    )


def test_from_every_step_nothing_is_sent_and_the_record_holds(open_app):
    app = open_app(acting())
    start(app)
    original = finished(decide(app))
    for step in (None, *(each.seq for each in app.history.steps("t"))):
        run = app.fork("t", step=step, actor="ann")
        assert run.forked_from == "t" and run.decisions == []
        assert [gate.forked_from for gate in run.gates] == ["t"] * (
            (step or 0) < step_of(app, "sign")
        )
        state = finished(approve_all(app, run))
        assert state.notes == ["The depot floods."]
        assert state.receipt == (original.receipt if (step or 0) >= step_of(app, "send") else None)
        assert app.replay(run.thread_id).identical == (step != step_of(app, "learn"))
        made, forked = app.events("t")[-1], app.events(run.thread_id)[1]
        assert (made.kind, made.content["thread_id"]) == ("fork.made", run.thread_id)
        assert (forked.kind, forked.content["step"]) == ("run.forked", step)
    assert (outside.seen("sent"), len(outside.seen("booked"))) == (["Q3"], 1)
    assert [entry.source_count for entry in app.memory.entries()] == [1]
    assert app.get("t").state == original and app.replay("t").identical
    assert app.audit.verify().problems == []


def test_a_worker_leaves_the_effects_of_a_fork_of_a_fork_off(open_app):
    app = open_app(filing())
    start(app)
    app.fork("t", thread_id="u", actor="ann")
    assert (
        app.fork(
            "u", step=app.history.steps("u")[0].seq, thread_id="v", actor="ann", detach=True
        ).status
        == "queued"
    )
    with open_app(filing()).worker():
        wait_until(lambda: app.get("v").gates)
        app.decide(app.get("v").gates[0].id, "approve", actor="bob")
        wait_until(lambda: app.get("v").status == "done")
    assert outside.seen("sent") == []
    assert [gate.thread_id for gate in app.queue()] == ["t", "u"]


def test_from_a_step_inside_one_of_two_subgraphs(open_app):
    def prepare(state):
        outside.record("prepared", state.report)
        return {"notes": [state.report]}

    app = open_app(fanning(prepare))
    approve_all(app, start(app))
    run = app.fork("t", step=step_of(app, "item/sign"), actor="ann")
    assert open_at(run) == ["sign"]
    assert sorted(finished(approve_all(app, run)).notes) == ["a", "aside", "b", "fan"]
    assert sorted(outside.seen("prepared")) == ["a", "b"]
    assert app.replay(run.thread_id).identical
    assert app.audit.verify().problems == []


def test_an_effect_goes_by_the_gates_that_were_decided_before_the_fork(open_app):
    app = open_app(
        flow(
            *("START legal", "send after"),
            legal=approval(show="report", approve="money", reject="money"),
            money=approval(show="amount", approve="send"),
            send=effect(send, after=["legal", "money"]),
            after=note("went on"),
        )
    )
    for action, notes in (("approve", ["went on"]), ("reject", [])):
        app.decide(app.start("flow", {}, thread_id=action).gates[0].id, action, actor="ann")
        app.resume(action)
        run = app.fork(action, step=app.history.steps(action)[-1].seq, actor="ann")
        assert open_at(run) == ["money"]
        assert finished(approve_all(app, run)).notes == notes


def test_a_step_before_a_move_is_forked_on_its_own_version(open_app):
    start(open_app(filing()))
    app = open_app(filing(), Workflow("flow", filing().graph.builder, version=2))
    app.deploys.move("t", actor="ann")
    assert app.fork("t", step=app.history.steps("t")[0].seq, actor="ann").version == 1


def test_what_cannot_be_forked_leaves_nothing(open_app):
    app = open_app(filing())
    start(app)
    app.accounts.add("aud", roles=["auditor"], actor="root")
    log = app.events("t")
    for error, options in [
        (NotFound, {"step": 1}),
        (InvalidInput, {"step": "2"}),
        (InvalidInput, {"playbook": "nda"}),
        (InvalidInput, {"thread_id": " "}),
        (Conflict, {"thread_id": "t"}),
        (Forbidden, {"actor": "aud"}),
    ]:
        with pytest.raises(error):
            app.fork("t", **{"actor": "ann"} | options)
    assert (len(app.runs()), app.events("t")) == (1, log)


def test_erasure_takes_the_forks_along_and_unmarking_one_is_detected(open_app, sql):
    app = open_app(filing())
    start(app)
    app.fork("t", step=2, thread_id="u", actor="ann")
    sql("update paraph.runs set forked_from = null where thread_id = 'u'")
    assert "forked_from" in app.audit.verify("u").problems[0].message
    sql("update paraph.runs set forked_from = 't' where thread_id = 'u'")
    app.retention.erase("t", reason="Asked.", actor="ann")
    assert app.get("u").status == "erased"
    assert app.audit.verify().problems == []
    with pytest.raises(Conflict, match="erased"):
        app.fork("t", actor="ann")


def test_a_workflow_without_fork_hooks_refuses_changes(open_app):
    app = open_app(one_node("note", lambda _: None))
    app.start("note", {}, thread_id="t")
    with pytest.raises(InvalidInput, match="cannot change text"):
        app.fork("t", actor="ann", changes={"text": "other"})
    assert len(app.runs()) == 1


def test_changes_that_leave_an_invalid_input_make_no_thread(open_app):
    class AsGiven(ForkHooks):
        def vary(self, request):
            return ForkInput(request.changes)

    app = open_app(one_node("note", lambda _: None, hooks=[AsGiven()]))
    app.start("note", {}, thread_id="t")
    with pytest.raises(InvalidInput, match="input of 'note' is invalid"):
        app.fork("t", actor="ann", changes={"text": 7})
    assert app.fork("t", actor="ann", changes={"text": "other"}).state.text == "other"
    assert len(app.runs()) == 2
