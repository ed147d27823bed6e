"""Uploading documents, and reading what the review made of them."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
NDA = (ROOT / "examples" / "nda.md").read_bytes()


def upload(client, *files, **form):
    parts = [("file", each) for each in files or [("nda.md", NDA)]]
    return client.post("/api/v1/documents", files=parts, data=form)


def test_a_document_is_reviewed_corrected_and_signed(served):
    sam, rita = served.api("sam"), served.api("rita")
    sent = upload(sam, ("Müller <b>.md", NDA))
    url, thread_id = sent.headers["location"], sent.json()["thread_id"]
    assert upload(sam).json()["thread_id"] == thread_id
    assert upload(served.api("sue")).status_code == 409
    (gate,) = served.settled(thread_id).gates

    original = rita.get(f"{url}/document/original")
    assert original.content == NDA
    assert original.headers["content-type"] == "application/octet-stream"
    assert original.headers["content-disposition"].startswith('attachment; filename="M_ller _b_')
    text = rita.get(f"{url}/document/text").json()["text"]
    findings = rita.get(f"{url}/findings").json()["findings"]
    quotes = [each for finding in findings for each in finding["evidence"]]
    assert quotes and all(text[each["start"] : each["end"]] == each["quote"] for each in quotes)

    name = next(finding["requirement"] for finding in findings if finding["reading"] == "absent")
    correction = {name: {"reading": "stated", "reason": "It is here.", "span": [0, 20]}}
    decision = {"action": "reject", "revision": 1, "corrections": correction}
    for _ in range(2):  # the second is a client's retry
        assert rita.post(f"/api/v1/gates/{gate.id}/decisions", json=decision).status_code == 200
    assert served.settled(thread_id).status == "done"
    signed = {each["requirement"]: each for each in sam.get(f"{url}/findings").json()["findings"]}
    assert signed[name]["corrected_from"] == "absent"
    assert signed[name]["evidence"][0]["quote"] == text[:20]


@pytest.mark.slow
def test_precedent_does_not_show_a_submitter_someone_elses_document(served):
    first = served.app.reviews.start(NDA, name="sams-merger.md", actor="sam")
    served.app.decide(first.gates[0].id, "reject", actor="rita")
    served.settled(first.thread_id)
    sue, rita = served.api("sue"), served.api("rita")
    upload(sue, thread_id="t")
    (gate,) = served.settled("t").gates
    for path in ("runs/t", "runs/t/findings", "gates", f"gates/{gate.id}"):
        assert "sams-merger" in rita.get(f"/api/v1/{path}").text
        assert "sams-merger" not in sue.get(f"/api/v1/{path}").text
    for path in ("/api/v1/runs/t/events?limit=200", f"/gates/{gate.id}", "/run?thread_id=t"):
        assert "sams-merger" not in sue.get(path).raise_for_status().text


def test_a_new_version_is_compared_with_ones_own_review_only(served):
    sam, later = served.api("sam"), ("v2.md", NDA + b"\n\nThe Recipient pays all costs.\n")
    upload(sam, thread_id="v1")
    served.settled("v1")
    assert upload(served.api("sue"), later, revises="v1").status_code == 404
    changes = sam.get(f"{upload(sam, later, revises='v1').headers['location']}/document/changes")
    assert [each["after"]["quote"] for each in changes.json()["changes"]] == [
        "The Recipient pays all costs."
    ]


def test_a_dossier_gives_each_document_by_its_name(serve):
    sam, annex = serve(worker=False).api("sam"), NDA + b"\n\nThis is the annex.\n"
    url = upload(sam, ("nda.md", NDA), ("annex.md", annex), dossier="Deal").headers["location"]
    assert sam.get(f"{url}/document/original", params={"name": "annex.md"}).content == annex
    assert sam.get(f"{url}/document/text").status_code == 422
    assert sam.get(f"{url}/document/text", params={"name": "other.md"}).status_code == 404


def test_an_upload_that_cannot_be_reviewed_is_refused_and_stores_nothing(serve):
    served = serve(worker=False)
    sam = served.api("sam")
    for response, cause in [
        (upload(sam, ("empty.md", b"")), "empty.md"),
        (upload(sam, ("broken.pdf", b"%PDF-1.7 and no more")), "broken.pdf"),
        (upload(sam, playbook=str(ROOT / "configs" / "playbook.yaml")), "Choose from"),
        (upload(sam, ("a.md", NDA), ("b.md", NDA)), "dossier"),
        (upload(sam, fact="mutual"), "NAME=VALUE"),
        (upload(sam, fact="colour=red"), "colour"),
    ]:
        assert response.status_code == 422 and cause in response.json()["detail"], response.text
    assert served.app.runs() == []
