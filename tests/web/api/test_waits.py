"""Signals, labels, later starts, attachments and undo, through a real server."""

import base64
import hashlib
import json

import pytest

from tests.cli.onboarding import WORKFLOWS, onboarding, opened, question, to_checker
from tests.support import outside
from tests.web.access import NDA

RUNS, GATES = "/api/v1/runs", "/api/v1/gates"
PASSPORT = {"name": "passport", "value": {"holder": "Zoë"}}
SCAN = b"<html>A scan\r\n\x00\xff"
ENCODED, DIGEST = base64.b64encode(SCAN).decode(), hashlib.sha256(SCAN).hexdigest()
HIDING = [
    onboarding("no-passport", hides=["passport", "customer"]),
    onboarding("no-scans", hides=["scans"]),
    onboarding("no-count", hides=["count"]),
    question("no-files", hides=["scans"]),
]


@pytest.fixture
def start(serve):
    def start(worker=False):
        served = serve(*WORKFLOWS, *HIDING, worker=worker)
        served.app.accounts.add("portal", ["dms"], actor="setup")
        return served

    return start


def begin(served, name="onboarding", thread_id="t", **options):
    return served.app.start(name, {}, thread_id=thread_id, actor="sam", **options)


def send(client, thread_id="t", **signal):
    return client.post(f"{RUNS}/{thread_id}/signals", json=PASSPORT | signal)


def streamed(client, until, after=0):
    """Return the events of the stream, and its last status."""
    headers = {"Last-Event-ID": str(after)}
    text = client.get(f"{RUNS}/t/events/stream?until={until}", headers=headers).text
    said = [json.loads(line[6:]) for line in text.splitlines() if line.startswith("data: ")]
    return [each for each in said if "seq" in each], said[-1]["status"]


def test_a_portal_signals_a_run_that_it_cannot_see(start):
    served = start(worker=True)
    begin(served, thread_id="2026/7")
    portal, sam, run = served.api("portal"), served.api("sam"), f"{RUNS}/2026%2F7"
    sent = send(portal, "2026%2F7", key="k", attachments=[ENCODED])
    assert sent.status_code == 202
    assert sent.json().keys() == {"name", "key", "at", "attachments", "late", "refused"}
    assert served.settled("2026/7").state.scans == [DIGEST]

    again = PASSPORT | {"attachments": [ENCODED]}
    repeat = portal.post(f"{run}/signals", json=again, headers={"Idempotency-Key": "k"})
    assert repeat.json() == sent.json()
    other = send(portal, "2026%2F7", key="k")
    assert other.status_code == 409 and "new key" in other.json()["detail"]

    (signal,) = sam.get(f"{run}/signals").json()["items"]
    assert (signal["actor"], signal["status"]) == ("portal", "taken")
    for path in ("", "/signals", "/events", "/undo-plan", f"/attachments/{DIGEST}"):
        assert portal.get(run + path).status_code == 404


def test_whoever_may_neither_see_nor_send_is_told_what_a_missing_thread_tells(start):
    served = start()
    portal, sue = served.api("portal"), served.api("sue")
    missing = send(portal)
    begin(served)
    refusals = [send(sue), send(sue, name="x"), send(portal, name="x"), send(portal, name="review")]
    assert {(each.status_code, each.text) for each in refusals} == {(404, missing.text)}
    for name in ("sam", "ada"):
        refused = send(served.api(name))
        assert refused.status_code == 403 and "the role dms" in refused.json()["detail"]
    assert served.app.signals("t") == []


def test_a_refusal_tells_the_portal_of_its_own_signal_and_not_of_the_run(start, paraph_database):
    served = start()
    portal = served.api("portal")
    for thread_id in ("t", "cancelled"):
        begin(served, thread_id=thread_id)
    begin(served, "chasing", "again")
    assert "holder" in send(portal, value={}).json()["detail"]
    assert "key" in send(portal, key=" ").json()["detail"]
    assert "base64" in send(portal, attachments=["not base64!"]).json()["detail"]
    wrong = send(portal, value={"holder": "Max"})
    assert wrong.status_code == 422 and "Zoë" not in wrong.json()["detail"]

    served.app.cancel("cancelled", actor="sam")
    paraph_database.advance(days=11)
    timed_out, cancelled = send(portal), send(portal, "cancelled")
    assert timed_out.status_code == 409 and timed_out.text == cancelled.text
    assert send(portal, "again", name="note", value="Here").json()["late"] is True


def test_signals_are_listed_in_pages(start):
    served = start()
    begin(served)
    for key in "abc":
        send(served.api("portal"), key=key)
    first = served.api("sam").get(f"{RUNS}/t/signals?limit=2").json()
    rest = served.api("sam").get(f"{RUNS}/t/signals?limit=2&cursor={first['next']}").json()
    assert [each["key"] for each in first["items"] + rest["items"]] == ["a", "b", "c"]
    assert rest["next"] is None


def test_a_file_too_large_for_json_comes_in_a_form(start):
    served = start()
    begin(served)
    portal, large = served.api("portal"), SCAN * 200_000
    assert send(portal, attachments=[base64.b64encode(large).decode()]).status_code == 413

    def form(client, path, body, **files):
        return client.post(path, data={"body": json.dumps(body)}, files=files)

    signals = f"{RUNS}/t/signals"
    assert form(portal, signals, PASSPORT, scan=large).status_code == 422
    assert form(portal, signals, PASSPORT | {"actor": "ada"}, file=SCAN).status_code == 422
    assert form(served.anonymous(), signals, PASSPORT, file=SCAN).status_code == 401
    assert form(served.browser("sam"), signals, PASSPORT, file=SCAN).status_code == 403
    (digest,) = form(portal, signals, PASSPORT, file=large).json()["attachments"]
    assert served.api("sam").get(f"{RUNS}/t/attachments/{digest}").content == large

    decisions = f"{GATES}/{served.app.resume('t').gates[0].id}/decisions"
    decided = form(served.api("rita"), decisions, {"action": "approve", "revision": 1}, file=SCAN)
    assert decided.json()["decisions"][0]["attachments"] == [DIGEST]


def test_only_the_files_of_signals_and_decisions_are_served_and_only_as_downloads(start):
    served = start()
    rita, run = served.api("rita"), served.app.reviews.start(NDA, thread_id="t", actor="sam")
    begin(served, thread_id="other")
    decision = {"action": "reject", "revision": 1, "attachments": [ENCODED]}
    assert rita.post(f"{GATES}/{run.gates[0].id}/decisions", json=decision).status_code == 200

    got = served.api("sam").get(f"{RUNS}/t/attachments/{DIGEST}")
    assert (got.content, got.headers["content-type"]) == (SCAN, "application/octet-stream")
    assert got.headers["content-disposition"].startswith("attachment;")
    assert got.headers["x-content-type-options"] == "nosniff"
    assert rita.get(f"{RUNS}/other/attachments/{DIGEST}").status_code == 404
    own = served.app.events("t")[0].content["attachments"]
    assert {rita.get(f"{RUNS}/t/attachments/{each}").status_code for each in own} == {404}


@pytest.mark.parametrize(
    ("name", "value", "files"),
    [
        ("no-passport", "hidden", []),
        ("no-scans", PASSPORT["value"], []),
        ("no-count", PASSPORT["value"], [DIGEST]),
    ],
)
def test_a_signal_is_hidden_as_its_fields_are(start, name, value, files):
    served = start()
    begin(served, name)
    send(served.api("portal"), attachments=[ENCODED])
    served.app.resume("t")
    sam, rita = served.api("sam"), served.api("rita")
    (signal,) = sam.get(f"{RUNS}/t/signals").json()["items"]
    assert (signal["value"], signal["attachments"]) == (value, files)
    assert sam.get(f"{RUNS}/t/attachments/{DIGEST}").is_success == bool(files)
    events = sam.get(f"{RUNS}/t/events").json()["items"] + streamed(sam, "stop")[0]
    assert all(event["content"] is None for event in events)
    assert rita.get(f"{RUNS}/t/signals").json()["items"][0]["value"] == PASSPORT["value"]
    assert rita.get(f"{RUNS}/t/attachments/{DIGEST}").content == SCAN


@pytest.mark.parametrize(("name", "status"), [("no-files", 404), ("question", 200)])
def test_the_files_of_an_answer_are_hidden_as_their_field_is(start, name, status):
    served = start()
    gate = begin(served, name).gates[0]
    served.app.decide(gate.id, "answer", answer="So", actor="rita", attachments=[SCAN])
    assert served.api("sam").get(f"{RUNS}/t/attachments/{DIGEST}").status_code == status


def test_a_run_starts_at_a_time_that_has_a_zone(start):
    sam = start().api("sam")
    for at in ("2090-03-01T09:00", "2090-03-01", "2090", 2090):
        refused = sam.post(RUNS, json={"workflow": "question", "at": at})
        assert refused.status_code == 422 and "time zone" in refused.json()["detail"]
    run = sam.post(RUNS, json={"workflow": "question", "at": "2090-03-01T09:00+01:00"}).json()
    ((kind, until),) = [(wait["kind"], wait["until"]) for wait in run["waits"]]
    assert (run["status"], kind, until) == ("waiting", "start", "2090-03-01T08:00:00+00:00")


def test_labels_find_the_runs_and_gates_that_one_may_see(start):
    served = start()
    sam = served.api("sam")
    for route, thread_id in ((RUNS, "a"), ("/api/v1/streams", "b")):
        labels = {"customer": f"C={thread_id}", "desk": "Rome"}
        sam.post(route, json={"workflow": "question", "thread_id": thread_id, "labels": labels})
        served.app.resume(thread_id)
    for listing in (RUNS, GATES):

        def found(client, *labels, listing=listing):
            items = client.get(listing, params={"label": labels}).json()["items"]
            return sorted(each["thread_id"] for each in items)

        assert found(sam, "desk=Rome") == ["a", "b"]
        assert found(sam, "desk=Rome", "customer=C=b") == ["b"]
        assert found(served.api("sue"), "desk=Rome") == []
        assert sam.get(f"{listing}?label=desk").status_code == 422


def test_a_maker_is_neither_offered_nor_allowed_the_check(start):
    served = start()
    gate, rita, raj = to_checker(served.app), served.api("rita"), served.api("raj")
    assert rita.get(f"{GATES}?view=roles").json()["items"] == []
    assert raj.get(f"{GATES}?view=roles").json()["items"][0]["barred"] == ["rita"]
    decisions, approval = f"{GATES}/{gate.id}/decisions", {"action": "approve", "revision": 1}
    refused = rita.post(decisions, json=approval)
    assert refused.status_code == 403 and "different person" in refused.json()["detail"]
    assert rita.post(f"{GATES}/{gate.id}/claim").status_code == 403
    assert raj.post(decisions, json=approval).json()["outcome"] == "approve"


def test_the_server_leaves_undoing_to_a_worker_and_the_stream_follows_it(start):
    served = start()
    opened(served.app)
    sam, rita = served.api("sam"), served.api("rita")

    def plan():
        steps = sam.get(f"{RUNS}/t/undo-plan").json()["steps"]
        return [(step["node"], step["status"]) for step in steps]

    assert plan() == [("welcome", "cannot_undo"), ("open", "will_undo")]
    before, status = streamed(rita, "stop")
    assert status == "waiting"
    assert {"wait.began", "signal.received", "wait.signalled"} <= {e["kind"] for e in before}

    assert sam.post(f"{RUNS}/t/cancel", json={"undo": True}).json()["status"] == "queued"
    assert outside.seen("act") == ["open", "welcome"]
    with served.app.worker():
        after, status = streamed(rita, "end", before[-1]["seq"])
    kinds = [event["kind"] for event in after]
    assert (kinds[0], kinds[-2:]) == ("run.undoing", ["undo.done", "run.cancelled"])
    assert (status, plan()[1]) == ("cancelled", ("open", "undone"))


def test_an_undo_in_doubt_hides_fields_and_is_confirmed(start):
    served = start(worker=True)
    opened(served.app, name="no-passport", stubborn=True)
    sam = served.api("sam")
    sam.post(f"{RUNS}/t/cancel", json={"undo": True})
    served.settled("t")
    run = sam.get(f"{RUNS}/t").json()
    assert run["gates"][0]["undoes"] and "Zoë" not in str(run)
    confirmation = {"action": "confirm", "revision": 1}
    served.api("rita").post(f"{GATES}/{run['gates'][0]['id']}/decisions", json=confirmation)
    assert served.settled("t").status == "cancelled"
