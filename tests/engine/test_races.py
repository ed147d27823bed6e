"""Callers that arrive together."""

import functools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph.graph import END

from paraph import Conflict, Paraph
from paraph.nodes import approval
from paraph.runs import failpoints
from tests.support import outside
from tests.support.chain import chains_hold
from tests.support.graphs import filing, finished, flow, start
from tests.support.processes import Child


@functools.cache
def own_app():
    return Paraph()


def decide_at(moment, gate_id, action, actor):
    app = own_app()
    time.sleep(max(moment - time.time(), 0))
    try:
        app.decide(gate_id, action, actor=actor)
    except Conflict as conflict:
        return str(conflict)
    return None


def test_approve_against_reject_has_one_winner_and_the_loser_is_told_who(open_app, sql):
    app, approved = open_app(filing()), []
    with Child() as ann, Child() as bob:
        for thread_id in map(str, range(100)):
            (gate,) = app.start("flow", {"report": thread_id}, thread_id=thread_id).gates
            moment = time.time() + 0.003
            ann.begin(decide_at, moment, gate.id, "approve", "ann")
            bob.begin(decide_at, moment, gate.id, "reject", "bob")
            told_ann, told_bob = ann.result(), bob.result()
            (decision,) = app.resume(thread_id).decisions
            if decision.actor == "ann":
                assert told_ann is None and "approved by ann" in told_bob
                approved.append(thread_id)
            else:
                assert told_bob is None and "rejected by bob" in told_ann
    assert outside.seen("sent") == approved
    assert chains_hold(sql)


def test_many_threads_share_one_app_and_each_run_sends_once(open_app):
    app = open_app(filing())

    def see_through(number):
        thread_id = str(number // 4)
        run = app.start("flow", {"report": thread_id}, thread_id=thread_id)
        for gate in run.gates:
            app.decide(gate.id, "approve", actor="ann")
        return finished(app.resume(thread_id)).receipt

    with ThreadPoolExecutor(24) as pool:
        assert list(pool.map(see_through, range(48))) == [f"for {n // 4}" for n in range(48)]
    assert sorted(map(int, outside.seen("sent"))) == list(range(12))


def test_votes_cast_together_close_a_quorum_gate_at_its_quorum(open_app):
    app = open_app(filing(quorum=3))
    (gate,) = start(app).gates
    with ThreadPoolExecutor(8) as pool:
        votes = [pool.submit(app.decide, gate.id, "approve", actor=name) for name in "abcdefgh"]
    assert [type(vote.exception()) for vote in votes].count(Conflict) == 5
    assert len(app.resume("t").decisions) == 3
    assert outside.seen("sent") == ["Q3"]


@pytest.mark.parametrize("action", ["approve", "reject"])
def test_a_decision_made_just_before_the_driver_lets_go_is_not_lost(open_app, monkeypatch, action):
    gates = {name: approval(show="report", approve=END) for name in "ab"}
    app = open_app(flow("START a", "START b", **gates))
    first, second = start(app).gates
    app.decide(first.id, "approve", actor="ann")

    def meanwhile(point, node):
        if point == "release.before":
            app.decide(second.id, action, actor="bob")

    monkeypatch.setattr(failpoints, "hooks", [meanwhile])
    finished(app.resume("t"))
