import json
from datetime import timedelta
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from paraph import Conflict, InvalidInput
from tests.effects.receivers import SECRET, TOKEN, everything_stored, mail_server, web_server
from tests.reviews.cases import sign

NDA = Path(__file__).parents[3] / "examples" / "nda.md"


@pytest.fixture
def configure(monkeypatch, open_app):
    """Changes the release's settings, and opens a Paraph that has them."""

    def open_with(server=None, inbox=None, **settings):
        if server:
            settings = {"webhook_url": server.url, "webhook_secret": SECRET} | settings
        if inbox:
            mail = {"email_to": "a@example.com, b@example.com", "email_from": "us@example.com"}
            relay = {"smtp_host": "127.0.0.1", "smtp_port": inbox.port, "smtp_security": "none"}
            settings = mail | relay | settings
        for name, value in settings.items():
            monkeypatch.setenv(f"PARAPH_RELEASE_{name.upper()}", str(value))
        return open_app()

    return open_with


@pytest.mark.parametrize(("action", "verdict"), [("approve", "approved"), ("reject", "rejected")])
def test_either_decision_goes_to_the_destinations_that_the_gate_showed(
    configure, sql, action, verdict
):
    with web_server() as server, mail_server() as inbox:
        app = configure(server, inbox)
        run = app.reviews.start(NDA)
        shown = run.gates[0].shows["destinations"]
        assert shown["webhook"]["origin"] == server.origin
        assert run.state.destinations.described() == [
            f"Either decision posts the findings to {server.origin}.",
            "Either decision e-mails the report to a@example.com, b@example.com.",
        ]
        assert (server.calls, inbox.messages) == ([], [])
        state = sign(configure(email_to="later@example.com"), run, action).state
    (call,), (message,), page = server.calls, inbox.messages, Path(state.report)
    posted = Webhook(SECRET).verify(call.body, call.headers)
    assert posted["type"] == f"review.{verdict}"
    assert posted["data"] == json.loads(page.with_suffix(".json").read_text())
    assert inbox.envelopes[0].rcpt_tos == shown["email"]["to"]
    assert message["Subject"] == f"{verdict.capitalize()}: nda.md"
    assert next(message.iter_attachments()).get_payload(decode=True) == page.read_bytes()
    assert state.webhook_id == call.headers["webhook-id"]
    assert state.message_id == message["Message-ID"]
    stored = everything_stored(sql)
    assert server.origin in stored and TOKEN not in stored and SECRET[6:] not in stored


def test_a_review_that_began_with_no_destination_sends_and_claims_nothing(configure, sql):
    run = configure().reviews.start(NDA)
    with web_server() as server, mail_server() as inbox:
        app = configure(server, inbox)
        assert app.reviews.start(NDA).gates == run.gates
        done = sign(app, run, "reject")
    assert (done.status, done.state.webhook_id, done.state.message_id) == ("done", None, None)
    assert (server.calls, inbox.messages) == ([], [])
    recorded = sql("select split_part(position, ':', 1) from paraph.ledger")
    assert {node for (node,) in recorded} == {"recall", "release", "remember"}


def test_a_changed_url_gets_nothing_and_does_not_hold_up_the_mail(configure):
    with web_server() as server, mail_server() as inbox:
        run = configure(server, inbox).reviews.start(NDA)
        failed = sign(configure(webhook_url=f"{server.origin}/elsewhere"), run, "reject")
        assert "that was signed for" in failed.error
        assert (len(server.calls), len(inbox.messages)) == (0, 1)
        assert configure(server).resume(run.thread_id).status == "done"
    assert (len(server.calls), len(inbox.messages)) == (1, 1)


@pytest.mark.slow
def test_a_mail_in_doubt_asks_a_person_while_the_webhook_is_tried_again(configure):
    with web_server(503) as server, mail_server("drop") as inbox:
        app = configure(server, inbox)
        run = sign(app, app.reviews.start(NDA), "reject")
        assert [(gate.node, gate.kind) for gate in run.gates] == [("email", "unknown_outcome")]
        assert sign(app, run, "confirm").status == "done"
    assert (len(server.calls), len(inbox.messages)) == (2, 1)


@pytest.mark.slow
def test_an_outage_of_days_holds_up_nothing_else_and_repeats_nothing(
    configure, paraph_database, sql
):
    with web_server(*[503] * 11) as server, mail_server() as inbox:
        app = configure(server, inbox)
        run = sign(app, app.reviews.start(NDA), "reject")
        assert (run.status, run.gates, len(server.calls)) == ("waiting", [], 3)
        assert Path(run.state.report).exists() and run.state.message_id
        with pytest.raises(Conflict, match="has been signed"):
            app.reviews.reassess(run.thread_id, actor="officer")
        began = paraph_database.now()
        while run.waits:
            paraph_database.advance(
                seconds=(run.waits[0].until - paraph_database.now()).total_seconds()
            )
            run = app.resume(run.thread_id)
    assert (run.status, len(server.calls), len(inbox.messages)) == ("done", 12, 1)
    assert timedelta(hours=75) < paraph_database.now() - began < timedelta(hours=84)
    others = "select attempt from paraph.ledger where position ~ '^(release|remember|email):'"
    assert sql(others) == [(1,)] * 3
    assert app.replay(run.thread_id).outcome == "identical"


@pytest.mark.slow
def test_the_command_says_what_a_review_waits_for_and_can_end_the_wait(configure, command):
    with web_server((503, {"retry-after": "7200"})) as server:
        app = configure(server)
        thread = app.reviews.start(NDA).thread_id
        decided = command("reject", thread, "--as", "officer", "--comment", "No.").stdout
        (wait,) = app.get(thread).waits
        said = f"'webhook' waits until {wait.until:%Y-%m-%d %H:%M:%S} UTC, because attempt 1 failed"
        for printed in (decided, command("show", thread).stdout):
            assert f"{said}: {server.origin} answered 503 Service Unavailable." in printed
            assert f"paraph resume {thread} --now" in printed
        assert (
            json.loads(command("resume", thread, "--json").stdout)["waits"][0]["node"] == "webhook"
        )
        assert "is done" in command("resume", thread, "--now").stdout


def test_a_waiting_delivery_takes_a_new_secret_but_no_new_url(configure, paraph_database):
    secret = "whsec_" + "A" * 32
    with web_server((503, {"retry-after": "60"})) as server:
        app = configure(server)
        thread = sign(app, app.reviews.start(NDA), "reject").thread_id
        paraph_database.advance(minutes=2)
        moved = configure(webhook_url=f"{server.origin}/elsewhere")
        assert "that was signed for" in moved.resume(thread).error
        assert configure(server, webhook_secret=secret).resume(thread).status == "done"
    first, second = server.calls
    assert Webhook(secret).verify(second.body, second.headers) == json.loads(first.body)


def test_the_signer_cannot_change_the_destinations(configure):
    app = configure()
    gate = app.reviews.start(NDA).gates[0]
    with pytest.raises(InvalidInput, match="destinations"):
        app.decide(gate.id, "reject", actor="officer", edits={"destinations": {}})


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"email_to": "a@example.com"}, "release.email_from"),
        ({"email_to": "nobody"}, "PARAPH_RELEASE_EMAIL_TO"),
        ({"webhook_secret": "hidden"}, "PARAPH_RELEASE_WEBHOOK_SECRET"),
    ],
)
def test_a_bad_setting_is_named_before_a_review_starts(configure, sql, settings, named):
    with pytest.raises(InvalidInput, match=named) as refusal:
        configure(**settings).reviews.start(NDA)
    assert "hidden" not in str(refusal.value)
    assert sql("select from paraph.runs") == []
