import logging
import socket

import pytest
from langgraph.types import RetryPolicy

from paraph import InvalidInput
from paraph.effects import Mail, MailServer, email
from paraph.effects.smtp import greeting_name
from tests.effects.receivers import PASSWORD, certificate, everything_stored, mail_server
from tests.support.graphs import decide, filing, finished, start

TO = ["ann@example.com", "bob@example.com"]

# aiosmtpd warns of its own attribute at each login.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


def letter(state):
    report = state.report
    return Mail(sender="us@example.com", to=TO, subject=report, text=report, files={report: b"\0"})


@pytest.fixture
def signed(open_app):
    def open_at_the_gate(inbox, compose=letter, report="Q3", security="none", **options):
        server = MailServer("127.0.0.1", inbox.port, security=security, **options)
        node = email(server, compose, after="sign", into="receipt")
        app = open_app(filing((node, {"retry_policy": RetryPolicy(0.01, jitter=False)})))
        start(app, report=report)
        return app

    return open_at_the_gate


def ledger(sql):
    return sql("select status, attempt from paraph.ledger")


@pytest.mark.parametrize(("security", "password"), [("starttls", PASSWORD), ("tls", "pässwörd")])
def test_it_logs_in_under_tls_and_its_message_id_holds_the_key(
    signed, sql, tmp_path, security, password
):
    ca_file, context = certificate(tmp_path)
    with mail_server(**{security: context}, password=password) as inbox:
        app = signed(inbox, security=security, user="us", password=password, ca_file=ca_file)
        state = finished(decide(app))
    ((key,),), (message,) = sql("select key from paraph.ledger"), inbox.messages
    assert message["Message-ID"] == state.receipt == f"<{key}@example.com>"
    assert (inbox.logins, inbox.envelopes[0].rcpt_tos) == (["us"], TO)


@pytest.mark.parametrize("fault", ["no STARTTLS", "unknown authority", "another host's name"])
def test_nothing_goes_to_a_server_that_is_not_verified(signed, sql, tmp_path, fault):
    name = "DNS:other.example" if fault == "another host's name" else "IP:127.0.0.1"
    ca_file, context = certificate(tmp_path, name)
    trusted = None if fault == "unknown authority" else ca_file
    with mail_server(starttls=None if fault == "no STARTTLS" else context) as inbox:
        app = signed(inbox, security="starttls", user="us", password=PASSWORD, ca_file=trusted)
        assert ("STARTTLS" if fault == "no STARTTLS" else "not trusted") in decide(app).error
    assert (inbox.logins, inbox.messages, ledger(sql)) == ([], [], [("not_sent", 1)])


def test_a_refused_password_is_neither_stored_nor_logged(signed, sql, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "paraph")
    ca_file, context = certificate(tmp_path)
    with mail_server(starttls=context, password="another") as inbox:
        app = signed(inbox, security="starttls", user="us", password=PASSWORD, ca_file=ca_file)
        assert "refused the login (535)" in decide(app).error
    assert PASSWORD not in everything_stored(sql) + caplog.text


@pytest.mark.parametrize(("action", "copies"), [("confirm", 1), ("retry", 2)])
def test_a_connection_lost_after_the_message_asks_a_person(signed, action, copies):
    with mail_server("drop") as inbox:
        app = signed(inbox)
        assert [gate.kind for gate in decide(app).gates] == ["unknown_outcome"]
        assert (app.resume("t").status, len(inbox.messages)) == ("waiting", 1)
        finished(decide(app, action))
    assert len(inbox.messages) == copies
    assert len({message["Message-ID"] for message in inbox.messages}) == 1


@pytest.mark.parametrize(
    ("reply", "status", "entry"),
    [
        ("451 try later", "done", ("done", 2)),
        ("554 no thanks", "failed", ("not_sent", 1)),
        ("421 closing", "waiting", ("started", 1)),
        ("gibberish", "waiting", ("started", 1)),
    ],
)
def test_only_a_plain_refusal_of_the_message_counts_as_not_sent(signed, sql, reply, status, entry):
    with mail_server(reply) as inbox:
        assert (decide(signed(inbox)).status, ledger(sql)) == (status, [entry])


@pytest.mark.parametrize(("verb", "entry"), [("RCPT", ("not_sent", 3)), ("QUIT", ("done", 1))])
def test_a_connection_lost_at_another_time_leaves_no_doubt(signed, sql, verb, entry):
    with mail_server() as inbox:
        inbox.drop_at = verb
        assert (decide(signed(inbox)).gates, ledger(sql)) == ([], [entry])


def test_one_refused_recipient_means_that_nobody_gets_it(signed):
    with mail_server() as inbox:
        inbox.unknown.add(TO[1])
        app = signed(inbox)
        assert f"refused the recipient {TO[1]} (550 no such user)" in decide(app).error
        assert inbox.messages == []
        inbox.unknown.clear()
        finished(app.resume("t"))
    assert [envelope.rcpt_tos for envelope in inbox.envelopes] == [TO]


def test_a_fault_in_composing_asks_nobody(signed, sql):
    with mail_server() as inbox:
        assert "'amount'" in decide(signed(inbox, lambda state: state.amount)).error
    assert ledger(sql) == [("not_sent", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Q3\r\nBcc: eve@example.com",
        "=?utf-8?q?Q3=0D=0ABcc:_eve@example.com?=",
        "one\n.\nQUIT\n..two",
        "Zoë’s 契約 " * 12 + "end",
    ],
)
def test_users_text_stays_text(signed, text):
    with mail_server() as inbox:
        finished(decide(signed(inbox, report=text)))
    (message,) = inbox.messages
    assert (message["Subject"], inbox.envelopes[0].rcpt_tos) == (" ".join(text.split()), TO)
    assert not any("Bcc" in part for part in message.walk())
    assert message.get_body().get_content().splitlines() == text.splitlines()
    assert [part.get_content() for part in message.iter_attachments()] == [b"\0"]


@pytest.mark.parametrize(
    "to", [[], "", "ann", "a@example.com\n", "a@example.com, b@example.com", "<a@example.com>"]
)
def test_anything_but_plain_addresses_is_refused(to):
    with pytest.raises(InvalidInput):
        Mail(sender="us@example.com", to=to, subject="", text="")


def test_a_password_is_never_sent_in_the_clear():
    with pytest.raises(InvalidInput, match="in the clear"):
        MailServer("127.0.0.1", security="none", user="us", password=PASSWORD)


@pytest.mark.parametrize("security", ["none", "starttls", "tls"])
def test_a_machine_with_a_bare_name_greets_with_its_address_and_asks_no_dns(
    signed, monkeypatch, tmp_path, security
):
    ca_file, context = certificate(tmp_path)
    with mail_server(**({} if security == "none" else {security: context})) as inbox:
        app = signed(inbox, security=security, ca_file=ca_file)
        monkeypatch.setattr(socket, "gethostname", lambda: "worker-7")
        monkeypatch.delattr(socket, "getfqdn")
        finished(decide(app))
    assert set(inbox.greetings) == {"[127.0.0.1]"}


@pytest.mark.parametrize(
    ("host", "address", "name"),
    [
        ("mx-1.example.com", "192.0.2.1", "mx-1.example.com"),
        ("worker", "2001:db8::1", "[IPv6:2001:db8::1]"),
        ("worker", "fe80::1%eth0", "[IPv6:fe80::1]"),
        ("worker", "::ffff:192.0.2.1", "[192.0.2.1]"),
        *(
            (unfit, "192.0.2.1", "[192.0.2.1]")
            for unfit in ("", "Anns-Mac.local", "a_b.example.com", "zoë.example.com", "192.0.2.9")
        ),
    ],
)
def test_the_greeting_is_a_full_name_or_an_address_literal(host, address, name):
    assert greeting_name(host, address) == name
