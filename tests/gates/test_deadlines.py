import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from paraph import Workflow
from paraph.gates.queries import queue
from tests.effects.receivers import SECRET, mail_server, web_server
from tests.support import outside
from tests.support.graphs import filing, graph, start
from tests.support.processes import wait_until
from tests.support.working import reaches


def late():
    return filing(due=timedelta(days=1), escalate_to="head")


def escalations(app):
    return [event.content for event in app.events("t") if event.kind == "gate.escalated"]


@pytest.fixture
def told(monkeypatch):
    with web_server() as server, mail_server() as inbox:
        for name, value in {
            "WEBHOOK_URL": server.url,
            "WEBHOOK_SECRET": SECRET,
            "ESCALATION_EMAIL_TO": "head@example.com",
            "EMAIL_FROM": "us@example.com",
            "SMTP_HOST": "127.0.0.1",
            "SMTP_PORT": inbox.port,
            "SMTP_SECURITY": "none",
        }.items():
            monkeypatch.setenv(f"PARAPH_RELEASE_{name}", str(value))
        yield server, inbox


def test_two_workers_tell_of_a_missed_deadline_once_and_approve_nothing(
    told, open_app, paraph_database
):
    (server, inbox), app = told, open_app(late(), tenant="north")
    (gate,) = start(app, report="A confidential matter").gates
    paraph_database.advance(days=2)
    with open_app(late()).worker(), open_app(late()).worker():
        wait_until(lambda: escalations(app))
        reaches(app, "done", f"escalation-{gate.id}")
    app._escalate("north")
    assert [event["to"] for event in escalations(app)] == ["head"]
    (call,), (message,) = server.calls, inbox.messages
    assert json.loads(call.body)["data"]["gate_id"] == gate.id
    assert gate.id in message.get_content()
    assert b"confidential" not in call.body + message.as_bytes()
    assert [each.id for each in app.queue()] == [gate.id]
    assert not outside.seen("sent")


def test_a_gate_is_escalated_only_once_it_is_late(open_app, paraph_database):
    app = open_app(late())
    start(app)
    app._escalate(app.tenant)
    assert escalations(app) == []
    paraph_database.advance(days=2)
    with ThreadPoolExecutor() as pool:
        list(pool.map(app._escalate, [app.tenant] * 4))
    assert len(escalations(app)) == 1
    assert [run.thread_id for run in app.runs()] == ["t"]  # there is nobody to tell


def test_a_crash_after_the_notice_neither_loses_nor_repeats_it(
    told, open_app, paraph_database, monkeypatch
):
    app = open_app(late())
    start(app)
    paraph_database.advance(days=2)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(queue, "mark_escalated", lambda *_: 1 / 0)
        app._escalate(app.tenant)
    app._escalate(app.tenant)
    assert len(escalations(app)) == len(app.runs(workflow="paraph.escalation")) == 1


def test_the_notice_cannot_be_raised_by_hand(told, open_app):
    (server, inbox), app = told, open_app(late())
    (gate,) = start(app).gates
    run = app.start("paraph.escalation", {"gate_id": gate.id}, thread_id=f"escalation-{gate.id}")
    assert "Only workers start" in run.error
    assert (server.calls, inbox.messages) == ([], [])


def test_a_users_own_escalation_workflow_is_not_taken_for_the_notice(
    told, open_app, paraph_database
):
    app = open_app(late(), Workflow("escalation", graph("START a", a=print)))
    start(app)
    paraph_database.advance(days=2)
    app._escalate(app.tenant)
    assert (len(escalations(app)), app.runs(workflow="escalation")) == (1, [])
