import asyncio
import time

import pytest
from langgraph.graph import END, START
from langgraph.types import RetryPolicy, Send

from paraph import InvalidInput
from paraph.nodes import NotSent, approval, effect
from tests.support import outside
from tests.support.graphs import decide, filing, finished, flow, graph, open_at, send, start

RETRY = {"retry_policy": RetryPolicy(initial_interval=0, jitter=False, retry_on=Exception)}


def failing(times, error=OSError):
    def call(state, key):
        result = send(state, key)
        if len(outside.seen("sent")) <= times:
            raise error("reset")
        return result

    return call


def approved(open_app, sender):
    app = open_app(filing(sender))
    start(app)
    return app, decide(app)


def test_the_intent_is_committed_before_the_call_and_completed_after(open_app, sql):
    def ledger():
        return sql("select key, status from paraph.ledger")

    during = []
    approved(open_app, effect(lambda state, key: during.append((key, ledger())), after="sign"))
    ((key, rows),) = during
    assert (rows, ledger()) == ([(key, "started")], [(key, "done")])


def test_an_idempotent_effect_is_called_again_with_the_same_key(open_app):
    app, run = approved(open_app, effect(failing(1), after="sign", idempotent=True))
    assert run.error == "Node 'send' failed: OSError: reset"
    assert finished(app.resume("t")).receipt == "for Q3"
    first, second = outside.seen("key")
    assert first == second


def test_a_call_in_doubt_asks_a_person_whatever_the_retry_policy(open_app):
    app, run = approved(open_app, (effect(failing(1), after="sign"), RETRY))
    (gate,) = run.gates
    assert (gate.kind, gate.actions) == ("unknown_outcome", ("confirm", "retry"))
    assert gate.shows["content"] == {"report": "Q3"}
    with pytest.raises(InvalidInput, match="amount"):
        decide(app, "confirm", answer={"amount": "lots"})
    assert finished(decide(app, "confirm", answer={"receipt": "by phone"})).receipt == "by phone"
    assert outside.seen("sent") == ["Q3"]


def test_one_retry_allows_one_attempt(open_app):
    app, run = approved(open_app, effect(failing(2), after="sign"))
    for _ in range(2):
        app.decide(run.gates[0].id, "retry", actor="ann")
        assert open_at(app.resume("t")) == ["send"]
        assert len(outside.seen("sent")) == 2
    assert finished(decide(app, "retry")).receipt == "for Q3"
    assert len(outside.seen("sent")) == 3


@pytest.mark.parametrize(("found", "receipt"), [({"receipt": "found"}, "found"), (True, None)])
def test_a_check_that_finds_the_call_settles_the_doubt(open_app, found, receipt):
    _, run = approved(open_app, effect(failing(1), after="sign", check=lambda *_: found))
    assert finished(run).receipt == receipt
    assert outside.seen("sent") == ["Q3"]


@pytest.mark.parametrize("check", [lambda *_: None, lambda *_: {}, lambda *_: 1 / 0])
def test_a_check_that_finds_nothing_leaves_it_to_a_person(open_app, check):
    _, run = approved(open_app, effect(failing(1), after="sign", check=check))
    assert open_at(run) == ["send"]
    assert outside.seen("sent") == ["Q3"]


def test_not_sent_fails_the_run_and_needs_no_person_to_try_again(open_app):
    app, run = approved(open_app, effect(failing(1, NotSent), after="sign"))
    assert (run.status, run.gates) == ("failed", [])
    assert finished(app.resume("t")).receipt == "for Q3"


def test_an_invalid_result_fails_the_run_and_is_not_sent_again(open_app):
    sender = effect(lambda *args: send(*args) | {"amount": "lots"}, after="sign")
    app, run = approved(open_app, sender)
    assert "amount" in run.error
    assert open_at(app.resume("t")) == ["send"]
    assert outside.seen("sent") == ["Q3"]


async def hang(state, key):
    await asyncio.sleep(60)


@pytest.mark.parametrize("call", [hang, lambda *_: time.sleep(0.4)])
def test_a_call_that_times_out_is_in_doubt(open_app, call):
    _, run = approved(open_app, (effect(call, after="sign"), {"timeout": 0.05}))
    assert open_at(run) == ["send"]
    assert "no answer within 0.05 s" in run.gates[0].title


def test_a_failing_sibling_does_not_cut_a_call_short(open_app):
    async def slow(state, key):
        outside.record("began")
        await asyncio.sleep(0.1)
        return {"receipt": "late"}

    async def sibling(state):
        while not outside.seen("began"):
            await asyncio.sleep(0.005)
        assert outside.seen("mended")

    app = open_app(flow("START send", "START other", send=effect(slow, after=None), other=sibling))
    assert start(app).status == "failed"
    outside.record("mended")
    assert finished(app.resume("t")).receipt == "late"
    assert len(outside.seen("began")) == 1


def test_a_subgraph_that_fails_after_its_effect_does_not_repeat_it(open_app):
    def flaky(state):
        assert outside.seen("mended")

    inner = graph("START send", "send flaky", send=effect(send, after=None), flaky=(flaky, RETRY))
    app = open_app(flow("START inner", inner=inner.compile()))
    assert start(app).status == "failed"
    outside.record("mended")
    assert finished(app.resume("t")).receipt == "for Q3"
    assert outside.seen("sent") == ["Q3"]


def test_an_effect_reads_only_what_was_shown(open_app):
    _, run = approved(open_app, effect(lambda state, key: {"amount": state.amount}, after="sign"))
    assert "read the field 'amount'" in run.error


def test_an_effect_may_declare_unsigned_fields(open_app):
    sender = effect(lambda s, key: {"amount": s.amount + 1}, after="sign", unsigned="amount")
    assert finished(approved(open_app, sender)[1]).amount == 1


def test_an_effect_reached_around_its_gate_fails_without_a_call(open_app):
    app = open_app(
        flow(
            (START, lambda state: "send", ["sign", "send"]),
            sign=approval(show="report", approve="send"),
            send=effect(send, after="sign"),
        )
    )
    assert "'sign' has not been decided" in start(app).error
    assert outside.seen("sent") == []


def changed_after_signing():
    return flow(
        *("START sign", "change send"),
        sign=approval(show="report", approve="change", reject="refuse"),
        change=lambda state: {"report": "changed"},
        send=effect(send, after="sign"),
        refuse=effect(
            lambda s, key: outside.record("refused", s.report), after="sign", on="reject"
        ),
    )


@pytest.mark.parametrize(
    ("options", "sent", "refused"),
    [
        ({}, ["changed"], []),
        ({"edits": {"report": "edited"}}, ["edited"], []),
        ({"action": "reject"}, [], ["changed"]),
    ],
)
def test_content_that_changed_after_signing_gets_a_fresh_gate(open_app, options, sent, refused):
    app = open_app(changed_after_signing())
    start(app)
    assert [gate.shows for gate in decide(app).gates] == [{"report": "changed"}]
    assert [finished(decide(app, **options)).report] == sent + refused
    assert (outside.seen("sent"), outside.seen("refused")) == (sent, refused)


def test_one_approval_allows_one_execution_in_a_loop(open_app):
    app = open_app(
        flow(
            "START sign",
            ("send", lambda state: "send" if len(outside.seen("sent")) < 3 else END, ["send", END]),
            sign=approval(show="report", approve="send"),
            send=effect(send, after="sign"),
        )
    )
    start(app)
    for count in (1, 2, 3):
        run = decide(app)
        assert len(set(outside.seen("key"))) == len(outside.seen("sent")) == count
    finished(run)


def test_one_approval_allows_one_execution_under_send(open_app):
    app = open_app(
        flow(
            "START sign",
            ("split", lambda state: [Send("send", state)] * 2, ["send"]),
            sign=approval(show="report", approve="split"),
            split=lambda state: None,
            send=effect(lambda state, key: outside.record("sent"), after="sign"),
        )
    )
    start(app)
    assert open_at(decide(app)) == ["sign"]
    assert len(outside.seen("sent")) == 1
    finished(decide(app))
    assert len(outside.seen("sent")) == 2


def test_an_effect_that_joins_branches_of_unequal_length_acts_once(open_app):
    app = open_app(
        flow(
            *("START legal", "START prepare", "prepare risk"),
            legal=approval(show="report", approve="send"),
            prepare=lambda state: None,
            risk=approval(show="report", approve="send"),
            send=effect(send, after=["legal", "risk"]),
        )
    )
    start(app)
    assert open_at(decide(app)) == ["risk"]
    assert outside.seen("sent") == []
    finished(decide(app))
    assert outside.seen("sent") == ["Q3"]


def test_a_deferred_effect_joins_unequal_branches_at_every_turn_of_a_loop(open_app):
    app = open_app(
        flow(
            *("START begin", "begin legal", "begin prepare", "prepare risk", "send begin"),
            begin=lambda state: None,
            legal=approval(show="report", approve="send"),
            prepare=lambda state: None,
            risk=approval(show="report", approve="send"),
            send=(effect(send, after=["legal", "risk"]), {"defer": True}),
        )
    )
    start(app)
    for count in (1, 2):
        assert open_at(decide(app)) == ["risk"]
        assert open_at(decide(app)) == ["legal"]
        assert len(outside.seen("sent")) == count


def test_a_rejection_elsewhere_leaves_a_call_in_doubt_open(open_app):
    sign, sender = approval(show="report", approve=END), effect(failing(1), after=None)
    app = open_app(flow("START sign", "START send", sign=sign, send=sender))
    start(app)
    assert open_at(decide(app, "reject", at="sign")) == ["send"]
    finished(decide(app, "confirm"))


@pytest.mark.parametrize("given", ["ann@example.org", {"to": "ann@example.org"}])
def test_a_call_in_doubt_shows_what_send_gave_it(open_app, given):
    fan_out = START, lambda state: [Send("send", given)], ["send"]
    app = open_app(flow(fan_out, send=effect(lambda *_: 1 / 0, after=None)))
    run = start(app)
    assert open_at(run) == ["send"]
    assert run.gates[0].shows["content"] == given
    finished(decide(app, "confirm"))


def test_three_send_backs_give_one_notification_each(open_app):
    app = open_app(
        flow(
            "START draft",
            "draft sign",
            "tell draft",
            draft=lambda state: {"report": f"{state.report}+"},
            sign=approval(show="report", approve=END, revise="tell"),
            tell=effect(send, after="sign", on="revise"),
        )
    )
    start(app)
    for _ in range(3):
        decide(app, "revise", comment="Again.")
        app.resume("t")
    finished(decide(app))
    assert outside.seen("sent") == ["Q3+", "Q3++", "Q3+++"]
    assert len(set(outside.seen("key"))) == 3
