"""What the server refuses before a route runs, and what it tells of itself."""

import socket
from urllib.parse import urlsplit

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from paraph import InvalidInput
from paraph.toolkit.pages.site import BODY_BYTES
from paraph.web import Site
from paraph.web.pages.signing_in import safe_next
from tests.support.graphs import filing

ME, UPLOAD = "/api/v1/me", "multipart/form-data; boundary=x"


def status_before_the_body(served, path, **headers):
    """Sends a request's head alone. A server that waited for the body would time out."""
    address = urlsplit(served.url)
    lines = [f"POST {path} HTTP/1.1", f"Host: {address.netloc}"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    with socket.create_connection((address.hostname, address.port), timeout=20) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        return int(connection.recv(4096).split()[1])


def test_a_body_over_its_limit_is_refused_before_it_is_read(serve):
    served = serve(worker=False)
    bearer, limit = f"Bearer {served.token('sam')}", Site().upload_bytes

    def upload(**headers):
        return status_before_the_body(served, "/api/v1/documents", content_type=UPLOAD, **headers)

    assert status_before_the_body(served, "/api/v1/runs", content_length=BODY_BYTES + 1) == 413
    assert upload(content_length=limit + 1, authorization=bearer) == 413
    assert upload(content_length=limit, authorization=bearer, expect="100-continue") == 100
    assert upload(content_length=BODY_BYTES + 1) == upload(transfer_encoding="chunked") == 401


def test_a_body_of_no_declared_length_is_stopped_at_the_limit(serve):
    sam = serve(worker=False, site=Site(upload_bytes=1000)).api("sam")
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    for path, kind, body in [
        ("documents", UPLOAD, [head, b"a" * 1000]),
        ("runs", "application/json", [b" " * BODY_BYTES, b"{}"]),
    ]:
        response = sam.post(f"/api/v1/{path}", content=iter(body), headers={"Content-Type": kind})
        assert response.status_code == 413


def test_each_secret_works_only_as_what_it_is(serve):
    served = serve(worker=False)
    token, session = served.token("rita"), served.cookie("rita")["value"]
    link = served.app.accounts.link("rita", actor="ada")
    kind, _, random = token.split(".")
    moved = ".".join([kind, served.token("olga").split(".")[1], random])
    assert served.browser("rita").get(ME).json()["roles"] == ["reviewer"]
    for secret in (session, link, moved, token[:-1], ""):
        headers = {"Authorization": f"Bearer {secret}".strip()}
        response = served.browser("rita").get(ME, headers=headers)
        assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
    for secret in (token, link):
        assert served.anonymous(cookies={"paraph_session": secret}).get(ME).status_code == 401


def test_only_the_servers_own_names_and_origin_are_served(serve):
    sam = serve(filing(), worker=False, site=Site("https://paraph.test")).api("sam")

    def post(**headers):
        return sam.post("/api/v1/runs", json={"workflow": "flow"}, headers=headers)

    assert post(Host="elsewhere.test").status_code == 421
    assert post(Origin="https://elsewhere.test").status_code == 403
    assert post(Origin="null").status_code == 403
    ours = post(Host="paraph.test", Origin="https://paraph.test")
    assert ours.status_code == 202 and "strict-transport-security" in ours.headers
    assert sam.get("/healthz", headers={"Host": "pod.test"}).status_code == 200


@pytest.mark.parametrize("url", ["paraph.test", "ftp://a.test", "https://a.test/b", "http://a:x"])
def test_a_malformed_address_is_refused(url):
    with pytest.raises(InvalidInput, match="with no path"):
        Site(url)


def test_signing_in_leads_only_to_this_site():
    elsewhere = ["//a.test", "/\\a.test", "https://a.test", "/\t/a.test", "", None]
    assert {safe_next(target) for target in elsewhere} == {"/"}
    assert safe_next("/runs?page=2") == "/runs?page=2"


def test_an_unexpected_error_tells_the_caller_nothing(serve, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("the password is swordfish")

    monkeypatch.setattr("paraph.gates.visibility.VisibleRuns.runs", fail)
    response = serve(worker=False).api("sam").get("/api/v1/runs")
    assert response.status_code == response.json()["status"] == 500
    assert "swordfish" not in response.text and "content-security-policy" in response.headers


def test_health_follows_the_database(serve, server, sql):
    client, ((name,),) = serve(worker=False).anonymous(), sql("select current_database()")
    with psycopg.connect(server, dbname="postgres", autocommit=True) as administrator:
        administrator.execute(f'alter database "{name}" allow_connections false')
        down = client.get("/healthz")
        administrator.execute(f'alter database "{name}" allow_connections true')
    assert down.status_code == 503 and name not in down.text
    assert client.get("/healthz").json() == {"status": "ok"}


def test_metrics_count_the_tenants_backlog_and_label_requests_by_route(serve):
    served = serve(filing(), worker=False)
    served.app.start("flow", {}, thread_id="private", actor="sam")
    served.api("sam").get("/api/v1/runs/private")

    def samples(name):
        families = text_string_to_metric_families(served.api(name).get("/metrics").text)
        return {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}

    ours, theirs = samples("audrey"), samples("olga")
    assert ours["paraph_runs", "waiting", "flow"] == ours["paraph_gates_open",] == 1
    assert ours["paraph_http_request_seconds_count", "GET", "/api/v1/runs/{thread_id}", "200"] == 1
    assert set(theirs.values()) == {0}


def test_metrics_count_the_runs_that_do_not_move_by_their_reason(serve, sql):
    served = serve(filing(), worker=False)
    served.app.start("flow", {}, thread_id="at a gate", actor="sam")
    for thread in ("old", "gone", "fresh"):
        served.app.submit("flow", {}, thread_id=thread, actor="sam")
    sql("update paraph.runs set updated_at = now() - interval '1 hour' where thread_id <> 'fresh'")
    sql(
        "update paraph.runs set status = 'running', lease_expires = now() - interval '1 minute' "
        "where thread_id = 'gone'"
    )
    families = text_string_to_metric_families(served.api("audrey").get("/metrics").text)
    found = {(s.name, s.labels.get("reason")): s.value for f in families for s in f.samples}
    counts = {reason: n for (name, reason), n in found.items() if name == "paraph_runs_stalled"}
    assert counts == {"unclaimed": 1, "abandoned": 1}
    assert found["paraph_longest_stall_seconds", "unclaimed"] >= 3600
