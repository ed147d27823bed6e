import base64
import itertools
import json
import logging
import socket

import pytest
from langgraph.types import RetryPolicy
from standardwebhooks import Webhook

from paraph import InvalidInput, InvalidWorkflow
from paraph.effects import Endpoint, webhook
from paraph.testing import crash_at
from tests.effects.receivers import SECRET, TOKEN, certificate, everything_stored, web_server
from tests.support.graphs import decide, filing, finished, start

QUICKLY = {"retry_policy": RetryPolicy(initial_interval=0.01, jitter=False)}


@pytest.fixture
def signed(open_app):
    def open_at_the_gate(url, data=lambda state: {"report": state.report}, secret=SECRET, **more):
        endpoint = Endpoint(url, secret, **more)
        node = webhook(endpoint, "filing.approved", data, after="sign", into="receipt")
        app = open_app(filing((node, QUICKLY)))
        start(app, report="Zoë’s Q3")
        return app

    return open_at_the_gate


def test_the_receiver_can_verify_it_with_either_secret_and_its_id_is_the_key(signed, sql):
    new = "whsec_" + base64.b64encode(bytes(range(24))).decode()
    with web_server() as server:
        app = signed(server.url, secret=f"{SECRET} {new}")
        assert server.calls == []
        state = finished(decide(app))
    (call,) = server.calls
    for secret in (SECRET, new):
        message = Webhook(secret).verify(call.body, call.headers)
        assert (message["type"], message["data"]) == ("filing.approved", {"report": "Zoë’s Q3"})
    ((key,),) = sql("select key::text from paraph.ledger where kind = 'effect'")
    assert call.headers["webhook-id"] == call.headers["idempotency-key"] == state.receipt == key


@pytest.mark.parametrize("answer", [500, 503, 429, 408, "drop", "stall"])
def test_a_passing_failure_is_tried_again_with_the_same_id_and_bytes(signed, answer):
    numbers = itertools.count()
    with web_server(answer) as server:
        finished(decide(signed(server.url, lambda state: next(numbers), timeout=1)))
    first, second = server.calls
    assert (first.body, first.headers["webhook-id"]) == (second.body, second.headers["webhook-id"])


def test_the_bytes_are_the_same_after_a_crash_and_a_change_of_code(signed, paraph_database):
    with web_server() as server:
        app = signed(server.url, lambda state: "old")
        with crash_at("effect.after_call"):
            decide(app)
        paraph_database.advance(minutes=1)
        finished(signed(server.url, lambda state: "new").get("t"))
    first, second = server.calls
    assert first.body == second.body and json.loads(second.body)["data"] == "old"


@pytest.mark.parametrize("status", [301, 307, 400, 401, 410])
def test_a_final_answer_fails_the_run_at_once_and_no_redirect_is_followed(signed, status):
    with web_server() as other, web_server((status, {"location": other.url})) as server:
        app = signed(server.url)
        run = decide(app)
        assert (run.status, run.state.receipt, len(server.calls)) == ("failed", None, 1)
        assert f"{server.origin} answered {status}" in run.error
        finished(app.resume("t"))
    assert other.calls == []


def test_the_next_attempt_waits_as_long_as_the_receiver_asks(signed):
    with web_server((429, {"retry-after": "1"})) as server:
        finished(decide(signed(server.url)))
    assert server.calls[1].at - server.calls[0].at >= 1


def test_a_receiver_that_is_down_is_named(signed):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert f"{origin} could not be reached" in decide(signed(f"{origin}/{TOKEN}")).error


def test_a_certificate_must_come_from_a_trusted_authority(signed, tmp_path):
    ca_file, tls = certificate(tmp_path)
    with web_server(tls=tls) as server:
        assert "is not trusted" in decide(signed(server.url)).error
        assert server.calls == []
        finished(signed(server.url, ca_file=ca_file).get("t"))


def test_neither_the_secret_nor_the_path_is_stored_or_logged(signed, sql, caplog):
    caplog.set_level(logging.INFO)
    with web_server(500, "drop", 404) as server:
        app = signed(server.url)
        error = decide(app).error
        finished(app.resume("t"))
    seen = everything_stored(sql) + caplog.text + error + repr(Endpoint(server.url, SECRET))
    assert "answered 404" in seen
    assert TOKEN not in seen and SECRET.removeprefix("whsec_") not in seen


def test_data_that_was_not_signed_is_not_sent(signed):
    with web_server() as server:
        assert "'amount'" in decide(signed(server.url, lambda state: state.amount)).error
    assert server.calls == []


@pytest.mark.parametrize(
    ("url", "secret"),
    [
        ("http://example.com/hidden", SECRET),
        ("https://me:hidden@example.com/", SECRET),
        ("https://example.com:hidden/", SECRET),
        ("https://example.com/hidden\r\nx: y", SECRET),
        ("hidden", SECRET),
        ("https://example.com/", "whsec_hidden"),
        ("https://example.com/", None),
    ],
)
def test_a_bad_endpoint_is_refused_without_being_repeated(url, secret):
    with pytest.raises(InvalidInput) as refusal:
        Endpoint(url, secret)
    assert "hidden" not in str(refusal.value)


def test_into_must_name_a_field():
    endpoint = Endpoint("https://example.com", SECRET)
    with pytest.raises(InvalidWorkflow, match="reciept"):
        filing(webhook(endpoint, "filed", str, after="sign", into="reciept"))
