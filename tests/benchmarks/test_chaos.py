"""The chaos benchmark's checks can each fail, and its proxy's faults are what they claim to be."""

import socket
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from benchmarks.chaos import checks, customer_checks
from benchmarks.chaos.common import until
from benchmarks.chaos.customers import Case, Reply
from benchmarks.chaos.faults import KINDS
from benchmarks.chaos.proxy import Proxy
from benchmarks.chaos.storms import deal
from benchmarks.chaos.witness import Call

TRAIL = ["draft:1", "check:2", "file:3"]
KEYED = Call("paraph", "p", "keyed", TRAIL[:2], "key", pid=7, skew=0, began=100, answered=100.1)
KEYLESS = replace(KEYED, node="keyless")
SOUND = checks.Evidence(["p"], [KEYED, KEYLESS], {"p": TRAIL}, booked=["p"], forks=[])


@pytest.mark.parametrize(
    ("changes", "failing"),
    [
        ({}, None),
        ({"calls": [KEYED, KEYED, KEYLESS]}, None),
        ({"trails": {}}, "unfinished"),
        ({"trails": {"p": TRAIL[:2]}}, "unfinished"),
        ({"trails": {"p": [*TRAIL, "file:4"]}}, "unfinished"),
        ({"calls": [KEYED]}, "unfinished"),
        ({"calls": [KEYLESS]}, "unfinished"),
        ({"booked": []}, "unfinished"),
        ({"calls": [replace(KEYED, trail=["draft:1", "check:9"]), KEYLESS]}, "then lost"),
        ({"forks": ["p"]}, "Forked"),
        ({"calls": [KEYED, replace(KEYED, key="other"), KEYLESS]}, "with a key"),
        ({"calls": [KEYED, KEYLESS, KEYLESS]}, "without a key"),
        ({"booked": ["p", "p"]}, "Database changes"),
    ],
)
def test_each_kind_of_damage_fails_its_own_check(changes, failing):
    found = {what: runs for what, runs in checks.judge(replace(SOUND, **changes)).items() if runs}
    assert [(failing in what, runs) for what, runs in found.items()] == (
        [(True, {"p"})] if failing else []
    )


def test_a_decision_is_lost_if_it_is_not_stored_or_had_to_be_made_again():
    made = [(gate, "approve") for gate in ("kept", "gone", "open", "again", "again")]
    stored = {"kept": "approve", "open": None, "again": "approve"}
    assert checks.lost_decisions(made, stored) == {"gone", "open", "again"}


def test_a_time_out_is_needless_unless_the_call_was_slow_or_its_worker_frozen():
    assert checks.needless_doubts(["p"], [KEYLESS], {7: [(10, 20)], 8: [(99, 104)]}) == {"p"}
    assert not checks.needless_doubts(["p"], [KEYLESS], {7: [(100.05, 104)]})
    assert not checks.needless_doubts(["p"], [replace(KEYLESS, answered=102)], {})


# These are the times at which the witness heard from each node of one customer.
BEGUN = {"open": [1], "reserve": [2, 2.5], "tired": [3], "woken": [5]}
ACCEPTED = BEGUN | {"came": [6], "activate": [8]}
NEGLECTED = BEGUN | {"timed_out": [7.5], "lapsed": [10.5]}
UNDONE = BEGUN | {"undo reserve": [6], "undo open": [7]}
IN_TIME = {"signal": Reply(True, 5.5, 5.6), "decide": Reply(True, 7, 7.1)}
TOO_LATE = {"signal": Reply(False, 7.2, 7.3), "decide": Reply(False, 10.1, 10.2)}
CANCELLED = {"cancel": Reply(True, 5.5, 5.6)}


@pytest.mark.parametrize(
    ("times", "replies", "status", "failing"),
    [
        (ACCEPTED, IN_TIME, "done", None),
        (NEGLECTED, TOO_LATE, "done", None),
        (NEGLECTED, {}, "done", None),
        (UNDONE, CANCELLED | {"signal": Reply(False, 5.7, 5.8)}, "cancelled", None),
        (ACCEPTED, IN_TIME, "waiting", "UNFINISHED"),
        (ACCEPTED | {"activate": []}, IN_TIME, "done", "UNFINISHED"),
        (ACCEPTED | {"woken": [4]}, IN_TIME, "done", "EARLY"),
        (NEGLECTED | {"timed_out": [6.5]}, {}, "done", "EARLY"),
        (NEGLECTED | {"lapsed": [9.5]}, {}, "done", "EARLY"),
        (NEGLECTED, {"signal": Reply(False, 6, 6.1)}, "done", "EARLY"),
        (NEGLECTED, {"signal": IN_TIME["signal"]}, "done", "SIGNAL"),
        (ACCEPTED, IN_TIME | {"signal": TOO_LATE["signal"]}, "done", "SIGNAL"),
        (NEGLECTED, {"decide": IN_TIME["decide"]}, "done", "DECISION"),
        (ACCEPTED, IN_TIME | {"decide": Reply(True, 10.1, 10.2)}, "done", "DECISION"),
        (ACCEPTED | {"timed_out": [7.5]}, IN_TIME, "done", "BOTH"),
        (ACCEPTED | {"open": [1, 1.5]}, IN_TIME, "done", "TWICE"),
        (UNDONE | {"undo open": [7, 8]}, CANCELLED, "cancelled", "TWICE"),
        (UNDONE | {"undo open": []}, CANCELLED, "cancelled", "NOT_UNDONE"),
        (UNDONE | {"undo open": [5.9]}, CANCELLED, "cancelled", "WRONGLY_UNDONE"),
        (UNDONE | {"undo activate": [5.9]}, CANCELLED, "cancelled", "WRONGLY_UNDONE"),
        (ACCEPTED | {"undo activate": [9]}, IN_TIME, "done", "WRONGLY_UNDONE"),
    ],
)
def test_each_wrong_done_to_a_customer_fails_its_own_check(times, replies, status, failing):
    case = Case("p", replies=replies, gate_due=10)
    calls = [
        replace(KEYED, node=node, key=case.passport, began=began)
        for node in times
        for began in times[node]
    ]
    found = customer_checks.judge_customers(customer_checks.customers([case], {"p": status}, calls))
    assert [what for what, runs in found.items() if runs] == (
        [getattr(customer_checks, failing)] if failing else []
    )


def test_each_occurrence_must_be_screened_once():
    missed, kept, doubled = [("s", datetime(2027, 1, 1, 0, it, tzinfo=UTC)) for it in range(3)]
    calls = [
        replace(KEYLESS, node="screen", trail=[name, time.isoformat()])
        for name, time in (kept, doubled, doubled)
    ]
    assert customer_checks.judge_schedules({missed, kept, doubled}, calls) == {
        customer_checks.MISSED: {missed},
        customer_checks.DOUBLED: {doubled},
    }


@pytest.mark.parametrize("count", [len(KINDS), 150, 2000])
def test_the_storms_hold_as_many_faults_as_were_asked_for_and_every_kind(count):
    storms = deal(count, list(KINDS), Random(1))
    dealt = Counter(kind for storm in storms for part in storm for kind in part)
    assert (dealt.total(), dealt.keys()) == (count, KINDS.keys())
    assert all({"freeze-lasting", "partition-lasting"} <= set(closing) for _, closing in storms)
    assert storms == deal(count, list(KINDS), Random(1))


@pytest.mark.parametrize("trap", ["swallow request", "swallow reply", "reset"])
def test_a_trap_strikes_one_connection_and_spares_its_neighbour(trap):
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        proxy = stack.enter_context(Proxy("127.0.0.1", lambda: listener.getsockname()[1]))

        def connect():
            client = stack.enter_context(socket.create_connection(proxy.address, timeout=10))
            return client, stack.enter_context(listener.accept()[0])

        client, server = connect()
        assert until(lambda: proxy.relays, 10)
        (relay,) = proxy.relays
        relay.set_trap(trap)
        client.sendall(b"ask")
        assert relay.sprung.wait(10)
        if trap != "swallow request":
            assert server.recv(9) == b"ask"
        server.sendall(b"reply")

        neighbour, its_server = connect()
        neighbour.sendall(b"ask")
        assert its_server.recv(9) == b"ask"
        if trap == "reset":
            assert client.recv(9) == b""
            return
        for end in (server, client):  # The client does not even learn that the server has gone.
            end.settimeout(0.2)
            with pytest.raises(TimeoutError):
                end.recv(9)
            end.close()
