"""What `Paraph`'s methods promise."""

import asyncio
from typing import TypedDict

import pytest

import paraph
from paraph import Conflict, InvalidInput, InvalidWorkflow, NotFound, ParaphError
from paraph.nodes import approval, effect
from tests.support import outside
from tests.support.graphs import Filing, decide, filing, finished, flow, open_at, send, start


def test_a_run_is_started_decided_and_resumed_by_different_apps(open_app):
    run = start(open_app(filing()))
    (gate,) = run.gates
    assert (run.thread_id, run.status, run.state, run.error) == ("t", "waiting", Filing(), None)
    assert (gate.thread_id, gate.node, gate.revision) == ("t", "sign", 1)
    assert (gate.kind, gate.actions) == ("approval", ("approve", "reject"))
    codeless = open_app()
    assert codeless.decide(gate.id, "approve", actor="ann", comment="Fine").outcome == "approve"
    assert (codeless.get("t").status, outside.seen("sent")) == ("queued", [])
    with pytest.raises(InvalidWorkflow, match="does not have"):
        codeless.resume("t")
    run = open_app(filing()).resume("t")
    assert finished(run) == Filing(receipt="for Q3")
    assert [(d.actor, d.comment, d.identified_by) for d in run.decisions] == [
        ("ann", "Fine", "assertion")
    ]


def test_starting_again_carries_on_the_same_run_and_other_input_conflicts(open_app):
    app = open_app(filing())
    run = start(app, report="Q3")
    assert start(app, report="Q3") == run
    with pytest.raises(Conflict, match="other input"):
        start(app, report="Q4")
    app.decide(run.gates[0].id, "approve", actor="ann")
    assert finished(start(app, report="Q3")) == finished(start(app, report="Q3"))
    assert outside.seen("sent") == ["Q3"]


def test_a_submitted_run_is_queued_until_something_drives_it(open_app):
    app = open_app(filing())
    run = app.submit("flow", {"report": "Q4"})
    assert (run.status, run.state.report, app.queue()) == ("queued", "Q4", [])
    assert open_at(app.resume(run.thread_id)) == ["sign"]


def test_resuming_a_waiting_or_finished_run_changes_nothing(open_app):
    app = open_app(filing())
    for move in (start, decide):
        run, events = move(app), app.events("t")
        assert (app.resume("t"), app.events("t")) == (run, events)


def test_unknown_names_and_bad_input_store_nothing(open_app):
    app = open_app(filing())
    for name in ("nothing", "nul\0"):
        for call in (
            app.get,
            app.resume,
            lambda name: app.cancel(name, actor="ann"),
            lambda name: app.queue(thread_id=name),
            lambda name: app.decide(name, "approve", actor="ann"),
            lambda name: app.start(name, {}),
        ):
            with pytest.raises(NotFound):
                call(name)
    with pytest.raises(InvalidInput, match="amount"):
        start(app, amount="lots")
    assert app.runs() == []


def test_the_queue_lists_open_gates_oldest_first_by_thread_role_and_page(open_app):
    app = open_app(filing(role="legal"))
    a, b, c = (app.start("flow", {}, thread_id=name).gates[0] for name in "abc")
    app.decide(b.id, "reject", actor="ann")
    assert app.queue() == app.queue(role="legal") == [a, c]
    assert app.queue(thread_id="c") == app.queue(after=a.id) == [c]
    assert (app.queue(role="tax"), app.queue(limit=1)) == ([], [a])


def test_a_closed_gate_takes_only_the_same_decision_again(open_app):
    app = open_app(filing())
    gate = app.decide(start(app).gates[0].id, "approve", actor="ann")
    events = app.events("t")
    assert app.decide(gate.id, "approve", actor="ann") == gate
    for action, actor in (("reject", "ann"), ("approve", "bob")):
        with pytest.raises(Conflict, match="approved by ann"):
            app.decide(gate.id, action, actor=actor)
    assert app.events("t") == events


@pytest.mark.parametrize(
    "error", [ValueError("bad\0"), SystemExit(1), asyncio.CancelledError(), BaseException("panic")]
)
def test_a_nodes_exception_fails_the_run_which_resumes_once_mended(open_app, error):
    async def node(state):
        if not outside.seen("mended"):
            raise error

    app = open_app(flow("START node", node=node))
    run = start(app)
    assert run.status == "failed" and "'node'" in run.error
    outside.record("mended")
    run = app.resume("t")
    assert (run.status, run.error) == ("done", None)


def test_cancelling_withdraws_the_gates_for_good(open_app):
    app = open_app(filing())
    (gate,) = start(app).gates
    run = app.cancel("t", actor="bob")
    assert (run.status, run.gates) == ("cancelled", [])
    assert app.cancel("t", actor="bob") == app.resume("t") == start(app) == run
    with pytest.raises(Conflict, match="withdrawn"):
        app.decide(gate.id, "approve", actor="ann")


def test_a_finished_run_cannot_be_cancelled(open_app):
    app = open_app(filing())
    start(app)
    decide(app)
    with pytest.raises(Conflict, match="is done"):
        app.cancel("t", actor="bob")


def test_cancelling_in_mid_call_records_that_call_and_starts_no_other(open_app, sql):
    def cancel(state, key):
        app.cancel("t", actor="bob")

    first, second = effect(cancel, after=None), effect(send, after=None)
    app = open_app(flow("START first", "first second", first=first, second=second))
    assert start(app).status == "cancelled"
    assert sql("select position, status from paraph.ledger") == [("first:1", "done")]
    assert outside.seen("sent") == []


def test_two_tenants_share_a_thread_id_and_nothing_else(open_app):
    ours, theirs = (open_app(filing(), tenant=name) for name in ("ours", "o'theirs"))
    (gate,) = start(ours, report="ours").gates
    assert theirs.queue() == theirs.runs() == []
    start(theirs, report="theirs")
    with pytest.raises(NotFound):
        theirs.decide(gate.id, "approve", actor="ann")
    assert finished(decide(theirs)).receipt == "for theirs"
    assert finished(decide(ours)).receipt == "for ours"
    assert len(set(outside.seen("key"))) == 2


def test_a_typed_dict_with_async_nodes_runs_inside_the_callers_own_loop(open_app):
    class State(TypedDict, total=False):
        report: str
        receipt: str

    async def post(state, key):
        return {"receipt": state["report"]}

    sign = approval(show="report", approve="send")
    app = open_app(flow("START sign", state=State, sign=sign, send=effect(post, after="sign")))

    async def main():
        start(app, report="Q3")
        return decide(app)

    assert finished(asyncio.run(main())) == {"report": "Q3", "receipt": "Q3"}


def test_a_node_can_run_another_workflow(open_app):
    inner = open_app(filing(), tenant="inner")
    app = open_app(flow("START node", node=lambda state: {"receipt": start(inner).status}))
    assert finished(start(app)).receipt == "waiting"


@pytest.mark.parametrize(
    "name", ["Conflict", "NotFound", "Forbidden", "InvalidInput", "InvalidWorkflow", "Unavailable"]
)
def test_every_error_has_the_one_root(name):
    assert issubclass(getattr(paraph, name), ParaphError)
