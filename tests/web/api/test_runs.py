"""Starting, listing, retrying and following runs."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from pydantic import BaseModel

from tests.support.graphs import filing, flow

RUNS = "/api/v1/runs"


@pytest.fixture
def served(serve):
    return serve(filing())


def start(client, key=None, **body):
    headers = {"Idempotency-Key": key} if key else {}
    return client.post(RUNS, json={"workflow": "flow"} | body, headers=headers)


def messages(lines):
    """Each message of a stream, as a dict of its fields."""
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = json.loads(value) if name in ("id", "data") else value
        else:
            yield fields
            fields = {}


def until_status(stream, status):
    seen = []
    for message in stream:
        seen.append(message)
        if message["data"] == {"status": status}:
            return [each["id"] for each in seen if "id" in each]
    raise AssertionError(f"The stream ended before the run was {status}.")


def test_a_run_goes_from_its_start_through_a_decision_to_its_effect(served):
    sam, rita = served.api("sam"), served.api("rita")
    started = start(sam, input={"report": "Q4"}, thread_id="t")
    assert (started.status_code, started.json()["submitter"]) == (202, "sam")
    (gate,) = served.settled("t").gates
    rita.post(f"/api/v1/gates/{gate.id}/decisions", json={"action": "approve", "revision": 1})
    served.settled("t")
    run = sam.get(started.headers["location"]).json()
    assert (run["status"], run["state"]["receipt"]) == ("done", "for Q4")
    (token,) = served.app.accounts.tokens("rita", actor="ada")
    assert [(d["actor"], d["identified_by"]) for d in run["decisions"]] == [
        ("rita", f"token {token.id}")
    ]


def test_a_key_starts_one_run_for_each_user_however_often_it_is_sent(served):
    sam = served.api("sam")
    with ThreadPoolExecutor(4) as pool:
        threads = set(pool.map(lambda _: start(sam, "k").json()["thread_id"], range(8)))
    assert len(threads) == len(served.app.runs()) == 1
    assert start(sam, "k", input={"report": "other"}).status_code == 409
    assert start(served.api("sue"), "k").json()["thread_id"] not in threads


def test_guessing_a_thread_and_its_input_does_not_show_it(served):
    start(served.api("sam"), thread_id="t")
    assert start(served.api("sue"), thread_id="t").status_code == 409


def test_two_tenants_use_one_thread_id(served):
    sam, olga = served.api("sam"), served.api("olga")
    start(sam, thread_id="t", input={"report": "ours"})
    start(olga, thread_id="t", input={"report": "theirs"})
    served.settled("t")
    served.settled("t", served.other)
    assert olga.post(f"{RUNS}/t/cancel", json={"reason": "No."}).json()["status"] == "cancelled"
    runs = [client.get(f"{RUNS}/t").json() for client in (sam, olga)]
    assert [(run["state"]["report"], run["status"]) for run in runs] == [
        ("ours", "waiting"),
        ("theirs", "cancelled"),
    ]


def test_any_thread_id_can_be_addressed(served):
    sam = served.api("sam")
    for name in ("2026/7", "a/events", "a%2Fb", "100%", "Müller & Söhne?#1"):
        assert sam.get(start(sam, thread_id=name).headers["location"]).json()["thread_id"] == name
        assert sam.get(f"{RUNS}/{quote(name, safe='')}/events").json()["items"]
    assert start(sam, thread_id="..").status_code == 422


def test_paging_neither_repeats_nor_skips_while_runs_arrive(served):
    sam, seen, params = served.api("sam"), [], {"limit": 2}
    for number in range(6):
        start(sam, thread_id=f"é{number}")
    for _ in range(3):
        page = sam.get(RUNS, params=params).json()
        seen += [run["thread_id"] for run in page["items"]]
        params["cursor"] = page["next"]
        start(sam)
    assert (seen, page["next"]) == ([f"é{number}" for number in reversed(range(6))], None)
    assert sam.get(RUNS, params={"cursor": "?"}).status_code == 422


def test_a_faulty_request_is_a_problem_and_stores_nothing(served):
    sam, deep = served.api("sam"), b'{"workflow":"flow","input":{"a":%b}}'

    def raw(content):
        return sam.post(RUNS, content=content, headers={"Content-Type": "application/json"})

    for response, status, cause in [
        (start(sam, actor="rita"), 422, "actor"),
        (start(sam, input={"amount": "lots"}), 422, "amount"),
        (start(sam, workflow="nothing"), 404, "no workflow"),
        (start(sam, workflow="review"), 422, "/documents"),
        (raw(b"{"), 422, "JSON"),
        (raw(deep % (b"[" * 250 + b"]" * 250)), 422, "invalid"),
        (raw(deep % (b"[" * 600 + b"]" * 600)), 422, "invalid"),
        (raw(b"[" * 100_000), 400, "body"),
        (sam.delete(RUNS), 405, "method"),
        (sam.get("/api/v2"), 404, "nothing at this address"),
    ]:
        assert response.headers["content-type"] == "application/problem+json"
        assert response.status_code == response.json()["status"] == status, response.text
        assert cause in response.json()["detail"]
    assert served.app.runs() == []
    assert sam.delete(RUNS).headers["allow"] == "GET, POST"


def test_a_state_that_json_cannot_hold_is_still_readable(serve):
    class Odd(BaseModel):
        ratio: float = 0
        text: str = ""

    odd = flow("START a", state=Odd, a=lambda state: {"ratio": float("inf"), "text": "NaN\0"})
    served = serve(odd, worker=False)
    served.app.start("flow", {}, thread_id="t")
    assert served.api("rita").get(f"{RUNS}/t").json()["state"] == {"ratio": None, "text": "NaN\0"}


def test_a_failed_run_is_retried_by_a_worker_on_the_record(serve):
    faults = [ValueError("not yet")]

    def flaky(state):
        if faults:
            raise faults.pop()
        return {}

    served = serve(flow("START a", a=flaky))
    start(served.api("sam"), thread_id="t")
    assert served.settled("t").status == "failed"
    assert served.api("rita").post(f"{RUNS}/t/resume").status_code == 202
    assert served.settled("t").status == "done"
    retries = [event.content for event in served.app.events("t") if event.kind == "run.retried"]
    assert [each["actor"]["name"] for each in retries] == ["rita"]


def test_a_stream_resumes_after_the_last_event_and_ends_with_the_run(served, monkeypatch):
    monkeypatch.setattr("paraph.web.api.events._BATCH", 2)
    rita, url = served.api("rita"), f"{RUNS}/t/events/stream"
    start(served.api("sam"), thread_id="t")
    first = until_status(messages(rita.get(url, params={"until": "stop"}).iter_lines()), "waiting")
    with rita.stream("GET", url, headers={"Last-Event-ID": str(first[-2])}) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        stream = messages(response.iter_lines())
        assert until_status(stream, "waiting") == first[-1:]
        served.app.decide(served.app.queue()[0].id, "approve", actor="rita")
        rest = until_status(stream, "done")
        assert list(stream) == []
    assert first + rest == [event.seq for event in served.app.events("t")]
    assert rita.get(url, headers={"Last-Event-ID": str(rest[-1])}).status_code == 204


@pytest.mark.parametrize("cause", ["account", "server"])
def test_a_stream_ends_with_its_account_or_server(served, cause):
    served.app.start("flow", {}, thread_id="t", actor="sam")
    with served.api("rita").stream("GET", f"{RUNS}/t/events/stream") as response:
        stream = messages(response.iter_lines())
        until_status(stream, "waiting")
        if cause == "account":
            served.app.accounts.disable("rita", actor="ada")
        else:
            served.server.stop()
        assert list(stream) == []


def test_events_come_in_pages_and_a_submitter_gets_no_content(served):
    served.app.start("flow", {}, thread_id="t", actor="sam")
    audrey, url = served.api("audrey"), f"{RUNS}/t/events"
    first = audrey.get(url, params={"limit": 2}).json()
    events = first["items"] + audrey.get(url, params={"cursor": first["next"]}).json()["items"]
    assert [e["content"] for e in events] == [e.content for e in served.app.events("t")]
    assert {event["content"] for event in served.api("sam").get(url).json()["items"]} == {None}
