"""New code arrives while runs of the old code are paused."""

import json
import threading
from datetime import date

import pytest
from langgraph.graph import END
from langgraph.types import Send
from pydantic import create_model

from paraph import Conflict, InvalidInput, InvalidWorkflow, NotFound, Workflow
from paraph.nodes import approval, effect
from tests.support import outside
from tests.support.graphs import Filing, decide, filing, finished, graph, open_at, send, start


def second(*edges, **nodes):
    return Workflow("flow", graph(*edges, **nodes), version=2)


def renamed(**options):
    return second(
        "START check",
        check=approval(show=["report", "amount"], approve="post"),
        post=effect(send, after="check"),
        **options,
    )


def kinds(app, **options):
    return [(problem.thread_id, problem.kind) for problem in app.deploys.doctor(**options)]


def fail(state):
    raise ValueError("not today")


def test_a_paused_run_stays_on_its_version_and_a_new_one_takes_the_newest(open_app):
    start(open_app(filing()))
    app = open_app(filing(), renamed())
    assert open_at(app.start("flow", {}, thread_id="new")) == ["check"]
    assert open_at(start(app)) == ["sign"]
    assert (decide(app).version, outside.seen("sent"), kinds(app)) == (1, ["Q3"], [])


def test_without_its_version_a_run_fails_visibly_and_loses_nothing(open_app):
    start(open_app(filing()))
    app = open_app(renamed())
    assert kinds(app) == [("t", "no_code")]
    with pytest.raises(InvalidWorkflow, match="version 1 of 'flow', which this process does not"):
        decide(app)
    assert finished(open_app(filing()).resume("t")).receipt == "for Q3"


def test_a_changed_graph_under_the_same_version_is_caught(open_app):
    start(open_app(filing()))
    app = open_app(filing(show=["report", "amount"]))
    assert kinds(app) == [("t", "no_code")]
    with pytest.raises(InvalidWorkflow, match="still version 1, on which thread 't'"):
        app.start("flow", {})
    with pytest.raises(InvalidWorkflow, match="graph has changed"):
        decide(app)
    assert outside.seen("sent") == []


def test_a_move_supersedes_the_gate_and_is_recorded(open_app):
    (old,) = start(open_app(filing()), notes=["kept"]).gates
    app = open_app(renamed())
    with pytest.raises(InvalidWorkflow, match="about to enter 'sign'"):
        app.deploys.move("t", actor="eng")
    moved = app.deploys.move(
        "t", actor="eng", nodes={"sign": "check"}, state=lambda old: old | {"amount": 5}
    )
    assert (moved.version, moved.status, moved.gates) == (2, "queued", [])
    assert app.resume("t").gates[0].shows == {"report": "Q3", "amount": 5}
    with pytest.raises(Conflict, match="superseded"):
        app.decide(old.id, "approve", actor="ann")
    assert finished(decide(app)) == Filing(amount=5, receipt="for Q3", notes=["kept"])
    (event,) = [event.content for event in app.events("t") if event.kind == "run.moved"]
    assert (event["actor"]["name"], event["from"]["version"], event["to"]["version"]) == (
        "eng",
        1,
        2,
    )


def test_moving_twice_changes_nothing_more(open_app):
    start(open_app(filing()))
    app = open_app(renamed())
    app.deploys.move("t", actor="eng", nodes={"sign": "check"})
    waiting = app.resume("t")
    assert app.deploys.move("t", actor="eng") == waiting


def test_a_run_that_has_not_begun_can_be_moved(open_app):
    open_app(filing()).submit("flow", {"report": "Q4"}, thread_id="t")
    app = open_app(renamed())
    assert app.deploys.move("t", actor="eng").state.report == "Q4"
    assert open_at(app.resume("t")) == ["check"]


class Dated(Filing):
    due: date


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({}, InvalidInput, "field 'due'"),
        ({"state": lambda old: old | {"due": "soon"}}, InvalidInput, "field 'due'"),
        ({"state": lambda old: old | {"due": "2030-01-01", "x": 1}}, InvalidInput, "field 'x'"),
        ({"state": lambda old: old["nothing"]}, InvalidInput, "KeyError"),
        ({"version": 3}, NotFound, "no version 3"),
    ],
)
def test_a_move_that_does_not_fit_changes_nothing(open_app, options, error, cause):
    first = open_app(filing())
    before = start(first)
    with pytest.raises(error, match=cause):
        open_app(renamed(state=Dated)).deploys.move(
            "t", actor="eng", nodes={"sign": "check"}, **options
        )
    assert first.get("t") == before


def test_a_move_is_refused_while_an_effect_is_in_doubt(open_app):
    first = open_app(filing(effect(lambda state, key: fail(state), after="sign")))
    start(first)
    assert decide(first).gates[0].kind == "unknown_outcome"
    assert kinds(first) == [("t", "in_doubt")]
    with pytest.raises(Conflict, match="outcome of 'send' is in doubt"):
        open_app(renamed()).deploys.move("t", actor="eng", nodes={"send": "post"})


def test_a_move_cannot_undo_a_rejection(open_app):
    first = open_app(filing())
    first.decide(start(first).gates[0].id, "reject", actor="ann")
    with pytest.raises(Conflict, match="undo the rejection"):
        open_app(renamed()).deploys.move("t", actor="eng", nodes={"sign": "check"})


def test_an_effect_of_the_step_that_starts_again_is_not_repeated(open_app):
    def beside_a_gate(name, version, **more):
        nodes = {name: effect(send, after=None), "sign": approval(show="amount", approve="__end__")}
        edges = [f"START {each}" for each in (*nodes, *more)]
        return Workflow("flow", graph(*edges, **nodes, **more), version=version)

    start(open_app(beside_a_gate("send", 1)))
    with pytest.raises(Conflict, match="'send' has acted"):
        open_app(beside_a_gate("post", 2)).deploys.move("t", actor="eng", nodes={"send": "post"})
    app = open_app(beside_a_gate("send", 2, idle=lambda state: None))
    app.deploys.move("t", actor="eng")
    app.resume("t")
    assert (finished(decide(app)).receipt, outside.seen("sent")) == ("for Q3", ["Q3"])


def test_an_old_approval_does_not_cover_what_the_new_gate_shows(open_app):
    def flow(version, show, prepare):
        nodes = {"sign": approval(show=show, approve="prepare"), "prepare": prepare}
        builder = graph("START sign", "prepare send", send=effect(send, after="sign"), **nodes)
        return Workflow("flow", builder, version=version)

    first = open_app(flow(1, ["report"], fail))
    start(first)
    assert decide(first).status == "failed"
    assert kinds(first) == [("t", "failed")]
    app = open_app(flow(2, ["report", "amount"], lambda state: None))
    app.deploys.move("t", actor="eng")
    assert (list(app.resume("t").gates[0].shows), outside.seen("sent")) == (
        ["report", "amount"],
        [],
    )


def test_sends_joins_and_deferred_nodes_survive_a_move(open_app):
    def flow(version, work):
        def note(name):
            return lambda state: {"notes": [name]}

        builder = graph(
            "START early",
            "early late",
            ("early", lambda state: [Send("work", item) for item in "ab"], ["work"]),
            early=note("early"),
            work=work,
            joined=note("joined"),
            late=(note("late"), {"defer": True}),
        )
        builder.add_edge(["early", "work"], "joined")
        return Workflow("flow", builder, version=version)

    assert start(open_app(flow(1, fail))).status == "failed"
    app = open_app(flow(2, lambda item: {"notes": [item]}))
    app.deploys.move("t", actor="eng")
    notes = finished(app.resume("t")).notes
    assert notes == app.start("flow", {}).state.notes
    assert sorted(notes) == ["a", "b", "early", "joined", "late"]


def test_the_doctor_finds_a_stored_class_that_has_changed(open_app):
    def flow(**fields):
        state = create_model("Order", item=(create_model("Item", **fields), ...))
        gate = approval(show="item", approve="__end__")
        return Workflow("flow", graph("START sign", state=state, sign=gate))

    start(open_app(flow(name=(str, ...))), item={"name": "pen"})
    app = open_app(flow(label=(str, ...)))
    assert kinds(app) == [("t", "unreadable")]
    assert app.get("t").state == {"item": {"name": "pen"}}
    app.deploys.move("t", actor="eng", state=lambda old: {"item": {"label": old["item"]["name"]}})
    app.resume("t")
    assert (kinds(app), finished(decide(app)).item.label) == ([], "pen")


def test_the_doctor_finds_runs_that_nobody_drives(open_app, sql):
    app = open_app(filing())
    app.submit("flow", {}, thread_id="t")
    assert (kinds(app), kinds(app, patience=0)) == ([], [("t", "unclaimed")])
    sql("update paraph.runs set status = 'running', lease_expires = now() - interval '1 s'")
    assert kinds(app) == [("t", "abandoned")]


NEWEST = renamed()


def with_an_amount(state):
    return state | {"amount": 9}


@pytest.mark.slow
def test_the_commands(open_app, command):
    start(open_app(filing()))
    code = {"PARAPH_WORKFLOWS": f"{__file__}:NEWEST"}
    assert "paraph move t" in " ".join(command("doctor", code=1, env=code).stdout.split())
    options = ["--node", "sign=check", "--state", f"{__file__}:with_an_amount", "--json"]
    moved = json.loads(command("move", "t", *options, env=code).stdout)
    assert (moved["version"], moved["gates"][0]["shows"]["amount"]) == (2, 9)
    assert json.loads(command("doctor", "--json", env=code).stdout) == []


def test_the_doctor_can_look_in_every_tenant(open_app, command):
    start(open_app(filing(), tenant="north"))
    assert open_app().deploys.doctor() == []
    row = command("doctor", "--all-tenants", code=1).stdout.splitlines()[1]
    assert row.split()[:3] == ["north", "t", "no_code"]


@pytest.mark.parametrize(
    ("action", "refusal"), [("reject", "undo the rejection"), ("approve", "was decided")]
)
def test_a_decision_that_lands_during_a_move_stands(open_app, action, refusal):
    old, new = open_app(filing()), open_app(renamed())
    (gate,) = start(old).gates

    def meanwhile(state):
        old.decide(gate.id, action, actor="ann")
        return state

    with pytest.raises(Conflict, match=refusal):
        new.deploys.move("t", actor="eng", state=meanwhile, nodes={"sign": "check"})
    assert (old.gates.get(gate.id).status, old.resume("t").status) == ("decided", "done")
    assert outside.seen("sent") == ["Q3"] * (action == "approve")


def test_a_driver_that_wakes_during_a_move_keeps_its_work(open_app, paraph_database, monkeypatch):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "200")  # No heartbeat falls within the test.
    began, wake = threading.Event(), threading.Event()

    def slow(state):
        began.set()
        wake.wait(60)

    nodes = {
        "slow": slow,
        "send": effect(send, after=None),
        "sign": approval(show="report", approve=END),
    }
    edges = "START slow", "slow send", "send sign"
    old, new = open_app(Workflow("flow", graph(*edges, **nodes))), open_app(second(*edges, **nodes))
    driver = threading.Thread(target=start, args=[old])
    driver.start()
    began.wait(60)
    paraph_database.advance(minutes=5)

    def meanwhile(state):
        wake.set()
        driver.join()
        return state

    with pytest.raises(Conflict, match="went on"):
        new.deploys.move("t", actor="eng", state=meanwhile)
    assert (open_at(old.get("t")), outside.seen("sent")) == (["sign"], ["Q3"])
